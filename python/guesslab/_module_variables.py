"""Gives the modules of a playing process the variables that they have in the caller's.

That process imports them afresh, and would else miss an assignment such as `config.RATE = 5`.
"""

from __future__ import annotations

import dis
import enum
import os
import random
import sys
import sysconfig
import time
import warnings
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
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


def variables_of(owner: Any, module: str, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """With the data of the module's classes, as `Config.RATE`, and the default arguments of its functions."""
    for name, value in list(vars(owner).items()):
        is_from_here = type(value) is FunctionType or issubclass(type(value), type)
        is_from_here = is_from_here and value.__module__ == module
        if is_from_here and type(value) is FunctionType:
            for key in ("__defaults__", "__kwdefaults__"):
                defaults = getattr(value, key) or ()
                if defaults and not any(map(is_a_generator, defaults.values() if type(defaults) is dict else defaults)):
                    yield f"{prefix}{name}.{key}", defaults
        is_machinery = name.startswith("_") or hasattr(type(value), "__get__") if prefix else name.startswith("__")
        if name.isidentifier() and not is_machinery and not is_a_generator(value):
            yield prefix + name, value
            if is_from_here and isinstance(value, type) and not prefix and not issubclass(value, enum.Enum):
                yield from variables_of(value, module, f"{name}.")


def functions_of(module: ModuleType) -> list[FunctionType]:
    """Those that its file defines, at the top or in a class."""
    values = list(vars(module).values())
    values += [member for value in values if issubclass(type(value), type) for member in vars(value).values()]
    return [value for value in values if type(value) is FunctionType and value.__code__.co_filename == module.__file__]


def is_a_generator(value: Any) -> bool:
    """With copies of one that has no seed, all processes would play the same games."""
    return issubclass(type(value), random.Random) or type(value).__module__.startswith("numpy.random")


def settings_of(module: ModuleType) -> dict[str, Any]:
    return {name: value for name, value in variables_of(module, module.__name__) if type(value) in SCALARS and name[0] != "_"}


def save_all(named: set[str], path: Path) -> dict[str, Saved]:
    """All variables of the user's own modules, and the plain settings of the installed ones that are `named`."""
    saved = {}
    with path.open("wb") as file:
        for name, module in list(sys.modules.items()):
            source = file_of(module)
            if source and is_installed(source) and name in named:
                saved[name] = {key: save(value, file) for key, value in settings_of(module).items()}
            elif source and not is_installed(source) and not is_out_of_date(module, source):
                variables = {key: save(value, file) for key, value in variables_of(module, module.__name__)}
                saved[name] = without_lazy_setup(variables, module)
    return saved


def without_lazy_setup(saved: Saved, module: ModuleType) -> Saved:
    """A function that opens a connection on first use must do so again, and so must find its flags unset."""
    unsendable = {name for name, about in saved.items() if "digest" not in about}
    for function in functions_of(module) if unsendable else []:
        assigned = {step.argval for step in dis.get_instructions(function) if step.opname == "STORE_GLOBAL"}
        if assigned & unsendable:
            saved = {name: about for name, about in saved.items() if name not in assigned}
    return saved


def is_out_of_date(module: ModuleType, file: Path) -> bool:
    """Its variables would then meet code that they do not belong to."""
    spec, modified = _first_seen.get(module.__name__, (MISSING, 0.0))
    if spec is not module.__spec__:
        modified = -1.0 if was_edited_since_its_import(module, file) else file.stat().st_mtime
        _first_seen[module.__name__] = (module.__spec__, modified)
    if modified == file.stat().st_mtime:
        return False
    warnings.warn(
        f"{file} has changed since it was imported, so the games take it as the file has it now\n"
        f"help: to set its variables from here, first call importlib.reload({module.__name__})",
        stacklevel=5,
    )
    return True


def was_edited_since_its_import(module: ModuleType, file: Path) -> bool:
    # Other loaders, such as pytest's, rewrite the code.
    if type(module.__loader__) is not SourceFileLoader:
        return False
    # The import has renewed this copy, if it could.
    compiled = Path(cache_from_source(str(file)))
    if not sys.dont_write_bytecode and os.access(compiled, os.W_OK):
        return compiled.stat().st_mtime < file.stat().st_mtime < time.time()
    try:
        codes = [compile(file.read_bytes(), str(module.__file__), "exec", dont_inherit=True)]
    except SyntaxError:
        return True
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    bodies = {(code.co_code, code.co_names, code.co_consts) for code in codes}
    loaded = (function.__code__ for function in functions_of(module))
    return any((code.co_code, code.co_names, code.co_consts) not in bodies for code in loaded)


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
        *way, key = name.split(".")
        owner: Any = module
        for step in way:
            owner = getattr(owner, step, None)
        if owner is None:
            continue
        fresh = getattr(owner, key, MISSING) if way else vars(owner).get(key, MISSING)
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
