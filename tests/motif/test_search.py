import doctest
import random
from itertools import product

import numpy as np
import pytest
from Bio.Seq import reverse_complement
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import genpuzzle.motif
from genpuzzle.errors import GenpuzzleError
from genpuzzle.motif import Record, find_motif
from genpuzzle.motif.polish import climbed, polished
from genpuzzle.motif.sampler import Chains, phase_shifted, throw_dice
from genpuzzle.motif.starts import starting_sites
from genpuzzle.motif.windows import Windows


def planted(count, length, k, changes):
    """Sequences, the motif hidden in them, and where each copy starts."""
    rng = random.Random(k)
    motif = "".join(rng.choices("ACGT", k=k))
    starts = [rng.randint(0, length - k) for _ in range(count)]
    sequences = []
    for start in starts:
        changed = rng.sample(range(k), changes)
        copy = [
            rng.choice("ACGT".replace(base, "")) if at in changed else base for at, base in enumerate(motif)
        ]
        sequences.append(
            "".join(rng.choices("ACGT", k=start) + copy + rng.choices("ACGT", k=length - k - start))
        )
    return sequences, motif, starts


def distance(first, second):
    return sum(a != b for a, b in zip(first, second, strict=True))


def least_distance(word, sequence, both_strands=False):
    strands = [sequence, reverse_complement(sequence)] if both_strands else [sequence]
    windows = [strand[at : at + len(word)] for strand in strands for at in range(len(strand) - len(word) + 1)]
    return min(distance(word, window) for window in windows if "N" not in window)


def text(letters, least):
    return st.text(letters, min_size=least, max_size=8)


small_sets = st.lists(
    st.tuples(text("ACGTN", 0), text("ACGT", 4), text("ACGTN", 0)).map("".join), min_size=2, max_size=5
)


@given(small_sets, st.integers(1, 4), st.booleans())
def test_small_sets_get_the_optimum_of_an_exhaustive_search(sequences, k, both_strands):
    optimum = min(
        sum(least_distance(word, sequence, both_strands) for sequence in sequences)
        for word in product("ACGT", repeat=k)
    )
    assert find_motif(sequences, k, seed=1, both_strands=both_strands).score == optimum


@given(small_sets, st.integers(1, 4), st.booleans(), st.integers(1, 30))
def test_even_a_brief_search_reports_true_sites_nearest_the_consensus(sequences, k, both_strands, steps):
    motif = find_motif(sequences, k, restarts=2, steps=steps, seed=1, both_strands=both_strands)
    for sequence, site in zip(sequences, motif.sites, strict=True):
        stretch = sequence[site.start : site.end]
        assert site.sequence == (stretch if site.strand == "+" else reverse_complement(stretch))
        assert site.mismatches == distance(site.sequence, motif.consensus)
        assert site.mismatches == least_distance(motif.consensus, sequence, both_strands)
    columns = list(zip(*(site.sequence for site in motif.sites)))
    assert motif.counts == {base: [column.count(base) for column in columns] for base in "ACGT"}
    assert motif.score == sum(len(column) - max(map(column.count, "ACGT")) for column in columns)
    assert motif.score <= motif.search.history[-1].best_seen
    assert (motif.search.restarts, motif.search.history[-1].step) == (2, steps)


@pytest.mark.parametrize("shape", [(20, 600, 15, 4), (20, 300, 11, 2), (6, 300, 100, 20), (300, 40, 9, 1)])
def test_defaults_find_a_planted_motif(shape):
    sequences, hidden, _ = planted(*shape)
    motif = find_motif(sequences, len(hidden), seed=1)
    assert motif.score <= sum(least_distance(hidden, sequence) for sequence in sequences)


def test_a_motif_in_long_sequences_is_found_in_few_steps():
    sequences, hidden, _ = planted(12, 20_000, 14, 1)
    assert find_motif(sequences, 14, restarts=32, steps=12, seed=1).consensus == hidden


def test_both_strands_finds_turned_copies():
    sequences, hidden, starts = planted(8, 80, 14, 0)
    sequences[1::2] = map(reverse_complement, sequences[1::2])
    starts[1::2] = [80 - 14 - start for start in starts[1::2]]
    motif = find_motif(sequences, 14, seed=1, both_strands=True)
    assert motif.consensus == hidden
    assert [(site.start, site.strand) for site in motif.sites] == list(zip(starts, "+-+-+-+-"))


