"""Batches of chains, until enough of them agree on the best motif."""

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from genpuzzle.errors import GenpuzzleError
from genpuzzle.fasta import BASES, Record, checked_record
from genpuzzle.motif.model import Motif, Search, Site
from genpuzzle.motif.polish import climbed, polished
from genpuzzle.motif.sampler import Chains
from genpuzzle.motif.starts import starting_sites
from genpuzzle.motif.windows import Ints, Windows, by_column, consensus, spell

MAX_K = 100
MAX_SEQUENCES = 20_000
MAX_LENGTH = 100_000
MAX_BASES = 5_000_000
MAX_RESTARTS = MAX_STEPS = 1_000_000

ENOUGH_AGREEING = 8
ENOUGH_SHARE = 0.02  # where the best motif is rarer than this, a better one is often rarer still
# Effort is counted in windows weighed, not in seconds, so that a seed fixes the result.
STEP_EFFORT = 100  # what one chain's step costs besides its windows
CALL_EFFORT = 25_000  # what a step costs however few the chains
BATCH_EFFORT = 30_000_000
TOTAL_EFFORT = 1_200_000_000
MAX_BATCHES = 40


def find_motif(
    sequences: Iterable[str | Record],
    k: int,
    *,
    restarts: int | None = None,
    steps: int | None = None,
    seed: int | None = None,
    both_strands: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Motif:
    """The sites of `k` bases, one in each sequence, with the fewest mismatches to their consensus.

    Runs `restarts` chains of `steps` steps each. By default it adds chains until several agree on
    the best motif or a few seconds' effort is spent. `progress` gets the steps done and the most
    that there can be. Bad input raises `GenpuzzleError`.
    """
    _check_range("k", k, 1, MAX_K)
    _check_range("restarts", restarts, 1, MAX_RESTARTS)
    _check_range("steps", steps, 1, MAX_STEPS)
    _check_range("the seed", seed, 0, 2**63 - 1)
    records = _checked_records(sequences, k)
    windows = Windows([record.sequence for record in records], k, both_strands=both_strands)
    _check_windows(records, windows)

    seed = int.from_bytes(os.urandom(3)) if seed is None else int(seed)
    rng = np.random.default_rng(seed)
    steps = steps or len(records) * _within(4000 // len(records), 8, 40)
    batch, affordable = _plan(windows, steps)
    most = restarts or affordable

    started = steps_done = 0
    best_score = k * len(records) + 1
    endings: Counter[tuple[int, str]] = Counter()

    def on_steps(taken: int) -> None:
        nonlocal steps_done
        steps_done += taken * size
        progress(steps_done, most * steps)

    while started < most:
        size = min(batch, most - started)
        started += size
        chains = Chains(windows, starting_sites(windows, size, rng), rng)
        history = chains.run(steps, on_steps)
        sites, scores = polished(windows, chains.best_sites, rng)
        leader = scores.argmin()
        sites[:, leader], scores[leader] = climbed(windows, sites[:, leader])
        sites = np.where(sites[0] < windows.forward_length, sites, windows.turned(sites))
        words = consensus(windows.counts(sites))
        for chain in np.flatnonzero(scores == scores[leader]):
            endings[int(scores[chain]), spell(words[:, chain])] += 1
        if scores[leader] < best_score:
            best_score, best_sites, best_history = int(scores[leader]), sites[:, leader], history
        agreeing = max(count for (score, _), count in endings.items() if score == best_score)
        settled = agreeing >= max(ENOUGH_AGREEING, ENOUGH_SHARE * started) or best_score == 0
        if settled and restarts is None:
            break

    reached = sum(count for (score, _), count in endings.items() if score == best_score)
    return _motif(
        records, windows, best_sites, Search(seed, both_strands, started, steps, reached, best_history)
    )


def _plan(windows: Windows, steps: int) -> tuple[int, int]:
    """The chains in a batch, and the most to run by default."""
    chain_effort = steps * (STEP_EFFORT + int(windows.usable.sum()) // len(windows.offsets))
    batch = _within(BATCH_EFFORT // chain_effort, 64, 512)
    batches = math.ceil(TOTAL_EFFORT / (batch * chain_effort + steps * CALL_EFFORT))
    return batch, batch * min(batches, MAX_BATCHES)


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))


def _check_range(name: str, value: int | None, low: int, high: int) -> None:
    if value is not None and not low <= value <= high:
        raise GenpuzzleError(f"{name} cannot be {value}", f"choose from {low} to {high:,}")


def _checked_records(sequences: Iterable[str | Record], k: int) -> list[Record]:
    if isinstance(sequences, str | os.PathLike):
        raise GenpuzzleError("expected a list of sequences", "for a file, pass read_fasta(path)")
    records = [
        checked_record(item.name, item.sequence)
        if isinstance(item, Record)
        else checked_record(f"sequence_{number}", str(item))
        for number, item in enumerate(sequences, 1)
    ]
    if len(records) < 2:
        raise GenpuzzleError(
            f"a shared motif needs at least 2 sequences, not {len(records)}", "add sequences, one to a record"
        )
    for record in records:
        length = f'record "{record.name}" has {len(record.sequence):,} bases'
        if len(record.sequence) < k:
            raise GenpuzzleError(f"{length}, fewer than k = {k}", "choose a smaller k, or remove the record")
        if len(record.sequence) > MAX_LENGTH:
            raise GenpuzzleError(f"{length}; the limit is {MAX_LENGTH:,}", "cut out the region of interest")
    bases = sum(len(record.sequence) for record in records)
    for what, count, limit in [("sequences", len(records), MAX_SEQUENCES), ("bases", bases, MAX_BASES)]:
        if count > limit:
            raise GenpuzzleError(f"there are {count:,} {what}; the limit is {limit:,}", "search a sample")
    return records


def _check_windows(records: list[Record], windows: Windows) -> None:
    for record, offsets in zip(records, windows.offsets):
        if not len(offsets):
            raise GenpuzzleError(
                f'record "{record.name}" has no {windows.k} bases in a row that are all A, C, G or T',
                "choose a smaller k, or remove the record",
            )


def _motif(records: list[Record], windows: Windows, offsets: Ints, search: Search) -> Motif:
    counts = windows.counts(offsets[:, None])
    word = consensus(counts)[:, 0]
    copies = consensus(windows.counts(offsets[None, :])).T
    forward = offsets < windows.forward_length
    starts = np.where(forward, offsets, windows.turned(offsets)) - windows.origins
    sites = [
        Site(
            record.name,
            start,
            start + windows.k,
            "+" if plus else "-",
            spell(copy),
            int((copy != word).sum()),
        )
        for record, start, plus, copy in zip(records, starts.tolist(), forward, copies)
    ]
    totals = windows.bases.sum(axis=0) + 1  # tools that read a background cannot take a share of 0
    return Motif(
        consensus=spell(word),
        score=sum(site.mismatches for site in sites),
        sites=sites,
        counts=dict(zip(BASES, by_column(counts)[:, :, 0].T.astype(int).tolist())),
        background=dict(zip(BASES, (totals / totals.sum()).tolist())),
        search=search,
    )
