"""Python source for the goals of a clause.

Goals that cannot leave a choicepoint run *inline*. Any other call ends the Python function, and
the goals after it become a new function, reached through a frame that holds their variables.
"""

from collections.abc import Callable, Container
from typing import Any

from genpuzzle.prolog.arithmetic import COMPARISONS
from genpuzzle.prolog.builtins import BUILTINS
from genpuzzle.prolog.builtins.inspection import TYPES
from genpuzzle.prolog.emitter import Emitter, Module
from genpuzzle.prolog.goals import (
    BAG_GOALS,
    FAIL,
    TRUE,
    Call,
    Cut,
    Goal,
    If,
    Mark,
    Or,
    Reducer,
    variables_of,
    walk,
)
from genpuzzle.prolog.registry import Key, Kind
from genpuzzle.prolog.runtime import python_name

UNDO = "while len(trail) > {}: trail.pop().ref = None"


class BodyCompiler(Emitter):
    def __init__(
        self, module: Module, key: Key, not_inlined: Container[Key], library: Container[Key]
    ) -> None:
        super().__init__(module)
        self.key = key
        self.not_inlined = not_inlined
        self.library = library
        self.reducer = Reducer(module, not_inlined)
        self.repeat: Callable[[list[str]], None] | None = None
        """Within the predicate's entry function: emits a call of the predicate as a jump."""
        self.postponed: list[tuple[str, list[str], set[bytes], set[bytes], list[Goal]]] = []

    def is_inline(self, goal: Goal) -> bool:
        if isinstance(goal, Call):
            if goal.key in BAG_GOALS:
                return True
            builtin = BUILTINS.get(goal.key)
            return bool(builtin and builtin.kind != Kind.CONTROL and goal.key not in self.not_inlined)
        if isinstance(goal, If):
            return self.is_shallow(goal.condition) and all(map(self.is_inline, goal.then + goal.otherwise))
        return not isinstance(goal, Or)

    def is_shallow(self, goals: list[Goal]) -> bool:
        """Whether the goals can be tried, and undone, without a choicepoint."""
        return all(map(self.is_inline, goals)) and all(isinstance(goal, Call) for goal in walk(goals))

    def finish(self, goals: list[Goal]) -> None:
        """Emit the goals, and then go on with `k`."""
        for position, goal in enumerate(goals):
            rest = goals[position + 1 :]
            if goal == FAIL:
                return self.emit("return")
            if self.is_inline(goal):
                self.inline([goal], variables_of(rest) if isinstance(goal, If) else set())
            elif isinstance(goal, Call):
                return self._call(goal, rest)
            else:
                assert isinstance(goal, If | Or)
                return self._branch(goal, rest)
        return self.emit("return k")

    def continuations(self) -> list[str]:
        """The functions that `finish` has left for later."""
        self.lines, self.depth, self.repeat = [], 0, None
        while self.postponed:
            function, opening, self.seen, self.numeric, goals = self.postponed.pop()
            with self.block(f"def {function}(frame):"):
                self.emit(*opening)
                self.finish(goals)
        return self.lines

    def _frame(self, goals: list[Goal], *mark: str, results: Container[bytes] = ()) -> str:
        """An expression for the frame that runs the goals, by when the `results` will likely be bound."""
        function = self.module.global_name("resume")
        saved = variables_of(goals) & self.seen
        names = [self.name(variable) for variable in sorted(saved)]
        opening = [f"{', '.join(['_', 'k', *('_' for _ in mark), *names])} = frame"]
        for variable, name in zip(sorted(saved), names):
            if variable in results:
                opening.append(f"if {name}.ref is not None: {name} = {name}.ref")
        self.postponed.append((function, opening, saved, self.numeric & saved, goals))
        return f"({', '.join([function, 'k', *mark, *names])})"

    def _call(self, goal: Call, rest: list[Goal]) -> None:
        results = variables_of([goal]) - self.seen
        arguments = [self.build(argument) for argument in goal.arguments]
        is_ours = goal.key in BUILTINS or goal.key in self.library or goal.key in self.module.auxiliaries
        if not rest and goal.key != self.key and is_ours:
            rest = [TRUE]  # leaves a frame, by which an error in there can name this rule
        k = self._frame(rest, results=results) if rest else "k"
        if self.repeat and goal.key == self.key:
            return self.repeat([*arguments, k])
        self.module.calls.add(goal.key)
        if self.repeat:
            self.module.nested_calls.add(goal.key)
        function = python_name("nest" if self.repeat else "call", goal.key)
        return self.emit(f"return {function}({', '.join([*arguments, k])})")

    def _branch(self, goal: If | Or, rest: list[Goal]) -> None:
        *_, first, second = goal
        condition = goal.condition if isinstance(goal, If) else []
        if first[-1:] == [FAIL]:
            second = second + rest
        elif second[-1:] == [FAIL]:
            first = first + rest
        elif rest:
            self.create(variables_of([goal]) & variables_of(rest))
            self.emit(f"k = {self._frame(rest)}")
        if isinstance(goal, If) and self.is_shallow(condition):
            return self._decide(condition, lambda: self.finish(first), lambda: self.finish(second))
        if isinstance(goal, If):
            height = self.reducer.variable()
            self.inline([Mark(height)], set())
            first = [*condition, Cut(height), *first]
        if second != [FAIL]:
            self.emit(f"choices.append({self._frame(second, 'len(trail)')})")
        return self.finish(first)

    def attempt(self, emit_goals: Callable[[], None], mark: str, keep_mark: bool = False) -> tuple[str, bool]:
        """Emit goals that may fail without leaving the function.

        The result is a test of their success, and whether they must be undone to `mark` if not.
        """
        outer = self.lines, self.failure, self.may_bind
        self.lines, self.failure, self.may_bind = [], "break", False
        emit_goals()
        lines, may_bind = self.lines, self.may_bind
        self.lines, self.failure, self.may_bind = outer[0], outer[1], outer[2] or may_bind
        if may_bind or keep_mark:
            self.emit(f"{mark} = len(trail)")
        tests = [line.strip().removeprefix("if not ").removesuffix(": break") for line in lines]
        if all(line.lstrip().startswith("if not (") for line in lines):
            return " and ".join(tests) or "True", may_bind
        success = self.temporary("False")
        with self.block("while True:"):
            self.lines += ["    " + line for line in lines]
            self.emit(f"{success} = True", "break")
        return success, may_bind

    def _decide(self, condition: list[Goal], then: Callable[[], None], otherwise: Callable[[], None]) -> None:
        seen, numeric, mark = set(self.seen), set(self.numeric), self.temporary()
        success, may_bind = self.attempt(lambda: self.inline(condition, None), mark)
        with self.block(f"if {success}:"):
            then()
        seen, numeric, self.seen, self.numeric = self.seen, self.numeric, seen, numeric
        with self.block("else:"):
            if may_bind:
                self.emit(UNDO.format(mark))
            otherwise()
        self.seen &= seen
        self.numeric &= numeric

    def inline(self, goals: list[Goal], later: set[bytes] | None) -> None:
        """Emit inline goals. `later` holds the variables needed after them; None means any."""
        for position, goal in enumerate(goals):
            if isinstance(goal, Call):
                self.builtin(goal)
            elif isinstance(goal, Mark):
                self.emit(f"{self.introduce(goal.height)} = len(choices)")
            elif isinstance(goal, Cut):
                self.emit(f"del choices[{self.name(goal.height)}:]")
            elif isinstance(goal, If):
                self._inline_if(goal, None if later is None else later | variables_of(goals[position + 1 :]))

    def _inline_if(self, goal: If, later: set[bytes] | None) -> None:
        shared = variables_of([goal]) if later is None else variables_of([goal]) & later

        def branch(goals: list[Goal]) -> None:
            self.inline(goals, shared)
            self.create(shared)

        self._decide(goal.condition, lambda: branch(goal.then), lambda: branch(goal.otherwise))

    def builtin(self, goal: Call) -> None:
        match goal.written():
            case ["true"]:
                pass
            case ["fail" | "false"]:
                self.require("False")
            case ["=", left, right]:
                self.unify(left, right)
            case ["is", result, expression]:
                value = self.number(expression)
                if self.is_new(result):
                    self.numeric.add(result)
                self.match(result, value)
            case [name, left, right] if name in COMPARISONS:
                self.require(f"{self.number(left)} {COMPARISONS[name]} {self.number(right)}")
            case ["==" | "\\==" as name, left, right]:
                self.require(("" if name == "==" else "not ") + self._identical(left, right))
            case [name, term] if name in TYPES:
                kinds = [kind.__name__ for kind in TYPES[name]]
                test = f"in ({', '.join(kinds)})" if kinds[1:] else f"is {kinds[0]}"
                self.require(f"type({self.dereferenced(term)}) {test}")
            case ["$bag", bag]:
                self.match(bag, "[]")
            case ["$add", bag, template]:
                self.emit(f"{self.build(bag)}.append(copy({self.build(template)}))")
            case ["$items", bag, results]:
                self.match(results, f"make_list({self.build(bag)})")
            case ["msw", switch, outcome]:
                self.match(outcome, self._draw(switch))
            case _:
                self._python_builtin(goal)

    def _identical(self, left: Any, right: Any) -> str:
        if str in (type(left), type(right)) or all(map(self._is_atomic, (left, right))):
            return f"{self.dereferenced(left)} == {self.dereferenced(right)}"
        return f"identical({self.build(left)}, {self.build(right)})"

    def _is_atomic(self, term: Any) -> bool:
        return type(term) in (str, int) or (type(term) is bytes and term in self.atomic)

    def _draw(self, switch: Any) -> str:
        """An expression for `msw`, which does the builtin's work itself if the switch is known."""
        self.module.inlined.add(("msw", 2))
        name = self.build(switch)
        general = f"{python_name('do', ('msw', 2))}({name})"
        pieces = switch[1:] if type(switch) is tuple else [switch]
        unsure = [piece for piece in pieces if not self._is_atomic(piece)]
        if any(type(piece) is not bytes for piece in unsure):
            return general
        plain = {piece: self.temporary(self.dereferenced(piece)) for piece in unsure}
        key = ", ".join(plain.get(piece) or self.build(piece) for piece in pieces)
        key = f"({switch[0]!a}, {key})" if type(switch) is tuple else key
        found, outcome = self.temporary(), self.temporary()
        tests = [f"(type({piece}) is str or type({piece}) is int)" for piece in plain.values()]
        tests += [f"({found} := switches.get({key}))", "generator.draws < run.draw_limit"]
        with self.block(f"if {' and '.join(tests)}:"):
            self.emit("generator.draws += 1")
            self.emit(f"{outcome} = {found}.outcomes[bisect({found}.totals, uniform() * {found}.total)]")
        self.emit(f"else: {outcome} = {general}")
        return outcome

    def _python_builtin(self, goal: Call) -> None:
        self.module.inlined.add(goal.key)
        function = python_name("do", goal.key)
        self.may_bind = True
        if BUILTINS[goal.key].kind == Kind.TEST:
            self.require(f"{function}({self.build_all(goal.arguments)})")
        else:
            result = self.temporary(f"{function}({self.build_all(goal.arguments[:-1])})")
            self.require(f"{result} is not None")
            self.match(goal.arguments[-1], result)
