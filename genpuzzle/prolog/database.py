"""The predicates of a program, each linked to its code when it is first called."""

from collections.abc import Callable, Iterable
from functools import cache
from types import MethodType
from typing import TYPE_CHECKING, Any

from genpuzzle.prolog.bodies import CONNECTIVES, head_and_body
from genpuzzle.prolog.builtins import BUILTINS
from genpuzzle.prolog.clauses import Clause, Table
from genpuzzle.prolog.errors import error, permission_error
from genpuzzle.prolog.limits import Exceeded
from genpuzzle.prolog.machine import Frame, Next, resume
from genpuzzle.prolog.operators import Operators
from genpuzzle.prolog.registry import Builtin, Key
from genpuzzle.prolog.runtime import HELPERS, Compiled, python_name
from genpuzzle.prolog.sources import SYSTEM_LIBRARY, digest, remembered, sentences
from genpuzzle.prolog.terms import parts

if TYPE_CHECKING:
    from genpuzzle.prolog.interpreter import Interpreter

Entry = Callable[..., Next]
MAX_COMPILED_CLAUSES = 200
MAX_COMPILED_FACTS = 12
MAX_DIRECT_CALLERS = 300  # bounds the depth of Python's stack


@cache
def system_library() -> dict[Key, list[Clause]]:
    """The part of the language that is written in itself. Its clauses have no source to blame."""
    library: dict[Key, list[Clause]] = {}
    text = SYSTEM_LIBRARY.read_text(encoding="utf-8")
    for term, _, key, ground, _ in sentences(text, SYSTEM_LIBRARY.name, Operators()):
        clause = Clause(*head_and_body(term), ground, key=key)
        library.setdefault((parts(clause.head)[0], len(clause.arguments)), []).append(clause)
    return library


class Predicate:
    def __init__(self, key: Key) -> None:
        self.key = key
        self.table: Table | None = None  # None unless the program defines it
        self.dynamic = False
        self.registered: Builtin | None = None
        self.entry: Entry
        self.nested_calls: Iterable[Key] = ()
        """What it calls on top of its own Python frame, if it is itself called that way."""


