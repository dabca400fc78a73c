"""The printed files of a puzzle or a class set."""

import warnings
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from genpuzzle.parallel import in_parallel, worker_count
from genpuzzle.puzzle.model import AnyPuzzle
from genpuzzle.sheets import documents
from genpuzzle.sheets.engines import (
    check_installed,
    compile_pdf,
    document_source,
    edited_engines,
    join_pdfs,
    page_source,
)
from genpuzzle.sheets.formats import EngineName, document_names
from genpuzzle.sheets.press import Page, Press

_FOR_EACH_PUZZLE = {
    "puzzle": documents.player_document,
    "key": documents.key_document,
    "hints": documents.hint_document,
}
_FOR_THE_SET = {"summary": documents.summary_document, "lesson": documents.lesson_document}
BATCH = 10  # puzzles
MAX_TYPESETTERS = 4  # each takes its share of memory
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
    for name in _FOR_THE_SET.keys() & names:
        parts.append(_sources(press, name, _FOR_THE_SET[name](press, puzzles), syntaxes))

    def document(name: str, syntax: EngineName, batch: Sequence[Sources]) -> str:
        pages = "".join(part.get((name, syntax), "") for part in batch)
        return document_source(press, syntax, press.title(puzzles[0].game), pages)

    files = {
        Path(f"{name}.tex"): document(name, "latex", parts).encode() for name in names if "tex" in formats
    }
    if engine:
        # Threads will do, as both engines work outside the interpreter. Typst hangs in a forked process.
        with ThreadPoolExecutor(min(worker_count(cores), MAX_TYPESETTERS)) as pool:
            try:
                jobs = {
                    name: [
                        pool.submit(compile_pdf, press, engine, document(name, engine, batch))
                        for batch in _batches([part for part in parts if (name, engine) in part])
                    ]
                    for name in names
                }
                files |= {
                    Path(f"{name}.pdf"): join_pdfs([job.result() for job in jobs[name]]) for name in names
                }
            finally:
                pool.shutdown(cancel_futures=True)
    return files


def _puzzle_sources(press: Press, names: list[str], syntaxes: set[EngineName], puzzle: AnyPuzzle) -> Sources:
    sources: Sources = {}
    for name in _FOR_EACH_PUZZLE.keys() & names:
        sources |= _sources(press, name, _FOR_EACH_PUZZLE[name](press, puzzle), syntaxes)
    return sources


def _sources(press: Press, name: str, pages: list[Page], syntaxes: set[EngineName]) -> Sources:
    return {(name, syntax): page_source(press, syntax, pages) for syntax in syntaxes}


def _batches(parts: list[Sources]) -> list[list[Sources]]:
    """Typst keeps some megabytes for each puzzle of a document, so a large class is typeset in parts."""
    return [parts[first : first + BATCH] for first in range(0, len(parts), BATCH)]
