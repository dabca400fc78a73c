import pytest

import genpuzzle
from genpuzzle.puzzle.dna import reverse_complement
from genpuzzle.puzzle.pileup import Pileup


@pytest.fixture(scope="module")
def puzzle():
    return genpuzzle.generate(genpuzzle.Settings(word="GENE"), 7)


def test_right_answers_in_every_form(puzzle):
    dna = puzzle.answer.dna
    consensus = Pileup(40, puzzle.sheet.reads, puzzle.answer.placements).iupac()
    forms = [
        "GENE",
        " gène ",
        "MGENE",
        "mgene*",
        dna,
        dna.lower(),
        f"5'-{dna}-3'",
        f"5′-{dna}-3′",
        dna.replace("T", "U"),
    ]
    for guess in [*forms, reverse_complement(dna), consensus, reverse_complement(consensus)]:
        assert genpuzzle.check(puzzle, guess).right, guess


def test_wrong_answers_are_told_how_near_they_are(puzzle):
    dna = puzzle.answer.dna
    other = "A" if dna[20] != "A" else "C"
    comments = {
        "GANE": "3 of 4 letters are right",
        "GENES": "the word has 4 letters, not 5",
        dna[:20] + other + dna[21:]: "39 of 40 bases are right, 1 wrong",
        reverse_complement(dna[:20] + other + dna[21:]): "39 of 40 bases are right, 1 wrong",
        "N" * 40: "0 of 40 bases are right, 0 wrong and 40 still open",
        dna[:-1]: "the sequence has 40 bases, not 39",
    }
    assert {guess: genpuzzle.check(puzzle, guess) for guess in comments} == {
        guess: (False, comment) for guess, comment in comments.items()
    }


def test_a_word_that_begins_with_m_needs_its_own_m():
    puzzle = genpuzzle.generate(genpuzzle.Settings(word="MENDEL"), 1)
    assert [genpuzzle.check(puzzle, guess).right for guess in ("MENDEL", "MMENDEL", "ENDEL")] == [
        True,
        True,
        False,
    ]
