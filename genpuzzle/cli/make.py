"""`genpuzzle`: make puzzles."""

import click

from genpuzzle import __version__
from genpuzzle.cli.group import LazyGroup


@click.command(cls=LazyGroup)
@click.version_option(__version__)
def command() -> None:
    """Make printable bioinformatics puzzles."""
