import pytest
from hypothesis import given
from hypothesis import strategies as st

from genpuzzle.prolog import Engine, PrologError, Term

ENGINE = Engine()
numbers = st.integers(-9, 9)
ascending = st.lists(numbers, min_size=1, max_size=8).map(sorted)


@given(ascending, numbers, numbers)
def test_replace_sorted_keeps_the_order(row, position, new):
    found = ENGINE.first("replace_sorted(N, T, X, Result)", N=position, T=Term("t", tuple(row)), X=new)
    expected = {"Result": Term("t", tuple(sorted([*row[: position - 1], new, *row[position:]])))}
    assert found == (expected if 1 <= position <= len(row) else None)


@given(ascending, numbers, st.integers(-1, 3))
def test_args_around_gives_the_neighbours(row, position, count):
    found = ENGINE.first("args_around(N, T, C, B-A)", N=position, T=Term("t", tuple(row)), C=count)
    expected = {"B": row[position - 1 - count : position - 1], "A": row[position : position + count]}
    assert found == (expected if 0 <= count < position <= len(row) - count else None)


def test_arguments_may_be_bound_variables():
    assert ENGINE.succeeds("T = t(1, X, 9), X = 5, replace_sorted(1, T, 6, t(5, 6, 9))")


@pytest.mark.parametrize("goal", ["replace_sorted(1, t(1, a), 2, _)", "args_around(1, t, 0, _)"])
def test_misuse_raises(goal):
    with pytest.raises(PrologError):
        ENGINE.first(goal)
