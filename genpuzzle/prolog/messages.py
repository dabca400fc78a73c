"""Errors and answers in words, for the person who wrote the rules."""

from collections.abc import Iterator
from difflib import get_close_matches
from traceback import walk_tb
from types import CodeType
from typing import Any

from genpuzzle.prolog.clauses import Clause
from genpuzzle.prolog.errors import DrawLimitError, LimitError, PrologError, Thrown
from genpuzzle.prolog.interpreter import Interpreter
from genpuzzle.prolog.limits import Exceeded, Limits
from genpuzzle.prolog.machine import resume
from genpuzzle.prolog.registry import BUILTINS
from genpuzzle.prolog.terms import Var, deref, fresh, is_a, parts, rebuild
from genpuzzle.prolog.values import Term, to_python
from genpuzzle.prolog.writer import Writer, quote

LIMITS = {
    "max_steps": ("stopped after {:,} steps", "look for an endless loop"),
    "max_seconds": ("stopped after {:g} seconds", "look for an endless loop"),
    "max_megabytes": ("needs more than {:,} MB of memory", "look for endless recursion or growth"),
    "max_digits": ("a number has more than {:,} digits", "check the arithmetic"),
    "max_draws": ("needs more than {:,} random draws", "look for a search that cannot succeed"),
    "nesting": ("nested too deeply", "look for a declaration, grammar rule or file that refers to itself"),
}
EVALUATION = {
    "zero_divisor": "division by zero",
    "undefined": "the result of this arithmetic is undefined",
    "float_overflow": "the result is too large for a float",
}
EXPECTED = {
    "callable": "a goal",
    "not_less_than_zero": "a number that is not negative",
    "predicate_indicator": "Name/Arity",
    "pair": "Key-Value",
    "atomic": "an atom or a number",
}
ABSENT = {
    "prism": 'load a program by naming it after "genpuzzle run"',
    "show_sw": "ask for one switch with get_sw(Switch, Info)",
    "listing": "ask for the clauses with clause(Head, Body)",
    "help": "docs/rule-language.md lists every predicate",
    "setting": 'only a game has settings; watch its rules with "genpuzzle --rules DIR --trace"',
}


def report(machine: Interpreter, raised: Thrown | Exceeded) -> PrologError:
    place = _place(machine, raised)
    if isinstance(raised, Exceeded):
        problem, hint = LIMITS[raised.limit]
        kind = DrawLimitError if raised.limit == "max_draws" else LimitError
        if raised.limit in Limits._fields:
            problem = problem.format(getattr(machine.limits, raised.limit) or 0)
        term = Term("error", (Term("resource_error", (raised.limit,)), None))
        return kind(place + problem, hint, term)
    problem, hint = _wording(machine, raised.ball)
    return PrologError(place + (raised.problem or problem), raised.hint or hint, to_python(raised.ball))


def _wording(machine: Interpreter, ball: Any) -> tuple[str, str]:
    if not is_a(ball, "error", 2):
        return f"uncaught exception {machine.brief(ball)}", ""
    name, arguments = parts(ball[1])
    match name, *arguments:
        case ["instantiation_error"]:
            return "an argument is unbound", "give it a value before this goal"
        case ["type_error", "evaluable", ("/", str(function), 0)]:
            return f"expected a number, but found {quote(function)}", ""
        case ["type_error", "evaluable", ("/", str(function), int(arity))]:
            return f"{quote(function)}/{arity} is not an arithmetic function", ""
        case ["type_error" | "domain_error", str(expected), culprit]:
            words = EXPECTED.get(expected) or ("an " if expected[:1] in "aeiou" else "a ") + expected
            return f"expected {words.replace('_', ' ')}, but found {machine.brief(culprit)}", ""
        case ["evaluation_error", str(reason)] if reason in EVALUATION:
            return EVALUATION[reason], ""
        case ["existence_error", "procedure", ("/", str(predicate), int(arity))]:
            return f"unknown predicate {quote(predicate)}/{arity}", _nearest_predicate(
                machine, predicate, arity
            )
        case ["existence_error", "switch", switch]:
            return f"unknown switch {machine.brief(switch)}", _nearest_switch(machine, switch)
    return f"uncaught exception {machine.brief(ball)}", ""


