"""What a player does on a puzzle's web page."""

import json
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

import genpuzzle
from genpuzzle import Settings


@cache
def puzzle_of(seed=1, **settings):
    return genpuzzle.generate(Settings(**settings), seed)


@cache
def example(game):
    if game != "dna":
        return puzzle_of(game=game, word=None if game == "motif" else "GENE")
    with TemporaryDirectory() as folder:
        fasta = Path(folder, "own.fasta")
        fasta.write_text(">own\n" + "".join(Random(1).choices("ACGT", k=45)))
        return puzzle_of(game=game, dna=str(fasta))


def is_accepted(tab, guess):
    tab.locator("#guess").fill(guess)
    tab.locator("#guess").press("Enter")
    verdict = tab.locator("#verdict.right, #verdict.wrong")
    expect(verdict).to_be_attached()
    return verdict.get_attribute("class") == "right"


def store(tab, name, text):
    salt = json.loads(tab.text_content("#given-lock"))["salt"]
    tab.evaluate("item => localStorage.setItem(...item)", [f"genpuzzle {salt} {name}", text])


def consensus(tab):
    return "".join(text or " " for text in tab.locator("#consensus .base").all_text_contents())


def strip(tab, index):
    return tab.locator(f'.strip[data-strip="{index + 1}"]:not([hidden])')


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def column_point(tab, column):
    """A point in the board's last lane, which is always free."""
    lanes = tab.locator("#lanes").bounding_box()
    return middle(tab.locator("#consensus .base").nth(column))[0], lanes["y"] + lanes["height"] - 12


def drag(tab, start, end):
    tab.mouse.move(*start)
    tab.mouse.down()
    tab.mouse.move(*end, steps=2)
    tab.mouse.up()


def swipe(tab, start, end):
    screen = tab.context.new_cdp_session(tab)
    for step in range(7):
        x, y = (a + (b - a) * step / 6 for a, b in zip(start, end))
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def lay_by_keys(tab, placements):
    """From the first strip, which must have the focus."""
    for place in placements:
        strides, steps = divmod(place.start, 5)
        turns = ["t"] * (place.strand == "-")
        press(tab, *turns, "Home", *["Shift+ArrowRight"] * strides, *["ArrowRight"] * steps, "ArrowDown")
