"""The rule engine beside SWI-Prolog: whole-process time, as a multiple of SWI-Prolog's."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from timing import GENPUZZLE, compare, print_row, process

PROGRAMS = Path(__file__).with_name("programs")
NAMES = ("hmm", "dna", "soft", "queens", "nrev")


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, metavar="PROGRAM", help=", ".join(NAMES))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--prism", action="store_true", help="also time the prism found on the PATH")
    options = parser.parse_args(argv)
    for program in ["swipl", *["prism"] * options.prism]:
        if not shutil.which(program):
            parser.error(f"{program} is not on the PATH")
    for name in set(options.names) - set(NAMES):
        parser.error(f"there is no program {name}")

    columns = ["Program", "genpuzzle (s)", "SWI-Prolog (s)", "Ratio", *["PRISM's ratio"] * options.prism]
    print_row(*columns)
    print_row(*["---"] * len(columns))
    with tempfile.TemporaryDirectory() as scratch:  # PRISM writes files beside a program
        folder = Path(shutil.copytree(PROGRAMS, Path(scratch) / "programs"))
        for name in options.names:
            print_row(name, *measure(name, folder, options.rounds, options.prism))


def measure(name: str, folder: Path, rounds: int, with_prism: bool) -> list[float]:
    ours = [GENPUZZLE, "run", f"{name}.psm", "-g", "main"]
    goal = f"consult(swi_switches),consult('{name}.psm'),user:main"
    swipl = process(["swipl", "-O", "-q", "-g", goal, "-t", "halt"], folder)
    printed = subprocess.run(
        ours, cwd=folder, capture_output=True, text=True
    ).stdout  # this also fills the cache
    if printed != (folder / f"{name}.out").read_text(encoding="utf-8"):
        raise SystemExit(f"{name} printed {printed!r}, which is not what PRISM prints")
    cells = list(compare(process(ours, folder), swipl, rounds))
    if with_prism:
        cells.append(
            compare(process(["prism", "-g", f"prism({name}),main,halt"], folder), swipl, rounds).ratio
        )
    return cells


if __name__ == "__main__":
    main(sys.argv[1:])