def _nearest_predicate(machine: Interpreter, name: str, arity: int) -> str:
    keys = machine.database.names()
    names = {known for known, _ in keys}
    if name in ABSENT and name not in names:
        return ABSENT[name]
    for nearest in get_close_matches(name[:100], names, n=1, cutoff=0.7):
        closest = min(
            (count for known, count in keys if known == nearest), key=lambda count: abs(count - arity)
        )
        return f"did you mean {quote(nearest)}/{closest}?"
    return f'define it or, if it starts out empty, declare ":- dynamic {quote(name)}/{arity}."'


def _nearest_switch(machine: Interpreter, switch: Any) -> str:
    patterns = (clause.arguments[0] for clause in machine.switches.declarations)
    blank = fresh()
    writer = Writer(machine.operators, quoted=True, names={blank: "_"})
    names = {writer.brief(rebuild(pattern, lambda _: blank)) for pattern in patterns}
    for nearest in get_close_matches(machine.brief(switch), names, n=1):
        return f"did you mean {nearest}?"
    return "declare it with values/2, in the main file or in one that it includes"


def _place(machine: Interpreter, raised: BaseException) -> str:
    """Such as "reads.pl:14: in place/2, atom_length/2: "."""
    clause = next((clause for clause in _clauses(machine, raised) if clause.source or not clause.key), None)
    builtin = _builtin(raised)
    if clause is None:
        where = vars(raised).get("place", "")
        names = [builtin] if builtin else []
    else:
        where = f"{clause.source}:{clause.line}" if clause.source else ""
        names = [f"{quote(parts(clause.head)[0])}/{len(clause.arguments)}", *([builtin] if builtin else [])]
    return (f"{where}: " if where else "") + (f"in {', calling '.join(names)}: " if names else "")


def _builtin(raised: BaseException) -> str:
    """The name of the builtin that was running."""
    names: dict[CodeType, set[str]] = {}
    for (name, _), builtin in BUILTINS.items():
        if name[0] != "$" and builtin.function.__name__ not in ("call", "throw", "consult"):
            names.setdefault(builtin.function.__code__, set()).add(name)
    running = [names[frame.f_code] for frame, _ in walk_tb(raised.__traceback__) if frame.f_code in names]
    return " or ".join(sorted(running[-1])) if running and len(running[-1]) < 3 else ""


def _clauses(machine: Interpreter, raised: BaseException) -> Iterator[Clause]:
    """The clauses that were running, innermost first: on Python's stack, and then in the continuation."""

    def compiled(code: CodeType | None, line: int = 0) -> Iterator[Clause]:
        if code and code.co_filename in machine.database.origins:
            clauses, clause_of_line = machine.database.origins[code.co_filename]
            yield clauses[clause_of_line[(line or code.co_firstlineno) - 1]]

    k = vars(raised).get("frame")
    stack = list(walk_tb(raised.__traceback__))[::-1]
    for python_frame, line in stack:
        yield from compiled(python_frame.f_code, line)
        if python_frame.f_code is Interpreter._solve.__code__ and python_frame.f_locals["clause"]:
            yield python_frame.f_locals["clause"]
    while k:
        yield from compiled(getattr(k[2] if k[0] is resume else k[0], "__code__", None))
        if type(k[-1]) is Clause:
            yield k[-1]
        k = k[1]


def answer(machine: Interpreter, found: dict[str, Any]) -> str:
    """Such as "X = 1,\\nY = [a|T]"."""
    names = {deref(term): name for name, term in reversed(found.items()) if type(deref(term)) is Var}
    writer = Writer(machine.operators, quoted=True, names=names)
    texts = {name: writer.text(term, 699) for name, term in found.items()}
    return ",\n".join(f"{name} = {text}" for name, text in texts.items() if text != name) or "true"
