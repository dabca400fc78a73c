"""Terms as Python values, and back."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from genpuzzle.errors import GenpuzzleError
from genpuzzle.prolog.terms import NIL, compound, deref, fresh, make_list, rebuild


class Term(NamedTuple):
    """A compound term: `a-1` is `Term("-", ("a", 1))`."""

    name: str
    args: tuple[Any, ...]


def to_python(term: Any) -> Any:
    """Atoms are `str`, lists are `list`, compounds are `Term`, and an unbound variable is None."""
    term = deref(term)
    if type(term) is int or (type(term) is str and term != NIL):
        return term
    value = rebuild(term, lambda _: None, _compound, _list)
    return [] if value == NIL else value


def _with_empty_lists(values: list[Any]) -> list[Any]:
    return [[] if value == NIL else value for value in values] if NIL in values else values


def _compound(values: list[Any]) -> Term:
    name = values.pop(0)
    return tuple.__new__(Term, (name, tuple(_with_empty_lists(values))))  # Term(...) is twice as slow


def _list(values: list[Any]) -> Any:
    tail = values.pop()
    values = _with_empty_lists(values)
    if tail == NIL:
        return values
    for value in reversed(values):
        tail = Term(".", (value, tail))
    return tail


def from_python(value: Any) -> Any:
    """The reverse of `to_python`. Tuples and ranges are lists too, and a `bool` is `true` or `false`."""
    stack: list[tuple[Iterator[Any], list[Any], str | None]] = []
    source: Iterator[Any] = iter((value,))
    done: list[Any] = []
    name: str | None = None
    while True:
        for part in source:
            if type(part) is str or type(part) is int:
                done.append(part)
            elif isinstance(part, list | tuple | range):
                stack.append((source, done, name))
                name, items = part if isinstance(part, Term) else (None, part)
                source, done = iter(items), []
                break
            else:
                done.append(_atomic(part))
        else:
            if not stack:
                return done[0]
            built = make_list(done) if name is None else compound(name, done)
            source, done, name = stack.pop()
            done.append(built)


def _atomic(value: Any) -> Any:
    if value is None:
        return fresh()
    if isinstance(value, bool):
        return "true" if value else "false"
    for kind in (float, str):
        if isinstance(value, kind):
            return kind(value)
    if hasattr(value, "__index__"):
        return int(value)
    raise GenpuzzleError(
        f"rules cannot take a Python {type(value).__name__}", "pass a str, a number, a list or a Term"
    )
