"""A cache by content hash. A missing, damaged or read-only cache changes nothing but time."""

import marshal
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import TypeVar, cast

from genpuzzle import __version__

T = TypeVar("T")
DIGEST_SIZE = 16


def cached(key: str, build: Callable[[], T]) -> T:
    """What `build` returns, which `key` must determine and `marshal` must be able to store."""
    name = _digest(f"{__version__} {sys.version} {key}".encode(errors="surrogatepass"))
    path = _folder() / name.hex()
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:DIGEST_SIZE] == _digest(name + stored[DIGEST_SIZE:]):
            return cast("T", marshal.loads(stored[DIGEST_SIZE:]))
    value = build()
    # A torn write fails its checksum, so no lock is needed. ValueError: too deep for marshal.
    with suppress(OSError, ValueError):
        payload = marshal.dumps(value)  # type: ignore[arg-type]
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.write_bytes(_digest(name + payload) + payload)
    return value


def _folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("GENPUZZLE_CACHE") or user_cache_path("genpuzzle"))


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=DIGEST_SIZE).digest()
