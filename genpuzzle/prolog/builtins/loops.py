"""Loops"""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from genpuzzle.prolog.arguments import integer, items
from genpuzzle.prolog.arithmetic import evaluate
from genpuzzle.prolog.bodies import conjunction
from genpuzzle.prolog.errors import domain_error
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.order import identical
from genpuzzle.prolog.registry import Interpreter, control, function
from genpuzzle.prolog.terms import (
    NIL,
    Var,
    deref,
    fresh,
    is_a,
    make_list,
    rebuild,
    relink,
    spine,
    substitute,
    variables,
)

Scope = dict[Var, Any]


class Template:
    """A term to be built anew each round. Its parts without loop variables are shared, however large."""

    def __init__(self, build: Callable[[Scope], Any]) -> None:
        self.build = build


def _template(term: Any, own: Container[Var]) -> Callable[[Scope], Any]:
    """A function that gives the term with its `own` variables replaced, if they are in scope."""

    def on_variable(variable: Var) -> Any:
        return Template(lambda scope: scope.get(variable, variable)) if variable in own else variable

    def joining(join: Callable[[list[Any]], Any]) -> Callable[[list[Any]], Any]:
        def on_parts(parts: list[Any]) -> Any:
            if Template not in map(type, parts):
                return join(parts)
            return Template(
                lambda scope: join([part.build(scope) if type(part) is Template else part for part in parts])
            )

        return on_parts

    built = rebuild(term, on_variable, joining(tuple), joining(relink))
    return built.build if type(built) is Template else lambda _: built


class Loop(NamedTuple):
    m: Interpreter
    iterators: list[tuple[Any, Callable[[Scope], Any]]]  # a pattern and its collection
    goal: Callable[[Scope], Any]
    local: list[Var]
    before: list[Var]  # the accumulators as a round begins
    after: list[Var]  # and as it ends


def read_header(header: Sequence[Any]) -> tuple[list[Any], list[Any], list[Any]]:
    """The iterators, local variables and accumulators of a loop, live or stored."""
    iterators, local, accumulators = [], [], []
    for part in map(deref, header):
        if is_a(part, "in", 2):
            iterators.append(part)
        elif is_a(part, "ac", 2):
            accumulators.append(part)
        elif type(part) is list or part == NIL:
            accumulators += [item for item in items(part) if is_a(item, "ac", 2)]
            local += [item for item in items(part) if type(item) in (Var, bytes)]
        else:
            raise domain_error("iterator", part, hint="write X in List, or X in Low..High")
    if not iterators:
        raise domain_error("iterator", make_list(header), hint="write X in List, or X in Low..High")
    return iterators, local, accumulators


def with_states(goal: Any, names: list[Any], before: list[Any], after: list[Any]) -> Any:
    """The goal with a variable in place of each accumulator's `A^0` and `A^1`."""

    def replace(term: list[Any]) -> Any:
        if term[0] == "^" and len(term) == 3 and type(term[2]) is int and term[2] in (0, 1):
            for name, *states in zip(names, before, after):
                if identical(name, term[1]):
                    return states[term[2]]
        return tuple(term)

    return rebuild(goal, lambda variable: variable, replace) if names else goal


@control("foreach/2,3,4,5,6,7,8,9,10")
def foreach(m: Interpreter, *arguments: Any) -> Next:
    """`foreach(X in Collection, ..., Locals, ac(A, Start), Goal)`: Goal for each X in a list, in
    `Low..High` or in `Low..Step..High`. X and the Locals are fresh each round; all else is shared.
    Within Goal, `A^0` is the accumulator before the round and `A^1` after it."""
    *header, goal, k = arguments
    iterators, local, accumulators = read_header(header)
    names = [deref(accumulator[1]) for accumulator in accumulators]
    before, after = [fresh() for _ in names], [fresh() for _ in names]
    goal = with_states(goal, names, before, after)
    own = {*variables(make_list([part[1] for part in iterators])), *local, *before, *after}
    steps = [(deref(pattern), _template(collection, own)) for _, pattern, collection in iterators]
    loop = Loop(m, steps, _template(goal, own), local, before, after)
    return _enter(loop, 0, {}, [accumulator[2] for accumulator in accumulators], names, k)


