import re
import unicodedata
from itertools import pairwise

import pypdfium2
import pytest
import typst
from pdf_reading import ENGINES, all_text, read_pdf

import genpuzzle
from genpuzzle import GenpuzzleError, Settings, Style
from genpuzzle.puzzle.dna import complement
from genpuzzle.sheets.blocks import Paragraph
from genpuzzle.sheets.engines import compile_pdf, document_source, page_source
from genpuzzle.sheets.games.assembly import hints
from genpuzzle.sheets.markup import unusual_characters
from genpuzzle.sheets.press import Press

PAPERS = {"a4": (210, 297), "letter": (216, 279), "a3": (297, 420)}
AWKWARD_TITLE = r"[R&D_1] 50% #2 {x} ~^\ $y$ <b> @z"


def printed(folder, engine="typst", style=None, seed=123457, **settings):
    puzzle = genpuzzle.generate(Settings(**{"word": "WHALE", **settings}), seed)
    genpuzzle.save(puzzle, folder, engine=engine, style=style)
    return puzzle


def spelled(row):
    return "".join(glyph.character for glyph in row)


def pitches(row):
    return [b.x - a.x for a, b in pairwise(row)]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("word", ["WHALE", "THESECRETLIFEINEACHLIVINGCELLS"])
def test_strips_fit_the_board_and_everything_fits_the_page(tmp_path, engine, paper, word):
    puzzle = printed(tmp_path, engine, Style(paper=paper), word=word)
    pages = read_pdf(tmp_path / "puzzle.pdf")
    for page in pages + read_pdf(tmp_path / "key.pdf"):
        assert tuple(sorted(map(round, (page.width, page.height)))) == PAPERS[paper]
        assert page.margin() >= 7.9  # 8, less a pixel of the rendering

    boards = [page for page in pages if "roof tiles" in page.text]
    forward, reverse = (
        spelled(glyph for page in boards for glyph in (page.base_rows() or [[], []])[side]) for side in (0, 1)
    )
    assert forward == puzzle.sheet.left_primer + puzzle.sheet.right_primer
    assert reverse == complement(forward)
    cell = pitches(boards[0].base_rows()[0])[0]
    assert cell >= 6.49
    assert [f"tab {number}" in page.text for number, page in enumerate(boards)] == [False] + [True] * (
        len(boards) - 1
    )

    strips = [page for page in pages if "Cut along the black lines" in page.text]
    upper = [row for page in strips for row in page.base_rows()]
    lower = [row for page in strips for row in page.base_rows(upright=False)]
    assert "".join(map(spelled, upper)) == "".join(puzzle.sheet.reads)
    assert "".join(map(spelled, lower)) == complement("".join(puzzle.sheet.reads))
    for top, bottom in zip(upper, lower, strict=True):
        assert pitches(top) == pytest.approx([cell] * (len(top) - 1), abs=0.1)
        assert [glyph.x for glyph in bottom] == pytest.approx([glyph.x for glyph in top], abs=0.2)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_key_has_the_answer_and_the_players_have_none(tmp_path, engine):
    puzzle = printed(tmp_path, engine, Style(hints=True))
    key = all_text(tmp_path / "key.pdf")
    for fact in (
        "Answer: WHALE",
        puzzle.answer.dna,
        "genpuzzle --word WHALE --seed 123457",
        "medium",
        "an estimate",
    ):
        assert fact in key
    for number, at in enumerate(puzzle.answer.placements, 1):
        assert f"{number} {at.start + 1}–{at.start + 10} {'upright' if at.strand == '+' else 'turned'}" in key

    for name in ("puzzle", "hints"):
        with pypdfium2.PdfDocument(tmp_path / f"{name}.pdf") as document:
            metadata = str(document.get_metadata_dict())
        seen = (
            all_text(tmp_path / f"{name}.pdf").replace(" ", "")
            + metadata
            + (tmp_path / f"{name}.tex").read_text("utf-8")
        )
        assert not any(secret in seen.upper() for secret in ("WHALE", "123457", puzzle.answer.dna))
    assert f"Exactly {puzzle.sheet.errors} bases" in all_text(tmp_path / "puzzle.pdf")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "title", [AWKWARD_TITLE, "a--b ``c'' \"d\" <<e>> *f* **g** // h", "{{ 1 }} <% x %> %s"]
)
def test_a_title_prints_literally(tmp_path, engine, title):
    printed(tmp_path, engine, Style(title=title))
    assert title.replace(" ", "") in all_text(tmp_path / "puzzle.pdf").replace(" ", "")


@pytest.mark.parametrize("engine", ENGINES)
def test_the_longest_title_stays_on_the_page(tmp_path, engine):
    printed(tmp_path, engine, Style(title="W" * 100))
    assert min(page.margin() for page in read_pdf(tmp_path / "puzzle.pdf")) >= 7.9


