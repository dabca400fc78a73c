"""Page parts for any game in which reads are mapped on a printed reference."""

from collections.abc import Sequence

from genpuzzle.puzzle.mapping import MappingSheet
from genpuzzle.puzzle.pileup import Pileup, Placement
from genpuzzle.sheets import tracks
from genpuzzle.sheets.blocks import Block, Items, Paragraph
from genpuzzle.sheets.board import KEY_ROW, BoardLayout, bands
from genpuzzle.sheets.drawing import Drawing
from genpuzzle.sheets.pictures import CAPTION_SIZE, CELL, ROW, picture_row, translating, turning
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.reads import solved_tracks
from genpuzzle.sheets.strips import strip_pages
from genpuzzle.sheets.tracks import Laid, Track, draw_tracks


def example(press: Press, reference: str, reads: Sequence[Laid], below: Sequence[Track]) -> Drawing:
    """A tiny board for a worked picture."""
    figure = [
        tracks.strand(press, reference, ROW),
        tracks.space(0.6),
        *tracks.pile(press, reads, ROW, named=False),
        tracks.space(1.2),
        *below,
    ]
    return draw_tracks(figure, 0, len(reference), CELL)


def pictures(press: Press, sheet: MappingSheet, drawing: Drawing, caption: str) -> Block:
    """The game's own picture, between those for turning and for translating."""
    turn = [turning(press)] if sheet.promises.both_strands else []
    return picture_row(
        press, [*turn, [drawing, Paragraph(caption, CAPTION_SIZE)], translating(press, sheet.code)]
    )


def promises(press: Press, sheet: MappingSheet, texts: Sequence[str]) -> list[Block]:
    lying = "common.promise_either_strand" if sheet.promises.both_strands else "common.promise_forward"
    return [press.heading("common.promises"), Items([press.say(lying), *texts])]


def table_pages(
    press: Press, sheet: MappingSheet, puzzle_id: str, board: BoardLayout, below: Sequence[Track]
) -> list[Page]:
    """The board, with the reference on top and the game's rows `below` the strips, and then the strips."""
    above = [
        tracks.caption(press, press.say("mapping.board_reference"), "+"),
        tracks.numbers(),
        tracks.strand(press, sheet.reference, board.row),
    ]
    return [
        *board.pages(above, [tracks.numbers(), *below]),
        *strip_pages(press, sheet.reads, puzzle_id, board.cell, sheet.promises.both_strands),
    ]


def solved_board(
    press: Press, sheet: MappingSheet, pileup: Pileup, placements: Sequence[Placement], top: Sequence[Track]
) -> list[Block]:
    """The reference under the game's rows `top`, and the strips under the reference."""
    figure = [
        *top,
        tracks.strand(press, sheet.reference, KEY_ROW),
        *solved_tracks(press, pileup, placements, sheet.reference),
    ]
    return [press.heading("common.key_board"), *bands(press, figure, sheet.length)]
