"""The pages of strips to cut out."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import STRANDS
from genpuzzle.sheets.bases import draw_strip, strip_height, strip_name
from genpuzzle.sheets.blocks import GAP, Block, Paragraph, stack_height
from genpuzzle.sheets.drawing import Drawing
from genpuzzle.sheets.press import Page, Press


def strip_pages(
    press: Press, reads: Sequence[str], puzzle_id: str, cell: float, both_strands: bool
) -> list[Page]:
    """Strips touch, so that one cut serves two. `cell` must be the board's."""
    width, height = max(map(len, reads)) * cell, strip_height(cell, both_strands)
    intro: list[Block] = [
        press.heading("common.strips"),
        Paragraph(press.say("common.strips_intro", n=len(reads))),
    ]

    def shape(landscape: bool) -> tuple[int, int]:
        page = press.scale_page(landscape=landscape)
        room = page.body_height - stack_height(intro, page.body_width) - GAP
        return int(page.body_width // width), int(room // height)

    upright, wide = (min(len(reads), across * down) for across, down in map(shape, (False, True)))
    across, down = shape(landscape := wide > upright)
    pages = []
    for first in range(0, len(reads), across * down):
        batch = reads[first : first + across * down]
        drawing = Drawing(across * width, -(-len(batch) // across) * height)
        for index, read in enumerate(batch):
            row, column = divmod(index, across)
            names = [
                f"{strip_name(press, first + index, side)} · {puzzle_id}"
                for side in STRANDS[: 1 + both_strands]
            ]
            draw_strip(drawing, press, column * width, row * height, read, names, cell)
        pages.append(press.scale_page(landscape=landscape, blocks=[*intro, drawing]))
    return pages
