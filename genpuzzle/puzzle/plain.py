"""The plain method: lay the best-matching strip next, working in from the primers.

It grades a puzzle, and its path gives the hints.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from genpuzzle.puzzle.dna import BLANK, STRANDS, on_strand, packed
from genpuzzle.puzzle.pileup import Placement, ReadSet, leaders

MISMATCH_COST = 2  # against 1 for each matching base


class Move(NamedTuple):
    read: int
    placement: Placement


class Step(NamedTuple):
    move: Move
    guessed: bool  # a wrong move matched at least as well
    trap: Move | None  # a wrong move matched better, and without a mismatch


class _Offer(NamedTuple):
    rank: int  # minus the score
    start: int
    option: int
    window: int  # the board as it was scored


def plain_path(sheet: ReadSet, truth: Sequence[Placement]) -> Iterator[Step]:
    """The strips in the order that the method lays them. The reads must all have one shape.

    Only what is on the board ranks the moves. `truth` says which are wrong, and stands in for the
    looking ahead by which a player would reject them.
    """
    table = _Table(sheet)
    free_places = Counter((at.start, on_strand(read, at.strand)) for read, at in zip(sheet.reads, truth))
    while len(table.laid) < len(sheet.reads):
        wrong: list[_Offer] = []
        while best := table.take_best():
            right = [offer for offer in best if free_places[offer.start, table.bases[offer.option]]]
            wrong += [offer for offer in best if offer not in right]
            if right:
                break
        else:
            return  # the halves of pairs can leave no strip within reach
        chosen, *others = right
        traps = [offer for offer in wrong if offer.rank < chosen.rank and table.is_flawless(offer)]
        for offer in others:
            heappush(table.offers, offer)
        free_places[chosen.start, table.bases[chosen.option]] -= 1
        yield Step(table.move(chosen), bool(wrong), table.move(traps[0]) if traps else None)
        table.lay(chosen)


class _Table:
    """The board as a player sees it, and the moves on offer, best first."""

    def __init__(self, sheet: ReadSet) -> None:
        promises = sheet.promises
        strands = STRANDS[: 1 + promises.both_strands]
        self.options = [(number, strand) for number in range(len(sheet.reads)) for strand in strands]
        self.bases = [on_strand(sheet.reads[number], strand) for number, strand in self.options]
        self.waiting = {option: packed(bases) for option, bases in enumerate(self.bases)}
        self.laid: set[int] = set()
        self.width = len(sheet.reads[0])
        self.shape = packed("".join(BLANK if base == BLANK else "A" for base in sheet.reads[0]))
        self.reach = max(1, min(promises.min_overlap, len(sheet.left_primer)))
        self.most_mismatches = 2 * promises.max_errors_per_read

        self.primers = dict(sheet.primer_bases())
        self.votes = [""] * sheet.length
        self.board = sum(packed(base) << 4 * column for column, base in self.primers.items())
        self.windows = [0] * (sheet.length - self.width + 1)
        self.offers: list[_Offer] = []
        self._score(range(len(self.windows)))

    def take_best(self) -> list[_Offer]:
        best: list[_Offer] = []
        while self.offers and (not best or self.offers[0].rank == best[0].rank):
            offer = heappop(self.offers)
            if offer.option in self.waiting and offer.window == self.windows[offer.start]:
                best.append(offer)
        return best

    def lay(self, offer: _Offer) -> None:
        number = self.options[offer.option][0]
        self.laid.add(number)
        for option in (offer.option - 1, offer.option, offer.option + 1):
            if option in self.waiting and self.options[option][0] == number:
                del self.waiting[option]
        for column, base in enumerate(self.bases[offer.option], offer.start):
            if base != BLANK and column not in self.primers:
                self.votes[column] += base
                if self.board >> 4 * column & 15 != packed(base):
                    digit = sum(map(packed, leaders(self.votes[column])))
                    self.board = self.board & ~(15 << 4 * column) | digit << 4 * column
        self._score(
            range(max(0, offer.start - self.width + 1), min(len(self.windows), offer.start + self.width))
        )

    def move(self, offer: _Offer) -> Move:
        number, strand = self.options[offer.option]
        return Move(number, Placement(offer.start, strand))

    def is_flawless(self, offer: _Offer) -> bool:
        return -offer.rank == self._known(offer.window)

    def _known(self, window: int) -> int:
        return ((window | window >> 1 | window >> 2 | window >> 3) & self.shape).bit_count()

    def _score(self, starts: range) -> None:
        for start in starts:
            window = self.board >> 4 * start & 15 * self.shape
            if window == self.windows[start]:
                continue
            self.windows[start] = window
            if (known := self._known(window)) < self.reach:
                continue
            for option, strip in self.waiting.items():
                if (mismatches := known - (window & strip).bit_count()) <= self.most_mismatches:
                    heappush(
                        self.offers, _Offer((1 + MISMATCH_COST) * mismatches - known, start, option, window)
                    )
