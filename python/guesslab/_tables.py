"""For each game, what keeps the views of the games in flight and asks for their moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import repeat
from random import Random
from types import MappingProxyType
from typing import Any

from ._error import Error
from ._global_generators import GlobalGenerators
from ._randomness import generators
from ._views import CulpritView, DuelView, GuessView, MastermindView, MemoryView, NoisyView

Message = dict[str, Any]
Move = Callable[[Any, Random], Any]


class Table:
    """The games of one `start`, by their numbers."""

    def handle(self, message: Message) -> list[Any] | None:
        """Gives the answers, if the event is a question."""
        return None


def table_for(strategy: Move | type, start: Message, global_generators: GlobalGenerators) -> Table:
    tables: dict[str, Callable[[list[Any], Message], Table]] = {
        "guess": GuessTable,
        "memory": MemoryTable,
        "noisy": NoisyTable,
        "culprit": CulpritTable,
        "mastermind": MastermindTable,
        "duel": DuelTable,
    }
    if start["game"] not in tables:
        raise Error(f"`serve` cannot play the game `{start['game']}`\nhelp: a simulation needs `serve_game`")
    players: list[Any]
    if start.get("seed_globals"):
        players = [SeededPlayer(strategy, seed, global_generators) for seed in start["seed"]]
    elif isinstance(strategy, type):
        players = [strategy() for _ in start["seed"]]
    else:
        players = [strategy] * len(start["seed"])
    return tables[start["game"]](players, start)


class SeededPlayer:
    """Seeds the global generators before each of its moves, since other games draw from them in between."""

    def __init__(self, strategy: Move | type, seed: int, global_generators: GlobalGenerators) -> None:
        self._seed = seed
        self._moves = 0
        self._generators = global_generators
        self._player = strategy
        if isinstance(strategy, type):
            global_generators.seed(seed)
            self._player = strategy()

    def __getattr__(self, name: str) -> Move:
        choose = method(self._player, name)

        def seed_and_choose(view: Any, rng: Random) -> Any:
            self._moves += 1
            self._generators.seed(self._seed, self._moves)
            return choose(view, rng)

        return seed_and_choose


def method(player: Any, name: str) -> Any:
    found = getattr(player, name, None)
    if callable(found):
        return found
    if callable(player):
        return player
    raise Error(f"the class {type(player).__name__} has no method `{name}`\nhelp: add {name}(self, view, rng)")


class GuessTable(Table):
    def __init__(self, players: list[Any], start: Message) -> None:
        n = int(start["n"])
        params = each_games(start["params"])
        self.has_numbers_as_text = isinstance(start["n"], str)
        self.games: dict[int, tuple[Move, GuessView, Random]] = {}
        shared = method(players[0], "guess") if players[0] is players[-1] else None
        for game, player, rng in zip(start["games"], players, generators(start["seed"])):
            guess = shared or method(player, "guess")
            self.games[game] = (guess, GuessView(n, next(params)), rng)

    def handle(self, message: Message) -> list[Any] | None:
        if message["event"] != "guess":
            return None
        numbers = [message["low"], message["high"], message["last_guess"]]
        if self.has_numbers_as_text:
            numbers = [[number and int(number) for number in column] for column in numbers]
        games = self.games
        answers = []
        for game, answer, low, high, last_guess in zip(message["games"], message["last_answer"], *numbers):
            guess, view, rng = games[game]
            if answer:
                view.low = low
                view.high = high
                view.history.append((last_guess, answer))
            answers.append(guess(view, rng))
        return answers


class HistoryTable(Table):
    """For a game that tells only its last move, and what came of it."""

    event: str
    last_keys: tuple[str, ...]
    """The move, and then its result."""

    def __init__(self, players: list[Any], start: Message) -> None:
        params = each_games(start["params"])
        self.games: dict[int, tuple[Move, Any, Random]] = {}
        for game, player, rng in zip(start["games"], players, generators(start["seed"])):
            choose = method(player, self.event)
            self.games[game] = (choose, self.new_view(start, next(params)), rng)

    def new_view(self, start: Message, params: Mapping[str, Any]) -> Any:
        raise NotImplementedError

    def entry(self, move: Any, *result: Any) -> tuple[Any, Any]:
        """For the view's history."""
        return int(move), result[0]

    def handle(self, message: Message) -> list[Any] | None:
        if message["event"] != self.event:
            return None
        answers = []
        for game, move, *result in zip(message["games"], *(message[key] for key in self.last_keys)):
            choose, view, rng = self.games[game]
            if move is not None:
                view.history.append(self.entry(move, *result))
            # The strategy may fill the same list or dict again for the next game.
            answers.append(own_copy(choose(view, rng)))
        return answers


