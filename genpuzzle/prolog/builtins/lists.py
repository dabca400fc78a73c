"""Lists"""

from collections import deque
from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any

from genpuzzle.prolog.arguments import atom, integer, items, natural, number, optional_integer
from genpuzzle.prolog.arithmetic import evaluate, total
from genpuzzle.prolog.builtins.inspection import fresh_variables
from genpuzzle.prolog.errors import domain_error, type_error
from genpuzzle.prolog.limits import PACE, reserve
from genpuzzle.prolog.machine import Frame, Next, resume
from genpuzzle.prolog.order import sort_keys
from genpuzzle.prolog.registry import Interpreter, control, function, test
from genpuzzle.prolog.terms import CELL_BYTES, NIL, Var, deref, fresh, is_a, make_list, parts, spine

ORDERS = {"<": (False, True), "=<": (False, False), ">": (True, True), ">=": (True, False)}
"""Whether each is descending, and whether it drops duplicates."""


def _by_rules(m: Interpreter, name: str, k: Frame, *arguments: Any) -> Frame:
    """Leave the modes that enumerate to the system library."""
    return (resume, k, m.database.entry(name, len(arguments)), (*arguments, k))


def _skip(term: Any, count: int) -> tuple[Any, int]:
    """What follows the first `count` cells of a list, and how many of them it lacks."""
    for _ in PACE:
        if type(term) is list and count:
            term = term[1]
            count -= 1
        elif type(term) is Var and term.ref is not None:
            term = term.ref
        else:
            break
    return term, count


@control("length/2", reserved=True)
def length(m: Interpreter, term: Any, size: Any, k: Frame) -> Next:
    """A list and its length. Either or both may be unbound."""
    tail, lacking = _skip(term, -1)
    known, wanted = -1 - lacking, optional_integer(size)
    if tail == NIL:
        return k if m.unify(known, size) else None
    if type(tail) is not Var:
        raise type_error("list", term)
    if wanted is None:
        return _by_rules(m, "$length", k, tail, known, size)
    return (
        k if natural(wanted) >= known and m.unify(make_list(fresh_variables(wanted - known)), tail) else None
    )


@control("append/3", reserved=True)
def append(m: Interpreter, front: Any, back: Any, whole: Any, k: Frame) -> Next:
    """`append(Front, Back, Whole)`, in any direction."""
    if type(deref(whole)) is Var:
        found, tail = spine(front)
        if tail == NIL:
            return k if m.unify(make_list(found, back), whole) else None
    return _by_rules(m, "$append", k, front, back, whole)


def _nth(base: int) -> Callable[..., Next]:
    def nth(m: Interpreter, index: Any, term: Any, item: Any, k: Frame) -> Next:
        """`nth0(Index, List, Item)` counts from 0, and `nth1` from 1. An unbound Index takes each."""
        position = optional_integer(index)
        if position is None:
            return _by_rules(m, "$nth", k, term, base, index, item)
        if position < base:
            return None
        rest, lacking = _skip(term, position - base)
        if type(rest) is Var:
            return k if m.unify(make_list(fresh_variables(lacking), [item, fresh()]), rest) else None
        return k if type(rest) is list and m.unify(rest[0], item) else None

    return nth


control("nth0/3")(_nth(0))
control("nth1/3")(_nth(1))


@control("reverse/2")
def reverse(m: Interpreter, term: Any, backwards: Any, k: Frame) -> Next:
    """A list and its reverse."""
    for one, other in ((term, backwards), (backwards, term)):
        found, tail = spine(one)
        if tail == NIL:
            return k if m.unify(make_list(found[::-1]), other) else None
    return _by_rules(m, "$reverse", k, term, NIL, backwards)


@test("memberchk/2 membchk/2 $memberchk/2")
def memberchk(m: Interpreter, item: Any, term: Any) -> bool:
    """Unifies the item with the first element that it can."""
    item = deref(item)
    kind = type(item) if type(item) is str or type(item) is int else None
    key = deref(item[1]) if type(item) is tuple else None  # as in Key-Value
    for _ in PACE:
        if type(term) is list:
            head, term = term
            if type(head) is tuple and type(head[1]) is type(key) in (str, int) and head[1] != key:
                continue
            if head == item if type(head) is kind else m.attempt(head, item):
                return True
        elif type(term) is Var and term.ref is not None:
            term = term.ref
        else:
            break
    return type(term) is Var and m.unify([item, fresh()], term)


