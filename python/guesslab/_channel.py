"""The script's end of protocol 2."""

from __future__ import annotations

import json
import math
import os
import sys
from collections.abc import Iterator
from typing import Any

from ._error import Error

NOT_STARTED_BY_GUESSLAB = (
    "`serve` and `serve_game` wait for guesslab, which did not start this script\n"
    "help: name the script in an experiment's `command`, or hand the function to guesslab.run"
)


def is_in_a_notebook() -> bool:
    return type(sys.stdout).__module__.startswith("ipykernel")


class Verbatim:
    """What is JSON already. To encode a batch's long text of digits again would take longer than to make it."""

    def __init__(self, text: str) -> None:
        self.text = text

    @staticmethod
    def of(value: Any) -> str:
        return value.text if isinstance(value, Verbatim) else json.dumps(as_json(value))


class Channel:
    """Takes over stdin and stdout. From then on, `print` goes to stderr and `input` finds nothing."""

    def __init__(self) -> None:
        if os.isatty(0) or is_in_a_notebook():
            raise Error(NOT_STARTED_BY_GUESSLAB)
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr

    def messages(self) -> Iterator[dict[str, Any]]:
        # The first line is a `start` of protocol 1. That game is started again in protocol 2.
        if not self._incoming.readline():
            raise Error(NOT_STARTED_BY_GUESSLAB)
        self._write("protocol 2")
        for line in self._incoming:
            # Nothing here needs it, and it is a good part of all there is to read.
            if not line.startswith(b'{"event":"end"'):
                yield json.loads(line)

    def answer(self, answers: list[Any]) -> None:
        try:
            line = json.dumps(answers, separators=(",", ":"), allow_nan=False)
        except (TypeError, ValueError):
            line = f"[{','.join(map(Verbatim.of, answers))}]"
        self._write(line)

    def ask_for_seeding(self) -> None:
        """In place of an answer. guesslab then starts the games again, in a new process."""
        self._write("seed the global generators")
        sys.exit()

    def _write(self, line: str) -> None:
        self._outgoing.write(line.encode() + b"\n")
        self._outgoing.flush()


def as_json(value: Any) -> Any:
    """For NumPy's numbers and the like. What is no finite number becomes text, which guesslab then quotes."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [as_json(item) for item in value]
    if value is None or isinstance(value, (int, str)):
        return value
    try:
        number = value.__index__() if hasattr(value, "__index__") else float(value)
    except (TypeError, ValueError):
        return repr(value)
    return number if math.isfinite(number) else str(number)
