"""Secret words: as teachers type them, and as a protein spells them."""

import random
import re
import unicodedata
from itertools import accumulate
from pathlib import Path

from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import read_text
from genpuzzle.resources import GRAMMAR, files_by_stem, overlay

MIN_LETTERS = 2
MAX_LETTERS = 30
# Letters that Unicode does not split into a plain letter and an accent.
_SPELLED_OUT = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "OE", "ẞ": "SS", "Ð": "D", "Đ": "D", "Þ": "TH", "Ł": "L"}
)
_SEPARATORS = "-‐‑–'’"  # noqa: RUF001


def plain_letters(text: str) -> str:
    """Upper case, without accents, spaces, hyphens or apostrophes. Anything else stays."""
    decomposed = unicodedata.normalize("NFKD", text).upper().translate(_SPELLED_OUT)
    return "".join(
        character
        for character in decomposed
        if not (
            character.isspace() or character in _SEPARATORS or unicodedata.category(character) in ("Mn", "Cf")
        )
    )


def spell(text: str) -> str:
    """The protein letters for `text`, none dropped."""
    word = plain_letters(text)
    if odd := [repr(character) for character in dict.fromkeys(word) if not "A" <= character <= "Z"]:
        raise GenpuzzleError(
            f"{text[:60]!r} cannot be a protein word: it holds {', '.join(odd[:8])}",
            "use the letters A to Z; accents, spaces and hyphens are fine",
        )
    if not MIN_LETTERS <= len(word) <= MAX_LETTERS:
        raise GenpuzzleError(
            f"{text[:60]!r} has {len(word)} letter{'s' * (len(word) != 1)}",
            f"choose a word of {MIN_LETTERS} to {MAX_LETTERS} letters",
        )
    return word


def shows_word(text: str, word: str) -> bool:
    """Whether a word of `text`, or several in a row, spell `word`."""
    parts = re.findall(r"\w+", " ".join(map(plain_letters, re.split(rf"[\s{re.escape(_SEPARATORS)}]", text))))
    return any(word in accumulate(parts[first:]) for first in range(len(parts)))


def read_words(path: Path) -> list[str]:
    """One word a line, as typed. Blank lines and lines that begin with # are skipped."""
    words = []
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if plain_letters(line) and not line.lstrip().startswith("#"):
            try:
                spell(line.strip())
            except GenpuzzleError as error:
                raise GenpuzzleError(f"{path}:{number}: {error.problem}", error.hint) from None
            words.append(line.strip())
    if not words:
        raise GenpuzzleError(f"{path} holds no words", "write one word on each line")
    return words


def stock_words(rules: Path | None, lang: str, seed: int) -> list[str]:
    """The words that come with the rules, in the seed's order. A language that has none gets English."""
    lists = files_by_stem(overlay(rules, GRAMMAR), "words/*.txt")
    words = list(dict.fromkeys(map(spell, read_words(lists.get(lang, lists["en"])))))
    random.Random(seed).shuffle(words)
    return words
