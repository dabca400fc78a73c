import json
import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pdf_reading import ENGINES, all_text, read_pdf

import genpuzzle
from genpuzzle import GenpuzzleError, Settings, Style
from genpuzzle.puzzle.dna import reverse_complement
from genpuzzle.puzzle.plain import plain_path
from genpuzzle.puzzle.repeats import Repeat, find_repeats, first_tangle

LEVELS = ["easy", "medium", "hard"]


def bases(length, seed=0):
    return "".join(Random(f"{length} {seed}").choices("ACGT", k=length))


def between(*copies):
    """Stretches of 40 bases around the copies, which differ where they touch one."""
    flanks = [f"{'ACGT'[n]}{bases(38, n)}{'ACGT'[n]}" for n in range(len(copies) + 1)]
    return "".join(flank + copy for flank, copy in zip(flanks, [*copies, ""]))


REPEAT = bases(20)
KINDS = {
    "shortest": bases(20),
    "longest": bases(1000),
    "triple": between(REPEAT, REPEAT, REPEAT),
    "inverted": between(REPEAT, reverse_complement(REPEAT)),
    "microsatellites": between("CA" * 14, "GAT" * 9),
    "tail": bases(90) + "A" * 25,
    "mirrored ends": REPEAT[:9] + bases(60) + reverse_complement(REPEAT[:9]),
    "a lone repeat longer than the paper": between(bases(70), bases(70)),
}


@pytest.fixture
def fasta(tmp_path):
    def write(dna):
        (tmp_path / "own.fasta").write_text(f">own\n{dna}\n")
        return str(tmp_path / "own.fasta")

    return write


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_sequence_is_the_only_answer(fasta, kind, level):
    puzzle = genpuzzle.generate(Settings(dna=fasta(KINDS[kind]), level=level), 1)
    assert genpuzzle.solve(puzzle).answers == (KINDS[kind],)
    assert (puzzle.grade.level, puzzle.sheet.promises.both_strands, puzzle.sheet.errors > 0) == (
        level,
        level != "easy",
        level == "hard",
    )
    assert len(puzzle.sheet.reads[0]) <= 40


@pytest.mark.parametrize("kind", ["triple", "inverted"])
@pytest.mark.parametrize("seed", range(5))
def test_reads_across_the_repeats_spare_players_any_guess(fasta, kind, seed):
    puzzle = genpuzzle.generate(Settings(dna=fasta(KINDS[kind])), seed)
    steps = list(plain_path(puzzle.sheet, puzzle.answer.placements))
    assert [step.guessed for step in steps] == [False] * len(puzzle.sheet.reads)


@pytest.mark.parametrize(
    ("kind", "places"),
    [
        ("triple", ["41-60", "101-120", "161-180"]),
        ("inverted", ["41-60 come again at 101-120 on the other strand"]),
        ("microsatellites", ["repeat a unit of 2", "repeat a unit of 3"]),
    ],
)
def test_a_repeat_is_located_and_the_advised_read_length_resolves_it(cli, fasta, kind, places):
    order = ["--dna", fasta(KINDS[kind]), "--format", "json", "--seed", 1]
    status, _, err = cli(*order, "--read-length", 12)
    assert (status, "ambiguous" in err, [place for place in places if place not in err]) == (2, True, [])
    assert cli(*order, "--read-length", re.search(r"--read-length (\d+)", err)[1]).status == 0


@pytest.mark.parametrize(
    ("dna", "remedy"),
    [
        (between(*[bases(50)] * 3), "--read-length 52 --paper a3"),
        (between(*[bases(80)] * 3), "read length of 82, too long"),
        (between(bases(80), reverse_complement(bases(80))), "--level easy"),
        ("TTAGGG" * 25 + bases(50), "too long for a strip"),
    ],
)
def test_a_repeat_wider_than_the_paper_is_refused(fasta, dna, remedy):
    with pytest.raises(GenpuzzleError, match=remedy):
        genpuzzle.generate(Settings(dna=fasta(dna)), 1)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (bases(30) + "\nACN" + bases(9), [], "'N' at position 33"),
        (bases(19), [], "holds 19 bases"),
        (bases(1001), [], "holds 1001 bases"),
        (f"{bases(30)}\n>other\n{bases(31)}", [], "holds 2 sequences"),
        (bases(30), ["--read-length", 30], "choose from 4 to 23"),
        (bases(30), ["--error-rate", 0.05, "--level", "easy"], "--level medium"),
        (bases(30), ["--error-rate", 0, "--level", "hard"], "--level medium"),
        (bases(30), ["--word", "GENE"], "no use for --word"),
        (KINDS["triple"], ["--max-reads", 17], "--max-reads 21 or more"),
    ],
)
def test_bad_input_is_named(cli, fasta, text, options, cause):
    status, _, err = cli("--dna", fasta(text), *options)
    assert (status, cause in err, Path("puzzle.json").exists()) == (2, True, False)


