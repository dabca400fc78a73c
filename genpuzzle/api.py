"""The Python interface. It does what the command does."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle import generate as generation
from genpuzzle.puzzle import storage
from genpuzzle.puzzle.game import Judgement, find_game
from genpuzzle.puzzle.model import AnyPuzzle, Puzzle
from genpuzzle.puzzle.proof import solve_sheet
from genpuzzle.puzzle.rulebook import fresh_seed
from genpuzzle.puzzle.settings import Settings, Style, validated
from genpuzzle.puzzle.verdict import Verdict
from genpuzzle.sheets.formats import DEFAULT_FORMATS, EngineName
from genpuzzle.sheets.output import Output


def generate(settings: Settings | None = None, seed: int | None = None, *, lang: str = "en") -> AnyPuzzle:
    """A puzzle that is proven to have one answer. `lang` is for its pages, and its word if none is given."""
    return generate_set([settings or Settings()], seed, lang=lang)[0]


def generate_set(
    settings: Sequence[Settings], seed: int | None = None, *, lang: str = "en", jobs: int | None = 1
) -> list[AnyPuzzle]:
    """A different puzzle for each of `settings`, on `jobs` processes or, with `None`, on all cores."""
    orders = [validated(order) for order in settings]
    runs = generation.generate_set(orders, fresh_seed() if seed is None else seed, lang=lang, cores=jobs)
    return [replace(run.puzzle, style=Style(lang=lang)) for run in runs]


def save(
    puzzles: AnyPuzzle | Sequence[AnyPuzzle],
    folder: Path | str = ".",
    formats: str | Iterable[str] = DEFAULT_FORMATS,
    *,
    style: Style | None = None,
    engine: EngineName | None = None,
    templates: Path | str | None = None,
    force: bool = False,
    jobs: int | None = 1,
) -> list[Path]:
    """Writes the files of a puzzle or a class set, all or none, and returns their paths."""
    batch = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    if not batch:
        raise GenpuzzleError("there are no puzzles to save", "pass at least one")
    output = Output(
        Path(folder),
        len(batch),
        validated(style or batch[0].style),
        formats,
        engine=engine,
        templates=Path(templates) if templates else None,
        force=force,
    )
    return output.write(batch, jobs)


def load(path: Path | str) -> AnyPuzzle:
    """A saved puzzle, proven fair again."""
    return storage.load(Path(path))


def solve(puzzle: AnyPuzzle) -> Verdict:
    """The verdict on the puzzle's sheet alone."""
    return solve_sheet(find_game(puzzle.game), puzzle.sheet)


def check(puzzle: AnyPuzzle, guess: str) -> Judgement:
    """Whether a team's answer is right, and how near it is."""
    return find_game(puzzle.game).judge(puzzle.sheet, puzzle.answer, guess)
