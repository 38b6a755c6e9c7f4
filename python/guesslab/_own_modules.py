"""Which of a session's modules are the user's own, and whether their files are still what was imported."""

from __future__ import annotations

import os
import sys
import sysconfig
import time
import warnings
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source
from pathlib import Path
from types import CodeType, FunctionType, ModuleType

# On Windows, its compiled modules lie in a folder of their own.
STANDARD_LIBRARY = {Path(sysconfig.get_path("stdlib")).resolve(), Path(sys.base_exec_prefix, "DLLs").resolve()}

_first_seen: dict[str, tuple[object, float]] = {}
"""Each module's spec, which a reload replaces, and when its file had last been changed."""


def file_of(module: object) -> Path | None:
    """None for the main script, the standard library and guesslab."""
    variables = vars(module) if issubclass(type(module), ModuleType) else {}
    name, file = variables.get("__name__", ""), variables.get("__file__")
    if name.partition(".")[0] in ("__main__", "guesslab") or not isinstance(file, str) or not os.path.isfile(file):
        return None
    path = Path(file).resolve()
    return path if is_installed(path) or STANDARD_LIBRARY.isdisjoint(path.parents) else None


def is_installed(file: Path) -> bool:
    return "site-packages" in file.parts or "dist-packages" in file.parts


def own_modules_behind(names: set[str]) -> dict[Path, ModuleType]:
    """The user's own among the modules of these names, and those that they import in turn."""
    found = {}
    waiting = [sys.modules.get(name) for name in names]
    while waiting:
        module = waiting.pop()
        file = file_of(module)
        if file and module and not is_installed(file) and file not in found:
            found[file] = module
            for value in vars(module).values():
                is_a_definition = type(value) is FunctionType or issubclass(type(value), type)
                waiting.append(sys.modules.get(value.__module__) if is_a_definition else value)
    return dict(sorted(found.items()))


def functions_of(module: ModuleType) -> list[FunctionType]:
    """Those that its file defines, at the top or in a class."""
    values = list(vars(module).values())
    values += [member for value in values if issubclass(type(value), type) for member in vars(value).values()]
    return [value for value in values if type(value) is FunctionType and value.__code__.co_filename == module.__file__]


def is_out_of_date(module: ModuleType, file: Path) -> bool:
    """Its variables would then meet code that they do not belong to."""
    spec, modified = _first_seen.get(module.__name__, (object(), 0.0))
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
