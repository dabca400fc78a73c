"""Loading rule files."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import read_text
from genpuzzle.prolog.arguments import atom, callable_parts, one_or_many
from genpuzzle.prolog.bodies import grammar_clause, head_and_body
from genpuzzle.prolog.clauses import Clause, Table
from genpuzzle.prolog.errors import Thrown, error, permission_error
from genpuzzle.prolog.limits import Exceeded
from genpuzzle.prolog.registry import Interpreter, Key
from genpuzzle.prolog.sources import sentences
from genpuzzle.prolog.terms import copy, is_a, operands, store

VALUES = ("values", 2), ("values", 3)
TEXT = "<text>"
SUFFIXES = "", ".pl", ".psm"


@contextmanager
def blame(source: str, line: int) -> Iterator[None]:
    """Note the place in a file, for an error that no rule is to blame for."""
    try:
        yield
    except (Thrown, Exceeded) as raised:
        vars(raised).setdefault("place", f"{source}:{line}")
        raise


def _turn(directive: tuple[Any, ...]) -> int:
    """Declarations come first, and `initialization` last."""
    return is_a(directive[0], "initialization", 1) - is_a(directive[0], "dynamic", 1)


class Loader:
    def __init__(self, machine: Interpreter, folders: Sequence[Path]) -> None:
        self.machine = machine
        self.folders = [Path(folder) for folder in folders]
        self.readable = [folder.resolve() for folder in self.folders]
        self.folder: Path | None = None  # where names are looked up first
        self.open_files: set[Path] = set()

    def load_program(self, path: Path) -> None:
        """Load a file that the user named. Its folder becomes readable, and its switches count."""
        text = read_text(path)
        self.readable.append(path.parent.resolve())
        self.folder = path.parent
        Load(self, declares=True).run(text, str(path), path)

    def consult(self, name: Any) -> None:
        """Load a file that the rules named, as plain Prolog."""
        path = self.find(name, self.folder)
        if path.resolve() not in self.open_files:
            Load(self, declares=False).run(self.read(path), str(path), path)

    def find(self, term: Any, folder: Path | None) -> Path:
        name = "/".join(map(atom, operands(term, "/")))
        refused = False
        for home in ([folder] if folder else []) + self.folders or [Path()]:
            for suffix in SUFFIXES:
                path = home / (name + suffix)
                if not self._may_read(path):
                    refused = True
                elif os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for an impossible name
                    return path
        if refused:
            problem = f"{name} is outside the folder of the rules"
            hint = 'copy it there; only "genpuzzle run --trust" reads elsewhere'
            raise permission_error("open", "source_sink", name, problem, hint)
        raise error(("existence_error", "source_sink", name), f"there is no file {name}", "check its name")

    def _may_read(self, path: Path) -> bool:
        if self.machine.trust or "\0" in str(path):
            return True
        # On Windows, merely resolving a network path would contact its host.
        if path.drive and all(path.drive != folder.drive for folder in self.readable):
            return False
        return any(map(Path(os.path.realpath(path)).is_relative_to, self.readable))

    @staticmethod
    def read(path: Path) -> str:
        try:
            return read_text(path)
        except GenpuzzleError as problem:
            raise permission_error("open", "source_sink", str(path), problem.problem, problem.hint) from None


class Load:
    """One file with all that it includes. Nothing is defined until all of it has been read."""

    def __init__(self, loader: Loader, *, declares: bool) -> None:
        self.loader = loader
        self.machine = loader.machine
        self.declares = declares
        self.included: set[Path] = set()
        self.clauses: dict[Key, list[Clause]] = {}
        self.declarations: list[Clause] = []
        self.directives: list[tuple[Any, str, int, Path | None]] = []

    def run(self, text: str, source: str, path: Path | None) -> None:
        loader, outer_folder = self.loader, self.loader.folder
        opened = {path.resolve()} - loader.open_files if path else set()
        self.included |= opened
        loader.open_files |= opened
        try:
            self._read(text, source, path.parent if path else outer_folder)
            self._define()
            for goal, where, line, loader.folder in sorted(self.directives, key=_turn):
                self._obey(goal, where, line)
        finally:
            loader.folder = outer_folder
            loader.open_files -= opened
        for clause in self.declarations:
            if len(clause.arguments) == 3:
                with blame(clause.source, clause.line):
                    self.machine.switches.install(clause)

    def _read(self, text: str, source: str, folder: Path | None) -> None:
        machine = self.machine
        for term, line, key, ground, singletons in sentences(text, source, machine.operators):
            if singletons:
                (name, where), *others = singletons
                also = f" (and so for {', '.join(other for other, _ in others)})" if others else ""
                machine.warn(f"{source}:{where}: {name} is used only once; mend it, or write _{name}{also}")
            try:
                if is_a(term, ":-", 1) or is_a(term, "?-", 1):
                    self._directive(copy(term[1]), source, line, folder)
                else:
                    self._clause(term, ground, source, line, key)
            except Thrown:
                with blame(source, line):
                    raise

    def _clause(self, term: Any, ground: bool, source: str, line: int, text_key: str) -> None:
        if is_a(term, "-->", 2):
            term, ground = store(grammar_clause(*copy(term)[1:]))
        head, body = head_and_body(term)
        name, arguments = callable_parts(copy(head) if type(head) is bytes else head)
        key = name, len(arguments)
        if key not in self.clauses:
            self.machine.database.check_not_reserved(key)
            self.clauses[key] = []
        self.clauses[key].append(clause := Clause(head, body, ground, source, line, text_key))
        if self.declares and key in VALUES:
            self.declarations.append(clause)

    def _directive(self, goal: Any, source: str, line: int, folder: Path | None) -> None:
        for step in operands(goal, ",") if is_a(goal, ",", 2) else ():
            if is_a(step, "op", 3):
                self._obey(step, source, line)
        if is_a(goal, "include", 1):
            for name in one_or_many(goal[1]):
                path = self.loader.find(name, folder)
                if (resolved := path.resolve()) not in self.included:
                    self.included.add(resolved)
                    self._read(self.loader.read(path), str(path), path.parent)
        elif is_a(goal, "op", 3):
            self._obey(goal, source, line)
        else:
            self.directives.append((goal, source, line, folder))

    def _obey(self, goal: Any, source: str, line: int) -> None:
        with blame(source, line):
            if not self.machine.succeeds(goal):
                self.machine.warn(f"{source}:{line}: this directive failed")

    def _define(self) -> None:
        database, switches = self.machine.database, self.machine.switches
        reloaded = {clause.source for clause in self.declarations} - {TEXT}
        for key, clauses in self.clauses.items():
            old = database.predicate(key)
            kept = (
                [clause for clause in old.table or () if clause.source not in reloaded]
                if key in VALUES
                else []
            )
            table = database.define(key, dynamic=old.dynamic).table
            assert table
            for clause in kept + clauses:
                table.add(clause)
        if self.declarations:
            kept = [clause for clause in switches.declarations if clause.source not in reloaded]
            switches.declarations = Table()
            for clause in kept + self.declarations:
                head = clause.head[:3]
                switches.declarations.add(
                    Clause(head, clause.body, clause.ground, clause.source, clause.line)
                )
