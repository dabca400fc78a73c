"""Switches and random draws"""

from bisect import bisect
from typing import Any

from genpuzzle.prolog import distributions
from genpuzzle.prolog.arguments import integer, items, number
from genpuzzle.prolog.arithmetic import total
from genpuzzle.prolog.errors import domain_error
from genpuzzle.prolog.limits import Exceeded
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.registry import Builtin, Interpreter, Kind, control, function, test
from genpuzzle.prolog.terms import Var, deref, make_list


def _odds(weights: list[Any], position: int) -> str:
    return f"p = {weights[position] / (total(weights) or 1):.4g}, 1 of {len(weights)}"


def _trace(m: Interpreter, name: str, outcome: Any, odds: str) -> Any:
    if m.trace:
        m.trace(f"{name} = {m.brief(outcome)}  ({odds})")
    return outcome


@function("msw/2", reserved=True)
def msw(m: Interpreter, name: Any) -> Any:
    """`msw(Switch, Outcome)`: one draw from a switch. Backtracking never draws again."""
    switch = m.switches.find(name)
    position = bisect(switch.totals, m.generator.uniform() * switch.total)
    if m.trace:
        _trace(m, f"msw {m.brief(name)}", switch.outcomes[position], _odds(switch.weights, position))
    return switch.outcomes[position]


def _msw_or_each(m: Interpreter, name: Any, outcome: Any, k: Frame) -> Next:
    if m.run.mass is None:
        return k if m.unify(msw(m, name), outcome) else None
    return _each_outcome((_each_outcome, k, len(m.trail), m, m.switches.find(name), outcome, 0))


def _each_outcome(frame: Frame) -> Next:
    """Within `prob/2`, a switch takes every outcome in turn."""
    _, k, _, m, switch, outcome, position = frame
    if position + 1 < len(switch.outcomes):
        m.choices.append((*frame[:-1], position + 1))
    m.assign(m.run, "mass", m.run.mass * switch.weights[position])
    return k if m.unify(switch.outcomes[position], outcome) else None


@control("soft_msw/2", reserved=True)
def soft_msw(m: Interpreter, name: Any, outcome: Any, k: Frame) -> Next:
    """Like `msw`, but backtracking draws again among the outcomes not yet tried."""
    if m.run.mass is not None:
        return _msw_or_each(m, name, outcome, k)
    while type(outcome) is Var and outcome.ref is not None:
        outcome = outcome.ref
    return _draw_softly((None, k, len(m.trail), m, name, m.switches.find(name), None, outcome))


def _draw_softly(frame: Frame) -> Next:
    """`tried` is the position of the last outcome drawn from the switch, if any."""
    _, k, mark, m, name, switch, tried, outcome = frame
    generator = m.generator
    if tried is not None:
        switch = switch.remainders[tried] or switch.without(tried)
    if not switch.total:
        return None
    if generator.draws >= m.run.draw_limit:
        raise Exceeded("max_draws")
    generator.draws += 1
    position = bisect(switch.totals, generator.twister.random() * switch.total)
    if tried is not None:
        generator.backtracks += 1
    if m.trace:
        event = "soft_msw" if tried is None else "retry soft_msw"
        _trace(m, f"{event} {m.brief(name)}", switch.outcomes[position], _odds(switch.weights, position))
    if switch.totals:
        m.choices.append((_draw_softly, k, mark, m, name, switch, position, outcome))
    if type(outcome) is not Var or m.run.constraints:
        return k if m.unify(switch.outcomes[position], outcome) else None
    outcome.ref = switch.outcomes[position]
    m.trail.append(outcome)
    return k  # type: ignore[no-any-return]


@test("set_sw/1,2", reserved=True)
def set_sw(m: Interpreter, name: Any, distribution: Any = "uniform") -> bool:
    """`set_sw(Switch, Distribution)`: a list of weights, `0.2+0.8`, `1:3` or `uniform`."""
    m.switches.set(name, distribution)
    return True


@test("fix_sw/1,2")
def fix_sw(m: Interpreter, name: Any, *distribution: Any) -> bool:
    """Sets or keeps a distribution, and makes later calls of `set_sw` do nothing."""
    m.switches.set(name, *distribution or [make_list(m.switches.find(name).weights)], fix=True)
    return True


@function("get_sw/2", reserved=True)
def get_sw(m: Interpreter, name: Any) -> Any:
    """`get_sw(Switch, [Status, Outcomes, Probabilities])`. Status is `fixed` or `unfixed`."""
    m.effects += 1
    switch = m.switches.find(name)
    status = "fixed" if switch.fixed else "unfixed"
    return make_list([status, make_list(switch.outcomes), make_list(switch.weights)])


@control("$values/2", reserved=True)
def declared(m: Interpreter, name: Any, outcomes: Any, k: Frame) -> Next:
    return m.resolve(m.switches.declarations, (name, outcomes), k)


@function("expand_values/2 $expand_values/2")
def expand_values(m: Interpreter, outcomes: Any) -> Any:
    """A list of outcomes with its ranges, such as `1-10` and `0-20@5`, written out."""
    return make_list(distributions.outcomes(outcomes))


@control("sample/1")
def sample(m: Interpreter, goal: Any, k: Frame) -> Next:
    """Calls the goal."""
    return m.call(goal, k)


