"""From settings to a puzzle that is proven fair."""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from genpuzzle import __version__
from genpuzzle.errors import GenpuzzleError, NoResultError
from genpuzzle.parallel import Report, in_parallel
from genpuzzle.puzzle.board import check_range
from genpuzzle.puzzle.candidates import Candidates
from genpuzzle.puzzle.game import AnyGame, Unfair, find_game
from genpuzzle.puzzle.model import AnyPuzzle, Puzzle
from genpuzzle.puzzle.proof import Undecided, prove
from genpuzzle.puzzle.rulebook import MAX_SEED, draw_seeds
from genpuzzle.puzzle.settings import Settings, chosen, option_name
from genpuzzle.puzzle.words import spell, stock_words

MAX_COUNT = 10_000
MAX_SECONDS = 15  # of processor time, for one puzzle
MAX_SAME_FAULT = 1000  # in finished candidates
PROOF_STEPS = 250_000  # a candidate that needs more is cheaper to replace than to prove
SHARED_OPTIONS = {"game", "level", "rules"}


class Run(NamedTuple):
    """A puzzle, and the effort that it took."""

    puzzle: AnyPuzzle
    attempts: int
    draws: int
    backtracks: int


def generate(settings: Settings, seed: int) -> Run:
    game, settings, plan = prepare(settings, seed)
    candidates = Candidates(game, settings, seed)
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


def prepare(settings: Settings, seed: int) -> tuple[AnyGame, Settings, Any]:
    """The game, the settings with their word spelled or picked, and the plan. Refuses bad settings."""
    check_range("--seed", seed, 0, MAX_SEED)
    if settings.dna is not None and "game" not in chosen(settings):
        settings = replace(settings, game="dna")
    game = find_game(settings.game)
    if strays := [
        option_name(field) for field in chosen(settings) if field not in game.options | SHARED_OPTIONS
    ]:
        raise GenpuzzleError(f"the {settings.game} game has no use for {', '.join(strays)}", "leave that out")
    if settings.word is not None:
        settings = replace(settings, word=spell(settings.word))
    elif "word" in game.options:
        words = [spell(word) for word in stock_words(Path(settings.rules) if settings.rules else None, seed)]
        for word in words:
            with suppress(GenpuzzleError):
                return prepare(replace(settings, word=word), seed)
        settings = replace(settings, word=min(words, key=len))
    return game, settings, game.plan(settings)


def generate_set(
    orders: Sequence[Settings],
    seed: int,
    cores: int | None = None,
    report: Report | None = None,
) -> list[Run]:
    """One puzzle for each of `orders`, no two with the same ID. Each has a seed of its own."""
    check_range("--count", len(orders), 1, MAX_COUNT)
    if len(orders) == 1:
        return [generate(orders[0], seed)]
    for settings in dict.fromkeys(orders):
        prepare(settings, seed)
    seeds = draw_seeds(seed, 2 * len(orders))
    spare_seeds = seeds[len(orders) :]
    runs: dict[str, Run] = {}
    for settings, run in zip(orders, in_parallel(_generate, list(zip(orders, seeds)), cores)):
        while (name := run.puzzle.id) in runs:
            if not spare_seeds:
                raise NoResultError("these settings give too few different puzzles", "lower --count")
            run = generate(settings, spare_seeds.pop())
        runs[name] = run
        if report:
            report(len(runs), len(orders))
    return list(runs.values())


def _generate(job: tuple[Settings, int]) -> Run:
    return generate(*job)
