import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from genpuzzle.lab.runs import Run, Trial
from genpuzzle.lab.summary import Cost, cost, summarise, wilson
from genpuzzle.puzzle.board import Board


@given(st.integers(0, 500), st.integers(0, 5000))
def test_the_interval_agrees_with_scipy(successes, failures):
    attempts = max(1, successes + failures)
    share = wilson(successes, attempts)
    expected = binomtest(successes, attempts).proportion_ci(method="wilson")
    assert (share.low, share.high) == pytest.approx(tuple(expected), abs=1e-7)


def test_percentiles_are_nearest_ranks():
    assert cost(range(100, 0, -1), [True] * 100) == Cost(50, False, 95, False, 50.5)


def test_runs_over_budget_count_as_lower_bounds():
    assert cost([1, 2, 3, 9], [True, True, True, False]) == Cost(2, False, 9, True, 5)
    assert cost([9, 9], [False, False]) == Cost(9, True, 9, True, None)


def test_a_summary_keeps_runs_over_budget():
    runs = [Run([0, 1], 2, 4, 0, 0.1), Run([0, 1, 1], 1, 3, 0, 0.1), Run(None, 5, 9, 0, 0.2)]
    summary = summarise(Trial("msw", Board(3, 2, 1, 0, 3), budget=9), runs)
    assert (summary.runs, summary.successes, summary.budget_hits, summary.attempts) == (3, 2, 1, 8)
    assert summary.success.share == 0.25
    assert (summary.mean_reads, summary.read_counts) == (2.5, {2: 1, 3: 1})
    assert summary.mean_depths == [1, 2.5, 1.5]
