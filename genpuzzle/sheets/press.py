"""A style made concrete: the paper's measures, the colours and the wording."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.settings import Style
from genpuzzle.resources import TEMPLATES, overlay
from genpuzzle.sheets.blocks import Block, Heading, break_into_pages
from genpuzzle.sheets.drawing import BLACK, GREY, PALE, WASH, Colour, Drawing, Pen
from genpuzzle.sheets.wording import Wording

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0)}
MARGIN = 14.0
NARROW_MARGIN = 8.3  # a board of 40 columns just fits Letter paper
HEADER = 8.0
FOOTER = 7.0
RULER_LENGTH = 100
MAX_TITLE_LENGTH = 100
# Lightened from Okabe and Ito's palette for colour-blind readers.
TINTS = {"A": "BFE7D5", "C": "C2DFF6", "G": "FBEFAE", "T": "F7CBB4", "U": "F7CBB4"}


class Page(Struct):
    width: float
    height: float
    margin: float
    blocks: Sequence[Block] = ()
    to_scale: bool = False  # gets a ruler
    frame: Drawing | None = None

    @property
    def top(self) -> float:
        return self.margin + HEADER

    @property
    def body_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def body_height(self) -> float:
        return self.height - 2 * self.margin - HEADER - FOOTER


class Press:
    def __init__(self, style: Style, templates: Path | None = None) -> None:
        self.style = style
        self.folders = overlay(templates, TEMPLATES)
        self.say = Wording(self.folders, style.lang)
        if style.title is not None:
            _check_title(style.title)
        colourful = not style.black_and_white
        self.tints = {base: Pen(colour) for base, colour in TINTS.items()} if colourful else {}
        self.accent: Colour = "17506B" if colourful else BLACK
        self.alert: Colour = "B3261E" if colourful else BLACK
        self.wash: Colour = "E6F0F5" if colourful else WASH
        self.width = self.text_page().body_width

    def title(self, game: str) -> str:
        return " ".join((self.style.title or "").split()) or self.say(f"{game}.title")

    def text_page(self, blocks: Sequence[Block] = ()) -> Page:
        return Page(*PAPERS[self.style.paper], MARGIN, blocks)

    def scale_page(self, *, landscape: bool, blocks: Sequence[Block] = ()) -> Page:
        """A page whose figures must be printed at their true size."""
        short, long = PAPERS[self.style.paper]
        width, height = (long, short) if landscape else (short, long)
        return Page(width, height, NARROW_MARGIN, blocks, to_scale=True)

    def flow(self, blocks: Iterable[Block]) -> list[Page]:
        """`blocks` on as many text pages as they need."""
        return [
            self.text_page(part)
            for part in break_into_pages(blocks, self.width, self.text_page().body_height)
        ]

    def heading(self, message: str, /, **values: object) -> Heading:
        return Heading(self.say(message, **values), self.accent)

    def banner(self, text: str, size: float = 24) -> Drawing:
        banner = Drawing(self.width, size / 2)
        banner.label(0, banner.height / 2, text, size, font="bold", colour=self.accent, within=self.width)
        return banner

    def framed(self, pages: list[Page], left: str, right: str) -> list[Page]:
        """Gives each page its header, its number and, where scale matters, a ruler."""
        for number, page in enumerate(pages, 1):
            page.frame = frame = Drawing(page.width, page.height)
            start, end, bottom = page.margin, page.width - page.margin, page.height - page.margin
            frame.label(start, page.margin + 2, left, 9.5, colour=GREY, within=page.body_width - 60)
            frame.label(end, page.margin + 2, right, 9.5, "right", font="bold", colour=self.accent, within=56)
            frame.line(Pen(PALE, 0.2), (start, page.margin + 5), (end, page.margin + 5))
            frame.label(end, bottom - 2, f"{number} / {len(pages)}", 8, "right", colour=GREY)
            if page.to_scale:
                self._ruler(frame, start, bottom - 0.6, page.body_width - 14)
        return pages

    def _ruler(self, frame: Drawing, x: float, y: float, room: float) -> None:
        pen = Pen(BLACK, 0.15)
        frame.line(pen, (x, y), (x + RULER_LENGTH, y))
        for mark in range(0, RULER_LENGTH + 1, 10):
            frame.line(pen, (x + mark, y), (x + mark, y - (3 if mark % 50 == 0 else 1.6)))
        note = self.say("common.ruler")
        frame.label(x + RULER_LENGTH + 2, y - 1.4, note, 7.5, colour=GREY, within=room - RULER_LENGTH - 2)


def _check_title(title: str) -> None:
    if len(title) > MAX_TITLE_LENGTH:
        raise GenpuzzleError(f"the title has {len(title)} characters", f"shorten it to {MAX_TITLE_LENGTH}")
    for character in title:
        if not (character.isprintable() or character.isspace()):
            raise GenpuzzleError(
                f"the title holds the unprintable character U+{ord(character):04X}", "retype it"
            )
