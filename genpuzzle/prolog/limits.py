"""What one query may use, and the means of stopping it when it uses more."""

import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice, repeat
from typing import NamedTuple

STEPS_PER_CHECK = 1024
CHECKS_PER_MEASUREMENT = 32
BYTES_PER_BLOCK = 48
MEGABYTE = 10**6


class Limits(NamedTuple):
    """What one query or directive may use."""

    max_steps: int = 200_000_000
    max_seconds: float = 40  # of processor time
    max_megabytes: int = 1000
    max_digits: int = 100_000
    max_draws: int | None = None


class Exceeded(BaseException):
    """A limit was reached. Rules cannot catch this, or a loop could outlive its limit."""

    def __init__(self, limit: str) -> None:
        self.limit = limit


class Budget:
    """The running account of one query."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.checks = 0

    def check(self) -> None:
        if self.checks * STEPS_PER_CHECK > self.limits.max_steps:
            raise Exceeded("max_steps")
        self.checks += 1
        # Most queries end before the first measurement, and so never pay for one.
        if self.checks == 2:
            self.started, self.peak = time.process_time(), _peak_bytes()
            self.blocks = 0
        elif self.checks > 2 and time.process_time() - self.started > self.limits.max_seconds:
            raise Exceeded("max_seconds")
        if self.checks % CHECKS_PER_MEASUREMENT == 0:
            self._measure_memory()

    def _measure_memory(self) -> None:
        blocks = sys.getallocatedblocks()
        if not self.blocks:
            self.blocks, self.collect_at = blocks, blocks + 2_000_000
        if blocks > self.collect_at:
            gc.collect()
            blocks = sys.getallocatedblocks()
            self.collect_at = 3 * blocks
        self.afford(max((blocks - self.blocks) * BYTES_PER_BLOCK, _peak_bytes() - self.peak))

    def afford(self, size: int) -> None:
        if size > self.limits.max_megabytes * MEGABYTE:
            raise Exceeded("max_megabytes")


def _peak_bytes() -> int:
    """Counting blocks misses the size of long atoms and giant numbers; this does not."""
    if sys.platform == "win32":
        return 0
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


class _Running(threading.local):
    budget: Budget | None = None


running = _Running()


def paced(check: Callable[[], None]) -> Iterator[None]:
    """An endless iterator that calls `check` now and then, and outlives what `check` raises.

    `for _ in pace:` is `while True:` with limits, at a few nanoseconds a round.
    """

    def pause(_: None) -> None:
        check()
        raise StopIteration

    return chain.from_iterable(cycle([(None,) * STEPS_PER_CHECK, map(pause, repeat(None))]))


def check_budget() -> None:
    if running.budget:
        running.budget.check()


PACE = paced(check_budget)
"""Drives every walk over a term, since a term may be cyclic."""


def reserve(size: int) -> None:
    """Account for `size` bytes that are about to be allocated at one stroke."""
    if size > 4096 and running.budget:
        running.budget.afford(size)
        steps = size // 100
        next(islice(PACE, steps, steps), None)


def current_limits() -> Limits:
    return running.budget.limits if running.budget else Limits()
