"""Figures as paths and labels, in millimetres from the top left. Font sizes are in points."""

from collections import defaultdict
from functools import lru_cache
from typing import Literal, NamedTuple

POINT = 25.4 / 72  # in millimetres
CAPITAL_HEIGHT = 0.7  # of the font size
MONO_ADVANCE = 0.602

Colour = str  # six hexadecimal digits
BLACK, GREY, PALE, WASH = "000000", "666666", "C4C4C4", "F2F2F2"
Point = tuple[float, float]
Line = tuple[Point, ...]
Font = Literal["text", "bold", "mono"]
Align = Literal["left", "center", "right"]


class Pen(NamedTuple):
    """Fills a path if its width is 0, and strokes it otherwise."""

    colour: Colour
    width: float = 0.0
    dashed: bool = False


RULE = Pen(BLACK, 0.25)
GRID = Pen(GREY, 0.12)
FAINT = Pen(PALE, 0.12)
CUT = Pen(BLACK, 0.2, dashed=True)


class Label(NamedTuple):
    x: float
    baseline: float
    text: str
    size: float
    font: Font
    align: Align
    colour: Colour
    turned: bool  # upside down, about the point (x, baseline)


class Letters(NamedTuple):
    """A row of cells, each `pitch` wide with one character in its middle. `x` is where reading begins."""

    x: float
    baseline: float
    text: str
    size: float
    pitch: float
    colour: Colour
    turned: bool


class Drawing:
    kind = "drawing"

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self.labels: list[Label] = []
        self.rows: list[Letters] = []
        self._paths: defaultdict[Pen, list[Line]] = defaultdict(list)

    @property
    def paths(self) -> list[tuple[Pen, list[Line]]]:
        """All of one pen together, which is far quicker to typeset: fills first, then thin before thick."""
        return sorted(self._paths.items(), key=lambda paths: paths[0].width)

    def line(self, pen: Pen, *points: Point) -> None:
        """A path that ends where it began is closed."""
        self._paths[pen].append(points)

    def box(self, pen: Pen, x: float, y: float, width: float, height: float) -> None:
        right, bottom = x + width, y + height
        self._paths[pen].append(((x, y), (right, y), (right, bottom), (x, bottom), (x, y)))

    def grid(
        self, pen: Pen, x: float, y: float, width: float, height: float, columns: int, rows: int = 1
    ) -> None:
        """The inner lines of a table of equal cells."""
        for column in range(1, columns):
            self.line(pen, (x + column * width / columns, y), (x + column * width / columns, y + height))
        for row in range(1, rows):
            self.line(pen, (x, y + row * height / rows), (x + width, y + row * height / rows))

    def arrowhead(self, colour: Colour, x: float, y: float, length: float) -> None:
        """With its tip at (x, y). It points left if `length` is negative."""
        self.line(Pen(colour), (x, y), (x - length, y - length / 2), (x - length, y + length / 2), (x, y))

    def arrow(self, colour: Colour, start: float, end: float, y: float) -> None:
        head = 1.8 if end > start else -1.8
        self.line(Pen(colour, 0.35), (start, y), (end - head, y))
        self.arrowhead(colour, end, y, head)

    def label(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        align: Align = "left",
        *,
        font: Font = "text",
        colour: Colour = BLACK,
        turned: bool = False,
        within: float | None = None,
    ) -> None:
        """One line, its capitals centred on `y`. It shrinks to fit a width of `within`."""
        if within is not None and (width := text_width(text, size, font)) > within:
            size *= within / width
        self.labels.append(Label(x, _baseline(y, size, turned), text, size, font, align, colour, turned))

    def letters(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        pitch: float,
        *,
        colour: Colour = BLACK,
        turned: bool = False,
    ) -> None:
        """`text` in cells from `x` rightwards, centred on `y`. A space leaves its cell empty."""
        if shown := text.strip():
            first = text.index(shown[0]) + len(shown) * turned
            reading = shown[::-1] if turned else shown
            self.rows.append(
                Letters(x + first * pitch, _baseline(y, size, turned), reading, size, pitch, colour, turned)
            )


@lru_cache(maxsize=2048)
def text_width(text: str, size: float, font: Font = "text") -> float:
    """An estimate that neither engine's fonts exceed on ordinary text."""
    if font == "mono":
        return len(text) * MONO_ADVANCE * size * POINT
    ems = sum(_WIDTHS.get(character, 0.76 if character.isupper() else 0.5) for character in text)
    return ems * size * POINT * (1.08 if font == "bold" else 1)


_WIDTHS = {
    **dict.fromkeys(" .,:;’!ijlft()[]", 0.3),
    **dict.fromkeys("rs-", 0.39),
    **dict.fromkeys("ace", 0.46),
    **dict.fromkeys("mw&æœ", 0.8),
    **dict.fromkeys("MW@%ÆŒ—…", 1.0),
}


def _baseline(middle: float, size: float, turned: bool) -> float:
    return middle + CAPITAL_HEIGHT * size * POINT / (-2 if turned else 2)
