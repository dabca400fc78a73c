"""Reads laid on a board: their votes, and the promises that a layout must keep."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from genpuzzle.puzzle.board import MAX_DEPTH, MAX_LENGTH, MAX_READS
from genpuzzle.puzzle.dna import BASES, BLANK, Dna, Position, Strand, iupac_code, on_strand

MAX_READ_LENGTH = 60  # as wide as A3 paper
MAX_ERRORS_PER_READ = 10

Read = Annotated[str, Meta(pattern=r"\A[ACGT]+\Z", max_length=MAX_READ_LENGTH)]
Reads = Annotated[list[Read], Meta(min_length=1, max_length=MAX_READS)]


class Promises(Struct, frozen=True):
    min_depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)]
    min_overlap: Position
    max_errors_per_read: Annotated[int, Meta(ge=0, le=MAX_ERRORS_PER_READ)]
    both_strands: bool


class Placement(Struct, frozen=True, order=True):
    start: Position
    strand: Strand


class ReadSet(Struct, kw_only=True):
    """All that a player needs to assemble the DNA."""

    length: Annotated[int, Meta(ge=1, le=MAX_LENGTH)]
    left_primer: Dna
    right_primer: Dna
    reads: Reads
    promises: Promises

    def __post_init__(self) -> None:
        if max(len(self.left_primer), len(self.right_primer)) > self.length:
            raise ValueError("a primer is longer than the board")
        if len(set(map(len, self.reads))) > 1:
            raise ValueError("the reads differ in length")

    def primer_bases(self) -> list[tuple[int, str]]:
        right = self.length - len(self.right_primer)
        return [*enumerate(self.left_primer), *enumerate(self.right_primer, right)]


class Pileup:
    """Reads in their places, which must lie on the board. The blank middle of a pair has no vote."""

    def __init__(self, length: int, reads: Sequence[str], placements: Sequence[Placement]) -> None:
        self.laid = [(at.start, on_strand(read, at.strand)) for read, at in zip(reads, placements)]
        self.columns = [""] * length
        for start, bases in self.laid:
            for column, base in enumerate(bases, start):
                if base != BLANK:
                    self.columns[column] += base

    def consensus(self) -> str:
        return "".join(max(BASES, key=votes.count) for votes in self.columns)

    def iupac(self) -> str:
        """For each column, the code for all the bases that reads show there."""
        return "".join(iupac_code(votes or BASES) for votes in self.columns)

    def errors(self, dna: str) -> list[list[int]]:
        """For each read, the columns in which it contradicts `dna`."""
        return [
            [column for column, base in enumerate(bases, start) if base not in (dna[column], BLANK)]
            for start, bases in self.laid
        ]

    def spans(self) -> list[tuple[int, int]]:
        """The stretches that reads report, from left to right."""
        return sorted(
            (start + run.start(), start + run.end())
            for start, bases in self.laid
            for run in re.finditer(f"[{BASES}]+", bases)
        )


def leaders(votes: str) -> str:
    """The bases with the most votes: several in a tie, none without votes."""
    counts = [votes.count(base) for base in BASES]
    most = max(counts)
    return "".join(base for base, count in zip(BASES, counts) if count == most > 0)


def broken_promises(sheet: ReadSet, dna: str, placements: Sequence[Placement]) -> Iterator[str]:
    """What keeps `placements` from being a layout of the sheet's reads that shows `dna`."""
    promises = sheet.promises
    if len(dna) != sheet.length:
        yield "the DNA is not as long as the board"
    elif len(placements) != len(sheet.reads):
        yield "the reads and their placements differ in number"
    elif any(at.start + len(read) > sheet.length for read, at in zip(sheet.reads, placements)):
        yield "a read runs off the board"
    else:
        pileup = Pileup(sheet.length, sheet.reads, placements)
        if any(dna[column] != base for column, base in sheet.primer_bases()):
            yield "the DNA does not agree with the primers"
        if not promises.both_strands and any(at.strand == "-" for at in placements):
            yield "a read is turned, though the sheet promises forward reads"
        if any(len(columns) > promises.max_errors_per_read for columns in pileup.errors(dna)):
            yield "a read has more wrong bases than the sheet promises"
        if any(len(votes) < promises.min_depth for votes in pileup.columns):
            yield "a column lies under fewer reads than the sheet promises"
        if any(votes.strip(base) and leaders(votes) != base for votes, base in zip(pileup.columns, dna)):
            yield "an error is not outvoted in its column"
        if any(min(a[1], b[1]) - b[0] < promises.min_overlap for a, b in pairwise(pileup.spans())):
            yield "neighbouring reads overlap less than the sheet promises"
