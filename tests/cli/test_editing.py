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
    edit("words/en.txt", "WHALE", "WHEAT")
    assert cli("init", "mine").status == 2
    assert "WHEAT" in Path("mine/words/en.txt").read_text()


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


@pytest.mark.parametrize(
    ("codons", "fault"), [("[tgg, tga]", "TGA is given twice"), ("[]", "each of the 64 codons; see TGG")]
)
def test_a_half_edited_genetic_code_is_refused(cli, edit, codons, fault):
    edit("library/genetic_code.pl", "codons(w, [tgg])", f"codons(w, {codons})")
    status, _, err = cli("--rules", "mine", "--word", "PLANT")
    assert (status, fault in err, "library/genetic_code.pl" in err) == (2, True, True)


def test_the_instructions_follow_an_edited_start_codon(cli, edit):
    edit("library/genetic_code.pl", "start_codons(medium, [atg])", "start_codons(medium, [ctg])")
    assert cli("--rules", "mine", "--word", "PLANT", "--seed", 1).status == 0
    assert "so CTG looks like GTC" in Path("puzzle.tex").read_text("utf-8")


def test_a_mistyped_setting_is_traced_to_its_rule(cli, edit):
    edit("games/assembly.pl", "setting(length,", "setting(lenght,")
    assert re.search(r'(?s)assembly.pl:\d+: in puzzle/2.*did you mean "length"', cli("--rules", "mine").err)


def test_a_stray_or_missing_full_stop_gets_few_words(cli, edit):
    edit("games/assembly.pl", "primers(Dna, Left, Right),", "primers(Dna, Left, Right).")
    assert cli("--rules", "mine").err.count("warning") == 2
    edit("library/chance.pl", "Shares, Item).", "Shares, Item)")
    assert "lack its full stop" in cli("--rules", "mine").err


def test_a_game_can_be_traced_without_changing_its_puzzle(cli):
    status, _, err = cli("--word", "GENE", "--seed", 1, "--format", "json", "--trace", "-o", "traced")
    assert (status, "msw base = " in err) == (0, True)
    assert genpuzzle.load("traced/puzzle.json") == genpuzzle.generate(genpuzzle.Settings(word="GENE"), 1)


def test_run_says_how_to_watch_rules_that_need_settings(cli, edit):
    assert "--rules DIR --trace" in cli("run", "mine/library/dna.pl", "-g", "primers([a], _, _)").err


def test_a_setting_with_the_wrong_arity_gets_the_right_one(cli, edit):
    edit("games/assembly.pl", "setting(length,", "setting(length, _,")
    assert "did you mean setting/2?" in cli("--rules", "mine").err
