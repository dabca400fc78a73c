"""An order for files: checked before the puzzles are made, and filled all or not at all."""

import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import check_writable, write_files
from genpuzzle.parallel import Report
from genpuzzle.puzzle.game import find_game
from genpuzzle.puzzle.model import AnyPuzzle
from genpuzzle.puzzle.settings import Style
from genpuzzle.puzzle.storage import to_json
from genpuzzle.puzzle.words import shows_word
from genpuzzle.sheets.formats import PRINT_FORMATS, EngineName, file_names, parse_formats, puzzle_folders
from genpuzzle.sheets.press import Press

MAX_PRINTED = 1000
DATA_ONLY = {"json", "fasta"}


class TitleWarning(UserWarning):
    """The title gives an answer away."""


class Output:
    def __init__(
        self,
        folder: Path,
        count: int,
        style: Style,
        formats: str | Iterable[str],
        *,
        engine: EngineName | None = None,
        templates: Path | None = None,
        force: bool = False,
    ) -> None:
        self.folder = folder
        self.force = force
        self.formats = parse_formats(formats)
        if count > MAX_PRINTED and not DATA_ONLY.issuperset(self.formats):
            raise GenpuzzleError(
                f"{count} puzzles are too many to print; the limit is {MAX_PRINTED}",
                "lower --count, or use --format json",
            )
        self.press = Press(style, templates)
        self.names = file_names(style, self.formats, count)
        check_writable([folder / name for name in self.names], force=force)
        self.engine: EngineName | None = None
        if "pdf" in self.formats:
            from genpuzzle.sheets.printing import choose_engine

            self.engine = choose_engine(self.press, engine)

    def write(
        self, puzzles: Sequence[AnyPuzzle], cores: int | None = None, report: Report | None = None
    ) -> list[Path]:
        if not DATA_ONLY.issuperset(self.formats):
            self._mind_the_title(puzzles)
        files: dict[Path, bytes] = {}
        if "html" in self.formats:
            from genpuzzle.sheets.browser import web_files

            files |= web_files(self.press, puzzles, cores)
        if any(name in self.formats for name in PRINT_FORMATS):
            from genpuzzle.sheets.printing import printed_files

            files |= printed_files(self.press, puzzles, self.formats, self.engine, cores, report)
        for folder, puzzle in zip(puzzle_folders(len(puzzles)), puzzles):
            if "json" in self.formats:
                files[folder / "puzzle.json"] = to_json(replace(puzzle, style=self.press.style))
            if "fasta" in self.formats:
                files[folder / "reads.fasta"] = _fasta(puzzle)
        placed = {self.folder / name: files[name] for name in self.names}
        write_files(placed, force=self.force)
        return list(placed)

    def _mind_the_title(self, puzzles: Sequence[AnyPuzzle]) -> None:
        for puzzle in puzzles:
            answer = find_game(puzzle.game).headline(puzzle.answer)
            if shows_word(self.press.title(puzzle.game), answer):
                message = f"the title shows players the answer {answer}; choose another --title"
                warnings.warn(message, TitleWarning, stacklevel=1)


def _fasta(puzzle: AnyPuzzle) -> bytes:
    reads, name = find_game(puzzle.game).sequences(puzzle.sheet), puzzle.id
    return "".join(f">{name}_{number}\n{read}\n" for number, read in enumerate(reads, 1)).encode()
