"""The motif game: find the short pattern that is hidden once in each sequence.

A choice is a motif and a window in each sequence. It scores a point for each base of a window that
matches the motif, so the best choice is the one with the fewest changes.
"""

import re
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from typing import Annotated

from msgspec import Meta, Struct

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.board import check_range
from genpuzzle.puzzle.dna import BASES, Dna, Position, differences
from genpuzzle.puzzle.game import Game, Judgement, Unfair
from genpuzzle.puzzle.judging import tidy
from genpuzzle.puzzle.model import Grade
from genpuzzle.puzzle.sequencing import check_as_planned, given
from genpuzzle.puzzle.settings import Level, Settings
from genpuzzle.puzzle.verdict import Budget

LEAD = 2  # of the answer over every other choice, in points
LENGTHS = {"easy": 12, "medium": 15, "hard": 20}
SHORTEST, LONGEST = 12, 25  # in longer sequences, chance nearly always makes a rival
MINUTES_PER_WINDOW = {"easy": 0.3, "medium": 0.4, "hard": 0.45}

Row = Annotated[str, Meta(pattern=r"\A[ACGT]*\Z", max_length=LONGEST)]


class Plan(Struct, frozen=True):
    level: Level
    length: int


class Clues(Struct):
    sequences: Annotated[list[Row], Meta(min_length=2, max_length=8)]
    motif_length: Annotated[int, Meta(ge=3, le=10)]
    changes: list[Position] | None = None  # of each copy, in no particular order

    def __post_init__(self) -> None:
        if min(map(len, self.sequences)) < self.motif_length:
            raise ValueError("a sequence is shorter than the motif")

    def windows(self, sequence: str) -> list[str]:
        return [sequence[at : at + self.motif_length] for at in range(len(sequence) - self.motif_length + 1)]

    def copies(self, sites: Sequence[int]) -> list[str]:
        return [sequence[site : site + self.motif_length] for sequence, site in zip(self.sequences, sites)]


class Sheet(Clues, kw_only=True):
    changes: list[Position]

    @property
    def best_score(self) -> int:
        return len(self.sequences) * self.motif_length - sum(self.changes)


class Answer(Struct):
    motif: Dna
    sites: list[Position]

    def changes(self, clues: Clues) -> list[int]:
        return [len(differences(self.motif, copy)) for copy in clues.copies(self.sites)]

    def written(self) -> str:
        """As `check` takes it. Columns count from 1 on paper."""
        return " ".join([self.motif, *(str(site + 1) for site in self.sites)])


