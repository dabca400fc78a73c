"""Splicing: map reads of an mRNA on the genome, cut out the introns, and translate what is left."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from genpuzzle.puzzle.board import MAX_READS
from genpuzzle.puzzle.dna import STOP, Dna, Gene, Position, Protein
from genpuzzle.puzzle.game import Judgement, Unfair
from genpuzzle.puzzle.judging import judge_word_or_dna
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

DONOR, ACCEPTOR = "GT", "AG"
MEAN_DEPTH = 4
Count = Annotated[int, Meta(ge=1, le=MAX_READS)]
# For each level: introns, their mean length, read length, error rate.
LEVELS = {"easy": (1, 9, 10, 0.0), "medium": (2, 11, 10, 0.0), "hard": (3, 12, 12, 0.03)}


class Plan(MappingPlan, frozen=True, kw_only=True):
    """`length` is the mRNA's."""

    intron_count: int
    intron_bases: int
    min_anchor: int = 3
    min_crossings: int = 2


class Promises(MappingPromises, frozen=True, kw_only=True):
    max_errors_per_read: Position
    min_anchor: Count  # bases of a read on each side of its junction
    min_crossings: Count  # reads over each junction


class Sheet(MappingSheet, kw_only=True):
    promises: Promises
    intron_count: Annotated[int, Meta(ge=1, le=MAX_CLUE)]
    letters: Count


class Intron(Struct, frozen=True, order=True):
    start: Position
    end: Position


class Answer(Struct):
    """`placements` count along the mRNA."""

    word: Protein
    mrna: Dna
    introns: list[Intron]
    placements: list[Placement]


class Transcript:
    """The reference without its introns."""

    def __init__(self, sheet: Sheet, introns: Sequence[Intron]) -> None:
        self.sheet = sheet
        self.width = len(sheet.reads[0])
        edges = [0, *(edge for intron in introns for edge in (intron.start, intron.end)), sheet.length]
        if any(left >= right for left, right in pairwise(edges)):
            raise Unfair("exons and introns do not take turns along the board")
        self.exons = list(zip(edges[::2], edges[1::2]))
        self.columns = [column for exon in self.exons for column in range(*exon)]  # of each base
        self.junctions = [self.columns.index(intron.end) for intron in introns]
        self.mrna = "".join(sheet.reference[start:end] for start, end in self.exons)

    def cuts(self, at: Placement) -> list[int]:
        """How many of a read's bases lie before each junction that it crosses."""
        return [junction - at.start for junction in self.junctions if 0 < junction - at.start < self.width]

    def allows(self, at: Placement) -> bool:
        cuts, anchor = self.cuts(at), self.sheet.promises.min_anchor
        return len(cuts) <= 1 and all(anchor <= cut <= self.width - anchor for cut in cuts)

    def gene(self) -> Gene:
        """From the first start codon to the next stop. Raises `Unfair` unless the word's boxes fit it."""
        code = self.sheet.code
        start = next((at for at in range(len(self.mrna)) if self.mrna[at : at + 3] in code.starts), None)
        if start is None or code.translate(self.mrna[start:]).find(STOP) != self.sheet.letters + 1:
            raise Unfair("the first start codon does not begin a gene of the word's length", "lower --length")
        return Gene(start, start + 3 * (self.sheet.letters + 2), "+")

    def word(self) -> str:
        return self.sheet.code.word(self.mrna, self.gene())

    def check(self, placements: Sequence[Placement]) -> None:
        """Raises `Unfair` if the layout breaks a promise."""
        sheet, promises = self.sheet, self.sheet.promises
        errors = list(map(len, laid_out(sheet, len(self.mrna), placements).errors(self.mrna)))
        if max(errors) > promises.max_errors_per_read or sum(errors) != sheet.errors:
            raise Unfair("the reads do not have the errors that the sheet promises")
        if not all(map(self.allows, placements)):
            raise Unfair("a read crosses two junctions, or one too near its end")
        crossed = [at.start + cut for at in placements for cut in self.cuts(at)]
        if any(crossed.count(junction) < promises.min_crossings for junction in self.junctions):
            raise Unfair("fewer reads cross a junction than the sheet promises")


