"""Every command and game, against one run of pdflatex on an empty document."""

import os
import random
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import GENPUZZLE, compare, print_row, process

LONG_WORD = "DEOXYRIBONUCLEICACIDSEQUENCING --invent-codons"
API = "import genpuzzle as g; g.save(g.generate(g.Settings(word='GENE')), 'out', force=True)"
LIBRARIES = "import click, jinja2.sandbox, msgspec, typst"
# (arguments, must reach, aim, rounds). Every run draws a fresh seed.
TARGETS = [
    ("--word GENE", 2.9, 1.45, 21),
    ("--word GENE --count 30 --format pdf", 17, 9, 5),
    ("--word GENE --count 1000 --format json", 150, 60, 3),
]
OTHERS = [
    "--word GENE --format json",
    "--word GENE --format tex,json",
    "--word GENE --count 30 --format json",
    "--word GENE --count 30 --format tex",
    "--word GENE --format html",
    "--word GENE --engine latex",
    "--word GENE --level easy",
    "--word GENE --level hard",
    *(f"--word GENE --strategy {name}" for name in ("adaptive", "soft_msw", "msw", "constraint")),
    f"--word {LONG_WORD}",
    "--word GENE --length 400",
    *(
        f"--game {game}{size}"
        for game in ("variants", "paired", "splicing")
        for size in ("", f" --word {LONG_WORD}")
    ),
    "--game motif",
    "--game motif --level hard",
    "--dna 100.fasta",
    "--dna 1000.fasta",
    "--word GENE --count 30 --format pdf --engine latex",
    "render small/puzzle.json",
    "render large/puzzle.json",
]
WITHOUT_OUTPUT = [
    "solve small/puzzle.json",
    "solve large/puzzle.json",
    "check small/puzzle.json GENE",
    "init mine --force",
    "compare --strategy gibbs --strategy adaptive --runs 100",
    "--help",
]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["GENPUZZLE_CACHE"] = str(folder / "cache")
        shutil.copy(Path(__file__).with_name("programs") / "baseline.tex", folder)
        baseline = process(["pdflatex", "-interaction=batchmode", "baseline.tex"], folder)

        def command(arguments: str, output: str = "-o out --force") -> Callable[[], object]:
            return process([GENPUZZLE, *shlex.split(f"{arguments} {output}")], folder)

        def row(
            label: str, work: Callable[[], object], rounds: int = 5, targets: tuple[object, ...] = ("", "")
        ) -> None:
            work()  # fills the cache
            result = compare(work, baseline, rounds)
            print_row(label, result.seconds, result.ratio, *map(str, targets))

        def cold() -> None:
            shutil.rmtree(folder / "cache")
            command("--word GENE")()

        for size in (100, 1000):
            (folder / f"{size}.fasta").write_text(">random\n" + "".join(random.choices("ACGT", k=size)))
        command("--word GENE", "-o small")()
        command("--dna 1000.fasta", "-o large")()

        print_row("Work", "Seconds", "Baselines", "Must reach", "Aim")
        print_row(*["---"] * 5)
        for arguments, must, aim, rounds in TARGETS:
            row(f"`{arguments}`", command(arguments), rounds, (must, aim))
        row("importing the libraries alone", process([sys.executable, "-c", LIBRARIES], folder), 21)
        row("`--word GENE`, empty cache", cold)
        row("the same from Python", process([sys.executable, "-c", API], folder))
        for arguments in OTHERS:
            row(f"`{arguments}`".replace(LONG_WORD, "<30 letters>"), command(arguments))
        for arguments in WITHOUT_OUTPUT:
            row(f"`{arguments}`", command(arguments, ""))


if __name__ == "__main__":
    main()
