"""Control, arithmetic, builtins and the library."""

import math

import pytest

from genpuzzle.prolog import Limits, PrologError

NUMBERS = "n(1). n(2). n(3).\n"
BODIES = {
    "n(X), ( X >= 2 -> ! ; true )": "[1,2]",
    "n(X), ( true -> ( true, ! ) ; true )": "[1]",
    "( n(X), ! -> true ; true )": "[1,last]",
    "n(X), ( ( !, fail ) -> true ; true )": "[1,2,3,last]",
    "n(X), \\+ ( !, fail )": "[1,2,3,last]",
    "n(X), call(!)": "[1,2,3,last]",
    "call(( n(X), ! ))": "[1,last]",
    "G = !, n(X), G": "[1,2,3,last]",
    "n(X), catch(!, _, true)": "[1,2,3,last]",
    "findall(Y, ( n(Y), ! ), [X])": "[1,last]",
    "G = (n(X) -> true), call(( G ; X = none ))": "[1,last]",
    "G = (n(X) -> true), catch(( G ; X = none ), _, true)": "[1,last]",
    "catch(( n(X), X > 1, ! ), _, true)": "[2,last]",
    "n(X), foreach(I in 1..2, ( n(_Y), I > 0, ! ))": "[1,2,3,last]",
    "(( (n(X)), ((!)) ))": "[1]",
    "(( (n(X) -> true) ) ; X = none)": "[1,last]",
    "( n(X) *-> true ; X = none )": "[1,2,3,last]",
    "( fail *-> true ; X = none )": "[none,last]",
    "( n(X), X > 1, ! ; X = none )": "[2]",
}


@pytest.mark.parametrize("declaration", ["", ":- dynamic p/1."], ids=["compiled", "interpreted"])
@pytest.mark.parametrize(("body", "answers"), BODIES.items())
def test_cut(run, declaration, body, answers):
    assert (
        run("findall(X, p(X), L), write(L)", f"{NUMBERS} {declaration} p(X) :- {body}. p(last).") == answers
    )


VALUES = {
    "-7 // 2": "-3",
    "7 // -2": "-3",
    "-7 mod 2": "1",
    "7 mod -2": "-1",
    "-7 rem 2": "-1",
    "-7 div 2": "-4",
    "(2 - 3) - 4": "-5",
    "2 - (3 - 4)": "3",
    "((2)) * ((3 + 4))": "14",
    "- (1) + 2": "1",
    "2 ** -1": "0.5",
    "-2 ** 2": "4",
    "round(0.49999999999999994)": "0",
    "round(-0.5)": "-1",
    "1 << -1": "0",
    "10 ** 5000 // 10 ** 4999": "10",
    "1.5e-10": "1.5e-10",
    "sum([1, 2 + 3]) + max([1, 2])": "8",
}


@pytest.mark.parametrize(("expression", "value"), VALUES.items())
def test_arithmetic(run, expression, value):
    assert run("p(X), write(X)", f"p(X) :- X is {expression}.") == value
    assert run(f"X is {expression}, write(X)") == value


