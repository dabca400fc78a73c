"""Judging a team's answer: how near it is, never where it is wrong."""

import re

from genpuzzle.errors import GenpuzzleError
from genpuzzle.puzzle.dna import IUPAC, differences, reverse_complement
from genpuzzle.puzzle.game import Judgement
from genpuzzle.puzzle.words import plain_letters


def tidy(guess: str) -> str:
    """The guess in plain capitals, without the marks for a strand's ends or for a stop."""
    letters = re.sub(r"^5′?|3′?$|\*$", "", plain_letters(guess))
    if not re.fullmatch("[A-Z]+", letters):
        raise GenpuzzleError(f"{guess[:60]!r} is neither a word nor a sequence", "give letters only")
    return letters


def judge_word_or_dna(word: str, dna: str, consensus: str, guess: str) -> Judgement:
    """Many words are also IUPAC sequences, so the length decides which of the two is meant."""
    letters = tidy(guess)
    nearer_to_dna = abs(len(letters) - len(dna)) < abs(len(letters) - len(word))
    if nearer_to_dna and set(letters) <= {*IUPAC, "U"}:
        return judge_dna(dna, consensus, letters)
    return judge_word(word, letters)


def judge_word(word: str, letters: str) -> Judgement:
    if len(letters) == len(word) + 1:
        letters = letters.removeprefix("M")  # the start codon's
    if letters == word:
        return Judgement(True, "that is the secret word")
    if len(letters) != len(word):
        return Judgement(False, f"the word has {len(word)} letters, not {len(letters)}")
    return Judgement(False, f"{len(word) - len(differences(word, letters))} of {len(word)} letters are right")


def judge_dna(dna: str, consensus: str, letters: str) -> Judgement:
    """Either strand will do. An IUPAC code that allows the true base leaves its column open.

    `consensus` is the IUPAC consensus of the reads in their true places, which is right too.
    """
    if odd := sorted(set(letters) - {*IUPAC, "U"}):
        raise GenpuzzleError(f"a sequence cannot hold {', '.join(odd)}", "use A, C, G, T and the IUPAC codes")
    if len(letters) != len(dna):
        return Judgement(False, f"the sequence has {len(dna)} bases, not {len(letters)}")
    codes = letters.replace("U", "T")
    wrong, open_ = min(_tally(dna, codes), _tally(reverse_complement(dna), codes))
    if wrong == open_ == 0:
        return Judgement(True, "that is the DNA sequence")
    if codes in (consensus, reverse_complement(consensus)):
        return Judgement(True, f"that is the IUPAC consensus; a vote settles its {open_} open columns")
    counts = f"{len(dna) - wrong - open_} of {len(dna)} bases are right, {wrong} wrong"
    return Judgement(False, f"{counts} and {open_} still open" if open_ else counts)


def _tally(dna: str, codes: str) -> tuple[int, int]:
    wrong = sum(base not in IUPAC[code] for base, code in zip(dna, codes))
    return wrong, len(differences(dna, codes)) - wrong
