"""Running every strategy on every board."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from genpuzzle.lab.runs import Run, Trial, run_trial
from genpuzzle.lab.summary import Summary, summarise
from genpuzzle.parallel import in_parallel
from genpuzzle.puzzle.board import Board, check_range
from genpuzzle.puzzle.rulebook import MAX_SEED, draw_seeds, load_rules, strategy_files

MAX_RUNS = 1_000_000  # over all strategies and boards
MAX_BUDGET = 10**9


class Comparison(Struct, frozen=True):
    seed: int
    budget: int
    restarts: bool
    runs: dict[Trial, list[Run]]
    summaries: list[Summary]


def compare(
    boards: Sequence[Board],
    strategies: Sequence[str] = (),
    *,
    runs: int,
    seed: int,
    budget: int,
    restarts: bool = True,
    rules: Path | None = None,
    cores: int | None = None,
    report: Callable[[int, int], None] | None = None,
) -> Comparison:
    """No `strategies` means all. Times aside, a row depends on neither `cores` nor the other rows."""
    names = strategies or sorted(strategy_files(rules))
    found: dict[Trial, list[Run]] = {
        Trial(name, board, budget, restarts, rules): [] for board in boards for name in names
    }
    check_range("--runs", runs, 1, MAX_RUNS // len(found))
    check_range("--seed", seed, 0, MAX_SEED)
    check_range("--budget", budget, 1, MAX_BUDGET)
    for board in boards:
        board.check()
    for name in names:
        load_rules(rules, name)

    # Trials take turns, so that the progress bar moves evenly and a busy spell slows them all alike.
    jobs = [(trial, run_seed) for run_seed in draw_seeds(seed, runs) for trial in found]
    for done, run in enumerate(in_parallel(_run, jobs, cores)):
        found[jobs[done][0]].append(run)
        if report:
            report(done + 1, len(jobs))
    return Comparison(seed, budget, restarts, found, [summarise(*row) for row in found.items()])


def _run(job: tuple[Trial, int]) -> Run:
    return run_trial(*job)
