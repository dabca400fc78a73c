"""Whatever a predicate is given, it succeeds, fails or raises a Prolog error."""

import io
import random
from contextlib import suppress

import pytest

from genpuzzle.prolog import Engine, Halt, Limits, PrologError
from genpuzzle.prolog.builtins import BUILTINS
from genpuzzle.prolog.database import system_library

ODDITIES = """
    [_, X, X, a, '', [], inf, uniform, '~w~c', '~', '~2f~*c~t~+', user_error, s, 0, 1, 2, -1, 1.5, Huge,
    Less, Inf, f(_), f(a, b), a-1, [a], [1, 2], [a|_], [a|b], [X, X], [[]], [a-1, 2], [0.5, 0.5],
    [1-Huge], "12", 1..3, 1..Huge, X in 1..2, [X : X in [a]], (a, 1), (a :- 1), a/1, p/Huge, true, 1:0,
    1+a, X * X, X + Huge, atom(_), sum(_), max(1, a), ac(X, 0), Constrained, 2 ** Inf, floor(Inf), 1.5 *
    Huge, Inf - Inf, round(Inf - Inf), [Huge, 1.5], [Inf, 1]]
"""
PROGRAM = f"""
values(s, [a, b]).
odd(Picks, Arguments) :-
    Huge is 10 ** 400, Less is -Huge, Inf is inf, Constrained in 0..2,
    maplist(pick({ODDITIES}), Picks, Arguments).
pick(List, Pick, Item) :- length(List, Length), Index is Pick mod Length, nth0(Index, List, Item).
try(Name, Picks) :- odd(Picks, Arguments), Goal =.. [Name|Arguments], findall(Goal, (Goal, !), _).
"""


@pytest.mark.parametrize("seed", range(2))
def test_no_python_error_escapes(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choose = random.Random(seed)
    for name, arity in [*BUILTINS, *system_library()]:
        engine = Engine(1, output=io.StringIO(), limits=Limits(max_steps=5000, max_megabytes=50))
        engine.load(PROGRAM)
        assert engine.succeeds("try(atom, [3])")
        for _ in range(12):
            with suppress(PrologError, Halt):
                engine.first("try(Name, Picks)", Name=name, Picks=choose.choices(range(999), k=arity))