class Database:
    def __init__(self, machine: "Interpreter") -> None:
        self.machine = machine
        self.predicates: dict[Key, Predicate] = {}
        self.not_inlined: set[Key] = set()
        self.origins: dict[str, tuple[list[Clause], list[int]]] = {}
        """For the file name of compiled code: its clauses, and which of them gave each line."""
        self.direct_callers = 0
        self.saved: dict[Predicate, list[Clause] | None] = {}
        """How each predicate that has changed since the last checkpoint stood then."""
        machine.namespace.update(HELPERS)

    def predicate(self, key: Key) -> Predicate:
        if key not in self.predicates:
            self.predicates[key] = Predicate(key)
            self._unlink(self.predicates[key])
        return self.predicates[key]

    def entry(self, name: str, arity: int) -> Entry:
        return (self.predicates.get((name, arity)) or self.predicate((name, arity))).entry

    def names(self) -> list[Key]:
        """Every predicate that a program may call."""
        own = [key for key, known in self.predicates.items() if known.table or known.registered]
        return [key for key in (*own, *BUILTINS, *system_library()) if not key[0].startswith("$")]

    # Changing the program

    def define(self, key: Key, *, dynamic: bool = False, function: Builtin | None = None) -> Predicate:
        """Start a predicate afresh."""
        self.check_not_reserved(key)
        predicate = self.predicate(key)
        predicate.table = None if function else Table()
        predicate.dynamic, predicate.registered = dynamic, function
        self._unlink(predicate)
        self.machine.switches.forget_declarations()
        if key in BUILTINS:
            self.stop_inlining(key)
        return predicate

    def check_not_reserved(self, key: Key) -> None:
        name, arity = key
        if key in BUILTINS and BUILTINS[key].reserved:
            hint = "give your predicate another name"
            if name in CONNECTIVES:
                hint = 'look for a "." that should be a ",", just before this'
            problem = f"{name}/{arity} is built in, and cannot be redefined"
            raise permission_error("modify", "static_procedure", ("/", *key), problem, hint)

    def replace_builtin(self, key: Key, builtin: Builtin) -> None:
        self.predicate(key).registered = builtin
        self.stop_inlining(key)

    def stop_inlining(self, key: Key) -> None:
        """Recompile, so that every call of a builtin goes through its entry."""
        if key not in self.not_inlined:
            self.not_inlined.add(key)
            self.direct_callers = 0
            for predicate in self.predicates.values():
                self._unlink(predicate)

    def changeable(self, key: Key) -> Table:
        """The table of a dynamic predicate, which is created if the program has none of that name."""
        predicate = self.predicate(key)
        self.machine.effects += 1
        if predicate not in self.saved:
            if predicate.registered or (predicate.table and not predicate.dynamic):
                raise permission_error(
                    "modify",
                    "static_procedure",
                    ("/", *key),
                    f"{key[0]}/{key[1]} is static, so it cannot be changed",
                    f'declare it with ":- dynamic {key[0]}/{key[1]}."',
                )
            before = list(predicate.table) if predicate.table else None
            if before is None:
                self.define(key, dynamic=True)
            self.saved[predicate] = before
        assert predicate.table
        return predicate.table

    def make_dynamic(self, key: Key) -> None:
        predicate = self.predicate(key)
        if predicate.table and not predicate.dynamic:
            predicate.dynamic = True
            self._unlink(predicate)
            self.machine.switches.forget_declarations()
        self.changeable(key)

    def checkpoint(self) -> None:
        self.saved.clear()

    def roll_back(self) -> None:
        for predicate, clauses in self.saved.items():
            predicate.table, predicate.dynamic = (None, False) if clauses is None else (Table(), True)
            for clause in clauses or ():
                predicate.table.add(clause)  # type: ignore[union-attr]
            self._unlink(predicate)
        self.checkpoint()

    # Linking

    def _unlink(self, predicate: Predicate) -> None:
        def link_and_call(*arguments: Any) -> Frame:
            self._link(predicate)
            return (resume, arguments[-1], predicate.entry, arguments)

        self._install(predicate, link_and_call)

    def _install(self, predicate: Predicate, entry: Entry, nested_calls: Iterable[Key] = ()) -> None:
        """Compiled predicates call one another on Python's stack, except where that could go deep."""
        nested = entry
        if nested_calls and (
            self.direct_callers == MAX_DIRECT_CALLERS or self._reach(nested_calls, predicate)
        ):
            nested_calls = ()

            def nested(*arguments: Any) -> Frame:
                return (resume, arguments[-1], entry, arguments)

        self.direct_callers += bool(nested_calls)
        predicate.entry, predicate.nested_calls = entry, nested_calls
        self.machine.namespace[python_name("call", predicate.key)] = entry
        self.machine.namespace[python_name("nest", predicate.key)] = nested

    def _reach(self, keys: Iterable[Key], target: Predicate) -> bool:
        seen, pending = set(), list(keys)
        while pending:
            if (key := pending.pop()) not in seen:
                seen.add(key)
                pending += self.predicates[key].nested_calls
        return target.key in seen

    def _link(self, predicate: Predicate) -> None:
        key, table = predicate.key, predicate.table
        if table:
            if predicate.dynamic or not self._compile(predicate, list(table)):
                self._install(predicate, self._interpreted(table, predicate.dynamic))
        elif builtin := predicate.registered or BUILTINS.get(key):
            self._install(predicate, builtin.entry(self.machine))
        elif key in system_library():
            if not self._compile(predicate, system_library()[key]):
                raise Exceeded("nesting")
        else:
            raise error(("existence_error", "procedure", ("/", *key)))

    def _interpreted(self, table: Table, dynamic: bool) -> Entry:
        machine = self.machine

        def entry(*arguments: Any) -> Next:
            machine.effects += dynamic
            return machine.resolve(table, arguments[:-1], arguments[-1])

        return entry

    def _compile(self, predicate: Predicate, clauses: list[Clause]) -> bool:
        """False for a predicate that is better interpreted, or that Python cannot compile."""
        only_facts = all(clause.body == "true" for clause in clauses)
        if not 0 < len(clauses) <= (MAX_COMPILED_FACTS if only_facts else MAX_COMPILED_CLAUSES):
            return False
        label = digest(f"{predicate.key} {sorted(self.not_inlined)} {[clause.key for clause in clauses]}")

        def translate() -> Compiled | None:
            from genpuzzle.prolog.compiler import compile_predicate

            return compile_predicate(predicate.key, clauses, label, self.not_inlined, system_library())

        compiled = remembered(f"compile {label}", translate)
        if compiled is None:
            return False
        code, constants, auxiliaries, inlined, calls, nested_calls, clause_of_line = compiled
        namespace = self.machine.namespace
        namespace.update(constants)
        for key in inlined:
            namespace[python_name("do", key)] = MethodType(BUILTINS[key].function, self.machine)
        for key, definition in auxiliaries.items():
            made = (Clause(head, body, ground=False, key=key[0]) for head, body in definition)
            self.predicate(key).table = Table(made)
        for key in calls:
            self.predicate(key)
        exec(code, namespace)
        self.origins[code.co_filename] = clauses, clause_of_line
        self._install(predicate, namespace[f"enter_{label}"], nested_calls)
        return True
