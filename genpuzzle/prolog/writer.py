"""Terms to text, spaced as PRISM spaces them."""

from collections.abc import Iterator
from typing import Any

from genpuzzle.prolog.limits import PACE, reserve
from genpuzzle.prolog.numerals import number_text
from genpuzzle.prolog.operators import Operators, left_limit, right_limit
from genpuzzle.prolog.terms import NIL, Var, deref, serial, spine

SYMBOLS = frozenset("+-*/\\^<>=~:.?@#&$")
ESCAPES = {code: f"\\x{code:x}\\" for code in (*range(32), 127)} | str.maketrans(
    {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\t": "\\t"}
)
ARGUMENT = 999
BRIEF_LENGTH = 120

Piece = str | tuple[Any, int]
"""Finished text, or a term with the highest priority that it may have without brackets."""


def quote(name: str) -> str:
    is_word = name[:1].islower() and name[0].isalpha() and name.replace("_", "a").isalnum()
    is_symbolic = name and SYMBOLS.issuperset(name) and name != "." and not name.startswith("/*")
    if is_word or is_symbolic or name in ("[]", "{}", "!", ";"):
        return name
    return f"'{name.translate(ESCAPES)}'"


def _would_fuse(left: str, right: str) -> bool:
    if left in SYMBOLS:
        return right in SYMBOLS
    if left.isalnum() or left == "_":
        return right.isalnum() or right == "_" or (right == "'" and left.isdigit())
    return left == right == "'"


class Writer:
    def __init__(
        self,
        operators: Operators,
        *,
        quoted: bool = False,
        canonical: bool = False,
        names: dict[Var, str] | None = None,
    ) -> None:
        self.operators = operators
        self.name = quote if quoted else str
        self.canonical = canonical
        self.names = names or {}

    def text(self, term: Any, priority: int = 1200) -> str:
        return "".join(self._tokens(term, priority))

    def brief(self, term: Any) -> str:
        """Text short enough for a message."""
        text = ""
        for token in self._tokens(term, ARGUMENT):
            text += token
            if len(text) > BRIEF_LENGTH:
                return text[:BRIEF_LENGTH] + "..."
        return text

    def _tokens(self, term: Any, priority: int) -> Iterator[str]:
        pending: list[Piece] = [(term, priority)]
        last = " "
        for _ in PACE:
            if not pending:
                return
            piece = pending.pop()
            if not isinstance(piece, str):
                pending += reversed(self._pieces(deref(piece[0]), piece[1]))
            elif piece:
                reserve(len(piece))
                yield " " + piece if _would_fuse(last, piece[0]) else piece
                last = piece[-1]

    def _pieces(self, term: Any, limit: int) -> list[Piece]:
        if type(term) is str:
            bracket = limit < ARGUMENT and term in self.operators
            return ["(", self.name(term), ")"] if bracket else [self.name(term)]
        if type(term) is Var:
            return [self.names.get(term) or f"_{serial(term)}"]
        if type(term) is list:
            items, tail = spine(term)
            ending: list[Piece] = [] if tail == NIL else ["|", (tail, ARGUMENT)]
            return ["[", *_separated(items), *ending, "]"]
        if type(term) is not tuple:
            return [number_text(term)]
        if not self.canonical and (notation := self._notation(*term)):
            priority, pieces = notation
            return ["(", *pieces, ")"] if priority > limit else pieces
        name = f"'{term[0]}'" if term[0] in (NIL, "{}") and self.name is quote else self.name(term[0])
        return [name + "(", *_separated(term[1:]), ")"]

    def _notation(self, name: str, *arguments: Any) -> tuple[int, list[Piece]] | None:
        last = deref(arguments[-1])
        if len(arguments) == 2 and (entry := self.operators.infix.get(name)):
            left, right = (arguments[0], left_limit(*entry)), (last, right_limit(*entry))
            if name in ",;" and len(name) == 1:
                return entry[0], [left, "," if name == "," else " ;  ", right]
            gap = " " if last == NIL or name[-1:].isalpha() else ""
            return entry[0], [left, self.name(name) + gap, right]
        if len(arguments) != 1:
            return None
        if name == "{}":
            return 0, ["{", (last, 1200), "}"]
        if name == "$VAR" and type(last) is int and last >= 0:
            return 0, [chr(ord("A") + last % 26) + (number_text(last // 26) if last >= 26 else "")]
        if entry := self.operators.prefix.get(name):
            opening = self._opening(last, right_limit(*entry))
            if name in ("-", "+") and opening.isdigit():
                return entry[0], [name + " (", (last, 1200), ")"]
            if opening in ("-", "+") and name[:1].isalpha():
                return None  # "table-1" would read as a difference
            gap = " " if opening == "(" else ""
            return entry[0], [self.name(name) + gap, (last, right_limit(*entry))]
        if entry := self.operators.postfix.get(name):
            return entry[0], [(last, left_limit(*entry)), self.name(name)]
        return None

    def _opening(self, term: Any, limit: int) -> str:
        """The first character of the term's text, where that could change how it is read."""
        for _ in PACE:
            if type(term) is not tuple:
                break
            before = {2: self.operators.postfix, 3: self.operators.infix}.get(len(term), {}).get(term[0])
            entry = before or (self.operators.prefix.get(term[0]) if len(term) == 2 else None)
            if entry and entry[0] > limit:
                return "("
            if not before:
                return str(term[0][:1]) if entry else ""
            term, limit = deref(term[1]), left_limit(*before)
        return "" if type(term) is list else str(self._pieces(term, limit)[0])[:1]


def _separated(terms: Any) -> list[Piece]:
    pieces: list[Piece] = [","] * (2 * len(terms) - 1)
    pieces[::2] = [(term, ARGUMENT) for term in terms]
    return pieces
