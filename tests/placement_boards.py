"""Boards for the tests of read placement."""

from hypothesis import strategies as st

from genpuzzle.puzzle.board import MAX_READS, Board

PAPER = Board(40, 10, 2, 0, 15)
DEFAULT = Board(40, 10, 2, 4, 15)
SMALL = Board(12, 5, 2, 2, 7)


@st.composite
def boards(draw, max_length=60, max_depth=4, max_spare=4):
    """Boards that have a valid layout, with few reads to spare or none."""
    length = draw(st.integers(1, max_length))
    read_length = draw(st.integers(1, length))
    measures = length, read_length, draw(st.integers(1, max_depth)), draw(st.integers(0, read_length - 1))
    return Board(*measures, Board(*measures, MAX_READS).fewest_reads() + draw(st.integers(0, max_spare)))
