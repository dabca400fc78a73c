"""Predicates that the compiler makes of loops and of goals in arguments, so that these are compiled too."""

from collections.abc import Sequence
from typing import Any

from genpuzzle.prolog.bodies import CONNECTIVES, conjunction
from genpuzzle.prolog.builtins.loops import read_header, with_states
from genpuzzle.prolog.emitter import Module
from genpuzzle.prolog.terms import NIL, compound, is_a, make_list, operands, variables


def is_settled(goal: Any) -> bool:
    """Not so if a variable may turn out to be the `If -> Then` before a `;`, or the whole goal."""
    return bytes not in map(type, operands(goal, ";"))


def lifted(module: Module, goal: Any) -> Any:
    """A single call that does what the goal does."""
    if is_a(goal, "^", 2):
        return "^", goal[1], lifted(module, goal[2])
    if type(goal) is not tuple or goal[0] not in CONNECTIVES or not is_settled(goal):
        return goal
    head = compound(module.global_name("$goal"), variables(goal))
    module.define(head, ("call", goal))
    return head


def recursion(module: Module, header: Sequence[Any], goal: Any) -> Any:
    """A goal that does what `foreach` does, by one recursive predicate for each iterator."""
    iterators, local, accumulators = read_header(header)
    names = [name for _, name, _ in accumulators]
    before, middle, after = ([module.variable() for _ in names] for _ in range(3))
    goal = with_states(goal, names, before, middle)
    own = {*local, *before, *middle, *variables(("", *(pattern for _, pattern, _ in iterators)))}
    outer = [variable for variable in variables(("", goal, *iterators[1:])) if variable not in own]

    def rounds(depth: int, known: list[bytes], start: list[Any], end: list[Any]) -> Any:
        """The loop from this iterator inward. The `known` variables come from further out."""
        if depth == len(iterators):
            return "call", goal
        _, pattern, collection = iterators[depth]
        item = pattern if type(pattern) is bytes else module.variable()
        shared = [variable for variable in known if variable != item]
        body = rounds(depth + 1, variables(("", *shared, pattern)), before, middle)
        if item is not pattern:
            skip = conjunction([("=", *states) for states in zip(middle, before)])
            body = ";", ("->", ("=", item, pattern), body), skip
        rest, count, step, following, *first = (module.variable() for _ in range(7))
        if is_a(collection, "..", 2):
            opening: Any = "$range", collection, ("range", *first)
            last, current, advanced = [0, item, step], [count, item, step], [rest, following, step]
            steps = [
                (">", count, 0),
                body,
                ("is", rest, ("-", count, 1)),
                ("is", following, ("+", item, step)),
            ]
        else:
            opening, first = ("$collection", collection, first[0]), first[:1]
            last, current, advanced, steps = [NIL], [make_list([item], rest)], [rest], [body]
        name = module.global_name("$loop")
        again = (name, *advanced, *shared, *middle, *after)
        module.define((name, *last, *shared, *before, *before), "true")
        module.define((name, *current, *shared, *before, *after), conjunction([*steps, again]))
        return ",", opening, (name, *first, *shared, *start, *end)

    return rounds(0, outer, [start for _, _, start in accumulators], names)
