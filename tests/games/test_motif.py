import json
import re
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdf_reading import ENGINES, all_text, read_pdf

import genpuzzle
from genpuzzle import GenpuzzleError, Settings, Style
from genpuzzle.puzzle.games.motif import GAME, Answer, Clues, Sheet, ranked_choices
from genpuzzle.puzzle.proof import solve_sheet
from genpuzzle.puzzle.verdict import Budget
from genpuzzle.sheets.games.motif import EXAMPLE, EXAMPLE_CHOICE, hints, player_pages
from genpuzzle.sheets.games.motif_dice import lottery
from genpuzzle.sheets.press import Press

SHAPES = {
    "easy": (12, 5, [0, 0, 0, 1]),
    "medium": (15, 6, [0, 1, 1, 1, 1]),
    "hard": (20, 8, [1, 1, 1, 1, 2, 2]),
}
SHEET = Sheet(
    ["TCATACGACAAATGA", "TTATTCTTACGACTC", "CGGTGCACCATGCGA", "CATAGGGGCCGGCTA", "TCACGTTCCTACGGT"],
    6,
    changes=[0, 1, 1, 1, 1],
)
ANSWER = Answer("CATACG", [1, 5, 8, 0, 7])


def made(level="medium", seed=1, **settings):
    return genpuzzle.generate(Settings(game="motif", level=level, **settings), seed)


def all_sites(clues):
    return product(*(range(len(sequence) - clues.motif_length + 1) for sequence in clues.sequences))


def matches(clues, motif, sites):
    return sum(a == b for row, site in zip(clues.sequences, sites) for a, b in zip(motif, row[site:]))


def table_score(clues, sites):
    """As the page tells the players to score."""
    columns = zip(*(row[site : site + clues.motif_length] for row, site in zip(clues.sequences, sites)))
    return sum(max(map(column.count, "ACGT")) for column in columns)


@given(st.lists(st.text("ACGT", min_size=3, max_size=5), min_size=2, max_size=3))
def test_the_search_ranks_every_choice_as_brute_force_does(sequences):
    clues = Clues(sequences, 3)
    expected = sorted(
        (3 * len(sequences) - matches(clues, motif, sites), "".join(motif), sites)
        for motif in product("ACGT", repeat=3)
        for sites in all_sites(clues)
    )
    found = [(cost, at.motif, tuple(at.sites)) for cost, at in ranked_choices(clues, Budget(10**6))]
    assert sorted(found) == expected
    assert [cost for cost, *_ in found] == [cost for cost, *_ in expected]
    lead = expected[1][0] - expected[0][0]
    assert solve_sheet(GAME, clues).outcome == ("unique" if lead >= 2 else "ambiguous")


@pytest.mark.parametrize(("level", "seed"), [*product(["easy"], range(8)), ("medium", 0)])
def test_every_other_count_table_scores_at_least_two_less(level, seed):
    puzzle = made(level, seed)
    sheet = puzzle.sheet
    *_, (second, _), best = sorted((table_score(sheet, sites), sites) for sites in all_sites(sheet))
    assert best == (sheet.best_score, tuple(puzzle.answer.sites))
    assert second <= sheet.best_score - 2


@pytest.mark.parametrize("level", SHAPES)
def test_levels_have_their_shape(level):
    length, size, changes = SHAPES[level]
    orders = set()
    for seed in range(8):
        puzzle = made(level, seed)
        sheet, answer = puzzle.sheet, puzzle.answer
        assert [len(sequence) for sequence in sheet.sequences] == [length] * len(changes)
        assert (len(answer.motif), sheet.changes, puzzle.grade.level) == (size, changes, level)
        assert matches(sheet, answer.motif, answer.sites) == sheet.best_score
        orders.add(tuple(answer.changes(sheet)))
    assert len(orders) > 1


@pytest.mark.parametrize("level", SHAPES)
@pytest.mark.parametrize("length", [12, 25])
def test_the_length_can_be_chosen(level, length):
    assert {len(sequence) for sequence in made(level, length=length).sheet.sequences} == {length}


