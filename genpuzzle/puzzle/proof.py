"""The proof that stands between any puzzle and the printer."""

from typing import Any

from genpuzzle.puzzle.game import AnyGame, Unfair
from genpuzzle.puzzle.verdict import Budget, Outcome, Verdict, verdict_of

SOLVE_STEPS = 1_000_000


class Undecided(Unfair):
    """The proof ran out of steps."""


def solve_sheet(game: AnyGame, clues: Any, steps: int = SOLVE_STEPS) -> Verdict:
    return verdict_of(game.answers(clues, Budget(steps)))


def prove(game: AnyGame, sheet: Any, steps: int = SOLVE_STEPS) -> None:
    """Raises `Unfair` unless the sheet has exactly one answer."""
    outcome = solve_sheet(game, sheet, steps).outcome
    if outcome is Outcome.IMPOSSIBLE:
        raise Unfair("the sheet has no answer")
    if outcome is Outcome.AMBIGUOUS:
        raise Unfair("the sheet has a second answer", game.ambiguity_remedy)
    if outcome is Outcome.UNDECIDED:
        raise Undecided("the solver could not rule out a second answer", game.ambiguity_remedy)
