import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from pdf_reading import all_text

import genpuzzle


def files_here():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def test_the_main_job(cli):
    status, out, err = cli("--word", "GENE", "--seed", 7)
    assert (status, err) == (0, "")
    assert files_here() == ["key.pdf", "key.tex", "puzzle.json", "puzzle.pdf", "puzzle.tex"]
    last_line = r"strategy gibbs, seed 7, reads 15, attempts \d+, draws \d+, backtracks \d+, time [\d.]+ s"
    assert re.fullmatch(last_line, out.splitlines()[-1])
    saved = json.loads(Path("puzzle.json").read_text())
    assert (saved["format"], saved["game"], saved["seed"], saved["answer"]["word"]) == (
        1,
        "assembly",
        7,
        "GENE",
    )
    assert cli("solve", "puzzle.json").out.split() == ["unique", saved["answer"]["dna"], "GENE"]
    assert cli("check", "puzzle.json", "gene")[:2] == (0, "correct: that is the secret word\n")
    assert cli("check", "puzzle.json", "mane")[:2] == (1, "not yet: 2 of 4 letters are right\n")


def test_the_api_does_what_the_command_does(cli):
    cli("--word", "GENE", "--seed", 7, "-o", "command")
    genpuzzle.save(genpuzzle.generate(genpuzzle.Settings(word="gene"), 7), "api")
    for name in ("puzzle.json", "puzzle.tex", "key.tex"):
        assert Path("api", name).read_bytes() == Path("command", name).read_bytes()


def test_the_hash_seed_changes_nothing(tmp_path):
    for hash_seed in "12":
        command = [
            sys.executable,
            "-m",
            "genpuzzle",
            "--seed",
            "3",
            "--count",
            "2",
            "--format",
            "tex,json",
            "-o",
            hash_seed,
        ]
        subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": hash_seed}, check=True)
    for name in ("1/puzzle.json", "puzzle.tex", "key.tex", "summary.tex"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_the_command_on_the_key_makes_the_puzzle_again(cli):
    cli(
        "--count", 2, "--level", "hard", "--error-rate", 0.03, "--title", "Bo's $5 class", "--paper", "letter"
    )
    command = re.findall(r"genpuzzle (--word.*?class')", all_text(Path("key.pdf")))[1].replace(" \\ ", " ")
    assert cli(*shlex.split(command), "-o", "again").status == 0
    assert Path("again/puzzle.json").read_bytes() == Path("2/puzzle.json").read_bytes()


def test_render_prints_the_same_pages_or_restyles_them(cli):
    cli("--title", "Year 10", "--paper", "a3", "-o", "first")
    assert cli("render", "first/puzzle.json", "-o", "second").status == 0
    assert Path("first/puzzle.tex").read_bytes() == Path("second/puzzle.tex").read_bytes()
    cli("render", "first/puzzle.json", "--title", "Year 11", "--format", "pdf,fasta", "-o", "third")
    assert "Year 11" in all_text(Path("third/puzzle.pdf"))
    reads = json.loads(Path("first/puzzle.json").read_text())["sheet"]["reads"]
    assert Path("third/reads.fasta").read_text().split()[1::2] == reads


def test_a_file_with_only_the_required_fields_renders(cli):
    cli("--format", "json")
    saved = json.loads(Path("puzzle.json").read_text())
    del saved["sheet"]["errors"], saved["sheet"]["mutations"]
    Path("puzzle.json").write_text(
        json.dumps({key: saved[key] for key in ("format", "game", "seed", "sheet", "answer")})
    )
    assert cli("render", "puzzle.json").status == 0
    assert "Exactly 8 bases" in all_text(Path("puzzle.pdf"))


def test_the_run_says_how_a_word_was_spelled(cli):
    assert '"stem cell" is spelled STEMCELL' in cli("--word", "stem cell", "--format", "json").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--word JAZZ", "no codon encodes J or Z"),
        ("--word R2D2", "it holds '2'"),
        ("--word A", "2 to 30 letters"),
        ("--word ''", "0 letters"),
        ("--word " + "A" * 31, "2 to 30 letters"),
        ("--word CHEMISTRY --length 40", "use --length 45 or more"),
        ("--max-reads 7", "that needs 9 reads"),
        ("--length 100000", "out of range"),
        ("--read-length 0", "out of range"),
        ("--min-depth 0", "out of range"),
        ("--min-overlap -1", "out of range"),
        ("--read-length 10 --min-overlap 10", "out of range"),
        ("--error-rate 0.9", "out of range"),
        ("--error-rate nan", "out of range"),
        ("--seed -1", "out of range"),
        ("--count 0", "out of range"),
        ("--count 99999999999", "out of range"),
        ("--mutations 0-1", "would print the answer"),
        ("--mutations 3-2", "not a range"),
        ("--level easy --error-rate 0.05", "no errors"),
        ("--strategy gibs", 'did you mean "gibbs"'),
        ("--game chess", "unknown game"),
        ("--lang xx", "unknown language"),
        ("--format pdf,doc", "unknown format"),
        ("--length forty", "not a valid integer"),
        ("--rules nowhere", "is not a folder"),
        ("--words nowhere.txt", "cannot read"),
        ("--paper a3 solve x.json", "options go after solve"),
        ("GENE", "--word"),
    ],
)
def test_bad_input_gets_a_clear_error_and_writes_nothing(cli, arguments, message):
    status, out, err = cli(*shlex.split(arguments))
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert err.startswith("error: ")
    assert "hint: " in err
    assert message in err


