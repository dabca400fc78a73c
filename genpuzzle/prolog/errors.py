"""Errors: the balls that rules throw and catch, and the exceptions that reach Python."""

from typing import Any

from genpuzzle.errors import GenpuzzleError
from genpuzzle.prolog.terms import Var, copy, deref, fresh


class PrologError(GenpuzzleError):
    """An error that the rules did not catch. `term` is the ball, as a Python value."""

    def __init__(self, problem: str, hint: str = "", term: Any = None) -> None:
        super().__init__(problem, hint)
        self.term = term


class PrologSyntaxError(PrologError):
    """Text that is not Prolog."""


class LimitError(PrologError):
    """A query went past one of its `Limits`."""

    @property
    def limit(self) -> str:
        """The field of `Limits`, or "nesting"."""
        return str(self.term.args[0].args[0])


class DrawLimitError(LimitError):
    """A query needed more than `Limits.max_draws` random draws."""


class Halt(GenpuzzleError):
    """The rules called `halt`, asking for the exit status `status`."""

    def __init__(self, problem: str, hint: str = "", status: int = 0) -> None:
        super().__init__(problem, hint)
        self.status = status


class Thrown(Exception):
    """A ball on its way to a `catch/3`. `problem` and `hint` are for a person, should none catch it."""

    def __init__(self, ball: Any, problem: str = "", hint: str = "") -> None:
        self.ball = copy(ball)
        self.problem = problem
        self.hint = hint


def error(formal: Any, problem: str = "", hint: str = "") -> Thrown:
    return Thrown(("error", formal, fresh()), problem, hint)


def instantiation_error(problem: str = "") -> Thrown:
    return error("instantiation_error", problem)


def type_error(expected: str, culprit: Any, hint: str = "") -> Thrown:
    """An unbound culprit has no type to be wrong, and gives an instantiation error."""
    if type(deref(culprit)) is Var:
        return instantiation_error()
    return error(("type_error", expected, culprit), hint=hint)


def domain_error(expected: str, culprit: Any, problem: str = "", hint: str = "") -> Thrown:
    if type(deref(culprit)) is Var:
        return instantiation_error()
    return error(("domain_error", expected, culprit), problem, hint)


def permission_error(action: str, kind: str, culprit: Any, problem: str, hint: str = "") -> Thrown:
    return error(("permission_error", action, kind, culprit), problem, hint)


def evaluation_error(reason: str) -> Thrown:
    return error(("evaluation_error", reason))
