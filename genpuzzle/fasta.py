"""Reading DNA from FASTA files."""

import re
from collections import Counter
from pathlib import Path

from msgspec import Struct

from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import read_text

__all__ = ["BASES", "IUPAC_CODES", "Record", "checked_record", "read_fasta"]

BASES = "ACGT"
IUPAC_CODES = BASES + "NRYSWKMBDHV"


class Record(Struct, frozen=True):
    name: str
    sequence: str


def read_fasta(path: str | Path, letters: str = IUPAC_CODES) -> list[Record]:
    """The file's records, in upper case: at least one, none empty, and all made of `letters`.

    A record's name is the first word of its header, or the whole header if that word is shared.
    """
    lines = [line.strip() for line in read_text(Path(path)).split("\n")]
    lines = [line for line in lines if line and not line.startswith(";")]
    if not lines:
        raise GenpuzzleError(f"{path} holds no sequences", 'write a line like ">name", then the bases')
    if not lines[0].startswith(">"):  # Biopython would drop these lines without a word
        raise GenpuzzleError(
            f"{path}: the first record, {lines[0][:20]!r}, has no header",
            'put a line like ">name" above each sequence',
        )

    from Bio.SeqIO.FastaIO import SimpleFastaParser

    entries = [
        (header.split() or [f"record_{number}"], text)
        for number, (header, text) in enumerate(SimpleFastaParser(iter(lines)), 1)
    ]
    uses = Counter(words[0] for words, _ in entries)
    try:
        return [
            checked_record(words[0] if uses[words[0]] == 1 else " ".join(words), text, letters)
            for words, text in entries
        ]
    except GenpuzzleError as error:
        raise GenpuzzleError(f"{path}: {error.problem}", error.hint) from None


def checked_record(name: str, text: str, letters: str = IUPAC_CODES) -> Record:
    """`text` in upper case and without spaces, unless it is empty or strays from `letters`."""
    sequence = "".join(text.split())
    if not sequence:
        raise GenpuzzleError(f'record "{name}" has no bases', "add its sequence, or remove it")
    if stray := re.search(f"[^{re.escape(letters + letters.lower())}]", sequence):
        raise GenpuzzleError(
            f'record "{name}" has {stray[0]!r} at position {stray.end()}',
            _remedy(sequence, stray[0], letters),
        )
    return Record(name, sequence.upper())


def _remedy(sequence: str, stray: str, letters: str) -> str:
    if stray == ">":
        return "start each header on a line of its own"
    if stray.isalpha() and not set(sequence.upper()).isdisjoint("EFILPQ"):
        return "this looks like a protein; give DNA"
    if stray in "Uu":
        return "this looks like RNA; replace U with T"
    if stray in "-.":
        return "remove the alignment's gaps"
    return f"use only the letters {letters}"
