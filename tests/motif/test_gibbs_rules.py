"""The rule file on the textbook's worked examples, and the NumPy sampler against the rule file."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency, chisquare

from genpuzzle.motif.sampler import Chains
from genpuzzle.motif.windows import Windows
from genpuzzle.prolog import Engine
from genpuzzle.resources import GRAMMAR

RULES = GRAMMAR / "examples" / "gibbs_motif.pl"
SEQUENCES = ["ttaccttaac", "gatgtctgtc", "ccggcgttag", "cactaacgag", "cgtcagaggt"]
STARTS = [2, 3, 3, 0, 6]
LEFT_OUT = 3


def as_list(items):
    return f"[{', '.join(items)}]"


def sites(sequences, starts, k):
    return as_list(f"site({at}, {as_list(bases[at : at + k])})" for bases, at in zip(sequences, starts))


OTHERS = sites(SEQUENCES[:LEFT_OUT] + SEQUENCES[LEFT_OUT + 1 :], [2, 3, 3, 6], 4)
REPEATS = f"{as_list('aaacccaaaccc')}, 2, [[a-0.5, c-0.3, g-0.2, t-0.0], [a-0.1, c-0.2, g-0.4, t-0.3]]"


@pytest.fixture
def engine():
    engine = Engine(1)
    engine.consult(RULES)
    return engine


def every(engine, template, goal):
    return engine.first(f"findall({template}, ({goal}), All)")["All"]


def test_normalising(engine):
    goal = "normalised([gcgt-0.1, cgtt-0.15, gtta-0.25], Ps), member(Kmer-P, Ps)"
    assert dict(every(engine, "[Kmer, P]", goal)) == pytest.approx({"gcgt": 0.2, "cgtt": 0.3, "gtta": 0.5})


def test_the_weighted_die(engine):
    throws = Counter(every(engine, "F", "between(1, 3000, _), weighted_die([x-33, y-50, no-0, z-17], F)"))
    assert set(throws) == {"x", "y", "z"}
    assert chisquare([throws[face] for face in "xyz"], [990, 1500, 510]).pvalue > 0.001


def test_a_repeated_kmer_counts_each_time(engine):
    goal = f"site_weights({REPEATS}, Ws), normalised(Ws, Ps), member(site(_, Kmer)-P, Ps)"
    chances = Counter()
    for kmer, chance in every(engine, "[Kmer, P]", goal):
        chances["".join(kmer)] += chance
    assert chances == pytest.approx({"aa": 0.299, "ac": 0.299, "cc": 0.358, "ca": 0.045}, abs=0.0005)


def test_the_profile_of_the_five_strings(engine):
    goal = f"sites_profile({OTHERS}, Profile), base(B), member(Column, Profile), member(B-P, Column)"
    assert [8 * chance for chance in every(engine, "P", goal)] == [
        *(3, 1, 1, 1),
        *(1, 3, 3, 1),
        *(3, 2, 3, 1),
        *(1, 2, 1, 5),
    ]


def test_the_weights_of_the_five_strings(engine):
    goal = (
        f"sites_profile({OTHERS}, P), site_weights({as_list(SEQUENCES[LEFT_OUT])}, 4, P, Ws), member(_-W, Ws)"
    )
    assert [8**4 * weight for weight in every(engine, "W", goal)] == [15, 9, 2, 1, 9, 27, 2]


def test_the_score_counts_mismatches(engine):
    assert every(engine, "S", f"sites_score({OTHERS}, S)") == [6]


def test_the_sampler_returns_the_best_state_seen(engine):
    """With one seed, a longer run passes through all the states of a shorter one."""
    dna = as_list(map(as_list, SEQUENCES))
    scores = [
        every(
            engine,
            "S",
            f"random_set_seed(3), gibbs_sampler({dna}, 4, {steps}, S-Sites), sites_score(Sites, S)",
        )[0]
        for steps in range(0, 100, 8)
    ]
    assert scores == sorted(scores, reverse=True)
    assert scores[-1] < scores[0]


@pytest.mark.parametrize(
    ("sequences", "starts", "k", "index", "sharpness"),
    [
        (SEQUENCES, STARTS, 4, LEFT_OUT, 1),
        (["aaacccaaaccc", "gacc", "acct"], [5, 1, 0], 2, 0, 1),
        (["gattacagat", "ttgatc", "cgatta"], [0, 2, 1], 3, 0, 1.5),
    ],
)
def test_a_numpy_step_draws_as_a_step_of_the_rules(tmp_path, sequences, starts, k, index, sharpness):
    rules = tmp_path / "rules.pl"
    source = RULES.read_text(encoding="utf-8")
    rules.write_text(source.replace("sharpness(1).", f"sharpness({sharpness})."), encoding="utf-8")
    engine = Engine(1)
    engine.consult(rules)
    step = (
        f"gibbs_step({as_list(map(as_list, sequences))}, {k}, {index}, {sites(sequences, starts, k)}, Sites)"
    )
    by_rules = np.bincount(
        every(engine, "At", f"between(1, 1500, _), {step}, nth0({index}, Sites, site(At, _))")
    )
    others = sites(sequences[:index] + sequences[index + 1 :], starts[:index] + starts[index + 1 :], k)
    weigh = (
        f"sites_profile({others}, P), site_weights({as_list(sequences[index])}, {k}, P, Ws), member(_-W, Ws)"
    )
    weights = np.array(every(engine, "W", weigh))

    windows = Windows([bases.upper() for bases in sequences], k)
    state = (windows.origins + starts)[:, None].repeat(200_000, axis=1)
    chains = Chains(windows, state, np.random.default_rng(1))
    chains.step(index, sharpness)
    by_numpy = np.bincount(chains.sites[index] - windows.origins[index])

    assert chi2_contingency([by_rules, by_numpy]).pvalue > 0.001
    assert chisquare(by_numpy, weights / weights.sum() * by_numpy.sum()).pvalue > 0.001


def test_the_example_runs_and_traces_each_throw(cli):
    status, out, err = cli("run", RULES, "-g", "main", "--seed", 1, "--trace")
    assert status == 0
    *found, score = (line.split() for line in out.splitlines())
    assert [bases[int(at) : int(at) + 4] for bases, (_, _, at) in zip(SEQUENCES, found)] == [
        kmer for kmer, _, _ in found
    ]
    columns = zip(*(kmer for kmer, _, _ in found))
    assert score == ["score", str(sum(5 - max(map(column.count, "acgt")) for column in columns))]
    assert sum("site(" in line for line in err.splitlines()) == 5 + 100
