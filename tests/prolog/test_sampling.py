"""Switches and draws, beyond what the conformance programs cover."""

import random

import pytest

from genpuzzle.prolog import DrawLimitError, Engine, Limits, PrologError

DIE = "values(die, [1-6]). roll(X) :- msw(die, X). any(X) :- soft_msw(die, X).\n"
PLACEREAD = """
placeread(Seq, Part1, Part2,ReadSize,Depths) :-
    length(Seq,L), LMax is L - ReadSize,
    findall(X,between(0,LMax,X),Starts),
    findall(D,(between(0,LMax,X), length(Skip,X), length(Under,ReadSize), append(Skip,Under,Front),
               append(Front,_,Depths), D is min(Under)), Least),
    inverse_depths_probs(Least,Probs), random_select(Starts,Probs,L1),
    L #= L1+L2, length(Part2,L2), append(Part1,Part2,Seq).
inverse_depths_probs(Depths, Probs) :-
    maplist(D, W, W is 1 / (D + 1.0e-9), Depths, Weights), sumlist(Weights, Sum),
    maplist(V, P, P is V / Sum, Weights, Probs).
"""


def loaded(program, **options):
    engine = Engine(1, **options)
    engine.load(program)
    return engine


def test_adaptive_placement_in_the_style_of_the_paper():
    found = loaded(PLACEREAD).first("placeread([a,c,g,t,a], Before, After, 2, [1,1,1,1,0])")
    assert found == {"Before": ["a", "c", "g"], "After": ["t", "a"]}


def test_a_list_seed_is_the_standard_array_seeding():
    keys = list(range(1, 700))
    expected = random.Random(sum(key << 32 * place for place, key in enumerate(keys))).random()
    assert Engine().first("random_set_seed(Keys), random_uniform(U)", Keys=keys) == {"U": expected}


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("msw(dice, _)", "unknown switch dice\nhint: did you mean die"),
        ("msw(f(_), _)", "holds an unbound variable"),
        ("set_sw(die, [0.5, 0.5])", "6 outcomes but 2 probabilities"),
        ("set_sw(die, [1/6, 1, 1, 1, 1, 1])", "expected a number"),
        ("set_sw(die, 0.1+0.1+0.1+0.1+0.1+0.1)", "not to 1"),
        ("set_sw(die, [1, 1, 1, 1, 1, -1])", "must not be negative"),
        ("random_select([a, b], [1, 1], _)", "sum to 2, not to 1"),
        ("random_select([], _)", "nothing to choose from"),
        ("random_select([_], _)", "unbound variable"),
        ("random_shuffle([], _)", "nothing to choose from"),
        ("random_multiselect([a], 2, _)", "cannot choose 2 of 1"),
        ("random_int_excl(1, 2, _)", "no integer in the range"),
    ],
)
def test_misuse_is_an_error(goal, message):
    with pytest.raises(PrologError, match=message):
        loaded(DIE).first(goal)


def test_a_fixed_switch_ignores_set_sw():
    engine = loaded("values(c, [h, t], fix@[1, 0]). values(d(_), [h, t], [1, 0]).")
    assert engine.first("set_sw(c, [0, 1]), get_sw(c, C), get_sw(d(1), D)") == {
        "C": ["fixed", ["h", "t"], [1, 0]],
        "D": ["unfixed", ["h", "t"], [0.5, 0.5]],
    }


def test_a_declaration_that_reads_the_database_is_run_for_each_use():
    engine = loaded(":- dynamic now/1. values(s, [X]) :- now(X). draw(X) :- msw(s, X).")
    assert engine.first("assertz(now(a)), draw(A), asserta(now(b)), draw(B)") == {"A": "a", "B": "b"}


def test_switches_named_by_equal_numbers_or_by_lists_are_distinct():
    engine = loaded("values(s(X), [X]). draw(X, Y) :- msw(s(X), Y).")
    found = engine.first("maplist(draw, [1, 1.0, [a], [b], f(1)], L)")["L"]
    assert repr(found[:4]) == "[1, 1.0, ['a'], ['b']]"


def test_prob_draws_nothing_and_sampling_goes_on_as_before():
    plain, enumerated = loaded(DIE), loaded(DIE)
    assert enumerated.first("roll(_), prob((roll(A), any(B), A + B =:= 7), P), roll(X)") == {
        "A": None,
        "B": None,
        "P": pytest.approx(1 / 6),
        **plain.first("roll(_), roll(X)"),
    }


def test_draws_and_backtracks_are_counted():
    engine = loaded(DIE)
    goal = "roll(_), random_int(1, _), random_int(5, _), forall(any(_), true), statistics(draws, N)"
    assert (engine.first(goal), engine.draws, engine.backtracks) == ({"N": 8}, 8, 5)


@pytest.mark.parametrize(
    ("outer", "inner", "expected"),
    [
        (3, 2, ["done", "done"]),
        (3, 1, ["exceeded", "done"]),
        (1, 2, [None, "exceeded"]),
        (2, 9, [None, "exceeded"]),
    ],
)
def test_draw_limits_nest(outer, inner, expected):
    goal = """call_with_draw_limit((call_with_draw_limit((roll(_), roll(_)), Inner, A), roll(_)), Outer, B),
              roll(_), roll(_), Results = [A, B]"""
    assert loaded(DIE).first(goal, Inner=inner, Outer=outer)["Results"] == expected


def test_a_draw_limit_ends_with_its_goal():
    goal = (
        "(call_with_draw_limit(fail, 0, _) ; catch(call_with_draw_limit(throw(x), 0, _), x, true)), roll(_)"
    )
    assert loaded(DIE).succeeds(goal)


def test_max_draws_is_for_each_query_and_cannot_be_caught():
    engine = loaded(DIE, limits=Limits(max_draws=2))
    assert all(engine.succeeds("roll(_), roll(_)") for _ in range(3))
    with pytest.raises(DrawLimitError, match="in any/1"):
        engine.first("catch(call_with_draw_limit((any(X), X > 6), 50, _), _, true)")
    assert engine.draws == 8


def test_tracing_changes_no_draw():
    lines = []
    goal = "roll(A), roll(B), any(C), C > 4, random_select([x, y], 1:3, D)"
    assert loaded(DIE, trace=lines.append).first(goal) == loaded(DIE).first(goal)
    assert lines[:2] == ["msw die = 3  (p = 0.1667, 1 of 6)", "msw die = 5  (p = 0.1667, 1 of 6)"]
    assert lines[3] == "retry soft_msw die = 3  (p = 0.2, 1 of 5)"
