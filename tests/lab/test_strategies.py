import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace
from placement_boards import DEFAULT, PAPER, SMALL, boards

from genpuzzle.lab.comparison import compare
from genpuzzle.lab.skew import valid_layouts
from genpuzzle.prolog import Term
from genpuzzle.puzzle.board import Board
from genpuzzle.puzzle.rulebook import load_rules
from genpuzzle.resources import GRAMMAR

NEVER_FAIL = ["gibbs", "constraint"]
ONE_BY_ONE = ["msw", "soft_msw", "adaptive"]
seeds = st.integers(0, 1000)


def ask(strategy, query, board, seed=0, **bindings):
    engine = load_rules(None, strategy)
    engine.restart(seed)
    return engine.first(query, Board=Term("board", astuple(board)), **bindings)


def attempt(strategy, board, seed=0):
    solution = ask(strategy, "place_reads(Board, Starts)", board, seed)
    return solution and solution["Starts"]


def measure(strategy, board, runs, budget=10**6, **options):
    (summary,) = compare([board], [strategy], runs=runs, seed=1, budget=budget, cores=1, **options).summaries
    return summary


@pytest.mark.parametrize("strategy", NEVER_FAIL)
@given(boards(), seeds)
def test_a_layout_is_found_whenever_one_exists(strategy, board, seed):
    starts = attempt(strategy, board, seed)
    assert board.is_valid(starts)
    assert len(starts) == board.max_reads
    assert load_rules(None, strategy).backtracks == 0


@pytest.mark.parametrize("strategy", NEVER_FAIL + ONE_BY_ONE)
@given(boards(max_length=20, max_spare=0))
def test_one_read_too_few_fails(strategy, board):
    assert attempt(strategy, replace(board, max_reads=board.max_reads - 1)) is None


@pytest.mark.parametrize("strategy", NEVER_FAIL)
@pytest.mark.parametrize("reads", [200, 375])
def test_the_longest_board_needs_one_attempt(strategy, reads):
    board = Board(1000, 10, 2, 0, reads)
    assert board.is_valid(attempt(strategy, board))


@pytest.mark.parametrize("strategy", ONE_BY_ONE)
@given(boards(max_length=15, max_depth=2), seeds)
def test_with_reads_to_spare_every_strategy_covers_the_board(strategy, board, seed):
    board = replace(board, max_reads=1000)
    assert board.is_valid(attempt(strategy, board, seed))


@given(boards(max_length=12), st.data())
def test_the_rules_judge_layouts_as_python_does(board, data):
    starts = attempt("gibbs", board)
    starts[data.draw(st.integers(0, len(starts) - 1))] = data.draw(st.integers(0, starts[-1]))
    starts = sorted(starts[data.draw(st.integers(0, 1)) :])
    assert (ask("msw", "layout_covers(S, Board)", board, S=starts) is not None) == board.is_valid(starts)
    assert ask("msw", "layout_depths(S, Board, Depths)", board, S=starts)["Depths"] == board.depths(starts)


@given(boards(max_length=25), seeds)
def test_gibbs_offers_a_read_exactly_the_places_that_are_valid(board, seed):
    starts = attempt("gibbs", board, seed)
    for index in range(board.min_depth, len(starts) - board.min_depth):
        query = "Layout =.. [starts|S], valid_places(Rank, Board, Layout, Low-High)"
        places = ask("gibbs", query, board, S=starts, Rank=index + 1)
        others = starts[:index] + starts[index + 1 :]
        valid = [start for start in range(board.length) if board.is_valid([*others, start])]
        assert list(range(places["Low"], places["High"] + 1)) == valid


@pytest.mark.parametrize("file", ["library/placement.pl", "strategies/gibbs.pl"])
def test_the_examples_in_the_rules_are_true(file):
    examples = re.findall(r"\?- (.*)\.\n% +(.*)\.\n", (GRAMMAR / file).read_text(encoding="utf-8"))
    assert examples
    for query, answer in examples:
        assert load_rules(None, "gibbs").first(f"{query}, {answer.replace(' = ', ' == ')}") is not None


# The tolerances below are about four standard errors.


def test_uncapped_adaptive_uses_25_6_reads():
    summary = measure("adaptive", replace(PAPER, max_reads=1000), runs=800)
    assert summary.mean_reads == pytest.approx(25.6, abs=1.6)


def test_about_6_percent_of_adaptive_attempts_fit_in_15_reads():
    assert measure("adaptive", PAPER, runs=200).success.share == pytest.approx(0.057, abs=0.016)


def test_0_29_percent_of_msw_attempts_fit_in_15_reads():
    assert measure("msw", PAPER, runs=120).success.share == pytest.approx(0.0028986, rel=0.36)


def test_adaptive_is_skewed_by_0_29_on_the_small_board():
    """Summed over every sequence of draws: 0.293 for all its layouts, and 0.268 for those of 7 reads."""
    comparison = compare([SMALL], ["adaptive"], runs=1500, seed=1, budget=10**6, cores=1)
    (runs,) = comparison.runs.values()
    seen, unskewed = Counter(tuple(run.starts) for run in runs), valid_layouts(SMALL, 7)
    in_common = sum(min(seen[layout] / 1500, ways / 29_820) for layout, ways in unskewed.items())
    assert 1 - in_common == pytest.approx(0.293, abs=0.045)
    skew = comparison.summaries[0].skew[-1]
    assert (skew.reads, skew.distance) == (7, pytest.approx(0.268, abs=0.045))


def test_gibbs_never_fails_and_is_all_but_unskewed():
    summary = measure("gibbs", SMALL, runs=20_000)
    assert summary.attempts == summary.successes == 20_000
    assert summary.skew[0].distance < 0.04


def test_the_draws_of_gibbs_grow_with_the_number_of_reads():
    assert measure("gibbs", Board(1000, 10, 2, 4, 375), runs=2).draws.p95 <= 10 * 375


def test_soft_msw_thrashes_without_restarts_and_has_them_back_afterwards():
    assert measure("soft_msw", PAPER, runs=12, budget=20_000, restarts=False).budget_hits >= 4
    summary = measure("soft_msw", PAPER, runs=12, budget=20_000)
    assert summary.budget_hits == 0
    assert summary.backtracks.median > 0


@pytest.mark.parametrize("strategy", NEVER_FAIL + ONE_BY_ONE)
def test_every_strategy_covers_the_default_board(strategy):
    assert measure(strategy, DEFAULT, runs=2).successes == 2
