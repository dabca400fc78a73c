"""Variant calling: map a person's reads on a reference, and say what each true difference does."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.dna import BASES, STOP, Gene, Position, Protein
from genpuzzle.puzzle.game import Judgement, Unfair
from genpuzzle.puzzle.judging import judge_word
from genpuzzle.puzzle.mapping import (
    FLANKS,
    MAX_CLUE,
    MappingGame,
    MappingPlan,
    MappingPromises,
    MappingSheet,
    board_length,
    check_plan_kept,
    fitting_places,
    gene_length,
    laid_out,
    layouts,
    mapping_steps,
    plan_mapping,
)
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.pileup import Placement
from genpuzzle.puzzle.sequencing import given
from genpuzzle.puzzle.settings import Level, Settings
from genpuzzle.puzzle.verdict import Budget
from genpuzzle.puzzle.words import plain_letters

Zygosity = Literal["homozygous", "heterozygous"]
Effect = Literal["silent", "missense", "nonsense"]
ZYGOSITIES: tuple[Zygosity, ...] = get_args(Zygosity)
EFFECTS: tuple[Effect, ...] = get_args(Effect)
SHORT = 3  # letters that name a zygosity or an effect, in every language
SHORTEST_BOARD = 32
MEAN_DEPTH = 5  # a heterozygous column takes four reads
# For each level: variants, mismatches that a read may have, read length, error rate.
LEVELS = {"easy": (2, 2, 12, 0.0), "medium": (3, 2, 12, 0.025), "hard": (4, 3, 14, 0.035)}
# The old base may stand before or after the column: 14G, A14G, 14 A G.
_CALL = re.compile(r"(?:([ACGT]) ?)?([0-9]{1,9}) ?(?:([ACGT]) ?)?([ACGT]) ([A-Z]+) ([A-Z]+)(?: |\Z)")


class Plan(MappingPlan, frozen=True, kw_only=True):
    variant_count: int
    max_mismatches: int


class Promises(MappingPromises, frozen=True, kw_only=True):
    max_mismatches: Position  # between a read and the reference: variants and errors together


class Sheet(MappingSheet, kw_only=True):
    promises: Promises
    gene: Gene
    variant_count: Annotated[int, Meta(ge=1, le=MAX_CLUE)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.gene.end > self.length or self.gene.letters < 1 or (self.gene.end - self.gene.start) % 3:
            raise ValueError("the gene must be three or more whole codons of the reference")


class Variant(Struct, frozen=True):
    position: Position
    base: Annotated[str, Meta(pattern=r"\A[ACGT]\Z")]  # on the forward strand
    zygosity: Zygosity
    effect: Effect

    def __str__(self) -> str:
        return f"{self.position + 1}{self.base} {self.zygosity[:SHORT]} {self.effect[:SHORT]}"


class Answer(Struct):
    word: Protein
    variants: list[Variant]
    placements: list[Placement]


class Variants(MappingGame[Plan, Sheet, Answer]):
    sheet_type = clues_type = Sheet
    answer_type = Answer

    def plan(self, settings: Settings) -> Plan:
        word = settings.word or ""
        variants, mismatches, read_length, error_rate = LEVELS[settings.level]
        needed = max(gene_length(settings), given(settings.read_length, 0)) + FLANKS
        length = board_length(settings, needed, SHORTEST_BOARD)
        reads = plan_mapping(
            settings, length, read_length=read_length, mean_depth=MEAN_DEPTH, error_rate=error_rate
        )
        # Reads that expect more errors than the level's need more leeway.
        extra_errors = max(0, reads.error_rate * reads.read_length - error_rate * read_length)
        return Plan(
            **asdict(reads),
            variant_count=min(variants, len(word)),
            max_mismatches=mismatches + round(2 * extra_errors),
        )

    def verify(self, sheet: Sheet, answer: Answer) -> None:
        frames = sheet.code.open_frames(sheet.reference)
        if sheet.gene not in frames or sheet.code.word(sheet.reference, sheet.gene) != answer.word:
            raise Unfair("the gene does not spell the word by the printed code")
        if call_variants(sheet, answer.placements) != answer.variants:
            raise Unfair("the reads do not show the variants of the answer")

    def review(self, plan: Plan, sheet: Sheet, answer: Answer) -> Grade:
        check_plan_kept(plan, sheet, answer.word, sheet.length)
        places = fitting_places(sheet.reference, sheet, sheet.promises.max_mismatches)
        if any(len(fits) > 1 for fits in places):
            raise Unfair("a read fits the reference in two places", self.ambiguity_remedy)
        turned, backwards = sheet.promises.both_strands, sheet.gene.strand == "-"
        level: Level = "hard" if backwards else "medium" if turned or sheet.errors else "easy"
        minutes = 5 + len(sheet.reads) * (0.7 if turned else 0.5) + sheet.errors / 2
        minutes += (2 + backwards) * len(answer.variants) + len(answer.word) / 2
        return Grade(level, 5 * round(minutes / 5))

    def answers(self, clues: Sheet, budget: Budget) -> Iterator[str]:
        budget.spend(mapping_steps(clues.reference, clues))
        places = fitting_places(clues.reference, clues, clues.promises.max_mismatches)
        found = set()
        for layout in layouts(clues, places, budget):
            with suppress(Unfair):
                if (calls := short_form(call_variants(clues, layout))) not in found:
                    found.add(calls)
                    yield calls

    def judge(self, sheet: Sheet, answer: Answer, guess: str) -> Judgement:
        if (letters := plain_letters(guess)).isalpha():
            word = judge_word(answer.word, letters)
            return Judgement(False, f"{word.comment}; the answer is the variants, such as 14G het mis")
        calls = read_calls(guess, sheet.reference)
        if calls == set(answer.variants):
            return Judgement(True, "those are the variants")
        sites = {(variant.position, variant.base) for variant in answer.variants}
        called = {(call.position, call.base) for call in calls}
        counts = f"{len(calls & set(answer.variants))} of {len(sites)} variants are right"
        if misjudged := sum((call.position, call.base) in sites for call in calls - set(answer.variants)):
            counts += f"; wrong zygosity or effect: {misjudged}"
        if strays := len(called - sites):
            counts += f"; not a variant: {strays}"
        return Judgement(False, counts)

    def headline(self, answer: Answer) -> str:
        return short_form(answer.variants)


def call_variants(sheet: Sheet, placements: Sequence[Placement]) -> list[Variant]:
    """What a layout shows, from left to right. Raises `Unfair` if it breaks a promise."""
    pileup = laid_out(sheet, sheet.length, placements)
    if any(len(columns) > sheet.promises.max_mismatches for columns in pileup.errors(sheet.reference)):
        raise Unfair("a read differs from the reference in too many bases", "lower --read-length")
    variants, errors = [], 0
    for position, (votes, old) in enumerate(zip(pileup.columns, sheet.reference)):
        true = {base for base in BASES if votes.count(base) > 1}
        errors += len(set(votes) - true)
        if not true or len(true - {old}) > 1:
            raise Unfair("a column shows neither the reference nor one variant")
        for base in true - {old}:
            if not sheet.gene.start + 3 <= position < sheet.gene.end - 3:
                raise Unfair("a variant does not lie between the gene's start and stop")
            zygosity: Zygosity = "heterozygous" if old in true else "homozygous"
            variants.append(Variant(position, base, zygosity, _effect(sheet, position, base)))
    if len({(variant.position - sheet.gene.start) // 3 for variant in variants}) < len(variants):
        raise Unfair("two variants share a codon")
    if (len(variants), errors) != (sheet.variant_count, sheet.errors):
        raise Unfair("the sheet misstates the number of variants or of errors")
    return variants


def codon_change(sheet: Sheet, position: int, base: str) -> tuple[str, str]:
    """The codon without and with the new base, as the gene's strand spells it."""
    start = position - (position - sheet.gene.start) % 3
    codon, dna = Gene(start, start + 3, sheet.gene.strand), sheet.reference
    return codon.bases(dna), codon.bases(dna[:position] + base + dna[position + 1 :])


