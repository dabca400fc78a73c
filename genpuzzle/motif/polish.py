"""From where the dice left a chain, down to the nearest local optimum."""

import numpy as np
from numpy.random import Generator

from genpuzzle.motif.sampler import phase_shifted
from genpuzzle.motif.windows import Floats, Ints, Windows, consensus


def polished(windows: Windows, sites: Ints, rng: Generator) -> tuple[Ints, Floats]:
    """Move each site to the window nearest its chain's consensus for as long as that helps."""
    sites = sites.copy()
    scores = windows.score(windows.counts(sites))
    active = np.arange(len(scores))
    while len(active):
        counts = windows.counts(phase_shifted(windows, sites[:, active]))
        counts += rng.random(counts.shape, np.float32) / 2  # breaks ties
        moved = windows.nearest(consensus(counts))
        moved_scores = windows.score(windows.counts(moved))
        better = moved_scores < scores[active]
        active = active[better]
        sites[:, active], scores[active] = moved[:, better], moved_scores[better]
    return sites, scores


def climbed(windows: Windows, sites: Ints) -> tuple[Ints, int]:
    """One chain's state and score, once no consensus one edit away has better sites."""
    while True:
        counts = windows.counts(sites[:, None])
        score = int(windows.score(counts)[0])
        rivals = windows.nearest(_neighbours(consensus(counts)[:, 0]))
        scores = windows.score(windows.counts(rivals))
        if scores.min() >= score:
            return sites, score
        sites = rivals[:, scores.argmin()]


def _neighbours(word: Ints) -> Ints:
    """The word itself, with one base changed, and slid by one column."""
    bases: list[int] = word.tolist()
    gaps = [(bases[:column], bases[column + 1 :]) for column in range(len(bases))]
    gaps += [(bases[1:], []), ([], bases[:-1])]
    return np.array(sorted({(*left, base, *right) for left, right in gaps for base in range(4)})).T
