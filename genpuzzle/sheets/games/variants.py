"""The pages of the variants game."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import complement
from genpuzzle.puzzle.games.variants import EFFECTS, SHORT, ZYGOSITIES, Answer, Sheet, Variant, codon_change
from genpuzzle.puzzle.model import Puzzle
from genpuzzle.puzzle.pileup import Pileup
from genpuzzle.puzzle.plain import Move
from genpuzzle.sheets import mapping, pictures, tracks
from genpuzzle.sheets.blocks import Block, Items, Paragraph
from genpuzzle.sheets.board import KEY_ROW, BoardLayout
from genpuzzle.sheets.codes import codon_table, spelled
from genpuzzle.sheets.drawing import GRID, RULE, Drawing, Pen
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.reads import MOVES_PER_HINT, move_hint, placement_table
from genpuzzle.sheets.tables import letter_boxes, table
from genpuzzle.sheets.tracks import Laid, Track

HEADERS = ("column", "base", "zygosity", "codon", "letter", "effect")
FORM_ROW = 10.0


class DiploidPileup(Pileup):
    def errors(self, dna: str) -> list[list[int]]:
        """A base that no other read confirms is an error, whatever `dna` has there."""
        return [
            [column for column, base in enumerate(bases, start) if self.columns[column].count(base) == 1]
            for start, bases in self.laid
        ]


def player_pages(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Page]:
    sheet, say, kept = puzzle.sheet, press.say, puzzle.sheet.promises
    steps = [
        say("mapping.step_cut"),
        say("variants.step_map", n=kept.max_mismatches) + f" {say('common.step_turn')}" * kept.both_strands,
        say("variants.step_call") + f" {say('variants.step_errors')}" * bool(sheet.errors),
        say("variants.step_forward" if sheet.gene.strand == "+" else "variants.step_reverse")
        + f" {say('variants.step_mrna')}" * press.style.mrna,
        say("variants.step_effect"),
    ]
    promises = [
        say("variants.promise_variants", n=sheet.variant_count),
        f"{say('common.promise_depth', n=kept.min_depth)} {say('variants.promise_support')}",
        f"{say('common.promise_errors', n=sheet.errors)} {say('variants.promise_lone')}"
        if sheet.errors
        else say("mapping.promise_no_errors"),
        say("variants.promise_unique"),
    ]
    instructions: list[Block] = [
        press.banner(press.title(puzzle.game)),
        Paragraph(say("variants.story")),
        press.heading("common.how_to_play"),
        Items(steps, numbered=True),
        _pictures(press, sheet),
        *mapping.promises(press, sheet, promises),
    ]
    report: list[Block] = [
        press.heading("variants.report"),
        letter_boxes(press, [(say("mapping.word"), " " * sheet.gene.letters)]),
        _form(press, sheet.variant_count),
    ]
    board = BoardLayout(press, sheet.length, len(sheet.reads[0]))
    below = [
        tracks.caption(press, say("variants.board_variants")),
        tracks.strand(press, " " * sheet.length, board.row),
        *_gene_tracks(press, sheet, board.row),
    ]
    return [
        *press.flow(instructions),
        *press.flow([*report, *codon_table(press, sheet.code)]),
        *mapping.table_pages(press, sheet, puzzle.id, board, below),
    ]


def key_blocks(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[Block]:
    sheet, answer, say = puzzle.sheet, puzzle.answer, press.say
    pileup = DiploidPileup(sheet.length, sheet.reads, answer.placements)
    new_bases = {variant.position: variant.base for variant in answer.variants}
    top = [
        tracks.caption(press, say("variants.key_rows"), sheet.gene.strand, size=8),
        _codon_boxes(press, sheet, answer.word, KEY_ROW),
        tracks.strand(press, "".join(new_bases.get(column, " ") for column in range(sheet.length)), KEY_ROW),
    ]
    rows = [_key_row(press, sheet, pileup, variant) for variant in answer.variants]
    return [
        Paragraph(say("variants.key_word", word=answer.word)),
        *table(press, _headers(press), (2, 3, 6, 3.5, 3, 4), rows, size=10),
        *mapping.solved_board(press, sheet, pileup, answer.placements, top),
        *placement_table(press, pileup, answer.placements, sheet.reference),
    ]


def hints(press: Press, puzzle: Puzzle[Sheet, Answer]) -> list[str]:
    """The strips that are hardest to map, an error, and where to look for a variant."""
    sheet, answer = puzzle.sheet, puzzle.answer
    pileup = Pileup(sheet.length, sheet.reads, answer.placements)
    mismatches = pileup.errors(sheet.reference)
    hardest = sorted(range(len(sheet.reads)), key=lambda read: -len(mismatches[read]))[:MOVES_PER_HINT]
    errors = sorted(set().union(*mismatches) - {variant.position for variant in answer.variants})
    return [
        press.say("variants.hint_method"),
        " ".join(move_hint(press, Move(read, answer.placements[read])) for read in hardest),
        *(press.say("variants.hint_error", column=column + 1) for column in errors[:1]),
        press.say("variants.hint_variant", column=answer.variants[0].position + 1),
    ]


def _headers(press: Press) -> list[str]:
    return [press.say(f"variants.table_{name}") for name in HEADERS]


def _pictures(press: Press, sheet: Sheet) -> Block:
    reference = "TCAGGCTAACG"
    reads = [
        Laid(0, "TCATGCTA", "", [3]),
        Laid(1, "CATGCCAA", "", [3, 6]),
        Laid(2, "ATGCTATC", "", [3, 8]) if sheet.errors else Laid(2, "ATGCTAAC", "", [3]),
        Laid(3, "TGCCAACG", "", [3, 6]),
    ]
    verdicts = [(2.5, 4.5, "hom"), (5.5, 7.5, "het"), (8, 9, "×")][: 2 + bool(sheet.errors)]
    drawing = mapping.example(press, reference, reads, [tracks.spans(press, verdicts, pictures.ROW)])
    caption = press.say("variants.picture") + f" {press.say('variants.picture_error')}" * bool(sheet.errors)
    return mapping.pictures(press, sheet, drawing, caption)


def _form(press: Press, count: int) -> Drawing:
    """A row for each variant, with choices to circle."""
    zygosities, effects = (" / ".join(name[:SHORT] for name in names) for names in (ZYGOSITIES, EFFECTS))
    cells = ["", "→", zygosities, "→", "→", effects]
    width, head = press.width / len(cells), 6.5
    drawing = Drawing(press.width, head + count * FORM_ROW)
    drawing.box(Pen(press.wash), 0, 0, press.width, head)
    for index, (header, cell) in enumerate(zip(_headers(press), cells)):
        x = (index + 0.5) * width
        drawing.label(x, head / 2, header, 10, "center", font="bold", within=width - 2)
        for row in range(count if cell else 0):
            drawing.label(x, head + (row + 0.5) * FORM_ROW, cell, 11, "center", within=width - 2)
    drawing.grid(GRID, 0, head, press.width, count * FORM_ROW, len(cells), count)
    drawing.box(RULE, 0, head, press.width, count * FORM_ROW)
    return drawing


def _gene_tracks(press: Press, sheet: Sheet, height: float) -> list[Track]:
    """On the reverse strand only the start codon is given."""
    gene, dna = sheet.gene, sheet.reference
    if gene.strand == "+":
        caption, bases = "variants.board_forward", dna[gene.start : gene.end].rjust(gene.end)
    else:
        caption, bases = "variants.board_reverse", complement(dna[gene.end - 3 : gene.end]).rjust(gene.end)
    return [
        tracks.caption(press, press.say(caption), gene.strand),
        tracks.strand(press, spelled(press, bases).ljust(sheet.length), height),
        _codon_boxes(press, sheet, [""] * gene.letters, height),
    ]


def _codon_boxes(press: Press, sheet: Sheet, letters: Sequence[str], height: float) -> Track:
    gene = sheet.gene
    labels = [press.say("common.start"), *letters, press.say("common.stop")]
    codons = zip(range(gene.start, gene.end, 3), labels if gene.strand == "+" else reversed(labels))
    return tracks.spans(press, [(start, start + 3, label) for start, label in codons], height)


def _key_row(press: Press, sheet: Sheet, pileup: Pileup, variant: Variant) -> list[object]:
    votes, codons = pileup.columns[variant.position], codon_change(sheet, variant.position, variant.base)
    return [
        variant.position + 1,
        f"{sheet.reference[variant.position]} → {variant.base}",
        press.say(f"variants.{variant.zygosity}", seen=votes.count(variant.base), depth=len(votes)),
        spelled(press, " → ".join(codons)),
        " → ".join(map(sheet.code.translate, codons)),
        press.say(f"variants.{variant.effect}"),
    ]