class Splicing(MappingGame[Plan, Sheet, Answer]):
    sheet_type = clues_type = Sheet
    answer_type = Answer

    def plan(self, settings: Settings) -> Plan:
        word = settings.word or ""
        introns, intron_length, read_length, error_rate = LEVELS[settings.level]
        usual_read = given(settings.read_length, read_length)
        # Every intron splits the word, and an exon is nearly as long as a read.
        introns = min(introns, 1 + (3 * len(word) - 2) // max(1, usual_read - 3))
        needed = max(gene_length(settings), usual_read) + FLANKS + introns * intron_length
        length = board_length(settings, needed, needed)
        intron_bases = introns * intron_length + 3 * (length - needed) // 4
        reads = plan_mapping(
            settings,
            length - intron_bases,
            read_length=read_length,
            mean_depth=MEAN_DEPTH,
            error_rate=error_rate,
        )
        return Plan(
            **asdict(reads),
            intron_count=introns,
            intron_bases=intron_bases,
        )

    def verify(self, sheet: Sheet, answer: Answer) -> None:
        if len(answer.introns) != sheet.intron_count:
            raise Unfair("the sheet misstates the number of introns")
        if not set(answer.introns) <= set(possible_introns(sheet.reference)):
            raise Unfair(f"an intron does not run from {DONOR} to {ACCEPTOR}")
        transcript = Transcript(sheet, answer.introns)
        if (transcript.mrna, transcript.word()) != (answer.mrna, answer.word):
            raise Unfair("the exons do not make the mRNA, or it does not spell the word")
        transcript.check(answer.placements)

    def review(self, plan: Plan, sheet: Sheet, answer: Answer) -> Grade:
        check_plan_kept(plan, sheet, answer.word, len(answer.mrna))
        transcript = Transcript(sheet, answer.introns)
        broken = [bool(transcript.cuts(at)) for at in answer.placements]
        places = fitting_places(sheet.reference, sheet, sheet.promises.max_errors_per_read)
        if any(len(fits) != (0 if is_broken else 1) for fits, is_broken in zip(places, broken)):
            raise Unfair("a read fits in one piece where it does not belong", self.ambiguity_remedy)
        turned = sheet.promises.both_strands
        # A false AG just one codon early shifts no frame, so only the reads expose it.
        twin_ends = all(sheet.reference[: intron.end - 3].endswith(ACCEPTOR) for intron in answer.introns)
        level: Level = "easy" if not turned else "hard" if twin_ends else "medium"
        minutes = 5 + (len(broken) + sum(broken)) * (0.8 if turned else 0.5) + sheet.errors
        return Grade(level, 5 * round((minutes + len(answer.mrna) / 6) / 5))

    def answers(self, clues: Sheet, budget: Budget) -> Iterator[str]:
        errors = clues.promises.max_errors_per_read
        crossers = crossing_reads(clues, budget)
        places = fitting_places(clues.reference, clues, errors)
        broken = {read for read, fits in enumerate(places) if not fits}
        for introns in combinations(crossers, clues.intron_count):
            budget.spend(len(introns))
            if broken.difference(*(crossers[intron] for intron in introns)):
                continue
            budget.spend(clues.length // 10)
            with suppress(Unfair):
                transcript = Transcript(clues, introns)
                word = transcript.word()
                if _has_layout(transcript, budget):
                    yield f"{word}, exons {spans(transcript.exons)}"

    def judge(self, sheet: Sheet, answer: Answer, guess: str) -> Judgement:
        return judge_word_or_dna(answer.word, answer.mrna, answer.mrna, guess)

    def headline(self, answer: Answer) -> str:
        return answer.word


def possible_introns(reference: str) -> list[Intron]:
    """From left to right."""
    starts = [at for at in range(len(reference)) if reference.startswith(DONOR, at)]
    ends = [at + len(ACCEPTOR) for at in range(len(reference)) if reference.startswith(ACCEPTOR, at)]
    return [Intron(start, end) for start in starts for end in ends if end - start >= len(DONOR + ACCEPTOR)]


def crossing_reads(sheet: Sheet, budget: Budget) -> dict[Intron, set[int]]:
    """For each intron that enough reads could cross, those reads. No other intron can be in an answer."""
    promises, reference = sheet.promises, sheet.reference
    reach = max(0, len(sheet.reads[0]) - promises.min_anchor)
    crossers = {}
    for intron in possible_introns(reference):
        joined = reference[max(0, intron.start - reach) : intron.start] + reference[intron.end :][:reach]
        budget.spend(mapping_steps(joined, sheet))
        places = fitting_places(joined, sheet, promises.max_errors_per_read)
        if len(reads := {read for read, fits in enumerate(places) if fits}) >= promises.min_crossings:
            crossers[intron] = reads
    return crossers


def _has_layout(transcript: Transcript, budget: Budget) -> bool:
    sheet = transcript.sheet
    budget.spend(mapping_steps(transcript.mrna, sheet))
    places = fitting_places(transcript.mrna, sheet, sheet.promises.max_errors_per_read)
    budget.spend(sum(map(len, places)))
    for layout in layouts(sheet, [[*filter(transcript.allows, fits)] for fits in places], budget):
        with suppress(Unfair):
            transcript.check(layout)
            return True
    return False


def spans(stretches: Sequence[tuple[int, int]], dash: str = "-") -> str:
    """In columns, as the board numbers them."""
    return ", ".join(f"{start + 1}{dash}{end}" for start, end in stretches)


GAME = Splicing()
