"""What a run shows on standard error while it works: a progress bar on terminals, or a trace."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields `report(done, total)`. The bar shows at the first report of unfinished work."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    bar = None
    next_refresh = 0.0

    def report(done: int, total: int) -> None:
        nonlocal bar, next_refresh
        if bar is None and done < total:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=False
            )
            bar.add_task(label)
            bar.start()
        # No thread refreshes the bar, because workers may be forked meanwhile.
        if bar is not None and time.monotonic() > next_refresh:
            bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)
            next_refresh = time.monotonic() + 0.1

    try:
        yield report
    finally:
        if bar is not None:
            bar.stop()


def show_trace(line: str) -> None:
    sys.stdout.flush()  # keeps it in order with what the rules print
    print(line, file=sys.stderr)
