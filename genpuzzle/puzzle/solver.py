"""Every DNA sequence that a sheet's reads can be assembled into.

The search lays reads from left to right, and settles each column by vote once no later read can cover it.
What makes it quick is a bound on the room that the unlaid reads need. Each must follow some other read,
shifted by at least what their bases allow, so the cheapest matching of reads to successors must fit the
rest of the board. Chance overlaps are short, and so a wrong join or a skipped read soon breaks the bound.

A strip is a read on one strand: strip 2n is read n as printed, and `strip ^ 1` is `strip` turned. The
matching holds a layout together with its mirror image, and so needs no choice of strands.
"""

from collections.abc import Iterator
from typing import NamedTuple

from genpuzzle.puzzle.dna import BASES, STRANDS, differences, on_strand, packed, reverse_complement
from genpuzzle.puzzle.matching import Matching
from genpuzzle.puzzle.pileup import ReadSet, leaders
from genpuzzle.puzzle.verdict import Budget

SUCCESSORS_PER_STEP = 8  # about what one step of the search costs


class Laid(NamedTuple):
    start: int
    strip: int
    errors: int  # in the settled columns


class Partial(NamedTuple):
    dna: str  # the settled columns, up to the start of the last read
    frontier: tuple[Laid, ...]  # the reads that reach further, the last read last
    unlaid: int  # a bit for each read
    matching: Matching
    due: tuple[Laid, ...] = ()  # reads whose places are fixed in advance, as those of mates are


def assemblies(sheet: ReadSet, budget: Budget) -> Iterator[str]:
    """Each sequence that agrees with the primers and has a layout that keeps the promises, once."""
    yield from Search(sheet, budget).assemblies()


