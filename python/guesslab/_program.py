"""Finds the program that came in the same wheel."""

from __future__ import annotations

import os
import shutil
import sys
from importlib import metadata

from ._error import Error


def find_program() -> str:
    try:
        installed = metadata.files("guesslab") or []
    except metadata.PackageNotFoundError:
        installed = []
    for file in installed:
        if file.name in ("guesslab", "guesslab.exe") and os.path.isfile(path := str(file.locate())):
            return os.path.abspath(path)
    if on_the_path := shutil.which("guesslab"):
        return on_the_path
    raise Error("the program guesslab is missing\nhelp: install the wheel again, or put the program on the PATH")


def environment() -> dict[str, str]:
    """In it, a command's `python3` is this Python, which has the module."""
    places = [os.path.dirname(sys.executable), *os.get_exec_path()]
    return {**os.environ, "PATH": os.pathsep.join(places)}
