"""The pages of the assembly game."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import differences
from genpuzzle.puzzle.games.assembly import Answer, Sheet
from genpuzzle.puzzle.model import Puzzle
from genpuzzle.puzzle.pileup import Pileup
from genpuzzle.puzzle.sequencing import count_errors
from genpuzzle.sheets.blocks import Block, Items, Paragraph
from genpuzzle.sheets.board import KEY_ROW, BoardLayout, bands, strand_tracks
from genpuzzle.sheets.codes import codon_table, iupac_codes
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
from genpuzzle.sheets.tables import letter_boxes, sequence_lines
from genpuzzle.sheets.tracks import Translation


def player_pages(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Page]:
    has_trap = puzzle.grade is not None and puzzle.grade.level == "hard"
    return word_pages(
        press, puzzle, warning=press.say("common.step_repeat") * has_trap, appendix=iupac_codes(press)
    )


def word_pages(
    press: Press,
    puzzle: Puzzle[Sheet, Answer],
    *,
    lesson: Sequence[Block] = (),
    warning: str = "",
    notes: Sequence[str] = (),
    appendix: Sequence[Block] = (),
) -> list[Page]:
    """The keywords add to the story, the step of laying strips, the promises and the codon table."""
    sheet, say = puzzle.sheet, press.say
    errors = count_errors(sheet, puzzle.answer.dna, puzzle.answer.placements)
    low, high = sheet.mutations or (1, len(sheet.homologue))
    differs = (
        say("assembly.differs", n=low) if low == high else say("assembly.differs_range", low=low, high=high)
    )
    start = sheet.code.starts[0]
    steps = [
        *laying_steps(press, sheet, errors, warning),
        say("assembly.step_reverse"),
        say("assembly.step_translate", start=start, backwards=start[::-1])
        + f" {say('assembly.step_mrna')}" * press.style.mrna,
        say("assembly.step_find", n=len(sheet.homologue)),
    ]
    instructions: list[Block] = [
        press.banner(press.title(puzzle.game)),
        Paragraph(f"{say('assembly.story', homologue=sheet.homologue)} {differs}"),
        letter_boxes(
            press,
            [(say("assembly.known"), sheet.homologue), (say("assembly.yours"), " " * len(sheet.homologue))],
        ),
        *lesson,
        press.heading("common.how_to_play"),
        Items(steps, numbered=True),
        worked_pictures(press, sheet.promises, sheet.code),
        *promises(press, sheet, errors, notes),
    ]
    board = BoardLayout(press, sheet.length, len(sheet.reads[0]))
    return [
        *press.flow([*instructions, *codon_table(press, sheet.code), *appendix]),
        *board_and_strips(press, sheet, puzzle.id, board, strand_tracks(press, primer_row(sheet), board.row)),
    ]


def key_blocks(press: Press, puzzle: Puzzle[Sheet, Answer], lesson: Sequence[Block] = ()) -> list[Block]:
    sheet, answer, gene = puzzle.sheet, puzzle.answer, puzzle.answer.gene
    pileup = Pileup(sheet.length, sheet.reads, answer.placements)
    changes = [
        f"{sheet.homologue[at]}{at + 1}{answer.word[at]}" for at in differences(sheet.homologue, answer.word)
    ]
    place = "assembly.key_gene_forward" if gene.strand == "+" else "assembly.key_gene_reverse"
    figure = [
        *solved_tracks(press, pileup, answer.placements, answer.dna),
        *strand_tracks(press, answer.dna, KEY_ROW, filled=Translation(answer.dna, sheet.code, gene)),
    ]
    return [
        Paragraph(
            f"{press.say(place, first=gene.start + 1, last=gene.end)} "
            + press.say("assembly.key_homologue", homologue=sheet.homologue, changes=", ".join(changes))
        ),
        sequence_lines(press, answer.dna),
        *lesson,
        press.heading("common.key_board"),
        *bands(press, figure, sheet.length),
        *placement_table(press, pileup, answer.placements, answer.dna),
    ]


def hints(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[str]:
    gene = puzzle.answer.gene
    forward = gene.strand == "+"
    return [
        *assembly_hints(press, puzzle.sheet, puzzle.answer.placements),
        press.say("assembly.hint_forward" if forward else "assembly.hint_reverse"),
        press.say("assembly.hint_start", column=gene.start + 1 if forward else gene.end),
    ]
