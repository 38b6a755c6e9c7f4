"""Sends functions to the processes that play them."""

from __future__ import annotations

import json
import linecache
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._error import Error
from ._imports import ImportWatcher
from ._module_variables import Saved, restore, save_all, settings_of, warn_of_assignments
from ._own_modules import own_modules_behind
from ._pickling import Pickler, Unpickler, digest
from ._serving import ensure_callable, print_own_traceback, serve, serve_game

PLAYER = Path(__file__).with_name("_player.py")
# Beside each function's file. These have what its process needs besides.
SURROUNDINGS = "surroundings.json"
VARIABLES = "variables.pickle"


def hand_over_all(strategies: Mapping[str, Any], game: Any, scratch: Path, is_for_two_revisions: bool) -> dict[str, Any]:
    """Saves the functions in `scratch`, and describes them for the program."""
    modules: set[str] = set()
    handed: dict[str, Any] = {"strategies": []}
    for number, (name, strategy) in enumerate(strategies.items()):
        path = scratch / str(number)
        handed["strategies"].append(hand_over(str(name), strategy, "strategy", path, modules, is_for_two_revisions))
    if game is not None:
        handed["game"] = hand_over("game", game, "game", scratch / "game", modules, is_for_two_revisions)
    if not strategies and game is None:
        return handed
    variables = save_all(modules, scratch / VARIABLES)
    write_surroundings(scratch, variables)
    if is_for_two_revisions:
        # Only an import shows which variables the session has changed.
        for function in handed["strategies"] + [handed["game"]] * (game is not None):
            subprocess.run([*function["command"][:-1], "import"], capture_output=True, check=False)
        warn_of_assignments(variables, scratch / VARIABLES)
        write_surroundings(scratch, {})
    return handed


def write_surroundings(scratch: Path, variables: dict[str, Saved]) -> None:
    # A notebook's cells are in no file, and a traceback would lack their lines.
    cached = list(linecache.cache.items())
    surroundings = {
        "path": [os.path.abspath(place) for place in sys.path],
        "cells": {name: entry[2] for name, entry in cached if len(entry) == 4 and entry[1] is None},
        "variables": variables,
    }
    (scratch / SURROUNDINGS).write_text(json.dumps(surroundings), encoding="utf-8")


def hand_over(name: str, function: Any, kind: str, path: Path, modules: set[str], must_import: bool) -> dict[str, Any]:
    """Adds the modules that the function names to `modules`."""
    ensure_callable(function, "run")
    try:
        with path.open("wb") as file:
            pickler = Pickler(file)
            pickler.dump(function)
    except (pickle.PickleError, TypeError, ValueError, AttributeError, RuntimeError) as error:
        raise Error(
            f"`{name}` cannot be sent to another process: {error}\n"
            "help: it takes along the variables that it uses, so open files and connections within it"
        ) from None
    if must_import and not can_be_imported(function):
        raise Error(
            f"`{name}` cannot be imported from the old revision, so both sides would play the same code\n"
            "help: for `against`, give a function or a class that is defined at the top of a module; "
            "put a lambda, a partial or an object into such a function"
        )
    modules |= pickler.modules
    own = {str(file): settings_of(module) for file, module in own_modules_behind(pickler.modules).items()}
    # Saved work goes by this file, since the pickle's bytes differ from session to session.
    content = path.with_suffix(".digest")
    content.write_text(digest((function, list(own.values()))), encoding="utf-8")
    return {"name": name, "command": [sys.executable, str(PLAYER), str(path), kind], "depends": [str(content), *own]}


def can_be_imported(function: Any) -> bool:
    """Anything else is sent whole, with the code and the values that the working tree has given it."""
    module = getattr(function, "__module__", "__main__")
    found: Any = sys.modules.get(module)
    for name in getattr(function, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is function and module != "__main__"


def play(path: Path, kind: str) -> None:
    surroundings = json.loads(path.with_name(SURROUNDINGS).read_text(encoding="utf-8"))
    sys.path[:] = surroundings["path"]
    for name, lines in surroundings["cells"].items():
        linecache.cache[name] = (0, None, lines, name)
    saved = surroundings["variables"]
    variables = path.with_name(VARIABLES)
    try:
        watcher = ImportWatcher(saved, lambda module: restore(module, saved.get(module.__name__, {}), variables))
        with watcher, path.open("rb") as file:
            function = Unpickler(file).load()
    except Error as error:
        print_own_traceback(error)
        sys.exit(1)
    except (ModuleNotFoundError, AttributeError) as error:
        if "GUESSLAB_HOOK" not in os.environ:
            raise
        sys.exit(f"guesslab refuses: the function cannot be imported there ({error}); compare with a revision that has it")
    if kind == "game":
        serve_game(function)
    elif kind == "strategy":
        serve(function)
