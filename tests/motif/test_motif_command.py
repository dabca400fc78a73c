import json
from io import StringIO
from pathlib import Path

import pytest
from Bio import motifs

from genpuzzle.motif import convergence_plot, find_motif, sequence_logo

SEQUENCES = ["TTGATTACAGG", "CGATTACATCC", "AACCGATCACA"]
FASTA = "".join(f">{name}\n{bases}\n" for name, bases in zip(["one", "two", "three"], SEQUENCES))


@pytest.fixture
def find(cli):
    Path("in.fasta").write_text(FASTA, encoding="utf-8")
    return lambda *options: cli("motif", "in.fasta", "-k", 7, "--seed", 1, *options)


def test_the_output_file_implies_its_format(find):
    assert find("-o", "found.JSON").status == 0
    assert json.loads(Path("found.JSON").read_text())["consensus"] == "GATTACA"


def test_text_counts_from_one_and_marks_mismatches(find):
    status, out, err = find()
    assert (status, err) == (0, "")
    rows = [line.split() for line in out.splitlines()]
    assert (rows[0], rows[1][:2], rows[2][-2:]) == (["consensus", "GATTACA"], ["score", "1"], ["seed", "1"])
    assert rows[-1] == ["three", "5", "11", "+", "GATcACA", "1"]


def test_json_counts_from_zero(find):
    found = json.loads(find("--format", "json", "--restarts", 30, "--steps", 50).out)
    assert (found["consensus"], found["score"]) == ("GATTACA", 1)
    site = {"name": "three", "start": 4, "end": 11, "strand": "+", "sequence": "GATCACA", "mismatches": 1}
    assert found["sites"][2] == site
    assert (found["search"]["restarts"], found["search"]["steps"]) == (30, 50)


@pytest.mark.parametrize(
    ("options", "strands"), [([], "strands: +\n"), (["--both-strands"], "strands: + -\n")]
)
def test_biopython_reads_the_meme_format(find, options, strands):
    text = find("--format", "meme", *options).out
    [motif] = motifs.parse(StringIO(text), "minimal")
    assert (motif.name, str(motif.consensus), motif.num_occurrences) == ("GATTACA", "GATTACA", 3)
    assert motif.counts == motifs.create(["GATTACA", "GATTACA", "GATCACA"]).counts
    assert motif.background["A"] == pytest.approx(20 / 70 if options else 12 / 37)
    assert strands in text


def test_files_are_written_and_never_overwritten_unasked(find):
    options = ["-o", "out/motif.txt", "--logo", "out/logo.PNG", "--plot", "out/plot.svg"]
    assert find(*options) == (0, "", "")
    assert Path("out/motif.txt").read_text(encoding="utf-8") == find().out
    assert Path("out/logo.PNG").read_bytes().startswith(b"\x89PNG")
    assert b"<svg" in Path("out/plot.svg").read_bytes()
    assert "already exists" in find(*options).err
    assert find("-o", "out/motif.txt", "--force").status == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-k", 12], 'record "one" has 11 bases, fewer than k = 12'),
        (["--logo", "logo.doc"], ".png, .svg or .pdf"),
        (["--logo", "a.png", "--plot", "a.png"], "named twice"),
        (["-o", "in.fasta", "--force"], "named twice"),
    ],
)
def test_a_refusal_leaves_nothing_behind(find, options, message):
    status, out, err = find(*options)
    assert (status, out) == (2, "")
    assert message in err
    assert {path.name: path.read_text(encoding="utf-8") for path in Path().iterdir()} == {"in.fasta": FASTA}


def test_logo_stacks_are_as_tall_as_their_information():
    letters = sequence_logo(find_motif(["AC", "AG", "AG", "AC"], 2, seed=1)).axes[0].patches
    boxes = [letter.get_path().get_extents() for letter in letters]
    assert [(round(box.y0, 6), round(box.y1, 6)) for box in boxes] == [(0, 2), (0, 0.5), (0.5, 1)]


def test_the_plot_shows_the_history_and_the_final_score():
    motif = find_motif(SEQUENCES, 7, seed=1)
    mean, best, final = (list(line.get_ydata()) for line in convergence_plot(motif).axes[0].lines)
    assert mean == [point.mean for point in motif.search.history]
    assert best == sorted(best, reverse=True)
    assert final == [1, 1]
