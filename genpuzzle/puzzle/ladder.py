"""Levels for games whose repeats are given: easy reads one strand, medium both, and hard has errors."""

from msgspec.structs import replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.board import check_range
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.pileup import ReadSet
from genpuzzle.puzzle.sequencing import (
    MAX_ERROR_RATE,
    Sequencing,
    errors_per_read,
    given,
    plan_sequencing,
    refuse_errors_on_easy,
)
from genpuzzle.puzzle.settings import Settings


def plan_ladder(settings: Settings, length: int, usual_error_rate: float) -> Sequencing:
    """The thin cover of an easy assembly, with the level's strands and errors."""
    hard = settings.level == "hard"
    error_rate = given(settings.error_rate, usual_error_rate * hard)
    check_range("--error-rate", error_rate, 0, MAX_ERROR_RATE)
    if hard and not error_rate:
        raise GenpuzzleError(
            f"a hard puzzle of the {settings.game} game has errors",
            "leave out --error-rate, or use --level medium",
        )
    refuse_errors_on_easy(settings)
    plan = plan_sequencing(replace(settings, level="easy", error_rate=None), length)
    return with_error_rate(
        replace(plan, level=settings.level, both_strands=settings.level != "easy"), error_rate
    )


def with_error_rate(plan: Sequencing, error_rate: float) -> Sequencing:
    return replace(
        plan, error_rate=error_rate, max_errors_per_read=errors_per_read(error_rate, plan.read_length)
    )


def grade_ladder(plan: Sequencing, sheet: ReadSet, errors: int, other_minutes: float) -> Grade:
    """`other_minutes` is the time for what players do once the strips are laid."""
    turned = sheet.promises.both_strands
    minutes = 5 + len(sheet.reads) * (1.2 if turned else 0.8) + errors / 2 + other_minutes
    return Grade(
        "hard" if errors and plan.level == "hard" else "medium" if turned else "easy", 5 * round(minutes / 5)
    )
