"""Where reads can lie: a bit-parallel walk over every sequence that they could support.

The walk spells sequences base by base and matches all reads at once, by shift-and. Each read, on each
strand, has a lane of bits in one large integer; bit k is set while the read could have begun k columns
ago. A sequence is dropped as soon as a recent column lacks votes, depth or a read that bridges it. Reads
may serve more than once here, so the walk finds every true place of a read, and perhaps a few more.
"""

from collections.abc import Iterator
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from genpuzzle.puzzle.dna import BASES, BLANK, STRANDS, on_strand
from genpuzzle.puzzle.pileup import Placement, ReadSet
from genpuzzle.puzzle.verdict import Budget

Homes = list[list[Placement]]  # for each read, where it may lie
# From the latest bases, newest first, to the reads that match with at most 0, 1, ... errors, and to
# the keys one column earlier that lead there.
Layer = dict[str, tuple[list[int], list[str]]]
BITS_PER_STEP = 1500  # a state with longer integers costs the budget more


class Narrowed(NamedTuple):
    homes: Homes
    only_dna: str | None  # set if the walk leaves a single sequence


class Walks:
    def __init__(self, sheet: ReadSet, budget: Budget) -> None:
        self.sheet = sheet
        self.budget = budget
        promises = sheet.promises
        strands = STRANDS[: 1 + promises.both_strands]
        self.lanes = [(number, strand) for number in range(len(sheet.reads)) for strand in strands]
        self.span = max(map(len, sheet.reads))
        # A finished read stays in its lane until its last column is settled.
        self.width = 2 * self.span
        text = "".join(on_strand(sheet.reads[n], strand).ljust(self.width, BLANK) for n, strand in self.lanes)
        self.cost = 1 + len(text) * (1 + promises.max_errors_per_read) // (2 * BITS_PER_STEP)

        self.first_bits = {lane: 1 << index * self.width for index, lane in enumerate(self.lanes)}
        self.last_bits = sum(bit << len(sheet.reads[n]) - 1 for (n, _), bit in self.first_bits.items())
        self.later_bits = (1 << len(text)) - 1 - sum(self.first_bits.values())
        matches = {base: _bits(text, base) for base in BASES}
        reported = sum(matches.values())
        self.fits = {base: (1 << len(text)) - 1 - reported + bits for base, bits in matches.items()}

        # Reads chain only if every run of overlap + 1 columns lies within one read.
        shortest = min(len(part) for read in sheet.reads for part in read.split(BLANK) if part)
        self.overlap = min(promises.min_overlap, shortest - 1)
        bridging = reported
        for _ in range(self.overlap):
            bridging &= bridging << 1
        ages = range(self.span)
        self.voters = [{base: bits << age for base, bits in matches.items()} for age in ages]
        self.bridges = [bridging << age for age in ages]
        # To win outright among two or more reads takes two votes. Only greater depth needs its own test.
        self.votes = min(promises.min_depth, 2)
        self.covers = [reported << age for age in ages] if promises.min_depth > 2 else []

        self.choices = [BASES] * sheet.length
        for column, base in sheet.primer_bases():
            self.choices[column] = base if base in self.choices[column] else ""

    def narrow(self, homes: Homes | None = None) -> Narrowed:
        """The homes, among those given or anywhere, that lie on some complete walk."""
        layers = []
        layer: Layer = {"": ([0] * (self.sheet.promises.max_errors_per_read + 1), [])}
        for column, (fresh, needed) in enumerate(self._entries(homes)):
            self.budget.spend(len(layer) * self.cost)
            layer = self._advance(layer, column, fresh, needed)
            layers.append(layer)

        kept: Homes = [[] for _ in self.sheet.reads]
        bases: list[str] = []
        alive = set(layer)
        for column, layer in reversed(list(enumerate(layers))):
            ending = 0
            for recent in alive:
                ending |= layer[recent][0][-1] & self.last_bits
            while ending:
                bit = ending.bit_length() - 1
                ending ^= 1 << bit
                number, strand = self.lanes[bit // self.width]
                kept[number].append(Placement(column - bit % self.width, strand))
            bases.extend({recent[0] for recent in alive})
            alive = {earlier for recent in alive for earlier in layer[recent][1]}
        return Narrowed(kept, "".join(reversed(bases)) if len(bases) == len(layers) else None)

    def _entries(self, homes: Homes | None) -> Iterator[tuple[int, int]]:
        """For each column, the reads that may begin there, and those that must be matching."""
        length = self.sheet.length
        fresh, forced = [0] * length, [0] * length
        for (number, strand), bit in self.first_bits.items():
            if homes is None:
                if (last := length - len(self.sheet.reads[number])) >= 0:
                    fresh[last] |= bit
            else:
                for home in homes[number]:
                    if home.strand == strand:
                        fresh[home.start] |= bit
                        forced[home.start] |= bit * (len(homes[number]) == 1)
        if homes is None:
            for column in reversed(range(length - 1)):
                fresh[column] |= fresh[column + 1]
        needed = 0
        for may, must in zip(fresh, forced):
            needed = needed << 1 & self.later_bits | must
            yield may, needed

    def _advance(self, layer: Layer, column: int, fresh: int, needed: int) -> Layer:
        following: Layer = {}
        bridges = self.bridges[: max(0, column + 1 - self.overlap)]
        covers = self.covers[: column + 1]
        choices = [(base, self.fits[base]) for base in self.choices[column]]
        voters, votes, later_bits = self.voters, self.votes, self.later_bits
        depth = self.sheet.promises.min_depth
        for recent, (levels, _) in layer.items():
            moved = [level << 1 & later_bits | fresh for level in levels]
            spare = moved[-2] if len(moved) > 1 else 0
            for base, fits in choices:
                matching = moved[-1] & fits | spare
                if matching & needed != needed or (bridges and not matching & bridges[0]):
                    continue
                latest = base + recent
                for agreeing, letter in zip(voters, latest):
                    if (matching & agreeing[letter]).bit_count() < votes:
                        break
                else:
                    if not all(map(matching.__and__, bridges)) or (
                        covers and any((matching & cover).bit_count() < depth for cover in covers)
                    ):
                        continue
                    after = [moved[0] & fits, *[more & fits | fewer for fewer, more in pairwise(moved)]]
                    if twin := following.get(latest := latest[: self.span]):
                        twin[0][:] = map(or_, twin[0], after)
                        twin[1].append(recent)
                    else:
                        following[latest] = after, [recent]
        return following


def _bits(text: str, letter: str) -> int:
    digits = str.maketrans(dict.fromkeys(BASES + BLANK, "0") | {letter: "1"})
    return int(text[::-1].translate(digits), 2)
