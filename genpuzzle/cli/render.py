"""`genpuzzle render`: print a saved puzzle again."""

from pathlib import Path
from typing import Any

import click

from genpuzzle.cli.options import given_fields, output_options, print_options, report_written
from genpuzzle.cli.progress import progress_bar


@click.command("render")
@click.argument("paths", metavar="PUZZLE.json...", nargs=-1, required=True, type=click.Path(path_type=Path))
@print_options("pdf,tex")
def command(paths: tuple[Path, ...], **options: Any) -> None:
    """Print a saved puzzle or class set again.

    It keeps its title, language and paper unless you give others. Several files, or the folder of a
    class set, are printed as one set.

    \b
    Examples:
      genpuzzle render puzzle.json --paper a3 --lang fr -o large
      genpuzzle render lesson --hints -o with-hints
    """
    from msgspec.structs import replace

    from genpuzzle.puzzle.storage import load
    from genpuzzle.sheets.formats import saved_puzzles
    from genpuzzle.sheets.output import Output

    files = [file for path in paths for file in saved_puzzles(path)]
    first = load(files[0])
    style = replace(first.style, **given_fields(first.style, options))
    output = Output(count=len(files), style=style, **output_options(options))
    with progress_bar("printing") as report:
        written = output.write([first, *map(load, files[1:])], None, report)
    report_written(written, output.folder)
