"""Own DNA: assemble a real sequence from a FASTA file. The answer is the sequence itself.

The DNA is given, so its repeats cannot be drawn again. A repeat is harmless if neighbouring reads overlap
by more than its length, or if a read runs across each copy, and the plan sees to one or the other.
"""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from genpuzzle.errors import GenpuzzleError, NoResultError
from genpuzzle.fasta import read_fasta
from genpuzzle.puzzle.board import MAX_LENGTH, MAX_READS, Board, check_range
from genpuzzle.puzzle.dna import BASES, Dna, Position, differences, reverse_complement
from genpuzzle.puzzle.game import Game, Judgement
from genpuzzle.puzzle.judging import judge_dna, tidy
from genpuzzle.puzzle.ladder import grade_ladder, plan_ladder
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.pileup import MAX_READ_LENGTH, Pileup, Placement, ReadSet
from genpuzzle.puzzle.proof import prove
from genpuzzle.puzzle.repeats import Repeat, find_repeats, first_tangle, outermost
from genpuzzle.puzzle.sequencing import (
    MIN_READ_LENGTH,
    PRIMER_LENGTH,
    SEQUENCING_OPTIONS,
    WIDEST_STRIP,
    Sequencing,
    check_as_planned,
    given,
    plan_sequencing,
    verify_layout,
)
from genpuzzle.puzzle.settings import Settings
from genpuzzle.puzzle.solver import assemblies
from genpuzzle.puzzle.verdict import Budget

MIN_BASES = 20
ANCHORS = 2  # a read that runs across a repeat has a base outside it at each end
ERRORS_PER_READ = 0.6
DOUBTFUL_STEPS = 60_000  # for a proof, when a repeat is too long to run across
HEADLINE_BASES = 24
DEAR_LENGTH = 200  # from here on, a proof that fails takes too long to keep trying


class Plan(Sequencing, frozen=True, kw_only=True):
    """`max_reads` is the strategy's share: each of `repeats` may take one read more."""

    dna: list[str]
    repeats: list[list[int]]  # the start and end of each copy that a read must run across


class Sheet(ReadSet, kw_only=True):
    errors: Position | None = None


class Answer(Struct):
    dna: Dna
    placements: list[Placement]


class OwnDna(Game[Plan, Sheet, Answer]):
    options = SEQUENCING_OPTIONS | {"dna"}
    sheet_type = Sheet
    answer_type = Answer
    clues_type = ReadSet
    patience = 3

    def plan(self, settings: Settings) -> Plan:
        dna = read_sequence(settings.dna)
        read_length = given(settings.read_length, suitable_read_length(settings, dna))
        check_range("--read-length", read_length, MIN_READ_LENGTH, longest_read(dna, MAX_READ_LENGTH))
        plan = plan_reads(settings, dna, read_length)
        if tangle := first_tangle(dna, unbridged(plan)):
            raise too_repetitive(plan, tangle, "makes the DNA ambiguous")
        return plan

    def eased(self, settings: Settings, plan: Plan) -> Plan:
        """Gives up on a repeat that no read runs across. Near-repeats yield to longer reads."""
        dna = sequence_of(plan)
        if repeats := unbridged(plan):
            raise too_repetitive(plan, repeats[:1], "keeps the solver from proving one answer")
        longer = min(plan.read_length + 4, longest_read(dna, WIDEST_STRIP))
        if settings.read_length is None and longer > plan.read_length:
            return plan_reads(settings, dna, longer)
        if len(dna) >= DEAR_LENGTH and plan.read_length < (usual := usual_read_length(dna)):
            raise NoResultError(
                f"reads of {plan.read_length} match by chance too often in {len(dna)} bases",
                f"use --read-length {usual}, or leave it out",
            )
        return plan

    def verify(self, sheet: Sheet, answer: Answer) -> None:
        verify_layout(sheet, answer.dna, answer.placements, sheet.errors)

    def review(self, plan: Plan, sheet: Sheet, answer: Answer) -> Grade:
        check_as_planned(
            dna=answer.dna == sequence_of(plan),
            read_length=len(sheet.reads[0]) == plan.read_length,
            max_reads=len(sheet.reads) <= plan.max_reads + len(plan.repeats),
            promises=sheet.promises == plan.promises,
        )
        if unbridged(plan):
            prove(self, sheet, DOUBTFUL_STEPS)
        return grade_ladder(plan, sheet, sheet.errors or 0, sheet.length / 20)

    def answers(self, clues: ReadSet, budget: Budget) -> Iterator[str]:
        return assemblies(clues, budget)

    def judge(self, sheet: Sheet, answer: Answer, guess: str) -> Judgement:
        consensus = Pileup(sheet.length, sheet.reads, answer.placements).iupac()
        return judge_dna(answer.dna, consensus, tidy(guess))

    def headline(self, answer: Answer) -> str:
        dna, shown = answer.dna, HEADLINE_BASES // 2
        return dna if len(dna) <= HEADLINE_BASES else f"{dna[:shown]}…{dna[-shown:]}"

    def sequences(self, sheet: Sheet) -> list[str]:
        return sheet.reads


