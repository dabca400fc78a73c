"""Constraints"""

import math
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from genpuzzle.prolog.arguments import atom, integer, items, one_or_many
from genpuzzle.prolog.arithmetic import evaluate
from genpuzzle.prolog.errors import domain_error, instantiation_error
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.registry import Interpreter, control, function, test
from genpuzzle.prolog.terms import NIL, Var, deref, is_a

if TYPE_CHECKING:
    from genpuzzle.prolog.domains import Store

OPTIONS = ("leftmost", "ff", "up", "down", "random")


def _store(m: Interpreter) -> "Store":
    from genpuzzle.prolog.domains import Store

    return m.run.constraints or Store(m)


def _ranges(term: Any) -> list[tuple[Any, Any]]:
    """A domain as inclusive ranges that are in order and do not overlap."""

    def bound(term: Any, unbounded: str, infinity: float) -> Any:
        return infinity if deref(term) == unbounded else integer(evaluate(term))

    term = deref(term)
    if is_a(term, "..", 2):
        return [(bound(term[1], "inf", -math.inf), bound(term[2], "sup", math.inf))]
    if type(term) is not list and term != NIL:
        raise domain_error("domain", term, hint="write Low..High, or a list of integers")
    return [(value, value) for value in sorted(set(map(integer, items(term))))]


@test("in/2 ins/2")
def within(m: Interpreter, members: Any, domain: Any) -> bool:
    """`X in Low..High` or `X in [1,3,5]`. X may be a list of variables."""
    store, ranges = _store(m), _ranges(domain)

    def restrict(variable: Var) -> None:
        store.narrow(store.domain(variable), ranges[0][0], ranges[-1][1])
        store.exclude(
            store.domain(variable), *((end + 1, start - 1) for (_, end), (start, _) in pairwise(ranges))
        )

    def admit(member: Any) -> bool:
        if type(member) is Var:
            return bool(ranges) and store.consistent(restrict, member)
        return any(low <= integer(member) <= high for low, high in ranges)

    return all(admit(deref(member)) for member in one_or_many(members))


def _relation(name: str) -> Callable[..., bool]:
    def post(m: Interpreter, left: Any, right: Any) -> bool:
        """Relates two integer expressions. Linear ones narrow the bounds of their variables at once;
        others wait until enough is known to make them linear."""
        from genpuzzle.prolog.constraints import relate

        return _store(m).consistent(relate, _store(m), name, left, right)

    return post


for _name in ("#=", "#\\=", "#<", "#=<", "#>", "#>="):
    test(f"{_name}/2", reserved=True)(_relation(_name))


@test("all_different/1 alldifferent/1 all_distinct/1")
def all_different(m: Interpreter, members: Any) -> bool:
    """No two of these integers are equal."""
    from genpuzzle.prolog.constraints import AllDifferent

    return _store(m).consistent(AllDifferent, _store(m), items(members))


def _limit(side: str, unbounded: str) -> Callable[..., Any]:
    def limit(m: Interpreter, term: Any) -> Any:
        """The least or greatest value left to a variable, or else `inf` or `sup`."""
        term = deref(term)
        value = getattr(_store(m).domain(term), side) if type(term) is Var else integer(term)
        return value if type(value) is int else unbounded

    return limit


function("fd_min/2 fd_inf/2")(_limit("low", "inf"))
function("fd_max/2 fd_sup/2")(_limit("high", "sup"))


@control("labeling/1,2 label/1 indomain/1")
def labeling(m: Interpreter, *arguments: Any) -> Next:
    """`labeling(Options, Variables)`: gives values to the variables, from left to right and ascending.
    Options, if given, may hold `random` or `down` for the values, and `ff` for smallest domain first."""
    *given, members, k = arguments
    options = set(map(atom, items(given[0] if given else NIL)))
    for option in sorted(options.difference(OPTIONS)):
        raise domain_error("labeling_option", option, hint=f"choose from {', '.join(OPTIONS)}")
    store, domains = _store(m), []
    for member in one_or_many(members):
        if type(member) is Var:
            domains.append(store.domain(member))
        else:
            integer(member)
    if any(domain.size() == math.inf for domain in domains):
        raise instantiation_error("a variable has no finite domain")
    return _search(m, store, domains, options, k) if domains else k


def _search(m: Interpreter, store: "Store", domains: list[Any], options: set[str], k: Frame) -> Next:
    from genpuzzle.prolog.labeling import Search

    return Search(m, store, domains, options).next_solution((None, k, len(m.trail), 0))
