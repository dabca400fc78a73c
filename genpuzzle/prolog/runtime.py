"""What compiled code needs in order to run, apart from the machine."""

from bisect import bisect
from types import CodeType
from typing import Any

from genpuzzle.prolog.arithmetic import FUNCTIONS, evaluate, in_range
from genpuzzle.prolog.order import identical
from genpuzzle.prolog.registry import Key
from genpuzzle.prolog.terms import Var, copy, deref, make_list

Compiled = tuple[CodeType, dict[str, Any], dict[Key, Any], list[Key], list[Key], list[Key], list[int]]
"""Code, its constants, the clauses of its auxiliaries, the builtins it inlines, the predicates it calls,
those of them that it calls on top of its entry's Python frame, and the clause behind each line."""


def python_name(role: str, key: Key) -> str:
    """Hexadecimal, so that no atom can become code."""
    return f"{role}{key[1]}_{key[0].encode(errors='surrogatepass').hex()}"


HELPERS: dict[str, Any] = {
    "Var": Var,
    "bisect": bisect,
    "copy": copy,
    "deref": deref,
    "evaluate": evaluate,
    "identical": identical,
    "in_range": in_range,
    "make_list": make_list,
    **{python_name("math", key): function for key, function in FUNCTIONS.items()},
}