def read_sequence(path: str | None) -> str:
    if path is None:
        raise GenpuzzleError("the dna game needs a sequence", "give a FASTA file with --dna FILE")
    record, *others = read_fasta(Path(path), BASES)
    if others:
        raise GenpuzzleError(f"{path} holds {1 + len(others)} sequences", "keep only the one to assemble")
    if not MIN_BASES <= len(record.sequence) <= MAX_LENGTH:
        raise GenpuzzleError(
            f"{path} holds {len(record.sequence)} bases", f"give {MIN_BASES} to {MAX_LENGTH} bases"
        )
    return record.sequence


def sequence_of(plan: Plan) -> str:
    return "".join(plan.dna).upper()


def longest_read(dna: str, widest: int) -> int:
    """No strip shows all that the primers leave open."""
    return min(widest, len(dna) - PRIMER_LENGTH - 1)


def usual_read_length(dna: str) -> int:
    return min(plan_sequencing(Settings(level="easy"), len(dna)).read_length, len(dna) // 2)


def suitable_read_length(settings: Settings, dna: str) -> int:
    """Long enough to run across every repeat with room to spare, if the paper allows."""
    usual = usual_read_length(dna)
    repeats = repeats_of(dna, usual // 2, settings.level != "easy")
    wanted = max(usual, 4 + given(settings.min_overlap, 0), *(r.length + 2 * ANCHORS for r in repeats[:1]))
    return min(wanted, longest_read(dna, WIDEST_STRIP))


@lru_cache(maxsize=8)
def repeats_of(dna: str, shortest: int, both_strands: bool) -> list[Repeat]:
    return find_repeats(dna, max(shortest, MIN_READ_LENGTH - 1), both_strands=both_strands)


def plan_reads(settings: Settings, dna: str, read_length: int) -> Plan:
    # Short reads need long overlaps: so many bases seldom match by chance.
    telling = (2 * len(dna)).bit_length() // 2 + 2
    asked = replace(
        settings,
        read_length=read_length,
        max_reads=None,
        min_overlap=given(settings.min_overlap, max(read_length // 2, min(telling, read_length - 3))),
        min_depth=given(settings.min_depth, 2 if settings.level == "hard" or settings.error_rate else 1),
    )
    reads = plan_ladder(asked, len(dna), min(0.05, ERRORS_PER_READ / read_length))
    repeats = repeats_of(dna, reads.min_overlap, reads.both_strands)
    copies = outermost(span for repeat in repeats for span in repeat.spans)
    spans = [[start, end] for start, end in copies if end - start + ANCHORS <= read_length]
    cap = given(settings.max_reads, min(reads.max_reads + len(spans), MAX_READS))
    check_range("--max-reads", cap, 1, MAX_READS)
    fewest = Board(len(dna), read_length, reads.min_depth, reads.min_overlap, cap).fewest_reads() + len(spans)
    if cap < fewest:
        raise GenpuzzleError(
            f"{cap} reads cannot cover this DNA and run across its repeats: that needs {fewest}",
            f"use --max-reads {fewest} or more" if fewest <= MAX_READS else "raise --read-length",
        )
    reads = replace(reads, max_reads=cap - len(spans))
    # Primers that mirror each other would not tell the DNA from its other strand.
    mirrored = min(differences(dna, reverse_complement(dna)), default=0)
    if reads.both_strands and PRIMER_LENGTH <= mirrored < min(read_length, len(dna) // 2 - 1):
        reads = replace(reads, primer_length=mirrored + 1)
    return Plan(**asdict(reads), dna=list(dna.lower()), repeats=spans)


def unbridged(plan: Plan) -> list[Repeat]:
    return repeats_of(sequence_of(plan), plan.read_length - ANCHORS + 1, plan.both_strands)


def too_repetitive(plan: Plan, culprits: list[Repeat], effect: str) -> GenpuzzleError:
    """Reads that span the first of `culprits` should mend it. Those that span every repeat are surer."""
    dna, repeats = sequence_of(plan), unbridged(plan)
    lengths = [max(repeat.length + ANCHORS, usual_read_length(dna)) for repeat in (repeats[0], culprits[0])]
    if fitting := [length for length in lengths if length <= longest_read(dna, MAX_READ_LENGTH)]:
        remedy = f"use --read-length {fitting[0]}" + " --paper a3" * (fitting[0] > WIDEST_STRIP)
    else:
        remedy = (
            f"it takes a read length of {lengths[1]}, too long for a strip; use a part without the repeat"
        )
    if all(repeat.strand == "-" for repeat in repeats):
        remedy += ", or --level easy, which reads one strand only"
    places = ", and ".join(map(str, culprits))
    return GenpuzzleError(f"with reads of {plan.read_length}, a repeat {effect}: {places}", remedy)


GAME = OwnDna()
