"""Terms, and walks over them that never recurse.

    atom      str                  number    int or float
    variable  Var                  compound  (name, argument, ...)
    []        "[]"                 [H|T]     [head, tail]

A stored term, such as a clause, has a `bytes` name in place of each variable.
Python's own `==`, `hash` and `repr` recurse, so they must not meet a compound or a list.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any

from genpuzzle.prolog.limits import PACE, reserve

NIL = "[]"
ATOMIC = frozenset({str, int, float})
CELL_BYTES = 100
_serials = count(1)


class Var:
    """Unbound while `ref` is None. It has no `__init__`, which would double its cost: use `fresh`."""

    __slots__ = ("ref", "serial")
    ref: Any
    serial: int


def fresh() -> Var:
    variable = Var()
    variable.ref = None
    return variable


def serial(variable: Var) -> int:
    """A lasting number to order and print a variable by."""
    if not hasattr(variable, "serial"):
        variable.serial = next(_serials)
    return variable.serial


def deref(term: Any) -> Any:
    while type(term) is Var and term.ref is not None:
        term = term.ref
    return term


def make_list(items: Sequence[Any], tail: Any = NIL) -> Any:
    if len(items) > 40:
        reserve(len(items) * CELL_BYTES)
    for item in reversed(items):
        tail = [item, tail]
    return tail


def spine(term: Any) -> tuple[list[Any], Any]:
    """The dereferenced items of a list, and what it ends in."""
    items = []
    for _ in PACE:
        if type(term) is list:
            item, term = term
            while type(item) is Var and item.ref is not None:
                item = item.ref
            items.append(item)
        elif type(term) is Var and term.ref is not None:
            term = term.ref
        else:
            break
    return items, term


def compound(name: str, arguments: Sequence[Any]) -> Any:
    if name == "." and len(arguments) == 2:
        return list(arguments)
    return (name, *arguments) if arguments else name


def parts(term: Any) -> tuple[Any, Sequence[Any]]:
    """Name and arguments. An atomic term is its own name."""
    if type(term) is tuple:
        return term[0], term[1:]
    return (".", term) if type(term) is list else (term, ())


def is_a(term: Any, name: str, arity: int) -> bool:
    return type(term) is tuple and term[0] == name and len(term) == arity + 1


def operands(term: Any, operator: str) -> list[Any]:
    """The leaves of a tree of one infix operator, such as the goals of a conjunction."""
    leaves, pending = [], [term]
    for _ in PACE:
        if not pending:
            break
        term = deref(pending.pop())
        if is_a(term, operator, 2):
            pending += term[2], term[1]
        else:
            leaves.append(term)
    return leaves


def relink(items: list[Any]) -> Any:
    """The list of the items, of which the last is its tail."""
    tail = items.pop()
    return make_list(items, tail)


def rebuild(
    term: Any,
    on_variable: Callable[[Any], Any],
    on_compound: Callable[[list[Any]], Any] = tuple,
    on_list: Callable[[list[Any]], Any] = relink,
) -> Any:
    """Fold a term from its leaves up. `on_list` gets the items followed by the tail."""
    stack = []
    source: Iterator[Any] = iter((term,))
    done: list[Any] = []
    finish = on_compound
    for _ in PACE:
        for part in source:
            while type(part) is Var and part.ref is not None:
                part = part.ref
            kind = type(part)
            if kind is str or kind is int or kind is float:
                done.append(part)
            elif kind is tuple:
                stack.append((source, done, finish))
                source, done, finish = iter(part), [], on_compound
                break
            elif kind is list:
                stack.append((source, done, finish))
                items, tail = spine(part)
                items.append(tail)
                if ATOMIC.issuperset(map(type, items)):
                    source, done, finish = iter(()), items, on_list
                else:
                    source, done, finish = iter(items), [], on_list
                break
            else:
                done.append(on_variable(part))
        else:
            if not stack:
                break
            built = finish(done)
            source, done, finish = stack.pop()
            done.append(built)
    return done[0]


class Renaming(dict[Any, Any]):
    """Gives each variable, live or stored, a fresh one."""

    def __missing__(self, variable: Any) -> Var:
        self[variable] = renamed = Var()
        renamed.ref = None
        return renamed


def copy(term: Any) -> Any:
    """The term with fresh variables. This also brings a stored term to life."""
    while type(term) is Var and term.ref is not None:
        term = term.ref
    if type(term) is int or type(term) is str:
        return term
    if type(term) is tuple and ATOMIC.issuperset(map(type, flat := tuple(map(deref, term)))):
        return flat
    return rebuild(term, Renaming().__getitem__)


def substitute(term: Any, replacements: dict[Any, Any]) -> Any:
    return rebuild(term, lambda variable: replacements.get(variable, variable))


def store(term: Any) -> tuple[Any, bool]:
    """The stored form of a term, and whether it is ground."""
    if type(term) is tuple and ATOMIC.issuperset(map(type, flat := tuple(map(deref, term)))):
        return flat, True
    names: dict[Var, bytes] = {}
    return rebuild(term, lambda variable: names.setdefault(variable, b"%d" % len(names))), not names


def subterms(term: Any) -> Iterator[Any]:
    """The term and all within it, dereferenced, left to right."""
    pending = [term]
    for _ in PACE:
        if not pending:
            return
        term = pending.pop()
        while type(term) is Var and term.ref is not None:
            term = term.ref
        yield term
        if type(term) is tuple:
            pending += term[:0:-1]
        elif type(term) is list:
            pending += term[1], term[0]


def variables(term: Any) -> list[Any]:
    return list(dict.fromkeys(part for part in subterms(term) if type(part) in (Var, bytes)))


def is_ground(term: Any) -> bool:
    return Var not in map(type, subterms(term))
