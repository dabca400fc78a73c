"""Loading the rules of a game and a strategy, and seeding their runs."""

import os
import random
import warnings
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from genpuzzle.errors import unknown
from genpuzzle.prolog import Engine
from genpuzzle.resources import GRAMMAR, files_by_stem, overlay

MAX_SEED = 2**28 - 1  # PRISM's limit
Trace = Callable[[str], None]  # is given a line for each draw


class RuleWarning(UserWarning):
    """A rule file loads, but probably does not say what its author meant."""


class Rules(Engine):
    """An engine whose `setting(+Name, -Value)` looks in `settings`."""

    def __init__(self, folders: list[Path], trace: Trace | None) -> None:
        super().__init__(
            folders=folders,
            trace=trace,
            warn=lambda message: warnings.warn(message, RuleWarning, stacklevel=1),
        )
        self.settings: dict[str, object] = {}
        self.register("setting", 2, self._setting)

    def _setting(self, name: object) -> object:
        if not isinstance(name, str) or name not in self.settings:
            raise unknown("name in setting/2:", str(name), self.settings)
        return self.settings[name]


def strategy_files(rules: Path | None) -> dict[str, Path]:
    return files_by_stem(overlay(rules, GRAMMAR), "strategies/*.pl")


def load_rules(
    rules: Path | None, strategy: str, game: str | None = None, trace: Trace | None = None
) -> Rules:
    """An engine that is reused until the user's rules change: call `restart` before each run."""
    files = rules.glob("*/*.pl") if rules else ()
    edits = tuple((path.absolute(), path.stat().st_mtime_ns) for path in files if path.is_file())
    return _load(rules, strategy, game, trace, edits)


@lru_cache(maxsize=16)
def _load(rules: Path | None, strategy: str, game: str | None, trace: Trace | None, edits: object) -> Rules:
    folders = overlay(rules, GRAMMAR)
    strategies = strategy_files(rules)
    if strategy not in strategies:
        raise unknown("strategy", strategy, strategies)
    engine = Rules(folders, trace)
    engine.consult(strategies[strategy])
    if game is not None:
        engine.consult(files_by_stem(folders, "games/*.pl")[game])
    return engine


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4)) & MAX_SEED


def draw_seeds(seed: int, count: int) -> list[int]:
    """Distinct seeds for `count` runs. A larger count only adds to the list."""
    generator = random.Random(seed)
    seeds: dict[int, None] = {}
    while len(seeds) < count:
        seeds[generator.randint(0, MAX_SEED)] = None
    return list(seeds)
