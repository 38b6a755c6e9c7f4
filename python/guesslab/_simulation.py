"""Plays the games of a simulation, one after another."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from ._error import Error
from ._global_generators import GlobalGenerators
from ._tables import Message, Table, own_copy

Simulation = Callable[[int, str, dict[str, Any], Random], Any]

# guesslab asks for about 10 ms of games at a time. Beside fewer games than this, seeding costs nothing.
FEWEST_WATCHED = 16
PLAIN = {float, int, bool}


class SimulationTable(Table):
    uses_global_generators = False
    """For all tables of the process."""

    def __init__(self, play: Simulation, start: Message, global_generators: GlobalGenerators) -> None:
        if start["game"] != "external":
            raise Error(f"`serve_game` cannot play the game `{start['game']}`\nhelp: a strategy needs `serve`")
        self.simulation = play
        self.start = start
        self.n, self.strategy, self.params = int(start["n"]), start["strategy"], start["params"]
        self.seeds = dict(zip(start["games"], start["seed"]))
        self.generators = global_generators

    def handle(self, message: Message) -> list[Any] | None:
        if message["event"] != "play":
            return None
        seeds = [self.seeds[game] for game in message["games"]]
        if self.start.get("probe"):
            return [self.probe(seed) for seed in seeds]
        if len(seeds) >= FEWEST_WATCHED and not SimulationTable.uses_global_generators:
            if results := self.play_watched(seeds):
                return results
            SimulationTable.uses_global_generators = True
        return [self.play_seeded(seed, Random(seed)) for seed in seeds]

    def play(self, rng: Random) -> Any:
        result = self.simulation(self.n, self.strategy, own_copy(self.params), rng)
        return result if type(result) in PLAIN else snapshot(result)

    def play_seeded(self, seed: int, rng: Random) -> Any:
        self.generators.seed(seed)
        return self.play(rng)

    def play_watched(self, seeds: list[int]) -> list[Any] | None:
        """None if a game has drawn from a global generator."""
        self.generators.watch()
        try:
            results = [self.play(Random(seed)) for seed in seeds]
        except Exception:
            if self.generators.were_used():
                return None
            raise
        return None if self.generators.were_used() else results

    def probe(self, seed: int) -> dict[str, Any]:
        """Adds the state of the generators that the game has used. That depends on `seed`, unless it sets its own."""
        rng = Random(seed)
        result = self.play_seeded(seed, rng)
        afterwards = [rng.random(), *self.generators.next_draws()]
        self.generators.seed(seed)
        untouched = [Random(seed).random(), *self.generators.next_draws()]
        touched = tuple(draw for draw, usual in zip(afterwards, untouched) if draw != usual)
        return {**(result if isinstance(result, dict) else {"outcome": result}), "_draws": hash(touched) % 2**53}


def snapshot(value: Any) -> Any:
    """The simulation may fill the same dict or array again for the next game."""
    if isinstance(value, dict):
        return {name: item if type(item) in PLAIN else snapshot(item) for name, item in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value
