import re
from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from Bio.Seq import translate
from mapping_games import all_answers, damaged_copies, made, turned, ways_to_lie
from msgspec.structs import replace
from pdf_reading import ENGINES, all_text, read_pdf

import genpuzzle
from genpuzzle import GenpuzzleError, Style
from genpuzzle.puzzle.games.splicing import Intron, Promises, Sheet, possible_introns

LEVELS = ["easy", "medium", "hard"]


def can_be_laid(sheet, mrna, junctions):
    promises, options = sheet.promises, []
    for read in sheet.reads:
        options.append([])
        for start, bases in ways_to_lie(read, len(mrna), promises.both_strands):
            covered = range(start, start + len(read))
            crossed = [junction for junction in junctions if junction in covered[1:]]
            pieces = [size for junction in crossed for size in (junction - start, covered.stop - junction)]
            errors = sum(map(str.__ne__, bases, mrna[start:]))
            if (
                errors <= promises.max_errors_per_read
                and len(crossed) < 2
                and all(size >= promises.min_anchor for size in pieces)
            ):
                options[-1].append((errors, covered, crossed))
    return any(
        sum(errors for errors, _, _ in layout) == sheet.errors
        and all(
            sum(at in covered for _, covered, _ in layout) >= promises.min_depth for at in range(len(mrna))
        )
        and all(sum(at in crossed for _, _, crossed in layout) >= promises.min_crossings for at in junctions)
        for layout in product(*options)
    )


def brute_force(sheet):
    answers = []
    for cuts in combinations(range(1, sheet.length), 2 * sheet.intron_count):
        edges = [0, *cuts, sheet.length]
        if all(re.fullmatch("GT.*AG", sheet.reference[a:b]) for a, b in zip(cuts[::2], cuts[1::2])):
            exons = list(zip(edges[::2], edges[1::2]))
            mrna = "".join(sheet.reference[a:b] for a, b in exons)
            junctions = [sum(b - a for a, b in exons[:count]) for count in range(1, len(exons))]
            gene = re.match(r"(?:(?!ATG).)*ATG((?:...)*?)(?:TAA|TAG|TGA)", mrna)
            if gene and len(gene[1]) == 3 * sheet.letters and can_be_laid(sheet, mrna, junctions):
                columns = ", ".join(f"{a + 1}-{b}" for a, b in exons)
                answers.append(f"{translate(gene[1])}, exons {columns}")
    return sorted(answers)


def tiny_sheet(random, code):
    """Full of splice sites, so that several introns can explain the reads."""
    mrna = "ATG" + "".join(random.choices(["GTA", "GTA", "AGG", "CAG", "GTG"], k=2)) + "TAA"
    junctions = random.choice([[3], [6], [6], [5], [3, 9], [4, 8]])
    reference = mrna
    for at in reversed(junctions):
        reference = f"{reference[:at]}GT{random.choice(['', 'A', 'AGGT', 'AGT', 'AGC'])}AG{reference[at:]}"
    reads = [mrna[start : start + 5] for start in (0, random.randint(1, 3), 4, 7)]
    if errors := random.randrange(2):
        reads[1] = reads[1][:2] + "C" + reads[1][3:]
    both_strands = random.random() < 0.5
    return Sheet(
        length=len(reference),
        reference=reference,
        reads=[turned(read) if both_strands and random.random() < 0.5 else read for read in reads],
        intron_count=len(junctions),
        letters=2,
        errors=errors,
        promises=Promises(
            min_depth=1,
            max_errors_per_read=errors,
            both_strands=both_strands,
            min_anchor=random.choice([1, 1, 2]),
            min_crossings=random.choice([1, 1, 2]),
        ),
        code=code,
    )


def test_the_solver_agrees_with_brute_force():
    random, code, counts = Random(1), made("splicing").sheet.code, Counter()
    for _ in range(200):
        sheet = tiny_sheet(random, code)
        expected = brute_force(sheet)
        assert all_answers("splicing", sheet) == expected
        counts[min(len(expected), 2)] += 1
    assert min(counts[number] for number in range(3)) >= 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("word", ["MW", "WHALE", "THESECRETLIFEINEACHLIVINGCELLS"])
