"""Gives the modules of a playing process the variables that they have in the caller's.

That process imports them afresh, and would else miss an assignment such as `config.RATE = 5`.
"""

from __future__ import annotations

import enum
import os
import random
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from ._error import Error
from ._pickling import Pickler, Unpickler, digest

SCALARS = (bool, int, float, str, type(None))
STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()
MISSING = object()

Saved = dict[str, dict[str, Any]]
"""For each variable its type and, if it can be sent, its digest and its place in the file."""

_first_seen: dict[str, tuple[object, float]] = {}
"""Each module's spec, which a reload replaces, and when its file had last been changed."""


def file_of(module: object) -> Path | None:
    """None for the main script, the standard library and guesslab."""
    variables = vars(module) if isinstance(module, ModuleType) else {}
    name, file = variables.get("__name__", ""), variables.get("__file__")
    if name.partition(".")[0] in ("__main__", "guesslab") or not isinstance(file, str) or not os.path.isfile(file):
        return None
    path = Path(file).resolve()
    return path if is_installed(path) or STANDARD_LIBRARY not in path.parents else None


def is_installed(file: Path) -> bool:
    return "site-packages" in file.parts or "dist-packages" in file.parts


def variables_of(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """With the data of its classes, as `Config.RATE`."""
    for name, value in list(vars(module).items()):
        if not name.isidentifier() or name.startswith("__") or is_a_generator(value):
            continue
        yield name, value
        if isinstance(value, type) and value.__module__ == module.__name__ and not issubclass(value, enum.Enum):
            for member, data in list(vars(value).items()):
                if not member.startswith("_") and not hasattr(type(data), "__get__") and not is_a_generator(data):
                    yield f"{name}.{member}", data


def is_a_generator(value: Any) -> bool:
    """With copies of one that has no seed, all processes would play the same games."""
    return issubclass(type(value), random.Random) or type(value).__module__.startswith("numpy.random")


def settings_of(module: ModuleType) -> dict[str, Any]:
    return {name: value for name, value in variables_of(module) if type(value) in SCALARS and name[0] != "_"}


def save_all(named: set[str], path: Path) -> dict[str, Saved]:
    """All variables of the user's own modules, and the plain settings of the installed ones that are `named`."""
    saved = {}
    with path.open("wb") as file:
        for name, module in list(sys.modules.items()):
            source = file_of(module)
            if source and is_installed(source) and name in named:
                saved[name] = {key: save(value, file) for key, value in settings_of(module).items()}
            elif source and not is_installed(source) and not is_out_of_date(module, source):
                saved[name] = {key: save(value, file) for key, value in variables_of(module)}
    return saved


def is_out_of_date(module: ModuleType, file: Path) -> bool:
    spec, modified = _first_seen.get(module.__name__, (MISSING, 0.0))
    if spec is not module.__spec__:
        _first_seen[module.__name__] = (module.__spec__, file.stat().st_mtime)
        return False
    if modified != file.stat().st_mtime:
        warnings.warn(
            f"{file} has changed since it was imported, so the games take it as the file has it now\n"
            f"help: to set its variables from here, first call importlib.reload({module.__name__})",
            stacklevel=5,
        )
        return True
    return False


def save(value: Any, file: Any) -> dict[str, Any]:
    about: dict[str, Any] = {"type": type(value).__qualname__}
    offset = file.tell()
    try:
        Pickler(file).dump(value)
        return {**about, "offset": offset, "digest": digest(value)}
    except Exception:  # noqa: BLE001 - a lock or a connection, which the module makes again
        return about


def restore(module: ModuleType, saved: Saved, path: Path) -> None:
    """Only what differs is replaced, so that other references to the rest stay right."""
    for name, about in saved.items():
        class_name, _, key = name.rpartition(".")
        owner = getattr(module, class_name, None) if class_name else module
        if owner is None:
            continue
        fresh = vars(owner).get(key, MISSING)
        try:
            if "digest" in about and not has_digest(fresh, about["digest"]):
                with path.open("rb") as file:
                    file.seek(about["offset"])
                    assign(owner, key, fresh, Unpickler(file).load())
            elif "digest" not in about and type(fresh).__qualname__ != about["type"] and key[0] != "_":
                raise TypeError(f"it is a {about['type']}")
        except Exception as error:  # noqa: BLE001 - whatever the value's own code raises
            raise Error(
                f"`{module.__name__}.{name}` was set after the import, and cannot be sent to this process: {error}\n"
                "help: set it in the module itself, or within the function"
            ) from None


def has_digest(value: Any, expected: str) -> bool:
    try:
        return value is not MISSING and digest(value) == expected
    except Exception:  # noqa: BLE001 - then it is not the caller's value, which could be sent
        return False


def assign(owner: Any, name: str, fresh: Any, value: Any) -> None:
    # A default argument, or a module that has imported it, may hold the same dict or list.
    if type(fresh) is type(value) is dict:
        fresh.clear()
        fresh.update(value)
    elif type(fresh) is type(value) is list:
        fresh[:] = value
    else:
        setattr(owner, name, value)
