"""Where printed text goes."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from genpuzzle.prolog.errors import permission_error


class Streams:
    def __init__(self, output: TextIO | None) -> None:
        self.output = output
        self.current = "user"
        self.files: dict[str, IO[str]] = {}
        self.columns: dict[str, int] = {}

    def write(self, text: str, name: str) -> None:
        if name in self.files:
            with _file_errors(name):
                self.files[name].write(text)
        else:
            (sys.stderr if name == "user_error" else self.output or sys.stdout).write(text)
        _, newline, last_line = text.rpartition("\n")
        self.columns[name] = len(last_line) + (0 if newline else self.columns.get(name, 0))

    def flush(self) -> None:
        (self.output or sys.stdout).flush()
        for name, file in self.files.items():
            with _file_errors(name):
                file.flush()

    def tell(self, name: str, mode: str) -> None:
        """Print to a file from now on. The caller has checked that this is allowed."""
        if name not in ("user", "user_error", *self.files):
            with _file_errors(name):
                self.files[name] = Path(name).open(mode, encoding="utf-8")  # noqa: SIM115
        self.current = name

    def close(self, *names: str) -> None:
        """Close those files, or else all, and print to the screen again."""
        self.current = "user"
        for name in self.files.keys() & (names or self.files):
            self.columns.pop(name, None)
            with _file_errors(name):
                self.files.pop(name).close()


@contextmanager
def _file_errors(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        problem = f"cannot write {name}: {getattr(error, 'strerror', error)}"
        raise permission_error("output", "source_sink", name, problem) from None
