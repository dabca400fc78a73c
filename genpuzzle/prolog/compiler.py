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
from genpuzzle.prolog.goals import Call, Cut, Mark, variables_of, walk
from genpuzzle.prolog.registry import Key
from genpuzzle.prolog.runtime import Compiled
from genpuzzle.prolog.terms import parts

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
    return code, module.constants, *links, [number for number, _ in lines]


def predicate_source(clauses: list["ClauseCompiler"]) -> list[tuple[int, str]]:
    """Lines of Python, each with the number of the clause that it came from."""
    key, label = clauses[0].key, clauses[0].module.label
    arguments = [f"a{position}" for position in range(key[1])]
    parameters = ", ".join([*arguments, "k"])
    retries = not all(clause.commits for clause in clauses[:-1])
    recursive = [
        number
        for number, clause in enumerate(clauses)
        if any(isinstance(goal, Call) and goal.key == key for goal in walk(clause.body))
    ]
    opening = [f"def enter_{label}({parameters}{', first=0' if retries else ''}):"]
    if recursive:
        opening.append("    for _ in pace:")
    indent = "    " * len(opening)
    for position in sorted({position for clause in clauses for position in clause.tested}):
        a, t = f"a{position}", f"t{position}"
        opening.append(f"{indent}{t} = type({a})")
        opening.append(f"{indent}while {t} is Var and {a}.ref is not None: {a} = {a}.ref; {t} = type({a})")
    lines = [(recursive[0] if recursive else 0, line) for line in opening]
    for number, clause in enumerate(clauses):
        lines += [(number, indent + line) for line in clause.entry(number, clauses[number + 1 :], retries)]
    for number, clause in enumerate(clauses):
        lines += [(number, line) for line in clause.continuations()]
    if retries:
        retry = [
            f"def retry_{label}(frame):",
            f"    {', '.join(['_, k, _, first', *arguments])} = frame",
            f"    return enter_{label}({parameters}, first)",
        ]
        lines += [(len(clauses) - 1, line) for line in retry]
    return lines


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
        self.tests = [
            f"(t{position} is Var or {self.has_shape(part, f'a{position}', f't{position}')})"
            for position, part in self.shapes.items()
        ]
        self.tests += takewhile(bool, map(self._comparison_test, self.guard))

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

    def entry(self, number: int, later: list["ClauseCompiler"], retries: bool) -> list[str]:
        """This clause's part of the entry function. If the clause does not apply, it falls through."""
        self.repeat = lambda values: self._jump(values, retries)
        self.seen = set(self.positions)
        rest = self.body[len(self.guard) + self.commits :]
        if CUT.height in variables_of(rest):
            rest = [Mark(CUT.height), *rest]

        def head_and_guard() -> None:
            self._match_head()
            self.inline(self.guard, variables_of(rest))

        if not later:
            head_and_guard()
            self.finish(rest)
            return self.lines
        tests = [f"first <= {number}"] * retries + self.tests
        with self.block(f"if {' and '.join(tests) or True}:"):
            success, may_bind = self.attempt(head_and_guard, "mark", keep_mark=not self.commits)
            with self.block(f"if {success}:"):
                if rest[:1] and isinstance(rest[0], Mark) and rest[0].height == CUT.height:
                    self.inline([rest.pop(0)], set())
                if not self.commits:
                    saved = "".join(f", a{position}" for position in range(len(self.head)))
                    choice = f"(retry_{self.module.label}, k, mark, {number + 1}{saved})"
                    self.emit(f"if {self._any_could_match(later)}: choices.append({choice})")
                self.finish(rest)
            if may_bind:
                self.emit(UNDO.format("mark"))
        return self.lines

    def _match_head(self) -> None:
        for position, part in enumerate(self.head):
            if position in self.shapes:
                self.match_shape(part, f"a{position}", f"t{position}", stale=self.may_bind)
            elif self.positions[part] != position:
                self.may_bind = True
                self.require(f"unify({self.name(part)}, a{position})")

    def _any_could_match(self, later: list["ClauseCompiler"]) -> str:
        """A test, given that this clause has matched."""
        tests = {}
        for other in later:
            clashes = [
                f"t{position} is Var"
                for position, part in self.shapes.items()
                if position in other.shapes and _outline(part) != _outline(other.shapes[position])
            ]
            tests[" and ".join(clashes or other.tests) or "True"] = None
        return " or ".join(tests) if len(tests) <= MAX_LOOKAHEAD else "True"

    def _jump(self, values: list[str], retries: bool) -> None:
        parameters = [*(f"a{position}" for position in range(len(self.head))), "k"]
        moves = {parameter: value for parameter, value in zip(parameters, values) if parameter != value}
        if moves:
            self.emit(f"{', '.join(moves)} = {', '.join(moves.values())}")
        self.emit(*["first = 0"] * retries, "continue")


def _outline(term: Any) -> tuple[Any, ...]:
    name, arguments = parts(term)
    return type(name), name, len(arguments)
