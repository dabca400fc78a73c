"""Reading users' text files, and writing a set of files all or not at all."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from genpuzzle.errors import GenpuzzleError

MAX_INPUT_BYTES = 20_000_000
LOCK_SECONDS = 5


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_INPUT_BYTES + 1)
    except UnicodeDecodeError:
        raise GenpuzzleError(f"{path} is not UTF-8 text", "give a plain text file, saved as UTF-8") from None
    except OSError as error:
        raise GenpuzzleError(f"cannot read {path}: {error.strerror}", "check the file's name") from None
    if len(text) > MAX_INPUT_BYTES:
        raise GenpuzzleError(f"{path} is larger than {MAX_INPUT_BYTES // 10**6} MB", "use a smaller file")
    return text


def check_writable(paths: Iterable[Path], *, force: bool) -> None:
    """Refuse now, before any long work, what `write_files` would refuse later."""
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises in an unreadable folder
            raise GenpuzzleError(f"{path} is a folder", "move it away, or write somewhere else")
        if os.path.lexists(path) and not force:
            raise GenpuzzleError(f"{path} already exists", "write somewhere else, or overwrite with --force")
        home = next(folder for folder in path.absolute().parents if os.path.lexists(folder))
        if not (home.is_dir() and os.access(home, os.W_OK | os.X_OK)):
            raise GenpuzzleError(f"cannot write {path}: {home} is not a writable folder", "choose another")


def write_files(files: Mapping[Path, bytes], *, force: bool) -> None:
    """Write every file or, after any error or interrupt, leave everything as it was."""
    if not files:
        return
    folder = next(iter(files)).parent
    check_writable(files, force=force)
    try:
        with ExitStack() as cleanup, ExitStack() as undo:
            suffix = f".{os.getpid()}-{os.urandom(3).hex()}.tmp"
            for path, content in files.items():
                _make_parents(path, undo)
                draft = _hidden(path, suffix)
                undo.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(content)
            with _lock(folder), ExitStack() as put_back:
                check_writable(files, force=force)
                for path in files:
                    if os.path.lexists(path):
                        old = _hidden(path, f".old{suffix}")
                        cleanup.callback(old.unlink, missing_ok=True)
                        put_back.callback(_restore, old, path)
                        path.replace(old)
                    else:
                        put_back.callback(path.unlink, missing_ok=True)
                    _hidden(path, suffix).replace(path)
                put_back.pop_all()
            undo.pop_all()
    except OSError as error:
        raise GenpuzzleError(
            f"cannot write to {folder}: {error.strerror}",
            "nothing was changed; free some space or choose another folder",
        ) from None


def _hidden(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}{suffix}")


def _restore(old: Path, path: Path) -> None:
    with suppress(FileNotFoundError):
        old.replace(path)


def _make_parents(path: Path, undo: ExitStack) -> None:
    for folder in reversed([folder for folder in path.parents if not folder.exists()]):
        folder.mkdir(exist_ok=True)
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _lock(folder: Path) -> Iterator[None]:
    lock = folder / ".genpuzzle-lock"
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            if time.monotonic() > deadline:
                raise GenpuzzleError(
                    f"another run is writing to {folder}", f"if none is, remove {lock}"
                ) from None
            time.sleep(0.02)
    try:
        yield
    finally:
        lock.rmdir()
