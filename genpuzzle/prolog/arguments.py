"""Arguments of builtins: each function gives the dereferenced value, or raises the ISO error."""

from collections.abc import Sequence
from typing import Any

from genpuzzle.prolog.errors import domain_error, instantiation_error, type_error
from genpuzzle.prolog.terms import NIL, Var, deref, parts, spine


def integer(term: Any) -> int:
    if type(term) is not int and type(term := deref(term)) is not int:
        raise type_error("integer", term)
    return term


def natural(term: Any) -> int:
    if (value := integer(term)) < 0:
        raise domain_error("not_less_than_zero", value)
    return value


def optional_integer(term: Any) -> int | None:
    return None if type(deref(term)) is Var else integer(term)


def number(term: Any) -> float:
    term = deref(term)
    if type(term) is not int and type(term) is not float:
        raise type_error("number", term)
    return term


def atom(term: Any) -> str:
    if type(term := deref(term)) is not str:
        raise type_error("atom", term)
    return term


def items(term: Any) -> list[Any]:
    found, tail = spine(term)
    if tail != NIL:
        raise instantiation_error() if type(tail) is Var else type_error("list", term)
    return found


def one_or_many(term: Any) -> list[Any]:
    term = deref(term)
    return items(term) if type(term) is list or term == NIL else [term]


def callable_parts(term: Any) -> tuple[str, Sequence[Any]]:
    name, arguments = parts(deref(term))
    if type(name) is not str:
        raise type_error("callable", term)
    return name, arguments
