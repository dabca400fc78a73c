"""The directives of `format/2`."""

import re
from collections.abc import Iterator
from typing import Any

from genpuzzle.prolog.arguments import integer, natural
from genpuzzle.prolog.arithmetic import evaluate
from genpuzzle.prolog.builtins.atoms import character, string_of
from genpuzzle.prolog.errors import Thrown, error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.numerals import number_text
from genpuzzle.prolog.operators import Operators
from genpuzzle.prolog.writer import Writer

PIECE = re.compile(r"([^~]+)|~(\*|`.|[0-9]{0,12})(.?)", re.DOTALL)
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def _mistake(problem: str) -> Thrown:
    return error(("format", problem), problem)


class Formatter:
    def __init__(self, operators: Operators, arguments: list[Any], column: int) -> None:
        self.operators = operators
        self.arguments: Iterator[Any] = iter(arguments)
        self.done = ""
        self.start_column = self.last_stop = column
        self.pending = [""]  # the text since the last column stop, split at each ~t
        self.fills: list[str] = []

    def text(self, template: str) -> str:
        for literal, given, letter in PIECE.findall(template):
            if literal:
                self._add(literal)
                continue
            count = None if not given else ord(given[1]) if given[0] == "`" else self._count(given)
            if letter == "t":
                self.pending.append("")
                self.fills.append(" " if count is None else character(count))
            elif letter in ("|", "+"):
                self._stop(count if letter == "|" else self.last_stop + (8 if count is None else count))
            else:
                self._add(self._directive(letter, count))
        if next(self.arguments, None) is not None:
            raise _mistake("there are too many arguments for the format")
        return self.done + "".join(self.pending)

    def _count(self, given: str) -> int:
        count = natural(self._next()) if given == "*" else int(given)
        reserve(count)
        return count

    def _next(self) -> Any:
        if (argument := next(self.arguments, None)) is None:
            raise _mistake("there are too few arguments for the format")
        return argument

    def _directive(self, letter: str, count: int | None) -> str:
        times = 1 if count is None else count
        match letter:
            case "w" | "a" | "p" | "q":
                return Writer(self.operators, quoted=letter in "pq").text(self._next())
            case "d" | "D":
                return _decimal(integer(self._next()), count or 0, "," if letter == "D" else "")
            case "f" | "e" | "g":
                value, places = evaluate(self._next()), 6 if count is None else count
                if letter == "f" and type(value) is int:
                    return number_text(value) + ("." + "0" * places if places else "")
                return f"{value:.{places}{letter}}"
            case "s":
                return string_of(self._next())
            case "c":
                return character(self._next()) * times
            case "r" if count and 2 <= count <= len(DIGITS):
                return _in_base(integer(self._next()), count)
            case "i":
                self._next()
                return ""
            case "n":
                return "\n" * times
            case "~":
                return "~"
        raise _mistake(f'unknown format directive "~{letter}"')

    def _add(self, text: str) -> None:
        lines, newline, rest = text.rpartition("\n")
        if newline:
            self.done += "".join(self.pending) + lines + newline
            self.pending, self.fills, self.start_column, self.last_stop = [""], [], 0, 0
        self.pending[-1] += rest

    def _stop(self, column: int | None) -> None:
        """Pad the pending text to reach a column: at its fills, or else at its end."""
        here = self.start_column + sum(map(len, self.pending))
        gap = max(0, (column or 0) - here)
        if not self.fills:
            self.pending, self.fills = [*self.pending, ""], [" "]
        share, extra = divmod(gap, len(self.fills))
        padding = [fill * share for fill in self.fills]
        padding[-1] += self.fills[-1] * extra
        self.done += "".join(text + pad for text, pad in zip(self.pending, [*padding, ""]))
        self.pending, self.fills = [""], []
        self.start_column = self.last_stop = here + gap


def _decimal(value: int, places: int, separator: str) -> str:
    digits = number_text(abs(value)).rjust(places + 1, "0")
    whole, fraction = digits[: len(digits) - places], digits[len(digits) - places :]
    groups = [whole[max(0, end - 3) : end] for end in range(len(whole), 0, -3)]
    return "-" * (value < 0) + separator.join(reversed(groups)) + ("." + fraction if places else "")


def _in_base(value: int, base: int) -> str:
    digits, rest = [], abs(value)
    while rest:
        rest, digit = divmod(rest, base)
        digits.append(DIGITS[digit])
    return "-" * (value < 0) + ("".join(reversed(digits)) or "0")
