"""PRISM's switches: named random choices, declared by `values/2,3`."""

from itertools import accumulate, compress
from typing import Any

from genpuzzle.prolog import distributions
from genpuzzle.prolog.clauses import Clause, Table
from genpuzzle.prolog.errors import domain_error, error, instantiation_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.machine import SOLVED
from genpuzzle.prolog.order import identical, sort_key, sort_keys
from genpuzzle.prolog.registry import Interpreter
from genpuzzle.prolog.terms import Var, copy, deref, fresh, is_a, is_ground

MAX_REMEMBERED_OUTCOMES = 2_000_000
MAX_REMEMBERED_REMAINDER = 4  # n outcomes have about n! remainders


class Switch:
    __slots__ = ("distinct", "fixed", "outcomes", "remainders", "total", "totals", "weights")

    def __init__(self, outcomes: list[Any], weights: list[Any], fixed: bool) -> None:
        self.outcomes = outcomes
        self.weights = weights
        self.fixed = fixed
        self.totals = list(accumulate(weights))
        self.total = self.totals.pop() if weights else 0
        self.distinct: bool | None = None  # whether no outcome is repeated, once that matters
        self.remainders: list[Switch | None] = [None] * len(outcomes)

    def without(self, position: int) -> "Switch":
        """What `soft_msw` has left to draw from after that outcome and its equals."""
        outcomes, weights = self.outcomes.copy(), self.weights.copy()
        outcome, weight = outcomes.pop(position), weights.pop(position)
        if self.distinct is None:
            self.distinct = len(set(sort_keys(self.outcomes))) == len(self.outcomes)
        if not self.distinct:
            kept = [other != weight or not identical(each, outcome) for each, other in zip(outcomes, weights)]
            outcomes, weights = list(compress(outcomes, kept)), list(compress(weights, kept))
        reserve(len(outcomes) * 50)
        rest = Switch(outcomes, weights, self.fixed)
        if self.distinct:
            rest.distinct = True
        if len(self.outcomes) <= MAX_REMEMBERED_REMAINDER:
            self.remainders[position] = rest
        return rest


def switch_key(name: Any) -> Any:
    """A hashable value for a switch's name. The usual names, such as `out(s0)`, are their own."""
    while type(name) is Var and name.ref is not None:
        name = name.ref
    if type(name) is not tuple:
        return name if type(name) is str else sort_key(name)
    for part in name:
        if type(part) is not str and type(part) is not int:
            name = tuple(map(deref, name))
            return name if set(map(type, name)) <= {str, int} else sort_key(name)
    return name


class Switches:
    def __init__(self, machine: Interpreter) -> None:
        self.machine = machine
        self.declarations = Table()
        """Clauses with the head `values(Name, Outcomes)`."""
        self.settings: dict[Any, tuple[list[Any], bool]] = {}
        """The weights that have been set, and whether they are fixed."""
        self.saved = self.settings.copy()
        self.known: dict[Any, Switch] = {}
        """Switches whose declaration would give the same outcomes if it were run again."""
        self.known_outcomes = 0

    def forget_declarations(self) -> None:
        self.known.clear()
        self.known_outcomes = 0

    def checkpoint(self) -> None:
        self.saved = self.settings.copy()

    def roll_back(self) -> None:
        for key, setting in self.settings.items():
            if self.saved.get(key) is not setting:
                self.known.pop(key, None)
        self.settings = self.saved.copy()

    def find(self, name: Any) -> Switch:
        key = name if type(name) is str else switch_key(name)
        if key in self.known:
            return self.known[key]
        machine = self.machine
        before = machine.effects, machine.generator.draws
        outcomes = self._outcomes(name)
        weights, fixed = self.settings.get(key, ([], False))
        if len(weights) != len(outcomes):
            weights = distributions.weights("uniform", len(outcomes), for_switch=True)
        switch = Switch(outcomes, weights, fixed)
        if before == (machine.effects, machine.generator.draws):
            if self.known_outcomes > MAX_REMEMBERED_OUTCOMES:
                self.forget_declarations()
            self.known[key] = switch
            self.known_outcomes += len(outcomes) + 10
        return switch

    def _outcomes(self, name: Any) -> list[Any]:
        machine, declared = self.machine, fresh()
        if not is_ground(name):
            raise instantiation_error(f"the switch {machine.brief(name)} holds an unbound variable")
        if not machine.proceed(machine.new_run(), machine.call(("$values", name, declared), SOLVED)):
            raise error(("existence_error", "switch", name))
        outcomes = distributions.outcomes(declared)
        if not outcomes:
            problem = f"the switch {machine.brief(name)} has no outcomes"
            raise domain_error("non_empty_list", declared, problem, "check its values/2 declaration")
        return outcomes

    def set(self, name: Any, distribution: Any, *, fix: bool = False) -> None:
        self.machine.effects += 1
        switch = self.find(name)
        if fix or not switch.fixed:
            weights = distributions.weights(distribution, len(switch.outcomes), for_switch=True)
            self.settings[switch_key(name)] = weights, fix
            self.known.pop(switch_key(name), None)

    def install(self, declaration: Clause) -> None:
        """Set the distribution of a `values/3` clause, unless its switch has variables."""
        name = copy(declaration.arguments[0])
        if not is_ground(name):
            return
        head, body = copy(("", declaration.head, declaration.body))[1:]
        if body == "true" or self.machine.succeeds(body):
            distribution, mode = deref(head[3]), "set"
            if is_a(distribution, "@", 2) and deref(distribution[1]) in ("set", "fix"):
                distribution, mode = distribution[2], deref(distribution[1])
            self.set(name, distribution, fix=mode == "fix")
