"""The page on which pupils take steps of a Gibbs sampler with an ordinary die."""

from genpuzzle.puzzle.dna import BASES
from genpuzzle.puzzle.games.motif import Clues
from genpuzzle.sheets.blocks import GUTTER, Block, Columns, Items, Paragraph
from genpuzzle.sheets.drawing import GREY, GRID, RULE, Drawing, Pen
from genpuzzle.sheets.games.motif_tables import NUMBERS_HEIGHT, draw_column_numbers, draw_counts
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.tables import table

FACES = range(1, 7)
STEPS = 3
ROW = 5.2
TEXT_SIZE = 9.5


def dice_pages(press: Press, clues: Clues) -> list[Page]:
    say = press.say
    most_windows = max(len(clues.windows(sequence)) for sequence in clues.sequences)
    # With its pseudocount, a count is at most the number of sequences.
    columns = lottery(most_windows * len(clues.sequences) ** clues.motif_length)
    headers = [say("motif.dice_throw"), *(f"≤ {reach}" for reach in columns)]
    rows = list(zip(FACES, *columns.values()))
    width = (press.width + GUTTER) / STEPS - GUTTER
    steps = range(min(STEPS, len(clues.sequences)))
    blocks: list[Block] = [
        press.heading("motif.dice_title"),
        Paragraph(say("motif.dice_intro"), TEXT_SIZE),
        Items(say.lines("motif.dice_steps"), numbered=True, size=TEXT_SIZE),
        Paragraph(say("motif.dice_lottery"), TEXT_SIZE),
        *table(press, headers, [max(6, len(header)) for header in headers], rows, size=7.5),
        Columns([(width, [_step(press, clues, index, width)]) for index in steps]),
    ]
    return press.flow(blocks)


def lottery(largest_total: int) -> dict[int, list[int]]:
    """Each column's reach, and what each face is worth in it.

    The throws are digits in base 6: one for a column and one for each before it add up to each number
    from 1 to the column's reach in exactly one way.
    """
    reach = len(FACES)
    columns = {reach: list(FACES)}
    while reach < largest_total:
        columns[reach * len(FACES)] = [(face - 1) * reach for face in FACES]
        reach *= len(FACES)
    return columns


def _step(press: Press, clues: Clues, index: int, width: float) -> Drawing:
    """The profile of the other sequences, and a line for each window of this one."""
    say, size = press.say, clues.motif_length
    windows = clues.windows(clues.sequences[index])
    counts_top = ROW + NUMBERS_HEIGHT
    list_top = counts_top + len(BASES) * ROW + 1.5
    bottom = list_top + (len(windows) + 1) * ROW
    drawing = Drawing(width, bottom + 1.5 + ROW)
    title = say("motif.dice_step", n=index + 1)
    drawing.label(0, ROW / 2, title, 10, font="bold", colour=press.accent, within=width)
    draw_column_numbers(drawing, ROW, ROW, (width - ROW) / size, size)
    draw_counts(drawing, press, ROW, counts_top, (width - ROW) / size, ROW, size)

    weights_left, totals_left = 0.45 * width, 0.7 * width
    drawing.box(Pen(press.wash), 0, list_top, width, ROW)
    spans = {"window": (0, weights_left), "weight": (weights_left, totals_left), "sum": (totals_left, width)}
    for name, (left, right) in spans.items():
        header = say(f"motif.dice_{name}")
        drawing.label(left + 1, list_top + ROW / 2, header, 8, font="bold", within=right - left - 2)
        drawing.line(GRID, (left, list_top), (left, bottom))
    for site, window in enumerate(windows):
        y = list_top + (site + 1.5) * ROW
        drawing.label(ROW - 1, y, str(site + 1), 7.5, "right", colour=GREY)
        drawing.label(ROW + 0.5, y, window, 10.5, font="mono", within=weights_left - ROW - 1.5)
    drawing.grid(GRID, 0, list_top, width, bottom - list_top, 1, len(windows) + 1)
    drawing.box(RULE, 0, list_top, width, bottom - list_top)

    drawn = say("motif.dice_drawn")
    drawing.label(totals_left - 1.5, drawing.height - ROW / 2, drawn, 9, "right", within=totals_left - 2)
    drawing.box(Pen(press.accent, 0.5), totals_left, bottom + 1.5, width - totals_left, ROW)
    return drawing
