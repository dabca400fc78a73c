"""The boards that lists of board options stand for."""

import math
from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from genpuzzle.puzzle.board import MAX_READS, Board, check_range

MAX_BOARDS = 200
COVER = 1.875  # mean depth over least depth, as with the paper's 15 reads of 10 on 40 bases at depth 2


def sweep(
    lengths: Sequence[int],
    read_lengths: Sequence[int],
    min_depths: Sequence[int],
    min_overlaps: Sequence[int],
    caps: Sequence[int] = (),
) -> list[Board]:
    """Every combination. Without `caps`, each board gets the cap that keeps the paper's mean depth."""
    options = [dict.fromkeys(values) for values in (lengths, read_lengths, min_depths, min_overlaps)]
    count = math.prod(map(len, options)) * max(1, len(set(caps)))
    check_range("the number of boards", count, 1, MAX_BOARDS)
    uncapped = [
        Board(length, read, depth, overlap, MAX_READS) for length, read, depth, overlap in product(*options)
    ]
    return [
        replace(board, max_reads=cap)
        for board in uncapped
        for cap in dict.fromkeys(caps or [_usual_cap(board)])
    ]


def _usual_cap(board: Board) -> int:
    board.check()
    reads = math.ceil(COVER * board.min_depth * board.length / board.read_length)
    return min(max(reads, board.fewest_reads()), MAX_READS)