class NoisyTable(HistoryTable):
    event, last_keys = "guess", ("last_guess", "last_answer")

    def new_view(self, start: Message, params: Mapping[str, Any]) -> NoisyView:
        return NoisyView(int(start["n"]), start["noise"], params)


class CulpritTable(HistoryTable):
    event, last_keys = "move", ("last_commit", "last_result")

    def new_view(self, start: Message, params: Mapping[str, Any]) -> CulpritView:
        return CulpritView(int(start["n"]), start["repro"], start["false_fail"], start["max_tests"], params)


class MastermindTable(HistoryTable):
    event, last_keys = "guess", ("last_guess", "last_black", "last_white")

    def new_view(self, start: Message, params: Mapping[str, Any]) -> MastermindView:
        return MastermindView(start["n"], start["colours"], start["repeats"], params)

    def entry(self, move: Any, *result: Any) -> tuple[Any, Any]:
        return tuple(int(sign, 36) for sign in move), result


class MemoryGame:
    """Keeps the truth to itself, since a strategy may well `pop` from its view."""

    def __init__(self, player: Any, view: MemoryView, rng: Random) -> None:
        self.choose_first = method(player, "first")
        self.choose_second = method(player, "second")
        self.view = view
        self.rng = rng
        self.cards = list(view.cards)
        self.seen: dict[int, int] = {}

    def first(self) -> Any:
        return self.choose_first(self.shown(None), self.rng)

    def second(self, card: int, face: int) -> Any:
        self.seen[card] = face
        return self.choose_second(self.shown(card), self.rng)

    def finish_turn(self, first: int, second: int, faces: list[int]) -> None:
        self.view.history.append((first, second))
        for card, face in zip((first, second), faces):
            if faces[0] == faces[1]:
                self.cards.remove(card)
                self.seen.pop(card, None)
            else:
                self.seen[card] = face

    def shown(self, first: int | None) -> MemoryView:
        self.view.first = first
        self.view.cards = self.cards.copy()
        if first is not None:
            self.view.cards.remove(first)
        self.view.seen = self.seen.copy()
        return self.view


class MemoryTable(Table):
    new_view = MemoryView

    def __init__(self, players: list[Any], start: Message) -> None:
        params = each_games(start["params"])
        self.games: dict[int, MemoryGame] = {}
        for game, player, rng in zip(start["games"], players, generators(start["seed"])):
            view = self.new_view(start["n"], next(params))
            self.games[game] = MemoryGame(player, view, rng)

    def handle(self, message: Message) -> list[Any] | None:
        games = [self.games[game] for game in message.get("games", [])]
        if message["event"] == "first":
            return [game.first() for game in games]
        if message["event"] == "second":
            return [game.second(card, face) for game, card, face in zip(games, message["card"], message["face"])]
        if message["event"] == "turn":
            for game, (first, second), faces in zip(games, message["cards"], message["faces"]):
                game.finish_turn(first, second, faces)
        return None


class DuelTable(MemoryTable):
    new_view = DuelView

    def handle(self, message: Message) -> list[Any] | None:
        if message["event"] == "first":
            for key in ("lead", "may_pass", "after_pass"):
                for game, value in zip(message["games"], message[key]):
                    setattr(self.games[game].view, key, value)
        return super().handle(message)


def each_games(params: dict[str, Any]) -> Iterator[Mapping[str, Any]]:
    """The parameters for one game after another. Plain values cannot be changed, so games can share them."""
    if any(isinstance(value, (dict, list)) for value in params.values()):
        return map(MappingProxyType, map(own_copy, repeat(params)))
    return repeat(MappingProxyType(params))


def own_copy(value: Any) -> Any:
    """So that a game that sorts a list of its parameters changes no other game."""
    if isinstance(value, dict):
        return {key: own_copy(item) for key, item in value.items()}
    if isinstance(value, list):
        return [own_copy(item) for item in value]
    return value
