"""Text and paths in each engine's syntax. Users' text stays text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from genpuzzle.errors import GenpuzzleError
from genpuzzle.sheets.drawing import Line
from genpuzzle.sheets.wording import BOLD

_remembered = lru_cache(maxsize=8192)  # the puzzles of a class set share most lines and labels
_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"""
_GREEK = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK_NAMES.split(), strict=True))
_LATEX = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    **{character: f"{character}{{}}" for character in "-,"},  # no ligatures
    **{letter: f"$\\{name}$" for letter, name in _GREEK.items()},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "\n": " ",
    "\N{NO-BREAK SPACE}": "~",
    "\N{NARROW NO-BREAK SPACE}": r"\,",
    "′": "$'$",
    "−": "$-$",
    "→": r"$\rightarrow$",
    "←": r"$\leftarrow$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
}
_LATEX_ESCAPES = str.maketrans(_LATEX)
# What neither the table above nor pdflatex's standard fonts provide.
_BEYOND_LATEX = re.compile(f"[^ -~¡-ž–—‘’‚“”„†•…‹›€™{BOLD}{re.escape(''.join(_LATEX))}]|[ĦħĸĿŀŉŊŋŦŧ]")  # noqa: RUF001


def unusual_characters(text: str) -> list[str]:
    """Those that the fonts may lack. Typst has all the others, and pdflatex has only the others."""
    return [] if text.isascii() and text.isprintable() else _BEYOND_LATEX.findall(text)


def missing_character(character: str, engine: str, remedy: str) -> GenpuzzleError:
    name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return GenpuzzleError(f'the fonts of {engine} lack the character "{character}" ({name})', remedy)


@_remembered
def latex_text(text: str) -> str:
    text = unicodedata.normalize("NFC", text)  # pdflatex cannot add an accent that follows its letter
    for character in unusual_characters(text):
        raise missing_character(
            character, "pdflatex", "leave it out, or try without LaTeX: --format pdf,json"
        )
    parts = text.translate(_LATEX_ESCAPES).replace("  ", "\\ \\ ").split(BOLD)
    return "".join(f"\\textbf{{{part}}}" if index % 2 else part for index, part in enumerate(parts))


def typst_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", " ") + '"'


@_remembered
def typst_text(text: str) -> str:
    parts = map(typst_string, text.split(BOLD))
    return "+".join(f"strong({part})" if index % 2 else part for index, part in enumerate(parts))


def pdf_path(lines: Iterable[Line]) -> str:
    return "\n".join(map(_pdf_line, lines))


def svg_path(lines: Iterable[Line]) -> str:
    return "".join(map(_svg_line, lines))


@_remembered
def _pdf_line(line: Line) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in line)
    return f"{first} m {' l '.join(rest)} l" + " h" * (line[0] == line[-1])


@_remembered
def _svg_line(line: Line) -> str:
    return "M" + " ".join(f"{x:.2f},{y:.2f}" for x, y in line) + "Z" * (line[0] == line[-1])


@_remembered
def rgb(colour: str) -> str:
    return " ".join(f"{channel / 255:.3f}" for channel in bytes.fromhex(colour))


def utf16(text: str) -> str:
    """Hexadecimal, which is safe anywhere in a PDF's metadata."""
    return text.encode("utf-16-be").hex()
