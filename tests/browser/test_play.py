"""The games with strips, played in Chromium."""

import json

import pytest
from playing import (
    column_point,
    consensus,
    drag,
    example,
    is_accepted,
    lay_by_keys,
    middle,
    press,
    puzzle_of,
    store,
    strip,
    swipe,
)
from playwright.sync_api import expect

from genpuzzle.puzzle.dna import complement, on_strand
from genpuzzle.puzzle.pileup import Pileup, leaders
from genpuzzle.sheets import lock

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def puzzle():
    return puzzle_of(word="GENE")


def assemble(tab, puzzle):
    """As saved progress, which is quicker than playing."""
    layout = [
        {"start": place.start, "lane": lane, "turned": place.strand == "-"}
        for lane, place in enumerate(puzzle.answer.placements)
    ]
    store(tab, "layout", json.dumps(layout))
    tab.reload()


def first_base(tab, index):
    return middle(strip(tab, index).locator(".base").first)


def test_solved_by_mouse(play, puzzle):
    tab = play(puzzle, rounds=lock.ROUNDS)
    for index, place in enumerate(puzzle.answer.placements):
        strip(tab, index).scroll_into_view_if_needed()
        if place.strand == "-":
            strip(tab, index).dblclick()
        x, _ = column_point(tab, place.start)
        drag(tab, first_base(tab, index), (x, tab.locator("#lanes").bounding_box()["y"] + 20))
    assert consensus(tab) == puzzle.answer.dna
    assert tab.locator('#lanes [data-mark="mismatch"]').count() == puzzle.sheet.errors
    tab.fill("#guess", "GENE")
    tab.click("#check")
    expect(tab.locator("#finish")).to_be_visible()
    assert "".join(tab.locator("#found .base").all_text_contents()) == "GENE"


def test_solved_by_keyboard_alone(play, puzzle):
    tab = play(puzzle)

    def tab_to(selector):
        for _ in range(40):
            press(tab, "Tab")
            if tab.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to(".strip")
    lay_by_keys(tab, puzzle.answer.placements)
    assert consensus(tab) == puzzle.answer.dna
    tab_to("#guess")
    tab.keyboard.type("gene\n")
    expect(tab.locator("#finish")).to_be_visible()


@pytest.mark.parametrize("screen", ["tablet", "phone"])
def test_a_finger_drags_taps_and_turns(play, puzzle, screen):
    tab = play(puzzle, screen)
    tab.locator("#tray").scroll_into_view_if_needed()
    swipe(tab, first_base(tab, 0), column_point(tab, 3))
    expect(tab.locator("#status")).to_contain_text("Strip 1: columns 4 to 13")
    strip(tab, 1).tap()
    tab.tap("#turn")
    tab.touchscreen.tap(*column_point(tab, 6))
    expect(tab.locator("#status")).to_contain_text("Strip 2, turned: columns 7 to 16")
    tab.tap("#left")
    expect(tab.locator("#status")).to_contain_text("columns 6 to 15")
    tab.tap("#put-back")
    expect(tab.locator("#laid-count")).to_have_text("1 / 15")


def test_votes_ties_and_depth_follow_the_strips(play, puzzle):
    tab = play(puzzle)
    strip(tab, 0).focus()
    press(tab, "Home", *["Shift+ArrowRight"] * 2, "ArrowDown", "Enter")
    first, second = puzzle.sheet.reads[:2]
    cells = tab.locator("#consensus .base").all_text_contents()[10:20]
    assert cells == [leaders(a + b) for a, b in zip(first, second)]
    ties = [str(column) for column, cell in enumerate(cells, 11) if len(cell) > 1]
    assert tab.locator('#lanes [data-mark="tie"]').count() == 2 * len(ties) > 0
    expect(tab.locator("#status")).to_contain_text(f"Mismatches in: {', '.join(ties)}.")
    assert f'img "Column {ties[0]}: tie between' in tab.locator("#consensus").aria_snapshot()
    assert strip(tab, 0).bounding_box()["y"] != strip(tab, 1).bounding_box()["y"]

    assemble(tab, puzzle)
    columns = Pileup(puzzle.sheet.length, puzzle.sheet.reads, puzzle.answer.placements).columns
    assert tab.locator(".depth").all_text_contents() == [str(len(votes)) for votes in columns]


