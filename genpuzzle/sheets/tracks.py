"""Tracks: the bands that run along a board or a key, one column a base.

A figure is a list of tracks. Each draws any range of columns, so the same list can be tiled over pages.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from genpuzzle.puzzle.dna import Gene, GeneticCode, Strand, on_strand
from genpuzzle.sheets.bases import draw_bases, letter_size
from genpuzzle.sheets.drawing import FAINT, GREY, GRID, RULE, WASH, Drawing, Pen
from genpuzzle.sheets.press import Press


class Band(NamedTuple):
    """Where a track is to be drawn: the columns from `first` up to `end`, with its top at `y`."""

    drawing: Drawing
    first: int
    end: int
    cell: float
    y: float

    @property
    def width(self) -> float:
        return (self.end - self.first) * self.cell

    def x(self, column: float) -> float:
        """The left edge of a column, or the nearer edge of the band if it lies outside."""
        return (min(max(column, self.first), self.end) - self.first) * self.cell

    def box(self, pen: Pen, start: float, end: float, height: float, offset: float = 0) -> None:
        left, right = self.x(start), self.x(end)
        if left < right:
            self.drawing.box(pen, left, self.y + offset, right - left, height)


class Track(NamedTuple):
    height: float
    draw: Callable[[Band], None]


def draw_tracks(tracks: Sequence[Track], first: int, end: int, cell: float) -> Drawing:
    drawing = Drawing((end - first) * cell, 0)
    for track in tracks:
        track.draw(Band(drawing, first, end, cell, drawing.height))
        drawing.height += track.height
    return drawing


def space(height: float) -> Track:
    return Track(height, lambda band: None)


def numbers() -> Track:
    """Columns count from 1 on paper."""

    def draw(band: Band) -> None:
        for column in range(band.first, band.end):
            if (column + 1) % 5 == 0 or column == band.first:
                band.drawing.label(
                    band.x(column + 0.5), band.y + 1.7, str(column + 1), 7.5, "center", colour=GREY
                )

    return Track(3.8, draw)


def caption(press: Press, text: str, direction: Strand | None = None, size: float = 9) -> Track:
    """A line of text, after an arrow if it names a strand."""

    def draw(band: Band) -> None:
        middle, indent = band.y + 0.38 * size, 13 if direction else 1
        if direction:
            start, end = (1, 11) if direction == "+" else (11, 1)
            band.drawing.arrow(press.accent, start, end, middle)
        band.drawing.label(indent, middle, text, size, colour=press.accent, within=band.width - indent)

    return Track(0.62 * size, draw)


def read_area(height: float) -> Track:
    """Empty room for the strips, shaded in fives to lead the eye down a column."""

    def draw(band: Band) -> None:
        for start in range(band.first // 10 * 10 + 5, band.end, 10):
            band.box(Pen(WASH), start, start + 5, height)
        band.drawing.grid(FAINT, 0, band.y, band.width, height, band.end - band.first)
        band.box(GRID, band.first, band.end, height)

    return Track(height, draw)


def strand(press: Press, bases: str, height: float) -> Track:
    """A boxed row of bases. Spaces are for the player to fill."""

    def draw(band: Band) -> None:
        draw_bases(band.drawing, press, 0, band.y, bases[band.first : band.end], band.cell, height)
        band.drawing.grid(GRID, 0, band.y, band.width, height, band.end - band.first)
        band.box(RULE, band.first, band.end, height)

    return Track(height, draw)


def characters(text: str, height: float) -> Track:
    """One plain character a column."""

    def draw(band: Band) -> None:
        size = 0.9 * letter_size(band.cell, height)
        band.drawing.letters(0, band.y + height / 2, text[band.first : band.end], size, band.cell)

    return Track(height, draw)


def counts(values: Sequence[int], height: float) -> Track:
    """A number in each column."""
    digits = characters("".join(str(value) if value < 10 else " " for value in values), height)

    def draw(band: Band) -> None:
        digits.draw(band)
        for column in range(band.first, band.end):
            if values[column] >= 10:
                x, y = band.x(column + 0.5), band.y + height / 2
                band.drawing.label(
                    x, y, str(values[column]), 8, "center", font="mono", within=0.9 * band.cell
                )

    return Track(height, draw)


class Translation(NamedTuple):
    """What fills the frames of a key."""

    dna: str
    code: GeneticCode
    gene: Gene


def frames(
    press: Press, length: int, side: Strand, height: float, filled: Translation | None = None
) -> list[Track]:
    """A strand's three reading frames, with a box under each codon."""
    return [_frame(press, length, side, frame, height, filled) for frame in range(3)]


