"""Terms"""

from collections.abc import Callable
from typing import Any

from genpuzzle.prolog.arguments import atom, integer, items, natural
from genpuzzle.prolog.errors import domain_error, type_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.registry import Interpreter, control, function, test
from genpuzzle.prolog.terms import (
    CELL_BYTES,
    NIL,
    Var,
    compound,
    copy,
    deref,
    fresh,
    is_ground,
    make_list,
    parts,
    spine,
    variables,
)

TYPES: dict[str, tuple[type, ...]] = {
    "var": (Var,),
    "nonvar": (str, int, float, tuple, list),
    "atom": (str,),
    "integer": (int,),
    "float": (float,),
    "number": (int, float),
    "atomic": (str, int, float),
    "compound": (tuple, list),
    "callable": (str, tuple, list),
}


def _type_test(types: tuple[type, ...]) -> Callable[..., bool]:
    def has_type(m: Interpreter, term: Any) -> bool:
        """Tests the type of a term."""
        return type(deref(term)) in types

    return has_type


for _name, _types in TYPES.items():
    test(f"{_name}/1", reserved=True)(_type_test(_types))


@test("is_list/1")
def is_list(m: Interpreter, term: Any) -> bool:
    """The term is a list that ends in `[]`."""
    return bool(spine(term)[1] == NIL)


@test("ground/1")
def ground(m: Interpreter, term: Any) -> bool:
    """The term holds no unbound variable."""
    return is_ground(term)


def fresh_variables(count: int) -> list[Var]:
    reserve(count * CELL_BYTES)
    return [fresh() for _ in range(count)]


def _construct(name: Any, arguments: list[Any]) -> Any:
    name = deref(name)
    if type(name) in (Var, tuple, list):
        raise type_error("atomic", name)
    return compound(atom(name), arguments) if arguments else name


@test("functor/3", reserved=True)
def functor(m: Interpreter, term: Any, name: Any, arity: Any) -> bool:
    """`functor(Term, Name, Arity)`, in either direction."""
    term = deref(term)
    if type(term) is Var:
        return m.unify(_construct(name, fresh_variables(natural(arity))), term)
    if type(term) is tuple:
        return m.unify(term[0], name) and m.unify(len(term) - 1, arity)
    return m.unify(parts(term)[0], name) and m.unify(len(parts(term)[1]), arity)


@control("arg/3", reserved=True)
def arg(m: Interpreter, position: Any, term: Any, argument: Any, k: Frame) -> Next:
    """`arg(N, Term, Argument)`, counting from 1. An unbound N takes each position."""
    term = deref(term)
    if type(term) is not tuple:
        if type(term) is not list:
            raise type_error("compound", term)
        term = (".", *term)
    if type(deref(position)) is Var:
        return m.choose([position, argument], ([n, term[n]] for n in range(1, len(term))), k)
    position = integer(position)
    return k if 0 < position < len(term) and m.unify(term[position], argument) else None


@test("=../2", reserved=True)
def univ(m: Interpreter, term: Any, listed: Any) -> bool:
    """`Term =.. [Name|Arguments]`, in either direction."""
    if type(deref(term)) is not Var:
        name, arguments = parts(deref(term))
        return m.unify([name, make_list(arguments)], listed)
    if deref(listed) == NIL:
        raise domain_error("non_empty_list", listed)
    name, *rest = items(listed)
    return m.unify(_construct(name, rest), term)


@function("copy_term/2", reserved=True)
def copy_term(m: Interpreter, term: Any) -> Any:
    """A copy with fresh variables, and without their constraints."""
    return copy(term)


@function("term_variables/2")
def term_variables(m: Interpreter, term: Any) -> Any:
    """The unbound variables of a term, from left to right."""
    return make_list(variables(term))


@function("numbervars/3")
def numbervars(m: Interpreter, term: Any, start: Any) -> Any:
    """`numbervars(Term, Start, End)`: binds the variables so that they print as `A`, `B` and so on."""
    start, found = integer(start), variables(term)
    named = all(m.unify(("$VAR", start + offset), variable) for offset, variable in enumerate(found))
    return start + len(found) if named else None
