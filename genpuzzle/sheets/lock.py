"""The slow, salted hash by which a web page knows the right answer without holding it."""

from hashlib import blake2b, pbkdf2_hmac
from typing import TypedDict

import msgspec

from genpuzzle.puzzle.model import AnyPuzzle

ROUNDS = 100_000
# The page is not told the pepper. A wrong guess costs it this many hashes, and making it costs one.
PEPPERS = 48


class Lock(TypedDict):
    salt: str
    rounds: int
    peppers: int
    hash: str


def lock(puzzle: AnyPuzzle, secret: str) -> Lock:
    """The same puzzle gives the same lock. The seed plays no part."""
    salt = _digest([puzzle.game, puzzle.sheet]).hex()
    pepper = int.from_bytes(_digest(puzzle.answer)) % PEPPERS
    stretched = pbkdf2_hmac("sha256", secret.encode(), f"{salt} {pepper}".encode(), ROUNDS)
    return Lock(salt=salt, rounds=ROUNDS, peppers=PEPPERS, hash=stretched.hex())


def _digest(value: object) -> bytes:
    return blake2b(msgspec.json.encode(value, order="sorted"), digest_size=16).digest()
