"""`genpuzzle compare`: compare read placement strategies."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from genpuzzle.cli.progress import progress_bar

EXAMPLES = """\b
Examples:
  genpuzzle compare
  genpuzzle compare --strategy gibbs,constraint --length 40,200,1000 --plot cost.png
  genpuzzle compare --strategy soft_msw --no-restarts --runs 10
  genpuzzle compare --length 12 --read-length 5 --min-overlap 2 --max-reads 7 --runs 1000
"""


def listed(flag: str, name: str, kind: type, help: str, default: str = "") -> Callable[[Any], Any]:
    """An option that may be repeated, or given several values with commas between."""

    def split(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> list[Any]:
        parts = [part.strip() for text in texts for part in text.split(",")]
        return [click.types.convert_type(kind).convert(part, option, context) for part in parts]

    return click.option(
        flag,
        name,
        multiple=True,
        callback=split,
        default=[default] if default else [],
        show_default=bool(default),
        metavar="N,..." if kind is int else "NAME,...",
        help=help,
    )


@click.command(epilog=EXAMPLES, context_settings={"show_default": True})
@listed("--strategy", "strategies", str, "Strategies to compare.  [default: all]")
@listed("--length", "lengths", int, "Bases on the board.", "40")
@listed("--read-length", "read_lengths", int, "Bases in a read.", "10")
@listed("--min-depth", "min_depths", int, "Reads over every column.", "2")
@listed("--min-overlap", "min_overlaps", int, "Bases shared by neighbouring reads; the paper has 0.", "4")
@listed("--max-reads", "caps", int, "Cap on reads.  [default: 15, growing with the board]")
@click.option("--runs", default=100, metavar="N", help="Runs of each strategy on each board.")
@click.option("--budget", default=100_000, metavar="N", help="Draws that one run may spend.")
@click.option("--no-restarts", is_flag=True, help="Let soft_msw backtrack without a bound, and thrash.")
@click.option("--seed", type=int, metavar="N", help="Seed of all runs.  [default: a fresh one]")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes to use.  [default: all cores]"
)
@click.option(
    "--rules", type=Path, metavar="DIR", help="Your own rules; each DIR/strategies/NAME.pl is a strategy."
)
@click.option(
    "--format",
    "output",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
    help="What to print.",
)
@click.option("--layouts", type=Path, metavar="FILE", help="Write one JSON line for each success.")
@click.option(
    "--plot", type=Path, metavar="FILE", help="Draw cost, read counts and depth as PNG, SVG or PDF."
)
@click.option("--force", is_flag=True, help="Overwrite existing files.")
def command(
    strategies: list[str],
    runs: int,
    budget: int,
    no_restarts: bool,
    seed: int | None,
    jobs: int | None,
    rules: Path | None,
    output: str,
    layouts: Path | None,
    plot: Path | None,
    force: bool,
    **board_options: list[int],
) -> None:
    """Compare read placement strategies.

    A run restarts a strategy until it gives a valid layout or has spent its budget of draws. Every board
    option takes a list, and every combination is tried.
    """
    from genpuzzle.errors import GenpuzzleError
    from genpuzzle.files import check_writable, write_files
    from genpuzzle.lab.comparison import compare
    from genpuzzle.lab.export import as_csv, as_json, layout_lines
    from genpuzzle.lab.sweep import sweep
    from genpuzzle.lab.table import as_table
    from genpuzzle.puzzle.rulebook import fresh_seed

    boards = sweep(**board_options)
    check_writable(filter(None, (layouts, plot)), force=force)
    if plot:
        from genpuzzle.lab import plot as plotting

        plot_format = plotting.plot_format(plot)
        if layouts and layouts.resolve() == plot.resolve():
            raise GenpuzzleError(f"--layouts and --plot both name {plot}", "give each a file of its own")
    with progress_bar("Placing reads") as report:
        comparison = compare(
            boards,
            strategies,
            runs=runs,
            seed=fresh_seed() if seed is None else seed,
            budget=budget,
            restarts=not no_restarts,
            rules=rules,
            cores=jobs,
            report=report,
        )
    files = {layouts: layout_lines(comparison).encode()} if layouts else {}
    if plot:
        files[plot] = plotting.plot(comparison.summaries, plot_format)
    write_files(files, force=force)
    click.echo({"table": as_table, "json": as_json, "csv": as_csv}[output](comparison), nl=False)
