"""`genpuzzle motif`: find the motif that DNA sequences share."""

import os
import time
from itertools import combinations
from pathlib import Path

import click

from genpuzzle.cli.progress import progress_bar
from genpuzzle.errors import GenpuzzleError
from genpuzzle.files import check_writable, write_files

QUIET_SECONDS = 0.7  # a shorter search shows no progress bar
FILE = click.Path(path_type=Path)


@click.command("motif")
@click.argument("fasta", type=FILE)
@click.option("-k", type=int, required=True, metavar="K", help="Length of the motif.")
@click.option("--both-strands", is_flag=True, help="Also search the reverse complements.")
@click.option("--restarts", type=int, metavar="N", help="Chains to run.  [default: until several agree]")
@click.option("--steps", type=int, metavar="N", help="Steps of each chain.  [default: up to 40 a sequence]")
@click.option("--seed", type=int, metavar="N", help="Repeat an earlier run.  [default: a fresh one]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "meme"], case_sensitive=False),
    help="Form of the result.  [default: json or meme if -o ends so, else text]",
)
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write the result here, not to the screen.")
@click.option("--logo", type=FILE, metavar="FILE", help="Draw a sequence logo (.png, .svg or .pdf).")
@click.option("--plot", type=FILE, metavar="FILE", help="Plot the chains' convergence (.png, .svg or .pdf).")
@click.option("--force", is_flag=True, help="Overwrite existing files.")
def command(
    fasta: Path,
    k: int,
    both_strands: bool,
    restarts: int | None,
    steps: int | None,
    seed: int | None,
    form: str | None,
    output: Path | None,
    logo: Path | None,
    plot: Path | None,
    force: bool,
) -> None:
    """Find the motif that DNA sequences share.

    Gibbs sampling picks one site of K bases in each sequence of the FASTA file, so that the sites
    differ from their consensus as little as possible.
    """
    # The matrices are small: more threads gain nothing, and stall when the cores are busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from genpuzzle.motif import convergence_plot, find_motif, read_fasta, sequence_logo
    from genpuzzle.motif.formats import FORMATS
    from genpuzzle.motif.plots import picture_bytes, picture_format

    targets = [path for path in (output, logo, plot) if path]
    for first, second in combinations([fasta, *targets], 2):
        if os.path.realpath(first) == os.path.realpath(second):
            raise GenpuzzleError(f"{second} is named twice", "give each file a name of its own")
    wanted = [(logo, sequence_logo), (plot, convergence_plot)]
    pictures = [(path, draw, picture_format(path)) for path, draw in wanted if path]
    check_writable(targets, force=force)

    records = read_fasta(fasta)
    show_from = time.monotonic() + QUIET_SECONDS
    with progress_bar("Sampling") as report:
        motif = find_motif(
            records,
            k,
            restarts=restarts,
            steps=steps,
            seed=seed,
            both_strands=both_strands,
            progress=lambda done, total: report(done, total) if time.monotonic() > show_from else None,
        )

    form = form or (output.suffix[1:].lower() if output else "text")
    result = FORMATS.get(form, FORMATS["text"])(motif).encode()
    files = {path: picture_bytes(draw(motif), kind) for path, draw, kind in pictures}
    write_files(files | ({output: result} if output else {}), force=force)
    if not output:
        click.echo(result, nl=False)
