"""The engine as Python sees it."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from genpuzzle.errors import GenpuzzleError
from genpuzzle.prolog.errors import Thrown, error
from genpuzzle.prolog.interpreter import Interpreter
from genpuzzle.prolog.limits import Budget, Exceeded, Limits, running
from genpuzzle.prolog.loader import TEXT, Load
from genpuzzle.prolog.machine import SOLVED, Next, in_prolog_terms
from genpuzzle.prolog.registry import Builtin, Kind
from genpuzzle.prolog.sources import single_term
from genpuzzle.prolog.terms import Renaming, rebuild, variables
from genpuzzle.prolog.values import from_python, to_python

MAX_REMEMBERED_GOALS = 1000
DEFAULT_LIMITS = Limits()


def _print_warning(warning: str) -> None:
    print(f"warning: {warning}", file=sys.stderr)


class Engine:
    """A program with its own database, switches and random generator.

    `folders` are where `include` and `consult` look, after the folder of the file that asks.
    `trust` lets rules read other files, write files and run commands.
    `trace` is given a line for each draw and retry, and `warn` a line for each doubt about a file.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        folders: Sequence[Path] = (),
        output: TextIO | None = None,
        trust: bool = False,
        limits: Limits = DEFAULT_LIMITS,
        trace: Callable[[str], None] | None = None,
        warn: Callable[[str], None] | None = None,
    ) -> None:
        self._machine = Interpreter(limits, folders, output, trust, trace, warn or _print_warning)
        self._goals: dict[tuple[str, str], tuple[Any, dict[str, bytes]]] = {}
        if seed is not None:
            self._machine.generator.seed(seed)
        self._checkpoint()

    @property
    def limits(self) -> Limits:
        return self._machine.limits

    @limits.setter
    def limits(self, limits: Limits) -> None:
        self._machine.limits = limits

    @property
    def draws(self) -> int:
        """Random draws made by any primitive."""
        return self._machine.generator.draws

    @property
    def backtracks(self) -> int:
        """Times that `soft_msw` or `labeling` was retried."""
        return self._machine.generator.backtracks

    def consult(self, path: Path | str) -> None:
        """Load a rule file. Its predicates replace their namesakes; its switches add to the others."""
        self._reporting(self._machine.loader.load_program, Path(path))
        self._checkpoint()

    def load(self, text: str) -> None:
        """Load rules from a string, as `consult` does from a file."""
        text = text.removeprefix("\ufeff").replace("\r\n", "\n")
        self._reporting(Load(self._machine.loader, declares=True).run, text, TEXT, None)
        self._checkpoint()

    def register(self, name: str, arity: int, function: Callable[..., Any]) -> None:
        """Make a predicate that unifies its last argument with `function` of the others. None fails."""
        if arity < 1:
            raise GenpuzzleError(
                f"{name}/{arity} has no argument for the result", "use an arity of 1 or more"
            )

        def call(machine: Interpreter, *arguments: Any) -> Any:
            machine.effects += 1
            try:
                result = function(*map(to_python, arguments))
            except GenpuzzleError as refusal:  # as a Prolog error, it gets the place of the calling rule
                raise error(("system_error", name), refusal.problem, refusal.hint) from None
            return None if result is None else from_python(result)

        builtin = Builtin(call, Kind.FUNCTION)
        self._reporting(lambda: self._machine.database.define((name, arity), function=builtin))

    def query(self, goal: str, /, **bindings: Any) -> Iterator[dict[str, Any]]:
        """Each solution: the values of the goal's variables, less those given or starting with `_`."""
        for found in self._solutions(goal, bindings):
            yield self._reporting(_as_python, found)

    def first(self, goal: str, /, **bindings: Any) -> dict[str, Any] | None:
        return next(self.query(goal, **bindings), None)

    def succeeds(self, goal: str, /, **bindings: Any) -> bool:
        return next(self._solutions(goal, bindings), None) is not None

    def answers(self, goal: str) -> Iterator[tuple[str, bool]]:
        """Each solution as a top level prints it, and whether there may be more."""
        from genpuzzle.prolog.messages import answer

        for found, more in self._search(goal, {}):
            yield self._reporting(answer, self._machine, found), more

    def restart(self, seed: int) -> None:
        """Go back to how things stood when loading ended, so that a run depends only on its seed."""
        machine, generator = self._machine, self._machine.generator
        machine.database.roll_back()
        machine.switches.roll_back()
        kept, generator.draws, generator.backtracks, generator.spare_gaussian = self._saved
        machine.globals = kept.copy()
        generator.seed(seed)

    def close(self) -> None:
        """Close any file that the rules left open."""
        self._reporting(self._machine.streams.close)

    def _checkpoint(self) -> None:
        machine, generator = self._machine, self._machine.generator
        machine.database.checkpoint()
        machine.switches.checkpoint()
        self._saved = machine.globals.copy(), generator.draws, generator.backtracks, generator.spare_gaussian

    def _solutions(self, goal: str, bindings: dict[str, Any]) -> Iterator[dict[str, Any]]:
        return (found for found, _ in self._search(goal, bindings))

    def _search(self, goal: str, bindings: dict[str, Any]) -> Iterator[tuple[dict[str, Any], bool]]:
        machine = self._machine
        term, names = self._parse(goal)
        renaming = Renaming()
        for name, value in bindings.items():
            if name not in names:
                raise GenpuzzleError(f"the goal {goal} has no variable {name}", "check the name")
            renaming[names[name]] = from_python(value)
        found = {
            name: renaming[stored]
            for name, stored in names.items()
            if name not in bindings and name[0] != "_"
        }
        frame: Next = machine.call(rebuild(term, renaming.__getitem__), SOLVED)
        run = machine.new_run()
        while self._reporting(machine.proceed, run, frame):
            frame = None
            yield found, len(run.choices) > 1
            run.budget = machine.new_run().budget  # what the caller did meanwhile is not charged

    def _parse(self, goal: str) -> tuple[Any, dict[str, bytes]]:
        key = goal, self._machine.operators.changes
        if key not in self._goals:
            if len(self._goals) == MAX_REMEMBERED_GOALS:
                self._goals.clear()
            term = single_term(goal, "goal", self._machine.operators)
            self._goals[key] = term, {name.decode(): name for name in variables(term)}
        return self._goals[key]

    def _reporting(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """Do some work within the limits, and turn what it raises into a PrologError."""
        outer, collecting = running.budget, gc.isenabled()
        try:
            gc.disable()  # it would walk every term again and again; the budget runs it when memory grows
            running.budget = outer or Budget(self.limits)
            return work(*arguments)
        except (Thrown, Exceeded, RecursionError) as raised:
            from genpuzzle.prolog.messages import report

            running.budget = None
            problem = report(self._machine, in_prolog_terms(raised))
        finally:
            running.budget = outer
            if collecting:
                gc.enable()
        raise problem


def _as_python(found: dict[str, Any]) -> dict[str, Any]:
    return {name: to_python(term) for name, term in found.items()}
