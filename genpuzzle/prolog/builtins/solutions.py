"""All solutions"""

from typing import Any

from genpuzzle.prolog.arguments import items
from genpuzzle.prolog.arithmetic import evaluate, total
from genpuzzle.prolog.builtins.lists import ordered
from genpuzzle.prolog.errors import domain_error
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.order import sort_keys
from genpuzzle.prolog.registry import Interpreter, control, function
from genpuzzle.prolog.terms import NIL, copy, deref, fresh, is_a, make_list, parts, store, variables


@control("findall/3", reserved=True)
@control("findall/4")
def findall(m: Interpreter, template: Any, goal: Any, results: Any, *rest: Any) -> Next:
    """`findall(Template, Goal, List, Tail)`: a copy of Template for each solution. Tail is optional."""
    bag: list[Any] = []
    k = rest[-1]
    m.push(_deliver, k, m, bag, results, rest[0] if rest[1:] else NIL)
    return m.call(goal, (_collect, k, bag, template))


def _collect(frame: Frame) -> Next:
    frame[2].append(copy(frame[3]))
    return None


def _deliver(frame: Frame) -> Next:
    _, k, _, m, bag, results, tail = frame
    return k if m.unify(make_list(bag, tail), results) else None


@control("aggregate_all/3")
def aggregate_all(m: Interpreter, kind: Any, goal: Any, result: Any, k: Frame) -> Next:
    """`aggregate_all(Kind, Goal, Result)`. Kind is `count`, `sum(E)`, `max(E)`, `min(E)`,
    `max(E, Witness)`, `min(E, Witness)`, `bag(T)` or `set(T)`."""
    found = fresh()
    return findall(m, kind, goal, found, m.call(("$aggregate", parts(deref(kind))[0], found, result), k))


@function("$aggregate/3", reserved=True)
def aggregate(m: Interpreter, name: Any, instances: Any) -> Any:
    found, name = items(instances), deref(name)
    if name == "count":
        return len(found)
    if name not in ("sum", "max", "min", "bag", "set") or any(type(item) is not tuple for item in found):
        raise domain_error("aggregate", name, hint="use count, sum(E), max(E), min(E), bag(T) or set(T)")
    values = [deref(item[1]) for item in found]
    if name in ("bag", "set"):
        return make_list(values if name == "bag" else ordered(values, values, unique=True))
    numbers = [evaluate(value) for value in values]
    if name == "sum":
        return total(numbers)
    if not numbers:
        return None
    best = max(numbers) if name == "max" else min(numbers)
    return best if len(found[0]) == 2 else (name, best, *found[numbers.index(best)][2:])


@control("^/2")
def exists(m: Interpreter, _: Any, goal: Any, k: Frame) -> Next:
    """`X^Goal` calls Goal, and keeps `bagof` and `setof` from grouping by X."""
    return m.call(goal, k)


@control("bagof/3", reserved=True)
def bagof(m: Interpreter, template: Any, goal: Any, results: Any, k: Frame) -> Next:
    """Like `findall`, but gives a list for each value of the goal's other variables, and never `[]`."""
    hidden, goal = set(variables(template)), deref(goal)
    while is_a(goal, "^", 2):
        hidden.update(variables(goal[1]))
        goal = deref(goal[2])
    witness = ("witness", 0, *(variable for variable in variables(goal) if variable not in hidden))
    rows = fresh()
    return findall(m, (*witness, template), goal, rows, (_group, k, m, rows, [witness, results]))


def _group(frame: Frame) -> Next:
    _, k, m, listed, answer = frame
    rows = items(listed)
    stored = [store(row[:-1]) for row in rows]
    groups: dict[Any, tuple[Any, list[Any]]] = {}
    for row, (_, ground), key in zip(rows, stored, sort_keys([witness for witness, _ in stored])):
        first, templates = groups.setdefault(key, (row[:-1], []))
        if not ground:
            m.unify(first, row[:-1])
        templates.append(row[-1])
    found = [[witness, make_list(templates)] for witness, templates in groups.values()]
    return m.choose(answer, ordered(found, [witness for witness, _ in found]), k)  # type: ignore[no-any-return]


@control("setof/3", reserved=True)
def setof(m: Interpreter, template: Any, goal: Any, results: Any, k: Frame) -> Next:
    """Like `bagof`, with each list sorted and free of duplicates."""
    found = fresh()
    return bagof(m, template, goal, found, m.call(("sort", found, results), k))
