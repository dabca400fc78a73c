"""A second, faster translation of a clause that is a simple loop, such as

    scale([X|Xs], Factor, [Y|Ys]) :- Y is X * Factor, scale(Xs, Factor, Ys).

Each round first checks that its inputs have the expected shapes, and that all it will look at is
atomic. It then needs no variable, binding or choicepoint, and links its output cells directly.
The outputs are bound when a check fails, and the general translation takes over from there.
No goal can tell that they were bound late, since none has looked at anything that could hold them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from genpuzzle.prolog.arithmetic import COMPARISONS
from genpuzzle.prolog.body_compiler import BodyCompiler
from genpuzzle.prolog.builtins.inspection import TYPES
from genpuzzle.prolog.goals import Call, Cut, Goal, If, Mark, variables_of, walk
from genpuzzle.prolog.terms import spine, subterms, variables

DRAWS = {"msw", "random_int", "random_int_incl", "random_uniform"}
TESTS = {"==", "\\==", "true", "fail", *TYPES}


class NotSimple(Exception):
    pass


def simple_loop(
    clause: BodyCompiler, head: Sequence[Any], body: list[Goal], guard: int
) -> "LoopCompiler | None":
    """The loop with as many outputs as will work. `guard` counts the goals before a neck cut."""
    ends_in_itself = bool(body) and isinstance(body[-1], Call) and body[-1].key == clause.key
    if not (ends_in_itself and all(map(clause.is_inline, body[:-1]))):
        return None
    best = None
    outputs: list[int] = []
    for extra in ([], *([position] for position in reversed(range(len(head))))):
        try:
            best = LoopCompiler(clause, head, body, guard, outputs + extra)
            outputs += extra
        except NotSimple:
            pass
    return best


class LoopCompiler(BodyCompiler):
    def __init__(
        self, clause: BodyCompiler, head: Sequence[Any], body: list[Goal], guard: int, outputs: list[int]
    ) -> None:
        super().__init__(clause.module, clause.key, clause.not_inlined, clause.library)
        *self.goals, call = _without_cuts(body)
        assert isinstance(call, Call)
        self.guard = guard
        self.head, self.following = list(head), call.arguments
        self.outputs: dict[bytes, int] = {}  # the position of each output
        for position in outputs:
            self._claim(position)
        if any(map(self._has_effect, self.goals[:guard])):
            raise NotSimple
        self.inputs = [position for position in range(len(head)) if position not in outputs]
        given = [part for position in self.inputs for part in subterms(head[position]) if type(part) is bytes]
        if len(set(given)) < len(given):
            raise NotSimple
        self.given = set(given)
        self.checks: dict[bytes, bool] = {}  # what is looked at, and whether as a number
        self.unsafe: set[bytes] = set()
        self._round()  # once to find the checks

    def _claim(self, position: int) -> None:
        """Take an argument to be a list that each round adds to, by one goal `Output = [...|Rest]`."""
        output, rest = self.head[position], self.following[position]
        if type(output) is list:
            self.head[position] = b"#output%d" % position
            self.goals.append(Call("=", (self.head[position], output)))
            output = self.head[position]
        if type(output) is not bytes or type(rest) is not bytes:
            raise NotSimple
        additions = [goal for goal in walk(self.goals) if _adds(goal, output, rest)]
        terms = [goal.arguments for goal in walk(self.goals) if isinstance(goal, Call)]
        uses = Counter(
            part
            for arguments in (self.head, self.following, *terms)
            for part in subterms(("", *arguments))
            if type(part) is bytes
        )
        if not uses[output] == uses[rest] == len(additions) + 1 or _times(self.goals, output, rest) != 1:
            raise NotSimple
        self.outputs[output] = position

    def _has_effect(self, goal: Goal) -> bool:
        draws = any(isinstance(each, Call) and each.name in DRAWS for each in walk([goal]))
        return draws or not variables_of([goal]).isdisjoint(self.outputs)

    def source(self, applies: str, refresh: dict[int, list[str]]) -> list[str]:
        """`applies` tests that only this clause can match, given the lines that dereference each argument."""
        body, positions = self._round(), self.outputs.values()
        lasting = [variable for variable in self.checks if self._stays_atomic(variable)]
        checks = [
            f"if not {self._check(variable)}: break" for variable in self.checks if variable not in lasting
        ]
        conditions = [applies, *(f"t{at} is Var" for at in positions), *map(self._check, lasting)]
        self.lines = []
        with self.block(f"if {' and '.join(conditions)}:"):
            self.emit(*(f"first{at} = last{at} = [None, None]" for at in positions))
            with self.block("for _ in pace:"):
                self.emit(*self.unpacking, *checks, *body)
                changed = [refresh[at] for at in self.inputs if at in refresh and not self._is_constant(at)]
                self.emit(*(look for look, _ in changed), f"if {applies}: continue")
                self.emit(*(follow for _, follow in changed))
                self.emit(f"if not ({applies}): break")
            for at in positions:
                with self.block(f"if last{at} is not first{at}:"):
                    self.emit(f"rest = last{at}[1] = Var(); rest.ref = None")
                    self.failure = "return"
                    self.bind_or_unify(f"a{at}", f"first{at}[1]")
                    self.emit(f"a{at} = rest; first{at} = last{at} = None")
                    # Another argument may be the variable that was just bound.
                    self.emit(*(lines[-1] for other, lines in refresh.items() if other != at))
        return self.lines

    def _check(self, variable: bytes) -> str:
        name, kinds = self.name(variable), ("int", "float") if self.checks[variable] else ("str", "int")
        tests = [f"type({name}) is {kind}" for kind in kinds]
        return f"({' or '.join(tests)} or type({name} := deref({name})) in ({', '.join(kinds)}))"

    def _stays_atomic(self, variable: bytes) -> bool:
        """Whether it is an argument that need be checked only before the first round."""
        if variable not in self.head:
            return False
        following = self.following[self.head.index(variable)]
        return following == variable or (
            self.checks[variable] and type(following) is bytes and following in self.numeric
        )

    def _is_constant(self, position: int) -> bool:
        return type(self.head[position]) is bytes and self.following[position] == self.head[position]

    def _round(self) -> list[str]:
        self.lines, self.failure = [], "break"
        self.names = {self.head[at]: f"a{at}" for at in self.inputs if type(self.head[at]) is bytes}
        self.seen = {*self.names, *self.outputs, *(self.following[at] for at in self.outputs.values())}
        for at in self.inputs:
            if type(self.head[at]) is not bytes:
                self.take_apart(self.head[at], f"a{at}", 0)
        self.unpacking, self.lines = self.lines, []
        self.numeric = {variable for variable, is_number in self.checks.items() if is_number}
        self.atomic = set(self.checks) - self.numeric
        for position, goal in enumerate(self.goals):
            self.failure = "break" if position < self.guard else "return"
            self.inline([goal], variables_of([*self.goals[position + 1 :], Call("", self.following)]))
        self.move({f"a{at}": self.build(self.following[at]) for at in self.inputs})
        return self.lines

    # Overriding whatever would create or bind a variable

    def create(self, wanted: Iterable[bytes]) -> None:
        if not self.seen.issuperset(wanted):
            raise NotSimple

    def match(self, pattern: Any, source: str, depth: int = 0) -> None:
        if depth and type(pattern) is not bytes:
            self.emit(f"if type({source}) is Var: {source} = deref({source})")
            self.require(self.has_shape(pattern, source, f"type({source})"))
            self.take_apart(pattern, source, depth)
        elif self.is_new(pattern):
            super().match(pattern, source)
        else:
            raise NotSimple

    def builtin(self, goal: Call) -> None:
        match goal.written():
            case ["=", bytes(output), cells] if output in self.outputs:
                last = f"last{self.outputs[output]}"
                self.emit(*(f"{last}[1] = {last} = [{self.build(item)}, None]" for item in spine(cells)[0]))
                return
            case ["=", left, right] if self.is_new(left) or self.is_new(right):
                if (self.given | self.unsafe).intersection(variables([left, right])):
                    self.unsafe.add(left if self.is_new(left) else right)
            case ["=", left, right] if not {type(left), type(right)} & {tuple, list}:
                self._look_at([left, right], as_number=False)
                goal = Call("==", (left, right))
            case ["is", _, expression]:
                self._look_at([expression], as_number=True)
            case [name, *inputs, _] if name in DRAWS:
                self._look_at(inputs, as_number=False)
            case [name, *inputs] if name in TESTS or name in COMPARISONS:
                self._look_at(inputs, as_number=name in COMPARISONS)
            case _:
                raise NotSimple
        super().builtin(goal)

    def _look_at(self, terms: list[Any], as_number: bool) -> None:
        for variable in variables(("", *terms)):
            if variable in self.unsafe:
                raise NotSimple
            if variable in self.given:
                self.checks[variable] = as_number or self.checks.get(variable, False)


def _without_cuts(goals: list[Goal]) -> list[Goal]:
    """A round leaves no choicepoint, so it has nothing to cut."""
    return [
        If(*map(_without_cuts, goal)) if isinstance(goal, If) else goal
        for goal in goals
        if not isinstance(goal, Mark | Cut)
    ]


def _adds(goal: Goal, output: bytes, rest: bytes) -> bool:
    if not (isinstance(goal, Call) and goal.key == ("=", 2)):
        return False
    return bool(goal.arguments[0] == output and spine(goal.arguments[1])[1] == rest)


def _times(goals: Sequence[Goal], output: bytes, rest: bytes) -> int:
    """How often the goals add to an output, which must not depend on the branches taken."""
    times = 0
    for goal in goals:
        if isinstance(goal, If):
            condition, then, otherwise = (_times(part, output, rest) for part in goal)
            if condition or then != otherwise:
                raise NotSimple
            times += then
        times += _adds(goal, output, rest)
    return times
