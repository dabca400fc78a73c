"""From pages to a PDF, by the embedded Typst or by pdflatex."""

import os
import re
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, cast

from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import read_text
from genpuzzle.resources import TEMPLATES
from genpuzzle.sheets import blocks
from genpuzzle.sheets.drawing import MONO_ADVANCE
from genpuzzle.sheets.formats import EngineName
from genpuzzle.sheets.markup import missing_character, typst_string, unusual_characters
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.templating import render_template

if TYPE_CHECKING:
    import typst

SUFFIXES: dict[EngineName, str] = {"typst": "typ", "latex": "tex"}
LATEX_SECONDS = 20  # and as much again for every 100 pages
_MEASURES = {
    "gap": blocks.GAP,
    "gutter": blocks.GUTTER,
    "item_gap": blocks.ITEM_GAP,
    "item_indent": blocks.ITEM_INDENT,
    "heading_space": blocks.HEADING_SPACE,
    "leading": blocks.LEADING,
    "mono_advance": str(MONO_ADVANCE),
}


def page_source(press: Press, engine: EngineName, pages: Sequence[Page]) -> str:
    return render_template(press.folders, f"{engine}/pages.{SUFFIXES[engine]}", pages=pages) + "\n"


def document_source(press: Press, engine: EngineName, title: str, pages: str) -> str:
    """`pages` is what `page_source` gave, for one puzzle or for many."""
    name = f"{engine}/document.{SUFFIXES[engine]}"
    return (
        render_template(press.folders, name, title=title, lang=press.style.lang, pages=pages, **_MEASURES)
        + "\n"
    )


def edited_engines(press: Press) -> list[EngineName]:
    """Those whose templates the user has changed. An untouched copy does not count."""
    return [
        engine
        for engine in SUFFIXES
        if any(
            (own := folder / engine / original.name).is_file()
            and read_text(own).split() != read_text(original).split()
            for folder in press.folders[:-1]
            for original in (TEMPLATES / engine).iterdir()
        )
    ]


def check_installed(engine: EngineName) -> None:
    if engine == "latex":
        from shutil import which

        if not which("pdflatex"):
            raise GenpuzzleError(
                "pdflatex is not installed, and --engine latex or an edited LaTeX template needs it",
                "install TeX Live or MiKTeX, or use --engine typst",
            )


def compile_pdf(press: Press, engine: EngineName, source: str) -> bytes:
    return _compile_latex(source) if engine == "latex" else _compile_typst(source, press.folders[0] / "typst")


def join_pdfs(pdfs: Sequence[bytes]) -> bytes:
    if len(pdfs) == 1:
        return pdfs[0]
    import pypdfium2

    joined = BytesIO()
    with pypdfium2.PdfDocument(pdfs[0]) as document:
        for pdf in pdfs[1:]:
            with pypdfium2.PdfDocument(pdf) as part:
                document.import_pages(part)
        document.save(joined)
    return joined.getvalue()


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts(include_system_fonts=False)


def _compile_typst(source: str, root: Path) -> bytes:
    """A template can read files in `root`, such as a logo, and no others."""
    import typst

    for character in dict.fromkeys(unusual_characters(source)):
        try:  # Typst prints a box for a missing glyph, except in an archival PDF
            typst.compile(f"#{typst_string(character)}".encode(), font_paths=_fonts(), pdf_standards="a-2b")
        except typst.TypstError:
            raise missing_character(character, "Typst", "leave it out") from None
    compiler = typst.Compiler(root=root if root.is_dir() else TEMPLATES / "typst", font_paths=_fonts())
    try:
        return cast("bytes", compiler.compile(source.encode(), pdf_tags=False))
    except typst.TypstError as error:
        raise GenpuzzleError(
            f"Typst cannot typeset the pages: {error.message}", "mend your Typst template"
        ) from None


def _compile_latex(source: str) -> bytes:
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        tex = Path(folder, "pages.tex")
        tex.write_text(source, encoding="utf-8")
        seconds = LATEX_SECONDS * (1 + source.count(r"\begin{sheet}") / 100)
        try:
            run = subprocess.run(
                ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", tex.name],
                cwd=folder,
                env={**os.environ, "openin_any": "p", "openout_any": "p"},  # only files in that folder
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            raise GenpuzzleError(
                f"pdflatex did not finish in {seconds:.0f} s", "mend your LaTeX template"
            ) from None
        if run.returncode or not tex.with_suffix(".pdf").exists():
            complaints = re.findall(r"^(?:!|l\.\d+) .*", run.stdout.decode(errors="replace"), re.MULTILINE)
            raise GenpuzzleError(
                f"pdflatex failed: {' '.join(complaints[:2]) or 'it made no pages'}",
                "mend your LaTeX template, or install TeX's recommended fonts",
            )
        return tex.with_suffix(".pdf").read_bytes()
