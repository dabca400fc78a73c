"""Evaluating arithmetic. Python's ArithmeticError becomes an ISO error in the machine."""

import math
import operator
import time
from collections.abc import Callable
from typing import Any

from genpuzzle.prolog.arguments import integer, items
from genpuzzle.prolog.errors import evaluation_error, instantiation_error, type_error
from genpuzzle.prolog.limits import PACE, Exceeded, current_limits, reserve
from genpuzzle.prolog.terms import NIL, Var, deref, parts

BITS_PER_DIGIT = math.log2(10)
MAX_RECURSION = 8
COMPARISONS = {"=:=": "==", "=\\=": "!=", "<": "<", ">": ">", "=<": "<=", ">=": ">="}


def _allow_bits(bits: float) -> None:
    if bits > 1000:
        if bits > current_limits().max_digits * BITS_PER_DIGIT + 1:
            raise Exceeded("max_digits")
        reserve(int(bits))  # a bit of a product costs about as much time as a byte of a list


def in_range(number: Any) -> Any:
    if type(number) is int:
        _allow_bits(number.bit_length())
    elif not math.isfinite(number):
        raise OverflowError
    return number


def _divide_to_zero(left: Any, right: Any) -> int:
    quotient = abs(integer(left)) // abs(integer(right))
    return quotient if (left < 0) == (right < 0) else -quotient


def _power(base: Any, exponent: Any) -> Any:
    if type(base) is int and type(exponent) is int and exponent >= 0:
        if abs(base) > 1:
            _allow_bits(min(exponent, 2**63) * math.log2(abs(base)))
        return base**exponent
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    return _real(math.pow)(base, exponent)


def _shift_left(left: Any, right: Any) -> int:
    number, places = integer(left), integer(right)
    if places < 0 or not number:
        return number >> abs(places)
    _allow_bits(number.bit_length() + places)
    return number << places


def _round(number: Any) -> int:
    whole = math.trunc(number)
    return int(whole + int(_sign(number)) * (abs(number - whole) >= 0.5))


def _sign(number: Any) -> Any:
    return type(number)((number > 0) - (number < 0))


def _on_integers(function: Callable[[int, int], int]) -> Callable[[Any, Any], int]:
    return lambda left, right: function(integer(left), integer(right))


def _real(function: Callable[..., Any]) -> Callable[..., Any]:
    def defined(*numbers: Any) -> Any:
        try:
            return function(*numbers)
        except ValueError:
            raise evaluation_error("undefined") from None

    return defined


FUNCTIONS: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): lambda left, right: in_range(left * right),
    ("/", 2): operator.truediv,
    ("//", 2): _divide_to_zero,
    ("rem", 2): lambda left, right: left - right * _divide_to_zero(left, right),
    ("div", 2): _on_integers(operator.floordiv),
    ("mod", 2): _on_integers(operator.mod),
    ("gcd", 2): _on_integers(math.gcd),
    ("/\\", 2): _on_integers(operator.and_),
    ("\\/", 2): _on_integers(operator.or_),
    ("xor", 2): _on_integers(operator.xor),
    ("<<", 2): _shift_left,
    (">>", 2): lambda number, places: _shift_left(number, -integer(places)),
    ("**", 2): _power,
    ("min", 2): min,
    ("max", 2): max,
    ("atan", 2): math.atan2,
    ("atan2", 2): math.atan2,
    ("log", 2): _real(lambda base, number: math.log(number) / math.log(base)),
    ("-", 1): operator.neg,
    ("+", 1): operator.pos,
    ("\\", 1): lambda number: ~integer(number),
    ("abs", 1): abs,
    ("sign", 1): _sign,
    ("float", 1): float,
    ("round", 1): _real(_round),
    ("integer", 1): _real(math.trunc),
    ("truncate", 1): _real(math.trunc),
    ("floor", 1): _real(math.floor),
    ("ceiling", 1): _real(math.ceil),
    ("float_integer_part", 1): lambda number: math.modf(number)[1],
    ("float_fractional_part", 1): lambda number: math.modf(number)[0],
    **{
        (name, 1): _real(getattr(math, name))
        for name in ("sqrt", "exp", "log", "log2", "sin", "cos", "tan", "asin", "acos", "atan")
    },
    ("pi", 0): lambda: math.pi,
    ("e", 0): lambda: math.e,
    ("inf", 0): lambda: math.inf,
    ("epsilon", 0): lambda: math.ulp(1),
    ("cputime", 0): time.process_time,
}


def total(numbers: Any) -> Any:
    """Added left to right. Python's `sum` rounds floats differently from one version to the next."""
    result = 0
    for number in numbers:
        result += number
    return result


def _extreme(choose: Callable[[Any], Any]) -> Callable[..., Any]:
    return _real(lambda *numbers: choose(numbers))


OVER_LISTS: dict[str, Callable[..., Any]] = {
    "sum": lambda *numbers: total(numbers),
    "min": _extreme(min),
    "max": _extreme(max),
}


def evaluate(term: Any, depth: int = 0) -> Any:
    while type(term) is Var:
        term = term.ref
    if type(term) is int or type(term) is float:
        return term
    if (
        type(term) is tuple
        and len(term) == 3
        and depth < MAX_RECURSION
        and (key := (term[0], 2)) in FUNCTIONS
    ):
        return FUNCTIONS[key](evaluate(term[1], depth + 1), evaluate(term[2], depth + 1))
    return _evaluate_without_recursion(term)


def _evaluate_without_recursion(term: Any) -> Any:
    numbers: list[Any] = []
    pending = [term]
    for _ in PACE:
        if not pending:
            break
        term = pending.pop()
        while type(term) is Var:
            term = term.ref
        if type(term) is int or type(term) is float:
            numbers.append(term)
        elif type(term) is _Application:
            first = len(numbers) - term.arity
            numbers[first:] = [term.function(*numbers[first:])]
        else:
            function, arguments = _operation(term)
            pending.append(_Application(function, len(arguments)))
            pending += reversed(arguments)
    return numbers[0]


class _Application:
    __slots__ = ("arity", "function")

    def __init__(self, function: Callable[..., Any], arity: int) -> None:
        self.function = function
        self.arity = arity


def _operation(term: Any) -> tuple[Callable[..., Any], Any]:
    if term is None:
        raise instantiation_error("arithmetic met an unbound variable")
    name, arguments = parts(term)
    if function := FUNCTIONS.get((name, len(arguments))):
        return function, arguments
    if name in OVER_LISTS and len(arguments) == 1:
        return OVER_LISTS[name], items(arguments[0])
    if type(term) is list and deref(term[1]) == NIL:
        return operator.pos, term[:1]
    raise type_error("evaluable", ("/", name, len(arguments)), "write a power with **" if name == "^" else "")
