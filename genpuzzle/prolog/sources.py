"""Reading through the cache, so that text seen before needs no parser."""

from collections.abc import Callable, Iterator
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

from genpuzzle.cache import cached
from genpuzzle.prolog.errors import PrologSyntaxError
from genpuzzle.prolog.operators import Operators
from genpuzzle.prolog.values import Term
from genpuzzle.resources import GRAMMAR

T = TypeVar("T")
SYSTEM_LIBRARY = GRAMMAR / "library" / "system" / "library.pl"
EXCERPT_WIDTH = 100

Sentence = tuple[Any, int, str, bool, list[tuple[str, int]]]
"""A stored term, its line, a digest of its text, whether it is ground, and its singleton variables."""

Reading = tuple[list[Sentence], bool, tuple[int, str] | None]
"""Sentences, whether the text ends there, and the offset and wording of a mistake that follows them."""


def digest(text: str) -> str:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()


@cache
def _engine_version() -> str:
    """Changes with any file of the engine."""
    home = Path(__file__).parent
    files = [*home.glob("*.py"), *home.glob("builtins/*.py"), GRAMMAR / "prolog.lark", SYSTEM_LIBRARY]
    return digest(str(sorted((status.st_size, status.st_mtime_ns) for status in map(Path.stat, files))))


def remembered(key: str, build: Callable[[], T]) -> T:
    return cached(f"{_engine_version()} {key}", build)


def sentences(text: str, source: str, operators: Operators, *, use_cache: bool = True) -> Iterator[Sentence]:
    """Each sentence in turn. Operators that the caller declares meanwhile apply to the rest."""
    count = 0

    def read() -> Reading:
        from genpuzzle.prolog import reader

        return reader.read(text, operators, count)

    while True:
        changes = operators.changes
        found, complete, mistake = (
            remembered(f"read {count} {changes!r} {text}", read) if use_cache else read()
        )
        for sentence in found:
            yield sentence
            count += 1
            if operators.changes != changes:
                break
        else:
            if mistake:
                raise syntax_error(text, source, *mistake)
            if complete:
                return


def single_term(text: str, source: str, operators: Operators, *, use_cache: bool = True) -> Any:
    """The stored term of a goal, whose full stop is optional."""
    try:
        found = list(sentences(text + "\n.", source, operators, use_cache=use_cache))
    except PrologSyntaxError:
        if not text.rstrip().endswith("."):
            raise
        found = list(sentences(text, source, operators, use_cache=use_cache))
    if len(found) != 1:
        raise syntax_error(text, source, 0, 'expected one term; join goals with ","')
    return found[0][0]


def syntax_error(text: str, source: str, offset: int, problem: str) -> PrologSyntaxError:
    if text.endswith("\n.") and offset == len(text) - 1:
        offset -= 1  # point at the goal, and not at the full stop added to it
    start = text.rfind("\n", 0, offset) + 1
    line, column = text.count("\n", 0, offset) + 1, offset - start + 1
    start = max(start, offset - EXCERPT_WIDTH)
    excerpt = text[start : offset + EXCERPT_WIDTH].partition("\n")[0].expandtabs()
    caret = " " * len(text[start:offset].expandtabs()) + "^"
    return PrologSyntaxError(
        f"{source}:{line}:{column}: syntax error: {problem}\n    {excerpt}\n    {caret}",
        term=Term("error", (Term("syntax_error", (problem,)), None)),
    )
