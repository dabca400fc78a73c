"""A finished puzzle: all that printing it needs."""

from hashlib import blake2b
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from genpuzzle.puzzle.settings import Level, Settings, Style

FORMAT = 1
SheetT = TypeVar("SheetT")
AnswerT = TypeVar("AnswerT")
# Letters alternate with digits, so an ID spells no word. None is easily taken for another.
_ID_ALPHABETS = ("ACDEFHJKLMNPRTUVWXY", "2345679") * 2 + ("ACDEFHJKLMNPRTUVWXY",)


class Grade(Struct, frozen=True):
    level: Level
    minutes: int  # a rough estimate for a small group


class Puzzle(Struct, Generic[SheetT, AnswerT], frozen=True, kw_only=True):
    """`sheet` is what players get, and `answer` what the teacher keeps. Each game defines both."""

    format: int = FORMAT
    game: str = "assembly"
    seed: int | None = None
    version: str | None = None  # seeds may give other puzzles in other versions
    settings: Settings | None = None
    style: Style = Style()
    grade: Grade | None = None
    sheet: SheetT
    answer: AnswerT

    @property
    def id(self) -> str:
        """A short name that follows from the sheet alone, and so gives nothing away."""
        digest = blake2b(
            msgspec.json.encode(self.sheet, order="sorted"), digest_size=len(_ID_ALPHABETS)
        ).digest()
        return "".join(alphabet[byte % len(alphabet)] for alphabet, byte in zip(_ID_ALPHABETS, digest))


AnyPuzzle = Puzzle[Any, Any]
