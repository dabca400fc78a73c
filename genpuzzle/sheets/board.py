"""Tracks cut to the paper: a board in tiles with glue tabs, or a key's figure in bands."""

import math
from collections.abc import Sequence

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.dna import STRANDS, Strand, complement
from genpuzzle.sheets import tracks
from genpuzzle.sheets.drawing import CUT, GREY, GRID, WASH, Drawing, Pen
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.tracks import Track, Translation, draw_tracks

MIN_CELL = 6.5
MAX_CELL = {"a4": 8.0, "letter": 8.0, "a3": 11.0}  # wider columns would cost pages of strips
TAB = 10.0
KEY_CELLS = (3.0, 5.5)  # a key is only read, so its columns may be narrow
KEY_ROW = 4.2


class BoardLayout:
    """The fewest tiles that keep columns at least MIN_CELL wide, and the widest columns on those."""

    def __init__(self, press: Press, length: int, longest_read: int) -> None:
        self.press = press
        self.length = length
        page = press.scale_page(landscape=True)
        self.height = page.body_height
        room = page.body_width
        if longest_read * MIN_CELL > room:
            raise GenpuzzleError(
                f"a strip of {longest_read} bases is wider than the paper", "use shorter reads, or --paper a3"
            )
        if length * MIN_CELL > room:
            room -= TAB
        self.tiles = equal_parts(length, int(room / MIN_CELL))
        widest = max(end - first for first, end in self.tiles)
        self.cell = math.floor(10 * min(room / widest, page.body_width / longest_read)) / 10
        self.cell = min(self.cell, MAX_CELL[press.style.paper])
        self.row = page.body_height / 27  # for rows that players write in

    def pages(self, above: Sequence[Track], below: Sequence[Track]) -> list[Page]:
        """The read area takes the height that the other tracks leave."""
        taken = sum(track.height for track in [*above, *below])
        figure = [*above, tracks.read_area(self.height - taken), *below]
        note_y = sum(track.height for track in above) + 4
        pages = []
        for number, (first, end) in enumerate(self.tiles, 1):
            drawing = draw_tracks(figure, first, end, self.cell)
            if number > 1:
                drawing.line(CUT, (0, 0), (0, drawing.height))
                note = self.press.say("common.tile_edge", n=number - 1)
                drawing.label(2, note_y, note, 10, font="bold", within=drawing.width - 4)
            if number < len(self.tiles):
                self._glue_tab(drawing, number)
            pages.append(self.press.scale_page(landscape=True, blocks=[drawing]))
        return pages

    def _glue_tab(self, drawing: Drawing, number: int) -> None:
        x, middle = drawing.width, drawing.height / 2
        drawing.width += TAB
        for pen in (Pen(WASH), GRID):
            drawing.box(pen, x, 0, TAB, drawing.height)
        drawing.label(
            x + TAB / 2, middle - 3, self.press.say("common.glue"), 8, "center", colour=GREY, within=TAB - 1
        )
        drawing.label(x + TAB / 2, middle + 3, str(number), 15, "center", font="bold", colour=GREY)


def bands(press: Press, figure: Sequence[Track], length: int) -> list[Drawing]:
    """A figure on text pages, wrapped like lines."""
    narrowest, widest = KEY_CELLS
    parts = equal_parts(length, int(press.width / narrowest))
    cell = min(widest, press.width / max(end - first for first, end in parts))
    return [draw_tracks(figure, first, end, cell) for first, end in parts]


def equal_parts(length: int, most: int) -> list[tuple[int, int]]:
    count = math.ceil(length / most)
    return [(length * part // count, length * (part + 1) // count) for part in range(count)]


def strand_tracks(
    press: Press,
    forward: str,
    height: float,
    sides: Sequence[Strand] = STRANDS,
    filled: Translation | None = None,
) -> list[Track]:
    """Each strand with its three frames: to be filled in on a board, or `filled` on a key."""
    figure = []
    for side in sides:
        bases = forward if side == "+" else complement(forward)
        name = "forward" if side == "+" else "reverse"
        text = press.say(f"common.key_{name}" if filled else f"common.board_{name}")
        figure += [tracks.caption(press, text, side), tracks.strand(press, bases, height)]
        if press.style.mrna:
            figure += [
                tracks.caption(press, press.say("common.mrna"), size=7.5),
                tracks.strand(press, bases.replace("T", "U"), height),
            ]
        figure += tracks.frames(press, len(forward), side, height, filled)
    return figure
