from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genpuzzle.prolog import Engine, PrologError

RELATIONS = {"#=": "==", "#\\=": "!=", "#<": "<", "#=<": "<=", "#>": ">", "#>=": ">=", "=": "=="}
VARIABLES = st.sampled_from("XYZ")
EXPRESSIONS = st.recursive(
    VARIABLES | st.integers(-4, 4).map("({})".format),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from("++--*"), inner) | inner.map("abs({})".format)
    ),
    max_leaves=3,
)
CONSTRAINTS = st.one_of(
    st.tuples(EXPRESSIONS, st.sampled_from(list(RELATIONS)[:-1]), EXPRESSIONS),
    st.tuples(VARIABLES, st.sampled_from(list(RELATIONS)), VARIABLES),
    st.just(None),
)
DOMAINS = st.one_of(
    st.builds(lambda low, size: range(low, low + size), st.integers(-4, 2), st.integers(0, 6)),
    st.lists(st.integers(-5, 5), unique=True).map(sorted),
)


@settings(max_examples=250)
@given(
    st.tuples(DOMAINS, DOMAINS, DOMAINS),
    st.lists(CONSTRAINTS, max_size=3),
    st.sampled_from(["", "random", "down", "ff"]),
    st.booleans(),
)
def test_agrees_with_brute_force(domains, constraints, option, domains_last):
    ranges = [
        f"{name} in {f'({domain.start})..({domain.stop - 1})' if isinstance(domain, range) else domain}"
        for name, domain in zip("XYZ", domains)
    ]
    goals = [" ".join(parts) if parts else "all_different([X, Y, Z])" for parts in constraints]
    tests = [f"{c[0]} {RELATIONS[c[1]]} {c[2]}" if c else "len({X, Y, Z}) == 3" for c in constraints]
    holds = eval(f"lambda X, Y, Z: {' and '.join(tests) or True}")
    expected = [values for values in product(*domains) if holds(*values)]
    posted = ", ".join(goals + ranges if domains_last else ranges + goals)
    found = [
        tuple(map(each.get, "XYZ")) for each in Engine(1).query(f"{posted}, labeling([{option}], [X, Y, Z])")
    ]
    assert (found if not option else sorted(found)) == expected


def test_backtracking_undoes_constraints(run):
    program = """
        p(X) :- X in 1..3, ( X #> 2, fail ; X = 5 ; ( X = 7 -> true ; true ), q(X) ).
        q(0) :- !.
        q(X) :- labeling([X]).
    """
    assert run("findall(X, p(X), L), write(L)", program) == "[1,2,3]"


def test_one_unknown_is_solved_for(run):
    assert run("X * Y #= 12, X = 3, A + B #= 4, A = B, write(Y/A)") == "4/2"


def test_a_long_chain_is_labelled_at_random_without_thrashing():
    engine = Engine()
    engine.load("""
        chain([_]).
        chain([A, B|Rest]) :- B #>= A, B #=< A + 6, ( Rest = [C|_] -> C #=< A + 10 ; true ), chain([B|Rest]).
        starts(L) :- length(L, 400), L in 0..1500, L = [0|_], last(L, 1500), chain(L), labeling([random], L).
    """)
    layouts = []
    for seed in (1, 2, 1):
        engine.restart(seed)
        layouts.append(engine.first("starts(L)")["L"])
        assert engine.backtracks == 0
        assert all(0 <= right - left <= 6 for left, right in pairwise(layouts[-1]))
    assert layouts[0] == layouts[2] != layouts[1]


def test_a_huge_domain_is_not_listed():
    assert 0 <= Engine(1).first("X in 0..10**15, X #\\= 7, labeling([random], [X])")["X"] <= 10**15


def test_labeling_survives_tidying_of_the_trail(run):
    program = "spin(0) :- !. spin(N) :- once(member(_, [a, b])), M is N - 1, spin(M)."
    goal = "findall(L, (spin(9000), L = [_, _], L in 1..2, labeling(L), spin(30000)), All), write(All)"
    assert run(goal, program) == "[[1,1],[1,2],[2,1],[2,2]]"


def test_labeling_needs_finite_domains():
    with pytest.raises(PrologError, match="no finite domain"):
        Engine().first("X #> 0, labeling([X])")
