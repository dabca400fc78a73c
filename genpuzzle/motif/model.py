"""What a motif search returns."""

from typing import Literal

from msgspec import Struct


class Site(Struct, frozen=True):
    """One sequence's copy of the motif. Positions count from 0 on the forward strand, end excluded."""

    name: str
    start: int
    end: int
    strand: Literal["+", "-"]
    sequence: str  # as read on `strand`
    mismatches: int


class Checkpoint(Struct, frozen=True, array_like=True):
    """The scores of a batch of chains after `step` steps, before the polish."""

    step: int
    mean: float
    best_seen: int


class Search(Struct, frozen=True):
    """How a motif was found."""

    seed: int
    both_strands: bool
    restarts: int
    steps: int  # of each chain
    reached: int  # chains that ended on the best score
    history: list[Checkpoint]  # of the batch that found the motif


class Motif(Struct, frozen=True):
    consensus: str
    score: int  # the sites' mismatches to the consensus, in all; lower is better
    sites: list[Site]
    counts: dict[str, list[int]]  # for each base, the sites that have it in each column
    background: dict[str, float]  # each base's share of the strands searched
    search: Search