def _effect(sheet: Sheet, position: int, base: str) -> Effect:
    old, new = map(sheet.code.translate, codon_change(sheet, position, base))
    return "silent" if new == old else "nonsense" if new == STOP else "missense"


def short_form(variants: Sequence[Variant]) -> str:
    return ", ".join(map(str, variants))


def read_calls(guess: str, reference: str) -> set[Variant]:
    """Variants as a teacher types them. One that misquotes the reference matches no true variant."""
    rest = " ".join(re.findall(r"[^\W_]+", guess.upper()))
    calls = set()
    while True:
        match = _CALL.match(rest)
        words = [word.lower() for word in match.groups()[-2:] if len(word) >= SHORT] if match else []
        zygosities = [name for name in ZYGOSITIES if name.startswith(tuple(words))]
        effects = [name for name in EFFECTS if name.startswith(tuple(words))]
        if not (match and zygosities and effects):
            raise GenpuzzleError(
                f"cannot read a variant in {rest[:40].lower()!r}",
                "give each as column, new base, hom or het, and sil, mis or non: 14G het mis, 20T hom sil",
            )
        position, quoted = int(match[2]) - 1, match[1] or match[3]
        base = match[4] if quoted in (None, reference[position : position + 1]) else quoted + match[4]
        calls.add(Variant(position, base, zygosities[0], effects[0]))
        if not (rest := rest[match.end() :]):
            return calls


GAME = Variants()
