"""The statistics of a trial's runs."""

import math
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from genpuzzle.lab.runs import Run, Trial
from genpuzzle.lab.skew import Skew, measure_skew
from genpuzzle.puzzle.board import Board

Z_95 = 1.959964


class Share(Struct, frozen=True):
    """With Wilson's 95% confidence interval."""

    share: float
    low: float
    high: float


class Cost(Struct, frozen=True):
    """Per success. A run that hit the budget counts with what it spent, which makes lower bounds."""

    median: float
    median_is_lower_bound: bool
    p95: float
    p95_is_lower_bound: bool
    mean: float | None  # all that was spent, over the successes


class Summary(Struct, frozen=True):
    strategy: str
    board: Board
    runs: int
    successes: int
    budget_hits: int
    attempts: int
    success: Share  # of attempts
    mean_reads: float | None
    read_counts: dict[int, int]
    draws: Cost
    backtracks: Cost
    seconds: Cost
    mean_depths: list[float]
    skew: list[Skew]


def summarise(trial: Trial, runs: Sequence[Run]) -> Summary:
    layouts = [run.starts for run in runs if run.starts is not None]
    finished = [run.starts is not None for run in runs]
    attempts = sum(run.attempts for run in runs)
    starts = [start for layout in layouts for start in layout]
    return Summary(
        strategy=trial.strategy,
        board=trial.board,
        runs=len(runs),
        successes=len(layouts),
        budget_hits=len(runs) - len(layouts),
        attempts=attempts,
        success=wilson(len(layouts), attempts),
        mean_reads=len(starts) / len(layouts) if layouts else None,
        read_counts=dict(sorted(Counter(map(len, layouts)).items())),
        draws=cost([run.draws for run in runs], finished),
        backtracks=cost([run.backtracks for run in runs], finished),
        seconds=cost([run.seconds for run in runs], finished),
        mean_depths=[total / len(layouts) for total in trial.board.depths(starts) if layouts],
        skew=measure_skew(trial.board, layouts),
    )


def wilson(successes: int, attempts: int) -> Share:
    def low(count: int) -> float:
        spread = Z_95 * math.sqrt(count * (attempts - count) / attempts + Z_95**2 / 4)
        return (count + Z_95**2 / 2 - spread) / (attempts + Z_95**2) if count else 0.0

    return Share(successes / attempts, low(successes), 1 - low(attempts - successes))


def cost(spent: Sequence[float], finished: Sequence[bool]) -> Cost:
    at_least = sorted(spent)
    at_most = sorted(amount if done else math.inf for amount, done in zip(spent, finished))

    def percentile(percent: int) -> tuple[float, bool]:
        rank = math.ceil(percent * len(spent) / 100) - 1
        return at_least[rank], at_least[rank] < at_most[rank]

    return Cost(*percentile(50), *percentile(95), sum(spent) / sum(finished) if any(finished) else None)
