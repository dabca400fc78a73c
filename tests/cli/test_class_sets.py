"""Which words a class gets, and printing a saved class again."""

from pathlib import Path

import pytest
from pdf_reading import all_text

import genpuzzle
from genpuzzle import Settings
from genpuzzle.puzzle.words import stock_words


def saved_words(folder="."):
    return [genpuzzle.load(path).answer.word for path in sorted(Path(folder).glob("*/puzzle.json"))]


@pytest.mark.parametrize("seed", [3, 6, 9])
def test_groups_do_not_share_a_stock_word(seed):
    puzzles = genpuzzle.generate_set([Settings(level="easy")] * 30, seed)
    assert len({puzzle.answer.word for puzzle in puzzles}) == 30
    assert puzzles[-1] == genpuzzle.generate(puzzles[-1].settings, puzzles[-1].seed)


def test_only_words_that_fit_the_board_are_dealt():
    words = [puzzle.answer.word for puzzle in genpuzzle.generate_set([Settings(length=30)] * 6, 1)]
    assert sorted(words[:4]) == ["FERN", "LEAF", "LIFE", "REEF"]
    assert words[4:] == words[:2]


def test_stock_words_are_in_the_language_of_the_pages(cli):
    assert cli("--count", 5, "--lang", "de", "--seed", 1, "--format", "json").status == 0
    assert saved_words() == stock_words(None, "de", 1)[:5] != stock_words(None, "en", 1)[:5]
    puzzle = genpuzzle.generate(seed=1, lang="de")
    assert (puzzle.answer.word, puzzle.style.lang) == (saved_words()[0], "de")


def test_words_that_a_count_leaves_out_are_reported(cli):
    Path("words.txt").write_text("fern\nwhale\nreef\n")
    assert "leaves out 1 of" in cli("--words", "words.txt", "--count", 2, "--format", "json").err


@pytest.mark.parametrize(
    ("word", "title", "warned"),
    [
        ("GENE", "The gène hunt!", True),
        ("stem cell", "Stem-cell day", True),
        ("GENE", "Gene\N{EN DASH}hunt", True),
        ("GENE", "Genetics", False),
        ("AT", "Maths", False),
    ],
)
def test_a_title_that_shows_the_word_gets_a_warning(cli, word, title, warned):
    status, _, err = cli("--word", word, "--title", title, "--format", "tex", "--seed", 1)
    assert (status, "shows players the answer" in err) == (0, warned)


def test_a_saved_class_is_printed_again_as_a_set(cli):
    cli("--count", 3, "--seed", 1, "--lang", "fr", "--format", "tex,json", "-o", "lesson")
    cli("--format", "json", "-o", "lesson/9b")  # not one of the set
    assert cli("render", "lesson", "--hints", "-o", "folder").status == 0
    assert cli("render", *sorted(Path("lesson").glob("?/puzzle.json")), "-o", "files").status == 0
    for again in ("folder", "files"):
        assert Path(again, "puzzle.tex").read_bytes() == Path("lesson/puzzle.tex").read_bytes()
    assert Path("folder/hints.pdf").exists()


def test_a_set_may_mix_games(cli):
    cli("--game", "motif", "--seed", 1, "--format", "json", "-o", "motif")
    cli("--word", "FERN", "--seed", 1, "--format", "json", "-o", "fern")
    assert cli("render", "motif", "fern", "--format", "pdf,html", "--lesson-plan").status == 0
    summary = all_text(Path("summary.pdf"))
    assert "FERN" in summary
    assert genpuzzle.load("motif/puzzle.json").answer.motif in summary


def test_render_refuses_a_folder_with_no_run_or_several(cli):
    assert "holds no puzzle.json" in cli("render", ".").err
    cli("--count", 2, "--format", "json")
    cli("--format", "json")
    assert "several runs" in cli("render", ".").err