class Search:
    def __init__(self, sheet: ReadSet, budget: Budget) -> None:
        self.sheet = sheet
        self.budget = budget
        self.promises = sheet.promises
        self.strips = [on_strand(read, strand) for read in sheet.reads for strand in STRANDS]
        self.packed = [packed(strip) for strip in self.strips]
        self.width = len(sheet.reads[0])
        self.last_start = sheet.length - self.width
        self.longest_shift = self.width - self.promises.min_overlap
        self.primers = dict(sheet.primer_bases())
        self.border = len(self.strips)  # the board's edge, as a strip before the first and after the last
        self.holders = [
            dict.fromkeys(BASES, 0) for _ in range(self.width)
        ]  # the strips with a base at an offset
        self.beside = [0, 0]  # the strips that may lie beside an upright one, and beside a turned one
        for strip, bases in enumerate(self.strips):
            for holders, base in zip(self.holders, bases):
                holders[base] |= 1 << strip
            for side in (0, 1) if self.promises.both_strands else (strip % 2,):
                self.beside[side] |= 1 << strip
        self.successors = [self._successors(strip) for strip in range(self.border)]

    def assemblies(self) -> Iterator[str]:
        if self.last_start < 0 or any(
            self.primers[column] != base for column, base in self.sheet.primer_bases()
        ):
            return
        found: set[str] = set()
        seen: set[object] = set()
        pending = self._openings()
        while pending:
            partial = pending.pop()
            if (state := (partial.dna, partial.frontier, partial.unlaid, partial.due)) in seen:
                continue
            seen.add(state)
            self.budget.spend(1 + len(partial.frontier))
            if partial.unlaid:
                pending += self._extensions(partial)
            elif (dna := self._completed(partial)) and dna not in found:
                found.add(dna)
                yield dna

    def _successors(self, strip: int) -> list[list[int]]:
        """For each shift, the strips that could come next: an overlap can hold both reads' errors."""
        others = self.beside[strip % 2] & ~(3 << (strip & ~1))
        by_shift = []
        for shift in range(self.longest_shift + 1):
            # Sets of strips, a bit for each: those with at most 0, 1, ... mismatches so far.
            close = [others] * (2 * self.promises.max_errors_per_read + 1)
            for holders, base in zip(self.holders, self.strips[strip][shift:]):
                agreeing, closer = holders[base], 0
                for mismatches, strips in enumerate(close):
                    close[mismatches], closer = strips & agreeing | closer, strips
                if not close[-1]:
                    break
            self.budget.spend(1 + close[-1].bit_count() // SUCCESSORS_PER_STEP)
            by_shift.append(_members(close[-1]))
        if by_shift:  # reads with the same start are laid in one order only
            by_shift[0] = [other for other in by_shift[0] if _rank(other) > _rank(strip)]
        return by_shift

    def _openings(self) -> list[Partial]:
        firsts = self._beginning_with(self.sheet.left_primer, 0)
        turned_lasts = self._beginning_with(reverse_complement(self.sheet.right_primer), 1)
        costs = [
            {other: shift for shift, others in reversed([*enumerate(row)]) for other in others}
            for row in self.successors
        ]
        for border, strips in ((self.border, firsts), (self.border ^ 1, turned_lasts)):
            costs.append(dict.fromkeys(strips, 0))
            for strip in strips:
                costs[strip ^ 1][border ^ 1] = 0
        matching = Matching([[*row.items()] for row in costs], self.budget)
        if not matching.match(range(len(costs)), 2 * self.last_start):
            return []
        empty = Partial("", (), (1 << len(self.sheet.reads)) - 1, matching)
        return [partial for strip in firsts if (partial := self._lay(empty, self.border, strip))]

    def _beginning_with(self, primer: str, side: int) -> list[int]:
        strips = range(self.border) if self.promises.both_strands else range(side, self.border, 2)
        allowed = self.promises.max_errors_per_read
        return [strip for strip in strips if len(differences(self.strips[strip], primer)) <= allowed]

    def _extensions(self, partial: Partial) -> Iterator[Partial]:
        last = partial.frontier[-1].strip
        for shift, strips in enumerate(self.successors[last]):
            if shift:
                settled = self._settle(partial) if len(partial.dna) < self.last_start else None
                if settled is None:
                    return
                partial = settled
            for strip in strips:
                if partial.unlaid >> strip // 2 & 1 and (longer := self._lay(partial, last, strip)):
                    yield longer

    def _lay(self, partial: Partial, last: int, strip: int) -> Partial | None:
        start = len(partial.dna)
        if self._clashes(partial.frontier, start, strip):
            return None
        matching = partial.matching.without(
            (last, strip ^ 1), (strip, last ^ 1), 2 * (self.last_start - start)
        )
        if matching is None:
            return None
        return Partial(
            partial.dna,
            (*partial.frontier, Laid(start, strip, 0)),
            partial.unlaid ^ 1 << strip // 2,
            matching,
            partial.due,
        )

    def _clashes(self, earlier: tuple[Laid, ...], start: int, strip: int) -> bool:
        """Whether `strip` differs from one of the `earlier` reads by more than errors can explain."""
        bases, allowed = self.packed[strip], 2 * self.promises.max_errors_per_read
        for other_start, other, errors in earlier:
            shift = start - other_start
            if self.width - shift - (self.packed[other] >> 4 * shift & bases).bit_count() > allowed - errors:
                return True
        return False

    def _settle(self, partial: Partial) -> Partial | None:
        """With the next column decided by the reads laid so far, if they keep the promises there."""
        column, frontier = len(partial.dna), partial.frontier
        votes = "".join([self.strips[strip][column - start] for start, strip, _ in frontier])
        if len(votes) < self.promises.min_depth:
            return None
        base = votes[0]
        if votes.strip(base):
            base = leaders(votes)
            frontier = tuple(
                Laid(start, strip, errors + (vote != base))
                for (start, strip, errors), vote in zip(frontier, votes)
            )
            if len(base) > 1 or any(laid.errors > self.promises.max_errors_per_read for laid in frontier):
                return None
        if self.primers.get(column, base) != base:
            return None
        while frontier and frontier[0].start + self.width == column + 1:
            frontier = frontier[1:]
        return Partial(partial.dna + base, frontier, partial.unlaid, partial.matching, partial.due)

    def _completed(self, partial: Partial) -> str | None:
        while len(partial.dna) < self.sheet.length:
            if (settled := self._settle(partial)) is None:
                return None
            partial = settled
        return partial.dna


def _members(bits: int) -> list[int]:
    members = []
    while bits:
        members.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return members


def _rank(strip: int) -> int:
    """An order of strips that turning them all reverses, as it reverses a layout."""
    return -strip if strip % 2 else strip + 1
