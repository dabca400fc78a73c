"""Control"""

import math
from collections.abc import Callable
from itertools import repeat
from typing import Any

from genpuzzle.prolog.arguments import integer, natural
from genpuzzle.prolog.bodies import extended, grammar_goal
from genpuzzle.prolog.errors import Halt, Thrown, instantiation_error
from genpuzzle.prolog.limits import Exceeded
from genpuzzle.prolog.machine import Frame, Next, resume
from genpuzzle.prolog.registry import Interpreter, control, test
from genpuzzle.prolog.terms import NIL, Var, deref


@test("true/0", reserved=True)
def succeed(m: Interpreter) -> bool:
    """Succeeds."""
    return True


@test("fail/0 false/0", reserved=True)
def fail(m: Interpreter) -> bool:
    """Fails."""
    return False


@control("call/1,2,3,4,5,6,7,8", reserved=True)
def call(m: Interpreter, goal: Any, *rest: Any) -> Next:
    """Calls a goal, with any further arguments added. A cut inside is local."""
    while type(goal) is Var and goal.ref is not None:
        goal = goal.ref
    if type(goal) is tuple:
        goal, rest = goal[0], goal[1:] + rest
    elif type(goal) is not str:
        return m.call(extended(goal, *rest[:-1]) if rest[1:] else goal, rest[-1])
    return (resume, rest[-1], m.database.entry(goal, len(rest) - 1), rest)


def _connective(name: str) -> Callable[..., Next]:
    def connect(m: Interpreter, left: Any, right: Any, k: Frame) -> Next:
        """And; or; if-then, which `;` gives an else; and the same, keeping the condition's alternatives."""
        return m.call((name, left, right), k)

    return connect


for _name in (",", ";", "->", "*->"):
    control(f"{_name}/2", reserved=True)(_connective(_name))


@test("!/0", reserved=True)
def cut(m: Interpreter) -> bool:
    """Commits to this clause, and to the choices made in it so far."""
    return True  # only `call(!)` gets here, and has nothing to cut


@control("once/1", reserved=True)
def once(m: Interpreter, goal: Any, k: Frame) -> Next:
    """The first solution of a goal."""
    return m.call(goal, (m.commit, k, len(m.choices)))


@control("ignore/1")
def ignore(m: Interpreter, goal: Any, k: Frame) -> Next:
    """The first solution of a goal, or success if it has none."""
    return m.call((";", ("->", goal, "true"), "true"), k)


@control("\\+/1", reserved=True)
@control("not/1")
def negate(m: Interpreter, goal: Any, k: Frame) -> Next:
    """The goal has no solution."""
    return m.call((";", ("->", goal, "fail"), "true"), k)


@control("forall/2")
def forall(m: Interpreter, condition: Any, action: Any, k: Frame) -> Next:
    """`forall(Condition, Action)`: Action succeeds for every solution of Condition."""
    return negate(m, (",", ("call", condition), ("\\+", action)), k)


@control("repeat/0", reserved=True)
def forever(m: Interpreter, k: Frame) -> Next:
    """Succeeds again on every retry."""
    return m.choose(0, repeat(0), k)


@control("between/3")
def between(m: Interpreter, low: Any, high: Any, value: Any, k: Frame) -> Next:
    """`between(Low, High, X)`: each integer from Low to High, which may be `inf`."""
    low, high = integer(low), math.inf if deref(high) in ("inf", "infinite") else integer(high)
    value = deref(value)
    if type(value) is not Var:
        return k if low <= integer(value) <= high else None
    return _count((_count, k, len(m.trail), m, value, low, high)) if low <= high else None


def _count(frame: Frame) -> Next:
    _, k, mark, m, variable, value, high = frame
    if value < high:
        m.choices.append((_count, k, mark, m, variable, value + 1, high))
    variable.ref = value
    return None if m.bound(variable) else k


@control("catch/3", reserved=True)
def catch(m: Interpreter, goal: Any, catcher: Any, recovery: Any, k: Frame) -> Next:
    """`catch(Goal, Catcher, Recovery)`. A limit cannot be caught."""

    def handle(raised: BaseException) -> Next:
        return m.call(recovery, k) if isinstance(raised, Thrown) and m.attempt(raised.ball, catcher) else None

    return m.call(goal, m.guarded(handle, k))


@test("throw/1", reserved=True)
def throw(m: Interpreter, ball: Any) -> bool:
    """Passes a copy of the term to the nearest `catch/3` that matches it."""
    raise instantiation_error() if type(deref(ball)) is Var else Thrown(ball)


@control("call_with_draw_limit/3")
def call_with_draw_limit(m: Interpreter, goal: Any, most: Any, result: Any, k: Frame) -> Next:
    """`call_with_draw_limit(Goal, Max, Result)`: runs Goal once. Result is `done` or, with the
    bindings undone, `exceeded` if Goal would need more than Max draws."""
    outer, limit, height = m.run.draw_limit, m.generator.draws + natural(most), len(m.choices)

    def handle(raised: BaseException) -> Next:
        is_ours = isinstance(raised, Exceeded) and raised.limit == "max_draws" and limit <= outer
        return m.call(("=", result, "exceeded"), k) if is_ours else None

    m.guarded(handle, k)
    m.assign(m.run, "draw_limit", min(outer, limit))
    return m.call(goal, (_within_draw_limit, k, m, height, outer, result))


def _within_draw_limit(frame: Frame) -> Next:
    _, k, m, height, outer, result = frame
    del m.choices[height:]
    m.run.draw_limit = outer
    return k if m.unify(result, "done") else None


@control("phrase/2,3")
def phrase(m: Interpreter, body: Any, tokens: Any, *rest: Any) -> Next:
    """`phrase(Body, List, Rest)`: a grammar body describes List, up to Rest or to its end."""
    if type(deref(body)) is Var:
        raise instantiation_error()
    return m.call(grammar_goal(body, tokens, rest[0] if rest[1:] else NIL), rest[-1])


@test("halt/0,1", reserved=True)
def halt(m: Interpreter, status: Any = 0) -> bool:
    """Ends the run, with an exit status."""
    m.streams.close()
    raise Halt("the rules called halt", status=integer(status) % 256)