@pytest.mark.parametrize(
    ("settings", "message"), [({"length": 26}, "--length 26"), ({"word": "FERN"}, "--word")]
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(GenpuzzleError, match=message):
        made(**settings)


@pytest.mark.parametrize(
    ("guess", "right", "comment"),
    [
        ("cauacg", True, "that is the motif"),
        ("5'-CAT ACG-3'", True, "that is the motif"),
        (" CATACG: 2, 6, 9, 1, 8 ", True, "5 of 5 sites"),
        ("CATACG 2 6 9 1 3", False, "4 of 5 sites"),
        ("CATACG 2 6", False, "5 sites, not 2"),
        ("CATAGG 2 6 9 1 8", False, "5 of 6 bases"),
        ("CAT", False, "6 bases, not 3"),
    ],
)
def test_judging(guess, right, comment):
    judgement = GAME.judge(SHEET, ANSWER, guess)
    assert judgement.right == right
    assert comment in judgement.comment


@pytest.mark.parametrize("guess", ["", "WHALES", "2 6 9", "CAT 2 ACG", "CATACG " + "9" * 5000 + "x"])
def test_a_guess_that_is_no_motif_is_refused(guess):
    with pytest.raises(GenpuzzleError):
        GAME.judge(SHEET, ANSWER, guess)


def test_check_takes_what_solve_prints(cli, tmp_path):
    assert cli("--game", "motif", "--seed", 3, "--format", "json", "-o", "out").status == 0
    outcome, answer = cli("solve", "out/puzzle.json").out.splitlines()
    assert outcome == "unique"
    assert cli("check", "out/puzzle.json", *answer.split()).status == 0


@pytest.mark.parametrize(
    ("part", "field", "value", "message"),
    [
        ("sheet", "motif_length", 0, "motif_length"),
        ("sheet", "sequences", [], "sequences"),
        ("sheet", "sequences", ["ACG", "ACGTACGT"], "shorter than the motif"),
        ("sheet", "sequences", ["TCATACGACATACGA", *SHEET.sequences[1:]], "second answer"),
        ("sheet", "changes", [1, 1, 1, 1, 1], "stated changes"),
        ("answer", "sites", [1, 5], "one site for each"),
        ("answer", "sites", [1, 5, 8, 0, 12], "stated length"),
        ("answer", "motif", "CATACC", "stated changes"),
    ],
)
def test_an_edited_puzzle_is_refused(tmp_path, part, field, value, message):
    saved = {
        "game": "motif",
        "sheet": {"sequences": SHEET.sequences, "motif_length": 6, "changes": SHEET.changes},
        "answer": {"motif": ANSWER.motif, "sites": ANSWER.sites},
    }
    saved[part][field] = value
    (tmp_path / "puzzle.json").write_text(json.dumps(saved), "utf-8")
    with pytest.raises(GenpuzzleError, match=message):
        genpuzzle.load(tmp_path / "puzzle.json")


def test_changes_that_the_best_choice_lacks_are_impossible():
    assert solve_sheet(GAME, Clues(SHEET.sequences, 6, [0, 0, 1, 1, 2])).outcome == "impossible"


@pytest.mark.parametrize("total", [1, 6, 7, 216, 217, 5000])
def test_the_die_draws_each_number_in_exactly_one_way(total):
    columns = lottery(total)
    assert max(columns) >= total
    assert Counter(map(sum, product(*columns.values()))) == Counter(range(1, max(columns) + 1))


def test_the_worked_examples_are_right():
    assert matches(EXAMPLE, EXAMPLE_CHOICE.motif, EXAMPLE_CHOICE.sites) == 8
    assert max(table_score(EXAMPLE, sites) for sites in all_sites(EXAMPLE)) == 8
    columns = lottery(50)
    assert [columns[216][1 - 1], columns[36][3 - 1], columns[6][4 - 1]] == [0, 12, 4]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_pages(tmp_path, engine):
    puzzle = made("hard")
    sheet, answer = puzzle.sheet, puzzle.answer
    style = Style(paper="letter", dice=True, hints=True, lesson_plan=True, black_and_white=True)
    genpuzzle.save(puzzle, tmp_path, engine=engine, style=style)
    instructions, board, dice = pages = read_pdf(tmp_path / "puzzle.pdf")
    assert all(page.margin() >= 13 and not page.coloured for page in pages)
    assert "score 40. Every other choice scores 38 or less" in instructions.text
    rows = board.base_rows(smallest=14)[:6]
    assert ["".join(glyph.character for glyph in row) for row in rows] == sheet.sequences
    assert all(window in dice.text for row in sheet.sequences[:3] for window in sheet.windows(row))

    key = all_text(tmp_path / "key.pdf")
    assert f"Answer: {answer.motif}" in key
    assert ", ".join(str(site + 1) for site in answer.sites) in key
    for name in ("puzzle.pdf", "hints.pdf"):
        assert answer.motif not in all_text(tmp_path / name)


@pytest.mark.parametrize("lang", ["en", "da", "de", "es", "fr", "it"])
@pytest.mark.parametrize("level", SHAPES)
def test_there_are_two_pages_and_a_third_for_dice(lang, level):
    counts = [len(player_pages(Press(Style(lang=lang, dice=dice)), made(level))) for dice in (False, True)]
    assert counts == [2, 3]


@pytest.mark.parametrize("level", SHAPES)
def test_hints_are_true_and_point_to_no_exact_copy(level):
    puzzle = made(level)
    answer = puzzle.answer
    compare, begins, *places = hints(Press(Style()), puzzle)
    first, second, alike, _ = map(int, re.findall(r"\d+", compare))
    copies = puzzle.sheet.copies(answer.sites)
    assert sum(map(str.__eq__, copies[first - 1], copies[second - 1])) == alike
    assert begins.endswith(f" {answer.motif[:2]}.")
    assert places
    for place in places:
        sequence, column, *_ = map(int, re.findall(r"\d+", place))
        assert answer.sites[sequence - 1] == column - 1
        assert copies[sequence - 1] != answer.motif


def test_the_game_does_not_import_numpy():
    code = "import sys, genpuzzle.sheets.games.motif; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
