"""Paired ends: the assembly game with a repeat that single reads cannot resolve, and pairs can."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.board import MAX_READS, check_range
from genpuzzle.puzzle.dna import Dna, GeneticCode, Position, Protein, Strand, on_strand, reverse_complement
from genpuzzle.puzzle.fitting import is_assembly
from genpuzzle.puzzle.game import Game, Judgement, Unfair
from genpuzzle.puzzle.games import assembly
from genpuzzle.puzzle.ladder import grade_ladder, plan_ladder, with_error_rate
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.pairs import PairSearch, PairSet
from genpuzzle.puzzle.pileup import MAX_READ_LENGTH
from genpuzzle.puzzle.plain import plain_path
from genpuzzle.puzzle.sequencing import PRIMER_LENGTH, WIDEST_STRIP, check_as_planned, given, verify_layout
from genpuzzle.puzzle.settings import Settings
from genpuzzle.puzzle.verdict import Budget, OutOfBudget

MAX_LENGTH = 300
MAX_ERROR_RATE = 0.03  # one half of a pair bears the errors of both
MIN_HALF = 6
MAX_HALF = MAX_READ_LENGTH // 3
GENE_BEYOND_HALF = 3  # the repeat is longer than a half, and the gene reaches past it on both sides
SPARE_BASES = 4  # so that the copies have different neighbours
ERROR_RATE = 0.02
RIVAL_STEPS = 200_000
# Longer boards have more chance matches: (up to this length without the repeats, half's length).
HALF_LENGTHS = ((60, 8), (120, 10), (MAX_LENGTH, 12))


class Plan(assembly.Plan, frozen=True, kw_only=True):
    """`read_length` is a half's, `max_reads` counts pairs, and `error_rate` is for the half with errors."""

    gap: int


class Clues(PairSet, kw_only=True):
    homologue: Protein | None = None
    code: GeneticCode | None = None


class Sheet(PairSet, assembly.Sheet, kw_only=True):
    pass


class Copy(Struct, frozen=True):
    """A place of the repeat."""

    start: Position
    end: Position
    strand: Strand


class Answer(assembly.Answer):
    repeats: Annotated[list[Copy], Meta(min_length=2, max_length=10)]
    rival: Dna  # another DNA that the halves alone would fit


class Paired(Game[Plan, Sheet, Answer]):
    options = assembly.GAME.options
    sheet_type = Sheet
    answer_type = Answer
    clues_type = Clues
    patience = 20

    def plan(self, settings: Settings) -> Plan:
        word, hard = settings.word or "", settings.level == "hard"
        gene = 3 * (len(word) + 2)
        bare = 2 * PRIMER_LENGTH + gene + SPARE_BASES
        check_range("--length", given(settings.length, bare), 1, MAX_LENGTH)
        usual = next(half for most, half in HALF_LENGTHS if given(settings.length, bare) <= most) + 2 * hard
        usual = max(usual, 3 + given(settings.min_overlap, 0))
        half = given(settings.read_length, min(usual, MAX_HALF, gene - GENE_BEYOND_HALF))
        check_range("--read-length", half, MIN_HALF, MAX_HALF)
        if half > gene - GENE_BEYOND_HALF:
            raise GenpuzzleError(
                f'the gene for "{word}" is too short to run across a repeat longer than a read of {half}',
                f"use --read-length {gene - GENE_BEYOND_HALF} or less, or choose a longer word",
            )
        repeat_length, gap = min(half + 2, gene - 2), half - 2
        distance = half + gap
        needed = max(bare + repeat_length * (1 if settings.level == "medium" else 2), 2 * distance + half)
        length = given(settings.length, needed)
        if length < needed:
            raise assembly.board_too_short(settings, needed)
        # The reads are planned as the strategy sees them: the left halves, on the board less a mate's reach.
        check_range("--error-rate", given(settings.error_rate, 0), 0, MAX_ERROR_RATE)
        left_halves = plan_ladder(replace(settings, read_length=half), length - distance, ERROR_RATE)
        check_range("--max-reads", left_halves.max_reads, 1, MAX_READS // 2)
        reads = with_error_rate(replace(left_halves, length=length), 2 * left_halves.error_rate)
        return Plan(**asdict(reads), **assembly.plan_word(settings), repeat_length=repeat_length, gap=gap)

    def eased(self, settings: Settings, plan: Plan) -> Plan:
        """Longer pairs, for a word that repeats itself."""
        if settings.read_length is None:
            with suppress(GenpuzzleError):
                longer = self.plan(replace(settings, read_length=plan.read_length + 2))
                if 2 * longer.read_length + longer.gap <= WIDEST_STRIP:
                    return longer
        return plan

    def verify(self, sheet: Sheet, answer: Answer) -> None:
        verify_layout(sheet, answer.dna, answer.placements, sheet.errors)
        assembly.verify_gene(sheet, answer)
        verify_repeat(sheet, answer)
        verify_rival(sheet, answer)

    def review(self, plan: Plan, sheet: Sheet, answer: Answer) -> Grade:
        assembly.check_word(plan, sheet, answer)
        check_as_planned(
            length=sheet.length == plan.length,
            read_length=(sheet.half, sheet.gap) == (plan.read_length, plan.gap),
            max_reads=len(sheet.reads) <= plan.max_reads,
            promises=sheet.promises == plan.promises,
        )
        if plan.level != "hard":
            sure_steps = sum(not step.guessed for step in plain_path(sheet, answer.placements))
            if sure_steps < len(sheet.reads):
                raise Unfair("laying the best-matching pair next needs a guess", self.ambiguity_remedy)
        return grade_ladder(plan, sheet, sheet.errors or 0, sheet.length / 5)

    def answers(self, clues: Clues | Sheet, budget: Budget) -> Iterator[str]:
        yield from assembly.with_words(PairSearch(clues, budget).assemblies(), clues.homologue, clues.code)

    def judge(self, sheet: Sheet, answer: Answer, guess: str) -> Judgement:
        return assembly.GAME.judge(sheet, answer, guess)

    def headline(self, answer: Answer) -> str:
        return answer.word

    def sequences(self, sheet: Sheet) -> list[str]:
        return sheet.reads


def verify_repeat(sheet: Sheet, answer: Answer) -> None:
    repeat, *others = {on_strand(answer.dna[copy.start : copy.end], copy.strand) for copy in answer.repeats}
    if others or len({copy.start for copy in answer.repeats}) < len(answer.repeats):
        raise Unfair("the stated places are not copies of one repeat")
    if len(repeat) <= sheet.half or any(copy.end > sheet.length for copy in answer.repeats):
        raise Unfair("the repeat is not a stretch of the DNA that is longer than a read")


def verify_rival(sheet: Sheet, answer: Answer) -> None:
    """The halves fit the true DNA, as the pairs do. If they fit the rival too, they are ambiguous."""
    rival, code = answer.rival, sheet.code
    if len(rival) != sheet.length or rival in (answer.dna, reverse_complement(answer.dna)):
        raise Unfair("the rival is not another DNA for this board")
    if any(code.word(rival, gene) == answer.word for gene in code.open_frames(rival)):
        raise Unfair("the rival assembly spells the word too")
    with suppress(OutOfBudget):
        if is_assembly(sheet.halves(), rival, Budget(RIVAL_STEPS)):
            return
    raise Unfair("the halves alone do not fit the rival assembly", "lower --min-overlap")


GAME = Paired()
