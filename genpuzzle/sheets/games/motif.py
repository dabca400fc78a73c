"""The pages of the motif game."""

from collections import Counter

from genpuzzle.puzzle.dna import differences
from genpuzzle.puzzle.games.motif import LEAD, Answer, Clues, Sheet
from genpuzzle.puzzle.model import Puzzle
from genpuzzle.sheets.bases import draw_strip, strip_height
from genpuzzle.sheets.blocks import GUTTER, Block, Columns, Items, Paragraph
from genpuzzle.sheets.drawing import Drawing
from genpuzzle.sheets.games.motif_dice import dice_pages
from genpuzzle.sheets.games.motif_tables import score_table, sequence_rows
from genpuzzle.sheets.pictures import CAPTION_SIZE, CELL, ROW
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.tables import letter_boxes

EXAMPLE = Clues(["CTGACTA", "GACTTTC", "ATCAGTC"], 3)
EXAMPLE_CHOICE = Answer("GAC", [2, 0, 4])
BOARD_CELL = 9.5
STRIP_CELL = 7.0
TABLE_ROW = 7.0


def player_pages(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Page]:
    sheet, say = puzzle.sheet, press.say
    size = sheet.motif_length
    instructions: list[Block] = [
        press.banner(press.title(puzzle.game)),
        Paragraph(say("motif.story", sequences=len(sheet.sequences), size=size)),
        press.heading("common.how_to_play"),
        Items(say.lines("motif.steps", size=size, score=sheet.best_score), numbered=True),
        _worked_picture(press),
        press.heading("common.promises"),
        Items(promise_texts(press, sheet)),
    ]
    half = (press.width - GUTTER) / 2
    board: list[Block] = [
        press.heading("motif.sequences"),
        sequence_rows(press, sheet, BOARD_CELL),
        press.heading("motif.tables"),
        Columns([(half, [score_table(press, sheet, half, TABLE_ROW)])] * 2),
        letter_boxes(press, [(say("motif.yours"), " " * size)]),
    ]
    strips: list[Block] = [Paragraph(say("motif.strips"), CAPTION_SIZE), _strips(press, sheet, puzzle.id)]
    return [
        *press.flow([*instructions, Columns([(press.width, strips)])]),
        *press.flow(board),
        *(dice_pages(press, sheet) if press.style.dice else []),
    ]


def key_blocks(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Block]:
    sheet, answer = puzzle.sheet, puzzle.answer
    starts = ", ".join(str(site + 1) for site in answer.sites)
    return [
        Paragraph(
            press.say("motif.key", starts=starts, score=sheet.best_score, rest=sheet.best_score - LEAD)
        ),
        press.heading("motif.sequences"),
        sequence_rows(press, sheet, STRIP_CELL, answer.sites),
        press.heading("motif.key_table"),
        score_table(press, sheet, press.width, TABLE_ROW, answer),
    ]


def hints(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[str]:
    """An exact copy's place would be the answer, so only changed copies are pointed out."""
    say, answer = press.say, puzzle.answer
    changes, copies = answer.changes(puzzle.sheet), puzzle.sheet.copies(answer.sites)
    ranked = sorted(range(len(changes)), key=changes.__getitem__)
    first, second = sorted(ranked[:2])
    size = len(answer.motif)
    alike = size - len(differences(copies[first], copies[second]))
    return [
        say("motif.hint_compare", first=first + 1, second=second + 1, alike=alike, size=size),
        say("motif.hint_begins", bases=answer.motif[:2]),
        *(
            say("motif.hint_site", sequence=index + 1, column=answer.sites[index] + 1, n=changes[index])
            for index in reversed(ranked[-2:])
            if changes[index]
        ),
    ]


def promise_texts(press: Press, sheet: Sheet) -> list[str]:
    say = press.say
    kinds = [
        say("motif.promise_changed", n=copies, changes=say("motif.changes", n=changes))
        if changes
        else say("motif.promise_exact", n=copies)
        for changes, copies in sorted(Counter(sheet.changes).items())
    ]
    return [
        say("motif.promise_once"),
        " ".join([*kinds, say("motif.promise_change")]),
        say("motif.promise_score", score=sheet.best_score, rest=sheet.best_score - LEAD),
    ]


def _worked_picture(press: Press) -> Columns:
    rows = sequence_rows(press, EXAMPLE, 1.25 * CELL, EXAMPLE_CHOICE.sites)
    table = score_table(press, EXAMPLE, press.width, ROW, EXAMPLE_CHOICE)
    rest = press.width - rows.width - table.width - 2 * GUTTER
    caption = Paragraph(press.say("motif.picture"), CAPTION_SIZE)
    return Columns([(rows.width, [rows]), (table.width, [table]), (rest, [caption])])


def _strips(press: Press, sheet: Sheet, puzzle_id: str) -> Drawing:
    """They are slid against each other and never laid on the board, so their scale is free."""
    height = strip_height(STRIP_CELL, both_strands=False)
    drawing = Drawing(press.width, len(sheet.sequences) * height)
    for index, sequence in enumerate(sheet.sequences):
        draw_strip(drawing, press, 0, index * height, sequence, [f"{index + 1} · {puzzle_id}"], STRIP_CELL)
    return drawing