def _frame(
    press: Press, length: int, side: Strand, frame: int, height: float, filled: Translation | None
) -> Track:
    forward = side == "+"
    codons = range(frame, length - 2, 3) if forward else range((length - frame) % 3, length - frame - 2, 3)
    letters = ""
    if filled:
        letters = filled.code.translate(on_strand(filled.dna, side)[frame:])[:: 1 if forward else -1]
    gene = filled.gene if filled and filled.gene.strand == side and filled.gene.start in codons else None
    if gene:  # every start codon is read as M
        first = codons.index(gene.start if forward else gene.end - 3)
        letters = f"{letters[:first]}M{letters[first + 1 :]}"

    def draw(band: Band) -> None:
        drawing, middle = band.drawing, band.y + height / 2
        band.box(Pen(WASH), 0, codons.start, height)
        band.box(Pen(WASH), codons[-1] + 3, length, height)
        band.box(GRID, codons.start, codons[-1] + 3, height)
        for start in codons:
            if band.first < start < band.end:
                drawing.line(GRID, (band.x(start), band.y), (band.x(start), band.y + height))
            if not filled and band.first < (tip := start + (2.9 if forward else 0.1)) < band.end:
                drawing.arrowhead(GREY, band.x(tip), middle, 1.4 if forward else -1.4)
        if band.first < (corner := codons.start + 0.1 if forward else codons[-1] + 2.9) < band.end:
            name = f"{'+' if forward else '−'}{frame + 1}"
            drawing.label(
                band.x(corner), band.y + 1.9, name, min(8, 1.5 * height), "left" if forward else "right"
            )
        if filled:
            shown = [index for index, start in enumerate(codons) if band.first <= start + 1 < band.end]
            if shown:
                x = (codons[shown[0]] - band.first) * band.cell
                text = letters[shown[0] : shown[-1] + 1]
                drawing.letters(x, middle, text, 0.9 * letter_size(band.cell, height), 3 * band.cell)
        if gene:
            band.box(Pen(press.wash), gene.start, gene.end, height)
            band.box(Pen(press.accent, 0.6), gene.start, gene.end, height)

    return Track(height, draw)


def spans(press: Press, stretches: Iterable[tuple[float, float, str]], height: float) -> Track:
    """A box over each stretch of columns, given as (start, end, label)."""
    boxes = list(stretches)

    def draw(band: Band) -> None:
        for start, end, label in boxes:
            if label:
                band.box(Pen(press.wash), start, end, height)
            band.box(Pen(press.accent, 0.3), start, end, height)
            if label and (left := band.x(start)) < (right := band.x(end)):
                band.drawing.label(
                    (left + right) / 2, band.y + height / 2, label, 9, "center", within=right - left - 0.6
                )

    return Track(height, draw)


class Laid(NamedTuple):
    """A read in its place, as a key shows it."""

    start: int
    bases: str
    name: str
    errors: Sequence[int] = ()  # columns


def pile(press: Press, reads: Iterable[Laid], height: float, *, named: bool = True) -> list[Track]:
    """Reads in as few lanes as they allow, each named above its left end, with its errors boxed."""
    lanes: list[list[Laid]] = []
    for read in sorted(reads):
        lane = next((lane for lane in lanes if lane[-1].start + len(lane[-1].bases) < read.start), None)
        if lane is None:
            lanes.append(lane := [])
        lane.append(read)
    return [_lane(press, lane, height, 3.0 if named else 0.6) for lane in lanes]


def _lane(press: Press, reads: list[Laid], height: float, name_height: float) -> Track:
    def draw(band: Band) -> None:
        for read in reads:
            start, end = max(read.start, band.first), min(read.start + len(read.bases), band.end)
            if start < end:
                bases = read.bases[start - read.start : end - read.start]
                draw_bases(band.drawing, press, band.x(start), band.y + name_height, bases, band.cell, height)
                x = band.x(start) + 0.3
                band.drawing.label(x, band.y + 1.8, read.name, 6.5, within=band.width - x)
                band.box(GRID, start, end, height, name_height)
                for column in read.errors:
                    band.box(Pen(press.alert, 0.6), column, column + 1, height, name_height)

    return Track(name_height + height, draw)
