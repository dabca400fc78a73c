"""The ways of writing outcomes and their probabilities."""

import math
from typing import Any

from genpuzzle.prolog.arguments import items, number
from genpuzzle.prolog.arithmetic import total
from genpuzzle.prolog.errors import domain_error, instantiation_error
from genpuzzle.prolog.limits import reserve
from genpuzzle.prolog.terms import CELL_BYTES, NIL, copy, deref, is_a, is_ground, operands

TOLERANCE = 1e-12


def outcomes(term: Any) -> list[Any]:
    """The items of a ground list, with ranges such as `1-10` and `0-20@5` expanded."""
    listed = items(term)
    if set(map(type, listed)) <= {int, str}:
        return listed
    expanded: list[Any] = []
    for item in listed:
        span, step = (deref(item[1]), deref(item[2])) if is_a(item, "@", 2) else (item, 1)
        low, high = (deref(span[1]), deref(span[2])) if is_a(span, "-", 2) else (None, None)
        if type(low) is int and type(high) is int and type(step) is int and step > 0:
            reserve((high - low) // step * CELL_BYTES)
            expanded += range(low, high + 1, step)
        elif is_ground(item):
            expanded.append(copy(item))
        else:
            raise instantiation_error("an outcome holds an unbound variable")
    return expanded


def weights(term: Any, count: int, *, for_switch: bool) -> list[Any]:
    """The weights of `count` outcomes.

    A switch takes any list as it is, and normalises the rest. `random_select` does the opposite: it
    insists that a list sums to 1, and leaves the rest unnormalised.
    """
    term = deref(term)
    if term == "uniform":
        return [1 / count if for_switch else 1] * count
    is_list = type(term) is list or term == NIL
    is_ratio = is_a(term, ":", 2)
    if not (is_list or is_ratio or is_a(term, "+", 2) or type(term) in (int, float)):
        raise domain_error("distribution", term, hint="write [0.2,0.8], 0.2+0.8, 1:4 or uniform")
    found = items(term) if is_list else operands(term, ":" if is_ratio else "+")
    if not set(map(type, found)) <= {int, float}:
        found = [number(weight) for weight in found]
    if len(found) != count:
        raise domain_error("distribution", term, f"there are {count} outcomes but {len(found)} probabilities")
    mass = total(found)
    if min(found) < 0 or not math.isfinite(mass) or (is_ratio and not mass):
        raise domain_error("distribution", term, "probabilities must not be negative, or all zero")
    if is_ratio:
        return [weight / mass for weight in found] if for_switch else found
    if abs(mass - 1) > TOLERANCE and not (is_list and for_switch):
        hint = "divide each by their sum, or write a ratio such as 1:4"
        raise domain_error("distribution", term, f"the probabilities sum to {mass!r}, not to 1", hint)
    return found
