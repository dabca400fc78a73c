"""The table of builtins, and the three ways to write one.

Each is a function of the interpreter and the goal's arguments, which may not be dereferenced.
"""

from collections.abc import Callable
from enum import Enum
from types import MethodType
from typing import TYPE_CHECKING, Any, TypeVar

from genpuzzle.prolog.machine import Next

if TYPE_CHECKING:
    from genpuzzle.prolog.interpreter import Interpreter as Interpreter
else:
    Interpreter = Any  # which lets the builtins name it without importing it

F = TypeVar("F", bound=Callable[..., Any])
Key = tuple[str, int]


class Kind(Enum):
    TEST = "returns whether the goal succeeds"
    FUNCTION = "is not given the last argument, but returns what to unify it with, or None to fail"
    CONTROL = "is also given the continuation, and returns the frame to run next"


class Builtin:
    def __init__(self, function: Callable[..., Any], kind: Kind, reserved: bool = False) -> None:
        self.function = function
        self.kind = kind
        self.reserved = reserved  # a program may not define its own

    def entry(self, machine: Interpreter) -> Callable[..., Next]:
        """The builtin as a predicate."""
        function = MethodType(self.function, machine)

        def run_test(*arguments: Any) -> Next:
            return arguments[-1] if function(*arguments[:-1]) else None

        def run_function(*arguments: Any) -> Next:
            result = function(*arguments[:-2])
            return arguments[-1] if result is not None and machine.unify(result, arguments[-2]) else None

        return (
            run_test if self.kind is Kind.TEST else run_function if self.kind is Kind.FUNCTION else function
        )


BUILTINS: dict[Key, Builtin] = {}


def _decorator(kind: Kind, indicators: str, reserved: bool) -> Callable[[F], F]:
    def register(function: F) -> F:
        builtin = Builtin(function, kind, reserved)
        for indicator in indicators.split():
            name, _, arities = indicator.rpartition("/")
            for arity in arities.split(","):
                BUILTINS[name, int(arity)] = builtin
        return function

    return register


def test(indicators: str, *, reserved: bool = False) -> Callable[[F], F]:
    """`indicators` is like "assert/1 assertz/1" or "format/1,2"."""
    return _decorator(Kind.TEST, indicators, reserved)


def function(indicators: str, *, reserved: bool = False) -> Callable[[F], F]:
    return _decorator(Kind.FUNCTION, indicators, reserved)


def control(indicators: str, *, reserved: bool = False) -> Callable[[F], F]:
    return _decorator(Kind.CONTROL, indicators, reserved)
