"""Gives the modules of a playing process the variables that they have in the caller's.

That process imports them afresh, and would else miss an assignment such as `config.RATE = 5`.
"""

from __future__ import annotations

import dis
import enum
import json
import os
import random
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from ._error import Error
from ._own_modules import file_of, functions_of, is_installed, is_out_of_date
from ._pickling import Pickler, Unpickler, digest

SCALARS = (bool, int, float, str, type(None))
PLAIN_TYPES = [kind.__qualname__ for kind in (*SCALARS, dict, list, tuple)]
MISSING = object()

Saved = dict[str, dict[str, Any]]
"""For each variable its type and, if it can be sent, its digest and its place in the file."""

_as_imported: dict[str, tuple[object, dict[str, str]]] = {}
"""For each module its spec, which a reload replaces, and the digests that a run has found as an import sets them.

Nobody has assigned to a variable that still has its digest. It is left to the import, which may read a new data file.
"""


def variables_of(module: ModuleType) -> Iterator[tuple[str, Any]]:
    """With what its classes and functions hold, under names such as `Config.RATE` and `play.__defaults__`."""
    owners: list[tuple[str, Any]] = [("", module)]
    for prefix, owner in owners:
        members = dict(vars(owner))
        if type(owner) is FunctionType:
            members |= {"__defaults__": owner.__defaults__, "__kwdefaults__": owner.__kwdefaults__}
        for name, value in members.items():
            is_a_class = issubclass(type(value), type) and not issubclass(value, enum.Enum)
            is_a_definition = (is_a_class or type(value) is FunctionType) and value.__module__ == module.__name__
            if is_a_definition and all(value is not known for _, known in owners):
                owners.append((f"{prefix}{name}.", value))
            if is_worth_sending(name, value, is_in_a_class=isinstance(owner, type)):
                yield prefix + name, value


def is_worth_sending(name: str, value: Any, is_in_a_class: bool) -> bool:
    if name in ("__defaults__", "__kwdefaults__"):
        return bool(value) and not any(map(is_a_generator, value.values() if type(value) is dict else value))
    if is_in_a_class and type(value) is not FunctionType and (name[0] == "_" or hasattr(type(value), "__get__")):
        return False
    return name.isidentifier() and not name.startswith("__") and not is_a_generator(value)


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
                variables = {key: save(value, file) for key, value in settings_of(module).items()}
            elif source and not is_installed(source) and not is_out_of_date(module, source):
                variables = without_lazy_setup({key: save(value, file) for key, value in variables_of(module)}, module)
            else:
                continue
            known = as_imported(name)
            saved[name] = {key: about for key, about in variables.items() if about.get("digest", "") != known.get(key)}
    return saved


def as_imported(module: str) -> dict[str, str]:
    spec = getattr(sys.modules.get(module), "__spec__", None)
    if module not in _as_imported or _as_imported[module][0] is not spec:
        _as_imported[module] = (spec, {})
    return _as_imported[module][1]


def notes_beside(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """For each module that `restore` has seen, the digests that it has found as an import sets them."""
    for notes in path.parent.glob("*.as-imported"):
        for line in notes.read_text(encoding="utf-8").splitlines(keepends=True):
            if line.endswith("\n"):
                yield json.loads(line)


def learn_what_is_as_imported(path: Path) -> None:
    for module, digests in notes_beside(path):
        as_imported(module).update(digests)


def warn_of_assignments(saved: dict[str, Saved], path: Path) -> None:
    """Two revisions cannot be given the session's variables, since the new code may have computed them."""
    for module, unchanged in dict(notes_beside(path)).items():
        for name, about in saved.get(module, {}).items():
            if name not in unchanged and about["type"] in PLAIN_TYPES and name[0] != "_":
                warnings.warn(
                    f"`{module}.{name}` has changed since the import, but with `against` both sides take it as imported\n"
                    "help: if it is a setting, give it in the strategy's `params`",
                    stacklevel=6,
                )


def without_lazy_setup(saved: Saved, module: ModuleType) -> Saved:
    """A function that opens a connection on first use must do so again, and so must find its flags unset."""
    unsendable = {name for name, about in saved.items() if "digest" not in about}
    for function in functions_of(module) if unsendable else []:
        assigned = {step.argval for step in dis.get_instructions(function) if step.opname == "STORE_GLOBAL"}
        if assigned & unsendable:
            saved = {name: about for name, about in saved.items() if name not in assigned}
    return saved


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
    unchanged = {}
    for name, about in saved.items():
        *way, key = name.split(".")
        owner: Any = module
        for step in way:
            owner = getattr(owner, step, None)
        if owner is None:
            continue
        fresh = getattr(owner, key, MISSING) if way else vars(owner).get(key, MISSING)
        try:
            if "digest" in about and has_digest(fresh, about["digest"]):
                unchanged[name] = about["digest"]
            elif "digest" in about:
                with path.open("rb") as file:
                    file.seek(about["offset"])
                    assign(owner, key, fresh, Unpickler(file).load())
            elif type(fresh).__qualname__ != about["type"] and key[0] != "_":
                raise TypeError(f"it is a {about['type']}")
        except Exception as error:  # noqa: BLE001 - whatever the value's own code raises
            raise Error(
                f"`{module.__name__}.{name}` was set after the import, and cannot be sent to this process: {error}\n"
                "help: set it in the module itself, or within the function"
            ) from None
    with path.with_name(f"{os.getpid()}.as-imported").open("a", encoding="utf-8") as notes:
        print(json.dumps([module.__name__, unchanged]), file=notes)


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
