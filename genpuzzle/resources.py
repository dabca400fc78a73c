"""Where the built-in rules and templates lie, and how a user's folder overlays them."""

from importlib import import_module
from pathlib import Path

from genpuzzle.errors import GenpuzzleError

GRAMMAR = Path(import_module("genpuzzle.grammar").__path__[0])
TEMPLATES = Path(import_module("genpuzzle.templates").__path__[0])


def overlay(own: Path | None, built_in: Path) -> list[Path]:
    """The folders to look in, the user's first."""
    if own is None:
        return [built_in]
    if not own.is_dir():
        raise GenpuzzleError(f"{own} is not a folder", '"genpuzzle init DIR" makes one to edit')
    return [own, built_in]


def files_by_stem(folders: list[Path], pattern: str) -> dict[str, Path]:
    """The files that match `pattern`; an earlier folder's file hides a later one's."""
    return {path.stem: path for folder in reversed(folders) for path in sorted(folder.glob(pattern))}