RESULTS = {
    "msort([b, 2, a, 1.5, f(x), 2, [1]], X)": "[1.5,2,2,a,b,f(x),[1]]",
    "sort(2, @>=, [f(a, 1), f(b, 2), f(c, 1)], X)": "[f(b,2),f(a,1),f(c,1)]",
    "sort(1, @<, [b-1, a-2, b-3], X)": "[a-2,b-1]",
    "predsort(compare, [c, a, b, a], X)": "[a,b,c]",
    "append([[a], [], [b, c]], X)": "[a,b,c]",
    "reverse(X, [a, b])": "[b,a]",
    "nth0(1, [a, b, c], E, R), X = E-R": "b-[a,c]",
    "nth1(2, X, new, [a, b])": "[a,new,b]",
    "nth0(1, X, b), X = [a, _]": "[a,b]",
    "selectchk(a, [b, a, a], X)": "[b,a]",
    "memberchk(k-X, [j-1, k-2, k-3])": "2",
    "(memberchk(1, [1.0]) -> X = yes ; X = no)": "no",
    "pairs_keys_values(X, [a], [1])": "[a-1]",
    "maplist(succ, [1, 2], X)": "[2,3]",
    "maplist(succ, X, [1, 2])": "[0,1]",
    "maplist(plus, [1, 2], [3, 4], X)": "[4,6]",
    "maplist(sublist, [[a, b]], [1], [1], X)": "[[b]]",
    "foldl(plus, [1, 2, 3], 0, X)": "6",
    "include(integer, [a, 1], A), exclude(integer, [a, 1], B), X = A/B": "[1]/[a]",
    "union([a, b], [b, c], X)": "[a,b,c]",
    "findall(P, permutation([1, 2], P), X)": "[[1,2],[2,1]]",
    "sublist([a, b, c, d], 1, 2, X)": "[b,c]",
    "(sublist([a, b], 1, 2, X) ; X = short)": "short",
    "window_minima([3, 1, 4, 5, 2], 2, X)": "[1,1,4,2]",
    "aggregate_all(count, fail, X)": "0",
    "aggregate_all(sum(N * N), between(1, 3, N), X)": "14",
    "aggregate_all(max(N, W), member(N-W, [1-a, 3-b, 2-c]), X)": "max(3,b)",
    "aggregate_all(set(N), member(N, [b, a, b]), X)": "[a,b]",
    "atomic_list_concat([a, 1, 'B'], X)": "a1B",
    "atomic_list_concat(X, ', ', 'a, b')": "[a,b]",
    "upcase_atom(acgt, X)": "'ACGT'",
    "atom_number('-0x1F', X)": "-31",
    "findall(S, sub_atom(abc, _, 2, _, S), X)": "[ab,bc]",
    "sub_atom(hello, _, 2, 0, X)": "lo",
    "term_to_atom(X, 'f(1 + 2)')": "f(1+2)",
    "format(atom(X), '~w~t~6|~t~2f~8+~`-t~17|', [ab, 1.5])": "'ab        1.50---'",
    "format(atom(X), '~D ~2d ~8r ~a', [1234567, -5, 64, 'A'])": "'1,234,567 -0.05 100 A'",
    "X = [a-[], -(1), (a ; b), -(-(a)), 1 - (2 + 3), f(:-)]": "[a- [],- (1),(a ;  b),- -a,1-(2+3),f(:-)]",
    "X = f(A, B, A), numbervars(X, 0, _), B = _": "f(A,B,A)",
    "nb_setval(k, 1), (nb_setval(k, 2), fail ; nb_getval(k, X))": "2",
    "assertz(f(1)), asserta(f(0)), retract(f(1)), assertz(f(2)), findall(N, f(N), X)": "[0,2]",
    "foreach(I in 1..3, J in 1..I, [ac(S, 0), ac(L, [])], (S^1 is S^0 + J, L^1 = [I|L^0])), X = S-L": "10-[3,3,3,2,2,1]",  # noqa: E501
    "X @= [A : (A, b) in [(1, b), (2, c), (3, b)]]": "[1,3]",
    "phrase(([a], \\+ [c], {X = yes}, [b]), [a, b])": "yes",
}


@pytest.mark.parametrize(("goal", "result"), RESULTS.items())
def test_builtins(run, goal, result):
    assert run("p(X), writeq(X)", f"p(X) :- {goal}.") == result
    assert run(f"{goal}, writeq(X)") == result


ERRORS = {
    "X is 2 ^ 3": "type_error(evaluable,(^)/2)",
    "X is 1.0e308 * 10": "evaluation_error(float_overflow)",
    "X is 0 ** -1": "evaluation_error(zero_divisor)",
    "X is max([])": "evaluation_error(undefined)",
    "call((fail, 1))": "type_error(callable,(fail,1))",
    "msort(a, X)": "type_error(list,a)",
    "sum_list([1|_], X)": "instantiation_error",
    "assertz((atom(_) :- true))": "permission_error(modify,static_procedure,atom/1)",
    "assertz(p)": "permission_error(modify,static_procedure,p/0)",
    'number_codes(X, "3x")': "syntax_error(illegal_number)",
    "'$add'(a, b)": "existence_error(procedure,'$add'/2)",
    "learn([a])": "not_supported(learning)",
}


@pytest.mark.parametrize(("goal", "formal"), ERRORS.items())
def test_errors(run, goal, formal):
    assert run("catch(p, error(E, _), writeq(E))", f"p :- {goal}.") == formal


def test_a_catch_that_has_exited_catches_nothing(run):
    goal = "catch((catch(member(X, [1, 2]), _, write(inner)), throw(X)), Y, write(Y))"
    assert run(goal) == "1"


def test_own_definitions_win_and_leave_the_library_working(run):
    program = """
        msort(_, mine). select(_, _, mine). memberchk(_, _) :- fail. ignore(_) :- write(own).
        p :- msort([], A), selectchk(a, [a, b], B), subtract([a, b], [a], C), ignore(fail), write([A, B, C]).
    """
    assert run("p", program) == "own[mine,[b],[b]]"


@pytest.mark.parametrize("clause", ["append(a, b, c).", "write(_).", "a, b."])
def test_reserved_names_are_refused(run, clause):
    with pytest.raises(PrologError, match=r"<text>:2: .* is built in"):
        run("true", "\n" + clause)


def test_what_only_matters_to_learning_is_ignored(run):
    program = ":- set_prism_flag(restart, 5). :- table p/0. :- p_table p/0, q/1. :- p_not_table q/1. p."
    assert run("p, write(ok)", program) == "ok"


def test_a_loop_variable_is_its_own(run):
    assert run("p", "p :- I = x, foreach(I in 1..2, write(I)), write(I).") == "12x"


def test_a_loop_may_read_the_list_that_it_is_writing(run):
    program = """
        fib(0, _, []) :- !.
        fib(N, [A, B|Rest], [C|Cs]) :- C is A + B, M is N - 1, fib(M, [B|Rest], Cs).
        copy([], _, []).
        copy([X|Xs], [_|_], [X|Ys]) :- copy(Xs, [a], Ys).
    """
    assert run("fib(5, [1, 1|T], T), write(T)", program) == "[2,3,5,8,13]"
    assert run("copy([1, 2], L, L), write(L)", program) == "[1,2]"


