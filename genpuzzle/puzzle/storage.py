"""puzzle.json, out and in. What comes in is proven again, because anyone may have edited it."""

from pathlib import Path
from typing import Any

import msgspec

from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import read_text
from genpuzzle.puzzle.game import AnyGame, Unfair, find_game
from genpuzzle.puzzle.model import FORMAT, AnyPuzzle, Puzzle
from genpuzzle.puzzle.proof import prove, solve_sheet
from genpuzzle.puzzle.verdict import Verdict

_RESTORE = "use the file as genpuzzle wrote it, or make it again with the command on the key"


class _Header(msgspec.Struct):
    format: int = FORMAT
    game: str = "assembly"


def to_json(puzzle: AnyPuzzle) -> bytes:
    return msgspec.json.format(msgspec.json.encode(puzzle), indent=1) + b"\n"


def load(path: Path) -> AnyPuzzle:
    """A saved puzzle, if it is still fair."""
    text, game = _open(path)
    puzzle_type: Any = Puzzle
    puzzle: AnyPuzzle = _decode(path, text, puzzle_type[game.sheet_type, game.answer_type])
    try:
        game.verify(puzzle.sheet, puzzle.answer)
        prove(game, puzzle.sheet)
    except Unfair as unfair:
        raise GenpuzzleError(f"{path} is not a fair puzzle: {unfair.fault}", _RESTORE) from None
    return puzzle


def solve_file(path: Path) -> Verdict:
    """The verdict on a saved puzzle's sheet. Its answer is not read, and need not be there."""
    text, game = _open(path)
    saved = _decode(path, text, msgspec.defstruct("Saved", [("sheet", game.clues_type)]))
    return solve_sheet(game, saved.sheet)


def _open(path: Path) -> tuple[str, AnyGame]:
    text = read_text(path)
    header = _decode(path, text, _Header)
    if header.format != FORMAT:
        raise GenpuzzleError(
            f"{path} has format {header.format}, and this genpuzzle reads format {FORMAT}",
            "upgrade genpuzzle",
        )
    return text, find_game(header.game)


def _decode(path: Path, text: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, RecursionError) as error:
        raise GenpuzzleError(f"{path} is damaged, or not a puzzle: {error}", _RESTORE) from None
