"""Python source for the small things in a clause: building terms, matching them, and arithmetic."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from genpuzzle.prolog.arithmetic import FUNCTIONS
from genpuzzle.prolog.registry import Key
from genpuzzle.prolog.runtime import python_name
from genpuzzle.prolog.terms import parts, spine, variables

MAX_MATCH_DEPTH = 6
MAX_NESTED_CELLS = 8
SMALL_INTEGER = 2**30 - 1  # Python compares these fastest


class Module:
    """What the clauses of one predicate share."""

    def __init__(self, label: str) -> None:
        self.label = label
        self.constants: dict[str, Any] = {}
        self.inlined: set[Key] = set()
        self.calls: set[Key] = set()
        self.nested_calls: set[Key] = set()
        self.auxiliaries: dict[Key, list[tuple[Any, Any]]] = {}
        self.numbers = count()

    def global_name(self, role: str) -> str:
        return f"{role}{next(self.numbers)}_{self.label}"

    def variable(self) -> bytes:
        return self.global_name("#").encode()

    def define(self, head: Any, body: Any) -> None:
        name, arguments = parts(head)
        self.auxiliaries.setdefault((name, len(arguments)), []).append((head, body))

    def constant(self, term: Any) -> str:
        """An expression for a ground term. Atoms become string literals, and nothing else does."""
        if type(term) is str:
            return ascii(term)
        if (type(term) is int and abs(term) < 2**64) or (type(term) is float and math.isfinite(term)):
            return repr(term)
        name = self.global_name("constant")
        self.constants[name] = term
        return name


class Emitter:
    """Writes the lines of one clause, keeping track of what is known about its variables."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.lines: list[str] = []
        self.depth = 0
        self.names: dict[bytes, str] = {}
        self.seen: set[bytes] = set()  # variables whose Python local has been set
        self.numeric: set[bytes] = set()  # those whose local is surely a number
        self.atomic: set[bytes] = set()  # those whose local is surely an atom or an integer
        self.failure = "return"
        self.may_bind = False

    def emit(self, *lines: str) -> None:
        self.lines += ["    " * self.depth + line for line in lines]

    @contextmanager
    def block(self, opening: str) -> Iterator[None]:
        self.emit(opening)
        self.depth += 1
        length = len(self.lines)
        yield
        if len(self.lines) == length:
            self.emit("pass")
        self.depth -= 1

    def require(self, test: str) -> None:
        self.emit(f"if not ({test}): {self.failure}")

    def local(self, expression: str) -> str:
        """A name for the value, which must not be assigned to."""
        return expression if expression.isidentifier() else self.temporary(expression)

    def temporary(self, expression: str = "") -> str:
        name = f"x{next(self.module.numbers)}"
        if expression:
            self.emit(f"{name} = {expression}")
        return name

    def name(self, variable: bytes) -> str:
        return self.names.setdefault(variable, f"v{len(self.names)}")

    def is_new(self, term: Any) -> bool:
        return type(term) is bytes and term not in self.seen

    def introduce(self, variable: bytes) -> str:
        """The local that the caller is about to set."""
        self.seen.add(variable)
        return self.name(variable)

    def create(self, wanted: Iterable[bytes]) -> None:
        for variable in sorted(set(wanted) - self.seen):
            name = self.introduce(variable)
            self.emit(f"{name} = Var(); {name}.ref = None")

    # Building

    def build(self, term: Any) -> str:
        """An expression for the term."""
        inside = variables(term)
        if not inside:
            return self.module.constant(term)
        self.create(inside)
        if type(term) is bytes:
            return self.name(term)
        if type(term) is tuple:
            return f"({self.build_all(term)})"
        items, tail = spine(term)
        if len(items) > MAX_NESTED_CELLS:
            return f"make_list([{self.build_all(items)}], {self.build(tail)})"
        return f"[{self.build_all(term)}]"

    def build_all(self, terms: Iterable[Any]) -> str:
        return ", ".join(map(self.build, terms))

    def dereferenced(self, term: Any) -> str:
        name = self.build(term)
        if type(term) is not bytes or term in self.numeric or term in self.atomic:
            return name
        return f"(deref({name}) if type({name}) is Var else {name})"

    # Matching

    def unify(self, left: Any, right: Any) -> None:
        if self.is_new(right) or (type(left) is bytes and not self.is_new(left)):
            left, right = right, left
        is_number = type(right) in (int, float) or (type(right) is bytes and right in self.numeric)
        source = self.build(right)
        if is_number and self.is_new(left):
            self.numeric.add(left)
        self.match(left, source)

    def match(self, pattern: Any, source: str, depth: int = 0) -> None:
        """Unify a pattern with the value of an expression."""
        if self.is_new(pattern):
            self.emit(f"{self.introduce(pattern)} = {source}")
        elif type(pattern) is bytes or depth > MAX_MATCH_DEPTH:
            one, other = self.local(source), self.local(self.build(pattern))
            self.unify_values(*((other, one) if type(pattern) is bytes else (one, other)))
        else:
            subject = self.temporary(source)
            self.emit(
                f"while type({subject}) is Var and {subject}.ref is not None: {subject} = {subject}.ref"
            )
            self.match_shape(pattern, subject, f"type({subject})", depth)

    def has_shape(self, pattern: Any, subject: str, kind: str) -> str:
        """A test that a dereferenced subject agrees with the outside of the pattern."""
        test = f"{kind} is {type(pattern).__name__}"
        if type(pattern) is list:
            return test
        if type(pattern) is tuple:
            return f"{test} and {subject}[0] == {pattern[0]!a} and len({subject}) == {len(pattern)}"
        return f"{test} and {subject} == {self.module.constant(pattern)}"

    def match_shape(
        self,
        pattern: Any,
        subject: str,
        kind: str,
        depth: int = 0,
        *,
        stale: bool = False,
        fits: bool = False,
    ) -> None:
        """Take the subject apart, or bind it.

        A `stale` one may have been bound since it was dereferenced. One that `fits` is known to be
        a variable or else of the right shape.
        """
        before = set(self.seen)
        with self.block(f"if {kind} is Var:"):
            (self.bind_or_unify if stale else self.bind)(subject, self.build(pattern))
        self.seen, self.may_bind = before, True
        if parts(pattern)[1] or not fits:
            with self.block("else:"):
                if not fits:
                    self.require(self.has_shape(pattern, subject, kind))
                self.take_apart(pattern, subject, depth)

    def take_apart(self, pattern: Any, subject: str, depth: int) -> None:
        arguments = parts(pattern)[1]
        targets = [self.introduce(part) if self.is_new(part) else self.temporary() for part in arguments]
        if targets:
            self.emit(f"{'_, ' if type(pattern) is tuple else ''}{', '.join(targets)} = {subject}")
        for part, target in zip(arguments, targets):
            if target.startswith("x"):
                self.match(part, target, depth + 1)

    def bind(self, variable: str, value: str) -> None:
        self.emit(f"{variable}.ref = {value}", f"if bound({variable}): {self.failure}")

    def bind_or_unify(self, variable: str, value: str, is_unbound: str = "") -> None:
        with self.block(f"if {is_unbound or f'{variable}.ref is None'}:"):
            self.bind(variable, value)
        self.emit(f"elif not unify({value}, {variable}): {self.failure}")

    def unify_values(self, output: str, value: str) -> None:
        """Unify two locals, quickly if the first is unbound."""
        self.may_bind = True
        is_unbound = f"type({output}) is Var and {output}.ref is None and type({value}) is not Var"
        self.bind_or_unify(output, value, is_unbound)

    def move(self, values: dict[str, str]) -> None:
        """Assign to several locals at once."""
        moves = {target: value for target, value in values.items() if target != value}
        if moves:
            self.emit(f"{', '.join(moves)} = {', '.join(moves.values())}")

    # Arithmetic

    def number(self, term: Any) -> str:
        """An expression for the value of an arithmetic term."""
        if type(term) in (int, float):
            return f"({self.module.constant(term)})"
        if type(term) is bytes:
            name = self.build(term)
            return name if term in self.numeric else f"({name} if type({name}) is int else evaluate({name}))"
        name, arguments = parts(term)
        key = name, len(arguments)
        if key not in FUNCTIONS:
            return f"evaluate({self.build(term)})"
        values = [self.number(argument) for argument in arguments]
        function = python_name("math", key)
        if key in (("+", 2), ("-", 2), ("/", 2)):
            return f"({values[0]} {name} {values[1]})"
        if key == ("*", 2):
            product = self.temporary()
            is_small = f"{-SMALL_INTEGER} < ({product} := {values[0]} * {values[1]}) < {SMALL_INTEGER}"
            return f"({product} if {is_small} else in_range({product}))"
        if name in ("mod", "div", "//") and type(arguments[1]) is int and arguments[1] > 0:
            left = self.temporary()
            is_plain = f"type({left} := {values[0]}) is int and {left} >= 0"
            operator = "%" if name == "mod" else "//"
            return f"({left} {operator} {values[1]} if {is_plain} else {function}({left}, {values[1]}))"
        return f"{function}({', '.join(values)})"


def compile_match(head: Iterable[Any], body: Any, namespace: dict[str, Any]) -> Any:
    """A function that unifies its arguments with a head's, and then gives the body. None if too deep."""
    emitter = Emitter(Module("match"))
    arguments = []
    try:
        with emitter.block(""):
            for position, part in enumerate(head):
                arguments.append(f"a{position}")
                emitter.match(part, arguments[-1])
            emitter.emit(f"return {emitter.build(body)}")
        local = emitter.module.constants
        opening = f"def match({', '.join(arguments + [f'{name}={name}' for name in local])}):"
        exec(opening + "\n".join(emitter.lines), namespace, local)
    except (RecursionError, SyntaxError, MemoryError):
        return None
    return local["match"]
