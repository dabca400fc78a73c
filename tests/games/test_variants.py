from collections import Counter
from itertools import product
from random import Random

import pytest
from Bio.Seq import translate
from mapping_games import all_answers, damaged_copies, made, turned, ways_to_lie
from msgspec.structs import replace
from pdf_reading import ENGINES, all_text, read_pdf

import genpuzzle
from genpuzzle import GenpuzzleError, Style
from genpuzzle.puzzle.dna import Gene
from genpuzzle.puzzle.games.variants import GAME, Promises, Sheet

LEVELS = ["easy", "medium", "hard"]


def shown_by(sheet, layout):
    """The list that a player would report from this layout, or None if it breaks a printed promise."""
    reference, gene = sheet.reference, sheet.gene
    columns = [Counter() for _ in reference]
    for start, bases in layout:
        for column, base in enumerate(bases, start):
            columns[column][base] += 1
    if sum(count == 1 for votes in columns for count in votes.values()) != sheet.errors:
        return None
    calls, codons = [], set()
    for column, votes in enumerate(columns):
        real = [base for base in votes if votes[base] >= 2]
        new = [base for base in real if base != reference[column]]
        if votes.total() < sheet.promises.min_depth or not real or len(new) > 1:
            return None
        if new:
            changed = reference[:column] + new[0] + reference[column + 1 :]
            before, after = (
                translate((turned if gene.strand == "-" else str)(dna[gene.start : gene.end]))
                for dna in (reference, changed)
            )
            effect = "sil" if before == after else "non" if after.count("*") > before.count("*") else "mis"
            calls.append(f"{column + 1}{new[0]} {'het' if len(real) == 2 else 'hom'} {effect}")
            codons.add((column - gene.start) // 3)
    inside = codons <= set(range(1, gene.letters + 1))
    return ", ".join(calls) if inside and len(calls) == len(codons) == sheet.variant_count else None


def brute_force(sheet):
    options = [
        [
            (start, bases)
            for start, bases in ways_to_lie(read, sheet.length, sheet.promises.both_strands)
            if sum(map(str.__ne__, bases, sheet.reference[start:])) <= sheet.promises.max_mismatches
        ]
        for read in sheet.reads
    ]
    return sorted({shown_by(sheet, layout) for layout in product(*options)} - {None})


def tiny_sheet(random, code):
    """Repetitive, so that reads fit in several places."""
    reference = "ATG" + "".join(random.choices(["AAA", "AAA", "AAT"], k=3)) + "TAA"
    column = random.randrange(3, 12)
    changed = reference[:column] + random.choice("CGT") + reference[column + 1 :]
    copies = [changed, random.choice([changed, reference])]
    both_strands, strand = random.random() < 0.3, random.choice("+-")
    reads = [random.choice(copies)[start : start + 6] for start in (0, 0, 4, 4, 5, 9, 9)]
    if errors := random.randrange(2):
        reads[4] = "C" + reads[4][1:]
    if strand == "-":
        reference, reads = turned(reference), [*map(turned, reads)]
    return Sheet(
        length=15,
        reference=reference,
        gene=Gene(0, 15, strand),
        reads=[turned(read) if both_strands and random.random() < 0.5 else read for read in reads],
        variant_count=1,
        errors=errors,
        promises=Promises(min_depth=2, max_mismatches=1, both_strands=both_strands),
        code=code,
    )


def test_the_solver_agrees_with_brute_force():
    random, code, counts = Random(1), made("variants").sheet.code, Counter()
    for _ in range(80):
        sheet = tiny_sheet(random, code)
        expected = brute_force(sheet)
        assert all_answers("variants", sheet) == expected
        counts[min(len(expected), 2)] += 1
    assert min(counts[number] for number in range(3)) >= 3


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("word", ["MW", "CAT", "WHALE", "THESECRETLIFEINEACHLIVINGCELLS"])
def test_every_level_has_one_answer_with_both_zygosities(level, word):
    for seed in range(3):
        puzzle = made("variants", seed, word=word, level=level)
        sheet, variants = puzzle.sheet, puzzle.answer.variants
        assert brute_force(sheet) == [GAME.headline(puzzle.answer)]
        assert translate(sheet.gene.bases(sheet.reference)) == f"M{word}*"
        assert len(variants) == min(len(word), 2 + LEVELS.index(level))
        assert {variant.zygosity for variant in variants} == {"homozygous", "heterozygous"}
        assert (sheet.errors > 0, sheet.gene.strand == "-") == (level != "easy", level == "hard")


def test_a_long_word_shows_every_effect():
    for seed in range(5):
        variants = made("variants", seed, word="SWEETLEEKS").answer.variants
        assert {variant.effect for variant in variants} == {"silent", "missense", "nonsense"}


def test_a_word_that_repeats_itself_gets_longer_reads():
    assert len(made("variants", word="MMMMMM", level="easy").sheet.reads[0]) > 12


def test_check_reads_a_list_however_it_is_typed():
    puzzle = made("variants")
    rows = [
        (v.position + 1, puzzle.sheet.reference[v.position], v.base, v.zygosity, v.effect)
        for v in reversed(puzzle.answer.variants)
    ]
    for form in (
        "{0}{2} {3:.3} {4:.3}",
        "{1}{0}{2} {4} {3},",
        "{0} {1}>{2} ({3}, {4});",
        " {0} {2}\t{3} {4}\r\n",
    ):
        typed = " ".join(form.format(*row) for row in rows)
        assert genpuzzle.check(puzzle, typed).right
        assert genpuzzle.check(puzzle, typed.lower()).right


def test_check_counts_mistakes_without_naming_them():
    puzzle = made("variants")
    first, *rest = puzzle.answer.variants
    flipped = replace(first, zygosity="homozygous" if first.zygosity == "heterozygous" else "heterozygous")
    for guess, comment in [
        (rest, "2 of 3 variants are right"),
        ([flipped, *rest], "2 of 3 variants are right; wrong zygosity or effect: 1"),
        ([flipped, first, *rest], "3 of 3 variants are right; wrong zygosity or effect: 1"),
        ([first, *rest, "1A het mis"], "3 of 3 variants are right; not a variant: 1"),
        ([f"{first.base}{first}", *rest], "2 of 3 variants are right; not a variant: 1"),
    ]:
        assert genpuzzle.check(puzzle, ", ".join(map(str, guess))) == (False, comment)
    right, comment = genpuzzle.check(puzzle, "whale")
    assert not right
    assert comment.startswith("that is the secret word; the answer is the variants")
    for unreadable in ("", "14", "14G het", "14G het nonsynonymous", "14G het hom", "14G het mis and"):
        with pytest.raises(GenpuzzleError, match="cannot read a variant"):
            genpuzzle.check(puzzle, unreadable)


def test_what_solve_prints_passes_check(cli):
    assert cli("--game", "variants", "--level", "hard", "--seed", 2, "--format", "json").status == 0
    verdict, calls = cli("solve", "puzzle.json").out.splitlines()
    assert verdict == "unique"
    assert cli("check", "puzzle.json", *calls.split()).status == 0


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"length": 25}, "needs a board of 31"),
        ({"length": 301}, "out of range"),
        ({"min_depth": 0}, "out of range"),
        ({"read_length": 6}, "out of range"),
        ({"min_overlap": 4}, "no use for --min-overlap"),
    ],
)
def test_impossible_settings_are_refused(options, problem):
    with pytest.raises(GenpuzzleError, match=problem):
        made("variants", **options)


def test_an_edited_file_is_refused_or_still_fair(cli, tmp_path):
    statuses = Counter()
    for path in damaged_copies(made("variants"), tmp_path, 80):
        assert cli("solve", path).status in (0, 1, 2)
        statuses[cli("render", path, "--format", "tex", "--hints", "--force", "-o", "out").status] += 1
    assert set(statuses) == {0, 2}


@pytest.mark.parametrize("engine", ENGINES)
def test_players_get_the_reference_and_the_key_the_answer(tmp_path, engine):
    puzzle = made("variants", level="hard")
    style = Style(hints=True, lesson_plan=True, paper="letter", lang="de")
    genpuzzle.save(puzzle, tmp_path, engine=engine, style=style)
    pages = read_pdf(tmp_path / "puzzle.pdf")
    assert len(pages) == 4
    assert min(page.margin() for page in pages) >= 7.9
    assert "".join(glyph.character for glyph in pages[2].base_rows()[0]) == puzzle.sheet.reference
    for name in ("puzzle.pdf", "hints.pdf"):
        assert "WHALE" not in all_text(tmp_path / name).replace(" ", "")
    assert GAME.headline(puzzle.answer) in all_text(tmp_path / "key.pdf")
