"""The cheapest perfect matching of rows to columns, kept up to date as pairs are taken out."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from genpuzzle.puzzle.verdict import Budget

FREE, GONE = -1, -2


class Matching:
    """By shortest augmenting paths. No edge costs less than its row's and its column's price together."""

    __slots__ = ("budget", "column_prices", "cost", "edges", "owners", "row_prices")

    def __init__(self, edges: Sequence[Sequence[tuple[int, int]]], budget: Budget) -> None:
        """`edges[row]` lists (column, cost). Nothing is matched yet."""
        self.edges = edges
        self.budget = budget
        self.cost = 0  # the sum of all prices: a lower bound, and exact once every row is matched
        self.row_prices = [0] * len(edges)
        self.column_prices = [0] * len(edges)
        self.owners = [FREE] * len(edges)  # for each column, its row

    def without(self, rows: Sequence[int], columns: Sequence[int], limit: int) -> "Matching | None":
        """The matching of what is left, unless it would cost more than `limit`."""
        cost = self.cost - sum(self.row_prices[row] for row in rows)
        cost -= sum(self.column_prices[column] for column in columns)
        if cost > limit:
            return None
        rest = Matching((), self.budget)
        rest.edges, rest.cost = self.edges, cost
        rest.row_prices, rest.column_prices = self.row_prices[:], self.column_prices[:]
        rest.owners = owners = self.owners[:]
        for row in rows:
            owners[owners.index(row)] = FREE
        bereft = [owners[column] for column in columns if owners[column] != FREE]
        for column in columns:
            owners[column] = GONE
        return rest if rest.match(bereft, limit) else None

    def match(self, rows: Iterable[int], limit: int) -> bool:
        return all(self._augment(row, limit - self.cost) for row in rows)

    def _augment(self, first_row: int, slack: int) -> bool:
        edges, owners, row_prices, column_prices = (
            self.edges,
            self.owners,
            self.row_prices,
            self.column_prices,
        )
        settled: dict[int, tuple[int, int]] = {}  # column: (distance, the column before it)
        queue: list[tuple[int, bool, int, int]] = []
        row, column, distance = first_row, FREE, 0
        while row != FREE:
            offset, before = distance - row_prices[row], column
            for column, cost in edges[row]:
                further = offset + cost - column_prices[column]
                if further <= slack and owners[column] != GONE and column not in settled:
                    heappush(queue, (further, owners[column] != FREE, column, before))
            while True:
                if not queue:
                    self.budget.spend(1 + len(settled))
                    return False
                distance, _, column, before = heappop(queue)
                if column not in settled:
                    break
            settled[column] = distance, before
            row = owners[column]

        self.budget.spend(len(settled))
        self.cost += distance
        row_prices[first_row] += distance
        for passed, (reached, _) in settled.items():
            if passed != column:
                column_prices[passed] -= distance - reached
                row_prices[owners[passed]] += distance - reached
        while column != FREE:
            before = settled[column][1]
            owners[column] = first_row if before == FREE else owners[before]
            column = before
        return True
