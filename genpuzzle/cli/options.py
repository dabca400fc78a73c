"""The options that making and rendering share, and how they become a style and an output."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
FOLDER = click.Path(file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


def choice(*names: str) -> click.Choice[str]:
    return click.Choice(names, case_sensitive=False)


def name(text: str) -> str:
    """An option's type: a name that may be typed in any case."""
    return text.strip().lower()


def print_options(default_formats: str) -> Callable[[Command], Command]:
    """Those for a style have no default here, so that `render` can tell which were given."""
    options = [
        click.option("--title", help="The heading of the players' pages."),
        click.option("--lang", type=name, metavar="CODE", help="en (default), da, de, es, fr or it."),
        click.option("--paper", type=choice("a4", "letter", "a3"), help="Default: a4."),
        click.option("--black-and-white/--colour", default=None, help="Print without tints, or with."),
        click.option("--mrna/--no-mrna", default=None, help="Add an mRNA row and a codon table with U."),
        click.option("--hints/--no-hints", default=None, help="Add hint cards, on paper and in the browser."),
        click.option("--lesson-plan/--no-lesson-plan", default=None, help="Add a one-page lesson plan."),
        click.option(
            "--dice/--no-dice", default=None, help="Motif game: add a page of Gibbs steps with dice."
        ),
        click.option(
            "--auto-translate/--no-auto-translate", default=None, help="In the browser, fill in the frames."
        ),
        click.option(
            "--format",
            default=default_formats,
            metavar="LIST",
            help=f"Any of pdf,tex,json,html,fasta. Default: {default_formats}.",
        ),
        click.option(
            "--engine", type=choice("typst", "latex"), help="What makes the PDF. Default: the built-in typst."
        ),
        click.option("--templates", type=FOLDER, help="Your own templates and wording; see init."),
        click.option(
            "-o", "--output", type=FOLDER, default=".", help="The folder to write to. Default: this one."
        ),
        click.option("--force", is_flag=True, help="Overwrite existing files."),
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def given_fields(struct: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, among the fields of `Settings` or `Style`."""
    return {
        field: str(value) if isinstance(value, Path) else value
        for field in struct.__struct_fields__
        if (value := options[field]) is not None
    }


def output_options(options: dict[str, Any]) -> dict[str, Any]:
    """The arguments of `Output` beside the count and the style."""
    named = {key: options[key] for key in ("engine", "templates", "force")}
    return {"folder": options["output"], "formats": options["format"], **named}


def report_written(paths: list[Path], folder: Path) -> None:
    names = [path.name for path in paths if path.parent == folder]
    if folders := {path.parent for path in paths} - {folder}:
        names.append(f"{len(folders)} puzzle folders")
    click.echo(f"wrote {', '.join(names)}" + (f" in {folder}" if folder != Path() else ""))
