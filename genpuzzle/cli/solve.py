"""`genpuzzle solve`: judge a sheet as a player sees it."""

from pathlib import Path

import click

from genpuzzle.cli.options import FILE


@click.command("solve")
@click.argument("path", metavar="PUZZLE.json", type=FILE)
def command(path: Path) -> int:
    """Solve a puzzle from its sheet alone.

    Prints unique, ambiguous, impossible or undecided, and then the answer or two rival answers.
    The exit status is 0 only for unique.
    """
    from genpuzzle.puzzle.storage import solve_file
    from genpuzzle.puzzle.verdict import Outcome

    verdict = solve_file(path)
    click.echo("\n".join([verdict.outcome, *verdict.answers]))
    return int(verdict.outcome is not Outcome.UNIQUE)
