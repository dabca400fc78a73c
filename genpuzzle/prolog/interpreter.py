"""Running terms that were not compiled: queries, goals built at run time, and tables of clauses."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO

from genpuzzle.prolog.bodies import as_body
from genpuzzle.prolog.clauses import Clause, Table, visible
from genpuzzle.prolog.database import Database
from genpuzzle.prolog.limits import PACE, Budget, Limits
from genpuzzle.prolog.loader import Loader
from genpuzzle.prolog.machine import SOLVED, Frame, Machine, Next, Run, fail
from genpuzzle.prolog.operators import Operators
from genpuzzle.prolog.randomness import Generator
from genpuzzle.prolog.streams import Streams
from genpuzzle.prolog.switches import Switches
from genpuzzle.prolog.terms import Renaming, is_a, rebuild
from genpuzzle.prolog.writer import Writer

USES_BEFORE_COMPILING = 100


class Interpreter(Machine):
    """A machine with a program and its surroundings. Builtins get it as their first argument."""

    def __init__(
        self,
        limits: Limits,
        folders: Sequence[Path],
        output: TextIO | None,
        trust: bool,
        trace: Callable[[str], None] | None,
        warn: Callable[[str], None],
    ) -> None:
        super().__init__(limits)
        self.trust = trust
        self.trace = trace
        self.warn = warn
        self.operators = Operators()
        self.streams = Streams(output)
        self.generator = Generator(self)
        self.switches = Switches(self)
        self.namespace.update(
            generator=self.generator,
            uniform=self.generator.twister.random,
            switches={} if trace else self.switches.known,  # a traced draw must go through the builtin
        )
        self.database = Database(self)
        self.loader = Loader(self, folders)
        self.globals: dict[str, Any] = {}
        self.effects = 0
        """Counts uses of anything that may change, to tell whether a goal's answer may be kept."""

    def brief(self, term: Any) -> str:
        return Writer(self.operators, quoted=True).brief(term)

    def new_run(self) -> Run:
        """A run started by another shares its limits."""
        if self.run is not self.idle:
            return Run(self.run.budget, self.run.draw_limit)
        allowed = self.limits.max_draws
        return Run(
            Budget(self.limits), self.idle.draw_limit if allowed is None else self.generator.draws + allowed
        )

    def succeeds(self, goal: Any) -> bool:
        """Solve a goal in a run of its own. Its bindings stay."""
        return self.proceed(self.new_run(), self.call(goal, SOLVED))

    def call(self, goal: Any, k: Frame) -> Frame:
        """The frame that solves a goal. A cut in the goal is local to it."""
        return (self._solve, k, goal, None, None)

    def _solve(self, frame: Frame) -> Next:
        """`cut` is the number of choicepoints that a cut keeps, and `clause` is for messages."""
        _, k, goal, cut, clause = frame
        if cut is None:
            goal, cut = as_body(goal), len(self.choices)
        for _ in PACE:
            if type(goal) is not tuple or len(goal) != 3:
                break
            name, left, right = goal
            if name == ",":
                goal, k = left, (self._solve, k, right, cut, clause)
            elif name == ";" or name == "->" or name == "*->":
                branch, otherwise = (left, right) if name == ";" else (goal, "fail")
                height = len(self.choices)
                self.push(self._otherwise, k, otherwise, cut, clause)
                if is_a(branch, "->", 2) or is_a(branch, "*->", 2):
                    commit = self.commit if branch[0] == "->" else self._commit_softly
                    k = (commit, (self._solve, k, branch[2], cut, clause), height)
                    goal, cut = branch[1], height + 1
                else:
                    goal = branch
            else:
                break
        if type(goal) is tuple:
            return self.database.entry(goal[0], len(goal) - 1)(*goal[1:], k)
        if goal == "!":
            del self.choices[cut:]
            return k  # type: ignore[no-any-return]
        if type(goal) is str:
            return self.database.entry(goal, 0)(k)
        return self.database.entry("consult", 1)(goal, k)

    def _otherwise(self, frame: Frame) -> Next:
        return self._solve((None, frame[1], *frame[3:]))

    def commit(self, frame: Frame) -> Next:
        """`(commit, k, height)` drops the choicepoints above that height."""
        del self.choices[frame[2] :]
        return frame[1]  # type: ignore[no-any-return]

    def _commit_softly(self, frame: Frame) -> Next:
        _, k, height = frame
        self.choices[height] = (fail, *self.choices[height][1:3])
        return k  # type: ignore[no-any-return]

    def resolve(self, table: Table, arguments: Sequence[Any], k: Frame) -> Next:
        """Call a predicate straight from its table of clauses."""
        link = table.candidates(arguments)
        return self._next_clause((None, k, len(self.trail), link, table.generation, arguments))

    def _next_clause(self, frame: Frame) -> Next:
        _, k, mark, link, generation, arguments = frame
        while link:
            clause, link = link[0], link[1] and visible(link[1], generation)
            body = self.match(clause, arguments)
            if body is not None:
                cut = len(self.choices)
                if link:
                    self.choices.append((self._next_clause, k, mark, link, generation, arguments))
                return k if body == "true" else (self._solve, k, body, cut, clause)
            self.undo(mark)
            next(PACE)
        return None

    def match(self, clause: Clause, arguments: Sequence[Any]) -> Any:
        """Unify a clause's head with the arguments. The result is its body, or None."""
        if clause.ground:
            return clause.body if all(map(self.unify, clause.arguments, arguments)) else None
        if clause.match:
            return clause.match(*arguments)
        clause.uses += 1
        if clause.uses == USES_BEFORE_COMPILING:
            from genpuzzle.prolog.emitter import compile_match

            clause.match = compile_match(clause.arguments, clause.body, self.namespace)
        renaming = Renaming()
        for pattern, argument in zip(clause.arguments, arguments):
            if type(pattern) is bytes and pattern not in renaming:
                renaming[pattern] = argument
            elif not self.unify(rebuild(pattern, renaming.__getitem__), argument):
                return None
        return clause.body if type(clause.body) is str else rebuild(clause.body, renaming.__getitem__)
