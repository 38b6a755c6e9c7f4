"""Makes code reproducible that draws from the modules `random` and `numpy.random`.

Seeding those takes longer than most moves. So quick code is first only watched, and if it turns out to draw from
them, its games are played again with seeding.
"""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from typing import Any

from ._imports import ImportWatcher

WORD = 2**32


class GlobalGenerators:
    def __init__(self) -> None:
        self.numpy: Any = None
        self.key = (0, 0)
        self.twins: list[tuple[Callable[[], float], Callable[[], float]]] = []
        """While they are watched: what draws from each generator, and from an untouched copy of it."""
        self.has_been_imported = False
        ImportWatcher({"numpy.random"}, self.adopt_numpy)

    def adopt_numpy(self, module: Any) -> None:
        self.numpy = module
        self.has_been_imported = True
        # `default_rng()` takes its seed from there, and so from the game in place of the system.
        sys.modules["numpy.random.bit_generator"].randbits = random.getrandbits  # type: ignore[attr-defined]
        self.seed_numpy()

    def seed(self, game_seed: int, move: int = 0) -> None:
        """Their keys differ from each other and from that of the game's `rng`, which is `game_seed`."""
        self.key = (game_seed, move)
        random.seed(game_seed + move * WORD**2 + WORD**3)
        if self.numpy:
            self.seed_numpy()

    def seed_numpy(self) -> None:
        game_seed, move = self.key
        self.numpy.seed([game_seed % WORD, game_seed // WORD, move, 2])

    def watch(self) -> None:
        random.seed(0)
        self.twins = [(random.random, random.Random(0).random)]
        if self.numpy:
            self.numpy.seed(0)
            self.twins.append((self.numpy.random, self.numpy.RandomState(0).random))
        self.has_been_imported = False

    def were_used(self) -> bool:
        """Since `watch`."""
        for draw, draw_from_the_twin in self.twins:
            if draw() != draw_from_the_twin():
                return True
        return self.has_been_imported

    def next_draws(self) -> list[float]:
        return [random.random(), self.numpy.random() if self.numpy else 0.0]
