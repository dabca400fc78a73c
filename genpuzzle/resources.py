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
    parts = sorted(
        path.name for path in built_in.iterdir() if path.is_dir() and not path.name.startswith("_")
    )
    if not any((own / name).exists() for name in parts):
        raise GenpuzzleError(
            f"{own} has none of the folders {', '.join(parts)}",
            'put each file in its folder, as "genpuzzle init DIR" does',
        )
    return [own, built_in]


def files_by_stem(folders: list[Path], pattern: str) -> dict[str, Path]:
    """The files that match `pattern`; an earlier folder's file hides a later one's."""
    return {path.stem: path for folder in reversed(folders) for path in sorted(folder.glob(pattern))}


def editable_files() -> dict[Path, Path]:
    """The built-in files that a user's folder can replace, by their place in it, the topmost first."""
    patterns = {
        TEMPLATES: ("settings.toml", "latex/*", "typst/*", "html/**/*.*", "wording/*/*.po"),
        GRAMMAR: ("words/*.txt", "games/*.pl", "strategies/*.pl", "library/*.pl", "examples/*.pl"),
    }
    return {
        path.relative_to(root): path
        for root, wanted in patterns.items()
        for pattern in wanted
        for path in sorted(root.glob(pattern))
    }
