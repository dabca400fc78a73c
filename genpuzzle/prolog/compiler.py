"""Compiles a predicate to Python.

Its entry function tries the clauses in turn. Cheap tests on the arguments skip the clauses that
cannot match. A choicepoint is made only after the head and the first goals have succeeded, and only
if those tests leave a later clause in the running. A call of the predicate itself is a jump.
"""

from collections.abc import Container
from itertools import takewhile
from typing import Any

from genpuzzle.prolog.arithmetic import COMPARISONS
from genpuzzle.prolog.body_compiler import UNDO, BodyCompiler
from genpuzzle.prolog.clauses import Clause
from genpuzzle.prolog.emitter import Module
from genpuzzle.prolog.goals import Call, Cut, Goal, Mark, variables_of, walk
from genpuzzle.prolog.loop_compiler import simple_loop
from genpuzzle.prolog.registry import Key
from genpuzzle.prolog.runtime import Compiled
from genpuzzle.prolog.terms import NIL, parts

MAX_LOOKAHEAD = 4
MAX_GOALS = 500
CUT = Cut(b"#cut")


def compile_predicate(
    key: Key, clauses: list[Clause], label: str, not_inlined: Container[Key], library: Container[Key]
) -> Compiled | None:
    """None if the clauses are too long or too deeply nested for Python."""
    module = Module(label)
    try:
        compilers = [ClauseCompiler(module, key, not_inlined, library, clause) for clause in clauses]
        if any(len(list(walk(clause.body))) > MAX_GOALS for clause in compilers):
            return None
        lines = predicate_source(compilers)
        code = compile("\n".join(line for _, line in lines), f"<rules {label}>", "exec")
    except (RecursionError, SyntaxError, MemoryError):
        return None
    links = sorted(module.inlined), sorted(module.calls), sorted(module.nested_calls)
    return code, module.constants, module.auxiliaries, *links, [number for number, _ in lines]


def predicate_source(clauses: list["ClauseCompiler"]) -> list[tuple[int, str]]:
    """Lines of Python, each with the number of the clause that it came from."""
    label, arity = clauses[0].module.label, len(clauses[0].head)
    arguments = [f"a{position}" for position in range(arity)]
    retries = not all(clause.commits for clause in clauses[:-1])
    tested = sorted({position for clause in clauses for position in clause.tested})
    refresh = {position: _dereference(f"a{position}", f"t{position}") for position in tested}
    body = [(0, line) for lines in refresh.values() for line in lines]
    for number, clause in enumerate(clauses):
        body += [(number, line) for line in clause.fast_path(clauses, retries, refresh)]
    for number, clause in enumerate(clauses):
        body += [(number, line) for line in clause.entry(number, clauses[number + 1 :], retries)]
    body = [(0, "    while True:"), *((number, "        " + line) for number, line in body)]
    parameters = ", ".join([*arguments, "k"])
    lines = [(0, f"def enter_{label}({parameters}{', first=0' * retries}):"), *body]
    if retries:
        last = len(clauses) - 1
        lines.append((last, f"def retry_{label}(frame):"))
        lines.append((last, f"    {', '.join(['_, k, _, first', *arguments])} = frame"))
        lines.append((last, f"    return enter_{label}({parameters}, first)"))
    for number, clause in enumerate(clauses):
        lines += [(number, line) for line in clause.continuations()]
    return lines


def _dereference(argument: str, kind: str) -> list[str]:
    step = f"{argument} = {argument}.ref; {kind} = type({argument})"
    return [f"{kind} = type({argument})", f"while {kind} is Var and {argument}.ref is not None: {step}"]


