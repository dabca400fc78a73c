"""The board's measures, and what makes a layout of reads on it valid."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct

from genpuzzle.errors import GenpuzzleError

MAX_LENGTH = 1000
MAX_DEPTH = 10
MAX_READS = 1000


class Board(Struct, frozen=True):
    """What a strategy is asked for. The rules see a term `board/5` with these fields, in this order."""

    length: int
    read_length: int
    min_depth: int
    min_overlap: int
    max_reads: int

    def check(self) -> None:
        """Refuse a board that has no valid layout."""
        check_range("--length", self.length, 1, MAX_LENGTH)
        check_range("--read-length", self.read_length, 1, self.length)
        check_range("--min-depth", self.min_depth, 1, MAX_DEPTH)
        check_range("--min-overlap", self.min_overlap, 0, self.read_length - 1)
        needed = self.fewest_reads()
        if needed > MAX_READS:
            raise GenpuzzleError(
                f"this board needs {needed} reads, and the limit is {MAX_READS}",
                "raise --read-length, or lower --min-depth or --min-overlap",
            )
        check_range("--max-reads", self.max_reads, 1, MAX_READS)
        if self.max_reads < needed:
            raise GenpuzzleError(
                f"{self.max_reads} reads of {self.read_length} cannot cover {self.length} bases at depth "
                f"{self.min_depth} with overlap {self.min_overlap}: that needs {needed} reads",
                f"use --max-reads {needed} or more, or a larger --read-length",
            )

    def fewest_reads(self) -> int:
        return len(self.widest_layout())

    def widest_layout(self) -> list[int]:
        """The layout that puts every read as far right as it can go, whatever the cap."""
        last = self.length - self.read_length
        starts = [0] * self.min_depth
        while starts[-self.min_depth] < last:
            starts.append(self.furthest_next(starts))
        return starts

    def furthest_next(self, starts: Sequence[int]) -> int:
        """The last place for a read to follow the ascending `starts` without leaving a gap."""
        if len(starts) < self.min_depth:
            return 0
        return min(
            self.length - self.read_length,
            starts[-1] + self.read_length - self.min_overlap,
            starts[-self.min_depth] + self.read_length,
        )

    def is_valid(self, starts: Sequence[int]) -> bool:
        return (
            len(starts) <= self.max_reads
            and all(0 <= start <= self.length - self.read_length for start in starts)
            and min(self.depths(starts)) >= self.min_depth
            and all(b - a <= self.read_length - self.min_overlap for a, b in pairwise(sorted(starts)))
        )

    def depths(self, starts: Iterable[int]) -> list[int]:
        changes = [0] * (self.length + 1)
        for start in starts:
            changes[start] += 1
            changes[start + self.read_length] -= 1
        return list(accumulate(changes[:-1]))


def check_range(option: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise GenpuzzleError(f"{option} {value} is out of range", f"choose from {low} to {high}")