@pytest.mark.parametrize("engine", ENGINES)
def test_a_title_with_a_separate_accent_prints(tmp_path, engine):
    printed(tmp_path, engine, Style(title="Ge\u0300ne β"))
    assert "Gèneβ" in unicodedata.normalize("NFC", all_text(tmp_path / "puzzle.pdf")).replace(" ", "")


def test_a_character_that_the_fonts_lack_is_named(tmp_path):
    puzzle = genpuzzle.generate(seed=1)
    for formats, title, name in [("pdf", "基", "U.57FA"), ("tex", "Ген", "CYRILLIC CAPITAL LETTER GHE")]:
        with pytest.raises(GenpuzzleError, match=name):
            genpuzzle.save(puzzle, tmp_path / "out", formats, style=Style(title=title))
    assert not (tmp_path / "out").exists()
    genpuzzle.save(puzzle, tmp_path, "pdf", style=Style(title="Ген"))
    assert "Ген" in all_text(tmp_path / "puzzle.pdf")


@pytest.mark.needs("pdflatex")
def test_both_engines_have_every_character_that_is_let_through(tmp_path):

    characters = [c for c in map(chr, range(0xA1, 0x2300)) if c.isprintable() and not unusual_characters(c)]
    press = Press(Style())
    pages = press.framed(press.flow([Paragraph(" ".join(characters))]), "", "")
    latex, typst_source = (
        document_source(press, name, "t", page_source(press, name, pages)) for name in ("latex", "typst")
    )
    assert compile_pdf(press, "latex", latex).startswith(b"%PDF")
    archival = typst.compile(
        typst_source.replace(", date: none", "").encode(),
        ignore_system_fonts=True,
        pdf_standards="a-2b",
        timestamp=0,
    )
    assert archival.startswith(b"%PDF")


def test_forward_only_strips_have_one_row(tmp_path):
    printed(tmp_path, level="easy")
    assert read_pdf(tmp_path / "puzzle.pdf")[-1].base_rows(upright=False) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_black_and_white_has_no_colour(tmp_path, engine):
    printed(tmp_path, engine, Style(black_and_white=True))
    assert not any(page.coloured for name in ("puzzle.pdf", "key.pdf") for page in read_pdf(tmp_path / name))


def test_the_codon_table_follows_the_puzzle(tmp_path):
    printed(tmp_path, style=Style(mrna=True), word="BOUQUET", invent_codons=True)
    text = all_text(tmp_path / "puzzle.pdf")
    for fact in (
        "AUG M Met",
        "UAG O Pyl",
        "UGA U Sec",
        "AGA B invented",
        "pyrrolysine",
        "selenocysteine",
        "mRNA: the same",
    ):
        assert fact in text


@pytest.mark.parametrize("engine", ENGINES)
def test_a_class_set_prints_in_order(tmp_path, engine, monkeypatch):
    monkeypatch.setattr("genpuzzle.sheets.printing.BATCH", 2)
    puzzles = genpuzzle.generate_set([Settings(word=word) for word in ("FERN", "WHALE", "TIGER")], 3)
    genpuzzle.save(puzzles, tmp_path, engine=engine, style=Style(lesson_plan=True), jobs=2)
    owners = [next(p.id for p in puzzles if p.id in page.text) for page in read_pdf(tmp_path / "puzzle.pdf")]
    assert owners == [puzzle.id for puzzle in puzzles for _ in range(4)]
    (summary,) = read_pdf(tmp_path / "summary.pdf")
    assert all(f"{puzzle.id} {puzzle.answer.word} {puzzle.seed}" in summary.text for puzzle in puzzles)
    assert len(read_pdf(tmp_path / "lesson.pdf")) == 1
    assert genpuzzle.load(tmp_path / "2" / "puzzle.json").answer.word == "WHALE"


def test_no_hint_places_a_strip_twice():
    for seed in range(12):
        cards = hints(Press(Style()), genpuzzle.generate(Settings(level="hard"), seed))
        strips = re.findall(r"Strip (\d+) lies", " ".join(cards))
        assert len(strips) == len(set(strips)) >= 7


def test_hints_are_true(tmp_path):
    puzzle = printed(tmp_path, style=Style(hints=True), level="hard")
    text = all_text(tmp_path / "hints.pdf")
    moves = re.findall(r"Strip (\d+) lies (\w+), with its left end in column (\d+)", text)
    assert len(moves) >= 7
    assert "dead end" in text
    for strip, way, column in moves:
        read = puzzle.sheet.reads[int(strip) - 1]
        bases = read if way == "upright" else complement(read)[::-1]
        assert sum(map(str.__ne__, bases, puzzle.answer.dna[int(column) - 1 :])) <= 1
