"""What a solver can say of a sheet."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import islice

from msgspec import Struct


class Outcome(StrEnum):
    UNIQUE = "unique"
    AMBIGUOUS = "ambiguous"
    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


class Verdict(Struct, frozen=True):
    outcome: Outcome
    answers: tuple[str, ...] = ()  # the one answer, or two that rival each other


class OutOfBudget(Exception):
    """A search has used its steps."""


class Budget:
    """Steps, not seconds, so that a verdict is the same on every machine."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfBudget


def verdict_of(answers: Iterable[str]) -> Verdict:
    """Runs a search that yields distinct answers until two are found, or none is left."""
    try:
        found = tuple(islice(answers, 2))
    except OutOfBudget:
        return Verdict(Outcome.UNDECIDED)
    return Verdict((Outcome.IMPOSSIBLE, Outcome.UNIQUE, Outcome.AMBIGUOUS)[len(found)], found)
