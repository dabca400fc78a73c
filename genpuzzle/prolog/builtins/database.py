"""The database"""

from collections.abc import Iterator
from typing import Any

from genpuzzle.prolog.arguments import atom, callable_parts, natural, one_or_many
from genpuzzle.prolog.bodies import head_and_body
from genpuzzle.prolog.clauses import ALIVE, Clause, Table, visible
from genpuzzle.prolog.errors import error, permission_error, type_error
from genpuzzle.prolog.limits import PACE
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.registry import BUILTINS, Interpreter, Key, control, function, test
from genpuzzle.prolog.terms import copy, deref, is_a, operands, store


def _key(head: Any) -> Key:
    name, arguments = callable_parts(head)
    return name, len(arguments)


def _indicated(term: Any) -> Iterator[Key]:
    for group in one_or_many(term):
        for indicator in operands(group, ","):
            if not (is_a(indicator, "/", 2) or is_a(indicator, "//", 2)):
                raise type_error("predicate_indicator", indicator)
            yield atom(indicator[1]), natural(indicator[2]) + 2 * (indicator[0] == "//")


def _add(m: Interpreter, term: Any, at_front: bool) -> bool:
    head, body = head_and_body(term)
    table = m.database.changeable(_key(head))
    stored, ground = store(head if body == "true" else ("", head, body))
    head, body = (stored, body) if body == "true" else stored[1:]
    table.add(Clause(head, body, ground), at_front)
    return True


@test("assertz/1 assert/1", reserved=True)
def assertz(m: Interpreter, term: Any) -> bool:
    """Adds a clause after the others."""
    return _add(m, term, at_front=False)


@test("asserta/1", reserved=True)
def asserta(m: Interpreter, term: Any) -> bool:
    """Adds a clause before the others."""
    return _add(m, term, at_front=True)


def _search(m: Interpreter, table: Table, head: Any, body: Any, erase: bool, k: Frame) -> Next:
    arguments = callable_parts(head)[1]
    link = table.candidates(arguments)
    return _next_match(
        (_next_match, k, len(m.trail), link, m, table, table.generation, arguments, body, erase)
    )


def _next_match(frame: Frame) -> Next:
    _, k, mark, link, m, table, generation, arguments, body, erase = frame
    while link:
        clause, link = link[0], visible(link[1], generation)
        found = None if erase and clause.died != ALIVE else m.match(clause, arguments)
        if found is not None and m.unify(found, body):
            if erase:
                table.remove(clause)
            if link:
                m.choices.append((*frame[:3], link, *frame[4:]))
            return k  # type: ignore[no-any-return]
        m.undo(mark)
        next(PACE)
    return None


@control("clause/2", reserved=True)
def clause(m: Interpreter, head: Any, body: Any, k: Frame) -> Next:
    """`clause(Head, Body)`: each clause of the program that matches."""
    key = _key(head)
    table = m.database.predicate(key).table
    if not table and key in BUILTINS:
        raise permission_error("access", "private_procedure", ("/", *key), f"{key[0]}/{key[1]} is built in")
    m.effects += 1
    return _search(m, table, head, body, False, k) if table else None


@control("retract/1", reserved=True)
def retract(m: Interpreter, term: Any, k: Frame) -> Next:
    """Removes each matching clause in turn."""
    term = deref(term)
    head, body = term[1:] if is_a(term, ":-", 2) else (term, "true")
    key = _key(head)
    if not m.database.predicate(key).table and key not in BUILTINS:
        m.effects += 1
        return None
    return _search(m, m.database.changeable(key), head, body, True, k)


@test("retractall/1")
def retractall(m: Interpreter, head: Any) -> bool:
    """Removes every clause whose head matches."""
    table, arguments, mark = m.database.changeable(_key(head)), callable_parts(head)[1], len(m.trail)
    link = table.candidates(arguments)
    while link:
        candidate, link = link
        if candidate.died == ALIVE and m.match(candidate, arguments) is not None:
            table.remove(candidate)
        m.undo(mark)
        next(PACE)
    return True


@test("abolish/1", reserved=True)
def abolish(m: Interpreter, indicators: Any) -> bool:
    """`abolish(Name/Arity)`: removes every clause of a dynamic predicate."""
    for key in _indicated(indicators):
        table = m.database.changeable(key)
        for each in list(table):
            table.remove(each)
    return True


@test("dynamic/1", reserved=True)
def dynamic(m: Interpreter, indicators: Any) -> bool:
    """`:- dynamic Name/Arity, ...`: these predicates may be empty, and may be changed."""
    for key in _indicated(indicators):
        m.database.make_dynamic(key)
    return True


@control("current_predicate/1")
def current_predicate(m: Interpreter, indicator: Any, k: Frame) -> Next:
    """`current_predicate(Name/Arity)`: each predicate for which the program has clauses."""
    m.effects += 1
    predicates = m.database.predicates
    keys = sorted(key for key, known in predicates.items() if known.table and known.table.count)
    return m.choose(indicator, [("/", *key) for key in keys if not key[0].startswith("$")], k)


@test("nb_setval/2")
def nb_setval(m: Interpreter, name: Any, value: Any) -> bool:
    """Keeps a copy of a term under a name. Backtracking does not undo this."""
    m.effects += 1
    m.globals[atom(name)] = store(value)
    return True


@function("nb_getval/2")
def nb_getval(m: Interpreter, name: Any) -> Any:
    """A copy of the term kept by `nb_setval/2`."""
    m.effects += 1
    if atom(name) not in m.globals:
        raise error(("existence_error", "variable", name), f"nothing is kept under the name {m.brief(name)}")
    value, ground = m.globals[atom(name)]
    return value if ground else copy(value)
