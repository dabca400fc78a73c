"""From settings to a puzzle that is proven fair."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from genpuzzle import __version__
from genpuzzle.errors import NoResultError
from genpuzzle.parallel import Report, in_parallel
from genpuzzle.puzzle.board import check_range
from genpuzzle.puzzle.candidates import Candidates
from genpuzzle.puzzle.game import Unfair, find_game
from genpuzzle.puzzle.model import AnyPuzzle, Puzzle
from genpuzzle.puzzle.orders import completed
from genpuzzle.puzzle.proof import Undecided, prove
from genpuzzle.puzzle.rulebook import MAX_SEED, Trace, draw_seeds
from genpuzzle.puzzle.settings import Settings

MAX_COUNT = 10_000
MAX_SECONDS = 15  # of processor time, for one puzzle
MAX_SAME_FAULT = 1000  # in finished candidates
PROOF_STEPS = 250_000  # a candidate that needs more is cheaper to replace than to prove


class Run(NamedTuple):
    """A puzzle, and the effort that it took."""

    puzzle: AnyPuzzle
    attempts: int
    draws: int
    backtracks: int


def generate(settings: Settings, seed: int, trace: Trace | None = None) -> Run:
    """`settings` are as `completed` gives them."""
    game = find_game(settings.game)
    plan = game.plan(settings)
    candidates = Candidates(game, settings, seed, trace)
    deadline = time.process_time() + MAX_SECONDS
    unfinished: Counter[tuple[str, ...]] = Counter()
    faults: Counter[tuple[str, ...]] = Counter()
    seconds: defaultdict[tuple[str, ...], float] = defaultdict(float)
    while (began := time.process_time()) < deadline and max(faults.values(), default=0) < MAX_SAME_FAULT:
        tally = unfinished
        try:
            sheet, answer = candidates.draw(plan)
            tally = faults
            game.verify(sheet, answer)
            grade = game.review(plan, sheet, answer)
            if grade.level != settings.level:
                raise Unfair(
                    f"the puzzle comes out {grade.level}, not {settings.level}", "choose another --level"
                )
            prove(game, sheet, PROOF_STEPS)
        except Unfair as unfair:
            tally[unfair.args] += 1
            seconds[unfair.args] += time.process_time() - began
            if tally is faults and (faults.total() % game.patience == 0 or isinstance(unfair, Undecided)):
                plan = game.eased(settings, plan)
            continue
        puzzle = Puzzle(
            game=settings.game,
            seed=seed,
            version=__version__,
            settings=settings,
            grade=grade,
            sheet=sheet,
            answer=answer,
        )
        attempts = unfinished.total() + faults.total() + 1
        return Run(puzzle, attempts, candidates.engine.draws, candidates.engine.backtracks)
    faults += unfinished
    # The costliest fault, not the commonest: a few long proofs can use up all the time.
    fault, remedy = max(seconds, key=seconds.__getitem__)
    times = faults[fault, remedy]
    raise NoResultError(f"no fair puzzle in {faults.total()} attempts; in {times} of them {fault}", remedy)


def generate_set(
    orders: Sequence[Settings],
    seed: int,
    *,
    lang: str = "en",
    cores: int | None = None,
    report: Report | None = None,
    trace: Trace | None = None,
) -> list[Run]:
    """One puzzle for each of `orders`, no two with the same ID. Each has a seed of its own."""
    check_range("--count", len(orders), 1, MAX_COUNT)
    check_range("--seed", seed, 0, MAX_SEED)
    orders = completed(orders, lang, seed)
    if len(orders) == 1:
        return [generate(orders[0], seed, trace)]
    for settings in dict.fromkeys(orders):
        find_game(settings.game).plan(settings)  # refuses bad settings before any worker starts
    seeds = draw_seeds(seed, 2 * len(orders))
    spare_seeds = seeds[len(orders) :]
    jobs = [(settings, own_seed, trace) for settings, own_seed in zip(orders, seeds)]
    runs: dict[str, Run] = {}
    for settings, run in zip(orders, in_parallel(_generate, jobs, 1 if trace else cores)):
        while (name := run.puzzle.id) in runs:
            if not spare_seeds:
                raise NoResultError("these settings give too few different puzzles", "lower --count")
            run = generate(settings, spare_seeds.pop(), trace)
        runs[name] = run
        if report:
            report(len(runs), len(orders))
    return list(runs.values())


def _generate(job: tuple[Settings, int, Trace | None]) -> Run:
    return generate(*job)
