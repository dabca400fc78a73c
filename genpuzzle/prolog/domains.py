"""Finite domains, and the propagation of their bounds. Backtracking undoes all of it."""

import math
from collections import deque
from collections.abc import Iterable
from typing import Any, Protocol

from genpuzzle.prolog.limits import PACE
from genpuzzle.prolog.machine import Machine
from genpuzzle.prolog.terms import Var, deref

Bound = Any
"""An integer, or an infinity."""


class Inconsistent(Exception):
    """The constraints have no solution."""


class Watcher(Protocol):
    def wake(self, changed: "Domain") -> None:
        """Narrow other domains, now that this one has changed."""

    def post_again(self) -> None:
        """Two variables have become one."""


class Domain:
    """The integers from `low` to `high`, less the inclusive ranges in `gaps`."""

    __slots__ = ("caps", "floors", "gaps", "high", "low", "queued", "variable", "watchers")

    def __init__(self, variable: Var) -> None:
        self.variable = variable
        self.low: Bound = -math.inf
        self.high: Bound = math.inf
        self.gaps: tuple[tuple[int, int], ...] = ()
        # Differences are the commonest constraints, and propagate fastest as plain edges.
        self.caps: list[tuple[Domain, int]] = []  # other <= self + offset
        self.floors: list[tuple[Domain, int]] = []  # other >= self - offset
        self.watchers: list[Watcher] = []
        self.queued = False

    def ranges(self) -> list[range]:
        found, start = [], self.low
        for first, last in self.gaps:
            if start < first <= self.high:
                found.append(range(start, first))
            if first <= self.high:
                start = max(start, last + 1)
        return [*found, range(start, self.high + 1)]

    def size(self) -> Bound:
        if self.low == -math.inf or self.high == math.inf:
            return math.inf
        return sum(span.stop - span.start for span in self.ranges())


class _Bounds:
    """An entry on the trail, like `Undo`."""

    __slots__ = ("domain", "high", "low")
    domain: Domain
    low: Bound
    high: Bound

    def _restore(self, _: None) -> None:
        self.domain.low, self.domain.high = self.low, self.high

    ref = property(fset=_restore)


class _Addition:
    """An entry on the trail that takes the newest item off a list or a dict."""

    __slots__ = ("items",)

    def __init__(self, items: Any) -> None:
        self.items = items

    def _restore(self, _: None) -> None:
        self.items.popitem() if type(self.items) is dict else self.items.pop()

    ref = property(fset=_restore)


class Store:
    """The domains of one run. Once it exists, it is told of every binding."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.trail = machine.trail
        self.domains: dict[Var, Domain] = {}
        self.queue: deque[Domain] = deque()
        machine.run.constraints, machine.run.bound = self, self._bound
        machine.activate(machine.run)

    def domain(self, variable: Var) -> Domain:
        if variable not in self.domains:
            self._attach(variable, Domain(variable))
        return self.domains[variable]

    def _attach(self, variable: Var, domain: Domain) -> None:
        self.domains[variable] = domain
        self.trail.append(_Addition(self.domains))

    def _add(self, items: list[Any], item: Any) -> None:
        items.append(item)
        self.trail.append(_Addition(items))

    def watch(self, domains: Iterable[Domain], watcher: Watcher) -> None:
        for domain in domains:
            self._add(domain.watchers, watcher)

    def at_most(self, lesser: Domain, greater: Domain, offset: int) -> None:
        """lesser <= greater + offset"""
        self._add(greater.caps, (lesser, offset))
        self._add(lesser.floors, (greater, offset))
        self.narrow(lesser, lesser.low, greater.high + offset)
        self.narrow(greater, lesser.low - offset, greater.high)

    def narrow(self, domain: Domain, low: Bound, high: Bound) -> None:
        saved = _Bounds()
        saved.domain, saved.low, saved.high = domain, domain.low, domain.high
        if low <= saved.low:
            if high >= saved.high:
                return
            low = saved.low
        elif high > saved.high:
            high = saved.high
        if domain.gaps:
            for first, last in domain.gaps:
                low = last + 1 if first <= low <= last else low
            for first, last in reversed(domain.gaps):
                high = first - 1 if first <= high <= last else high
        if low > high:
            raise Inconsistent
        self.trail.append(saved)
        domain.low, domain.high = low, high
        if low == high and type(variable := deref(domain.variable)) is Var:
            variable.ref = low
            self.trail.append(variable)
        if not domain.queued:
            domain.queued = True
            self.queue.append(domain)

    def exclude(self, domain: Domain, *gaps: tuple[int, int]) -> None:
        if not any(first <= domain.high and last >= domain.low for first, last in gaps):
            return
        merged: list[tuple[int, int]] = []
        for (first, last), _ in zip(sorted(domain.gaps + gaps), PACE):
            if merged and first <= merged[-1][1] + 1:
                merged[-1] = merged[-1][0], max(last, merged[-1][1])
            elif first <= last:
                merged.append((first, last))
        self.machine.assign(domain, "gaps", tuple(merged))
        for first, last in merged:
            if first <= domain.low <= last:
                self.narrow(domain, last + 1, domain.high)
            elif first <= domain.high <= last:
                self.narrow(domain, domain.low, first - 1)

    def consistent(self, change: Any, *arguments: Any) -> bool:
        """Make a change, and follow it through."""
        queue, narrow = self.queue, self.narrow
        try:
            change(*arguments)
            for _ in PACE:
                if not queue:
                    break
                domain = queue.popleft()
                domain.queued = False
                low, high = domain.low, domain.high
                for other, offset in domain.caps:
                    if other.high > high + offset:
                        narrow(other, other.low, high + offset)
                for other, offset in domain.floors:
                    if other.low < low - offset:
                        narrow(other, low - offset, other.high)
                for watcher in domain.watchers:
                    watcher.wake(domain)
        except Inconsistent:
            return False
        finally:
            while queue:
                queue.pop().queued = False
        return True

    def _bound(self, variable: Var) -> bool:
        self.trail.append(variable)
        if variable not in self.domains:
            return False
        domain, value = self.domains[variable], deref(variable)
        if type(value) is int:
            return not self.consistent(self.narrow, domain, value, value)
        if type(value) is not Var:
            return True
        if value in self.domains:
            return not self.consistent(self._merge, domain, self.domains[value])
        self._attach(value, domain)
        return False

    def _merge(self, old: Domain, new: Domain) -> None:
        self.exclude(new, *old.gaps)
        self.at_most(old, new, 0)
        self.at_most(new, old, 0)
        for watcher in old.watchers.copy():
            watcher.post_again()
