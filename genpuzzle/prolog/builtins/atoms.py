"""Atoms and text"""

from collections.abc import Callable, Iterator
from typing import Any

from genpuzzle.prolog.arguments import atom, integer, items, number, optional_integer
from genpuzzle.prolog.errors import domain_error, error, type_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.machine import Frame, Next
from genpuzzle.prolog.numerals import number_text, parse_number
from genpuzzle.prolog.registry import Interpreter, control, function, test
from genpuzzle.prolog.terms import NIL, Var, deref, make_list, spine


def text_of(term: Any) -> str:
    """The text of an atom or a number."""
    term = deref(term)
    return number_text(term) if type(term) in (int, float) else atom(term)


def character(term: Any) -> str:
    """A character, given as itself or as its code."""
    term = deref(term)
    if type(term) is int:
        if not (0 <= term < 0xD800 or 0xE000 <= term < 0x110000):
            raise error(("representation_error", "character_code"), "there is no character with that code")
        return chr(term)
    if type(term) is not str or len(term) != 1:
        raise type_error("character", term)
    return term


def spelled(term: Any) -> str:
    """The text of a list of characters or codes."""
    return "".join(map(character, items(term)))


def string_of(term: Any) -> str:
    """The text of an atom, a number or a list of characters."""
    term = deref(term)
    return spelled(term) if type(term) is list or term == NIL else text_of(term)


def _joined(texts: list[str], separator: str = "") -> str:
    reserve(sum(map(len, texts)) + len(separator) * len(texts))
    return separator.join(texts)


def _is_unbound(term: Any) -> bool:
    return type(deref(term)) is Var


def _numeric(text: str) -> Any:
    if (value := parse_number(text)) is None:
        raise error(("syntax_error", "illegal_number"), f'"{text[:50]}" is not a number')
    return value


def _number_or_atom(text: str) -> Any:
    return text if (value := parse_number(text)) is None else value


def _speller(show: Callable[[Any], str], read: Callable[[str], Any], codes: bool) -> Callable[..., bool]:
    def spell(m: Interpreter, whole: Any, letters: Any) -> bool:
        """An atom or number, and its characters or codes. Either may be unbound."""
        if _is_unbound(whole):
            return m.unify(read(spelled(letters)), whole)
        text = show(whole)
        return m.unify(make_list(list(map(ord, text)) if codes else text), letters)

    return spell


for _suffix in ("chars", "codes"):
    test(f"atom_{_suffix}/2", reserved=True)(_speller(text_of, str, _suffix == "codes"))
    test(f"number_{_suffix}/2", reserved=True)(
        _speller(lambda n: text_of(number(n)), _numeric, _suffix == "codes")
    )
test("name/2")(_speller(text_of, _number_or_atom, codes=True))


@test("atom_length/2", reserved=True)
def atom_length(m: Interpreter, whole: Any, length: Any) -> bool:
    """The number of characters."""
    size = len(text_of(whole))
    if (optional_integer(length) or 0) < 0:
        raise domain_error("not_less_than_zero", length)
    return m.unify(size, length)


@test("char_code/2", reserved=True)
def char_code(m: Interpreter, letter: Any, code: Any) -> bool:
    """A character and its code. Either may be unbound."""
    if _is_unbound(letter):
        return m.unify(character(integer(code)), letter)
    return m.unify(ord(character(atom(letter))), code)


@test("atom_number/2")
def atom_number(m: Interpreter, text: Any, value: Any) -> bool:
    """An atom and the number that it spells. Fails if it spells none."""
    if _is_unbound(text):
        return m.unify(text_of(number(value)), text)
    parsed = parse_number(atom(text))
    return parsed is not None and m.unify(parsed, value)


@function("upcase_atom/2")
def upcase_atom(m: Interpreter, text: Any) -> str:
    """The atom in upper case."""
    return text_of(text).upper()


@function("downcase_atom/2")
def downcase_atom(m: Interpreter, text: Any) -> str:
    """The atom in lower case."""
    return text_of(text).lower()


@control("atom_concat/3", reserved=True)
def atom_concat(m: Interpreter, front: Any, back: Any, whole: Any, k: Frame) -> Next:
    """`atom_concat(Front, Back, Whole)`: joins two atoms, or splits one in every way."""
    if not (_is_unbound(front) or _is_unbound(back)):
        joined = _joined([text_of(front), text_of(back)])
        return k if (m.unify(joined, whole) if _is_unbound(whole) else joined == text_of(whole)) else None
    text = text_of(whole)
    if not _is_unbound(front):
        start = text_of(front)
        return k if text.startswith(start) and m.unify(text[len(start) :], back) else None
    if not _is_unbound(back):
        end = text_of(back)
        return k if text.endswith(end) and m.unify(text.removesuffix(end), front) else None
    return m.choose([front, back], ([text[:cut], text[cut:]] for cut in range(len(text) + 1)), k)


@control("sub_atom/5", reserved=True)
def sub_atom(m: Interpreter, whole: Any, before: Any, length: Any, after: Any, part: Any, k: Frame) -> Next:
    """`sub_atom(Atom, Before, Length, After, Part)`: each part of an atom that fits what is given."""
    text, wanted = text_of(whole), None if _is_unbound(part) else text_of(part)
    start, size, rest = map(optional_integer, (before, length, after))
    spans = _spans(text, start, size if wanted is None else len(wanted), rest, wanted)
    if wanted is not None:
        found = (("", at, span, len(text) - at - span) for at, span in spans if text.startswith(wanted, at))
        return m.choose(("", before, length, after), found, k)
    pieces = (("", at, span, len(text) - at - span, text[at : at + span]) for at, span in spans)
    return m.choose(("", before, length, after, part), pieces, k)


def _spans(
    text: str, start: int | None, size: int | None, rest: int | None, wanted: str | None
) -> Iterator[tuple[int, int]]:
    if start is None and size is not None and rest is not None:
        start = len(text) - size - rest
    if start is None and wanted is not None:
        at = -1
        while (at := text.find(wanted, at + 1)) >= 0:
            yield at, len(wanted)
        return
    for at in range(len(text) + 1) if start is None else [start]:
        room = len(text) - at
        for span in [size] if size is not None else range(room + 1) if rest is None else [room - rest]:
            if at >= 0 and 0 <= span <= room:
                yield at, span


@test("atomic_list_concat/2,3")
def atomic_list_concat(m: Interpreter, pieces: Any, *rest: Any) -> bool:
    """`atomic_list_concat(List, Separator, Atom)`: joins, or splits at a separator that is not empty."""
    separator, whole = text_of(rest[0]) if rest[1:] else "", rest[-1]
    found, tail = spine(pieces)
    if separator and (type(tail) is Var or Var in map(type, found)):
        return m.unify(make_list(text_of(whole).split(separator)), pieces)
    return m.unify(_joined([text_of(piece) for piece in items(pieces)], separator), whole)
