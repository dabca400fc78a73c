"""The rule engine: Prolog with PRISM's probabilistic switches. It knows no biology."""

from genpuzzle.prolog.engine import Engine
from genpuzzle.prolog.errors import DrawLimitError, Halt, LimitError, PrologError, PrologSyntaxError
from genpuzzle.prolog.limits import Limits
from genpuzzle.prolog.values import Term

__all__ = [
    "DrawLimitError",
    "Engine",
    "Halt",
    "LimitError",
    "Limits",
    "PrologError",
    "PrologSyntaxError",
    "Term",
]
