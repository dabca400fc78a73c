"""The pages of the paired-end game: those of the assembly game, with pairs and the rival assembly."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import BLANK, STRANDS, on_strand
from genpuzzle.puzzle.fitting import fitting_starts
from genpuzzle.puzzle.games.paired import Answer, Sheet
from genpuzzle.puzzle.model import AnyPuzzle
from genpuzzle.sheets import tracks
from genpuzzle.sheets.blocks import Block, Paragraph
from genpuzzle.sheets.board import KEY_ROW, bands
from genpuzzle.sheets.drawing import Pen
from genpuzzle.sheets.games import assembly
from genpuzzle.sheets.pictures import CAPTION_SIZE
from genpuzzle.sheets.press import Page, Press
from genpuzzle.sheets.tracks import Band, Laid, Track, draw_tracks

CELL, ROW = 6.0, 5.0  # of the worked picture
EXAMPLE_REPEAT = "CTGAC"
EXAMPLE = f"AGT{EXAMPLE_REPEAT}GATTCCA{EXAMPLE_REPEAT}TGGCA"


def player_pages(press: Press, puzzle: AnyPuzzle) -> list[Page]:
    sheet, say = puzzle.sheet, press.say
    lesson: list[Block] = [
        press.heading("paired.pairs"),
        Paragraph(say("paired.story", half=sheet.half, gap=sheet.gap)),
        *_worked_pair(press),
    ]
    return assembly.word_pages(press, puzzle, lesson=lesson, notes=[say("paired.promise_halves")])


def key_blocks(press: Press, puzzle: AnyPuzzle) -> list[Block]:
    sheet, answer, say = puzzle.sheet, puzzle.answer, press.say
    copies = [(copy.start, copy.end) for copy in answer.repeats]
    repeat = answer.dna[slice(*copies[0])]
    in_rival = [
        (start, start + len(repeat))
        for side in STRANDS
        for start in fitting_starts(on_strand(repeat, side), answer.rival, 0)
    ]
    figure = [
        tracks.numbers(),
        tracks.caption(press, say("paired.key_true"), size=8),
        _boxed(press, answer.dna, copies, KEY_ROW),
        tracks.caption(press, say("paired.key_rival"), size=8),
        _boxed(press, answer.rival, in_rival, KEY_ROW),
    ]
    inverted = len({copy.strand for copy in answer.repeats}) > 1
    sentences = [
        _repeat_places(press, answer),
        say("paired.key_turned" if inverted else "paired.key_swapped"),
    ]
    if misfits := _misfits(sheet, answer.rival):
        sentences.append(say("paired.key_misfits", strips=", ".join(map(str, misfits))))
    lesson: list[Block] = [
        press.heading("paired.key_heading"),
        Paragraph(" ".join(sentences)),
        *bands(press, figure, sheet.length),
    ]
    return assembly.key_blocks(press, puzzle, lesson)


def hints(press: Press, puzzle: AnyPuzzle) -> list[str]:
    return [_repeat_places(press, puzzle.answer), *assembly.hints(press, puzzle)]


def _worked_pair(press: Press) -> list[Block]:
    """One pair under both copies of a repeat: its left half fits twice, and its right half once."""
    first, second = EXAMPLE.index(EXAMPLE_REPEAT), EXAMPLE.rindex(EXAMPLE_REPEAT)
    pair = EXAMPLE[first : first + 4] + 2 * BLANK + EXAMPLE[first + 6 : first + 10]
    laid = [
        Laid(first, pair, press.say("paired.picture_fits")),
        Laid(second, pair, press.say("paired.picture_misfits"), range(second + 6, second + 10)),
    ]
    copies = [(start, start + len(EXAMPLE_REPEAT)) for start in (first, second)]
    figure = [*tracks.pile(press, laid, ROW), tracks.space(ROW / 3), _boxed(press, EXAMPLE, copies, ROW)]
    caption = press.say("paired.picture", repeat=EXAMPLE_REPEAT)
    return [draw_tracks(figure, 0, len(EXAMPLE), CELL), Paragraph(caption, CAPTION_SIZE)]


def _boxed(press: Press, dna: str, copies: Sequence[tuple[int, int]], height: float) -> Track:
    strand = tracks.strand(press, dna, height)

    def draw(band: Band) -> None:
        strand.draw(band)
        for start, end in copies:
            band.box(Pen(press.accent, 0.7), start, end, height)

    return Track(height, draw)


def _repeat_places(press: Press, answer: Answer) -> str:
    columns = ", ".join(f"{copy.start + 1}–{copy.end}" for copy in answer.repeats)
    return press.say("paired.repeat_places", columns=columns)


def _misfits(sheet: Sheet, dna: str) -> list[int]:
    """The numbers of the strips that fit nowhere on `dna`."""
    sides, errors = STRANDS[: 1 + sheet.promises.both_strands], sheet.promises.max_errors_per_read
    return [
        number
        for number, read in enumerate(sheet.reads, 1)
        if not any(fitting_starts(on_strand(read, side), dna, errors) for side in sides)
    ]
