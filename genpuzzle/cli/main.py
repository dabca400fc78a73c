"""The entry point: the one place that turns errors into a message and an exit status."""

import gc
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from io import TextIOWrapper

import click

from genpuzzle.cli.make import command
from genpuzzle.errors import GenpuzzleError, NoResultError

GC_THRESHOLD = 100_000  # start-up makes many objects and little garbage
INTERRUPTED = 130
BROKEN_PIPE = 141


def run() -> int:
    """`main`, with the settings that only a whole process may choose."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a kill cleans up as Ctrl-C does
    gc.set_threshold(GC_THRESHOLD)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a Windows pipe lacks most characters
    status = main()
    gc.freeze()  # spares the collection at exit
    return status


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", UserWarning)
            warnings.showwarning = lambda message, *_, **__: click.echo(f"warning: {message}", err=True)
            status = command.main(argv, prog_name="genpuzzle", standalone_mode=False)
        sys.stdout.flush()
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "genpuzzle"
        return _report(GenpuzzleError(error.format_message(), f'see "{path} --help"'))
    except GenpuzzleError as error:
        return _report(error)
    except (click.Abort, KeyboardInterrupt):
        click.echo("interrupted", err=True)
        return INTERRUPTED
    except MemoryError:
        return _report(NoResultError("there is not enough memory", "ask for less, or try --jobs 1"))
    except OSError as error:
        if error.filename is None:  # standard output, which Python would flush again at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return BROKEN_PIPE
        return _report(GenpuzzleError(str(error), "check the disk's space and your permissions"))
    return int(status or 0)


def _report(error: GenpuzzleError) -> int:
    click.echo(f"error: {error}", err=True)
    return error.exit_status
