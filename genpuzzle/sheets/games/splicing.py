"""The pages of the splicing game."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import BLANK, on_strand
from genpuzzle.puzzle.games.splicing import Answer, Sheet, Transcript, spans
from genpuzzle.puzzle.model import Puzzle
from genpuzzle.puzzle.pileup import Pileup, Placement
from genpuzzle.puzzle.plain import Move
from genpuzzle.sheets import mapping, pictures, tracks
from genpuzzle.sheets.blocks import Block, Items, Paragraph
from genpuzzle.sheets.board import KEY_ROW, BoardLayout, bands
from genpuzzle.sheets.codes import codon_table, spelled
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.reads import move_hint, placement_table
from genpuzzle.sheets.tables import letter_boxes
from genpuzzle.sheets.tracks import Laid, Translation


def player_pages(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Page]:
    sheet, say, kept = puzzle.sheet, press.say, puzzle.sheet.promises
    steps = [
        say("mapping.step_cut"),
        say("splicing.step_whole")
        + f" {say('splicing.step_errors')}" * bool(sheet.errors)
        + f" {say('common.step_turn')}" * kept.both_strands,
        say("splicing.step_split"),
        say("splicing.step_splice") + f" {say('splicing.step_mrna')}" * press.style.mrna,
        say("splicing.step_translate"),
    ]
    per_read = say("common.promise_per_read", n=kept.max_errors_per_read)
    promises = [
        say("splicing.promise_introns", n=sheet.intron_count),
        say("splicing.promise_depth", depth=kept.min_depth, crossings=kept.min_crossings),
        say("splicing.promise_pieces", n=kept.min_anchor),
        f"{say('common.promise_errors', n=sheet.errors)} {per_read} {say('splicing.promise_reference')}"
        if sheet.errors
        else say("mapping.promise_no_errors"),
        say("splicing.promise_unique"),
    ]
    instructions: list[Block] = [
        press.banner(press.title(puzzle.game)),
        Paragraph(say("splicing.story")),
        letter_boxes(press, [(say("mapping.word"), " " * sheet.letters)]),
        press.heading("common.how_to_play"),
        Items(steps, numbered=True),
        _pictures(press, sheet),
        *mapping.promises(press, sheet, promises),
    ]
    board = BoardLayout(press, sheet.length, len(sheet.reads[0]))
    below = [
        tracks.caption(press, say("splicing.board_mrna"), "+"),
        tracks.strand(press, " " * sheet.length, board.row),
        *tracks.frames(press, sheet.length, "+", board.row),
    ]
    return [
        *press.flow([*instructions, *codon_table(press, sheet.code)]),
        *mapping.table_pages(press, sheet, puzzle.id, board, below),
    ]


def key_blocks(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Block]:
    sheet, answer, say = puzzle.sheet, puzzle.answer, press.say
    transcript = Transcript(sheet, answer.introns)
    placements = [_on_genome(transcript, at) for at in answer.placements]
    reads = [_stretched(transcript, read, at) for read, at in zip(sheet.reads, answer.placements)]
    pileup = Pileup(sheet.length, reads, placements)
    introns = [(intron.start, intron.end) for intron in answer.introns]
    exons = [(start, end, say("splicing.exon")) for start, end in transcript.exons]
    mrna = [
        tracks.strand(press, spelled(press, answer.mrna), KEY_ROW),
        *tracks.frames(
            press, len(answer.mrna), "+", KEY_ROW, Translation(answer.mrna, sheet.code, transcript.gene())
        ),
    ]
    return [
        Paragraph(say("splicing.key_exons", exons=spans(transcript.exons, "–"), introns=spans(introns, "–"))),
        *mapping.solved_board(press, sheet, pileup, placements, [tracks.spans(press, exons, KEY_ROW)]),
        press.heading("splicing.key_mrna"),
        *bands(press, mrna, len(answer.mrna)),
        *placement_table(press, pileup, placements, sheet.reference),
    ]


def hints(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[str]:
    """The strips that must be cut, then one of them for each intron, then the start codon."""
    transcript = Transcript(puzzle.sheet, puzzle.answer.introns)
    placements = puzzle.answer.placements
    cuts = {read: cut for read, at in enumerate(placements) for cut in transcript.cuts(at)}
    cards = [press.say("splicing.hint_broken", strips=_numbers(sorted(cuts)))]
    for junction in transcript.junctions:
        read = max(
            (read for read in cuts if placements[read].start + cuts[read] == junction), key=cuts.__getitem__
        )
        move = Move(read, _on_genome(transcript, placements[read]))
        cards.append(f"{move_hint(press, move)} {press.say('splicing.hint_cut', n=cuts[read])}")
    return [*cards, press.say("splicing.hint_start", column=transcript.columns[transcript.gene().start] + 1)]


def _numbers(reads: Sequence[int]) -> str:
    return ", ".join(str(read + 1) for read in reads)


def _on_genome(transcript: Transcript, at: Placement) -> Placement:
    return Placement(transcript.columns[at.start], at.strand)


def _stretched(transcript: Transcript, read: str, at: Placement) -> str:
    """The read as printed, with blanks for the intron that it crosses."""
    bases = dict(zip(transcript.columns[at.start :], on_strand(read, at.strand)))
    return on_strand(
        "".join(bases.get(column, BLANK) for column in range(min(bases), max(bases) + 1)), at.strand
    )


def _pictures(press: Press, sheet: Sheet) -> Block:
    parts = [
        (0, 3, press.say("splicing.exon")),
        (3, 9, press.say("splicing.intron")),
        (9, 12, press.say("splicing.exon")),
    ]
    below = [tracks.spans(press, parts, pictures.ROW)]
    drawing = mapping.example(press, "CTCGTCCAGATC", [Laid(0, "CTC", ""), Laid(9, "ATC", "")], below)
    drawing.arrow(press.accent, 3.3 * pictures.CELL, 8.7 * pictures.CELL, 1.5 * pictures.ROW + 1.2)
    drawing.height = pictures.HEIGHT
    return mapping.pictures(press, sheet, drawing, press.say("splicing.picture"))
