"""Generated programs give the answers that SWI-Prolog gives, compiled or interpreted."""

import io
import random
import subprocess

import pytest

from genpuzzle.prolog import Engine

SWI_FLAGS = """
:- set_prolog_flag(occurs_check, error).
:- set_prolog_flag(optimise_unify, false).
:- style_check(-singleton).
"""
SHOW = """
show(Goal) :-
    catch(findall(Goal, Goal, All), error(Error, _), failed(Error, All)),
    numbervars(All, 0, _), write(All), nl.
failed(occurs_check(_, _), cyclic) :- !.
failed(_, error).
"""


class Programs:
    """Predicates call only earlier ones, or themselves on a shorter list, so every goal ends."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.known = []

    def variable(self):
        return self.pick("ABCD")

    def term(self, depth=2):
        kinds = ["{v}"] * 6 + ["a", "b", "0", "1", "2", "1.0", "[]", "_"]
        kinds += ["f({t})", "g({t},{u})", "[{t}|{v}]", "[{t},{u}]"] * (depth > 0)
        inner = [self.term(depth - 1) if depth else "" for _ in "tu"]
        return self.pick(kinds).format(v=self.variable(), t=inner[0], u=inner[1])

    def expression(self, depth=2):
        if not depth or self.random.random() < 0.4:
            return self.pick([self.variable(), "0", "1", "2", "3", "(-7)", "5", "(-2)"])
        form = self.pick(
            ["({}+{})", "({}-{})", "({}*{})", "({} // {})", "({} mod {})", "({} rem {})", "({} div {})"]
        )
        return form.format(self.expression(depth - 1), self.expression(depth - 1))

    def goal(self, depth=3):
        kinds = ["{t} = {u}", "{v} = {t}", "{v} = {t}", "{t} \\= {u}", "{v} == {t}", "{v} \\== {t}", "!", "!"]
        kinds += [
            "true",
            "fail",
            "var({v})",
            "nonvar({v})",
            "atomic({v})",
            "member({v},[0,1,2])",
            "member({v},[a,{t}])",
        ]
        kinds += ["(integer({v}) -> {v} > 0 ; true)", "{v} is {e}", "{p}", "{p}", "{p}", "between(1,2,{v})"]
        if depth:
            kinds += ["({g}, {h})"] * 8 + ["({g} ; {h})", "({g} -> {h} ; {i})"] * 4
            kinds += [
                "({g} -> {h})",
                "\\+ ({g})",
                "call(({g}))",
                "once(({g}))",
                "(({g}))",
                "({g} *-> {h} ; {i})",
            ]
            kinds += [
                "findall({t}, ({g}), F), {v} = F",
                "forall(({g}), ({h}))",
                "catch(({g}), error(type_error(_,_),_), fail)",
            ]
        kind = self.pick(kinds)
        goals = {name: self.goal(depth - 1) for name in "ghi" if f"{{{name}}}" in kind}
        call = f"{self.pick(self.known)}({self.term(1)},{self.term(1)})" if self.known else "true"
        text = kind.format(
            v=self.variable(), t=self.term(), u=self.term(), e=self.expression(), p=call, **goals
        )
        return f"({text.replace('F', f'Found{self.random.randrange(10**6)}')})" if "findall" in kind else text

    def predicate(self, name):
        clauses = [
            f"{name}({self.term(1)},{self.term(1)}) :- {self.goal()}." for _ in range(self.pick([1, 2, 3]))
        ]
        self.known.append(name)
        queries = [f"{name}({self.term(1)},{self.term(1)})" for _ in range(3)]
        return clauses, [f"{name}(_,_)", *queries]

    def loop(self, name):
        """The kind of clause that has a fast translation, called in expected and unexpected ways."""
        test = self.pick(["X > N", "X == a", "X \\== N", "X = 1", "integer(X)", "N < 2", "true", "var(X)"])
        item = self.pick(["X", "Y", "f(X)", "N", "a"])
        cut = self.pick(["", ", !"])
        compute = self.pick(["Y is X + N", "Y = X", "Y = g(X,N)", f"({test} -> Y = 1{cut} ; Y is N * 2)"])
        step = self.pick(["M = N", "M is N + 1", "M = X"])
        element = self.pick(["X", "X", "X", "f(X)"])
        forms = [
            f"([{element}|Xs],N,[{item}|Ys]) :- {compute}, {step}",
            f"([{element}|Xs],N,[{item}|Ys]) :- {test}, !, {compute}, {step}",
            f"([{element}|Xs],N,[{item},X|Ys]) :- {compute}, {test}, {step}",
            f"([{element}|Xs],N,Out) :- {compute}, ({test} -> Out = [{item}|Ys] ; Out = Ys), {step}",
            f"([_|Xs],N,Ys) :- X = 0, {test}, {step}",
        ]
        clauses = [f"{name}{self.pick(forms)}, {name}(Xs,M,Ys)." for _ in range(self.pick([1, 1, 2]))]
        clauses.insert(self.pick([0, len(clauses)]), f"{name}([],N,{self.pick(['[]', '[N]', 'N'])}).")
        lists = ["[1,2,3,0]", "[a,1,b]", "[f(1),f(2),f(a)]", "[2,A,1]", "[1,1+1,2.5]", "[1,B]", "[]"]
        outputs = ["_", "_", "A", "B", "[_|_]", "[1,_,_]"]
        return clauses, [f"{name}({items},{self.pick('01A')},{self.pick(outputs)})" for items in lists]


def cases(seed, size):
    clauses, queries = [], []
    for group in range(size):
        programs = Programs(f"{seed} {group}")
        made = [programs.predicate(f"p{group}_{number}") for number in range(3)]
        for more_clauses, more_queries in (*made, programs.loop(f"loop{group}")):
            clauses += more_clauses
            queries += more_queries
    return clauses, queries


@pytest.mark.needs("swipl")
@pytest.mark.parametrize("seed", range(3))
def test_same_answers(seed, tmp_path):
    clauses, queries = cases(seed, 30)
    asserted = "".join(f":- assertz(({clause[:-1]})).\n" for clause in clauses)
    main = "".join(f":- show({query}).\n" for query in queries)
    (tmp_path / "cases.pl").write_text(SWI_FLAGS + SHOW + asserted + main, encoding="utf-8")
    swipl = subprocess.run(
        ["swipl", "-q", "-g", "halt", tmp_path / "cases.pl"], capture_output=True, text=True
    )
    expected = swipl.stdout.splitlines()
    assert len(expected) == len(queries), swipl.stderr
    for program in ("\n".join(clauses), asserted):
        output = io.StringIO()
        engine = Engine(output=output, warn=lambda _: None)
        engine.load(SHOW + program)
        wanted = [(query, answer) for query, answer in zip(queries, expected) if answer != "cyclic"]
        engine.load("".join(f":- show({query}).\n" for query, _ in wanted))
        assert list(zip((query for query, _ in wanted), output.getvalue().splitlines())) == wanted
