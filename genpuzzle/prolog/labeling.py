"""The search for values, by python-constraint's backtracking solver.

Its variables are the levels of the search. A level offers the values that propagation has left for
its Prolog variable, and its one constraint is that binding the variable leaves the store consistent.
"""

from typing import Any

from constraint import OptimizedBacktrackingSolver

from genpuzzle.prolog.domains import Domain, Store
from genpuzzle.prolog.limits import PACE
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.registry import Interpreter


class _LevelByLevel(OptimizedBacktrackingSolver):  # type: ignore[misc]
    def getSortedVariables(self, domains: dict[int, Any], _: Any) -> list[int]:
        return list(domains)


class Level:
    """To the solver, a list of values. They are produced one at a time, as a domain may be huge."""

    def __init__(self, search: "Search", number: int) -> None:
        self.search = search
        self.number = number

    def __getitem__(self, _: slice) -> "Level":
        """The solver takes a copy as it enters the level."""
        search = self.search
        self.domain = search.next_domain(self.number)
        self.ranges = self.domain.ranges()
        self.size: int = self.domain.size()
        self.left: int = self.size
        self.moved: dict[int, int] = {}  # a shuffle of the positions, done as far as needed
        self.trail_length = len(search.m.trail) - search.base
        return self

    def __bool__(self) -> bool:
        return bool(self.left)

    def pop(self) -> int:
        m, options, is_retry = self.search.m, self.search.options, self.left < self.size
        m.generator.backtracks += is_retry
        self.left -= 1
        position: int = self.left if "down" in options else self.size - 1 - self.left
        if "random" in options:
            drawn: int = m.generator.below(self.left + 1)
            position = self.moved.get(drawn, drawn)
            self.moved[drawn] = self.moved.get(self.left, self.left)
        for span in self.ranges:
            value = span.start + position
            if value < span.stop:
                break
            position = value - span.stop
        if m.trace and self.size > 1:
            m.trace(f"{'retry ' * is_retry}labeling #{self.number + 1} = {value}  (1 of {self.left + 1})")
        return value

    def __call__(self, _: Any, __: Any, assignments: dict[int, int], ___: Any) -> bool:
        next(PACE)
        search, value = self.search, assignments[self.number]
        search.m.undo(search.base + self.trail_length)
        return search.store.consistent(search.store.narrow, self.domain, value, value)


class Search:
    def __init__(self, m: Interpreter, store: Store, domains: list[Domain], options: set[str]) -> None:
        self.m = m
        self.store = store
        self.domains = domains
        self.options = options
        self.base = 0  # the length of the trail before the search
        levels = {number: Level(self, number) for number in range(len(domains))}
        constraints = {number: [(level, [number])] for number, level in levels.items()}
        self.solutions = _LevelByLevel(forwardcheck=False).getSolutionIter(levels, [], constraints)

    def next_domain(self, number: int) -> Domain:
        if "ff" not in self.options:
            return self.domains[number]
        unknown = (domain for domain in self.domains if domain.low != domain.high)
        return min(unknown, key=Domain.size, default=self.domains[0])

    def next_solution(self, frame: Frame) -> Next:
        """The frame holds how much of the trail is the search's own, since tidying moves the marks."""
        _, k, mark, own = frame
        self.base = mark - own
        if next(self.solutions, None) is None:
            return None
        self.m.push(self.next_solution, k, len(self.m.trail) - self.base)
        return k  # type: ignore[no-any-return]
