"""Sends a value to another process, and gives it a digest that is the same in every Python session."""

from __future__ import annotations

import enum
import functools
import hashlib
import importlib
import marshal
import pickle
import sys
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, BinaryIO

import cloudpickle  # type: ignore[import-untyped]

CACHED: Any = type(functools.cache(abs))
# For each class that it sends whole, cloudpickle makes up a random name.
CLASS_NAMES = getattr(cloudpickle.cloudpickle, "_DYNAMIC_CLASS_TRACKER_BY_ID", {})


def global_generator(module: str) -> Any:
    """The one behind the functions of `random` or of `numpy.random`."""
    return importlib.import_module(module).uniform.__self__


def is_plain(value: Any) -> bool:
    if type(value) in (tuple, frozenset):
        return all(map(is_plain, value))
    return value is None or isinstance(value, (str, bytes, int, float, enum.Enum))


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: Any) -> None:
        super().__init__(file)
        self.modules: set[str] = set()
        """Those that the value names, or takes a function or a class from."""
        self.sorted_sets: dict[int, tuple[Any, tuple[Any, ...]]] = {}
        # After `from random import gauss`, a function would take along a copy that nobody seeds.
        numpy = ["numpy.random"] if "numpy.random" in sys.modules else []
        self.generators = {id(global_generator(module)): module for module in ["random", *numpy]}

    def persistent_id(self, value: Any) -> Any:
        if type(value) in (set, frozenset) and is_plain(tuple(value)) and not all(type(x) is int for x in value):
            # A set's order depends on the order of insertion, and for strings that is another in each session.
            return self.sorted_sets.setdefault(id(value), (value, (type(value), sorted(value, key=repr))))[1]
        return self.generators.get(id(value))

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, ModuleType):
            self.modules.add(value.__name__)
        elif isinstance(value, (FunctionType, type, CACHED)):
            self.modules.add(value.__module__)
        # cloudpickle drops a function's file name, and with that the lines of its traceback.
        if isinstance(value, CodeType):
            return with_constants, (marshal.dumps(value.replace(co_consts=())), value.co_consts)
        # It would be sent by its name, which means nothing outside the notebook.
        if isinstance(value, CACHED) and (value.__module__ == "__main__" or "<locals>" in value.__qualname__):
            return with_a_cache, (value.__wrapped__, value.cache_parameters())
        # Before Python 3.12 it holds a lock.
        if isinstance(value, functools.cached_property):
            return type(value), (value.func,), {"attrname": value.attrname}
        return super().reducer_override(value)


def with_constants(code: bytes, constants: tuple[Any, ...]) -> Any:
    return marshal.loads(code).replace(co_consts=constants)


def with_a_cache(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


class Unpickler(pickle.Unpickler):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self.sets: dict[int, tuple[Any, Any]] = {}

    def persistent_load(self, name: Any) -> Any:
        if isinstance(name, str):
            return global_generator(name)
        kind, items = name
        return self.sets.setdefault(id(name), (name, kind(items)))[1]


class Digester(Pickler):
    """Leaves out what says nothing of a value: where its code stands, and which equal strings are one object."""

    def persistent_id(self, value: Any) -> Any:
        if type(value) is str:
            return b"" if value in CLASS_NAMES else repr(value).encode()
        if type(value) is dict and "__firstlineno__" in value:
            return [item for item in value.items() if item[0] != "__firstlineno__"]
        if type(value) is CodeType:
            return value.co_code, value.co_consts, value.co_names, value.co_varnames, value.co_freevars
        return super().persistent_id(value)


def digest(value: Any) -> str:
    hasher = hashlib.sha256()
    Digester(SimpleNamespace(write=hasher.update)).dump(value)
    return hasher.hexdigest()
