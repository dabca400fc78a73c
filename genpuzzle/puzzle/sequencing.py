"""What games with reads share: the board's defaults for a level, and the grading of an assembly."""

import math
from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.board import MAX_LENGTH, MAX_READS, Board, check_range
from genpuzzle.puzzle.game import Unfair
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.pileup import MAX_READ_LENGTH, Pileup, Placement, Promises, ReadSet, broken_promises
from genpuzzle.puzzle.plain import plain_path
from genpuzzle.puzzle.settings import Level, Settings

T = TypeVar("T")
SEQUENCING_OPTIONS = frozenset(
    {"strategy", "read_length", "min_depth", "min_overlap", "max_reads", "error_rate"}
)
PRIMER_LENGTH = 6
MIN_READ_LENGTH = 4
WIDEST_STRIP = 40  # that every paper can hold
MAX_ERROR_RATE = 0.1
# Longer boards have more chance matches, so they get longer reads: (up to this length, read length).
READ_LENGTHS = ((58, 10), (130, 12), (260, 16), (500, 20), (MAX_LENGTH, 24))


class Sequencing(Struct, frozen=True, kw_only=True):
    """The part of a plan that says how the DNA is read."""

    level: Level
    length: int
    read_length: int
    min_depth: int
    min_overlap: int
    max_reads: int
    error_rate: float
    max_errors_per_read: int
    both_strands: bool
    primer_length: int = PRIMER_LENGTH

    @property
    def promises(self) -> Promises:
        return Promises(self.min_depth, self.min_overlap, self.max_errors_per_read, self.both_strands)


def given(value: T | None, default: T) -> T:
    return default if value is None else value


def errors_per_read(error_rate: float, read_length: int) -> int:
    """The fewest that the sheet can promise. Rounding first keeps 0.1 × 30 from becoming 4."""
    return math.ceil(round(error_rate * read_length, 9))


def refuse_errors_on_easy(settings: Settings) -> None:
    if settings.level == "easy" and settings.error_rate:
        raise GenpuzzleError("an easy puzzle has no errors", "leave out --error-rate, or use --level medium")


def plan_sequencing(settings: Settings, length: int) -> Sequencing:
    check_range("--length", length, 2 * PRIMER_LENGTH, MAX_LENGTH)
    easy = settings.level == "easy"
    usual_read = next(read for longest, read in READ_LENGTHS if length <= longest) + 2 * easy
    read_length = given(
        settings.read_length, min(length, max(usual_read, 4 + given(settings.min_overlap, 0)))
    )
    check_range("--read-length", read_length, MIN_READ_LENGTH, min(length, MAX_READ_LENGTH))
    min_depth = given(settings.min_depth, 1 if easy else 2)
    # Below four bases, overlaps match by chance. Four is also the default for the paper's reads of ten.
    usual_overlap = read_length // 2 if easy or read_length > 10 else min(4, read_length - 1)
    min_overlap = given(settings.min_overlap, usual_overlap)
    error_rate = given(settings.error_rate, 0.0 if easy else 0.05)
    check_range("--error-rate", error_rate, 0, MAX_ERROR_RATE)
    refuse_errors_on_easy(settings)

    board = Board(length, read_length, min_depth, min_overlap, given(settings.max_reads, MAX_READS))
    board.check()
    # The paper's 15 reads of 10 on 40 bases are a mean depth of 3.75. To outvote an error takes 3.
    mean_depth = min_depth + 1.25 if easy else max(min_depth, 2) + 1.75
    usual_reads = max(math.ceil(mean_depth * length / read_length), math.ceil(1.1 * board.fewest_reads()))
    return Sequencing(
        level=settings.level,
        length=length,
        read_length=read_length,
        min_depth=min_depth,
        min_overlap=min_overlap,
        max_reads=given(settings.max_reads, min(usual_reads, MAX_READS)),
        error_rate=error_rate,
        max_errors_per_read=errors_per_read(error_rate, read_length),
        both_strands=not easy,
    )


def with_surer_joins(settings: Settings, plan: Sequencing) -> Settings:
    """Longer reads or else longer overlaps, where the user left them open. Repetitive DNA needs them."""
    read_length, min_overlap = plan.read_length + 4, plan.min_overlap + 1
    if settings.read_length is None and read_length <= min(WIDEST_STRIP, plan.length):
        return replace(settings, read_length=read_length)
    if settings.min_overlap is None and settings.max_reads is None and min_overlap <= plan.read_length - 3:
        return replace(settings, read_length=plan.read_length, min_overlap=min_overlap)
    return replace(settings, read_length=plan.read_length, min_overlap=plan.min_overlap)


def count_errors(sheet: ReadSet, dna: str, placements: Sequence[Placement]) -> int:
    return sum(map(len, Pileup(sheet.length, sheet.reads, placements).errors(dna)))


def verify_layout(sheet: ReadSet, dna: str, placements: Sequence[Placement], errors: int | None) -> None:
    """`errors` is the number that the sheet states, if it states one."""
    for fault in broken_promises(sheet, dna, placements):
        raise Unfair(fault)
    if errors not in (None, count_errors(sheet, dna, placements)):
        raise Unfair("the sheet misstates the number of errors")


def check_as_planned(**comparisons: bool) -> None:
    for name, same in comparisons.items():
        if not same:
            raise Unfair(f"the rules do not keep to the setting for {name}")


def review_assembly(plan: Sequencing, sheet: ReadSet, placements: Sequence[Placement], errors: int) -> Grade:
    """Easy and medium yield to the plain method without a guess. Hard leads it into a trap."""
    check_as_planned(
        length=sheet.length == plan.length,
        read_length=len(sheet.reads[0]) == plan.read_length,
        max_reads=len(sheet.reads) <= plan.max_reads,
        promises=sheet.promises == plan.promises,
    )
    traps = 0
    for step in plain_path(sheet, placements):
        if step.guessed and plan.level != "hard":
            raise Unfair(
                "laying the best-matching strip next goes wrong or needs a guess",
                "raise --min-overlap or --read-length, or lower --error-rate",
            )
        traps += step.trap is not None
    if plan.level == "hard" and not traps:
        raise Unfair("no repeat misleads, as one must on level hard", "lower --min-overlap or --max-reads")
    turned = sheet.promises.both_strands
    minutes = (
        5 + len(sheet.reads) * (0.9 if turned else 0.6) + errors / 2 + sheet.length / 5 + 5 * min(traps, 3)
    )
    return Grade("hard" if traps else "medium" if turned or errors else "easy", 5 * round(minutes / 5))
