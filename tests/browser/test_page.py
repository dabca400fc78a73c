"""What every game's page does: its secrecy, its answer box, and the places where it must work."""

import re
from hashlib import pbkdf2_hmac
from random import Random

import pytest
from msgspec.structs import replace
from playing import example, is_accepted, press, puzzle_of, store, strip
from playwright.sync_api import expect

import genpuzzle
from genpuzzle import GenpuzzleError
from genpuzzle.puzzle.dna import reverse_complement
from genpuzzle.resources import TEMPLATES
from genpuzzle.sheets.wording import languages

in_chromium = pytest.mark.needs("chromium")
GAMES = sorted(path.stem for path in TEMPLATES.glob("html/games/*.html"))


def test_the_page_holds_nothing_of_the_answer_but_its_hash(write_page):
    puzzle = puzzle_of(218273645, word="WHALE")
    page = write_page(puzzle).read_text("utf-8")
    for secret in ("whale", puzzle.answer.dna, reverse_complement(puzzle.answer.dna), "218273645"):
        assert secret.lower() not in page.lower()
    assert write_page(replace(puzzle, seed=5, settings=None)).read_text("utf-8") == page

    # Another answer changes the hash and nothing else.
    other = replace(puzzle, answer=replace(puzzle.answer, word="SHARK", gene=None))
    without_hash = re.compile(r'"hash": "\w{64}"')
    assert without_hash.sub("", write_page(other).read_text("utf-8")) == without_hash.sub("", page)


def test_a_game_without_a_page_is_refused(tmp_path):
    with pytest.raises(GenpuzzleError, match='"splicing" has no page') as refusal:
        genpuzzle.save(example("splicing"), tmp_path / "out", "json,html")
    assert ", ".join(GAMES) in refusal.value.hint
    assert not (tmp_path / "out").exists()


@in_chromium
def test_a_wrong_answer_tells_nothing_and_a_right_one_stops_the_clock(new_tab, write_page):
    tab = new_tab()
    tab.clock.install(time=0)
    tab.goto(write_page(example("assembly")).as_uri())
    tab.clock.pause_at(1000)
    verdicts = {(is_accepted(tab, guess), tab.text_content("#verdict")) for guess in ("GENT", "WXYZ")}
    assert verdicts == {(False, "That is not it. Keep going!")}
    assert not is_accepted(tab, "GENES")
    tab.clock.run_for(75_000)
    assert is_accepted(tab, " m-Gé ne* ")
    assert tab.locator(".score dd").all_text_contents() == ["1:15", "3"]
    tab.reload()
    tab.clock.run_for(5000)
    expect(tab.locator("#verdict")).to_have_text("Solved in 1:15.")
    expect(tab.locator("#clock")).to_have_text("1:15")


@in_chromium
def test_hints_come_only_when_asked_for_and_one_at_a_time(play, write_page):
    puzzle = example("assembly")
    assert "left end in column" not in write_page(puzzle).read_text("utf-8")
    tab = play(puzzle, hints=True)
    tab.click('[data-opens="hints"]')
    expect(tab.locator(".hint:visible")).to_have_count(0)
    tab.click("#next-hint")
    tab.reload()
    tab.click('[data-opens="hints"]')
    expect(tab.locator(".hint:visible")).to_contain_text("left end in column")


@in_chromium
def test_a_title_stays_text(play):
    title = "</script></title><script>alert(1)</script> <!-- {{ 7 }} **&amp;"
    tab = play(example("assembly"), title=title)
    assert (tab.title(), tab.text_content("h1")) == (title, title)
    assert is_accepted(tab, "GENE")


@in_chromium
def test_it_plays_in_a_sandbox_on_plain_http_and_asks_for_nothing(new_tab, write_page):
    tab, asked = new_tab(), []
    page = write_page(example("assembly"))
    tab.on("request", lambda request: asked.append(request.url))
    sandbox = {"Content-Security-Policy": "sandbox allow-scripts"}
    tab.route("**/*", lambda route: route.fulfill(path=page, headers=sandbox))
    tab.goto("http://school.test/puzzle.html")
    assert tab.evaluate("crypto.subtle") is None
    strip(tab, 0).focus()
    press(tab, "Enter")
    expect(tab.locator("#laid-count")).to_have_text("1 / 15")
    expect(tab.locator("#unsaved")).to_be_visible()
    assert [is_accepted(tab, guess) for guess in ("GENT", "GENE")] == [False, True]
    assert asked == ["http://school.test/puzzle.html"]


@in_chromium
def test_the_scripts_own_hash_is_pythons(new_tab):
    source = (TEMPLATES / "html/scripts/pbkdf2.js").read_text("utf-8")
    body = re.sub(r"(?m)^import .*|^export ", "", source)
    random = Random(1)
    cases = [(random.randbytes(size), random.randbytes(size % 70), 1 + size % 4) for size in range(200)]
    hashes = new_tab().evaluate(
        f"cases => {{ const range = n => [...Array(n).keys()]; {body} return cases.map(c => pbkdf2(...c)) }}",
        [[list(password), list(salt), rounds] for password, salt, rounds in cases],
    )
    assert [bytes(found) for found in hashes] == [pbkdf2_hmac("sha256", *case) for case in cases]


@in_chromium
@pytest.mark.parametrize("game", GAMES)
def test_damaged_progress_is_dropped(play, game):
    tab = play(example(game))
    fresh = tab.inner_text("main")
    for junk in ("{", "[null]", "[[7]]"):
        for name in ("layout", "past", "seconds", "guess", "solved"):
            store(tab, name, junk)
        tab.reload()
        assert tab.inner_text("main") == fresh


@in_chromium
@pytest.mark.parametrize("screen", ["laptop", "tablet", "phone"])
def test_every_page_fits_the_screen_in_every_language(new_tab, write_page, screen):
    tab = new_tab(screen)
    for game in GAMES:
        for language in sorted(languages([TEMPLATES])):
            tab.goto(write_page(example(game), lang=language, hints=True).as_uri())
            width = tab.evaluate("document.documentElement.scrollWidth")
            assert (game, language, width) == (game, language, tab.viewport_size["width"])


@in_chromium
def test_a_class_set_has_an_index(cli, new_tab, tmp_path):
    assert cli("--count", 2, "--seed", 1, "--jobs", 1, "--format", "html,json").status == 0
    tab = new_tab()
    tab.goto((tmp_path / "index.html").as_uri())
    second = genpuzzle.load(tmp_path / "2" / "puzzle.json")
    assert second.answer.word not in tab.content()
    tab.get_by_role("link", name=second.id).click()
    expect(tab.locator(".puzzle-id")).to_contain_text(second.id)
