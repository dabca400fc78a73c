"""Files that a release wrote must open, whole, in every later one. Never regenerate them."""

import json
from pathlib import Path

import pytest
from pdf_reading import all_text

import genpuzzle
from genpuzzle.puzzle.game import game_names
from genpuzzle.puzzle.storage import to_json

SAVED = Path(__file__).with_name("saved")
PUZZLES = sorted(SAVED.glob("*/*.json"))


def holds(newer, older):
    if isinstance(older, dict):
        return all(key in newer and holds(newer[key], value) for key, value in older.items())
    return newer == older


@pytest.mark.parametrize("path", PUZZLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_saved_puzzle_opens_whole_and_keeps_its_id(path, cli):
    assert holds(json.loads(to_json(genpuzzle.load(path))), json.loads(path.read_text("utf-8")))
    assert cli("solve", path).out.startswith("unique")
    assert cli("render", path, "--format", "pdf").status == 0
    assert path.stem.split("-")[-1] in all_text(Path("puzzle.pdf"))


def test_every_game_has_saved_puzzles():
    assert {path.stem.split("-")[0] for path in PUZZLES} == set(game_names())


@pytest.mark.parametrize("path", sorted(SAVED.glob("*/*.toml")), ids=lambda path: path.parent.name)
def test_a_saved_settings_file_opens(path, cli):
    assert cli("--config", path, "-o", "out").status == 0
    puzzle = genpuzzle.load("out/2/puzzle.json")
    assert (puzzle.answer.word, puzzle.sheet.length, puzzle.style.lang) == ("GENE", 42, "da")
