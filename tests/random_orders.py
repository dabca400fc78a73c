"""Random but reasonable orders, and what becomes of them. benchmarks/stress.py runs many."""

from random import Random

import genpuzzle
from genpuzzle import GenpuzzleError, Settings, Style
from genpuzzle.puzzle.game import find_game, game_names
from genpuzzle.sheets.documents import hint_document, key_document, player_document
from genpuzzle.sheets.press import Press

ENGLISH_LETTERS = "EEEEEEEETTTTTTAAAAAAOOOOOIIIIINNNNNSSSSHHHHRRRRDDDLLLCCUUMMWWFFGGYPPBVKJXQZ"


def random_order(seed, folder):
    """Settings and a style. Half keep the level's board; the others change one or two of its measures."""
    random = Random(seed)
    game = random.choice(["assembly"] * 4 + game_names())
    options = find_game(game).options
    letters = random.choice([random.randint(2, 9)] * 3 + [random.randint(2, 30)])
    word = "".join(random.choices(ENGLISH_LETTERS, k=letters))
    level = random.choice(["easy", "medium", "medium", "hard"])
    settings = {"word": word, "invent_codons": True}
    if "dna" in options:
        path = folder / f"{seed}.fasta"
        path.write_text(">own\n" + "".join(random.choices("ACGT", k=random.choice([30, 60, 100, 300]))))
        settings["dna"] = str(path)
    # The three strategies of the paper are for the paper's board: they rarely cover a longer one.
    from_paper = (
        ["adaptive", "soft_msw", "msw"] if game == "assembly" and letters <= 7 and level != "hard" else []
    )
    tweaks = {
        "strategy": random.choice(["constraint", *from_paper]),
        "length": random.randint(12, 25) if game == "motif" else 3 * letters + random.randint(60, 90),
        "read_length": random.randint(8, 9 if letters < 4 else 12)
        if game == "paired"
        else random.randint(12, 18),
        "min_depth": random.randint(1, 3),
        "min_overlap": random.randint(4, 7),
        "error_rate": 0
        if level == "easy"
        else random.choice([0.02, 0.03, 0.01 if game == "paired" else 0.08, 0.02 * (level == "hard")]),
        "mutations": f"1-{random.randint(1, letters)}",
    }
    changed = random.sample(sorted(tweaks), random.choice([0, 0, 1, 2]))
    settings |= {name: tweaks[name] for name in (["strategy"] if "strategy" in changed else changed)}
    style = Style(
        paper=random.choice(["a4", "letter", "a3"]),
        lang=random.choice(["en", "da", "de", "es", "fr", "it"]),
        mrna=random.random() < 0.3,
        dice=random.random() < 0.3,
    )
    return Settings(
        game=game, level=level, **{name: settings[name] for name in options & settings.keys()}
    ), style


def refusal(seed, folder):
    """`None` if the order gives a fair puzzle that can be saved, opened and laid out; else why not."""
    settings, style = random_order(seed, folder)
    try:
        puzzle = genpuzzle.generate(settings, seed)
        for document in (player_document, key_document, hint_document):
            assert document(Press(style), puzzle)
    except GenpuzzleError as error:
        assert error.hint
        return f"{settings}: {error}"
    (path,) = genpuzzle.save(puzzle, folder / str(seed), "json")
    assert genpuzzle.load(path) == puzzle
    assert puzzle.grade.level == settings.level
    return None
