"""What games with a printed reference share: their plan, their sheet, and the places where a read fits."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.board import MAX_DEPTH, check_range
from genpuzzle.puzzle.dna import BLANK, STRANDS, Dna, GeneticCode, Position, on_strand, packed
from genpuzzle.puzzle.game import Game, Unfair
from genpuzzle.puzzle.model import AnswerT
from genpuzzle.puzzle.pileup import Pileup, Placement, Reads
from genpuzzle.puzzle.sequencing import (
    SEQUENCING_OPTIONS,
    Sequencing,
    check_as_planned,
    given,
    plan_sequencing,
)
from genpuzzle.puzzle.settings import Settings
from genpuzzle.puzzle.verdict import Budget

COMPARISONS_PER_STEP = 50  # about what one step of a search costs
MAX_REFERENCE = 300
READ_LENGTHS = (10, 30)
FLANKS = 10  # bases beside the gene, on both sides together
MIN_DEPTH = 2  # one read alone proves nothing
MAX_CLUE = 12  # variants or introns


class MappingPromises(Struct, frozen=True, kw_only=True):
    min_depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)]
    both_strands: bool


class MappingSheet(Struct, kw_only=True):
    length: Annotated[int, Meta(ge=1, le=MAX_REFERENCE)]
    reference: Dna
    reads: Reads
    errors: Position
    promises: MappingPromises
    code: GeneticCode

    def __post_init__(self) -> None:
        if len(self.reference) != self.length:
            raise ValueError("the reference is not as long as the board")
        if len(set(map(len, self.reads))) > 1:
            raise ValueError("the reads differ in length")
        if BLANK in "".join(self.reads):
            raise ValueError("a read holds a letter that is not a base")


class MappingPlan(Sequencing, frozen=True, kw_only=True):
    word: list[str]
    invent_codons: bool


PlanT = TypeVar("PlanT", bound=MappingPlan)
SheetT = TypeVar("SheetT", bound=MappingSheet)


class MappingGame(Game[PlanT, SheetT, AnswerT]):
    options = SEQUENCING_OPTIONS - {"min_overlap"} | {"word", "length", "invent_codons"}
    ambiguity_remedy = "raise --read-length, lower --error-rate, or choose a word that repeats itself less"

    def eased(self, settings: Settings, plan: PlanT) -> PlanT:
        """A word that repeats itself needs longer reads."""
        if settings.read_length is None:
            with suppress(GenpuzzleError):
                return self.plan(replace(settings, read_length=plan.read_length + 4))
        return plan

    def sequences(self, sheet: SheetT) -> list[str]:
        return sheet.reads


def check_plan_kept(plan: MappingPlan, sheet: MappingSheet, word: str, length: int) -> None:
    """`length` is that of the sequence that was read."""
    check_as_planned(
        word=word == "".join(plan.word).upper(),
        length=length == plan.length,
        read_length=len(sheet.reads[0]) == plan.read_length,
        max_reads=len(sheet.reads) <= plan.max_reads,
    )


def gene_length(settings: Settings) -> int:
    return 3 * (len(settings.word or "") + 2)


def board_length(settings: Settings, needed: int, usual: int) -> int:
    check_range("--read-length", given(settings.read_length, READ_LENGTHS[0]), *READ_LENGTHS)
    length = given(settings.length, max(needed, usual))
    if length < needed:
        raise GenpuzzleError(
            f'"{settings.word}" needs a board of {needed} bases with these settings, not {length}',
            f"use --length {needed} or more, leave --length out, or choose a shorter word",
        )
    check_range("--length", length, needed, MAX_REFERENCE)
    return length


def plan_mapping(
    settings: Settings, length: int, *, read_length: int, mean_depth: float, error_rate: float
) -> MappingPlan:
    """For reading `length` bases. The keywords are the level's defaults for a short sequence."""
    # A longer reference has more chance matches, so it gets longer reads.
    read_length = given(settings.read_length, read_length + 2 * (length > 60) + 2 * (length > 150))
    min_depth = given(settings.min_depth, MIN_DEPTH)
    check_range("--min-depth", min_depth, 1, MAX_DEPTH)
    min_depth = max(min_depth, MIN_DEPTH)
    reads = math.ceil(max(mean_depth, min_depth + 2) * length / read_length)
    completed = replace(
        settings,
        read_length=read_length,
        min_depth=min_depth,
        min_overlap=0,
        max_reads=given(settings.max_reads, max(reads, min_depth * (length // read_length + 1) + 2)),
        error_rate=given(settings.error_rate, error_rate),
    )
    return MappingPlan(
        **asdict(plan_sequencing(completed, length)),
        word=list((settings.word or "").lower()),
        invent_codons=settings.invent_codons,
    )


def fitting_places(sequence: str, sheet: MappingSheet, mismatches: int) -> list[list[Placement]]:
    """For each read, everywhere that it lies in one piece on `sequence` with at most so many mismatches."""
    width = len(sheet.reads[0])
    windows = [packed(sequence[start : start + width]) for start in range(len(sequence) - width + 1)]
    needed = width - mismatches
    places = []
    for read in sheet.reads:
        # A read that looks the same when turned has one way to lie.
        ways = STRANDS[: 1 + sheet.promises.both_strands]
        strips = {packed(on_strand(read, strand)): strand for strand in reversed(ways)}
        places.append(
            [
                Placement(start, strand)
                for strip, strand in strips.items()
                for start, window in enumerate(windows)
                if (window & strip).bit_count() >= needed
            ]
        )
    return places


def mapping_steps(sequence: str, sheet: MappingSheet) -> int:
    """What `fitting_places` costs."""
    return len(sheet.reads) * (1 + 2 * len(sequence) // COMPARISONS_PER_STEP)


def layouts(
    sheet: MappingSheet, places: Sequence[Sequence[Placement]], budget: Budget
) -> Iterator[Sequence[Placement]]:
    """Every way to give each read one of its places."""
    for layout in product(*places):
        budget.spend(sheet.length + len(sheet.reads) * len(sheet.reads[0]) // 10)
        yield layout


def laid_out(sheet: MappingSheet, length: int, placements: Sequence[Placement]) -> Pileup:
    """The reads on a sequence of `length` bases. Raises `Unfair` if they break a promise of both games."""
    if len(placements) != len(sheet.reads):
        raise Unfair("the reads and their placements differ in number")
    if any(at.start + len(sheet.reads[0]) > length for at in placements):
        raise Unfair("a read runs off the board")
    if not sheet.promises.both_strands and any(at.strand == "-" for at in placements):
        raise Unfair("a read is turned, though the sheet promises forward reads")
    pileup = Pileup(length, sheet.reads, placements)
    if any(len(votes) < sheet.promises.min_depth for votes in pileup.columns):
        raise Unfair("a column lies under fewer reads than the sheet promises")
    return pileup
