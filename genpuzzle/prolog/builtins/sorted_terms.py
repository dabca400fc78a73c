"""Terms as arrays"""

from bisect import insort
from typing import Any

from genpuzzle.prolog.arguments import integer, number
from genpuzzle.prolog.errors import type_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.registry import Interpreter, function
from genpuzzle.prolog.terms import NIL, deref


def _array(term: Any) -> tuple[Any, ...]:
    if type(term) is not tuple and type(term := deref(term)) is not tuple:
        raise type_error("compound", term)
    return term


@function("args_around/4")
def args_around(m: Interpreter, position: Any, term: Any, count: Any) -> Any:
    """`args_around(N, Term, Count, Before-After)`: the Count arguments on each side of the Nth, as two lists
    in the order of Term. Fails if there are fewer."""
    position, term, count = integer(position), _array(term), integer(count)
    if not 0 <= count < position < len(term) - count:
        return None
    before: Any = NIL
    after: Any = NIL
    for step in range(count):
        before, after = [term[position - 1 - step], before], [term[position + count - step], after]
    return "-", before, after


@function("replace_sorted/4")
def replace_sorted(m: Interpreter, position: Any, term: Any, new: Any) -> Any:
    """`replace_sorted(N, Term0, X, Term)`: the arguments of Term0 are numbers in ascending order. Term has
    X in place of the Nth, moved to where it keeps them so."""
    position, term, new = integer(position), _array(term), number(new)
    if not 0 < position < len(term):
        return None
    reserve(len(term))
    parts = list(term)
    del parts[position]
    try:
        insort(parts, new, 1)
    except TypeError:  # some argument is a variable, perhaps bound to a number
        insort(parts, new, 1, key=number)
    return tuple(parts)