def test_the_game_asks_for_its_file(cli):
    assert "--dna FILE" in cli("--game", "dna").err


def test_the_cap_counts_the_reads_across_repeats(fasta):
    settings = Settings(dna=fasta(KINDS["triple"]), max_reads=22)
    assert max(len(genpuzzle.generate(settings, seed).sheet.reads) for seed in range(5)) <= 22


def test_a_saved_puzzle_needs_no_fasta_file(cli, fasta):
    dna = bases(60)
    path = fasta(dna.lower())
    assert cli("--dna", path, "--format", "json").status == 0
    Path(path).unlink()
    assert cli("solve", "puzzle.json").out.split() == ["unique", dna]
    for guess in (dna, reverse_complement(dna).lower()):
        assert cli("check", "puzzle.json", guess).status == 0
    wrong = dna[:30] + reverse_complement(dna[30]) + dna[31:]
    assert "59 of 60" in cli("check", "puzzle.json", wrong).out

    saved = json.loads(Path("puzzle.json").read_text())
    saved["sheet"]["reads"] = [f"{read[:3]}N{read[4:]}" for read in saved["sheet"]["reads"]]
    Path("blank.json").write_text(json.dumps({"sheet": saved["sheet"]}))
    status, _, err = cli("solve", "blank.json")
    assert (status, "sheet.reads[0]" in err) == (2, True)


@pytest.mark.parametrize("engine", ENGINES)
def test_only_the_key_shows_the_sequence(tmp_path, fasta, engine):
    dna = KINDS["inverted"]
    puzzle = genpuzzle.generate(Settings(dna=fasta(dna), level="hard"), 1)
    genpuzzle.save(puzzle, tmp_path, "pdf", engine=engine, style=Style(paper="letter", hints=True))
    assert dna in all_text(tmp_path / "key.pdf").replace(" ", "")
    assert "41–60, and again, on the other strand, in columns 101–120" in all_text(tmp_path / "key.pdf")
    for name in ("puzzle.pdf", "hints.pdf"):
        assert dna[:60] not in all_text(tmp_path / name).replace(" ", "")
    assert min(page.margin() for page in read_pdf(tmp_path / "puzzle.pdf")) >= 7.9


@given(st.text("ACGT", min_size=4, max_size=14) | st.text("AT", min_size=4, max_size=14))
def test_repeats_agree_with_brute_force(dna):
    def is_repeat(length, first, second, strand):
        if first < 0 or first > second - (strand == "+") or second + length > len(dna):
            return False
        copy = dna[second : second + length]
        return dna[first : first + length] == (copy if strand == "+" else reverse_complement(copy))

    def grows(length, first, second, strand):
        if first == second:
            return is_repeat(length + 2, first - 1, first - 1, strand)
        moves = [(0, 0), (1, 1)] if strand == "+" else [(0, 1), (1, 0)]
        return any(is_repeat(length + 1, first - a, second - b, strand) for a, b in moves)

    places = range(len(dna))
    candidates = product(range(3, len(dna) + 1), places, places, "+-")
    assert set(find_repeats(dna, 3, both_strands=True)) == {
        Repeat(*repeat) for repeat in candidates if is_repeat(*repeat) and not grows(*repeat)
    }


@pytest.mark.parametrize(
    ("pattern", "tangled"), [("RR", False), ("RRR", True), ("RSRS", True), ("RSSR", False), ("RRSS", False)]
)
def test_only_repeats_that_interleave_are_a_tangle(pattern, tangled):
    dna = "".join(bases(30, n) + bases(20, name) for n, name in enumerate(pattern)) + bases(30, "end")
    assert bool(first_tangle(dna, find_repeats(dna, 15, both_strands=True))) == tangled