class Motif(Game[Plan, Sheet, Answer]):
    options = frozenset({"length"})
    sheet_type = Sheet
    answer_type = Answer
    clues_type = Clues
    ambiguity_remedy = "lower --length"

    def plan(self, settings: Settings) -> Plan:
        length = given(settings.length, LENGTHS[settings.level])
        check_range("--length", length, SHORTEST, LONGEST)
        return Plan(settings.level, length)

    def verify(self, sheet: Sheet, answer: Answer) -> None:
        if len(answer.sites) != len(sheet.sequences):
            raise Unfair("there is not one site for each sequence")
        if any(len(bases) != sheet.motif_length for bases in [answer.motif, *sheet.copies(answer.sites)]):
            raise Unfair("the motif, or its copy at a site, does not have the stated length")
        if sorted(answer.changes(sheet)) != sorted(sheet.changes):
            raise Unfair("the copies do not differ from the motif by the stated changes")

    def review(self, plan: Plan, sheet: Sheet, answer: Answer) -> Grade:
        """Equal copies are found by eye. Without an exact copy, only the count table shows the motif."""
        check_as_planned(length=all(len(sequence) == plan.length for sequence in sheet.sequences))
        copies = sheet.copies(answer.sites)
        level: Level = "medium" if answer.motif in copies else "hard"
        if len(set(copies)) < len(copies):
            level = "easy"
        windows = sum(len(sheet.windows(sequence)) for sequence in sheet.sequences)
        return Grade(level, 5 * max(1, round(windows * MINUTES_PER_WINDOW[level] / 5)))

    def answers(self, clues: Clues, budget: Budget) -> Iterator[str]:
        """A choice that comes within `LEAD` of the best counts as a second answer."""
        choices = ranked_choices(clues, budget)
        fewest, best = next(choices)
        changes, rival = next(choices)
        if changes < fewest + LEAD:
            yield from (best.written(), rival.written())
        elif clues.changes is None or sorted(clues.changes) == sorted(best.changes(clues)):
            yield best.written()

    def judge(self, sheet: Sheet, answer: Answer, guess: str) -> Judgement:
        """The motif decides its sites, so they may be left out."""
        motif, columns = _read_guess(guess)
        size, count = sheet.motif_length, len(answer.sites)
        if len(motif) != size:
            return Judgement(False, f"the motif has {size} bases, not {len(motif)}")
        if wrong := differences(motif, answer.motif):
            return Judgement(False, f"{size - len(wrong)} of {size} bases are right")
        if not columns:
            return Judgement(True, "that is the motif")
        if len(columns) != count:
            return Judgement(False, f"that is the motif, but it has {count} sites, not {len(columns)}")
        right = sum(column == site + 1 for column, site in zip(columns, answer.sites))
        return Judgement(right == count, f"that is the motif, and {right} of {count} sites are right")

    def headline(self, answer: Answer) -> str:
        return answer.motif

    def sequences(self, sheet: Sheet) -> list[str]:
        return sheet.sequences


def ranked_choices(clues: Clues, budget: Budget) -> Iterator[tuple[int, Answer]]:
    """Every choice there is, with its number of changes, the fewest first.

    A best-first search that spells the motif and then picks the sites. An unfinished choice is ranked
    by the best window of each sequence so far, which finishing it cannot improve on.
    Among equals, the one nearest to being finished takes precedence.
    """
    by_sequence = [clues.windows(sequence) for sequence in clues.sequences]
    windows = [window for row in by_sequence for window in row]
    spans = [slice(*ends) for ends in pairwise(accumulate(map(len, by_sequence), initial=0))]
    # A tally has a byte for each window, so one addition counts a base's mismatches in all of them.
    mismatches = [
        {base: int.from_bytes(bytes(window[at] != base for window in windows)) for base in BASES}
        for at in range(clues.motif_length)
    ]
    queue: list[tuple[int, int, str, list[int], int]] = [(0, 0, "", [], 0)]
    while queue:
        changes, precedence, motif, sites, tally = heappop(queue)
        if len(motif) < clues.motif_length:
            budget.spend(len(BASES) * len(spans))
            for base, added in mismatches[len(motif)].items():
                counts = (tally + added).to_bytes(len(windows))
                fewest = sum(min(counts[span]) for span in spans)
                heappush(queue, (fewest, precedence - 1, motif + base, sites, tally + added))
        elif len(sites) < len(spans):
            counts = tally.to_bytes(len(windows))[spans[len(sites)]]
            budget.spend(len(counts))
            others = changes - min(counts)
            for site, count in enumerate(counts):
                heappush(queue, (others + count, precedence - 1, motif, [*sites, site], tally))
        else:
            yield changes, Answer(motif, sites)


def _read_guess(guess: str) -> tuple[str, list[int]]:
    """Bases, and then any columns."""
    bases, *numbers = re.split(r"[\s,;:]*(\d{1,9})(?![′'’\d])[\s,;]*", guess)
    motif = tidy(bases or guess).replace("U", "T")
    if set(motif) - set(BASES) or any(numbers[1::2]):
        raise GenpuzzleError(
            f"{guess[:60]!r} is not a motif",
            "give its bases (A, C, G, T) and then, if you like, the first column of each copy",
        )
    return motif, [int(number) for number in numbers[::2]]


GAME = Motif()