def test_on_every_level_only_the_spliced_gene_spells_the_word(level, word):
    for seed in range(3):
        puzzle = made("splicing", seed, word=word, level=level)
        sheet, answer = puzzle.sheet, puzzle.answer
        gene = answer.mrna[answer.mrna.index("ATG") :][: 3 * len(word) + 6]
        assert translate(gene) == f"M{word}*"
        assert gene not in sheet.reference
        for intron in answer.introns:
            assert re.fullmatch("GT.*AG.*AG", sheet.reference[intron.start : intron.end])
        assert (sheet.promises.both_strands, sheet.errors > 0) == (level != "easy", level == "hard")
        if len(word) == 30:
            assert len(answer.introns) == 1 + LEVELS.index(level)
        elif len(answer.introns) == 1:
            assert brute_force(sheet) == list(genpuzzle.solve(puzzle).answers)


def test_the_two_ends_of_an_intron_share_no_base():
    assert possible_introns("AGTAG") == [Intron(1, 5)]


def test_the_reads_that_cross_a_junction_are_needed():
    sheet = made("splicing").sheet
    whole = [read for read in sheet.reads if read in sheet.reference or turned(read) in sheet.reference]
    assert len(sheet.reads) - len(whole) >= 4
    assert all_answers("splicing", replace(sheet, reads=whole)) == []


def test_check_takes_the_word_or_the_mrna():
    puzzle = made("splicing")
    for guess in ("whale", puzzle.answer.mrna, puzzle.answer.mrna.replace("T", "U")):
        assert genpuzzle.check(puzzle, guess).right
    assert genpuzzle.check(puzzle, "while") == (False, "4 of 5 letters are right")
    assert not genpuzzle.check(puzzle, puzzle.sheet.reference).right


@pytest.mark.parametrize(("level", "rate"), [("medium", 0.05), ("hard", 0)])
def test_errors_can_be_added_or_left_out(level, rate):
    assert (made("splicing", level=level, error_rate=rate).sheet.errors > 0) == (rate > 0)


def test_a_board_needs_room_for_its_introns():
    with pytest.raises(GenpuzzleError, match="needs a board of 53"):
        made("splicing", length=40)


def test_a_sheet_with_endless_choices_is_undecided():
    puzzle = made("splicing")
    sheet = replace(puzzle.sheet, length=80, reference="GTAG" * 20, reads=["GTAGGTAGGT"] * 9, intron_count=6)
    assert genpuzzle.solve(replace(puzzle, sheet=sheet)).outcome == "undecided"


def test_an_edited_file_is_refused_or_still_fair(cli, tmp_path):
    statuses = Counter()
    for path in damaged_copies(made("splicing"), tmp_path, 80):
        assert cli("solve", path).status in (0, 1, 2)
        statuses[cli("render", path, "--format", "tex", "--hints", "--force", "-o", "out").status] += 1
    assert set(statuses) == {0, 2}


@pytest.mark.parametrize("engine", ENGINES)
def test_players_get_the_genome_and_true_hints(tmp_path, engine):
    puzzle = made("splicing")
    sheet = puzzle.sheet
    genpuzzle.save(puzzle, tmp_path, engine=engine, style=Style(hints=True, lesson_plan=True))
    pages = read_pdf(tmp_path / "puzzle.pdf")
    assert min(page.margin() for page in pages) >= 7.9
    tiles = [page.base_rows()[0] for page in pages if "roof tiles" in page.text]
    assert "".join(glyph.character for tile in tiles for glyph in tile) == sheet.reference
    hints = all_text(tmp_path / "hints.pdf")
    seen = (all_text(tmp_path / "puzzle.pdf") + hints).replace(" ", "")
    assert "WHALE" not in seen
    assert "Answer: WHALE" in all_text(tmp_path / "key.pdf")

    cuts = re.findall(
        r"Strip (\d+) lies (\w+), with its left end in column (\d+)\. Cut it after (\d+)", hints
    )
    for (strip, way, column, cut), intron in zip(cuts, puzzle.answer.introns, strict=True):
        bases = (str if way == "upright" else turned)(sheet.reads[int(strip) - 1])
        assert sheet.reference[int(column) - 1 : intron.start] == bases[: int(cut)]
        assert sheet.reference[intron.end :].startswith(bases[int(cut) :])
