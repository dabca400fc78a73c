"""The figures of the motif game: sequences with their windows, and the table that scores a choice."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import BASES, differences
from genpuzzle.puzzle.games.motif import Answer, Clues
from genpuzzle.sheets.bases import draw_bases, letter_size
from genpuzzle.sheets.drawing import GREY, GRID, RULE, Drawing, Pen
from genpuzzle.sheets.press import Press

NAME_WIDTH = 6.0  # for a sequence's number
CAPTION_WIDTH = 22.0
NUMBERS_HEIGHT = 4.0
SPACE = 1.5  # between the parts of a table


def draw_cells(
    drawing: Drawing, x: float, y: float, cell: float, row: float, columns: int, rows: int
) -> None:
    drawing.grid(GRID, x, y, columns * cell, rows * row, columns, rows)
    drawing.box(RULE, x, y, columns * cell, rows * row)


def draw_column_numbers(drawing: Drawing, x: float, y: float, cell: float, columns: int) -> None:
    for column in range(columns):
        middle = x + (column + 0.5) * cell
        drawing.label(middle, y + NUMBERS_HEIGHT / 2, str(column + 1), 7.5, "center", colour=GREY)


def draw_counts(
    drawing: Drawing, press: Press, x: float, y: float, cell: float, row: float, columns: int
) -> None:
    """An empty count table from (x, y). Its rows are named to the left of that."""
    for line, base in enumerate(BASES):
        draw_bases(drawing, press, x - row, y + line * row, base, row, row)
    draw_cells(drawing, x, y, cell, row, columns, len(BASES))


def sequence_rows(press: Press, clues: Clues, largest_cell: float, sites: Sequence[int] = ()) -> Drawing:
    """The sequences under their column numbers, with a frame round the window at each of `sites`."""
    longest = max(map(len, clues.sequences))
    cell = min(largest_cell, (press.width - NAME_WIDTH) / longest)
    row, pitch = 0.85 * cell, 1.15 * cell
    drawing = Drawing(NAME_WIDTH + longest * cell, NUMBERS_HEIGHT + len(clues.sequences) * pitch)
    draw_column_numbers(drawing, NAME_WIDTH, 0, cell, longest)
    for line, sequence in enumerate(clues.sequences):
        y = NUMBERS_HEIGHT + line * pitch
        drawing.label(
            NAME_WIDTH - 2, y + row / 2, str(line + 1), 10, "right", font="bold", colour=press.accent
        )
        draw_cells(drawing, NAME_WIDTH, y, cell, row, len(sequence), 1)
        if sites:
            start, end = sites[line], sites[line] + clues.motif_length
            flanks = sequence[:start].ljust(end) + sequence[end:]
            drawing.letters(NAME_WIDTH, y + row / 2, flanks, letter_size(cell, row), cell, colour=GREY)
            draw_bases(drawing, press, NAME_WIDTH + start * cell, y, sequence[start:end], cell, row)
            drawing.box(Pen(press.accent, 0.8), NAME_WIDTH + start * cell, y, (end - start) * cell, row)
        else:
            draw_bases(drawing, press, NAME_WIDTH, y, sequence, cell, row)
    return drawing


def score_table(
    press: Press, clues: Clues, width: float, row: float, filled: Answer | None = None
) -> Drawing:
    """The windows, their counts, the motif and its points: to fill in, or `filled`."""
    size, count, left = clues.motif_length, len(clues.sequences), CAPTION_WIDTH
    cell = min(1.25 * row, (width - left) / (size + 1.5))
    right = left + size * cell
    windows_top = NUMBERS_HEIGHT
    counts_top = windows_top + count * row + SPACE
    motif_top = counts_top + len(BASES) * row + SPACE
    points_top = motif_top + row
    drawing = Drawing(right + 1.5 * cell, points_top + row)
    side, side_width = right + SPACE, 1.5 * cell - SPACE

    def caption(top: float, name: str, room: float = left - 1, **values: object) -> None:
        text = press.say(f"motif.table_{name}", **values)
        drawing.label(0, top + row / 2, text, min(9.5, 2 * row), within=room)

    def side_box(top: float, name: str, rows: int) -> None:
        text = press.say(f"motif.table_{name}")
        drawing.label(side + side_width / 2, top - 2, text, 7.5, "center", colour=GREY, within=side_width + 1)
        draw_cells(drawing, side, top, side_width, row, 1, rows)

    for line in range(count):
        caption(windows_top + line * row, "sequence", n=line + 1)
    caption(counts_top + 1.5 * row, "counts", left - row - 1)
    caption(motif_top, "motif")
    caption(points_top, "points")
    draw_column_numbers(drawing, left, 0, cell, size)
    draw_cells(drawing, left, windows_top, cell, row, size, count)
    draw_counts(drawing, press, left, counts_top, cell, row, size)
    draw_cells(drawing, left, motif_top, cell, row, size, 2)
    drawing.box(Pen(press.accent, 0.6), left, motif_top, size * cell, row)
    side_box(windows_top, "start", count)
    side_box(points_top, "score", 1)
    if filled is None:
        return drawing

    type_size = 0.9 * letter_size(cell, row)
    copies = clues.copies(filled.sites)
    columns = list(zip(*copies))
    points = [column.count(base) for column, base in zip(columns, filled.motif)]

    def numbers(top: float, values: Sequence[int]) -> None:
        drawing.letters(left, top + row / 2, "".join(map(str, values)), type_size, cell)

    def side_number(top: float, value: int) -> None:
        drawing.label(side + side_width / 2, top + row / 2, str(value), type_size, "center", font="mono")

    for line, (copy, site) in enumerate(zip(copies, filled.sites)):
        top = windows_top + line * row
        draw_bases(drawing, press, left, top, copy, cell, row)
        side_number(top, site + 1)
        for at in differences(copy, filled.motif):
            drawing.box(Pen(press.alert, 0.6), left + at * cell, top, cell, row)
    for line, base in enumerate(BASES):
        numbers(counts_top + line * row, [column.count(base) for column in columns])
    draw_bases(drawing, press, left, motif_top, filled.motif, cell, row)
    numbers(points_top, points)
    side_number(points_top, sum(points))
    return drawing
