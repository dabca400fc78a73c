"""The main game: assemble the reads, find the gene, translate it."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.dna import Dna, Gene, GeneticCode, Position, Protein, differences
from genpuzzle.puzzle.game import Game, Judgement, Unfair
from genpuzzle.puzzle.judging import judge_word_or_dna
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.pileup import Pileup, Placement, ReadSet
from genpuzzle.puzzle.sequencing import (
    PRIMER_LENGTH,
    SEQUENCING_OPTIONS,
    Sequencing,
    check_as_planned,
    given,
    plan_sequencing,
    review_assembly,
    verify_layout,
    with_surer_joins,
)
from genpuzzle.puzzle.settings import Settings
from genpuzzle.puzzle.solver import assemblies
from genpuzzle.puzzle.verdict import Budget

PAPER_LENGTH = 40  # also the widest board that fits one page
DECOY_BASES = 15
REPEAT_SHORTFALL = 2  # a read this much longer than the repeat can span it


class Plan(Sequencing, frozen=True, kw_only=True):
    word: list[str]
    mutations: list[int]
    invent_codons: bool
    repeat_length: int


class Clues(ReadSet, kw_only=True):
    """With the homologue and the code, the solver looks for the gene too."""

    homologue: Protein | None = None
    code: GeneticCode | None = None


class Sheet(ReadSet, kw_only=True):
    homologue: Protein
    code: GeneticCode
    mutations: Annotated[list[Position], Meta(min_length=2, max_length=2)] | None = None
    errors: Position | None = None


class Answer(Struct):
    word: Protein
    dna: Dna
    gene: Gene
    placements: list[Placement]


class Assembly(Game[Plan, Sheet, Answer]):
    options = SEQUENCING_OPTIONS | {"word", "length", "mutations", "invent_codons"}
    sheet_type = Sheet
    answer_type = Answer
    clues_type = Clues

    def plan(self, settings: Settings) -> Plan:
        word = settings.word or ""
        needed = 2 * PRIMER_LENGTH + 3 * (len(word) + 2)
        repeat_length = 0
        if settings.level == "hard":
            reads = plan_sequencing(settings, given(settings.length, needed + DECOY_BASES + 12))
            repeat_length = reads.read_length - REPEAT_SHORTFALL
            one_copy_in_gene = repeat_length <= 3 * (len(word) + 1)
            needed += DECOY_BASES + repeat_length * (1 if one_copy_in_gene else 2)
        if settings.level != "easy" and needed <= PAPER_LENGTH:
            usual = PAPER_LENGTH
        else:
            usual = needed + 1 if needed == PAPER_LENGTH - 1 else needed + 3
        length = given(settings.length, max(usual, 2 * given(settings.read_length, 0)))
        if length < needed:
            raise board_too_short(settings, needed)
        return Plan(
            **asdict(plan_sequencing(settings, length)), **plan_word(settings), repeat_length=repeat_length
        )

    def eased(self, settings: Settings, plan: Plan) -> Plan:
        return self.plan(with_surer_joins(settings, plan))

    def verify(self, sheet: Sheet, answer: Answer) -> None:
        verify_layout(sheet, answer.dna, answer.placements, sheet.errors)
        verify_gene(sheet, answer)

    def review(self, plan: Plan, sheet: Sheet, answer: Answer) -> Grade:
        check_word(plan, sheet, answer)
        others = (frame for frame in sheet.code.open_frames(answer.dna) if frame.stop != answer.gene.stop)
        if plan.level == "hard" and all(frame.letters < 2 for frame in others):
            raise Unfair("there is no decoy reading frame, as there must be on level hard")
        return review_assembly(plan, sheet, answer.placements, sheet.errors or 0)

    def answers(self, clues: Clues | Sheet, budget: Budget) -> Iterator[str]:
        return with_words(assemblies(clues, budget), clues.homologue, clues.code)

    def judge(self, sheet: Sheet, answer: Answer, guess: str) -> Judgement:
        consensus = Pileup(sheet.length, sheet.reads, answer.placements).iupac()
        return judge_word_or_dna(answer.word, answer.dna, consensus, guess)

    def headline(self, answer: Answer) -> str:
        return answer.word

    def sequences(self, sheet: Sheet) -> list[str]:
        return sheet.reads


def board_too_short(settings: Settings, needed: int) -> GenpuzzleError:
    return GenpuzzleError(
        f'"{settings.word}" needs a board of {needed} bases on level {settings.level}, not {settings.length}',
        f"use --length {needed} or more, leave --length out, or choose a shorter word",
    )


def plan_word(settings: Settings) -> dict[str, Any]:
    """The fields of a plan that concern the word."""
    word = settings.word or ""
    return {
        "word": list(word.lower()),
        "mutations": [*mutation_range(settings.mutations, len(word))],
        "invent_codons": settings.invent_codons,
    }


def mutation_range(option: str | None, letters: int) -> tuple[int, int]:
    if option is None:
        third = max(1, round(letters / 3))
        return third, third
    match = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[-–]\s*([0-9]{1,4})\s*)?", option)
    low, high = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not 1 <= low <= min(high, letters):
        raise GenpuzzleError(
            f"--mutations {option} is not a range within 1-{letters}",
            "give LO-HI, such as 1-2; with no mutation the story would print the answer",
        )
    return low, min(high, letters)


def check_word(plan: Plan, sheet: Sheet, answer: Answer) -> None:
    check_as_planned(
        word=answer.word == "".join(plan.word).upper(), mutations=sheet.mutations == plan.mutations
    )


def with_words(sequences: Iterator[str], homologue: str | None, code: GeneticCode | None) -> Iterator[str]:
    """Two rival sequences, or else the only one with each word in it that is as long as the homologue."""
    dna = next(sequences, None)
    if dna is None:
        return
    if rival := next(sequences, None):
        yield from (dna, rival)
    elif homologue and code:
        for gene in code.open_frames(dna):
            if gene.letters == len(homologue):
                yield f"{dna} {code.word(dna, gene)}"
    else:
        yield dna


def verify_gene(sheet: Sheet, answer: Answer) -> None:
    gene, word = answer.gene, answer.word
    frames = list(sheet.code.open_frames(answer.dna))
    if gene not in frames or sheet.code.word(answer.dna, gene) != word:
        raise Unfair("the gene does not spell the word by the printed code")
    if gene.start < len(sheet.left_primer) or gene.end > sheet.length - len(sheet.right_primer):
        raise Unfair("the gene does not lie between the primers")
    if sum(frame.letters == len(word) for frame in frames) > 1:
        raise Unfair(
            "another reading frame is as long as the word", "choose a longer word or a lower --length"
        )
    if any(frame.stop == gene.stop and frame.letters > gene.letters for frame in frames):
        raise Unfair("an earlier start codon runs on into the gene", "lower --length")
    low, high = sheet.mutations or (1, len(word))
    if (
        len(sheet.homologue) != len(word)
        or not max(low, 1) <= len(differences(sheet.homologue, word)) <= high
    ):
        raise Unfair("the homologue does not differ from the word by the stated substitutions")


GAME = Assembly()
