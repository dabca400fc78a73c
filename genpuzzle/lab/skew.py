"""How far layouts are from the unskewed distribution: independent uniform starts, given validity."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from genpuzzle.puzzle.board import Board

MAX_LAYOUTS = 50_000
MAX_ENUMERATED_READS = 40

Layout = tuple[int, ...]


class Skew(Struct, frozen=True):
    """Total-variation distances, for the layouts that have one number of reads."""

    reads: int
    valid_layouts: int
    samples: int
    distance: float
    noise: float  # the mean distance of as many samples from the unskewed distribution itself


def measure_skew(board: Board, layouts: Iterable[Sequence[int]]) -> list[Skew]:
    """One for each number of reads among the ascending `layouts`, as far as they can be enumerated."""
    by_reads: dict[int, Counter[Layout]] = {}
    for layout in layouts:
        by_reads.setdefault(len(layout), Counter())[tuple(layout)] += 1
    skews = []
    for reads, seen in sorted(by_reads.items()):
        orderings = valid_layouts(board, reads)
        if orderings is None:
            break
        total, samples = sum(orderings.values()), seen.total()
        distance = sum(abs(seen[layout] / samples - ways / total) for layout, ways in orderings.items()) / 2
        noise = sum(_mean_deviation(samples, ways / total) for ways in orderings.values()) / 2
        skews.append(Skew(reads, len(orderings), samples, distance, noise))
    return skews


@lru_cache(maxsize=8)
def valid_layouts(board: Board, reads: int) -> dict[Layout, int] | None:
    """Each valid ascending layout, with the number of ordered draws that give it. None if too many."""
    if reads > MAX_ENUMERATED_READS:
        return None
    widest = board.widest_layout()
    if reads < len(widest):
        return {}
    # The mirror image of the widest layout has every read as far left as it can go.
    leftmost = [0] * (reads - len(widest)) + [widest[-1] - start for start in reversed(widest)]
    layouts: list[Layout] = [()]
    for least in leftmost:
        longer: list[Layout] = []
        for layout in layouts:
            starts = range(max((least, *layout[-1:])), board.furthest_next(layout) + 1)
            longer += [(*layout, start) for start in starts]
            if len(longer) > MAX_LAYOUTS:  # no beginning is a dead end, so there will only be more
                return None
        layouts = longer
    return {layout: _orderings(layout) for layout in layouts}


def _orderings(layout: Layout) -> int:
    return math.factorial(len(layout)) // math.prod(map(math.factorial, Counter(layout).values()))


def _mean_deviation(samples: int, chance: float) -> float:
    """The mean of |share - chance| over binomial samples, by de Moivre's formula."""
    if chance == 1:
        return 0.0
    above = math.floor(samples * chance) + 1
    log_ways = math.lgamma(samples + 1) - math.lgamma(above + 1) - math.lgamma(samples - above + 1)
    log_chance = above * math.log(chance) + (samples - above + 1) * math.log1p(-chance)
    return 2 * above * math.exp(log_ways + log_chance) / samples
