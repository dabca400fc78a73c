"""Turning terms into clause bodies, and grammar rules into clauses."""

from collections.abc import Callable
from typing import Any

from genpuzzle.prolog.arguments import callable_parts, items
from genpuzzle.prolog.errors import type_error
from genpuzzle.prolog.limits import PACE
from genpuzzle.prolog.terms import NIL, Var, deref, fresh, is_a, make_list, operands

CONNECTIVES = frozenset({",", ";", "->", "*->"})


def as_body(term: Any) -> Any:
    """The term with its connectives dereferenced, and each variable goal made a `call/1`."""
    term = deref(term)
    if type(term) is Var:
        raise type_error("callable", term)
    if type(term) is tuple and term[0] not in CONNECTIVES:
        return term
    done: list[Any] = []
    pending: list[Any] = [term]
    for _ in PACE:
        if not pending:
            break
        goal = deref(pending.pop())
        if goal is None:
            right = done.pop()
            done[-1] = (pending.pop(), done[-1], right)
        elif type(goal) is tuple and len(goal) == 3 and goal[0] in CONNECTIVES:
            pending += goal[0], None, goal[2], goal[1]
        elif type(goal) in (int, float):
            raise type_error("callable", term)
        else:
            done.append(("call", goal) if type(goal) in (Var, bytes) else goal)
    return done[0]


def head_and_body(term: Any) -> tuple[Any, Any]:
    term = deref(term)
    if not is_a(term, ":-", 2):
        return term, "true"
    return deref(term[1]), as_body(("call", term[2]) if type(deref(term[2])) is Var else term[2])


def conjunction(goals: list[Any]) -> Any:
    body = goals[-1] if goals else "true"
    for goal in goals[-2::-1]:
        body = (",", goal, body)
    return body


def extended(goal: Any, *extra: Any) -> Any:
    name, arguments = callable_parts(goal)
    return (name, *arguments, *extra)


def grammar_clause(head: Any, body: Any) -> Any:
    """The clause for `head --> body`."""
    start, end = fresh(), fresh()
    head = deref(head)
    if not is_a(head, ",", 2):
        return (":-", extended(head, start, end), grammar_goal(body, start, end))
    rest = fresh()
    push_back = ("=", end, make_list(items(head[2]), rest))
    return (":-", extended(head[1], start, end), (",", grammar_goal(body, start, rest), push_back))


def grammar_goal(body: Any, start: Any, end: Any) -> Any:
    """The goal that holds if `body` describes the list `start` as far as its tail `end`."""
    body = deref(body)
    then: Callable[[Any], Any] = lambda goal: (",", goal, ("=", start, end))  # noqa: E731
    if type(body) is Var:
        return ("phrase", body, start, end)
    if type(body) is list or body == NIL:
        return ("=", start, make_list(items(body), end))
    if body == "!":
        return then(body)
    if is_a(body, "{}", 1):
        return then(body[1])
    if is_a(body, "\\+", 1):
        return then(("\\+", grammar_goal(body[1], start, fresh())))
    if is_a(body, ",", 2):
        steps = operands(body, ",")
        tails = [start, *(fresh() for _ in steps[1:]), end]
        return conjunction(list(map(grammar_goal, steps, tails, tails[1:])))
    if is_a(body, ";", 2):
        return (";", grammar_goal(body[1], start, end), grammar_goal(body[2], start, end))
    if is_a(body, "->", 2):
        middle = fresh()
        return ("->", grammar_goal(body[1], start, middle), grammar_goal(body[2], middle, end))
    return extended(body, start, end)
