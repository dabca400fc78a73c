"""What the tests of the games with a printed reference share."""

import copy
import json
from random import Random

import genpuzzle
from genpuzzle import Settings
from genpuzzle.puzzle.game import find_game
from genpuzzle.puzzle.verdict import Budget

ODD_VALUES = [0, 1, 2, 3, 9, 40, 10_000, -1, "", "A", "N", "-", "GTAG" * 10, [], None, True, False]


def made(game, seed=1, **settings):
    return genpuzzle.generate(Settings(game=game, **{"word": "WHALE", **settings}), seed)


def all_answers(game, sheet):
    return sorted(find_game(game).answers(sheet, Budget(10**8)))


def turned(read):
    return read[::-1].translate(str.maketrans("ACGT", "TGCA"))


def ways_to_lie(read, length, both_strands):
    """Every (start, bases), whether it matches or not."""
    ways = {read, turned(read)} if both_strands else {read}
    return [(start, bases) for bases in ways for start in range(length - len(read) + 1)]


def damaged_copies(puzzle, folder, count):
    """Files of the puzzle, each with one value replaced."""
    (path,) = genpuzzle.save(puzzle, folder, "json")
    original, random = json.loads(path.read_text("utf-8")), Random(1)
    for _ in range(count):
        saved = parent = copy.deepcopy(original)
        key = random.choice(["sheet", "sheet", "answer"])
        while isinstance(inner := parent[key], dict | list):
            parent, key = inner, random.choice([*inner] if isinstance(inner, dict) else range(len(inner)))
        parent[key] = random.choice([value for value in ODD_VALUES if type(value) is type(inner)] + [None])
        path.write_text(json.dumps(saved), "utf-8")
        yield path
