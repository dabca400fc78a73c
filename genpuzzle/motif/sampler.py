"""The Gibbs sampler of grammar/examples/gibbs_motif.pl, on many chains at once."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from genpuzzle.motif.model import Checkpoint
from genpuzzle.motif.windows import Floats, Ints, Windows, by_column

PSEUDOCOUNT = 1
FINAL_SHARPNESS = 2
SWEEPS_PER_SHIFT = 3
SAFE_EXPONENT = 70  # e to the plus or minus this is an ordinary float32, also when added up


class Chains:
    """Chains that visit the sequences in the same order, each with its own dice."""

    def __init__(self, windows: Windows, sites: Ints, rng: Generator) -> None:
        self.windows = windows
        self.rng = rng
        self.sites = sites
        self.counts = windows.counts(sites)
        self.best_sites = sites.copy()
        self.best_scores = windows.score(self.counts)
        self._weights = np.empty((windows.most, sites.shape[1]), np.float32)

    def run(self, steps: int, on_steps: Callable[[int], None]) -> list[Checkpoint]:
        """Sweep the sequences again and again. Dice sharpen as they go, so that chains settle."""
        sequences = len(self.sites)
        history = [self._checkpoint(0)]
        for sweep, done in enumerate(range(0, steps, sequences), 1):
            order = self.rng.permutation(sequences)[: steps - done]
            self.sweep(order, sharpness=1 + (FINAL_SHARPNESS - 1) * done / steps)
            if sweep % SWEEPS_PER_SHIFT == 0:
                self.sites = phase_shifted(self.windows, self.sites)
                self.counts = self.windows.counts(self.sites)
                self._keep_best(self.sites, self.windows.score(self.counts))
            history.append(self._checkpoint(done + len(order)))
            on_steps(len(order))
        return history

    def sweep(self, order: Ints, sharpness: float) -> None:
        """One step on each sequence in `order`, keeping the best state passed through."""
        passed = self.sites.copy()
        scores = np.empty((len(order), passed.shape[1]), np.float32)
        for turn, index in enumerate(order):
            self.step(index, sharpness)
            scores[turn] = self.windows.score(self.counts)
        # No site moves twice, so the state after any turn is a mix of the first and the last.
        moved = np.arange(len(order))[:, None] <= scores.argmin(axis=0)
        passed[order] = np.where(moved, self.sites[order], passed[order])
        self._keep_best(passed, scores.min(axis=0))

    def step(self, index: int, sharpness: float = 1) -> None:
        """Redraw the site in one sequence by the profile of the others, raised to `sharpness`."""
        windows, offsets = self.windows, self.windows.offsets[index]
        self.counts -= windows.rows[self.sites[index]].T
        # A factor common to all windows changes no draw; this one centres the exponents on 0.
        middle = math.sqrt(PSEUDOCOUNT * (len(self.sites) - 1 + PSEUDOCOUNT))
        log_profile = sharpness * np.log((self.counts + PSEUDOCOUNT) / middle)
        weights = np.matmul(windows.table(offsets), log_profile, out=self._weights[: len(offsets)])
        if sharpness * windows.k * math.log(middle / PSEUDOCOUNT) > SAFE_EXPONENT:
            weights -= weights.max(axis=0)
            np.maximum(weights, -SAFE_EXPONENT, out=weights)
        self.sites[index] = offsets[throw_dice(np.exp(weights, out=weights), self.rng)]
        self.counts += windows.rows[self.sites[index]].T

    def _keep_best(self, sites: Ints, scores: Floats) -> None:
        self.best_sites = np.where(scores < self.best_scores, sites, self.best_sites)
        self.best_scores = np.minimum(scores, self.best_scores)

    def _checkpoint(self, step: int) -> Checkpoint:
        mean = float(self.windows.score(self.counts).mean())
        return Checkpoint(step, round(mean, 2), int(self.best_scores.min()))


def throw_dice(weights: Floats, rng: Generator) -> Ints:
    """For each column of positive weights, a row drawn in proportion to its weight.

    Running totals are slow, so this draws a block of rows first, and then a row within it.
    """
    faces, dice = weights.shape
    size = math.isqrt(faces)
    whole = faces - faces % size
    ones = np.ones(size, np.float32)
    blocks = np.vstack([ones @ weights[:whole].reshape(-1, size, dice), weights[whole:].sum(axis=0)])
    rows = _throw(blocks, rng) * size + np.arange(size)[:, None]
    within = weights.take(rows * dice + np.arange(dice), mode="clip") * (rows < faces)
    drawn: Ints = np.minimum(rows[0] + _throw(within, rng), faces - 1)  # whatever the rounding
    return drawn


def _throw(weights: Floats, rng: Generator) -> Ints:
    totals = _triangle(len(weights)) @ weights
    rows: Ints = (totals[:-1] <= totals[-1] * rng.random(weights.shape[1], np.float32)).sum(axis=0)
    return rows


@lru_cache(64)
def _triangle(size: int) -> Floats:
    """The matrix that turns weights into running totals."""
    return np.tri(size, dtype=np.float32)


def phase_shifted(windows: Windows, sites: Ints) -> Ints:
    """Slide all of a chain's sites together to where they agree most. One with no room stays.

    Steps move one site at a time, so they seldom free a chain that is a column or two off.
    """
    agreement = by_column(windows.flanked_counts(sites)).max(axis=1)
    totals = sliding_window_view(agreement, windows.k, axis=0).sum(axis=-1)
    shifts = np.where(totals.max(axis=0) > totals[windows.reach], totals.argmax(axis=0) - windows.reach, 0)
    return np.where(windows.usable[sites + shifts], sites + shifts, sites)
