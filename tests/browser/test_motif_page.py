"""The motif game, played in Chromium."""

import pytest
from playing import consensus, drag, example, is_accepted, middle, press, swipe
from playwright.sync_api import expect

pytestmark = pytest.mark.needs("chromium")


def by_keys(tab, slider, site):
    slider.focus()
    press(tab, "End", "Home", *["ArrowRight"] * site)


def by_tap(tab, slider, site):
    tab.touchscreen.tap(*middle(slider.locator(".base").nth(site)))


def by_dragging(move):
    def slide(tab, slider, site):
        move(tab, *(middle(slider.locator(".base").nth(column + 2)) for column in (0, site)))

    return lambda tab, slider, site: site and slide(tab, slider, site)


def sites(tab):
    return [int(slider.get_attribute("aria-valuenow")) - 1 for slider in tab.get_by_role("slider").all()]


@pytest.mark.parametrize(
    ("screen", "slide"),
    [("laptop", by_keys), ("laptop", by_dragging(drag)), ("tablet", by_dragging(swipe)), ("phone", by_tap)],
    ids=["keyboard", "mouse", "swipe", "tap"],
)
def test_the_right_windows_reach_the_promised_score(play, screen, slide):
    puzzle = example("motif")
    tab = play(puzzle, screen)
    for slider, site in zip(tab.get_by_role("slider").all(), puzzle.answer.sites):
        slide(tab, slider, site)
    tab.reload()
    assert sites(tab) == puzzle.answer.sites
    assert consensus(tab) == puzzle.answer.motif
    expect(tab.locator("#score")).to_have_text(str(puzzle.sheet.best_score))
    assert tab.locator('.copy [data-mark="mismatch"]').count() == sum(puzzle.sheet.changes)
    tab.click("#copy-consensus")
    tab.click("#check")
    expect(tab.locator("#finish")).to_be_visible()


def test_all_windows_move_as_one_and_a_wrong_motif_is_refused(play):
    puzzle = example("motif")
    tab = play(puzzle)
    count = len(puzzle.sheet.sequences)
    for button, site in [("left", 0), ("right", 1), ("right", 2), ("undo", 1)]:
        tab.click(f"#{button}")
        assert sites(tab) == [site] * count
    assert not is_accepted(tab, "A" * puzzle.sheet.motif_length)