def test_runs_of_unknown_bases_are_no_motif():
    motif = find_motif(["NNNNNNGATCRRRR", "nnnnnnnncgatg"], 4, seed=1)
    assert ([site.sequence for site in motif.sites], motif.score) == (["GATC", "GATG"], 1)


def test_the_reported_seed_repeats_a_run():
    sequences, _, _ = planted(6, 50, 8, 3)
    first = find_motif(sequences, 8, restarts=5)
    assert find_motif(sequences, 8, restarts=5, seed=first.search.seed) == first


def test_progress_counts_every_step_of_every_batch():
    reports = []
    find_motif(["ACGTAC", "TTGACA"], 3, restarts=600, steps=5, progress=lambda *pair: reports.append(pair))
    assert reports == sorted(set(reports))
    assert reports[-1] == (3000, 3000)


@pytest.mark.parametrize("faces", [1, 2, 7, 16, 30])
def test_dice_follow_their_weights(faces):
    weights = np.random.default_rng(faces).uniform(0.2, 3, faces)
    dice = np.column_stack([weights, weights[::-1]]).repeat(20_000, axis=1).astype(np.float32)
    first, second = throw_dice(dice, np.random.default_rng(1)).reshape(2, -1)
    seen = np.bincount(np.concatenate([first, faces - 1 - second]))
    assert len(seen) == faces
    assert faces == 1 or chisquare(seen, weights / weights.sum() * 40_000).pvalue > 0.001


def test_a_sweep_keeps_the_best_state_that_it_passes():
    windows = Windows(planted(6, 30, 5, 2)[0], 5)
    sites = starting_sites(windows, 50, np.random.default_rng(0))
    swept, stepped = (Chains(windows, sites.copy(), np.random.default_rng(1)) for _ in range(2))
    order = np.array([4, 0, 5, 2, 1])
    swept.sweep(order, 1)
    scores = [stepped.best_scores]
    for index in order:
        stepped.step(index)
        scores.append(windows.score(windows.counts(stepped.sites)))
    assert swept.best_scores.tolist() == np.min(scores, axis=0).tolist()
    assert swept.best_scores.tolist() == windows.score(windows.counts(swept.best_sites)).tolist()


def test_a_phase_shift_frees_chains_that_are_columns_off():
    windows = Windows(["AAAGATTACACCC", "CCCGATTACAGGG", "GGGGATTACATTT"], 7)
    sites = windows.origins[:, None] + np.array([1, 3, 6])
    assert (phase_shifted(windows, sites) - windows.origins[:, None] == 3).all()


def test_both_polishes_bring_stray_sites_home():
    sequences, _, starts = planted(8, 60, 12, 0)
    windows = Windows(sequences, 12)
    home = windows.origins + starts
    strayed = np.concatenate([windows.origins[:2], home[2:]])
    assert (strayed != home).any()
    assert polished(windows, strayed[:, None], np.random.default_rng(1))[0][:, 0].tolist() == home.tolist()
    assert climbed(windows, strayed)[0].tolist() == home.tolist()


@pytest.mark.parametrize(
    ("sequences", "options", "message"),
    [
        (["ACGTA", Record("stub", "ACG")], {}, 'record "stub" has 3 bases, fewer than k = 4'),
        (["ACGTA", "ACGNNACG"], {}, 'record "sequence_2" has no 4 bases in a row'),
        (["NNNN", "NNNN"], {}, 'record "sequence_1" has no 4 bases in a row'),
        (["ACGTA", "MEEPQ"], {}, "record \"sequence_2\" has 'E' at position 2"),
        (["ACGTA"], {}, "at least 2 sequences"),
        ("promoters.fasta", {}, "read_fasta"),
        (["ACGT", "A" * 100_001], {}, "the limit is 100,000"),
        (["ACGT"] * 20_001, {}, "20,001 sequences"),
        (["A" * 100_000] * 51, {}, "5,100,000 bases"),
        (["ACGT"] * 2, {"k": 0}, "k cannot be 0"),
        (["ACGT"] * 2, {"steps": 0}, "steps cannot be 0"),
        (["ACGT"] * 2, {"restarts": -1}, "restarts cannot be -1"),
        (["ACGT"] * 2, {"seed": -1}, "seed cannot be -1"),
    ],
)
def test_bad_input_is_refused(sequences, options, message):
    with pytest.raises(GenpuzzleError, match=message):
        find_motif(sequences, **{"k": 4, **options})


def test_the_example_in_the_docstring():
    assert doctest.testmod(genpuzzle.motif)[:2] == (0, 2)
