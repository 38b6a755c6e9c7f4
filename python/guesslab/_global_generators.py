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
        self.numpy_twin: Any = None
        self.key = (0, 0)
        self.twins: list[tuple[Callable[[], float], Callable[[], float]]] = []
        """While they are watched: what draws from each generator, and from an untouched copy of it."""
        self.is_known_to_be_used = False
        self.new_generators = 0
        random.getstate = self.as_a_use(random.getstate)
        ImportWatcher({"numpy.random"}, self.adopt_numpy)

    def adopt_numpy(self, module: Any) -> None:
        self.numpy = module
        self.numpy_twin = module.RandomState()
        self.is_known_to_be_used = True
        sys.modules["numpy.random.bit_generator"].randbits = self.entropy  # type: ignore[attr-defined]
        module.get_state = self.as_a_use(module.get_state)
        self.seed_numpy()

    def as_a_use(self, get_state: Callable[..., Any]) -> Callable[..., Any]:
        """Code that saves the state, draws and restores it would leave no other trace."""

        def note_and_get_state(*arguments: Any, **keywords: Any) -> Any:
            self.is_known_to_be_used = True
            return get_state(*arguments, **keywords)

        return note_and_get_state

    def entropy(self, bits: int) -> int:
        """What `default_rng()` is seeded with, in place of the system's."""
        self.is_known_to_be_used = True
        self.new_generators += 1
        return random.Random(f"{self.key} {self.new_generators}").getrandbits(bits)

    def seed(self, game_seed: int, move: int = 0) -> None:
        """Seeds both generators, each with another stream than the game's `rng`, whose seed is `game_seed`."""
        self.key = (game_seed, move)
        self.new_generators = 0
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
            self.numpy_twin.seed(0)
            self.twins.append((self.numpy.random, self.numpy_twin.random))
        self.is_known_to_be_used = False

    def were_used(self) -> bool:
        """Whether anything has drawn from a global generator since `watch` was called."""
        for draw, draw_from_the_twin in self.twins:
            if draw() != draw_from_the_twin():
                return True
        return self.is_known_to_be_used

    def next_draws(self) -> list[float]:
        return [random.random(), self.numpy.random() if self.numpy else 0.0]