def test_a_table_of_facts_is_searched_by_any_argument(run):
    facts = "".join(f"f({n}, k{n % 7}, [a, {n}]). " for n in range(300)) + "f(_, any, _)."
    goal = (
        "findall(K, f(8, K, _), A), findall(K, f(_, K, [a, 9]), B), findall(K, f(8.0, K, _), C), write(A/B/C)"
    )
    assert run(goal, facts) == "[k1,any]/[k2,any]/[any]"


def test_a_cut_in_a_branch_of_a_simple_loop(run):
    program = "signs([], []). signs([X|Xs], [S|Ss]) :- ( X > 0 -> S = up, ! ; S = down ), signs(Xs, Ss)."
    goal = "findall(N-L, ( member(N, [1, 0]), signs([N, 2], L) ), All), write(All)"
    assert run(goal, program) == "[1-[up,up],0-[down,up]]"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("foreach(I in 10.. -3..1, write(I)), foreach(_ in 1..0, fail)", "10741"),
        ("foreach(A-B in [1-2, x, 3-4], J in A..B, write(J))", "1234"),
        ("foreach(A-B in [1-2, x, 3-4], ac(S, 0), S^1 is S^0 + A * B), write(S)", "14"),
        ("foreach(I in 1..4, [ac(S, 0), ac(P, 1)], (S^1 is S^0 + I, P^1 is P^0 * I)), write(S/P)", "10/24"),
        ("S = 6, foreach(I in 1..3, ac(S, 0), S^1 is S^0 + I), write(S)", "6"),
        ("( foreach(I in 1..2, _Shared = I) -> write(yes) ; write(no) )", "no"),
        ("findall(A/B, foreach(X in [A, B], member(X, [0, 1])), L), write(L)", "[0/0,0/1,1/0,1/1]"),
        ("L @= [R : I in 1..2, [R], R @= [I * J : J in 1..I]], write(L)", "[[1*1],[2*1,2*2]]"),
        ("L @= [X:Y : X in [a], Y in 1..3, Y > 1], write(L)", "[a:2,a:3]"),
        ("R = 1..3, foreach(I in R, write(I)), H = (J in [a]), foreach(H, write(J))", "123a"),
        (
            "findall(K-L, setof(X, Y^(member(X-Y, [3-1, 1-3, 2-2]), K is Y mod 2), L), G), write(G)",
            "[0-[2],1-[1,3]]",
        ),
        ("findall(L, bagof(N, member(N-_K, [1-X, 2-1, 3-X, 4-1.0]), L), G), write(G)", "[[1,3],[4],[2]]"),
    ],
)
def test_loops_and_groups_compiled_or_not(run, body, expected):
    assert run("p", f"p :- {body}.") == run(body) == expected


def test_the_compiler_s_own_predicates_are_hidden(run):
    assert run("p", "p :- foreach(_ in [a], true), forall(current_predicate(P), write(P)).") == "p/0"


def test_an_inner_loop_may_reuse_a_name(run):
    assert run("p", "p :- foreach(I in 1..2, (foreach(I in [a, b], write(I)), write(I))).") == "ab1ab2"


def test_a_dynamic_rule_answers_alike_however_often_it_is_used(run):
    program = ":- dynamic r/3. r(X, f(X, g(1), [Y|_]), Y) :- X \\== Y. r(X, X, same)."
    calls = "( r(1, f(_, _, [2]), Y) ; r(A, f(1, g(2), _), Y) ; r(A, f(3, _, [A]), Y) )"
    goal = f"setof(L, N^A^Y^(between(1, 300, N), findall(Y, {calls}, L)), All), write(All)"
    assert run(goal, program) == "[[2,same,same]]"


def test_a_memo_is_found_by_several_arguments_at_once(run):
    program = """
        :- dynamic known/3.
        ways(_, 0, 1) :- !.
        ways(N, N, 1) :- !.
        ways(N, K, W) :- known(N, K, W), !.
        ways(N, K, W) :- M is N - 1, J is K - 1, ways(M, K, A), ways(M, J, B),
            W is A + B, assertz(known(N, K, W)).
    """
    goal = "ways(100, 50, W), assertz(known(_, 40, any)), findall(V, known(41, 40, V), L), write(W/L)"
    assert run(goal, program, limits=Limits(max_steps=60_000)) == f"{math.comb(100, 50)}/[41,any]"


def test_memberchk_finds_the_first_pair_that_unifies(run):
    goal = "K = b, memberchk(b-X, [a-1, 1-2, f(b), K-3, b-4]), memberchk(1-Y, [1.0-a, 2-b, _-c]), write(X/Y)"
    assert run(goal) == "3/c"


def test_a_grammar_rule_may_push_back(run):
    assert run("phrase(peek(X), [a, b], Rest), write(X/Rest)", "peek(X), [X] --> [X].") == "a/[a,b]"
