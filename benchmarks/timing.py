"""Whole-process timing, as ratios of runs taken in turn."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

GENPUZZLE = str(Path(sys.executable).with_name("genpuzzle"))


class Comparison(NamedTuple):
    seconds: float
    baseline_seconds: float
    ratio: float


def process(command: Sequence[str | Path], folder: Path | None = None) -> Callable[[], object]:
    return lambda: subprocess.run(
        command, cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(work: Callable[[], object], baseline: Callable[[], object], rounds: int) -> Comparison:
    """Medians over `rounds` turns of each."""
    turns = [(seconds(work), seconds(baseline)) for _ in range(rounds)]
    return Comparison(
        *map(statistics.median, zip(*((ours, theirs, ours / theirs) for ours, theirs in turns)))
    )


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print(
        "|",
        " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )
