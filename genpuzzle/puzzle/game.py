"""What a game must provide, beside its rule file and its pages."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from genpuzzle.errors import unknown
from genpuzzle.puzzle.model import AnswerT, Grade, SheetT
from genpuzzle.puzzle.settings import Settings
from genpuzzle.puzzle.verdict import Budget
from genpuzzle.resources import GRAMMAR, files_by_stem

PlanT = TypeVar("PlanT")
EDITED_RULES = "if you have edited the rules, look there"


class Unfair(Exception):
    """A candidate that may not be printed: what is wrong, and what to change if it keeps happening."""

    def __init__(self, fault: str, remedy: str = EDITED_RULES) -> None:
        super().__init__(fault, remedy)
        self.fault = fault
        self.remedy = remedy


class Judgement(NamedTuple):
    right: bool
    comment: str  # how near the guess is, without giving the answer away


class Game(ABC, Generic[PlanT, SheetT, AnswerT]):
    """The game NAME is `GAME` in `genpuzzle.puzzle.games.NAME`, with its rules in `games/NAME.pl`."""

    options: ClassVar[frozenset[str]]  # the settings it takes, beside game, level and rules
    sheet_type: type[SheetT]
    answer_type: type[AnswerT]
    clues_type: ClassVar[type]  # as much of a sheet as `answers` needs
    patience = 60  # unfair candidates before `eased` is asked
    ambiguity_remedy = "raise --min-overlap or --read-length, or lower --error-rate"

    @abstractmethod
    def plan(self, settings: Settings) -> PlanT:
        """The settings, checked and completed. The rules read its fields through `setting/2`."""

    def eased(self, settings: Settings, plan: PlanT) -> PlanT:
        """A plan to try after many unfair candidates. It may change only what the settings leave open.

        It may raise `GenpuzzleError` to give up.
        """
        return plan

    @abstractmethod
    def verify(self, sheet: SheetT, answer: AnswerT) -> None:
        """Raises `Unfair` unless `answer` is an answer to `sheet`."""

    @abstractmethod
    def review(self, plan: PlanT, sheet: SheetT, answer: AnswerT) -> Grade:
        """Grades a verified candidate. Raises `Unfair` if it is not what the plan asked for."""

    @abstractmethod
    def answers(self, clues: Any, budget: Budget) -> Iterator[str]:
        """Every answer that the sheet allows, once each. One answer makes the puzzle fair."""

    @abstractmethod
    def judge(self, sheet: SheetT, answer: AnswerT, guess: str) -> Judgement: ...

    @abstractmethod
    def headline(self, answer: AnswerT) -> str:
        """The answer in a few words, for the summary of a class set."""

    @abstractmethod
    def sequences(self, sheet: SheetT) -> list[str]:
        """The reads that players get, as they go into reads.fasta."""


AnyGame = Game[Any, Any, Any]


@cache
def game_names() -> list[str]:
    return sorted(files_by_stem([GRAMMAR], "games/*.pl"))


def find_game(name: str) -> AnyGame:
    if name not in game_names():
        raise unknown("game", name, game_names())
    game: AnyGame = import_module(f"genpuzzle.puzzle.games.{name}").GAME
    return game
