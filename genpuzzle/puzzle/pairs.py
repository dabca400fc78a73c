"""Paired reads: two halves of equal length on one strip, with a blank middle."""

from typing import Annotated

from msgspec import Meta

from genpuzzle.puzzle.board import MAX_READS
from genpuzzle.puzzle.dna import BLANK, differences
from genpuzzle.puzzle.pileup import MAX_READ_LENGTH, ReadSet
from genpuzzle.puzzle.solver import Laid, Partial, Search
from genpuzzle.puzzle.verdict import Budget

Pair = Annotated[str, Meta(pattern=r"\A[ACGT]+N+[ACGT]+\Z", max_length=MAX_READ_LENGTH)]


class PairSet(ReadSet, kw_only=True):
    """The promises of depth and overlap hold for the halves, and the limit on errors for a whole pair."""

    reads: Annotated[list[Pair], Meta(min_length=1, max_length=MAX_READS // 2)]

    def __post_init__(self) -> None:
        super().__post_init__()
        if any(len(half) != self.half for read in self.reads for half in read.split(BLANK) if half):
            raise ValueError("the halves of the pairs differ in length")

    @property
    def half(self) -> int:
        return self.reads[0].index(BLANK)

    @property
    def gap(self) -> int:
        return self.reads[0].count(BLANK)

    def halves(self) -> ReadSet:
        """The sheet with every pair cut in two: pair n gives the reads 2n and 2n + 1."""
        return ReadSet(
            length=self.length,
            left_primer=self.left_primer,
            right_primer=self.right_primer,
            reads=[half for read in self.reads for half in (read[: self.half], read[-self.half :])],
            promises=self.promises,
        )


class PairSearch(Search):
    """The search over the halves, in which laying a left half makes its mate due at a fixed distance.

    Upright, pair n lies as the strips 4n and 4n + 2, and turned as 4n + 3 and 4n + 1.
    """

    def __init__(self, sheet: PairSet, budget: Budget) -> None:
        super().__init__(sheet.halves(), budget)
        self.distance = sheet.half + sheet.gap

    def _lay(self, partial: Partial, last: int, strip: int) -> Partial | None:
        start, mate, due = len(partial.dna), strip ^ 2, partial.due
        if due and due[0].start < start:
            return None
        if strip % 4 in (0, 3):
            later = Laid(start + self.distance, mate, 0)
            mate_is_free = partial.unlaid >> mate // 2 & 1
            if not mate_is_free or later.start > self.last_start or self._clashes(due, later.start, mate):
                return None
            due, errors = (*due, later), 0
        elif Laid(start, strip, 0) in due:
            due = tuple(laid for laid in due if laid.strip != strip)
            errors = len(differences(self.strips[mate], partial.dna[start - self.distance :]))
        else:
            return None
        longer = super()._lay(partial, last, strip)
        return longer and longer._replace(frontier=(*partial.frontier, Laid(start, strip, errors)), due=due)
