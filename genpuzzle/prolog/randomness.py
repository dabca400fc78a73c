"""PRISM's random generator: one Mersenne Twister stream, which backtracking never rewinds."""

import math
from random import Random
from typing import Any

from genpuzzle.prolog.limits import PACE, Exceeded
from genpuzzle.prolog.machine import Machine

WORD = 2**32
STATE_SIZE = 624


class Generator:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.twister = Random()
        self.draws = 0
        self.backtracks = 0
        self.spare_gaussian: float | None = None

    def seed(self, seed: int) -> None:
        word = seed % WORD
        state = [word]
        for position in range(1, STATE_SIZE):
            word = (1812433253 * (word ^ (word >> 30)) + position) & 0xFFFFFFFF
            state.append(word)
        self.twister.setstate((3, (*state, STATE_SIZE), None))

    def seed_by_array(self, keys: list[int]) -> None:
        """Python's own seeding is the same, except that it drops zeros from the end of the keys."""
        self.seed(19650218)
        state = list(self.twister.getstate()[1])
        position = 1

        def stir(factor: int, addend: int) -> None:
            nonlocal position
            before = state[position - 1]
            state[position] = ((state[position] ^ ((before ^ (before >> 30)) * factor)) + addend) % WORD
            position += 1
            if position == STATE_SIZE:
                state[0], position = state[STATE_SIZE - 1], 1

        for step in range(max(STATE_SIZE, len(keys))):
            stir(1664525, keys[step % len(keys)] + step % len(keys))
        for _ in range(STATE_SIZE - 1):
            stir(1566083941, -position)
        state[0] = WORD // 2
        self.twister.setstate((3, tuple(state), None))

    def uniform(self) -> float:
        if self.draws >= self.machine.run.draw_limit:
            raise Exceeded("max_draws")
        self.draws += 1
        return self.twister.random()

    def below(self, count: int) -> int:
        """An integer from 0 to `count` - 1. One choice is no choice, and costs no draw."""
        if count == 1:
            return 0
        if self.draws >= self.machine.run.draw_limit:
            raise Exceeded("max_draws")
        self.draws += 1
        if count > WORD:  # beyond what PRISM allows
            return self.twister.randrange(count)
        share = WORD // count
        while (result := self.twister.getrandbits(32) // share) >= count:
            pass
        return result

    def gaussian(self) -> float:
        result, self.spare_gaussian = self.spare_gaussian, None
        if result is None:
            radius = math.sqrt(-2 * math.log(self.uniform() or math.ulp(0)))
            angle = 2 * math.pi * self.uniform()
            result, self.spare_gaussian = radius * math.cos(angle), radius * math.sin(angle)
        return result

    def shuffle(self, items: list[Any], steps: int) -> list[Any]:
        for position, _ in zip(range(steps), PACE):
            other = position + self.below(len(items) - position)
            items[position], items[other] = items[other], items[position]
        return items
