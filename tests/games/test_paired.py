import json
import re
from collections import Counter
from itertools import pairwise, product
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from pdf_reading import ENGINES, all_text, read_pdf

import genpuzzle
from genpuzzle import Settings, Style
from genpuzzle.puzzle.dna import reverse_complement
from genpuzzle.puzzle.fitting import is_assembly
from genpuzzle.puzzle.pairs import PairSearch, PairSet
from genpuzzle.puzzle.pileup import Promises
from genpuzzle.puzzle.solver import assemblies
from genpuzzle.puzzle.verdict import Budget

LEVELS = ["easy", "medium", "hard"]


def paired(seed=1, **settings):
    return genpuzzle.generate(Settings(**{"game": "paired", "word": "WHALE", **settings}), seed)


def brute_force(sheet):
    """Every way to lay the strips, judged by the printed promises. Shares no code with the solver."""
    promises, starts = sheet.promises, range(sheet.length - len(sheet.reads[0]) + 1)
    sides = [{read, reverse_complement(read)} if promises.both_strands else {read} for read in sheet.reads]
    rows = [[("N" * at + side).ljust(sheet.length, "N") for at in starts for side in both] for both in sides]
    found = set()
    for layout in product(*rows):
        columns = ["".join(column).replace("N", "") for column in zip(*layout)]
        if min(map(len, columns)) < promises.min_depth:
            continue
        tallies = [[*Counter(votes).most_common(), ("", 0)] for votes in columns]
        dna = "".join(tally[0][0] for tally in tallies)
        halves = sorted(half.span() for row in layout for half in re.finditer("[^N]+", row))
        if (
            all(tally[0][1] > tally[1][1] for tally in tallies)
            and dna.startswith(sheet.left_primer)
            and dna.endswith(sheet.right_primer)
            and all(a[1] - b[0] >= promises.min_overlap for a, b in pairwise(halves))
            and all(
                sum(base not in ("N", true) for base, true in zip(row, dna)) <= promises.max_errors_per_read
                for row in layout
            )
        ):
            found.add(dna)
    return found


def tiny_sheet(random, extra_pairs):
    half, gap, last = random.randint(2, 3), random.randint(1, 2), random.randint(1, 3)
    dna = "".join(random.choices(random.choice(["AT", "AT", "ACG"]), k=last + 2 * half + gap))
    promises = Promises(1, random.randint(0, half - 1), random.choice([0, 1, 1, 2]), random.random() < 0.5)
    reads = []
    for start in [0, last, *random.choices(range(last + 1), k=extra_pairs)]:
        read = "".join(random.choice("ACGT") if random.random() < 0.04 else base for base in dna[start:])
        read = read[:half] + "N" * gap + read[half + gap :][:half]
        reads.append(reverse_complement(read) if promises.both_strands and random.random() < 0.5 else read)
    left, right = dna[: random.randint(0, 2)], dna[len(dna) - random.randint(0, 2) :]
    return PairSet(length=len(dna), left_primer=left, right_primer=right, reads=reads, promises=promises)


def test_the_search_agrees_with_brute_force():
    counts = Counter()
    for seed in range(150):
        sheet = tiny_sheet(Random(seed), extra_pairs=1 + (seed % 8 == 0))
        found = list(PairSearch(sheet, Budget(10**6)).assemblies())
        assert sorted(found) == sorted(brute_force(sheet)), sheet
        counts[min(len(found), 2)] += 1
    assert min(counts[answers] for answers in range(3)) >= 10


def test_a_pair_is_not_laid_as_two_left_halves():
    reads = ["TTNGA", "AANAA", "TTNTA", "TTNTT"]
    sheet = PairSet(
        length=6, left_primer="T", right_primer="A", reads=reads, promises=Promises(1, 0, 2, True)
    )
    assert set(PairSearch(sheet, Budget(10**6)).assemblies()) == brute_force(sheet)


@pytest.mark.parametrize("seed", range(30))
def test_fitting_a_known_dna_agrees_with_the_search(seed):
    halves = tiny_sheet(Random(seed), extra_pairs=seed % 2).halves()
    halves.promises = replace(halves.promises, max_errors_per_read=1 - seed % 2)
    found = set(assemblies(halves, Budget(10**7)))
    near = {dna[::-1] for dna in found} | {"A" * halves.length}
    for dna in sorted(found)[:5] + sorted(near)[:5]:
        assert is_assembly(halves, dna, Budget(10**7)) == (dna in found)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("word", ["HI", "WHALE", "THESECRETLIFEINEACHLIVINGCELLS"])
