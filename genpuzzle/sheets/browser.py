"""One self-contained web page for each puzzle. The game NAME's is the template `html/games/NAME.html`."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import msgspec
from markupsafe import Markup, escape

from genpuzzle.errors import GenpuzzleError
from genpuzzle.parallel import worker_count
from genpuzzle.puzzle.dna import reverse_complement
from genpuzzle.puzzle.model import AnyPuzzle
from genpuzzle.puzzle.sequencing import count_errors
from genpuzzle.puzzle.words import plain_letters
from genpuzzle.resources import files_by_stem
from genpuzzle.sheets import codes
from genpuzzle.sheets.documents import pages_of
from genpuzzle.sheets.formats import DATA_FILES, INDEX_FILE, puzzle_folders
from genpuzzle.sheets.games import motif
from genpuzzle.sheets.lock import lock
from genpuzzle.sheets.press import Press
from genpuzzle.sheets.reads import promises
from genpuzzle.sheets.templating import render_template
from genpuzzle.sheets.wording import BOLD

_IMPORT = re.compile(r'^import [^;]*"\./(.+)";\n', re.MULTILINE)
_SPELLED_OUT = {letter: plain_letters(letter) for letter in "ÆŒØẞÐĐÞŁ"}


def web_files(press: Press, puzzles: Sequence[AnyPuzzle], cores: int | None) -> dict[Path, bytes]:
    playable = sorted(files_by_stem(press.folders, "html/games/*.html"))
    for game in {puzzle.game for puzzle in puzzles}.difference(playable):
        raise GenpuzzleError(
            f'the game "{game}" has no page for the browser',
            f"leave html out of --format, or choose a game that has one: {', '.join(playable)}",
        )
    shared = _shared_context(press)
    paths = [folder / DATA_FILES["html"] for folder in puzzle_folders(len(puzzles))]
    # Threads will do: most of the time goes into the hash, outside the interpreter.
    with ThreadPoolExecutor(worker_count(cores)) as pool:
        pages = dict(zip(paths, pool.map(partial(_page, press, shared), puzzles)))
    if len(puzzles) > 1:
        links = [(path.as_posix(), puzzle.id) for path, puzzle in zip(paths, puzzles)]
        pages[Path(INDEX_FILE)] = render_template(
            press.folders, "html/index.html", title=press.title(puzzles[0].game), links=links, **shared
        )
    return {path: page.encode() for path, page in pages.items()}


def _shared_context(press: Press) -> dict[str, object]:
    """Data and functions only: the press itself would let a template reach the disk."""
    return {
        "style": press.style,
        "tints": {base: pen.colour for base, pen in press.tints.items()},
        "colours": {"accent": press.accent, "alert": press.alert, "wash": press.wash},
        "say": lambda message, /, **values: _rich(press.say(message, **values)),
        "rich": _rich,
        "patterns": lambda names: {name: press.say.pattern(f"play.{name}") for name in names.split()},
        "script": cache(lambda name: Markup(_bundle(press, name, set()))),
        "spelled": lambda dna: codes.spelled(press, dna),
        "spelled_out": _SPELLED_OUT,
        "amino_acids": codes.NAMES,
        "codon_notes": lambda code: codes.codon_table(press, code)[-1],
        "promises": lambda *terms: promises(press, *terms)[-1],
        "motif_promises": lambda sheet: motif.promise_texts(press, sheet),
        "count_errors": count_errors,
        "reverse_complement": reverse_complement,
        "plain_data": msgspec.to_builtins,
    }


def _page(press: Press, shared: dict[str, object], puzzle: AnyPuzzle) -> str:
    return render_template(
        press.folders,
        f"html/games/{puzzle.game}.html",
        title=press.title(puzzle.game),
        id=puzzle.id,
        grade=puzzle.grade,
        sheet=puzzle.sheet,
        answer=puzzle.answer,
        hints=pages_of(puzzle.game).hints(press, puzzle) if press.style.hints else [],
        lock=lambda secret: lock(puzzle, secret),
        **shared,
    )


def _rich(text: str) -> Markup:
    parts = enumerate(text.split(BOLD))
    return Markup().join(Markup("<b>%s</b>") % part if index % 2 else escape(part) for index, part in parts)


def _bundle(press: Press, name: str, included: set[str]) -> str:
    """A JavaScript module after those that it imports, each once and all in one scope."""
    if name in included:
        return ""
    included.add(name)
    source = render_template(press.folders, f"html/scripts/{name}")
    imported = "".join(_bundle(press, other, included) for other in _IMPORT.findall(source))
    return imported + re.sub(r"(?m)^export ", "", _IMPORT.sub("", source)) + "\n"
