"""Rows of bases, and the strips that carry them."""

import re
from collections.abc import Sequence

from genpuzzle.puzzle.dna import BLANK, Strand, complement
from genpuzzle.sheets.drawing import RULE, Drawing
from genpuzzle.sheets.press import Press

STRIP_ROW = 0.8  # a row's height, in cell widths
STRIP_BAND = 2.6  # the edge that names a strip, and forgives the scissors


def letter_size(cell: float, height: float) -> float:
    return 1.95 * min(cell, height / STRIP_ROW)


def draw_bases(
    drawing: Drawing,
    press: Press,
    x: float,
    y: float,
    bases: str,
    cell: float,
    height: float,
    *,
    turned: bool = False,
) -> None:
    """Tinted cells from (x, y). A space or a blank stays empty."""
    for run in re.finditer(r"([ACGTU])\1*", bases) if press.tints else ():
        drawing.box(press.tints[run[1]], x + run.start() * cell, y, len(run[0]) * cell, height)
    drawing.letters(
        x, y + height / 2, bases.replace(BLANK, " "), letter_size(cell, height), cell, turned=turned
    )


def strip_name(press: Press, index: int, strand: Strand) -> str:
    return f"{index + 1} {press.say('common.turned')}" if strand == "-" else str(index + 1)


def strip_height(cell: float, both_strands: bool) -> float:
    return (1 + both_strands) * (STRIP_BAND + STRIP_ROW * cell)


def draw_strip(
    drawing: Drawing, press: Press, x: float, y: float, read: str, names: Sequence[str], cell: float
) -> None:
    """With two names it shows the other strand too, upside down: half a turn gives the reverse complement."""
    both_strands = len(names) == 2
    row, width, height = STRIP_ROW * cell, len(read) * cell, strip_height(cell, both_strands)
    drawing.label(x + 1.2, y + STRIP_BAND / 2, names[0], 6.5, within=width - 2)
    draw_bases(drawing, press, x, y + STRIP_BAND, read, cell, row)
    if both_strands:
        draw_bases(drawing, press, x, y + height / 2, complement(read), cell, row, turned=True)
        drawing.label(
            x + width - 1.2, y + height - STRIP_BAND / 2, names[1], 6.5, turned=True, within=width - 2
        )
    drawing.box(RULE, x, y, width, height)
