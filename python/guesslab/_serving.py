"""Plays a function or a class in the games that guesslab keeps in flight."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable

from ._channel import Channel
from ._error import Error
from ._tables import Message, Move, Simulation, SimulationTable, Table, table_for


def serve(strategy: Move | type) -> None:
    """Plays `strategy` until guesslab has no more games.

    It is a function `(view, rng)` that gives a move. Or it is a class, of which each game gets a new instance:
    with a method `guess(view, rng)`, with `first` and `second` for either Memory, with `move` for `culprit`, or with
    `__call__` for any of them.
    """
    ensure_callable(strategy, "serve")
    answer_questions(lambda start: table_for(strategy, start))


def serve_game(play: Simulation) -> None:
    """Serves a simulation for `game = "external"`.

    `play(n, strategy, params, rng)` gives the outcome, or a dict of "outcome" and the measures.
    """
    ensure_callable(play, "serve_game")
    answer_questions(lambda start: SimulationTable(play, start))


def ensure_callable(function: object, caller: str) -> None:
    if not callable(function):
        raise Error(f"`{caller}` needs a function or a class, not {function!r}\nhelp: give its name, without ()")


def answer_questions(new_table: Callable[[Message], Table]) -> None:
    channel = Channel()
    table = Table()
    try:
        for message in channel.messages():
            if message["event"] == "start":
                table = new_table(message)
            elif (answers := table.handle(message)) is not None:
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
