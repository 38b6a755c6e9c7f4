"""A game's random numbers."""

from __future__ import annotations

import random
from typing import Any


class LazyRandom(random.Random):
    """Becomes `random.Random(seed)` at its first use, since seeding takes longer than most games."""

    gauss_next = None

    def __init__(self, seed: int) -> None:
        self._pending_seed = seed

    def _wake(self) -> None:
        # A caller may have kept one of the methods below, and call it again.
        if self.__class__ is LazyRandom:
            self.__class__ = random.Random  # type: ignore[assignment]
            self.seed(self._pending_seed)

    def random(self) -> float:
        LazyRandom._wake(self)
        return self.random()

    def getrandbits(self, k: int, /) -> int:
        LazyRandom._wake(self)
        return self.getrandbits(k)

    def getstate(self) -> tuple[Any, ...]:
        LazyRandom._wake(self)
        return self.getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        LazyRandom._wake(self)
        self.setstate(state)

    def seed(self, a: Any = None, version: int = 2) -> None:
        LazyRandom._wake(self)
        self.seed(a, version)

    def __reduce__(self) -> Any:
        LazyRandom._wake(self)
        return self.__reduce__()

    def __hash__(self) -> int:
        # As a key it stands for its game, so it must not be passed on to another.
        LazyRandom._wake(self)
        return hash(self)


_last_dealt: list[random.Random] = []


def generators(seeds: list[int]) -> list[random.Random]:
    """One for each new game. Those that the last games left untouched serve again, since each takes 2.5 kB."""
    global _last_dealt
    untouched = [rng for rng in _last_dealt if type(rng) is LazyRandom and len(rng.__dict__) == 1]
    for rng, seed in zip(untouched, seeds):
        rng._pending_seed = seed
    _last_dealt = [*untouched, *map(LazyRandom, seeds[len(untouched) :])]
    return _last_dealt[: len(seeds)]
