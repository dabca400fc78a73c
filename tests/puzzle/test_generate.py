from collections import Counter

import pytest
from Bio.Data.CodonTable import unambiguous_dna_by_id
from Bio.Seq import Seq
from hypothesis import given
from hypothesis import strategies as st

import genpuzzle
from genpuzzle import GenpuzzleError, Settings
from genpuzzle.errors import NoResultError
from genpuzzle.puzzle import generate as generation
from genpuzzle.puzzle.game import Unfair
from genpuzzle.puzzle.plain import plain_path

TABLE_11 = unambiguous_dna_by_id[11]
WORDS = st.text("ACDEFGHIKLMNPQRSTVWY", min_size=2, max_size=12)
SEEDS = st.integers(0, 2**28 - 1)


def make(seed=1, **settings):
    return genpuzzle.generate(Settings(**settings), seed)


def laid_reads(puzzle):
    for read, at in zip(puzzle.sheet.reads, puzzle.answer.placements, strict=True):
        yield at.start, read if at.strand == "+" else str(Seq(read).reverse_complement())


def words_in_six_frames(dna, starts):
    for strand in (Seq(dna), Seq(dna).reverse_complement()):
        for at in range(len(dna) - 2):
            if strand[at : at + 3] in starts:
                protein = str(strand[at : at + (len(dna) - at) // 3 * 3].translate(11))
                if "*" in protein:
                    yield protein[1 : protein.index("*")]


@given(WORDS, SEEDS, st.sampled_from(["easy", "medium", "hard"]))
def test_a_puzzle_keeps_every_promise(word, seed, level):
    puzzle = make(seed, word=word, level=level)
    sheet, dna, promises = puzzle.sheet, puzzle.answer.dna, puzzle.sheet.promises
    assert (dna[:6], dna[-6:], len(dna)) == (sheet.left_primer, sheet.right_primer, sheet.length)
    laid = sorted(laid_reads(puzzle))
    errors = [sum(map(str.__ne__, read, dna[at:])) for at, read in laid]
    assert sum(errors) == sheet.errors
    assert max(errors) <= promises.max_errors_per_read
    for column, base in enumerate(dna):
        votes = Counter(read[column - at] for at, read in laid if 0 <= column - at < len(read))
        assert votes.total() >= promises.min_depth
        assert all(votes[base] > count for other, count in votes.items() if other != base)
    assert all(a + len(read) - b >= promises.min_overlap for (a, read), (b, _) in zip(laid, laid[1:]))  # noqa: RUF007
    assert [found for found in words_in_six_frames(dna, sheet.code.starts) if len(found) == len(word)] == [
        word
    ]
    assert sum(map(str.__ne__, word, sheet.homologue)) == max(1, round(len(word) / 3))
    assert puzzle.grade.level == level
    assert genpuzzle.solve(puzzle).answers == (f"{dna} {word}",)


def test_the_default_is_the_papers_game():
    sheet = make(word="GENE").sheet
    assert (sheet.length, len(sheet.reads), len(sheet.reads[0]), sheet.errors) == (40, 15, 10, 8)
    assert (sheet.promises.min_depth, sheet.promises.min_overlap, sheet.code.starts) == (2, 4, ["ATG"])


def test_the_code_is_table_11():
    code = make(word="GENE", level="hard").sheet.code
    assert code.table == TABLE_11.forward_table | dict.fromkeys(TABLE_11.stop_codons, "*")
    assert sorted(code.starts) == sorted(TABLE_11.start_codons)


def test_codons_strands_and_places_vary():
    answers = [make(seed, word="GENE").answer for seed in range(30)]
    assert {answer.gene.strand for answer in answers} == {"+", "-"}
    assert len({answer.gene.start for answer in answers}) > 5
    assert len({answer.gene.bases(answer.dna) for answer in answers}) > 15


@pytest.mark.parametrize("strategy", ["gibbs", "adaptive", "soft_msw", "msw", "constraint"])
def test_every_strategy_gives_a_puzzle(strategy):
    puzzle = make(word="GENE", strategy=strategy)
    assert len(puzzle.sheet.reads) <= 15
    assert genpuzzle.solve(puzzle).outcome == "unique"


@pytest.mark.parametrize("word", ["MENDELIAN", "CHEMISTRY", "MM", "W" * 4, "THESECRETLIFEINEACHLIVINGCELLS"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_long_and_awkward_words(word, level):
    assert make(word=word, level=level).answer.word == word


def test_a_long_repeat_does_not_copy_a_short_gene():
    assert make(word="HI", level="hard", read_length=17).grade.level == "hard"


def test_a_repetitive_word_gets_longer_reads_and_short_reads_longer_overlaps():
    assert len(make(word="A" * 30).sheet.reads[0]) > 12
    sheet = make(word="THESECRETLIFEINEACHLIVINGCELLS", read_length=10).sheet
    assert (len(sheet.reads[0]), sheet.promises.min_overlap > 4) == (10, True)


@pytest.mark.parametrize(("option", "low", "high"), [("1", 1, 1), ("2-3", 2, 3), ("29-30", 29, 30)])
def test_the_homologue_keeps_to_its_range_without_thrashing(option, low, high):
    word = "THESECRETLIFEINEACHLIVINGCELLS"
    run = generation.generate(Settings(word=word, level="easy", mutations=option), 1)
    assert low <= sum(map(str.__ne__, word, run.puzzle.sheet.homologue)) <= high
    assert run.backtracks <= 30 * run.attempts


@pytest.mark.parametrize("seed", range(8))
def test_levels_are_what_the_plain_method_makes_of_them(seed):
    easy, medium, hard = (make(seed, word="GENE", level=level) for level in ("easy", "medium", "hard"))
    for puzzle in (easy, medium):
        steps = list(plain_path(puzzle.sheet, puzzle.answer.placements))
        assert len(steps) == len(puzzle.sheet.reads)
        assert not any(step.guessed for step in steps)
    assert any(step.trap for step in plain_path(hard.sheet, hard.answer.placements))
    assert (easy.sheet.errors, easy.sheet.promises.both_strands) == (0, False)
    assert len(easy.sheet.reads) <= 8
    dna = hard.answer.dna
    assert len({dna[at : at + 8] for at in range(len(dna) - 7)}) < len(dna) - 7
    assert any(len(word) == 3 for word in words_in_six_frames(dna, hard.sheet.code.starts))


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [("stem cell", "STEMCELL"), ("GÈNE", "GENE"), ("Straße", "STRASSE"), ("t-cell", "TCELL")],
)
def test_words_are_spelled_without_losing_a_letter(typed, spelled):
    assert make(word=typed).answer.word == spelled


def test_o_and_u_take_stop_codons():
    table = make(word="SOUP").sheet.code.table
    assert (table["TAG"], table["TGA"], table["TAA"]) == ("O", "U", "*")
    assert make(word="PROTEIN").sheet.code.table["TGA"] == "*"


def test_invented_codons_leave_every_amino_acid_a_codon():
    with pytest.raises(GenpuzzleError, match=r"(?s)J or Z.*--invent-codons"):
        make(word="JAZZ")
    table = make(word="JAZZBOX", invent_codons=True).sheet.code.table
    assert set(table.values()) == set("ACDEFGHIKLMNPQRSTVWY*BJOXZ")


def test_without_a_word_one_is_picked_that_fits():
    assert len({make(seed).answer.word for seed in range(10)}) > 5
    assert len(make(length=30).answer.word) == 4


def test_bounded_effort_names_the_failing_requirement(monkeypatch):
    monkeypatch.setattr(generation, "MAX_SECONDS", 0.5)
    with pytest.raises(NoResultError, match=r"(?s)did not cover the board.*--max-reads"):
        make(word="GENE", strategy="msw", length=120, read_length=10, max_reads=26)


def test_bounded_effort_names_the_fault_that_used_it_up(monkeypatch):
    clock = [0.0]
    faults = iter([("quick", 0.1)] * 5 + [("slow", 20.0)])

    def draw(*_):
        fault, seconds = next(faults)
        clock[0] += seconds
        raise Unfair(fault)

    monkeypatch.setattr(generation.time, "process_time", lambda: clock[0])
    monkeypatch.setattr(generation.Candidates, "draw", draw)
    with pytest.raises(NoResultError, match="in 6 attempts; in 1 of them slow"):
        make(word="GENE")


def test_a_class_set_is_the_same_on_any_number_of_cores():
    orders = [Settings(word="GENE")] * 6
    puzzles = genpuzzle.generate_set(orders, 5)
    assert puzzles == genpuzzle.generate_set(orders, 5, jobs=2)
    assert len({puzzle.id for puzzle in puzzles}) == 6
    assert all(puzzle == genpuzzle.generate(puzzle.settings, puzzle.seed) for puzzle in puzzles)


def test_the_api_refuses_values_of_the_wrong_kind():
    with pytest.raises(GenpuzzleError, match="level"):
        make(level="tricky")
    with pytest.raises(GenpuzzleError, match="length"):
        make(length="forty")
