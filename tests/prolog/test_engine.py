"""The Python interface."""

import gc
import pickle
import subprocess
import sys

import pytest

from genpuzzle.errors import GenpuzzleError
from genpuzzle.prolog import Engine, Halt, Limits, PrologError, Term


def test_values_cross_in_both_directions():
    value = [1, 2.5, "A b", [], [["x"]], Term("-", ("k", []))]
    assert Engine().first("Y = X, Z = f(_), _Hidden = 1", X=value) == {"Y": value, "Z": Term("f", (None,))}
    assert Engine().first("Y = X", X=(True, range(2))) == {"Y": ["true", [0, 1]]}
    assert Engine().first("fail.") is None


@pytest.mark.parametrize("bindings", [{"X": {1}}, {"Typo": 1}])
def test_bad_bindings_are_refused(bindings):
    with pytest.raises(GenpuzzleError):
        Engine().first("X = 1", **bindings)


def test_queries_may_be_open_at_once():
    engine = Engine()
    pairs = zip(engine.query("member(X, [a, b, c])"), engine.query("between(1, inf, N)"))
    assert [(left["X"], right["N"]) for left, right in pairs] == [("a", 1), ("b", 2), ("c", 3)]
    assert gc.isenabled()


def test_a_python_function_is_a_predicate():
    engine = Engine()
    engine.load("p(X, Y) :- member(X, [1, 2, 4]), half(X, Y).")
    engine.register("half", 2, lambda n: None if n % 2 else engine.first("H is N // 2", N=n)["H"])
    assert list(engine.query("p(X, Y)")) == [{"X": 2, "Y": 1}, {"X": 4, "Y": 2}]


def test_engines_share_nothing():
    one, other = Engine(1), Engine(1)
    for engine in (one, other):
        engine.load(":- dynamic f/1. values(c, [h, t]). p(P) :- get_sw(c, [_, _, P]). q(X) :- last([a], X).")
    one.first("assertz(f(1)), set_sw(c, [1, 0]), op(700, xfx, likes), random_uniform(_), q(_)")
    one.load("last(_, mine).")
    assert one.first("q(X)") == {"X": "mine"}
    assert other.first("\\+ f(_), \\+ current_op(_, _, likes), p(P), q(X)") == {"P": [0.5, 0.5], "X": "a"}
    assert other.draws == 0


def test_after_a_restart_a_run_depends_only_on_its_seed():
    engine = Engine()
    engine.load("""
        :- dynamic count/1.
        count(0).
        values(c, [h, t]).
        :- set_sw(c, [0.3, 0.7]), nb_setval(k, 0).
        run([N, K, Weights, G, X, Known]) :-
            retract(count(N)), M is N + 1, assertz(count(M)), nb_getval(k, K), nb_setval(k, 1),
            catch(( new, Known = yes ), _, Known = no), assertz(new),
            get_sw(c, Weights), soft_msw(c, X), X = t, set_sw(c, [1, 0]), random_gaussian(G).
    """)
    runs = []
    for seed in (5, 6, 5):
        engine.restart(seed)
        runs.append((engine.first("run(R)"), engine.draws, engine.backtracks))
    assert runs[0] == runs[2] != runs[1]


def test_switches_of_several_files_accumulate(tmp_path):
    engine = Engine()
    for name in ("abc", "d"):
        (tmp_path / name).write_text("".join(f"values({s}, [{s}]).\n" for s in name) + f"p({name}).")
        engine.consult(tmp_path / name)
    assert engine.first(
        "maplist(msw, [a, b, c, d], L), findall(S, get_values(S, _), L), findall(X, p(X), P)"
    ) == {
        "L": ["a", "b", "c", "d"],
        "P": ["d"],
        "S": None,
        "X": None,
    }


def test_an_earlier_folder_overlays_a_later_one(tmp_path):
    for name, text in {
        "own/b.pl": "b(own).",
        "base/b.pl": "b(base).",
        "base/c.pl": ":- op(700, xfx, is_in).",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    engine = Engine(folders=[tmp_path / "own", tmp_path / "base"])
    engine.load(":- include(b). :- include('c.pl'). :- include(b). x is_in y.")
    assert list(engine.query("b(B), X is_in y")) == [{"B": "own", "X": "x"}]


@pytest.mark.parametrize("goal", ["throw(f(_, [a]))", "a b", "repeat, fail", "random_uniform(_)", "halt(3)"])
def test_errors_survive_pickling(goal):
    with pytest.raises((PrologError, Halt)) as caught:
        Engine(limits=Limits(max_steps=5000, max_draws=0)).first(goal)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), vars(twin)) == (type(caught.value), str(caught.value), vars(caught.value))


def test_a_warm_run_neither_parses_nor_compiles():
    script = """if True:
        import sys
        from genpuzzle.prolog import Engine
        engine = Engine()
        engine.load(":- op(200, xfy, to). warm(L) :- maplist(succ, [1], L), _ = a to b.")
        print(engine.first("warm(L)"), "lark" in sys.modules, "genpuzzle.prolog.compiler" in sys.modules)
    """
    runs = [
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout for _ in "12"
    ]
    assert runs == ["{'L': [2]} True True\n", "{'L': [2]} False False\n"]


def test_the_same_text_under_other_operators_is_another_program():
    values = []
    for priority in (300, 600):
        engine = Engine()
        engine.first("op(P, yfx, +)", P=priority)
        engine.load("p(X) :- X is 2 * 3 + 4.")
        values.append(engine.first("p(X)")["X"])
    assert values == [14, 10]