@control("prob/2")
def prob(m: Interpreter, goal: Any, probability: Any, k: Frame) -> Next:
    """`prob(Goal, P)`: the sum, over all derivations of Goal, of the product of their `msw` odds."""
    m.database.replace_builtin(("msw", 2), Builtin(_msw_or_each, Kind.CONTROL))
    masses: list[float] = []  # holds the sum, once there is a derivation
    m.push(_total_mass, k, m, masses, probability)
    m.assign(m.run, "mass", 1.0)
    return m.call(goal, (_add_mass, k, m, masses))


def _add_mass(frame: Frame) -> Next:
    _, _, m, masses = frame
    masses[:] = [total(masses) + m.run.mass]
    return None


def _total_mass(frame: Frame) -> Next:
    _, k, _, m, masses, probability = frame
    return k if masses and m.unify(masses[0], probability) else None


@test("random_set_seed/1", reserved=True)
def random_set_seed(m: Interpreter, seed: Any) -> bool:
    """Seeds the generator with an integer, or with a list of them."""
    m.effects += 1
    if type(deref(seed)) is list:
        m.generator.seed_by_array([integer(key) for key in items(seed)])
    else:
        m.generator.seed(integer(seed))
    return True


@function("random_uniform/1,2,3", reserved=True)
def random_uniform(m: Interpreter, *bounds: Any) -> Any:
    """`random_uniform(Low, High, X)`: a float. Low is 0 and High is 1 if left out."""
    low, high = (0, *map(number, bounds))[-2:] if bounds else (0, 1)
    return _trace(m, "random_uniform", m.generator.uniform() * (high - low) + low, "uniform")


@function("random_gaussian/1,3", reserved=True)
def random_gaussian(m: Interpreter, mean: Any = 0, deviation: Any = 1) -> Any:
    """`random_gaussian(Mean, Deviation, X)`: a normal deviate. They are 0 and 1 if left out."""
    m.effects += 1
    mean, deviation = number(mean), number(deviation)
    return _trace(m, "random_gaussian", m.generator.gaussian() * deviation + mean, "normal")


def _random_integer(m: Interpreter, name: str, low: int, high: int) -> Any:
    if low > high:
        raise domain_error("non_empty_range", ("..", low, high), "there is no integer in the range")
    value = low + m.generator.below(high - low + 1)
    return _trace(m, name, value, f"1 of {m.brief(high - low + 1)}") if m.trace else value


@function("random_int/2,3", reserved=True)
def random_int(m: Interpreter, *bounds: Any) -> Any:
    """`random_int(Low, High, X)`: an integer from Low, or 0, up to but not including High."""
    low, high = (0, *bounds)[-2:]
    return _random_integer(m, "random_int", integer(low), integer(high) - 1)


@function("random_int_incl/3", reserved=True)
@function("random_between/3")
def random_int_incl(m: Interpreter, low: Any, high: Any) -> Any:
    """The same, including both ends."""
    return _random_integer(m, "random_int_incl", integer(low), integer(high))


@function("random_int_excl/3", reserved=True)
def random_int_excl(m: Interpreter, low: Any, high: Any) -> Any:
    """The same, including neither end."""
    return _random_integer(m, "random_int_excl", integer(low) + 1, integer(high) - 1)


def _some(found: list[Any], term: Any) -> list[Any]:
    if not found:
        raise domain_error("non_empty_list", term, "there is nothing to choose from")
    return found


@function("random_select/2,3", reserved=True)
def random_select(m: Interpreter, listed: Any, distribution: Any = "uniform") -> Any:
    """`random_select(List, Distribution, X)`: one item, by odds computed at run time. Distribution is
    optional, and a list must sum to 1."""
    outcomes = _some(distributions.outcomes(listed), listed)
    weights = distributions.weights(distribution, len(outcomes), for_switch=False)
    is_uniform, last = deref(distribution) == "uniform", len(outcomes) - 1
    rest = m.generator.uniform() * (len(weights) if is_uniform else total(weights))
    position = min(int(rest), last) if is_uniform else 0  # as far as taking off weights of 1 would get
    rest -= position
    while position < last and rest >= weights[position]:
        rest -= weights[position]
        position += 1
    if m.trace:
        _trace(m, "random_select", outcomes[position], _odds(weights, position))
    return outcomes[position]


@function("random_shuffle/2", reserved=True)
def random_shuffle(m: Interpreter, listed: Any) -> Any:
    """The items in random order."""
    found = _some(items(listed), listed)
    return _trace(m, "random_shuffle", make_list(m.generator.shuffle(found, len(found))), "any order")


@function("random_multiselect/3", reserved=True)
def random_multiselect(m: Interpreter, listed: Any, count: Any) -> Any:
    """`random_multiselect(List, N, Items)`: N of the items, in their order."""
    found, count = _some(items(listed), listed), integer(count)
    if not 1 <= count <= len(found):
        raise domain_error("sample_size", count, f"cannot choose {m.brief(count)} of {len(found)} items")
    steps = min(count, len(found) - count)
    positions = m.generator.shuffle(list(range(len(found))), steps)
    chosen = sorted(positions[:steps] if steps == count else positions[steps:])
    return _trace(
        m, "random_multiselect", make_list([found[at] for at in chosen]), f"{count} of {len(found)}"
    )
