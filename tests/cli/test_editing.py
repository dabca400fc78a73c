"""Settings, rules and templates that users edit."""

import re
from pathlib import Path

import pytest
from pdf_reading import all_text

import genpuzzle


@pytest.fixture
def edit(cli):
    """Replaces text in a file of a fresh `genpuzzle init mine`."""
    assert cli("init", "mine").status == 0

    def replace(name, old, new):
        path = Path("mine", name)
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    return replace


def test_an_untouched_copy_changes_nothing(cli, edit, monkeypatch):
    monkeypatch.setenv("PATH", "")  # so no TeX is used
    for path in Path("mine").rglob("*.*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    Path("mine/library/dna.pl").unlink()
    assert cli("--seed", 1, "--config", "mine/settings.toml", "-o", "copy")[::2] == (0, "")
    cli("--seed", 1, "-o", "built_in")
    assert Path("copy/puzzle.tex").read_bytes() == Path("built_in/puzzle.tex").read_bytes()


def test_init_keeps_edits(cli, edit):
    edit("words.txt", "WHALE", "WHEAT")
    assert cli("init", "mine").status == 2
    assert "WHEAT" in Path("mine/words.txt").read_text()


def test_every_commented_setting_is_known(cli, edit):
    path = Path("mine/settings.toml")
    path.write_text(re.sub(r"^# (?!words)(\w+ = )", r"\1", path.read_text(), flags=re.MULTILINE))
    assert cli("--config", path, "--count", 2).status == 0
    assert "Year 10 biology" in all_text(Path("mine/lesson/puzzle.pdf"))


def test_the_command_line_wins_over_the_settings_file(cli):
    Path("s.toml").write_bytes(
        '\ufeff\r\n  Word = " fern "\r\nLEVEL = "Easy"\r\nread-length = 9\r\nformat = ["json"]\r\n'.encode()
    )
    assert cli("--config", "s.toml", "--word", "whale").status == 0
    assert genpuzzle.load("puzzle.json").settings == genpuzzle.Settings(
        word="WHALE", level="easy", read_length=9
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lenght = 50", 'did you mean "length"'),
        ("length = 4.5", "s.toml: length"),
        ("word = GENE", "line 1"),
        ("force = true", "unknown setting"),
    ],
)
def test_mistakes_in_a_settings_file(cli, text, message):
    Path("s.toml").write_text(text + "\n")
    status, _, err = cli("--config", "s.toml")
    assert status == 2
    assert message in err


@pytest.mark.parametrize(
    ("name", "old", "new", "status", "message"),
    [
        (
            "games/assembly.pl",
            "reads = Strips",
            "strips = Strips",
            2,
            "malformed Sheet: missing required field `reads`",
        ),
        ("games/assembly.pl", "text(Left)", "Left", 2, "Sheet.left_primer"),
        ("games/assembly.pl", "text(Homologue)", "text(Word)", 1, "the homologue does not differ"),
        ("games/assembly.pl", "setting(length,", "setting(lenght,", 2, 'did you mean "length"'),
        ("games/assembly.pl", "primers(Dna,", "primer(Dna,", 2, "primers/3"),
        ("games/assembly.pl", "primers(Dna,", "fail, primers(Dna,", 1, "puzzle/2 in games/assembly.pl fails"),
        ("library/genetic_code.pl", "[tgt, tgc]", "[tgt]", 2, "TGC"),
        (
            "library/dna.pl",
            "base_pair(a, t)",
            "base_pair(a, a)",
            1,
            "more wrong bases than the sheet promises",
        ),
    ],
)
def test_an_edit_that_breaks_the_game_is_explained(cli, edit, monkeypatch, name, old, new, status, message):
    monkeypatch.setattr("genpuzzle.puzzle.generate.MAX_SECONDS", 0.5)
    edit(name, old, new)
    outcome = cli("--word", "GENE", "--rules", "mine", "-o", "out")
    assert (outcome.status, Path("out").exists()) == (status, False)
    assert message in outcome.err


def test_edited_wording_shows(cli, edit):
    edit("wording/en/assembly.po", "The hidden word", "Our own title")
    cli("--templates", "mine")
    assert "Our own title" in all_text(Path("puzzle.pdf"))


def test_an_edited_typst_template_shows(cli, edit):
    edit("typst/document.typ", "place(frame)", "place(frame); place(bottom)[Hill School]")
    cli("--templates", "mine")
    assert "Hill School" in all_text(Path("puzzle.pdf"))


@pytest.mark.needs("pdflatex")
def test_an_edited_latex_template_shows_or_the_run_says_why_not(cli, edit):
    edit("latex/document.tex", r"\begin{document}", r"\begin{document}\immediate\write18{touch escaped}")
    edit("latex/document.tex", r"{#6\vss}", r"{#6\vss\hbox{Hill School \the\pdfshellescape}}")
    assert cli("--templates", "mine").err == ""
    assert "Hill School 0" in all_text(Path("puzzle.pdf"))
    assert (
        "edits in latex/ are not in this PDF"
        in cli("--templates", "mine", "--engine", "typst", "--force").err
    )


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("<< title.__class__.__mro__ >>", "unsafe"),
        ("<< nonsense >>", "'nonsense' is undefined"),
        ("<% if %>", "document.typ:"),
        ("<% include '../../secret.txt' %>", "TemplateNotFound"),
        ("#nonsense()", "Typst cannot typeset"),
    ],
)
def test_templates_are_sandboxed_and_their_mistakes_named(cli, edit, addition, message):
    Path("secret.txt").write_text("secret")
    edit("typst/document.typ", "<< pages >>", f"{addition}\n<< pages >>")
    status, _, err = cli("--templates", "mine", "-o", "out")
    assert (status, Path("out").exists()) == (2, False)
    assert message in err
