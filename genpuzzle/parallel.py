"""Running independent jobs on several cores, with results in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from genpuzzle.errors import NoResultError

Job = TypeVar("Job")
Result = TypeVar("Result")
Report = Callable[[int, int], None]  # is told how many are done, and of how many
MAX_WORKERS = 61  # the most that Windows can wait for
MAX_CHUNK = 16


def worker_count(cores: int | None) -> int:
    return min(cores or os.cpu_count() or 1, MAX_WORKERS)


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], cores: int | None) -> Iterator[Result]:
    """`map(work, jobs)` on `cores` processes, or on all. Workers may be spawned, so both must pickle."""
    workers = min(worker_count(cores), len(jobs))
    if workers <= 1:
        yield from map(work, jobs)
        return

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, initializer=_leave_interrupts_to_parent) as pool:
        try:
            # Not pool.map: it cancels its futures, and ending the workers then prints a traceback.
            size = min(MAX_CHUNK, 1 + len(jobs) // (8 * workers))
            chunks = deque(pool.submit(_each, work, jobs[at : at + size]) for at in range(0, len(jobs), size))
            while chunks:
                yield from chunks.popleft().result()
        except BrokenProcessPool:
            raise NoResultError("a worker process died, perhaps out of memory", "try --jobs 1") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _each(work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    return [work(job) for job in jobs]


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
