"""Output"""

from collections.abc import Callable
from typing import Any

from genpuzzle.prolog.arguments import atom, integer, items
from genpuzzle.prolog.arithmetic import evaluate
from genpuzzle.prolog.builtins.atoms import character, string_of
from genpuzzle.prolog.errors import domain_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.registry import Interpreter, test
from genpuzzle.prolog.terms import NIL, deref, is_a, make_list, spine
from genpuzzle.prolog.writer import Writer

STREAMS = {"user": "user", "user_output": "user", "user_error": "user_error"}


def _stream(m: Interpreter, given: tuple[Any, ...]) -> str:
    if not given:
        return m.streams.current
    if atom(given[0]) not in STREAMS:
        raise domain_error("stream", given[0], hint="use user_output or user_error, or tell/1 for a file")
    return STREAMS[atom(given[0])]


def _print(m: Interpreter, stream: tuple[Any, ...], text: str) -> bool:
    m.effects += 1
    m.streams.write(text, _stream(m, stream))
    return True


def _printer(end: str = "", **style: Any) -> Callable[..., bool]:
    def write(m: Interpreter, *arguments: Any) -> bool:
        """Prints a term: plainly, with a new line, with quotes, or with quotes and no operators.
        Here and below, an extra first argument is `user_output` or `user_error`."""
        term = deref(arguments[-1])
        text = term if type(term) is str and not style else Writer(m.operators, **style).text(term)
        return _print(m, arguments[:-1], text + end)

    return write


test("write/1,2", reserved=True)(_printer())
test("writeln/1,2")(_printer("\n"))
test("writeq/1,2", reserved=True)(_printer(quoted=True))
test("print/1")(_printer(quoted=True))
test("write_canonical/1,2")(_printer(quoted=True, canonical=True))


@test("write_term/2")
def write_term(m: Interpreter, term: Any, options: Any) -> bool:
    """Prints a term, with the options `quoted(true)` and `ignore_ops(true)`."""
    chosen = {option[0] for option in items(options) if type(option) is tuple and deref(option[1]) == "true"}
    return _print(
        m, (), Writer(m.operators, quoted="quoted" in chosen, canonical="ignore_ops" in chosen).text(term)
    )


@test("nl/0,1", reserved=True)
def nl(m: Interpreter, *stream: Any) -> bool:
    """Starts a new line."""
    return _print(m, stream, "\n")


@test("put_char/1,2 put_code/1 put/1")
def put_char(m: Interpreter, *arguments: Any) -> bool:
    """Prints a character."""
    return _print(m, arguments[:-1], character(arguments[-1]))


@test("tab/1,2")
def tab(m: Interpreter, *arguments: Any) -> bool:
    """Prints that many spaces."""
    count = max(0, integer(evaluate(arguments[-1])))
    reserve(count)
    return _print(m, arguments[:-1], " " * count)


@test("flush_output/0,1")
def flush_output(m: Interpreter, *_: Any) -> bool:
    """Shows what has been printed so far."""
    m.streams.flush()
    return True


def _formatted(m: Interpreter, template: Any, arguments: Any, column: int) -> str:
    from genpuzzle.prolog.formatting import Formatter

    found, tail = spine(arguments)
    return Formatter(m.operators, found if tail == NIL else [arguments], column).text(string_of(template))


@test("format/1,2", reserved=True)
def format_(m: Interpreter, template: Any, arguments: Any = NIL, *stream: Any) -> bool:
    """`format(Format, Arguments)`, with `~w ~q ~a ~d ~D ~s ~c ~f ~e ~g ~r ~i ~n ~~` and the columns
    `~t ~| ~+`. A number or `*` may follow the `~`."""
    return _print(m, stream, _formatted(m, template, arguments, m.streams.columns.get(_stream(m, stream), 0)))


@test("format/3")
def format_to(m: Interpreter, target: Any, template: Any, arguments: Any) -> bool:
    """Formats to a stream, or into `atom(A)`, `chars(Cs)` or `codes(Cs)`."""
    target = deref(target)
    if not any(is_a(target, kind, 1) for kind in ("atom", "chars", "codes")):
        return format_(m, template, arguments, target)
    text = _formatted(m, template, arguments, 0)
    letters = text if target[0] == "chars" else [ord(letter) for letter in text]
    return m.unify(text if target[0] == "atom" else make_list(letters), target[1])
