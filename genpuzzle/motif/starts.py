"""Where chains start: most at random, and some on a word that many sequences nearly share.

In long sequences a random start seldom meets the motif. Its copies can still be found by
projection: ignore some columns, and look for windows that agree on all the others.
"""

import math

import numpy as np
from numpy.random import Generator

from genpuzzle.motif.windows import Ints, Windows, consensus

CHAINS_PER_GUESS = 4


def starting_sites(windows: Windows, chains: int, rng: Generator) -> Ints:
    sites = np.array([offsets[rng.integers(len(offsets), size=chains)] for offsets in windows.offsets])
    if guesses := chains // CHAINS_PER_GUESS:
        # Chains with the same start would agree for no good reason.
        words = np.unique(shared_words(windows, guesses, rng), axis=1)
        sites[:, : words.shape[1]] = windows.nearest(words)
    return sites


def shared_words(windows: Windows, count: int, rng: Generator) -> Ints:
    """For each of `count` projections, the consensus of the look-alikes that span most sequences."""
    offsets = np.concatenate(windows.offsets)
    sequences = len(windows.offsets)
    owners = np.repeat(np.arange(sequences), [len(own) for own in windows.offsets])
    codes = windows.bases.argmax(axis=1).astype(np.int32)
    span = len(codes) - windows.k + 1
    # Enough columns that about one window matches by chance.
    width = min(math.ceil(math.log(len(offsets), 4)), windows.k)
    words = []
    for _ in range(count):
        keys = np.zeros(span, np.int32)
        for column in rng.choice(windows.k, width, replace=False):
            keys <<= 2
            keys += codes[column : column + span]
        keys = keys[offsets]
        pairs = np.sort(keys.astype(np.intp) * sequences + owners)
        holders = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // sequences)
        alike = offsets[keys == rng.choice(np.flatnonzero(holders == holders.max()))]
        words.append(consensus(windows.counts(alike[:, None])))
    return np.hstack(words)
