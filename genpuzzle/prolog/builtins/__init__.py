"""The builtins, by subject. Importing a module enters its predicates in the table."""

from genpuzzle.prolog.builtins import (  # noqa: F401
    atoms,
    comparison,
    control,
    database,
    finite_domains,
    inspection,
    lists,
    loops,
    output,
    sampling,
    solutions,
    sorted_terms,
    system,
)
from genpuzzle.prolog.registry import BUILTINS

__all__ = ["BUILTINS"]
