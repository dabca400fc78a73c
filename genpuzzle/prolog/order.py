"""The standard order of terms, as PRISM has it: variables, floats, integers, atoms, compounds, lists."""

from typing import Any

from genpuzzle.prolog.limits import PACE, reserve
from genpuzzle.prolog.terms import CELL_BYTES, Var, deref, serial, subterms

MAX_COLUMN_DEPTH = 3
RANKS = {Var: 0, float: 1, int: 2, str: 3, tuple: 4, list: 5, bytes: 6}


def _label(term: Any) -> tuple[Any, ...]:
    """What orders a term, short of its arguments."""
    kind = type(term)
    if kind is tuple:
        return 4, len(term), term[0]
    if kind is list:
        return (5,)
    return RANKS[kind], serial(term) if kind is Var else term


def sort_key(term: Any) -> tuple[Any, ...]:
    """A flat value that Python can safely compare and hash in place of the term."""
    key: list[Any] = []
    for part in subterms(term):
        key += _label(part)
    return tuple(key)


def sort_keys(terms: list[Any], depth: int = 0) -> list[Any]:
    """Keys for dereferenced terms, which need agree only with one another.

    Numbers or atoms of one kind are their own keys, and compounds of one size go column by column.
    """
    kinds = set(map(type, terms))
    if len(kinds) == 1 and kinds <= {int, float, str}:
        return terms
    if kinds == {tuple} and depth < MAX_COLUMN_DEPTH and len(set(map(len, terms))) == 1:
        reserve(len(terms) * len(terms[0]) * CELL_BYTES)
        return list(zip(*(sort_keys(list(map(deref, column)), depth + 1) for column in zip(*terms))))
    return [sort_key(term) for term in terms]


def compare(left: Any, right: Any) -> int:
    pending: Any = None
    while True:
        while type(left) is Var and left.ref is not None:
            left = left.ref
        while type(right) is Var and right.ref is not None:
            right = right.ref
        kind = type(left)
        if left is right:
            pass
        elif kind is type(right) and (kind is int or kind is str):
            if left != right:
                return -1 if left < right else 1
        elif (one := _label(left)) != (other := _label(right)):
            return -1 if one < other else 1
        elif kind is tuple or kind is list:
            next(PACE)
            for position in range(len(left) - 1, 0 if kind is tuple else -1, -1):
                pending = (left[position], right[position], pending)
        if pending is None:
            return 0
        left, right, pending = pending


def identical(left: Any, right: Any) -> bool:
    while type(left) is Var and left.ref is not None:
        left = left.ref
    while type(right) is Var and right.ref is not None:
        right = right.ref
    kind = type(left)
    if kind is not type(right):
        return False
    if kind is tuple or kind is list:
        return not compare(left, right)
    return left == right  # type: ignore[no-any-return]
