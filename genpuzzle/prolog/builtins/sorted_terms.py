"""Terms as sorted arrays"""

from bisect import insort
from typing import Any

from genpuzzle.prolog.arguments import integer, number
from genpuzzle.prolog.errors import type_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.registry import Interpreter, function
from genpuzzle.prolog.terms import deref


@function("replace_sorted/4")
def replace_sorted(m: Interpreter, position: Any, term: Any, new: Any) -> Any:
    """`replace_sorted(N, Term0, X, Term)`: the arguments of Term0 are numbers in ascending order. Term has
    X in place of the Nth, moved to where it keeps them so."""
    position, new = integer(position), number(new)
    if type(term) is not tuple and type(term := deref(term)) is not tuple:
        raise type_error("compound", term)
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
