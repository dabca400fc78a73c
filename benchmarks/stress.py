"""Generates many random orders: python benchmarks/stress.py [COUNT [FIRST_SEED]]"""

import sys
import tempfile
import time
from pathlib import Path

from genpuzzle.parallel import in_parallel

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from random_orders import refusal


def timed_order(seed: int) -> tuple[str | None, float]:
    start = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        try:
            return refusal(seed, Path(folder)), time.process_time() - start
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise


def main(count: int = 10_000, first: int = 0) -> None:
    seeds = range(first, first + count)
    refused, times = 0, []
    for seed, (reason, seconds) in zip(seeds, in_parallel(timed_order, seeds, None)):
        times.append(seconds)
        if reason:
            refused += 1
            print(f"seed {seed}, {seconds:.1f} s, {reason}", flush=True)
    times.sort()
    print(f"{count - refused} fair, {refused} refused; CPU seconds: median {times[count // 2]:.2f}, ", end="")
    print(f"99th percentile {times[count * 99 // 100]:.2f}, longest {times[-1]:.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
