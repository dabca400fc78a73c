"""One run: a strategy's attempts at a board, until one succeeds or the budget of draws is spent."""

import sys
import time
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple, replace

from genpuzzle.errors import GenpuzzleError
from genpuzzle.prolog import DrawLimitError, Engine, Limits, Term
from genpuzzle.puzzle.board import Board
from genpuzzle.puzzle.rulebook import load_rules

# Processor time is steadier than wall time, but Windows counts it in ticks of 16 ms.
clock = time.perf_counter if sys.platform == "win32" else time.process_time
WARM_UP_DRAWS = 200
DRAWS_WITHIN_USUAL_LIMITS = 1_000_000


class Trial(Struct, frozen=True):
    """What the runs behind one row of a comparison have in common."""

    strategy: str
    board: Board
    budget: int
    restarts: bool = True
    rules: Path | None = None


class Run(NamedTuple):
    starts: list[int] | None  # ascending; None if the budget ran out
    attempts: int
    draws: int
    backtracks: int
    seconds: float


def run_trial(trial: Trial, seed: int) -> Run:
    engine = load_rules(trial.rules, trial.strategy)
    _warm_up(engine, trial)
    return _run(engine, trial, seed)


@lru_cache(maxsize=1)
def _warm_up(engine: Engine, trial: Trial) -> None:
    """Rules are compiled when first called, and no run should be charged for that."""
    _run(engine, replace(trial, budget=min(trial.budget, WARM_UP_DRAWS)), seed=0)


def _run(engine: Engine, trial: Trial, seed: int) -> Run:
    engine.restart(seed)
    usual_limits = engine.limits
    try:
        if not trial.restarts:
            engine.first("assertz(never_restart)")
        began = clock()
        starts, attempts = _attempt_until_placed(engine, trial)
        return Run(starts, attempts, engine.draws, engine.backtracks, clock() - began)
    finally:
        engine.limits = usual_limits  # the engine is shared with later runs


def _attempt_until_placed(engine: Engine, trial: Trial) -> tuple[list[int] | None, int]:
    board = Term("board", astuple(trial.board))
    # One attempt may spend the whole budget, so a large one must not be cut short by the other limits.
    usual, scale = Limits(), 1 + trial.budget // DRAWS_WITHIN_USUAL_LIMITS
    limits = usual._replace(max_steps=usual.max_steps * scale, max_seconds=usual.max_seconds * scale)
    attempts = 0
    # Attempts count against the budget too, or a strategy that fails without a draw would never stop.
    while max(attempts, engine.draws) < trial.budget:
        attempts += 1
        engine.limits = limits._replace(max_draws=trial.budget - engine.draws)
        try:
            solution = engine.first("place_reads(Board, Starts)", Board=board)
        except DrawLimitError:
            break
        if solution is not None:
            return _checked(solution["Starts"], trial), attempts
    return None, attempts


def _checked(starts: object, trial: Trial) -> list[int]:
    if isinstance(starts, list) and all(isinstance(s, int) for s in starts) and trial.board.is_valid(starts):
        return sorted(starts)
    raise GenpuzzleError(
        f"strategies/{trial.strategy}.pl returned {starts!s:.200}, "
        f"which is no valid layout of board{astuple(trial.board)}",
        "place_reads/2 must give a list of starts that keeps the depth, the overlap and the cap, or fail",
    )