def test_pairs_have_one_answer_and_the_rival_does_not_spell_it(level, word):
    puzzle = paired(word=word, level=level)
    sheet, answer = puzzle.sheet, puzzle.answer
    assert genpuzzle.solve(puzzle).answers == (f"{answer.dna} {word}",)
    assert word not in [sheet.code.word(answer.rival, gene) for gene in sheet.code.open_frames(answer.rival)]
    assert all(copy.end - copy.start > sheet.half for copy in answer.repeats)
    assert (len(answer.repeats), sheet.promises.both_strands, sheet.errors > 0) == {
        "easy": (3, False, False),
        "medium": (2, True, False),
        "hard": (3, True, True),
    }[puzzle.grade.level]


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("seed", range(4))
def test_the_halves_alone_assemble_into_both_sequences(level, seed):
    puzzle = paired(seed, level=level)
    both = {puzzle.answer.dna, puzzle.answer.rival}
    assert len(both & set(assemblies(puzzle.sheet.halves(), Budget(10**6)))) == 2


def test_a_word_that_repeats_itself_gets_longer_pairs():
    assert paired(word="WWWWWWWWWW").sheet.half > 8


def test_explicit_options_are_kept():
    sheet = paired(length=90, read_length=9, min_depth=2, min_overlap=5, max_reads=28).sheet
    assert (sheet.length, sheet.half, len(sheet.reads)) == (90, 9, 28)
    assert (sheet.promises.min_depth, sheet.promises.min_overlap) == (2, 5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--length", 40], "needs a board of 47"),
        (["--length", 301], "to 300"),
        (["--read-length", 5], "from 6 to 20"),
        (["--read-length", 19], "--read-length 18 or less"),
        (["--max-reads", 3], "--max-reads 8 or more"),
        (["--error-rate", 0.02, "--level", "easy"], "--level medium"),
    ],
)
def test_impossible_options_are_refused(cli, options, cause):
    status, _, err = cli("--game", "paired", "--word", "WHALE", *options)
    assert (status, cause in err) == (2, True), err


@pytest.mark.parametrize(
    ("part", "field", "edit", "cause"),
    [
        ("sheet", "reads", lambda reads: [read.replace("N", "A") for read in reads], "sheet.reads[0]"),
        ("sheet", "reads", lambda reads: [reads[0][1:] + "A", *reads[1:]], "halves of the pairs differ"),
        ("answer", "rival", lambda rival: rival[:9] + rival[10:30] + rival[9] + rival[30:], "do not fit"),
        ("answer", "rival", lambda rival: "", "not another DNA"),
        ("answer", "repeats", lambda copies: [copies[0]] * 2, "not copies"),
        ("answer", "repeats", lambda copies: [{**copy, "end": 0} for copy in copies], "longer than a read"),
    ],
)
def test_an_edited_file_is_not_trusted(cli, part, field, edit, cause):
    genpuzzle.save(paired(), formats="json")
    assert cli("check", "puzzle.json", "whale").status == 0
    saved = json.loads(Path("puzzle.json").read_text())
    saved[part][field] = edit(saved[part][field])
    Path("puzzle.json").write_text(json.dumps(saved))
    status, _, err = cli("check", "puzzle.json", "whale")
    assert (status, cause in err) == (2, True), err


@pytest.mark.parametrize("engine", ENGINES)
def test_the_key_shows_the_rival_and_the_players_get_neither(tmp_path, engine):
    puzzle = paired()
    genpuzzle.save(puzzle, tmp_path, "pdf", engine=engine, style=Style(paper="letter", hints=True))
    key = all_text(tmp_path / "key.pdf")
    assert "fit nowhere on it" in key
    assert puzzle.answer.rival[:23] in key.replace(" ", "")
    assert puzzle.answer.rival[23:] in key.replace(" ", "")
    for name in ("puzzle.pdf", "hints.pdf"):
        seen = all_text(tmp_path / name).replace(" ", "").upper()
        assert not any(secret in seen for secret in ("WHALE", puzzle.answer.dna, puzzle.answer.rival))

    pages = read_pdf(tmp_path / "puzzle.pdf")
    assert min(page.margin() for page in pages) >= 7.9
    rows = [row for page in pages if "black lines" in page.text for row in page.base_rows()]
    cell = rows[0][1].x - rows[0][0].x
    for row, read in zip(rows, puzzle.sheet.reads, strict=True):
        printed = {round((glyph.x - row[0].x) / cell): glyph.character for glyph in row}
        assert "".join(printed.get(column, "N") for column in range(len(read))) == read
