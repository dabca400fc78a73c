"""`genpuzzle run`: messages, safety and the top level."""

import io
from pathlib import Path

import pytest

from genpuzzle.prolog.reference import reference


@pytest.fixture
def run_file(cli):
    def run_file(program, *options, goal="main"):
        Path("rules").mkdir(exist_ok=True)
        Path("rules/a.pl").write_bytes(program.encode())
        status, out, err = cli("run", "rules/a.pl", *(["-g", goal] if goal else []), *options)
        return status, out, err.replace("rules\\", "rules/")

    return run_file


def test_seed_is_random_set_seed(run_file):
    program = "main :- random_uniform(U), write(U)."
    assert (
        run_file(program, "--seed", 42)
        == run_file(program, goal="random_set_seed(42), main")
        == (0, "0.37454", "")
    )


def test_exit_statuses(run_file):
    assert run_file("main :- fail.") == (1, "", "error: the goal failed: main\n")
    assert run_file("main :- write(a), catch(halt(3), _, true), write(b).") == (3, "a", "")
    assert run_file(":- initialization((main, halt)). :- write(a). main :- write(b).", goal=None) == (
        0,
        "ab",
        "",
    )


def test_bom_and_crlf_change_nothing(run_file):
    program = "% é\nmain :-\n    writeq('a\\\nb'), nl.\n"
    assert run_file("\ufeff" + program.replace("\n", "\r\n")) == run_file(program) == (0, "ab\n", "")


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("main :- p(1).\np(0).\np(X) :- _ is X + a.", "a.pl:3: in p/1: expected a number, but found a"),
        ("main :- p, nl.\np :- q, _ is 1 / 0.\nq.", "a.pl:2: in p/0: division by zero"),
        (
            "main :- p.\np :- lenght([], _).",
            "a.pl:2: in p/0: unknown predicate lenght/2\nhint: did you mean length/2?",
        ),
        ("main :- p.\np(1).", "a.pl:1: in main/0: unknown predicate p/0\nhint: did you mean p/1?"),
        (
            "main :- p.\np :- maplist(atom_length, [_], _).",
            "a.pl:2: in p/0, calling atom_length: an argument",
        ),
        ("main :- p.\np :- foreach(X in [a], _ is X).", "a.pl:2: in p/0: expected a number"),
        (":- dynamic p/0.\nmain :- p.\np :- q.", "a.pl:3: in p/0: unknown predicate q/0"),
        ("main :- catch(p, other, true).\np :- throw(ball).", "a.pl:2: in p/0: uncaught exception ball"),
        ("\n:- msw(x, _).", "a.pl:2: in msw: unknown switch x"),
        ("\nvalues(c, [h, t], [1]).", "a.pl:2: there are 2 outcomes but 1 probabilities"),
        ("\n:- include(missing).", "a.pl:2: there is no file missing"),
        ("\n3 :- true.", "a.pl:2: expected a goal, but found 3"),
        ("main :- consult(missing).", "a.pl:1: in main/0: there is no file missing"),
        ("main :- learn.", "not supported"),
    ],
)
def test_errors_name_the_rule_and_its_line(run_file, program, message):
    status, _, err = run_file(program)
    assert status == 2
    assert message in err


def test_singletons_get_a_warning(run_file):
    warning = "warning: rules/a.pl:2: Lenght is used only once; mend it, or write _Lenght\n"
    assert run_file("main :-\n length(_Unused, Lenght).") == (0, "", warning)


def test_a_consulted_file_replaces_predicates_and_declares_no_switch(run_file):
    Path("rules").mkdir()
    Path("rules/b.pl").write_text(":- [a]. p(b). values(c, [h]).")
    assert run_file(":- [b]. p(a). main :- forall(p(X), write(X)), \\+ get_values(c, _).") == (0, "b", "")


@pytest.mark.parametrize(
    "goal", ["tell('made.txt'), write(x), told", "system('echo x > made.txt')", "consult('../secret')"]
)
def test_reaching_outside_needs_trust(run_file, goal):
    Path("secret.pl").write_text(":- tell('made.txt'), told.")
    status, _, err = run_file(f"main :- {goal}.")
    assert (status, "--trust" in err, Path("made.txt").exists()) == (2, True, False)
    assert (run_file(f"main :- {goal}.", "--trust"), Path("made.txt").exists()) == ((0, "", ""), True)


