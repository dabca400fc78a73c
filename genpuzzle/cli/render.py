"""`genpuzzle render`: print a saved puzzle again."""

from pathlib import Path
from typing import Any

import click

from genpuzzle.cli.options import FILE, given_fields, output_options, print_options, report_written


@click.command("render")
@click.argument("path", metavar="PUZZLE.json", type=FILE)
@print_options("pdf,tex")
def command(path: Path, **options: Any) -> None:
    """Print a saved puzzle again.

    It keeps its title, language and paper unless you give others.

    \b
    Example:
      genpuzzle render puzzle.json --paper a3 --lang fr -o large
    """
    from msgspec.structs import replace

    from genpuzzle.puzzle.storage import load
    from genpuzzle.sheets.output import Output

    puzzle = load(path)
    style = replace(puzzle.style, **given_fields(puzzle.style, options))
    output = Output(count=1, style=style, **output_options(options))
    report_written(output.write([puzzle]), output.folder)
