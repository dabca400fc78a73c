"""Unification, comparison and arithmetic"""

import operator
from collections.abc import Callable
from typing import Any

from genpuzzle.prolog import order
from genpuzzle.prolog.arguments import atom, natural
from genpuzzle.prolog.arithmetic import evaluate
from genpuzzle.prolog.errors import domain_error
from genpuzzle.prolog.limits import PACE
from genpuzzle.prolog.registry import Interpreter, test
from genpuzzle.prolog.terms import Var, deref, parts, subterms

RELATIONS = {"<": operator.lt, ">": operator.gt, "=<": operator.le, ">=": operator.ge}


@test("=/2", reserved=True)
def unify(m: Interpreter, left: Any, right: Any) -> bool:
    """Unifies two terms."""
    return m.unify(left, right)


@test("\\=/2", reserved=True)
def differ(m: Interpreter, left: Any, right: Any) -> bool:
    """The terms do not unify."""
    return not m.unifiable(left, right)


@test("unify_with_occurs_check/2")
def unify_soundly(m: Interpreter, left: Any, right: Any) -> bool:
    """Unifies two terms, unless that would make a cyclic one."""
    pending = [(left, right)]
    while pending:
        left, right = map(deref, pending.pop())
        if type(left) is not Var:
            left, right = right, left
        if type(left) in (tuple, list) and type(right) is type(left):
            (name, ones), (other_name, others) = parts(left), parts(right)
            if (name, len(ones)) != (other_name, len(others)):
                return False
            pending += zip(ones, others)
            next(PACE)
        elif left is not right and (
            any(part is left for part in subterms(right)) or not m.unify(left, right)
        ):
            return False
    return True


@test("==/2", reserved=True)
def identical(m: Interpreter, left: Any, right: Any) -> bool:
    """The terms are identical."""
    return order.identical(left, right)


@test("\\==/2", reserved=True)
def not_identical(m: Interpreter, left: Any, right: Any) -> bool:
    """The terms are not identical."""
    return not order.identical(left, right)


@test("compare/3", reserved=True)
def compare(m: Interpreter, result: Any, left: Any, right: Any) -> bool:
    """`compare(Order, A, B)`: Order is `<`, `=` or `>`, in the standard order."""
    if type(deref(result)) is not Var and atom(result) not in ("<", "=", ">"):
        raise domain_error("order", result)
    return m.unify("=><"[order.compare(left, right)], result)


def _on_terms(relation: Callable[[Any, Any], bool]) -> Callable[..., bool]:
    def holds(m: Interpreter, left: Any, right: Any) -> bool:
        """Compares two terms in the standard order."""
        return relation(order.compare(left, right), 0)

    return holds


def _on_values(relation: Callable[[Any, Any], bool]) -> Callable[..., bool]:
    def holds(m: Interpreter, left: Any, right: Any) -> bool:
        """Compares the values of two expressions."""
        return relation(evaluate(left), evaluate(right))

    return holds


for _name, _relation in RELATIONS.items():
    test(f"@{_name}/2", reserved=True)(_on_terms(_relation))
for _name, _relation in {**RELATIONS, "=:=": operator.eq, "=\\=": operator.ne}.items():
    test(f"{_name}/2", reserved=True)(_on_values(_relation))


@test("is/2", reserved=True)
def is_(m: Interpreter, result: Any, expression: Any) -> bool:
    """Evaluates an expression."""
    return m.unify(evaluate(expression), result)


@test("succ/2")
def successor(m: Interpreter, before: Any, after: Any) -> bool:
    """Two natural numbers in a row. Either may be unbound."""
    if type(deref(before)) is not Var:
        return m.unify(natural(before) + 1, after)
    return natural(after) > 0 and m.unify(natural(after) - 1, before)
