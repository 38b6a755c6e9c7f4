"""A game's random numbers."""

from __future__ import annotations

import random
from typing import Any


class LazyRandom(random.Random):
    """Becomes `random.Random(seed)` at its first use, since seeding takes longer than most games."""

    def __init__(self, seed: int) -> None:
        self._pending_seed = seed
        self.gauss_next = None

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
