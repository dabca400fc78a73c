"""What can be written, and under which names."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Literal

from genpuzzle.errors import GenpuzzleError, unknown
from genpuzzle.puzzle.settings import Style

EngineName = Literal["typst", "latex"]
DEFAULT_FORMATS = ("pdf", "tex", "json")
PRINT_FORMATS = ("pdf", "tex")
DATA_FILES = {"json": "puzzle.json", "html": "puzzle.html", "fasta": "reads.fasta"}
INDEX_FILE = "index.html"


def parse_formats(names: str | Iterable[str]) -> tuple[str, ...]:
    listed = names.replace(",", " ").split() if isinstance(names, str) else names
    formats = tuple(dict.fromkeys(name.lower() for name in listed))
    known = [*PRINT_FORMATS, *DATA_FILES]
    for name in formats:
        if name not in known:
            raise unknown("format", name, known)
    if not formats:
        raise GenpuzzleError("no format is given", f"choose from {', '.join(known)}")
    return formats


def document_names(style: Style, count: int) -> list[str]:
    wanted = {
        "puzzle": True,
        "key": True,
        "summary": count > 1,
        "hints": style.hints,
        "lesson": style.lesson_plan,
    }
    return [name for name, is_wanted in wanted.items() if is_wanted]


def puzzle_folders(count: int) -> list[Path]:
    """Where each puzzle's data files go."""
    return (
        [Path()]
        if count == 1
        else [Path(str(number).zfill(len(str(count)))) for number in range(1, count + 1)]
    )


def _numbered_folders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[0-9]*") if path.name.isdigit())


def saved_puzzles(path: Path) -> list[Path]:
    """The file itself, or the puzzle or class set that was saved in this folder."""
    if not path.is_dir():
        return [path]
    name = DATA_FILES["json"]
    alone = list(path.glob(name))
    members = [file for folder in _numbered_folders(path) for file in folder.glob(name)]
    if not (alone or members):
        raise GenpuzzleError(
            f"{path} holds no {name}", "name a folder that genpuzzle wrote with --format json"
        )
    if members and (alone or len({len(member.parent.name) for member in members}) > 1):
        raise GenpuzzleError(f"{path} holds the puzzles of several runs", f"name each {name} that you want")
    return alone or members


def files_left_over(folder: Path, written: Collection[Path]) -> list[Path]:
    """What an earlier run put in `folder`. Such a key or puzzle.json does not belong to the new puzzle."""
    everything = Style(hints=True, lesson_plan=True)
    names = file_names(everything, [*PRINT_FORMATS, *DATA_FILES], 2)
    places = {folder / path.name for path in names} | {
        path / name for path in _numbered_folders(folder) for name in DATA_FILES.values()
    }
    return sorted(path for path in places.difference(written) if path.is_file())


def file_names(style: Style, formats: Collection[str], count: int) -> list[Path]:
    """Known before any puzzle is, so that a run can refuse at once to overwrite."""
    documents = [
        Path(f"{name}.{suffix}")
        for name in document_names(style, count)
        for suffix in PRINT_FORMATS
        if suffix in formats
    ]
    index = [Path(INDEX_FILE)] if "html" in formats and count > 1 else []
    data = [
        folder / DATA_FILES[name]
        for folder in puzzle_folders(count)
        for name in formats
        if name in DATA_FILES
    ]
    return [*documents, *index, *data]
