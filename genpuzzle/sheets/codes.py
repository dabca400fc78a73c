"""The codon table and the IUPAC codes."""

from genpuzzle.puzzle.dna import CODONS, IUPAC, STOP, GeneticCode
from genpuzzle.sheets.bases import draw_bases
from genpuzzle.sheets.blocks import Block, Paragraph
from genpuzzle.sheets.drawing import GREY, GRID, RULE, WASH, Drawing, Pen
from genpuzzle.sheets.press import Press

NAMES = {
    "A": "Ala", "C": "Cys", "D": "Asp", "E": "Glu", "F": "Phe", "G": "Gly", "H": "His", "I": "Ile",
    "K": "Lys", "L": "Leu", "M": "Met", "N": "Asn", "O": "Pyl", "P": "Pro", "Q": "Gln", "R": "Arg",
    "S": "Ser", "T": "Thr", "U": "Sec", "V": "Val", "W": "Trp", "Y": "Tyr",
}  # fmt: skip
RARE = {"O": "common.pyrrolysine", "U": "common.selenocysteine"}
ROW = 6.5
SIDE = 8.0


def spelled(press: Press, dna: str) -> str:
    """As the codon table spells it."""
    return dna.replace("T", "U") if press.style.mrna else dna


def codon_table(press: Press, code: GeneticCode) -> list[Block]:
    """The table with its heading, and a note for each codon that has an unusual meaning."""
    starts = ", ".join(spelled(press, start) for start in code.starts)
    notes = [
        press.say("common.codon_table_intro"),
        press.say("common.start_codons", n=len(code.starts), codons=starts),
    ]
    for codon, letter in code.table.items():
        if letter in RARE or letter not in (*NAMES, STOP):
            notes.append(
                press.say(
                    RARE.get(letter, "common.invented_note"), codon=spelled(press, codon), letter=letter
                )
            )
    return [press.heading("common.codon_table"), _grid(press, code), Paragraph(" ".join(notes))]


def _grid(press: Press, code: GeneticCode) -> Drawing:
    drawing = Drawing(press.width, 17 * ROW)
    width, height = (press.width - SIDE) / 4, 4 * ROW
    for index, base in enumerate(spelled(press, "TCAG")):
        draw_bases(drawing, press, SIDE + index * width, 0, base, width, ROW)
        draw_bases(drawing, press, 0, ROW + index * height, base, SIDE, height)
        for second in range(4):
            codons = CODONS[16 * index + 4 * second :][:4]
            for third, codon in enumerate(codons):
                _entry(
                    drawing,
                    press,
                    code,
                    codon,
                    SIDE + second * width,
                    ROW * (1 + third) + index * height,
                    width,
                )
    drawing.grid(GRID, SIDE, ROW, 4 * width, 4 * height, 4, 4)
    drawing.box(RULE, SIDE, ROW, 4 * width, 4 * height)
    return drawing


def _entry(
    drawing: Drawing, press: Press, code: GeneticCode, codon: str, x: float, y: float, width: float
) -> None:
    letter, middle = code.table[codon], y + ROW / 2
    note = NAMES.get(letter) or press.say("common.stop" if letter == STOP else "common.invented")
    if codon in code.starts:
        drawing.box(Pen(press.wash), x, y, width, ROW)
        note = f"{note} – {press.say('common.start')}"
    elif letter == STOP:
        drawing.box(Pen(WASH), x, y, width, ROW)
    drawing.label(x + 2.5, middle, f"{spelled(press, codon)}  {letter}", 10.5, font="mono")
    if codon in code.starts or letter not in NAMES:
        drawing.label(x + 19, middle, note, 9.5, font="bold", colour=press.accent, within=width - 20)
    else:
        drawing.label(x + 19, middle, note, 9.5, colour=GREY)


def iupac_codes(press: Press) -> list[Block]:
    codes = {code: bases for code, bases in IUPAC.items() if len(bases) > 1}
    drawing = Drawing(press.width, 2 * ROW)
    width = press.width / len(codes)
    drawing.box(Pen(press.wash), 0, 0, press.width, ROW)
    drawing.letters(0, ROW / 2, "".join(codes), 10.5, width)
    for index, bases in enumerate(codes.values()):
        drawing.label((index + 0.5) * width, 1.5 * ROW, " ".join(bases), 9, "center")
    drawing.grid(GRID, 0, 0, press.width, 2 * ROW, len(codes))
    drawing.box(GRID, 0, 0, press.width, 2 * ROW)
    return [press.heading("common.iupac"), drawing, Paragraph(press.say("common.iupac_intro"))]
