"""The printed files of a puzzle or a class set."""

import warnings
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from genpuzzle.parallel import in_parallel
from genpuzzle.puzzle.model import AnyPuzzle
from genpuzzle.sheets import documents
from genpuzzle.sheets.engines import (
    check_installed,
    compile_pdf,
    document_source,
    edited_engines,
    page_source,
)
from genpuzzle.sheets.formats import EngineName, document_names
from genpuzzle.sheets.press import Press

_FOR_EACH_PUZZLE = {
    "puzzle": documents.player_document,
    "key": documents.key_document,
    "hints": documents.hint_document,
}
_FOR_THE_SET = {"summary": documents.summary_document, "lesson": documents.lesson_document}
Sources = dict[tuple[str, EngineName], str]  # by document and engine


class TemplateWarning(UserWarning):
    """An edit to a template does not show in the PDF."""


def choose_engine(press: Press, wanted: EngineName | None) -> EngineName:
    edited = edited_engines(press)
    engine = wanted or ("latex" if "latex" in edited else "typst")
    check_installed(engine)
    for other in edited:
        if other != engine:
            message = f"your edits in {other}/ are not in this PDF; add --engine {other} to see them"
            warnings.warn(message, TemplateWarning, stacklevel=2)
    return engine


def printed_files(
    press: Press,
    puzzles: Sequence[AnyPuzzle],
    formats: Collection[str],
    engine: EngineName | None,
    cores: int | None,
) -> dict[Path, bytes]:
    """`engine` makes the PDFs, and is `None` if none are wanted."""
    syntaxes: set[EngineName] = {engine} if engine else set()
    if "tex" in formats:
        syntaxes.add("latex")
    names = document_names(press.style, len(puzzles))
    parts = list(in_parallel(partial(_puzzle_sources, press, names, syntaxes), puzzles, cores))
    sources: Sources = {key: "".join(part.pop(key) for part in parts) for key in list(parts[0])}
    for name in _FOR_THE_SET.keys() & names:
        pages = _FOR_THE_SET[name](press, puzzles)
        sources |= {(name, syntax): page_source(press, syntax, pages) for syntax in syntaxes}
    title = press.title(puzzles[0].game)
    sources = {
        (name, syntax): document_source(press, syntax, title, pages)
        for (name, syntax), pages in sources.items()
    }

    files = {Path(f"{name}.tex"): sources[name, "latex"].encode() for name in names if "tex" in formats}
    if engine:
        pdfs = in_parallel(
            partial(compile_pdf, press, engine),
            [sources[name, engine] for name in names],
            cores if len(puzzles) > 1 else 1,
        )
        files |= {Path(f"{name}.pdf"): pdf for name, pdf in zip(names, pdfs, strict=True)}
    return files


def _puzzle_sources(press: Press, names: list[str], syntaxes: set[EngineName], puzzle: AnyPuzzle) -> Sources:
    sources: Sources = {}
    for name in _FOR_EACH_PUZZLE.keys() & names:
        pages = _FOR_EACH_PUZZLE[name](press, puzzle)
        sources |= {(name, syntax): page_source(press, syntax, pages) for syntax in syntaxes}
    return sources
