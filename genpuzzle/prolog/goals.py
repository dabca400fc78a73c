"""The compiler's view of a body: a list of goals, with the control constructs reduced to a few."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from genpuzzle.prolog.auxiliaries import is_settled, lifted, recursion
from genpuzzle.prolog.bodies import as_body
from genpuzzle.prolog.builtins.loops import comprehension_loop
from genpuzzle.prolog.emitter import Module
from genpuzzle.prolog.errors import Thrown
from genpuzzle.prolog.registry import BUILTINS, Key
from genpuzzle.prolog.terms import NIL, is_a, operands, parts, variables


class Call(NamedTuple):
    name: str
    arguments: Sequence[Any]

    @property
    def key(self) -> Key:
        return self.name, len(self.arguments)

    def written(self) -> tuple[Any, ...]:
        return self.name, *self.arguments


class Mark(NamedTuple):
    """Notes the number of choicepoints in a variable."""

    height: bytes


class Cut(NamedTuple):
    """Drops the choicepoints made since a `Mark`."""

    height: bytes


class If(NamedTuple):
    condition: list["Goal"]
    then: list["Goal"]
    otherwise: list["Goal"]


class Or(NamedTuple):
    first: list["Goal"]
    second: list["Goal"]


Goal = Call | Mark | Cut | If | Or
FAIL = Call("fail", ())
TRUE = Call("true", ())
BAG_GOALS = {("$bag", 1), ("$add", 2), ("$items", 2)}
"""These make, fill and read a Python list of solutions, which backtracking leaves alone."""


def walk(goals: Sequence[Goal]) -> Iterator[Call | Mark | Cut]:
    for goal in goals:
        if isinstance(goal, If | Or):
            for branch in goal:
                yield from walk(branch)
        else:
            yield goal


def variables_of(goals: list[Goal]) -> set[bytes]:
    terms = (goal.arguments if isinstance(goal, Call) else goal for goal in walk(goals))
    return {variable for arguments in terms for variable in variables(("", *arguments))}


class Reducer:
    """Reduces the body of one clause."""

    def __init__(self, module: Module, redefined: Container[Key]) -> None:
        self.module = module
        self.redefined = redefined
        self.variable = module.variable

    def goals(self, body: Any, height: bytes) -> list[Goal]:
        """A cut in the body goes back to `height`."""
        return [goal for term in operands(body, ",") for goal in self._reduce(term, height)]

    def called(self, term: Any) -> list[Goal]:
        """The goals of `call(term)`."""
        try:
            body = as_body(term)
        except Thrown:
            return [Call("call", (term,))]  # the error belongs to run time
        height = self.variable()
        goals = self.goals(body, height)
        return [Mark(height), *goals] if height in variables_of(goals) else goals

    def _reduce(self, term: Any, height: bytes) -> list[Goal]:
        name, arguments = ("consult", (term,)) if type(term) is list else parts(term)
        if (name, len(arguments)) in self.redefined:
            return [Call(name, arguments)]
        if (name, len(arguments)) in BAG_GOALS:
            return [Call("call", (term,))]  # rules may not handle a bag themselves
        match name, *arguments:
            case ["true"]:
                return []
            case ["!"]:
                return [Cut(height)]
            case ["->", _, _]:
                return self._reduce((";", term, "fail"), height)
            case [";", left, right] if is_a(left, "->", 2):
                return [If(self.called(left[1]), self.goals(left[2], height), self.goals(right, height))]
            case ["*->", condition, then]:
                return [*self.called(condition), *self.goals(then, height)]
            case [";", left, right] if is_a(left, "*->", 2):
                bag = self.variable()
                found = [*self.called(left[1]), Call("$add", (bag, 0)), *self.goals(left[2], height)]
                none = [Call("$items", (bag, "[]")), *self.goals(right, height)]
                return [Call("$bag", (bag,)), Or(found, none)]
            case [";", left, right]:
                return [Or(self.goals(left, height), self.goals(right, height))]
            case ["\\+" | "not", goal]:
                return [If(self.called(goal), [FAIL], [])]
            case ["once", goal]:
                return [If(self.called(goal), [], [FAIL])]
            case ["ignore", goal]:
                return [If(self.called(goal), [], [])]
            case ["call" | "sample", goal] if is_settled(goal):
                return self.called(goal)
            case ["forall", condition, action]:
                return [If([*self.called(condition), If(self.called(action), [FAIL], [])], [FAIL], [])]
            case ["findall", template, goal, results]:
                bag = self.variable()
                collect = [*self.called(goal), Call("$add", (bag, template)), FAIL]
                return [Call("$bag", (bag,)), Or(collect, [Call("$items", (bag, results))])]
            case ["aggregate_all", kind, goal, result] if type(kind) is not bytes:
                instances = self.variable()
                collect = self._reduce(("findall", kind, goal, instances), height)
                return [*collect, Call("$aggregate", (parts(kind)[0], instances, result))]
            case ["catch", goal, *recovery] if len(recovery) == 2:
                return [Call(name, (lifted(self.module, goal), *recovery))]
            case ["bagof" | "setof", template, goal, results]:
                return [Call(name, (template, lifted(self.module, goal), results))]
            case ["foreach", *header, goal] if (name, len(arguments)) in BUILTINS:
                with suppress(Thrown):  # a header that is only known at run time
                    return self.goals(recursion(self.module, header, goal), height)
            case ["@=", result, listed]:
                rest, collected = self.variable(), self.variable()
                if loop := comprehension_loop(listed, rest, collected):
                    with suppress(Thrown):
                        filled = self.goals(recursion(self.module, loop[:-1], loop[-1]), height)
                        return [*filled, Call("=", (rest, NIL)), Call("=", (result, collected))]
        return [Call(name, arguments)]