@function("sublist/4")
def sublist(m: Interpreter, term: Any, start: Any, size: Any) -> Any:
    """`sublist(List, Start, Length, Part)`: a slice, counting from 0. Fails if List is too short."""
    term, lacking = _skip(term, natural(start))
    size = natural(size)
    found: list[Any] = []
    while len(found) < size and type(term) is list:
        found.append(term[0])
        term = deref(term[1])
        next(PACE)
    if lacking or len(found) < size:
        items(term)  # raises unless the list really ends here
        return None
    return make_list(found)


@function("window_minima/3")
def window_minima(m: Interpreter, term: Any, width: Any) -> Any:
    """`window_minima(List, Width, Minima)`: the least number in each run of Width neighbours."""
    numbers, width = _numbers(term, number), integer(width)
    if width < 1:
        raise domain_error("positive_integer", width)
    rising: deque[int] = deque()  # the positions that may yet hold a minimum
    minima = []
    for position, value in enumerate(numbers):
        while rising and numbers[rising[-1]] > value:
            rising.pop()
        rising.append(position)
        if rising[0] == position - width:
            rising.popleft()
        minima.append(numbers[rising[0]])
    return make_list(minima[width - 1 :])


@function("numlist/3")
def numlist(m: Interpreter, low: Any, high: Any) -> Any:
    """`numlist(Low, High, List)`: the integers from Low to High. Fails if there are none."""
    low, high = integer(low), integer(high)
    reserve((high - low) * CELL_BYTES)
    return make_list(range(low, high + 1)) if low <= high else None


def _numbers(term: Any, convert: Callable[[Any], Any] = evaluate) -> list[Any]:
    found = items(term)
    return found if set(map(type, found)) <= {int, float} else [convert(item) for item in found]


@function("sum_list/2 sumlist/2")
def sum_list(m: Interpreter, term: Any) -> Any:
    """The sum of a list."""
    return total(_numbers(term))


@function("max_list/2 maxlist/2")
def max_list(m: Interpreter, term: Any) -> Any:
    """The largest number of a list. Fails for `[]`."""
    return max(_numbers(term), default=None)


@function("min_list/2 minlist/2")
def min_list(m: Interpreter, term: Any) -> Any:
    """The smallest number of a list. Fails for `[]`."""
    return min(_numbers(term), default=None)


@function("flatten/2")
def flatten(m: Interpreter, term: Any) -> Any:
    """The leaves of nested lists."""
    leaves, pending = [], [term]
    while pending:
        term = deref(pending.pop())
        next(PACE)
        if type(term) is list:
            pending += term[1], term[0]
        elif term != NIL:
            leaves.append(term)
    return make_list(leaves)


@function("eliminate_duplicate/2 list_to_set/2")
def eliminate_duplicate(m: Interpreter, term: Any) -> Any:
    """The first occurrence of each element."""
    found = items(term)
    return make_list(list(dict(zip(sort_keys(found), found)).values()))


def ordered(found: list[Any], keys: list[Any], descending: bool = False, unique: bool = False) -> list[Any]:
    """The items in the standard order of their keys. The sort is stable."""
    pairs = sorted(zip(sort_keys(keys), found), key=itemgetter(0), reverse=descending)
    if unique:
        return [next(group)[1] for _, group in groupby(pairs, itemgetter(0))]
    return [item for _, item in pairs]


@function("sort/2", reserved=True)
@function("list_to_ord_set/2")
def sort(m: Interpreter, term: Any) -> Any:
    """Sorts in the standard order, dropping duplicates."""
    found = items(term)
    return make_list(ordered(found, found, unique=True))


@function("msort/2")
def msort(m: Interpreter, term: Any) -> Any:
    """Sorts in the standard order, keeping duplicates."""
    found = items(term)
    return make_list(ordered(found, found))


@function("sort/3,4")
def sort_by(m: Interpreter, *arguments: Any) -> Any:
    """`sort(Key, Order, List, Sorted)`: sorts by argument Key, or by the whole term if Key is 0 or left
    out. Order is `<` or `>` to drop duplicates and `=<` or `>=` to keep them, with or without `@`."""
    position, order, term = (0, *arguments)[-3:]
    position, found = natural(position), items(term)
    if atom(order).removeprefix("@") not in ORDERS:
        raise domain_error("order", order)
    for item in found if position else ():
        if len(parts(item)[1]) < position:
            raise type_error("compound", item)
    keys = [deref(parts(item)[1][position - 1]) for item in found] if position else found
    return make_list(ordered(found, keys, *ORDERS[atom(order).removeprefix("@")]))


@function("keysort/2", reserved=True)
def keysort(m: Interpreter, term: Any) -> Any:
    """Sorts `Key-Value` pairs by key, keeping the order of equals."""
    found = items(term)
    for item in found:
        if not is_a(item, "-", 2):
            raise type_error("pair", item)
    return make_list(ordered(found, [deref(item[1]) for item in found]))
