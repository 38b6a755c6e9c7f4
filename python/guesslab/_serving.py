"""Plays a function or a class in the games that guesslab keeps in flight."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from types import FrameType

from ._channel import Channel
from ._error import Error
from ._global_generators import GlobalGenerators
from ._simulation import BatchTable, Simulation, SimulationTable
from ._tables import Message, Move, Table, table_for


def serve(strategy: Move | type) -> None:
    """Plays `strategy` until guesslab has no more games. In a script that is only imported, it does nothing.

    It is a function `(view, rng)` that gives a move. Or it is a class, of which each game gets a new instance:
    with a method `guess(view, rng)`, with `first` and `second` for either Memory, with `move` for `culprit`, or with
    `__call__` for any of them.
    """
    ensure_callable(strategy, "serve")
    if not is_called_by_an_import():
        answer_questions(lambda start, generators: table_for(strategy, start, generators))


def serve_game(play: Simulation) -> None:
    """Serves a simulation for `game = "external"`. In a script that is only imported, it does nothing.

    `play(n, strategy, params, rng)` gives the outcome, or a dict of "outcome" and the measures. In a study with
    `batch`, it is `play(n, strategy, params, rng, size)`: `rng` is a NumPy Generator, and each value an array of that size.
    """
    ensure_callable(play, "serve_game")
    if not is_called_by_an_import():
        answer_questions(lambda start, generators: (BatchTable if "size" in start else SimulationTable)(play, start, generators))


def ensure_callable(function: object, caller: str) -> None:
    if not callable(function):
        raise Error(f"`{caller}` needs a function or a class, not {function!r}\nhelp: give its name, without ()")


def is_called_by_an_import() -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame is not None and frame.f_globals.get("__name__", "__main__") != "__main__"


def answer_questions(new_table: Callable[[Message, GlobalGenerators], Table]) -> None:
    channel = Channel()
    generators = GlobalGenerators()
    generators.watch()
    table = Table()
    is_watched = False
    try:
        for message in channel.messages():
            answers = None
            try:
                if message["event"] == "start":
                    is_watched = message["game"] != "external" and not message.get("seed_globals")
                    table = new_table(message, generators)
                else:
                    answers = table.handle(message)
            finally:
                # Even an exception may be due to numbers that were not the game's.
                if is_watched and generators.were_used():
                    channel.ask_for_seeding()
            if answers is not None:
                channel.answer(answers)
    except Exception as error:  # noqa: BLE001 - whatever the strategy raises
        print_own_traceback(error)
        sys.exit(1)


def print_own_traceback(error: Exception) -> None:
    """Without this module's frames, which would only hide the script's."""
    import traceback

    frames = error.__traceback__
    while frames and os.path.dirname(frames.tb_frame.f_code.co_filename) == os.path.dirname(__file__):
        frames = frames.tb_next
    if isinstance(error, Error):
        print(str(error).replace("\nhelp:", ";"), file=sys.stderr)
    else:
        traceback.print_exception(type(error), error, frames)
