"""The stretches that a DNA sequence holds more than once."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from genpuzzle.puzzle.dna import STRANDS, Strand, on_strand, reverse_complement

MAX_COMPARED = 200  # a long tandem is hundreds of repeats, and the solver has the last word anyway


class Repeat(NamedTuple):
    """Two copies, which may overlap. With strand "-" the second is the first's reverse complement."""

    length: int
    first: int
    second: int
    strand: Strand

    @property
    def spans(self) -> list[tuple[int, int]]:
        return [(start, start + self.length) for start in (self.first, self.second)]

    @property
    def extent(self) -> tuple[int, int]:
        return self.first, self.second + self.length

    @property
    def is_tandem(self) -> bool:
        return self.strand == "+" and self.second - self.first < self.length

    def __str__(self) -> str:
        first, second = (f"{start + 1}-{end}" for start, end in self.spans)
        if self.first == self.second:
            return f"bases {first} read the same on both strands"
        if self.strand == "-":
            return f"bases {first} come again at {second} on the other strand"
        if self.is_tandem:
            unit = self.second - self.first
            return f"bases {self.first + 1}-{self.extent[1]} repeat a unit of {unit} over and over"
        return f"bases {first} come again at {second}"


def find_repeats(dna: str, shortest: int, *, both_strands: bool) -> list[Repeat]:
    """Each repeat of `shortest` bases or more that cannot be extended, the longest first."""
    repeats = []
    for strand in STRANDS[: 1 + both_strands]:
        for first, other, length in _matches(dna, on_strand(dna, strand), shortest):
            second = other if strand == "+" else len(dna) - other - length
            if first < second or (first == second and strand == "-"):
                repeats.append(Repeat(length, first, second, strand))
    return sorted(repeats, key=lambda repeat: (-repeat.length, repeat))


def _matches(dna: str, other: str, shortest: int) -> Iterator[tuple[int, int, int]]:
    """Slides `other` along `dna`. Their exclusive or has a zero byte wherever they agree."""
    size, agreement = len(dna), re.compile(b"\0{%d,}" % shortest)
    fixed, sliding = int.from_bytes(dna.encode()), b"-" * size + other.encode() + b"-" * size
    for shift in range(shortest - size, size - shortest + 1):
        window = int.from_bytes(sliding[size + shift : 2 * size + shift])
        for run in agreement.finditer((fixed ^ window).to_bytes(size)):
            yield run.start(), run.start() + shift, len(run[0])


def outermost(stretches: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """The stretches that lie inside no other, from left to right."""
    kept: list[tuple[int, int]] = []
    for start, end in sorted(stretches, key=lambda stretch: (stretch[0], -stretch[1])):
        if not kept or end > kept[-1][1]:
            kept.append((start, end))
    return kept


def first_tangle(dna: str, repeats: list[Repeat]) -> list[Repeat]:
    """One or two of `repeats` that let the DNA be rearranged unnoticed, the shorter first, or none.

    A lone pair of direct copies does no harm, and nor does a lone tandem: the board gives its length.
    """
    for index, repeat in enumerate(repeats[:MAX_COMPARED]):
        if repeat.strand == "-":
            between = dna[slice(*repeat.extent)]
            if between != reverse_complement(between):
                return [repeat]
        else:
            for longer in repeats[:index]:
                if longer.strand == "+" and _trade(dna, longer, repeat):
                    return [repeat, longer]
    return []


def _trade(dna: str, *pair: Repeat) -> bool:
    """Two tandems can trade units, and two repeats that interleave can trade what lies between them."""
    left, right = sorted(pair, key=lambda repeat: repeat.extent)
    if left.is_tandem and right.is_tandem and left.extent[1] <= right.first + right.length // 2:
        return True
    a, b, c, d = left.first, right.first, left.second, right.second
    return b <= c <= d and dna[c:d] + dna[b:c] + dna[a:b] != dna[a:d]
