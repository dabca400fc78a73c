import random
from collections import Counter
from itertools import combinations_with_replacement, product
from statistics import fmean

import pytest
from hypothesis import given
from placement_boards import SMALL, boards

from genpuzzle.lab.skew import measure_skew, valid_layouts
from genpuzzle.puzzle.board import Board


def test_the_small_board_has_34_layouts_from_29820_draws():
    layouts = valid_layouts(SMALL, 7)
    assert (len(layouts), sum(layouts.values())) == (34, 29_820)


@given(boards(max_length=8, max_depth=2, max_spare=2).filter(lambda board: board.max_reads <= 9))
def test_enumeration_agrees_with_brute_force(board):
    starts = range(board.length - board.read_length + 1)
    for reads in range(1, board.max_reads + 1):
        expected = set(filter(board.is_valid, combinations_with_replacement(starts, reads)))
        assert set(valid_layouts(board, reads)) == expected


def test_a_layout_weighs_as_many_ordered_draws_as_give_it():
    board = Board(7, 3, 1, 1, 5)
    draws = Counter(tuple(sorted(starts)) for starts in product(range(5), repeat=5) if board.is_valid(starts))
    assert valid_layouts(board, 5) == draws


def test_exact_proportions_have_no_distance_and_one_layout_has_nearly_all():
    orderings = Counter(valid_layouts(SMALL, 7))
    assert measure_skew(SMALL, orderings.elements())[0].distance == pytest.approx(0)
    layout = min(orderings)
    assert measure_skew(SMALL, [layout])[0].distance == pytest.approx(1 - orderings[layout] / 29_820)


def test_noise_is_the_mean_distance_of_unskewed_samples():
    layouts, weights = zip(*valid_layouts(SMALL, 7).items())
    generator = random.Random(1)
    skews = [measure_skew(SMALL, generator.choices(layouts, weights, k=200))[0] for _ in range(400)]
    assert fmean(skew.distance for skew in skews) == pytest.approx(skews[0].noise, rel=0.03)


def test_each_number_of_reads_is_measured_apart():
    skews = measure_skew(SMALL, [(0, 0, 2, 4, 6, 7, 7), (0, 0, 3, 5, 7, 7), (0, 0, 2, 5, 7, 7)])
    assert [(skew.reads, skew.samples) for skew in skews] == [(6, 2), (7, 1)]


def test_a_board_with_one_layout_has_neither_skew_nor_noise():
    (skew,) = measure_skew(Board(5, 5, 2, 0, 2), [(0, 0)])
    assert (skew.distance, skew.noise) == (0, 0)


@pytest.mark.parametrize("board", [Board(40, 10, 2, 4, 15), Board(1000, 10, 2, 4, 375)])
def test_large_boards_are_not_enumerated(board):
    assert valid_layouts(board, board.max_reads) is None
