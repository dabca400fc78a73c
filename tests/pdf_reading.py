"""Reading PDFs back, in millimetres from the top left."""

import math
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw as raw
import pytest
from PIL import ImageOps

MM = 25.4 / 72
ENGINES = ["typst", pytest.param("latex", marks=pytest.mark.needs("pdflatex"))]


class Glyph(NamedTuple):
    character: str
    x: float  # the middle
    y: float  # the baseline
    upright: bool
    size: float


class ReadPage(NamedTuple):
    width: float
    height: float
    text: str
    glyphs: list[Glyph]
    ink: tuple[float, float, float, float]  # left, top, right, bottom
    coloured: bool

    def margin(self):
        left, top, right, bottom = self.ink
        return min(left, top, self.width - right, self.height - bottom)

    def base_rows(self, upright=True, smallest=11):
        """The rows of large bases, from the top, each from the left."""
        rows = {}
        for glyph in self.glyphs:
            if glyph.character in "ACGTU" and glyph.upright == upright and glyph.size > smallest:
                rows.setdefault(round(glyph.y), []).append(glyph)
        return [sorted(row, key=lambda glyph: glyph.x) for _, row in sorted(rows.items())]


def read_pdf(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return [_read_page(page) for page in document]


def all_text(path):
    """With every run of white space as one space."""
    with pypdfium2.PdfDocument(path.read_bytes()) as document:
        return " ".join(word for page in document for word in page.get_textpage().get_text_range().split())


def _read_page(page):
    width, height = page.get_size()
    text = page.get_textpage()
    glyphs = []
    for index in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, index))
        if not character.isspace():
            left, _, right, _ = text.get_charbox(index, loose=True)
            matrix = raw.FS_MATRIX()
            raw.FPDFText_GetMatrix(text, index, matrix)
            size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b)
            glyphs.append(
                Glyph(character, (left + right) / 2 * MM, (height - matrix.f) * MM, matrix.a > 0, size)
            )
    scale = 1.5
    image = page.render(scale=scale).to_pil().convert("RGB")
    ink = tuple(edge / scale * MM for edge in ImageOps.invert(image).getbbox())
    coloured = image.convert("HSV").getextrema()[1][1] > 0
    return ReadPage(width * MM, height * MM, " ".join(text.get_text_range().split()), glyphs, ink, coloured)
