"""Plays the games of a simulation, one after another."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from ._channel import Verbatim
from ._error import Error
from ._global_generators import GlobalGenerators
from ._tables import Message, Table, own_copy

Simulation = Callable[..., Any]
"""`play(n, strategy, params, rng)`, and in a study with `batch`, `play(n, strategy, params, rng, size)`."""

# guesslab asks for about 10 ms of games at a time. Beside fewer games than this, seeding costs nothing.
FEWEST_WATCHED = 16
LARGE_BLOCK = 30 * 2**20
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
        result = self.call(rng)
        return result if type(result) in PLAIN else snapshot(result)

    def call(self, *last_arguments: Any) -> Any:
        try:
            return self.simulation(self.n, self.strategy, own_copy(self.params), *last_arguments)
        except TypeError:
            ensure_it_takes(self.simulation, 3 + len(last_arguments))
            raise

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
        trace = trace_of(afterwards, [Random(seed).random(), *self.generators.next_draws()])
        return {**(result if isinstance(result, dict) else {"outcome": result}), "_draws": trace}


class BatchTable(SimulationTable):
    """Each of its games is a whole batch of trials."""

    def handle(self, message: Message) -> list[Any] | None:
        return [self.play_batch(self.seeds[game]) for game in message["games"]] if message["event"] == "play" else None

    def play_batch(self, seed: int) -> Any:
        try:
            import numpy  # type: ignore[import-not-found, unused-ignore]
            import numpy.random  # type: ignore[import-not-found, unused-ignore]
        except ImportError:
            raise Error("`batch` needs NumPy\nhelp: install it, or leave out `batch`") from None
        size = self.start["size"]
        # After one large block, glibc keeps freed memory, and no longer pages in each batch's arrays anew.
        numpy.empty(LARGE_BLOCK, "u1")
        self.generators.seed(seed)
        # Batches of different sizes hold different trials, and so must not share their numbers.
        rng = numpy.random.default_rng([seed, size])
        result = self.call(rng, size)
        is_a_table = isinstance(result, Mapping) or hasattr(result, "columns")
        table = {str(name): as_column(values, numpy) for name, values in (result if is_a_table else {"outcome": result}).items()}
        if self.start.get("probe"):
            afterwards = [rng.random(), *self.generators.next_draws()]
            self.generators.seed(seed)
            table["_draws"] = trace_of(afterwards, [numpy.random.default_rng([seed, size]).random(), *self.generators.next_draws()])
        return Verbatim("{" + ",".join(f"{json.dumps(name)}:{Verbatim.of(column)}" for name, column in table.items()) + "}")


def as_column(values: Any, numpy: Any) -> Any:
    """Digits are read and written far quicker than numbers. What is no array of numbers goes as it is."""
    if hasattr(values, "mask") and hasattr(values, "filled"):
        values = values.astype(float).filled(numpy.nan)
    try:
        array = numpy.asarray(values)
    except ValueError:
        return values
    if array.ndim > 1:
        return f"shape:{array.shape}"
    if array.ndim == 0 or array.dtype.kind not in "biuf":
        return array.tolist()
    return Verbatim(f'"float64:{array.astype(">f8").tobytes().hex()}"')


def trace_of(afterwards: list[float], untouched: list[float]) -> int:
    """From the next draw of each generator after a game, and without that game."""
    return hash(tuple(draw for draw, usual in zip(afterwards, untouched) if draw != usual)) % 2**53


def ensure_it_takes(simulation: Simulation, arguments: int) -> None:
    import inspect

    try:
        inspect.signature(simulation).bind(*[None] * arguments)
    except ValueError:
        pass  # A built-in function may have no signature.
    except TypeError as error:
        raise Error(
            f"the simulation cannot be called with {arguments} arguments ({error})\n"
            "help: it is play(n, strategy, params, rng), and with the key `batch`, play(n, strategy, params, rng, size)"
        ) from None


def snapshot(value: Any) -> Any:
    """The simulation may fill the same dict or array again for the next game."""
    if isinstance(value, dict):
        return {name: item if type(item) in PLAIN else snapshot(item) for name, item in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value
