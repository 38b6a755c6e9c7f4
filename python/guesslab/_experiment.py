"""Writes a dict as an experiment file."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

import tomli_w

from ._error import Error


def experiment_text(experiment: Mapping[str, Any]) -> str:
    return tomli_w.dumps(plain(experiment, "experiment"))


def plain(value: Any, key: str) -> Any:
    """In the types that TOML has. A key whose value is None is left out."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (bool, str)):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, numbers.Real):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Mapping):
        return {str(name): plain(item, name) for name, item in value.items() if item is not None}
    # A set's order, and so the results' order, would differ from run to run.
    if isinstance(value, Iterable) and not isinstance(value, (set, frozenset, bytes)):
        return [plain(item, key) for item in value]
    if callable(value):
        help_text = 'write a name here, and hand it over with strategies={"name": function} or game=function'
    else:
        help_text = "use numbers, text, True and False, lists and dicts"
    raise Error(f"`{key}` cannot hold {value!r}\nhelp: {help_text}")
