"""The errors that users are meant to see."""

from collections.abc import Iterable


class GenpuzzleError(Exception):
    """Bad input: what is wrong, and what to do about it."""

    exit_status = 2

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem, hint)
        self.problem = problem
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.problem}\nhint: {self.hint}" if self.hint else self.problem


class NoResultError(GenpuzzleError):
    """The input was sound, but a bounded effort gave nothing."""

    exit_status = 1


def unknown(kind: str, name: str, known: Iterable[str]) -> GenpuzzleError:
    """The error for a name that is none of `known`, with the nearest as its hint."""
    from difflib import get_close_matches

    names = sorted(known)
    nearest = get_close_matches(name.lower(), names, n=1)
    hint = f'did you mean "{nearest[0]}"?' if nearest else f"choose from {', '.join(names)}"
    return GenpuzzleError(f'unknown {kind} "{name}"', hint)
