"""The list of predicates, from the builtins' docstrings and the system library's comments.

`python -m genpuzzle.prolog.reference docs/rule-language.md` brings that page up to date.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from genpuzzle.prolog.builtins import BUILTINS
from genpuzzle.prolog.sources import SYSTEM_LIBRARY

HEADING = "## Predicates\n"
INTRODUCTION = "Generated from the source by `python -m genpuzzle.prolog.reference`. † marks a reserved name."
CONTRACT = re.compile(r"((?:^%!.*\n)+)%\n((?:^% .*\n)+)", re.MULTILINE)


def reference() -> str:
    sections = sorted(_builtin_sections()), [("Library, written in Prolog", _library_rows())]
    tables = [_table(title, rows) for group in sections for title, rows in group]
    return "\n".join([HEADING, INTRODUCTION + "\n", *tables])


def _builtin_sections() -> Iterator[tuple[str, list[tuple[str, str]]]]:
    arities: dict[str, dict[str, dict[tuple[str, bool], list[int]]]] = defaultdict(lambda: defaultdict(dict))
    for (name, arity), builtin in BUILTINS.items():
        if builtin.function.__doc__ and not name.startswith("$"):
            subject = sys.modules[builtin.function.__module__].__doc__ or ""
            arities[subject][builtin.function.__doc__].setdefault((name, builtin.reserved), []).append(arity)
    for subject, entries in arities.items():
        yield subject, [(" ".join(map(_indicator, names.items())), text) for text, names in entries.items()]


def _indicator(entry: tuple[tuple[str, bool], list[int]]) -> str:
    (name, reserved), arities = entry
    counts = f"{arities[0]}-{arities[-1]}" if len(arities) > 3 else ",".join(map(str, arities))
    return f"`{name}/{counts}`" + "†" * reserved


def _library_rows() -> list[tuple[str, str]]:
    rows = []
    for modes, meaning in CONTRACT.findall(SYSTEM_LIBRARY.read_text(encoding="utf-8")):
        heads = re.findall(r"%!\s+(.*) is ", modes)
        rows.append(("<br>".join(f"`{head}`" for head in heads), meaning.replace("%", "")))
    return rows


def _table(title: str, rows: Iterable[tuple[str, str]]) -> str:
    cells = [[" ".join(cell.split()).replace("|", "\\|") for cell in row] for row in rows]
    lines = [f"| {names} | {meaning} |\n" for names, meaning in cells]
    return f"### {title}\n\n| Predicate | Meaning |\n|---|---|\n{''.join(lines)}"


if __name__ == "__main__":
    page = Path(sys.argv[1])
    page.write_text(page.read_text(encoding="utf-8").partition(HEADING)[0] + reference(), encoding="utf-8")
