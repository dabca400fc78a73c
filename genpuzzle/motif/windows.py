"""Sequences as arrays, so that one matrix product compares many motifs with every window.

A window is k bases in a row, named by its offset in the joined sequences. A state picks one
window, its site, in each sequence. Chains run side by side along the last axis of every array:

    sites    (sequences, chains)   offsets
    counts   (4 k, chains)         row 4 j + b: the sites that have base b in column j
    words    (k, chains)           bases, as 0 to 3
"""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from genpuzzle.fasta import BASES

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]


class Windows:
    """Every window that holds only A, C, G and T."""

    def __init__(self, sequences: Sequence[str], k: int, *, both_strands: bool = False) -> None:
        self.k = k
        self.reach = (k + 2) // 3  # the longest phase shift
        gap = "N" * self.reach
        text = np.frombuffer((gap + gap.join(sequences) + gap).encode(), np.uint8)
        bases = (text[:, None] == np.frombuffer(BASES.encode(), np.uint8)).astype(np.uint8)
        self.forward_length = len(text)
        self.origins = np.cumsum([len(gap), *(len(sequence) + len(gap) for sequence in sequences[:-1])])

        known = np.concatenate([[0], np.cumsum(bases.any(axis=1))])
        self.usable = np.zeros(len(text) * (2 if both_strands else 1), bool)
        forward = np.flatnonzero(known[k:] - known[:-k] == k)
        self.offsets = np.split(forward, np.searchsorted(forward, self.origins[1:]))
        if both_strands:
            bases = np.concatenate([bases, bases[::-1, ::-1]])  # ACGT reversed is its complement
            self.offsets = [np.concatenate([offsets, self.turned(offsets)]) for offsets in self.offsets]
        self.usable[np.concatenate(self.offsets)] = True
        self.bases = bases
        self.rows = self._rows(k)
        self._wide_rows = self._rows(k + 2 * self.reach)
        # A fresh array for each step would double its time on long sequences.
        self.most = max(map(len, self.offsets))
        self._table = np.empty((self.most, 4 * k), np.float32)

    def _rows(self, width: int) -> NDArray[np.uint8]:
        """A view whose row i spells the `width` bases from offset i in ones and zeros."""
        return sliding_window_view(self.bases.ravel(), 4 * width)[::4]

    def turned(self, sites: Ints) -> Ints:
        """The same stretches of DNA on the other strand."""
        return 2 * self.forward_length - self.k - sites

    def table(self, offsets: Ints) -> Floats:
        """The rows at `offsets`, as floats. The next call overwrites them."""
        table = self._table[: len(offsets)]
        table[:] = self.rows[offsets]
        return table

    def counts(self, sites: Ints) -> Floats:
        return _add_up(self.rows, sites)

    def flanked_counts(self, sites: Ints) -> Floats:
        """Counts with `reach` more columns on each side."""
        return _add_up(self._wide_rows, sites - self.reach)

    def score(self, counts: Floats) -> Floats:
        """Each chain's mismatches to its consensus."""
        matches: Floats = by_column(counts).max(axis=1).sum(axis=0)
        return len(self.offsets) * self.k - matches

    def nearest(self, words: Ints) -> Ints:
        """For each word, the sites with the fewest mismatches to it."""
        spelled = np.eye(4, dtype=np.float32)[words.T].reshape(-1, 4 * self.k)
        return np.array([at[(spelled @ self.table(at).T).argmax(axis=1)] for at in self.offsets])


def by_column(counts: Floats) -> Floats:
    """Counts as (columns, 4, chains)."""
    return counts.reshape(-1, 4, counts.shape[-1])


def consensus(counts: Floats) -> Ints:
    """Each column's commonest base; of equals, the first in the alphabet."""
    words: Ints = by_column(counts).argmax(axis=1)
    return words


def spell(word: Ints) -> str:
    return "".join(BASES[base] for base in word)


def _add_up(rows: NDArray[np.uint8], sites: Ints) -> Floats:
    counts = np.zeros((rows.shape[1], sites.shape[1]), np.float32)
    for first in range(0, len(sites), 255):  # as many as a byte can count
        counts += rows[sites[first : first + 255]].sum(axis=0, dtype=np.uint8).T
    return counts
