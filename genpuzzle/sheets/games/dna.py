"""The pages of the game with the user's own DNA."""

from genpuzzle.puzzle.games.dna import Answer, Sheet
from genpuzzle.puzzle.model import Puzzle
from genpuzzle.puzzle.pileup import Pileup
from genpuzzle.puzzle.repeats import find_repeats
from genpuzzle.puzzle.sequencing import count_errors
from genpuzzle.sheets import tracks
from genpuzzle.sheets.blocks import Block, Items, Paragraph
from genpuzzle.sheets.board import KEY_ROW, BoardLayout, bands
from genpuzzle.sheets.codes import iupac_codes
from genpuzzle.sheets.pictures import worked_pictures
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.reads import (
    assembly_hints,
    board_and_strips,
    laying_steps,
    placement_table,
    primer_row,
    promises,
    solved_tracks,
)
from genpuzzle.sheets.tables import sequence_lines


def player_pages(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Page]:
    sheet, say = puzzle.sheet, press.say
    errors = count_errors(sheet, puzzle.answer.dna, puzzle.answer.placements)
    instructions: list[Block] = [
        press.banner(press.title(puzzle.game)),
        Paragraph(say("dna.story", length=sheet.length, size=len(sheet.reads[0]))),
        press.heading("common.how_to_play"),
        Items([*laying_steps(press, sheet, errors), say("dna.step_check")], numbered=True),
        worked_pictures(press, sheet.promises),
        *promises(press, sheet, errors),
        *(iupac_codes(press) if errors else []),
    ]
    board = BoardLayout(press, sheet.length, len(sheet.reads[0]))
    below = [
        tracks.caption(press, say("dna.board_forward"), "+"),
        tracks.strand(press, primer_row(sheet), board.row),
    ]
    return [*press.flow(instructions), *board_and_strips(press, sheet, puzzle.id, board, below)]


def key_blocks(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Block]:
    sheet, answer = puzzle.sheet, puzzle.answer
    pileup = Pileup(sheet.length, sheet.reads, answer.placements)
    figure = [
        *solved_tracks(press, pileup, answer.placements, answer.dna),
        tracks.strand(press, answer.dna, KEY_ROW),
    ]
    return [
        Paragraph(" ".join([*_longest_repeat(press, puzzle), press.say("dna.key_sequence")])),
        sequence_lines(press, answer.dna),
        press.heading("common.key_board"),
        *bands(press, figure, sheet.length),
        *placement_table(press, pileup, answer.placements, answer.dna),
    ]


def hints(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[str]:
    return [*assembly_hints(press, puzzle.sheet, puzzle.answer.placements), *_longest_repeat(press, puzzle)]


def _longest_repeat(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[str]:
    """A sentence, if some repeat is long enough to pass for an overlap."""
    kept = puzzle.sheet.promises
    repeats = find_repeats(puzzle.answer.dna, max(kept.min_overlap, 4), both_strands=kept.both_strands)
    if not (repeat := next((repeat for repeat in repeats if repeat.first != repeat.second), None)):
        return []
    if repeat.is_tandem:
        return [press.say("dna.tandem", first=repeat.first + 1, last=repeat.extent[1])]
    first, second = (f"{start + 1}–{end}" for start, end in repeat.spans)
    return [press.say("dna.direct" if repeat.strand == "+" else "dna.inverted", first=first, second=second)]
