"""Writes a dict as an experiment file."""

from __future__ import annotations

import json
import numbers
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ._error import Error


def experiment_text(experiment: Mapping[str, Any]) -> str:
    plain_lines = []
    table_lines = []
    for key, value in experiment.items():
        if isinstance(value, Mapping):
            table_lines += ["", f"[{spelled_key(key)}]", *assignments(value)]
        elif isinstance(value, (list, tuple)) and value and all(isinstance(item, Mapping) for item in value):
            for table in value:
                table_lines += ["", f"[[{spelled_key(key)}]]", *assignments(table)]
        else:
            plain_lines += assignments({key: value})
    return "\n".join(plain_lines + table_lines).lstrip() + "\n"


def assignments(table: Mapping[str, Any]) -> list[str]:
    """A key whose value is None is left out."""
    return [f"{spelled_key(key)} = {spelled(value, key)}" for key, value in table.items() if value is not None]


def spelled_key(key: object) -> str:
    return str(key) if re.fullmatch(r"[A-Za-z0-9_-]+", str(key)) else quoted(str(key))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def spelled(value: Any, key: str) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (str, os.PathLike)):
        return quoted(os.fspath(value))
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, Mapping):
        return "{ " + ", ".join(assignments(value)) + " }"
    # A set's order, and so the results' order, would differ from run to run.
    if isinstance(value, Iterable) and not isinstance(value, (set, frozenset, bytes)):
        return "[" + ", ".join(spelled(item, key) for item in value) + "]"
    if callable(value):
        help_text = 'write a name here, and hand it over with strategies={"name": function} or game=function'
    else:
        help_text = "use numbers, text, True and False, lists and dicts"
    raise Error(f"`{key}` cannot hold {value!r}\nhelp: {help_text}")
