"""Sends functions to the processes that play them. Those run this file, with a function's path and kind."""

from __future__ import annotations

import functools
import io
import json
import linecache
import marshal
import os
import pickle
import sys
from pathlib import Path
from types import CodeType
from typing import Any

from ._error import Error
from ._serving import ensure_callable, serve, serve_game

# Names a file with what a process needs beside the function, and what may change without changing any game.
SURROUNDINGS = "GUESSLAB_SURROUNDINGS"
# Later versions give other bytes for the same code, depending on who else refers to its parts.
REPEATABLE_MARSHAL = 2
CACHED: Any = type(functools.cache(abs))


def hand_over(name: str, function: Any, kind: str, path: Path) -> dict[str, Any]:
    """Saves the function at `path`, and describes it for the program."""
    ensure_callable(function, "run")
    try:
        path.write_bytes(pickled(function))
    except (pickle.PickleError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise Error(
            f"`{name}` cannot be sent to another process: {error}\n"
            "help: it takes along the variables that it uses, so open files and connections within it"
        ) from None
    command = [sys.executable, "-m", __name__, str(path), kind]
    return {"name": name, "command": command, "depends": [str(path), *own_modules()]}


def pickled(function: Any) -> bytes:
    import cloudpickle  # type: ignore[import-untyped]

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            # cloudpickle drops a function's file name, and with that the lines of its traceback.
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value, REPEATABLE_MARSHAL),)
            # It would be sent by its name, which means nothing outside the notebook.
            if isinstance(value, CACHED) and (value.__module__ == "__main__" or "<locals>" in value.__qualname__):
                return with_a_cache, (value.__wrapped__, value.cache_parameters())
            return super().reducer_override(value)

    buffer = io.BytesIO()
    Pickler(buffer).dump(function)
    return buffer.getvalue()


def with_a_cache(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def own_modules() -> list[str]:
    """The user's imported files. A function only names them, so saved work must watch them."""
    installed = tuple(os.path.join(os.path.abspath(prefix), "lib") for prefix in (sys.prefix, sys.base_prefix))
    paths = set()
    for name, module in list(sys.modules.items()):
        path = getattr(module, "__dict__", {}).get("__file__")
        if name == "__main__" or not isinstance(path, str) or not os.path.isfile(path):
            continue
        is_installed = path.lower().startswith(tuple(map(str.lower, installed))) or "-packages" in path
        if not is_installed:
            paths.add(os.path.abspath(path))
    return sorted(paths)


def save_surroundings(path: Path) -> None:
    # A notebook's cells are in no file, and a traceback would lack their lines.
    cells = {name: entry[2] for name, entry in list(linecache.cache.items()) if len(entry) == 4 and entry[1] is None}
    places = [os.path.abspath(place) for place in sys.path]
    path.write_text(json.dumps({"path": places, "cells": cells}), encoding="utf-8")


def play(path: str, kind: str) -> None:
    surroundings = json.loads(Path(os.environ[SURROUNDINGS]).read_text(encoding="utf-8"))
    sys.path[:] = surroundings["path"]
    for name, lines in surroundings["cells"].items():
        linecache.cache[name] = (0, None, lines, name)
    function = pickle.loads(Path(path).read_bytes())
    if kind == "game":
        serve_game(function)
    else:
        serve(function)


if __name__ == "__main__":
    play(*sys.argv[1:])
