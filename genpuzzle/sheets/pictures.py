"""The small worked pictures of the instructions."""

from collections.abc import Sequence

from genpuzzle.puzzle.dna import STRANDS, GeneticCode, reverse_complement
from genpuzzle.puzzle.pileup import Promises
from genpuzzle.sheets import tracks
from genpuzzle.sheets.bases import draw_strip, strip_height, strip_name
from genpuzzle.sheets.blocks import GUTTER, Block, Columns, Paragraph
from genpuzzle.sheets.codes import spelled
from genpuzzle.sheets.drawing import Drawing, Pen
from genpuzzle.sheets.press import Press
from genpuzzle.sheets.tracks import Laid, draw_tracks

CELL = 4.6
ROW = 4.2
HEIGHT = 5 * ROW
CAPTION_SIZE = 9.0


def worked_pictures(press: Press, promises: Promises, code: GeneticCode | None = None) -> Columns:
    """Only the steps that this puzzle has."""
    pictures = [turning(press)] if promises.both_strands else []
    pictures.append(_voting(press, with_error=promises.max_errors_per_read > 0))
    if code:
        pictures.append(translating(press, code))
    return picture_row(press, pictures)


def picture_row(press: Press, pictures: Sequence[list[Block]]) -> Columns:
    width = (press.width + GUTTER) / len(pictures) - GUTTER
    return Columns([(width, picture) for picture in pictures])


def turning(press: Press) -> list[Block]:
    read, height = "GATTC", strip_height(CELL, True)
    width = len(read) * CELL
    drawing = Drawing(2 * width + 10, HEIGHT)
    top = (drawing.height - height) / 2
    names = [strip_name(press, 0, side) for side in STRANDS]
    draw_strip(drawing, press, 0, top, read, names, CELL)
    drawing.arrow(press.accent, width + 1.5, width + 8.5, top + height / 2)
    drawing.label(width + 5, top + height / 2 - 2.6, "180°", 7.5, "center", colour=press.accent)
    draw_strip(drawing, press, width + 10, top, reverse_complement(read), names[::-1], CELL)
    caption = press.say("common.picture_turn", read=read, turned=reverse_complement(read))
    return [drawing, Paragraph(caption, CAPTION_SIZE)]


def _voting(press: Press, *, with_error: bool) -> list[Block]:
    dna = "TCAGGCTAACG"
    reads = [Laid(0, dna[:7], ""), Laid(2, dna[2:9], ""), Laid(4, dna[4:], "")]
    if with_error:
        reads[1] = Laid(2, "AGGATAA", "", [5])
    figure = [
        *tracks.pile(press, reads, ROW, named=False),
        tracks.space(ROW / 2),
        tracks.strand(press, dna, ROW),
    ]
    drawing = draw_tracks(figure, 0, len(dna), CELL)
    drawing.height = HEIGHT
    caption = press.say("common.picture_vote" if with_error else "common.picture_overlap")
    return [drawing, Paragraph(caption, CAPTION_SIZE)]


def translating(press: Press, code: GeneticCode) -> list[Block]:
    """One letter only, so that the picture never spells a secret word."""
    stop = next(codon for codon, letter in code.table.items() if letter == "*")
    codons = [code.starts[0], "TGG", stop]
    meanings = [press.say("common.start"), code.table["TGG"], press.say("common.stop")]
    dna = spelled(press, f"C{''.join(codons)}C")
    drawing = draw_tracks([tracks.space(ROW), tracks.strand(press, dna, ROW)], 0, len(dna), CELL)
    for index, meaning in enumerate(meanings):
        x = (1 + 3 * index) * CELL
        drawing.box(Pen(press.accent, 0.3), x, 2 * ROW, 3 * CELL, 1.3 * ROW)
        drawing.label(x + 1.5 * CELL, 2.65 * ROW, meaning, 9.5, "center", font="bold", within=3 * CELL - 1)
    drawing.arrow(press.accent, CELL, 10 * CELL, 4 * ROW)
    drawing.height = HEIGHT
    return [drawing, Paragraph(press.say("common.picture_translate", letter=meanings[1]), CAPTION_SIZE)]