def test_latex_without_tex(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")
    status, _, err = cli("--engine", "latex")
    assert (status, files_here()) == (2, [])
    assert "pdflatex is not installed" in err


def test_files_are_overwritten_only_with_force(cli):
    Path("key.pdf").write_text("mine")
    status, _, err = cli()
    assert (status, files_here(), Path("key.pdf").read_text()) == (2, ["key.pdf"], "mine")
    assert "--force" in err
    assert cli("--force").status == 0
    assert Path("key.pdf").read_bytes().startswith(b"%PDF")


def test_files_of_an_earlier_run_are_kept_and_named(cli):
    cli("--count", 2, "--format", "tex,json")
    err = cli("--format", "tex", "--force").err
    assert re.findall(r"\S+\.\w+", err.replace("\\", "/")) == [
        "1/puzzle.json",
        "2/puzzle.json",
        "summary.tex",
    ]
    assert Path("summary.tex").exists()


def test_a_folder_that_cannot_be_written(cli):
    Path("file").write_text("")
    status, _, err = cli("-o", "file/out")
    assert status == 2
    assert "not a writable folder" in err


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: "[]", "Expected `object`"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "upgrade"),
        (lambda text: text.replace('"length": 40', '"length": "40"'), "sheet.length"),
        (lambda text: text.replace('"TTT": "F",', ""), "64 codons"),
        (lambda text: text.replace('"errors": 8', '"errors": 2'), "misstates the number of errors"),
        (lambda text: text.replace('"min_depth": 2', '"min_depth": 3'), "not a fair puzzle"),
        (lambda text: text.replace('"GENE"', '"MANE"'), "does not spell the word"),
    ],
)
def test_a_damaged_file_is_not_printed(cli, damage, message):
    cli("--word", "GENE", "--format", "json")
    Path("puzzle.json").write_text(damage(Path("puzzle.json").read_text()))
    status, _, err = cli("render", "puzzle.json")
    assert (status, files_here()) == (2, ["puzzle.json"])
    assert message in err


def test_a_word_list_as_windows_saves_it(cli):
    Path("words.txt").write_bytes("\ufeff fern \r\n\r\n# a note\r\nStem Cell\t\r\n".encode())
    assert cli("--words", "words.txt", "--count", 3, "--format", "json").status == 0
    assert [genpuzzle.load(f"{n}/puzzle.json").answer.word for n in "123"] == ["FERN", "STEMCELL", "FERN"]


def test_a_bad_line_of_a_word_list_is_named(cli):
    Path("words.txt").write_text("fern\n\nfern, whale\n")
    assert "words.txt:3" in cli("--words", "words.txt").err


def test_help_and_version(cli):
    assert "genpuzzle --word GENE" in cli("--help").out
    assert genpuzzle.__version__ in cli("--version").out
