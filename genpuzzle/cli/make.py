"""`genpuzzle`: make a puzzle or a class set."""

import time
from itertools import cycle, islice
from typing import Any

import click
from click.core import ParameterSource

from genpuzzle import __version__
from genpuzzle.cli.config import apply_config
from genpuzzle.cli.group import LazyGroup
from genpuzzle.cli.options import (
    FILE,
    FOLDER,
    choice,
    given_fields,
    name,
    output_options,
    print_options,
    report_written,
)
from genpuzzle.cli.progress import progress_bar, show_trace

EXAMPLES = """\b
Examples:
  genpuzzle --word GENE
  genpuzzle --word "stem cell" --level easy --lang de -o stem
  genpuzzle --words words.txt --hints --lesson-plan -o class
  genpuzzle --game variants --count 8 -o variants
  genpuzzle check puzzle.json GENE
"""


@click.command(
    cls=LazyGroup,
    invoke_without_command=True,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option("--word", help="The secret word, 2 to 30 letters. Default: one from a built-in list.")
@click.option("--words", type=FILE, help="A class set with a puzzle for each line of this file.")
@click.option("--count", type=int, help="A class set of this many different puzzles.")
@click.option("--level", type=choice("easy", "medium", "hard"), help="Default: medium.")
@click.option(
    "--game", type=name, metavar="NAME", help="assembly (default), variants, paired, splicing or motif."
)
@click.option("--dna", type=FILE, help="Assemble your own sequence, from a FASTA file.")
@click.option(
    "--seed", type=int, help="The same seed and options give the same puzzle. Default: a fresh one."
)
@click.option("--length", type=int, help="Bases on the board. Default: 40, or what the word needs.")
@click.option("--read-length", type=int, help="Bases on a strip. Default: 10, more on long boards.")
@click.option("--min-depth", type=int, help="Strips over every column. Default: 2.")
@click.option("--min-overlap", type=int, help="Bases that neighbouring strips share. Default: 4.")
@click.option(
    "--max-reads", type=int, help="The cap on strips; gibbs uses them all. Default: 15, or as needed."
)
@click.option("--error-rate", type=float, help="The share of misread bases. Default: 0.05.")
@click.option(
    "--mutations", metavar="LO-HI", help="Letters changed in the story's protein. Default: a third."
)
@click.option("--invent-codons", is_flag=True, help="Lend B, J, X and Z a spare codon each.")
@click.option(
    "--strategy",
    type=str.strip,
    metavar="NAME",
    help="How reads are placed: gibbs (default), adaptive, soft_msw, msw, constraint or your own.",
)
@click.option("--rules", type=FOLDER, help="Your own rule files; see init.")
@click.option("--trace", is_flag=True, help="Show each draw of the rules with its odds, and each retry.")
@print_options("pdf,tex,json")
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes for a class set. Default: all cores."
)
@click.option(
    "--config",
    type=FILE,
    is_eager=True,
    expose_value=False,
    callback=apply_config,
    help="Read options from a TOML file.",
)
@click.version_option(__version__)
@click.pass_context
def command(context: click.Context, /, **options: Any) -> None:
    """Make printable bioinformatics puzzles, each proven to have one answer.

    Players assemble DNA from cut-out reads, find the gene and translate it into a secret word.
    """
    typed = {key for key in options if context.get_parameter_source(key) is ParameterSource.COMMANDLINE}
    if context.invoked_subcommand:
        if typed or context.default_map:
            raise click.UsageError(f"options go after {context.invoked_subcommand}, not before it")
        return
    if options["word"] is not None and options["words"]:
        if len(typed & {"word", "words"}) != 1:
            raise click.UsageError("give --word or --words, not both")
        options["words" if "word" in typed else "word"] = None  # the command line wins over a settings file
    _make(options)


def _make(options: dict[str, Any]) -> None:
    began = time.perf_counter()
    from msgspec.structs import replace

    from genpuzzle.puzzle.board import check_range
    from genpuzzle.puzzle.game import find_game
    from genpuzzle.puzzle.generate import MAX_COUNT, generate_set
    from genpuzzle.puzzle.rulebook import fresh_seed
    from genpuzzle.puzzle.settings import Settings, Style
    from genpuzzle.puzzle.words import read_words, spell
    from genpuzzle.sheets.formats import files_left_over
    from genpuzzle.sheets.output import Output

    settings = Settings(**given_fields(Settings, options))
    words = read_words(options["words"]) if options["words"] else [settings.word]
    count = len(words) if options["count"] is None else options["count"]
    check_range("--count", count, 1, MAX_COUNT)
    orders = [replace(settings, word=word) for word in islice(cycle(words), count)]
    seed = fresh_seed() if options["seed"] is None else options["seed"]
    style, trace = Style(**given_fields(Style, options)), show_trace if options["trace"] else None
    find_game(settings.game)  # a mistyped name matters more than a file in the way
    output = Output(count=count, style=style, **output_options(options))
    with progress_bar("making") as report:
        runs = generate_set(orders, seed, lang=style.lang, cores=options["jobs"], report=report, trace=trace)
    with progress_bar("printing") as report:
        written = output.write([run.puzzle for run in runs], options["jobs"], report)

    for word in dict.fromkeys(words[:count]):
        if word and spell(word) != word.upper():
            click.echo(f'"{word}" is spelled {spell(word)}')
    if count < len(words):
        click.echo(f"warning: --count {count} leaves out {len(words) - count} of the words", err=True)
    if stale := [str(path) for path in files_left_over(output.folder, written)]:
        listed = ", ".join(stale[:6]) + ", ..." * (len(stale) > 6)
        click.echo(f"warning: from an earlier run, and left as they were: {listed}", err=True)
    report_written(written, output.folder)
    game = find_game(runs[0].puzzle.game)
    figures = {
        **({"strategy": settings.strategy} if "strategy" in game.options else {}),
        "seed": seed,
        "reads": sum(len(game.sequences(run.puzzle.sheet)) for run in runs),
        **{field: sum(getattr(run, field) for run in runs) for field in ("attempts", "draws", "backtracks")},
        "time": f"{time.perf_counter() - began:.2f} s",
    }
    click.echo(", ".join(f"{field} {value}" for field, value in figures.items()))
