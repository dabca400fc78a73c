"""`genpuzzle init`: copy the rules, templates and settings out for editing."""

import shlex
from pathlib import Path

import click

from genpuzzle.cli.options import FOLDER


@click.command("init")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--force", is_flag=True, help="Overwrite existing files, and any edits in them.")
def command(folder: Path, force: bool) -> None:
    """Copy the rules, templates and settings into DIR, to edit.

    A file that you delete there comes from the built-in set.

    \b
    Example:
      genpuzzle init mine
      genpuzzle --config mine/settings.toml
    """
    from genpuzzle.files import write_files
    from genpuzzle.resources import editable_files

    files = {folder / name: path.read_bytes() for name, path in editable_files().items()}
    write_files(files, force=force)
    click.echo(f"wrote {len(files)} files in {folder}")
    click.echo(f"edit them, then run: genpuzzle --config {shlex.quote(str(folder / 'settings.toml'))}")
