"""The edits of docs/changing-the-game.md have the effects that it claims."""

from pathlib import Path

from Bio.Data.CodonTable import unambiguous_dna_by_id
from manual import ROOT, follow
from pdf_reading import all_text

import genpuzzle
from genpuzzle.puzzle.dna import differences, on_strand


def puzzles_in(folder):
    return [genpuzzle.load(path) for path in Path(folder).glob("*/puzzle.json")]


def error_offsets(puzzle):
    for read, at in zip(puzzle.sheet.reads, puzzle.answer.placements):
        yield from differences(read, on_strand(puzzle.answer.dna[at.start : at.start + len(read)], at.strand))


def test_each_edit_shows(cli):
    outcomes = dict(follow(ROOT / "docs" / "changing-the-game.md", cli))

    dna = "".join(puzzle.answer.dna for puzzle in puzzles_in("gc"))
    assert (dna.count("G") + dna.count("C")) / len(dna) > 0.53  # PLANT's genes alone lean to A and T

    mitochondrial = unambiguous_dna_by_id[2]
    table = genpuzzle.load("mitochondrial/puzzle.json").sheet.code.table
    assert table == mitochondrial.forward_table | dict.fromkeys(mitochondrial.stop_codons, "*")
    assert "TGA W Trp" in all_text(Path("mitochondrial/puzzle.pdf"))

    offsets = [offset for puzzle in puzzles_in("worn") for offset in error_offsets(puzzle)]
    assert sum(offsets) / len(offsets) > 6  # 4.5 without the edit

    assert "strategy walk" in outcomes["genpuzzle --rules mine --strategy walk -o walked"].out
    assert "The ice cave mystery" in all_text(Path("retitled/puzzle.pdf"))
    assert "Hill School" in all_text(Path("branded/puzzle.pdf"))
