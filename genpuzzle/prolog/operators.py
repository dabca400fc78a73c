"""The operator table."""

from typing import Any

from genpuzzle.prolog.errors import domain_error, permission_error

STANDARD = [
    (1200, "xfx", ":- -->"),
    (1200, "fx", ":- ?-"),
    (1150, "fx", "dynamic discontiguous initialization multifile table p_table p_not_table"),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", r"\+ not"),
    (700, "xfx", r"= \= == \== @< @> @=< @>= =.. is =:= =\= < > =< >= @= #= #\= #< #> #=< #>="),
    (600, "xfy", ":"),
    (600, "xfx", "@"),
    (580, "xfx", "in ins notin"),
    (560, "yfx", ".."),
    (500, "yfx", r"+ - /\ \/ xor"),
    (400, "yfx", "* / // mod rem div << >>"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
]


class Operators:
    """Each table maps a name to its priority and kind."""

    def __init__(self) -> None:
        self.prefix: dict[str, tuple[int, str]] = {}
        self.infix: dict[str, tuple[int, str]] = {}
        self.postfix: dict[str, tuple[int, str]] = {}
        self.changes = ""  # tells this table from any other, for the cache
        for priority, kind, names in STANDARD:
            self._table(kind).update(dict.fromkeys(names.split(), (priority, kind)))

    def declare(self, priority: int, kind: str, name: str) -> None:
        if not 0 <= priority <= 1200:
            raise domain_error("operator_priority", priority, hint="use a priority from 0 to 1200")
        if name in (",", "|", "[]", "{}"):
            raise permission_error("modify", "operator", name, f'"{name}" cannot be declared an operator')
        table = self._table(kind)
        if table.get(name) != (priority, kind):
            self.changes += repr((priority, kind, name))
            table[name] = priority, kind
            if not priority:
                del table[name]

    def all(self) -> list[tuple[Any, ...]]:
        tables = self.prefix, self.infix, self.postfix
        return [(*entry, name) for table in tables for name, entry in table.items()]

    def __contains__(self, name: str) -> bool:
        return name in self.infix or name in self.prefix or name in self.postfix

    def _table(self, kind: str) -> dict[str, tuple[int, str]]:
        if kind in ("xfx", "xfy", "yfx"):
            return self.infix
        if kind in ("fy", "fx"):
            return self.prefix
        if kind in ("xf", "yf"):
            return self.postfix
        raise domain_error("operator_specifier", kind, hint="use xfx, xfy, yfx, fy, fx, xf or yf")


def left_limit(priority: int, kind: str) -> int:
    """The highest priority that the left operand may have."""
    return priority - (kind[0] == "x")


def right_limit(priority: int, kind: str) -> int:
    return priority - (kind[-1] == "x")
