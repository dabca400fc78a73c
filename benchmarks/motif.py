"""The motif finder beside the textbook sampler in plain Python, and beside glam2.

python benchmarks/motif.py                           planted motifs
python benchmarks/motif.py dosr.fasta 15 crp.fasta 22    FASTA files, each with its k
"""

import argparse
import json
import math
import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from timing import GENPUZZLE, print_row, process

# sequences, bases in each, k, changes in each copy
PLANTED = [(10, 200, 10, 1), (20, 600, 11, 2), (20, 600, 15, 4), (20, 600, 18, 5), (200, 1000, 15, 4)]
GLAM2_RUNS = 3
HEADINGS = [
    *("Data", "k", "Best score", "Seeds that reach it", "Median s", "Slowest s", "CPU s"),
    *("glam2 s", "Ratio to glam2", "Steps/s", "Plain Python steps/s", "Speed-up"),
]


def plant(path: Path, count: int, length: int, k: int, changes: int) -> int:
    """Write random sequences that each hold a changed copy of one motif. Gives that motif's score."""
    rng = random.Random(path.name)
    motif = rng.choices("ACGT", k=k)
    score = 0
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            copy = motif.copy()
            for column in rng.sample(range(k), changes):
                copy[column] = rng.choice("ACGT".replace(copy[column], ""))
            bases = rng.choices("ACGT", k=length)
            start = rng.randint(0, length - k)
            bases[start : start + k] = copy
            score += min(sum(map(str.__ne__, motif, bases[at : at + k])) for at in range(length - k + 1))
            print(f">s{number}", "".join(bases), sep="\n", file=file)
    return score


def plain_steps_per_second(sequences: list[str], k: int) -> float:
    """The sampler as courses teach it: one chain, strings and dicts, and no scoring."""
    rng = random.Random(0)
    kmers = [sequence[:k] for sequence in sequences]
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < 0.5:
        index = rng.randrange(len(sequences))
        others, text = kmers[:index] + kmers[index + 1 :], sequences[index]
        profile = [
            {base: (column.count(base) + 1) / (len(others) + 4) for base in "ACGT"} for column in zip(*others)
        ]
        windows = [text[at : at + k] for at in range(len(text) - k + 1)]
        weights = [math.prod(column.get(base, 0) for column, base in zip(profile, kmer)) for kmer in windows]
        kmers[index] = rng.choices(windows, weights)[0]
        steps += 1
    return steps / spent


def steps_per_second(path: Path, k: int) -> tuple[float, float]:
    """Ours, over a whole default search with its shifts and polish, and plain Python's. In CPU time."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
    from genpuzzle.motif import find_motif, read_fasta

    records = read_fasta(path)
    find_motif(records, k, restarts=1, steps=1)  # finishes NumPy's lazy imports
    start = time.process_time()
    search = find_motif(records, k, seed=0).search
    ours = search.restarts * search.steps / (time.process_time() - start)
    return ours, plain_steps_per_second([record.sequence for record in records], k)


def timed(command: Sequence[object]) -> tuple[float, float, bytes]:
    """Wall time, CPU time (0 on Windows) and output."""
    before, start = os.times(), time.perf_counter()
    output = process([str(word) for word in command])().stdout
    wall, after = time.perf_counter() - start, os.times()
    return (
        wall,
        after.children_user + after.children_system - before.children_user - before.children_system,
        output,
    )


def measure(path: Path, k: int, seeds: int, planted_score: float = math.inf) -> None:
    runs, glam2 = [], []
    for seed in range(1, seeds + 1):
        runs.append(timed([GENPUZZLE, "motif", path, "-k", k, "--seed", seed, "--format", "json"]))
        if seed <= GLAM2_RUNS and shutil.which("glam2"):
            glam2.append(timed(["glam2", "-a", k, "-b", k, "-w", k, "-s", seed, "n", path])[0])
    walls, cpus, outputs = zip(*runs)
    scores = [json.loads(output)["score"] for output in outputs]
    best = min(planted_score, *scores)
    ours, plain = steps_per_second(path, k)
    ratios = [wall / theirs for wall, theirs in zip(walls, glam2)]
    print_row(
        *(path.stem, k, best, f"{scores.count(best)}/{seeds}"),
        *(statistics.median(walls), max(walls), statistics.median(cpus)),
        *((statistics.median(glam2), statistics.median(ratios)) if glam2 else ("-", "-")),
        *(f"{round(ours, -3):,.0f}", f"{round(plain, -1):,.0f}", round(ours / plain)),
    )


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="FASTA K")
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args(argv)
    paths, lengths = options.sets[::2], options.sets[1::2]
    if len(paths) != len(lengths) or not all(map(str.isdecimal, lengths)):
        parser.error("follow each FASTA file with its k")

    print_row(*HEADINGS)
    print_row(*["---"] * len(HEADINGS))
    for name, k in zip(paths, lengths):
        measure(Path(name), int(k), options.seeds)
    with tempfile.TemporaryDirectory() as folder:
        for count, length, k, changes in [] if paths else PLANTED:
            path = Path(folder, f"{count}x{length}, {changes} changed.fasta")
            measure(path, k, options.seeds, plant(path, count, length, k, changes))
    print("\nglam2 allows gaps and optimises a likelihood score, so only its time is compared.")


if __name__ == "__main__":
    main(sys.argv[1:])