def test_including_from_elsewhere_needs_trust(run_file):
    Path("secret.pl").write_text("main.")
    for name in ("../secret.pl", Path("secret.pl").absolute().as_posix()):
        assert "outside the folder" in run_file(f":- include('{name}').")[2]


@pytest.mark.parametrize(
    "text", ["'); print('leak'); ('", '"""\\nprint(1)', "{k}\\\\", "\\0\\", "a0", "pace"]
)
def test_atoms_are_only_data(run_file, text):
    atom = "'" + text.replace("'", "''") + "'"
    program = f"values({atom}({atom}), [{atom}]). {atom}({atom}({atom}, X), X) :- msw({atom}({atom}), X)."
    assert run_file(f"{program} main :- {atom}(_, X), X == {atom}, write(ok).") == (0, "ok", "")


@pytest.mark.parametrize(
    ("body", "option", "message"),
    [
        ("p(X)", "--max-steps=100000", "stopped after 100,000 steps"),
        ("catch(p(X), _, p(X))", "--max-steps=100000", "steps"),
        ("X = _, repeat, fail", "--max-steps=100000", "steps"),
        ("X = _, L = [a|L], length(L, _)", "--max-steps=100000", "steps"),
        ("X = _, A = f(A), B = f(B), A = B", "--max-steps=100000", "steps"),
        ("X = _, A = f(A), write(A)", "--max-steps=100000", "steps"),
        ("X = _, A = A + 1, _ is A", "--max-steps=100000", "steps"),
        ("X = _, G = (true, G), G", "--max-steps=100000", "steps"),
        ("p(f(X))", "--max-megabytes=20", "more than 20 MB"),
        ("atom_concat(X, X, Y), p(Y)", "--max-megabytes=20", "MB"),
        ("X = _, length(_, 10000000000000)", "--seed=1", "more than 1,000 MB"),
        ("Y is X * X, p(Y)", "--seed=1", "more than 100,000 digits"),
        ("_ is X ** (10 ** 400)", "--seed=1", "digits"),
        ("_ is X << 10000", "--max-digits=100", "digits"),
        ("msw(s(X), _)", "--seed=1", "nested too deeply"),
    ],
)
def test_runaways_stop_and_name_the_predicate(run_file, body, option, message):
    status, _, err = run_file(f"main :- p(2).\np(X) :- {body}.\nvalues(s(X), [a]) :- p(X).", option)
    assert status == 2
    assert "a.pl:2: in p/1" in err
    assert message in err


def test_only_run_names_the_option_that_raises_a_limit(run_file, cli, tmp_path):
    assert "or raise the limit with --max-digits" in run_file("main :- _ is 10 ** 200000.")[2]
    strategies = tmp_path / "mine" / "strategies"
    strategies.mkdir(parents=True)
    (strategies / "huge.pl").write_text(":- _ is 10 ** 200000.", encoding="utf-8")
    status, _, err = cli("--rules", strategies.parent, "--strategy", "huge", "--format", "json")
    assert (status, err.splitlines()[-1]) == (2, "hint: check the arithmetic")


def test_the_top_level(run_file, monkeypatch):
    typed = [
        "p(X).",
        ";",
        ";",
        "p(X), X > 5",
        "q",
        "p(Y)",
        "X = [a|T], Y = 'B'.",
        "p(X), X < 2",
        ";",
        "halt.",
        "nl.",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
    status, out, err = run_file("p(1). p(2). p(3).", goal=None)
    assert (status, out) == (
        0,
        "X = 1 ;\nX = 2 ;\nX = 3.\nfalse.\nY = 1.\nX = [a|T],\nY = 'B'.\nX = 1 ;\nfalse.\n",
    )
    assert err.startswith("error: unknown predicate q/0")


def test_the_list_of_predicates_is_current():
    page = Path(__file__).parents[2] / "docs" / "rule-language.md"
    is_current = page.read_text(encoding="utf-8").endswith(reference())
    assert is_current, "run: python -m genpuzzle.prolog.reference docs/rule-language.md"
