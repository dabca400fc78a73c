"""Every DNA sequence that a sheet's reads can be assembled into."""

from collections.abc import Iterator

from genpuzzle.puzzle.pileup import Pileup, ReadSet, broken_promises
from genpuzzle.puzzle.verdict import Budget
from genpuzzle.puzzle.walks import Homes, Walks


def assemblies(sheet: ReadSet, budget: Budget) -> Iterator[str]:
    """Each sequence that agrees with the primers and has a layout that keeps the promises, once.

    The walk narrows the places of all reads. While a read has several, each is tried in turn.
    """
    walks = Walks(sheet, budget)
    found: set[str] = set()
    pending: list[Homes | None] = [None]
    while pending:
        homes, only_dna = walks.narrow(pending.pop())
        if only_dna in found or not all(homes):
            continue
        if unsettled := [number for number, places in enumerate(homes) if len(places) > 1]:
            number = min(unsettled, key=lambda number: len(homes[number]))
            pending.extend([*homes[:number], [home], *homes[number + 1 :]] for home in homes[number])
            continue
        placements = [places[0] for places in homes]
        dna = Pileup(sheet.length, sheet.reads, placements).consensus()
        if dna not in found and not any(broken_promises(sheet, dna, placements)):
            found.add(dna)
            yield dna
