"""Time and peak memory at the usual size of each input, and at ten times that. Needs Linux."""

import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from timing import GENPUZZLE, print_row

ROUNDS = 3
# A small process starts the command, because a child inherits its parent's peak memory.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def word(letters: int) -> str:
    return f"--force --word {''.join(random.choices('ACDEFGHIKLNPQRSTVY', k=letters))}"


def rule_file(lines: int) -> str:
    """A chain of predicates, each called once. Its text is new each time, so nothing is cached."""
    rules = [f"p{n}(X, Z) :- Y is X + {random.randrange(10**6)}, p{n + 1}(Y, Z).\n" for n in range(lines)]
    Path("chain.pl").write_text("".join(rules) + f"p{lines}(X, X).\n")
    return "run chain.pl -g 'p0(0, _)'"


def fasta(sequences: int) -> str:
    def record(number: int) -> str:
        bases, at = "".join(random.choices("ACGT", k=985)), random.randrange(985)
        return f">s{number}\n{bases[:at]}TTGACAGCTAGCTCA{bases[at:]}\n"

    Path("planted.fasta").write_text("".join(map(record, range(sequences))))
    return "motif planted.fasta -k 15"


INPUTS: list[tuple[str, int, Callable[[int], str]]] = [
    ("Word, letters", 3, word),
    ("Board, bases", 40, "--force --word GENE --length {}".format),
    ("Class, puzzles", 30, "--force --count {0} -o class{0}".format),
    ("Rule file, predicates", 500, rule_file),
    ("FASTA for `motif`, sequences of 1,000", 20, fasta),
]


def seconds_and_megabytes(arguments: str) -> list[float]:
    figures = subprocess.check_output([sys.executable, "-c", MEASURE, GENPUZZLE, *shlex.split(arguments)])
    return list(map(float, figures.split()))


def main() -> None:
    print_row("Input", "Sizes", "Seconds", "MB")
    print_row(*["---"] * 4)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["GENPUZZLE_CACHE"] = str(Path(folder, "cache"))
        for name, usual, arguments in INPUTS:
            (seconds, megabytes), (large_seconds, large_megabytes) = (
                map(statistics.median, zip(*(seconds_and_megabytes(arguments(size)) for _ in range(ROUNDS))))
                for size in (usual, 10 * usual)
            )
            print_row(
                name,
                f"{usual:,}, {10 * usual:,}",
                f"{seconds:.2f}, {large_seconds:.2f}",
                f"{megabytes:.0f}, {large_megabytes:.0f}",
            )


if __name__ == "__main__":
    main()
