"""Printable bioinformatics puzzles, proven to have one answer."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "GenpuzzleError",
    "Puzzle",
    "Settings",
    "Style",
    "check",
    "generate",
    "generate_set",
    "load",
    "save",
    "solve",
]

if TYPE_CHECKING:
    from genpuzzle.api import check, generate, generate_set, load, save, solve
    from genpuzzle.errors import GenpuzzleError
    from genpuzzle.puzzle.model import Puzzle
    from genpuzzle.puzzle.settings import Settings, Style
else:

    def __getattr__(name: str) -> object:
        """Loads the API on first use, so that each command imports only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'genpuzzle' has no attribute {name!r}")
        return getattr(import_module("genpuzzle.api"), name)
