"""Whether reads fit a DNA that is already known, which is far less work than assembling them."""

from msgspec.structs import replace

from genpuzzle.puzzle.dna import packed
from genpuzzle.puzzle.pileup import ReadSet
from genpuzzle.puzzle.solver import Partial, Search
from genpuzzle.puzzle.verdict import Budget


def fitting_starts(bases: str, dna: str, errors: int) -> list[int]:
    """Where `bases` differs from `dna` in at most `errors` columns. A blank differs nowhere."""
    strip, board = packed(bases), packed(dna)
    needed = strip.bit_count() - errors
    starts = range(len(dna) - len(bases) + 1)
    return [start for start in starts if (board >> 4 * start & strip).bit_count() >= needed]


def is_assembly(sheet: ReadSet, dna: str, budget: Budget) -> bool:
    """Whether some layout of the sheet's reads keeps the promises and shows `dna`."""
    return (
        len(dna) == sheet.length
        and dna.startswith(sheet.left_primer)
        and any(_Fitting(sheet, dna, budget).assemblies())
    )


class _Fitting(Search):
    """The search with all of the DNA as its left primer. It never passes the last place for a read."""

    def __init__(self, sheet: ReadSet, dna: str, budget: Budget) -> None:
        super().__init__(replace(sheet, left_primer=dna), budget)
        self.starts = [fitting_starts(strip, dna, self.promises.max_errors_per_read) for strip in self.strips]
        self.passed = [0] * sheet.length  # for each column, a bit for each read that starts only before it
        for read in range(len(sheet.reads)):
            last = max(self.starts[2 * read] + self.starts[2 * read + 1], default=-1)
            for column in range(last + 1, sheet.length):
                self.passed[column] |= 1 << read

    def _lay(self, partial: Partial, last: int, strip: int) -> Partial | None:
        start = len(partial.dna)
        if start not in self.starts[strip] or partial.unlaid & self.passed[start]:
            return None
        return super()._lay(partial, last, strip)
