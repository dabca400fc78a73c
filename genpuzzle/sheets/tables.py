"""Plain tables, and boxes to write in."""

from collections.abc import Sequence

from genpuzzle.sheets.drawing import FAINT, RULE, Drawing, Font, Pen
from genpuzzle.sheets.press import Press

ROW = 4.8
BASES_PER_LINE = 80
ROWS_PER_BLOCK = 12  # a long table comes in blocks, so that pages can break between them


def table(
    press: Press,
    headers: Sequence[str],
    shares: Sequence[float],
    rows: Sequence[Sequence[object]],
    *,
    side_by_side: int = 1,
    fonts: Sequence[Font] = (),
    size: float = 9,
    rows_per_block: int = ROWS_PER_BLOCK,
) -> list[Drawing]:
    """`shares` are the columns' relative widths. Short rows can run on in parts side by side."""
    gutter = 5.0
    width = (press.width + gutter) / side_by_side - gutter
    widths = [width * share / sum(shares) for share in shares]
    styles: list[Font] = [*fonts] or ["text"] * len(headers)
    height = ROW * size / 9
    blocks = []
    for first in range(0, len(rows), rows_per_block * side_by_side):
        batch = rows[first : first + rows_per_block * side_by_side]
        depth = -(-len(batch) // side_by_side)
        drawing = Drawing(press.width, (depth + 1) * height)
        for part, top in enumerate(range(0, len(batch), depth)):
            left = part * (width + gutter)
            drawing.box(Pen(press.wash), left, 0, width, height)
            for line, cells in enumerate([headers, *batch[top : top + depth]]):
                x, y = left + 1, (line + 0.5) * height
                for cell, room, font in zip(cells, widths, styles):
                    if cell != "":
                        drawing.label(x, y, str(cell), size, font=font if line else "bold", within=room - 1.5)
                    x += room
                drawing.line(FAINT, (left, y + height / 2), (left + width, y + height / 2))
        blocks.append(drawing)
    return blocks


def letter_boxes(press: Press, rows: Sequence[tuple[str, str]]) -> Drawing:
    """Captioned rows of boxes, one above the other. Spaces are for the player to fill."""
    caption_width = 32.0
    cell = min(10.0, (press.width - caption_width) / max(len(letters) for _, letters in rows))
    height = max(cell, 7.5)
    drawing = Drawing(press.width, len(rows) * (height + 1.5) - 1.5)
    for line, (caption, letters) in enumerate(rows):
        y, width = line * (height + 1.5), len(letters) * cell
        drawing.label(0, y + height / 2, caption, 10.5, within=caption_width - 2)
        if letters.strip():
            drawing.box(Pen(press.wash), caption_width, y, width, height)
        drawing.letters(caption_width, y + height / 2, letters, 1.7 * cell, cell)
        drawing.grid(RULE, caption_width, y, width, height, len(letters))
        drawing.box(RULE, caption_width, y, width, height)
    return drawing


def code_lines(press: Press, lines: Sequence[str], size: float = 8.5) -> Drawing:
    """Text that must not be re-broken, such as a sequence or a command."""
    height = size / 2.1
    drawing = Drawing(press.width, len(lines) * height)
    for number, line in enumerate(lines):
        drawing.label(0, (number + 0.5) * height, line, size, font="mono", within=press.width)
    return drawing


def sequence_lines(press: Press, dna: str) -> Drawing:
    return code_lines(press, [dna[at : at + BASES_PER_LINE] for at in range(0, len(dna), BASES_PER_LINE)], 10)
