"""Text to stored terms. Lark finds the brackets; this module groups the operators between them."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from genpuzzle.prolog.numerals import parse_number
from genpuzzle.prolog.operators import Operators, left_limit, right_limit
from genpuzzle.prolog.sources import Reading, digest
from genpuzzle.prolog.terms import NIL, compound, is_a, make_list
from genpuzzle.resources import GRAMMAR

ESCAPES = dict(zip("abefnrstv0\\'\"`", "\a\b\x1b\f\n\r \t\v\0\\'\"`")) | {"\n": ""}
ESCAPE = r"\\(x[0-9a-fA-F]+\\|[0-7]+\\|u[0-9a-fA-F]{4}|[\s\S])"
MAX_CHARACTERS = 4_000_000
CLOSERS = {"RPAR": ")", "RSQB": "]", "RBRACE": "}"}


class Mistake(Exception):
    def __init__(self, offset: int, problem: str) -> None:
        self.offset = offset
        self.problem = problem


class Pending(NamedTuple):
    """An operator that waits for its right operand."""

    name: str
    priority: int
    kind: str
    left: tuple[Any, ...]


def read(text: str, operators: Operators, first: int) -> Reading:
    """The sentences from number `first` on, as far as a mistake or the next `op/3` directive."""
    sentences = []
    try:
        for clause in _clauses(text)[first:]:
            phrase, end = clause.children
            start = _first_token(phrase)
            builder = Builder(operators)
            try:
                term = builder.row(phrase)
            except RecursionError:
                raise Mistake(start.start_pos, "brackets are nested too deeply") from None
            key = digest(operators.changes + text[start.start_pos : end.end_pos])
            sentences.append((term, start.line, key, not builder.names, builder.singletons()))
            if is_a(term, ":-", 1) and is_a(term[1], "op", 3):
                return sentences, False, None
    except Mistake as mistake:
        return sentences, False, (mistake.offset, mistake.problem)
    _clauses.cache_clear()
    return sentences, True, None


@cache
def _parser() -> Lark:
    return Lark((GRAMMAR / "prolog.lark").read_text(encoding="utf-8"), parser="lalr", lexer="basic")


@lru_cache(maxsize=1)  # a text is read again after each of its op/3 directives
def _clauses(text: str) -> list[Any]:
    if len(text) > MAX_CHARACTERS:
        raise Mistake(MAX_CHARACTERS, f"the text is longer than {MAX_CHARACTERS:,} characters; split it")
    try:
        return _parser().parse(text).children
    except UnexpectedCharacters as error:
        offset = error.pos_in_stream or 0
        if error.char in "'\"":
            raise Mistake(offset, "this quote is not closed on its line") from None
        if text.startswith("/*", offset):
            raise Mistake(offset, 'this comment is not closed by "*/"') from None
        advice = "; use straight quotes" if error.char in "‘’“”`" else ""  # noqa: RUF001
        raise Mistake(offset, f"unexpected character {error.char!r}{advice}") from None
    except UnexpectedToken as error:
        token, accepted = error.token, error.accepts
        closer = next((closer for name, closer in CLOSERS.items() if name in accepted), None)
        wanted = f'"{closer}"' if closer else '"."' if "END" in accepted else "a term"
        if token.type == "$END":
            raise Mistake(token.end_pos or 0, f"expected {wanted} before the end of the text") from None
        raise Mistake(token.start_pos, f'expected {wanted} before this "{token}"') from None


def _first_token(item: Any) -> Any:
    while isinstance(item, Tree):
        item = item.children[0]
    return item


def _mistake(item: Any, problem: str) -> Mistake:
    return Mistake(_first_token(item).start_pos, problem)


def _unquote(token: Token, text: str) -> str:
    def replace(match: re.Match[str]) -> str:
        escape = match[1]
        if escape is None:
            return text[0]
        if escape in ESCAPES:
            return ESCAPES[escape]
        if len(escape) > 1:
            code = int(escape.strip("xu\\"), 16 if escape[0] in "xu" else 8)
            if code < 0xD800 or 0xE000 <= code < 0x110000:
                return chr(code)
        raise _mistake(token, f'unknown escape "\\{escape}"; write a backslash as "\\\\"')

    return re.sub(f"{text[0] * 2}|{ESCAPE}", replace, text[1:-1])


def _name(token: Token) -> str:
    text = token[:-1] if token.type == "FUNCTOR" else str(token)
    return _unquote(token, text) if text[0] == "'" else text


def _number(token: Token) -> Any:
    value: float | None
    if token.startswith("0'"):
        character = _unquote(token, f"{token[1:]}'")
        value = ord(character) if len(character) == 1 else None
    else:
        value = parse_number(token)
    if value is None:
        raise _mistake(token, "this number is out of range")
    return value


def _is(item: Any, *kinds: str) -> bool:
    return (item.data if isinstance(item, Tree) else item.type) in kinds


class Builder:
    """Builds the term of one sentence."""

    def __init__(self, operators: Operators) -> None:
        self.operators = operators
        self.names: Counter[str] = Counter()
        self.lines: dict[str, int] = {}

    def singletons(self) -> list[tuple[str, int]]:
        return [(name, self.lines[name]) for name, uses in self.names.items() if uses == 1 and name[0] != "_"]

    def row(self, tree: Any) -> Any:
        """Group a row of items by operator precedence, without recursion."""
        items = tree.children[::-1]
        pending: list[Pending] = []
        while True:
            term, priority = self._operand(items, pending), 0
            while items:
                item = items.pop()
                name = self._operator_name(item)
                is_infix = name in self.operators.infix and bool(items or _is(item, "compound"))
                entry = (self.operators.infix if is_infix else self.operators.postfix).get(name)
                if entry is None:
                    raise self._no_operator(item, name)
                while pending and pending[-1].priority <= left_limit(*entry):
                    term, priority = self._reduce(pending.pop(), term)
                if priority > left_limit(*entry) or (
                    pending and entry[0] > right_limit(pending[-1].priority, pending[-1].kind)
                ):
                    raise _mistake(item, f'operator priority clash at "{name}"; add brackets')
                if is_infix:
                    pending.append(Pending(name, *entry, (term,)))
                    if _is(item, "compound"):
                        items.append(Tree("operand", item.children))
                    break
                term, priority = (name, term), entry[0]
            else:
                while pending:
                    term, priority = self._reduce(pending.pop(), term)
                return term

    @staticmethod
    def _reduce(operator: Pending, right: Any) -> tuple[Any, int]:
        return compound(operator.name, (*operator.left, right)), operator.priority

    def _no_operator(self, item: Any, name: str) -> Mistake:
        if name in self.operators.infix:
            return _mistake(item, f'expected a term after this "{name}"')
        if _is(item, "brackets"):
            return _mistake(item, 'expected an operator or "," here, or no space before this "("')
        advice = "; does the clause above lack its full stop?" * (_first_token(item).column == 1)
        return _mistake(item, f'expected an operator, "," or "." before this{advice}')

    @staticmethod
    def _operator_name(item: Any) -> str:
        if _is(item, "BAR"):
            return ";"
        return _name(_first_token(item)) if _is(item, "ATOM", "COMMA", "compound") else ""

    def _operand(self, items: list[Any], pending: list[Pending]) -> Any:
        """Take prefix operators, and then one term."""
        while True:
            item = items.pop()
            if not (items and _is(item, "ATOM")):
                return self._primary(item)
            if item == "-" and _is(items[-1], "NUMBER") and items[-1].start_pos == item.end_pos:
                return -_number(items.pop())
            entry = self.operators.prefix.get(item)
            if entry is None or self._continues_with_infix(items, entry[0]):
                return self._primary(item)
            # As in most Prologs, "X = \+ a" needs no brackets.
            room = right_limit(pending[-1].priority, pending[-1].kind) if pending else 1200
            pending.append(Pending(str(item), min(entry[0], room), entry[1], ()))

    def _continues_with_infix(self, items: list[Any], priority: int) -> bool:
        """Whether a prefix operator is a plain atom here, as in "table = T" or "table - 1"."""
        name = self._operator_name(items[-1])
        if name not in self.operators.infix or _is(items[-1], "compound") or len(items) == 1:
            return False
        return name not in self.operators.prefix or 1000 < priority < 1200

    def _primary(self, item: Any) -> Any:
        if isinstance(item, Token):
            return self._token(item)
        opener, inside, *rest = item.children
        if item.data == "brackets":
            return self.row(inside)
        if item.data == "braces":
            return ("{}", self.row(inside)) if inside else "{}"
        arguments = [self.row(row) for row in inside.children] if inside else []
        if item.data == "list":
            return make_list(arguments, self.row(rest[0]) if rest and rest[0] else NIL)
        if item.data == "compound":
            return compound(_name(opener), arguments)
        term = arguments.pop()  # the brackets of "a-(b, c)" hold an operand
        while arguments:
            term = (",", arguments.pop(), term)
        return term

    def _token(self, token: Token) -> Any:
        if token.type == "NUMBER":
            return _number(token)
        if token.type == "STRING":
            return make_list([ord(character) for character in _unquote(token, token)])
        if token.type == "VARIABLE" or token[0].isupper():
            name = f"_#{len(self.names)}" if token == "_" else str(token)
            self.names[name] += 1
            self.lines[name] = token.line or 0
            return name.encode()
        if token.type != "ATOM":
            raise _mistake(token, f'expected a term before this "{token}"')
        return _name(token)
