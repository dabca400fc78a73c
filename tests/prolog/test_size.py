"""Nothing depends on the depth of Python's stack, and long runs need no more memory than their data."""

import pytest

from genpuzzle.prolog import Engine, Limits

PROGRAM = """
nest(0, z) :- !.
nest(N, s(T)) :- M is N - 1, nest(M, T).
chain(0, 0) :- !.
chain(N, T + 1) :- M is N - 1, chain(M, T).
depth(0, 0) :- !.
depth(N, D) :- M is N - 1, depth(M, E), D is E + 1.
even(0) :- !.
even(N) :- M is N - 1, odd(M).
odd(N) :- N > 0, M is N - 1, even(M).
spin(0) :- !.
spin(N) :- pair(N, P), P = f(_, M), spin(M).
pair(N, f([N, N, N], M)) :- M is N - 1.
"""
USES = """
    copy_term(T, C), C == T, C = T, compare(=, C, T), sort([T, C], [_]), ground(T),
    assertz(kept(T)), kept(K), K == T, findall(T, true, [_]), catch(throw(T), _, true), write(T)
"""


def test_a_list_of_200_000(run):
    printed = run(f"numlist(1, 200000, T), reverse(T, R), msort(R, T), {USES}")
    assert printed == f"[{','.join(map(str, range(1, 200_001)))}]"


def test_a_term_50_000_deep(run):
    assert run(f"nest(50000, T), {USES}", PROGRAM) == "s(" * 50_000 + "z" + ")" * 50_000
    assert run("chain(50000, T), X is T, write(X)", PROGRAM) == "50000"


def test_recursion_a_million_deep(run):
    assert run("depth(1000000, D), even(100000), write(D)", PROGRAM) == "1000000"


def test_a_long_loop_under_catch_keeps_no_garbage(run):
    assert (
        run("catch(spin(400000), _, fail), write(done)", PROGRAM, limits=Limits(max_megabytes=40)) == "done"
    )


def test_tidying_the_trail_keeps_what_backtracking_needs(run):
    goal = "findall(A-B, (member(A, [1, 2]), spin(30000), member(B, [x, y]), spin(30000)), L), write(L)"
    assert run(goal, PROGRAM) == "[1-x,1-y,2-x,2-y]"


def test_long_lists_cross_into_python():
    assert Engine().first("reverse(L, R)", L=list(range(200_000))) == {"R": list(range(199_999, -1, -1))}


@pytest.mark.parametrize(
    "program",
    [
        "p(X) :- " + "true, Y = Y, " * 1500 + "X = 1.",
        "p(X) :- " + "fail ; " * 1500 + "X = 1.",
        "p(X) :- " + "( fail -> true ; " * 120 + "X = 1" + ")" * 120 + ".",
        "p(X) :- X is " + "0 + " * 3000 + "1.",
        "p(X) :- L = [X" + ", _" * 3000 + "], L = [1|_].",
        "p(X) :- q0(X). q1100(1)." + "".join(f" q{n}(X) :- q{n + 1}(X)." for n in range(1100)),
    ],
    ids=["goals", "branches", "conditions", "sum", "list", "predicates"],
)
def test_big_programs(run, program):
    assert run("p(X), write(X)", program) == "1"
