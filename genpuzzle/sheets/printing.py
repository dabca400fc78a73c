"""The printed files of a puzzle or a class set."""

import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from genpuzzle.parallel import Report, worker_count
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
BATCH = 8  # puzzles
MAX_TYPESETTERS = 4  # each takes its share of memory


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
    report: Report | None = None,
) -> dict[Path, bytes]:
    """`engine` makes the PDFs, and is `None` if none are wanted."""
    title = press.title(puzzles[0].game)
    tex: defaultdict[str, list[str]] = defaultdict(list)
    pdfs: defaultdict[str, list[Future[bytes]]] = defaultdict(list)
    # Threads will do, as both engines work outside the interpreter. Typst hangs in a forked process.
    workers = min(worker_count(cores), MAX_TYPESETTERS)
    pool = ThreadPoolExecutor(workers)
    try:
        for done, name, pages in _parts(press, puzzles):
            if engine:
                source = document_source(press, engine, title, page_source(press, engine, pages))
                pdfs[name].append(pool.submit(compile_pdf, press, engine, source))
                wait(pdfs[name][: -workers - 1][-1:])  # keeps the queue short
            if "tex" in formats:
                tex[name].append(page_source(press, "latex", pages))
            if report:
                report(done, len(puzzles))
        files = {
            Path(f"{name}.tex"): document_source(press, "latex", title, "".join(tex[name])).encode()
            for name in tex
        }
        return files | {Path(f"{name}.pdf"): join_pdfs([pdf.result() for pdf in pdfs[name]]) for name in pdfs}
    finally:
        pool.shutdown(cancel_futures=True)


def _parts(press: Press, puzzles: Sequence[AnyPuzzle]) -> Iterator[tuple[int, str, list[Page]]]:
    """Pages of each document in order, with the number of puzzles reached.

    Typst keeps some megabytes for each puzzle of a document, so a large class comes in batches.
    """
    names = document_names(press.style, len(puzzles))
    for first in range(0, len(puzzles), BATCH):
        batch = puzzles[first : first + BATCH]
        for name, document in _FOR_EACH_PUZZLE.items():
            if name in names:
                yield first + len(batch), name, [page for puzzle in batch for page in document(press, puzzle)]
    for name, set_document in _FOR_THE_SET.items():
        if name in names:
            yield len(puzzles), name, set_document(press, puzzles)
