"""Bases, strands, codons and reading frames."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta, Struct

BASES = "ACGT"
BLANK = "N"  # a position that a read spans but does not report
STOP = "*"
CODONS = ["".join(bases) for bases in product("TCAG", repeat=3)]
IUPAC = {
    "A": "A", "C": "C", "G": "G", "T": "T",
    "R": "AG", "Y": "CT", "S": "CG", "W": "AT", "K": "GT", "M": "AC",
    "B": "CGT", "D": "AGT", "H": "ACT", "V": "ACG", "N": "ACGT",
}  # fmt: skip
_IUPAC_CODES = {bases: code for code, bases in IUPAC.items()}
_DIGITS = str.maketrans(BASES + BLANK, "12480")
_COMPLEMENTS = str.maketrans("ACGTRYKMBDHV", "TGCAYRMKVHDB")

Strand = Literal["+", "-"]
STRANDS: tuple[Strand, Strand] = ("+", "-")
Dna = Annotated[str, Meta(pattern=r"\A[ACGT]*\Z", max_length=10_000)]
Protein = Annotated[str, Meta(pattern=r"\A[A-Z]+\Z", max_length=1000)]
Position = Annotated[int, Meta(ge=0, le=10_000)]


def complement(dna: str) -> str:
    return dna.translate(_COMPLEMENTS)


def reverse_complement(dna: str) -> str:
    return complement(dna)[::-1]


def on_strand(dna: str, strand: Strand) -> str:
    """Turns `dna` if the strand is the reverse one. Doing so twice restores it."""
    return dna if strand == "+" else reverse_complement(dna)


def differences(first: str, second: str) -> list[int]:
    return [index for index, (a, b) in enumerate(zip(first, second)) if a != b]


def packed(dna: str) -> int:
    """A hexadecimal digit a column, the first lowest, with a bit for each base: `&` compares whole reads."""
    return int(dna[::-1].translate(_DIGITS), 16)


def iupac_code(bases: Iterable[str]) -> str:
    return _IUPAC_CODES["".join(sorted(set(bases)))]


class Gene(Struct, frozen=True):
    """From the start codon through the stop codon, in positions on the forward strand."""

    start: Position
    end: Position
    strand: Strand

    @property
    def letters(self) -> int:
        return (self.end - self.start) // 3 - 2

    @property
    def stop(self) -> tuple[Strand, int]:
        """Where it ends as read: genes with the same stop share a frame."""
        return self.strand, self.end if self.strand == "+" else self.start

    def bases(self, dna: str) -> str:
        return on_strand(dna[self.start : self.end], self.strand)


class GeneticCode(Struct):
    table: dict[str, Annotated[str, Meta(pattern=r"\A[A-Z*]\Z")]]
    starts: list[str]

    def __post_init__(self) -> None:
        if odd := sorted(set(CODONS).symmetric_difference(self.table)):
            raise ValueError(f"the table must list each of the 64 codons; see {', '.join(odd[:5])}")
        if not self.starts or any(self.table.get(start, STOP) == STOP for start in self.starts):
            raise ValueError("there must be start codons, and each must code for a letter")

    def translate(self, dna: str) -> str:
        return "".join(self.table[dna[at : at + 3]] for at in range(0, len(dna) - 2, 3))

    def word(self, dna: str, gene: Gene) -> str:
        return self.translate(gene.bases(dna))[1:-1]

    def open_frames(self, dna: str) -> Iterator[Gene]:
        """Every start codon in the six frames that reaches a stop."""
        for strand, frame in product(STRANDS, range(3)):
            bases = on_strand(dna, strand)
            opened: list[int] = []
            for at in range(frame, len(bases) - 2, 3):
                codon = bases[at : at + 3]
                if self.table[codon] == STOP:
                    for start in opened:
                        span = (start, at + 3) if strand == "+" else (len(dna) - at - 3, len(dna) - start)
                        yield Gene(*span, strand)
                    opened = []
                elif codon in self.starts:
                    opened.append(at)
