"""Where printed text goes."""

import sys
from typing import TextIO

from genpuzzle.prolog.errors import permission_error


class Streams:
    def __init__(self, output: TextIO | None) -> None:
        self.output = output
        self.current = "user"
        self.files: dict[str, TextIO] = {}
        self.columns: dict[str, int] = {}

    def write(self, text: str, name: str = "") -> None:
        name = name or self.current
        self._stream(name).write(text)
        _, newline, last_line = text.rpartition("\n")
        self.columns[name] = len(last_line) + (0 if newline else self.columns.get(name, 0))

    def flush(self) -> None:
        self._stream(self.current).flush()

    def tell(self, name: str, mode: str = "w") -> None:
        """Print to a file from now on. The caller has checked that this is allowed."""
        if name != "user" and name not in self.files:
            try:
                self.files[name] = open(name, mode, encoding="utf-8")  # noqa: PTH123, SIM115
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", error)
                raise permission_error(
                    "open", "source_sink", name, f"cannot write {name}: {reason}"
                ) from None
        self.current = name

    def told(self) -> None:
        name, self.current = self.current, "user"
        if name in self.files:
            self.columns.pop(name, None)
            self.files.pop(name).close()

    def close(self) -> None:
        for self.current in list(self.files):
            self.told()

    def _stream(self, name: str) -> TextIO:
        if name == "user":
            return self.output or sys.stdout
        return sys.stderr if name == "user_error" else self.files[name]
