"""Stored clauses: indexed on demand, and seen by each call as they stood when it began."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.order import sort_key
from genpuzzle.prolog.terms import CELL_BYTES, Var, deref, parts, subterms

ALIVE = sys.maxsize
FEW = 4
SMALL_TERM = 32

Link = list[Any]
"""[clause, next link or None]"""


class Clause:
    """`source` and `line` say where it was read, and `key` identifies its text."""

    __slots__ = (
        "arguments",
        "body",
        "born",
        "died",
        "ground",
        "head",
        "key",
        "line",
        "match",
        "source",
        "uses",
    )

    def __init__(self, head: Any, body: Any, ground: bool, source: str = "", line: int = 0, key: str = ""):
        self.head = head
        self.arguments = parts(head)[1]
        self.body = body
        self.ground = ground
        self.source = source
        self.line = line
        self.key = key
        self.born = 0
        self.died = ALIVE
        self.uses = 0
        self.match: Any = None  # compiled once the clause has been interpreted often


class Chain:
    """Clauses in order. Links are never cut, so a call can keep its place in them."""

    __slots__ = ("first", "last", "size")

    def __init__(self, clauses: Iterable[Clause] = ()) -> None:
        self.first: Any = None
        self.last: Any = None
        self.size = 0
        for clause in clauses:
            self.add(clause)

    def add(self, clause: Clause, at_front: bool = False) -> None:
        self.size += 1
        if self.first is None:
            self.first = self.last = [clause, None]
        elif at_front:
            self.first = [clause, self.first]
        else:
            self.last[1] = self.last = [clause, None]

    def start(self) -> Link | None:
        while self.first and self.first[0].died != ALIVE:
            self.first = self.first[1]
            self.size -= 1
        return self.first  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[Clause]:
        link = self.first
        while link:
            if link[0].died == ALIVE:
                yield link[0]
            link = link[1]


def visible(link: Link | None, generation: int) -> Link | None:
    """The first link from here whose clause existed in that generation."""
    while link and not link[0].born <= generation < link[0].died:
        link = link[1]
    return link


def _outer_key(position: int, arguments: Sequence[Any]) -> Any:
    term = arguments[position]
    while type(term) is Var:
        term = term.ref
    kind = type(term)
    if kind is tuple:
        return term[0], len(term)
    if kind is list:
        return list
    return None if kind is bytes else term


def _whole_key(position: int, arguments: Sequence[Any]) -> Any:
    term = arguments[position]
    kinds = list(map(type, islice(subterms(term), SMALL_TERM)))
    return None if len(kinds) == SMALL_TERM or Var in kinds or bytes in kinds else sort_key(term)


def _joint_key(positions: tuple[int, ...], arguments: Sequence[Any]) -> Any:
    key = tuple([_outer_key(position, arguments) for position in positions])
    return None if None in key else key


class Index:
    """Chains by a key of the arguments. A clause without a key belongs to every chain."""

    def __init__(self, key: Callable[[Sequence[Any]], Any], clauses: Chain) -> None:
        self.key = key
        self.chains: dict[Any, Chain] = {}
        self.others = Chain()
        keys = [key(clause.arguments) for clause in clauses]
        reserve(keys.count(None) * len(set(keys)) * CELL_BYTES)
        for clause, found in zip(clauses, keys):
            self.file(clause, found, at_front=False)

    def file(self, clause: Clause, key: Any, at_front: bool) -> None:
        if key is None:
            for chain in (self.others, *self.chains.values()):
                chain.add(clause, at_front)
        else:
            if key not in self.chains:
                self.chains[key] = Chain(self.others)
            self.chains[key].add(clause, at_front)


class Table:
    """The clauses of one predicate."""

    def __init__(self, clauses: Iterable[Clause] = ()) -> None:
        self.generation = 0
        self.replace(clauses)

    def replace(self, clauses: Iterable[Clause]) -> None:
        self.chain = Chain(clauses)
        self.indexes: dict[Any, Index] = {}
        self.count = self.chain.size
        self.removed = 0

    def add(self, clause: Clause, at_front: bool = False) -> None:
        self.generation += 1
        self.count += 1
        clause.born, clause.died = self.generation, ALIVE
        self.chain.add(clause, at_front)
        for index in self.indexes.values():
            index.file(clause, index.key(clause.arguments), at_front)

    def remove(self, clause: Clause) -> None:
        self.generation += 1
        self.count -= 1
        self.removed += 1
        clause.died = self.generation
        if self.removed > self.count + 16:
            self.replace(self.chain)

    def candidates(self, arguments: Sequence[Any]) -> Link | None:
        """The start of the shortest chain that holds every clause that could match."""
        best = self.chain
        telling: tuple[int, ...] = ()
        for position in range(len(arguments) if self.count > 1 else 0):
            chain = self._chain(_outer_key, position, arguments)
            if chain.size < self.chain.size:
                telling += (position,)
            if chain.size > FEW and type(deref(arguments[position])) in (tuple, list):
                chain = min(chain, self._chain(_whole_key, position, arguments), key=lambda each: each.size)
            if chain.size < best.size:
                best = chain
                if best.size <= FEW:
                    return best.start()
        if len(telling) > 1:
            best = min(best, self._chain(_joint_key, telling, arguments), key=lambda each: each.size)
        return best.start()

    def _chain(self, key_of: Callable[..., Any], where: Any, arguments: Sequence[Any]) -> Chain:
        key = key_of(where, arguments)
        if key is None:
            return self.chain
        index = self.indexes.get((key_of, where))
        if index is None:
            index = self.indexes[key_of, where] = Index(partial(key_of, where), self.chain)
        return index.chains.get(key, index.others)

    def __iter__(self) -> Iterator[Clause]:
        return iter(self.chain)