class ClauseCompiler(BodyCompiler):
    def __init__(
        self, module: Module, key: Key, not_inlined: Container[Key], library: Container[Key], clause: Clause
    ) -> None:
        super().__init__(module, key, not_inlined, library)
        self.head = clause.arguments
        self.body = self.reducer.goals(clause.body, CUT.height)
        self.guard = list(takewhile(lambda goal: self.is_shallow([goal]), self.body))
        self.commits = [type(goal) for goal in self.body[len(self.guard) :][:1]] == [Cut]
        self.shapes = {position: part for position, part in enumerate(self.head) if type(part) is not bytes}
        self.tested = set(self.shapes)
        self.positions: dict[bytes, int] = {}
        for position, part in enumerate(self.head):
            if type(part) is bytes and part not in self.positions:
                self.positions[part] = position
                self.names[part] = f"a{position}"
        self.comparisons = list(takewhile(bool, map(self._comparison_test, self.guard)))
        self.loop = simple_loop(self, self.head, self.body, len(self.guard) * self.commits)
        self.tested.update(self.loop.outputs.values() if self.loop else ())

    def tests(self, taken: Container[int] = ()) -> list[str]:
        """Cheap conditions for the clause to apply, except on the shapes `taken` for granted."""
        return [self._may_fit(at) for at in self.shapes if at not in taken] + self.comparisons

    def _may_fit(self, at: int) -> str:
        shape = self.shapes[at]
        if type(shape) is str and shape != NIL:  # its rivals will be atoms too, which compare quickly
            return f"(a{at} == {self.module.constant(shape)} or t{at} is Var)"
        return f"({self.has_shape(shape, f'a{at}', f't{at}')} or t{at} is Var)"

    def _comparison_test(self, goal: Any) -> str:
        """For a comparison of plain arguments: a test that is false only if the goal would fail."""
        if not (isinstance(goal, Call) and goal.name in COMPARISONS and len(goal.arguments) == 2):
            return ""
        if not all(
            type(side) is int or (type(side) is bytes and side in self.positions) for side in goal.arguments
        ):
            return ""
        positions = [self.positions[side] for side in goal.arguments if type(side) is bytes]
        self.tested.update(positions)
        left, right = (self.names.get(side) or self.module.constant(side) for side in goal.arguments)
        unknown = "".join(f"t{position} is not int or " for position in positions)
        return f"({unknown}{left} {COMPARISONS[goal.name]} {right})"

    def fast_path(
        self, clauses: list["ClauseCompiler"], retries: bool, refresh: dict[int, list[str]]
    ) -> list[str]:
        """The clause as a simple loop, which runs for as long as no other clause could be tried."""
        if not self.loop:
            return []
        inputs = [position for position in self.loop.inputs if position in self.shapes]
        tests = [self.has_shape(self.shapes[at], f"a{at}", f"t{at}") for at in inputs]
        for other in clauses[: clauses.index(self)] if self.commits else clauses:
            if other is not self and not set(inputs).intersection(self._clashes(other)):
                rival = other.tests(taken=[*inputs, *self.loop.outputs.values()])
                if not rival:
                    return []
                tests.append(f"not ({' and '.join(rival)})")
        lines = self.loop.source(" and ".join(tests) or "True", refresh)
        return ["if not first:", *("    " + line for line in lines)] if retries else lines

    def _clashes(self, other: "ClauseCompiler") -> list[int]:
        """The arguments by which the two heads exclude each other."""
        shared = [position for position in self.shapes if position in other.shapes]
        return [at for at in shared if _outline(self.shapes[at]) != _outline(other.shapes[at])]

    def entry(self, number: int, later: list["ClauseCompiler"], retries: bool) -> list[str]:
        """This clause's part of the entry function. If the clause does not apply, it falls through."""
        self.repeat = lambda values: self._jump(values, retries)
        self.seen = set(self.positions)
        rest = self.body[len(self.guard) + self.commits :]
        marks: list[Goal] = [Mark(CUT.height)] if CUT.height in variables_of(rest) else []

        def head_and_guard() -> None:
            self._match_head(fits=bool(later))
            self.inline(self.guard, variables_of(rest))

        if not later:
            head_and_guard()
            self.finish(marks + rest)
            return self.lines
        tests = self.tests() + [f"first <= {number}" if number else "not first"] * retries
        with self.block(f"if {' and '.join(tests) or True}:"):
            success, may_bind = self.attempt(head_and_guard, "mark", keep_mark=not self.commits)
            with self.block(f"if {success}:"):
                self.inline(marks, set())
                if not self.commits:
                    saved = "".join(f", a{position}" for position in range(len(self.head)))
                    choice = f"(retry_{self.module.label}, k, mark, {number + 1}{saved})"
                    self.emit(f"if {self._any_could_match(later)}: choices.append({choice})")
                self.finish(rest)
            self.emit(*[UNDO.format("mark")] * may_bind)
        return self.lines

    def _match_head(self, fits: bool) -> None:
        for position, part in enumerate(self.head):
            if position in self.shapes:
                self.match_shape(part, f"a{position}", f"t{position}", stale=self.may_bind, fits=fits)
            elif self.positions[part] != position:
                self.unify_values(f"a{position}", self.name(part))

    def _any_could_match(self, later: list["ClauseCompiler"]) -> str:
        """A test, given that this clause has matched."""
        tests: dict[str, None] = {}
        rough: dict[str, None] = {}
        for other in later:
            clashes = [f"t{position} is Var" for position in self._clashes(other)]
            tests[" and ".join(clashes + other.tests(taken=self.shapes)) or "True"] = None
            rough[" and ".join(clashes) or "True"] = None
        return " or ".join(tests if len(tests) <= MAX_LOOKAHEAD else rough)

    def _jump(self, values: list[str], retries: bool) -> None:
        parameters = [*(f"a{position}" for position in range(len(self.head))), "k"]
        self.move(dict(zip(parameters, values)))
        self.emit(*["first = 0"] * retries, "next(pace)", "continue")


def _outline(term: Any) -> tuple[Any, ...]:
    name, arguments = parts(term)
    return type(name), name, len(arguments)
