"""Running independent jobs on several cores, with results in order."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from genpuzzle.errors import NoResultError

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_WORKERS = 61  # the most that Windows can wait for
MAX_CHUNK = 16


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job], cores: int | None) -> Iterator[Result]:
    """`map(work, jobs)` on `cores` processes, or on all. Workers may be spawned, so both must pickle."""
    workers = min(cores or os.cpu_count() or 1, len(jobs), MAX_WORKERS)
    if workers <= 1:
        yield from map(work, jobs)
        return

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, initializer=_leave_interrupts_to_parent) as pool:
        try:
            yield from pool.map(work, jobs, chunksize=min(MAX_CHUNK, 1 + len(jobs) // (8 * workers)))
        except BrokenProcessPool:
            raise NoResultError("a worker process died, perhaps out of memory", "try --jobs 1") from None
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
