"""Arithmetic constraints and `all_different`, as watchers of domains."""

import math
from typing import Any

from genpuzzle.prolog.arguments import integer, items
from genpuzzle.prolog.arithmetic import FUNCTIONS, OVER_LISTS, evaluate, in_range
from genpuzzle.prolog.domains import Domain, Inconsistent, Store
from genpuzzle.prolog.errors import type_error
from genpuzzle.prolog.limits import PACE
from genpuzzle.prolog.terms import Var, deref, is_a, is_ground, parts, variables

RELATIONS = {
    "#=": ("=", 1, 0),
    "#\\=": ("!=", 1, 0),
    "#=<": ("<=", 1, 0),
    "#<": ("<=", 1, 1),
    "#>=": ("<=", -1, 0),
    "#>": ("<=", -1, 1),
}
"""Each as: sign × (left − right) + slack, in this relation to 0."""


def relate(store: Store, name: str, left: Any, right: Any) -> None:
    relation, sign, slack = RELATIONS[name]
    linear = _linear([(left, sign), (right, -sign), (slack, 1)])
    if linear is None:
        Waiting(store, name, left, right)
        return
    factors, constant = linear
    terms = [(store.domain(variable), factor) for variable, factor in factors.items() if factor]
    if relation != "!=" and sorted(factor for _, factor in terms) == [-1, 1]:
        (greater, _), (lesser, _) = sorted(terms, key=lambda term: term[1])
        store.at_most(lesser, greater, -constant)
        if relation == "=":
            store.at_most(greater, lesser, constant)
        return
    constraint = Linear(store, relation, terms, constant, (name, left, right))
    if len(terms) > 1:
        store.watch((domain for domain, _ in terms), constraint)
    constraint.wake(None)


def _linear(pending: list[tuple[Any, int]]) -> tuple[dict[Var, int], int] | None:
    """A sum of scaled terms as the factor of each variable and a constant, if it is linear."""
    factors: dict[Var, int] = {}
    constant = 0
    pending.reverse()
    while pending:
        next(PACE)
        term, scale = pending.pop()
        term = deref(term)
        name, arguments = parts(term)
        if type(term) is Var:
            factors[term] = factors.get(term, 0) + scale
        elif not arguments:
            constant += scale * integer(term)
        elif name in ("+", "-") and len(arguments) <= 2:
            pending.append((arguments[-1], scale if name == "+" else -scale))
            pending += [(argument, scale) for argument in arguments[:-1]]
        elif is_a(term, "sum", 1):
            pending += [(item, scale) for item in reversed(items(arguments[0]))]
        elif is_ground(term):
            constant += scale * _value(term)
        elif is_a(term, "*", 2) and any(map(is_ground, arguments)):
            known, unknown = arguments if is_ground(arguments[0]) else arguments[::-1]
            pending.append((unknown, in_range(scale * _value(known))))
        elif (name, len(arguments)) in FUNCTIONS or (name in OVER_LISTS and len(arguments) == 1):
            return None
        else:
            raise type_error("evaluable", ("/", name, len(arguments)))
    return factors, constant


def _value(term: Any) -> int:
    if type(deref(term)) is float:
        raise type_error("integer", term)
    try:
        value = evaluate(term)
    except ZeroDivisionError:
        raise Inconsistent from None
    if value % 1:
        raise Inconsistent
    return int(value)


class Linear:
    """The sum of the terms and the constant, in some relation to 0."""

    def __init__(
        self,
        store: Store,
        relation: str,
        terms: list[tuple[Domain, int]],
        constant: int,
        goal: tuple[Any, ...],
    ) -> None:
        self.store = store
        self.relation = relation
        self.terms = terms
        self.constant = constant
        self.goal = goal

    def post_again(self) -> None:
        relate(self.store, *self.goal)

    def wake(self, changed: Domain | None) -> None:
        if self.relation == "!=":
            self._differ()
        else:
            self._cap(1)
            if self.relation == "=":
                self._cap(-1)

    def _cap(self, sign: int) -> None:
        """Keep sign × the sum at or below 0: no term may exceed what the others leave at their least."""
        room, unbounded, leasts = -sign * self.constant, 0, []
        for domain, factor in self.terms:
            bound = domain.low if factor * sign > 0 else domain.high
            least = None if type(bound) is float else factor * sign * bound
            leasts.append(least)
            unbounded += least is None
            room -= least or 0
        if room < 0 and not unbounded:
            raise Inconsistent
        for (domain, factor), least in zip(self.terms, leasts):
            if unbounded == (least is None):
                most = in_range((room + (least or 0)) // abs(factor))
                bounds = (-math.inf, most) if factor * sign > 0 else (-most, math.inf)
                self.store.narrow(domain, *bounds)

    def _differ(self) -> None:
        unknown = [(domain, factor) for domain, factor in self.terms if domain.low != domain.high]
        if len(unknown) > 1:
            return
        rest = self.constant + sum(
            domain.low * factor for domain, factor in self.terms if domain.low == domain.high
        )
        if not unknown and rest == 0:
            raise Inconsistent
        for domain, factor in unknown:
            if rest % factor == 0:
                self.store.exclude(domain, (-rest // factor, -rest // factor))


class Waiting:
    """A constraint that is not linear yet. It is looked at afresh when a variable gets a value."""

    def __init__(self, store: Store, *goal: Any) -> None:
        self.store = store
        self.goal = goal
        self.done = False
        store.watch(map(store.domain, variables(goal)), self)

    def wake(self, changed: Domain) -> None:
        if changed.low == changed.high:
            self.post_again()

    def post_again(self) -> None:
        if not self.done:
            self.store.machine.assign(self, "done", True)
            relate(self.store, *self.goal)


class AllDifferent:
    def __init__(self, store: Store, members: list[Any]) -> None:
        self.store = store
        self.members = members
        self.post_again()
        self.domains = [store.domain(member) for member in members if type(member) is Var]
        store.watch(self.domains, self)
        taken = [(member, member) for member in members if type(member) is not Var]
        for domain in self.domains:
            store.exclude(domain, *taken)

    def wake(self, changed: Domain) -> None:
        if changed.low == changed.high:
            for domain in self.domains:
                if domain is not changed:
                    self.store.exclude(domain, (changed.low, changed.low))

    def post_again(self) -> None:
        members = [member if type(member) is Var else integer(member) for member in map(deref, self.members)]
        if len(set(members)) < len(members):
            raise Inconsistent