def test_a_slide_is_undone_as_one_move_even_after_a_reload(play, puzzle):
    tab = play(puzzle)
    empty = consensus(tab)
    strip(tab, 0).focus()
    press(tab, "Enter", "Shift+ArrowRight", "Shift+ArrowRight")
    upright = consensus(tab)
    press(tab, "t")
    turned = consensus(tab)
    assert turned[10:20] == on_strand(upright[10:20], "-")
    drag(tab, first_base(tab, 0), middle(tab.locator("#tray")))
    assert consensus(tab) == empty
    tab.reload()
    for key, expected in [("z", turned), ("z", upright), ("z", empty), ("y", upright)]:
        press(tab, f"Control+{key}")
        assert consensus(tab) == expected


@pytest.mark.parametrize("mrna", [False, True])
def test_filled_frames_are_the_six_translations(play, puzzle, mrna):
    tab = play(puzzle, auto_translate=True, mrna=mrna)
    assemble(tab, puzzle)
    dna, code = puzzle.answer.dna, puzzle.sheet.code
    frames = tab.locator(".frame").evaluate_all(
        "rows => rows.map(row => [...row.children].map(box => box.value).join(''))"
    )
    assert frames == [code.translate(on_strand(dna, side)[frame:]) for side in "+-" for frame in range(3)]
    rows = [strand.replace("T", "U") for strand in (dna, complement(dna))]
    assert tab.locator('[data-shows="mrna"]').all_text_contents() == rows * mrna
    expect(tab.locator('.codons [data-kind="start"]')).to_contain_text("AUG" if mrna else "ATG")


def test_progress_survives_a_reload_and_belongs_to_one_puzzle(play, write_page, puzzle):
    tab = play(puzzle)
    strip(tab, 0).focus()
    lay_by_keys(tab, puzzle.answer.placements[:3])
    partly = consensus(tab)
    boxes = tab.locator('.frame[data-strand="-"]').first.locator("input")
    boxes.first.click()
    tab.keyboard.type("m7k*")
    tab.fill("#guess", "GE")
    tab.reload()
    assert consensus(tab) == partly
    assert [boxes.nth(index).input_value() for index in range(4)] == ["M", "K", "*", ""]
    assert tab.input_value("#guess") == "GE"

    tab.goto(write_page(puzzle_of(2, word="GENE")).as_uri())
    expect(tab.locator("#laid-count")).to_contain_text("0 /")
    tab.go_back()
    expect(tab.locator("#laid-count")).to_have_text("3 / 15")
    tab.click('[data-opens="restart"]')
    tab.click("#wipe")
    expect(tab.locator("#laid-count")).to_have_text("0 / 15")
    assert (tab.input_value("#guess"), boxes.first.input_value()) == ("", "")


def test_a_long_board_scrolls_under_a_drag_and_prints_whole(play):
    tab = play(puzzle_of(word="PROTEIN", length=120))
    view = tab.locator("#scroller").bounding_box()
    tab.mouse.move(*middle(strip(tab, 0)))
    tab.mouse.down()
    tab.mouse.move(view["x"] + view["width"] - 2, view["y"] + 120, steps=2)
    expect(tab.locator("#consensus .base").last).to_be_in_viewport(ratio=0.9)
    tab.mouse.up()
    expect(tab.locator("#status")).to_contain_text("to 120.")
    tab.emulate_media(media="print")
    assert tab.locator(".scroller").evaluate_all("all => all.every(e => e.scrollWidth <= e.clientWidth)")


def test_one_strand_only_means_no_turning(play):
    easy = puzzle_of(word="GENE", level="easy")
    tab = play(easy)
    strip(tab, 0).dblclick()
    press(tab, "t", "t", "t")
    assert strip(tab, 0).locator(".face").text_content() == easy.sheet.reads[0]
    expect(tab.locator("#turn")).to_be_hidden()
    assert is_accepted(tab, "GENE")


def test_the_blank_middle_of_a_pair_casts_no_vote(play):
    paired = example("paired")
    tab = play(paired)
    assemble(tab, paired)
    columns = Pileup(paired.sheet.length, paired.sheet.reads, paired.answer.placements).columns
    assert consensus(tab) == paired.answer.dna
    assert tab.locator(".depth").all_text_contents() == [str(len(votes)) for votes in columns]
    assert is_accepted(tab, "GENE")


@pytest.mark.parametrize("side", "+-")
def test_own_dna_is_answered_with_either_strand(play, side):
    own = example("dna")
    tab = play(own)
    assert own.answer.dna not in tab.content()
    assemble(tab, own)
    tab.click("#copy-consensus")
    assert tab.input_value("#guess") == own.answer.dna
    assert not is_accepted(tab, complement(own.answer.dna))
    assert is_accepted(tab, f"5′-{on_strand(own.answer.dna, side).lower()}-3′")
