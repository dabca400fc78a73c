import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import genpuzzle
from genpuzzle import Style
from genpuzzle.sheets import lock

SCREENS = {"laptop": (1366, 768), "tablet": (820, 1180), "phone": (390, 844)}
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield browser
        browser.close()


@pytest.fixture
def new_tab(chromium):
    """Opens tabs that are offline, and fails the test if a script does."""
    contexts, faults = [], []

    def open_tab(screen="laptop"):
        width, height = SCREENS[screen]
        touch = screen != "laptop"
        context = chromium.new_context(
            viewport={"width": width, "height": height},
            has_touch=touch,
            is_mobile=touch,
            offline=True,
            reduced_motion="reduce",
        )
        contexts.append(context)
        tab = context.new_page()
        tab.on("pageerror", faults.append)
        tab.on("console", faults.append)
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def write_page(tmp_path, monkeypatch):
    """Saves a puzzle's page. Its hash is cheap unless `rounds` says otherwise."""

    def write(puzzle, rounds=10, **style):
        monkeypatch.setattr(lock, "ROUNDS", rounds)
        return genpuzzle.save(puzzle, tmp_path / puzzle.id, "html", style=Style(**style), force=True)[0]

    return write


@pytest.fixture
def play(new_tab, write_page):
    def open_puzzle(puzzle, screen="laptop", **options):
        tab = new_tab(screen)
        tab.goto(write_page(puzzle, **options).as_uri())
        return tab

    return open_puzzle