def _enter(loop: Loop, depth: int, scope: dict[Var, Any], start: list[Any], end: list[Any], k: Frame) -> Next:
    """Run the iterators from `depth` inward, taking the accumulators from `start` to `end`."""
    if depth < len(loop.iterators):
        pattern, collection = loop.iterators[depth]
        values = _collection(collection(scope))
        return (_round, k, loop, depth, scope, pattern, values, 0, start, end)
    if loop.local or start:
        scope = {variable: fresh() for variable in loop.local} | scope
        scope.update(zip(loop.before + loop.after, start + end))
    return loop.m.call(loop.goal(scope), k)


def _round(frame: Frame) -> Next:
    _, k, loop, depth, scope, pattern, values, position, start, end = frame
    if not values[position : position + 1]:
        return k if all(map(loop.m.unify, start, end)) else None
    if type(pattern) is Var:
        inner = {**scope, pattern: values[position]}
    else:
        inner = {variable: fresh() for variable in variables(pattern)} | scope
        if not loop.m.attempt(substitute(pattern, inner), values[position]):
            return (_round, k, loop, depth, scope, pattern, values, position + 1, start, end)
    middle = [fresh() for _ in start]
    k = (_round, k, loop, depth, scope, pattern, values, position + 1, middle, end)
    return _enter(loop, depth + 1, inner, start, middle, k)


def _collection(term: Any) -> Sequence[Any]:
    term = deref(term)
    if not is_a(term, "..", 2):
        return items(term)
    start = deref(term[1])
    low, step = start[1:] if is_a(start, "..", 2) else (start, 1)
    low, step, high = (integer(evaluate(bound)) for bound in (low, step, term[2]))
    if step == 0:
        raise domain_error("step", step, "the step of a range cannot be 0")
    return range(low, high + (1 if step > 0 else -1), step)


@function("$collection/2", reserved=True)
def collection_items(m: Interpreter, term: Any) -> Any:
    values = _collection(term)
    return make_list(values) if type(values) is range else term


@function("$range/2", reserved=True)
def range_steps(m: Interpreter, term: Any) -> Any:
    values = _collection(term)
    if not isinstance(values, range):
        return None
    return "range", max(0, -((values.start - values.stop) // values.step)), values.start, values.step


@control("@=/2")
def comprehension(m: Interpreter, result: Any, term: Any, k: Frame) -> Next:
    """`List @= [Template : X in Collection, ..., Locals, Test]`: Template for each round that passes."""
    rest, collected = fresh(), fresh()
    if loop := comprehension_loop(term, rest, collected):
        return foreach(m, *loop, m.call(("=", [rest, collected], [NIL, result]), k))
    return k if m.unify(term, result) else None


def comprehension_loop(term: Any, rest: Any, collected: Any) -> list[Any]:
    """For a comprehension: the arguments of a `foreach` that fills `collected` as far as its tail `rest`."""
    found, tail = spine(term)
    if not (found and tail == NIL and is_a(found[0], ":", 2)):
        return []
    templates = [found[0][1]]
    first = deref(found[0][2])
    while is_a(first, ":", 2):  # the template may hold ":" too
        templates.append(first[1])
        first = deref(first[2])
    template = templates.pop()
    while templates:
        template = (":", templates.pop(), template)
    steps = [first, *found[1:]]
    header = [step for step in steps if is_a(step, "in", 2) or type(step) is list or step == NIL]
    tests = [step for step in steps if not any(step is part for part in header)]
    keep = ("=", ("^", rest, 0), make_list([template], ("^", rest, 1)))
    goal = (";", ("->", conjunction(tests), keep), ("=", ("^", rest, 0), ("^", rest, 1)))
    return [*header, ("ac", rest, collected), goal]
