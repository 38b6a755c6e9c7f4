"""Makes the old side of `guesslab check --against` import the revision's modules in place of the working tree's.

An editable install or an absolute path would else give both sides the same code. Python runs this file as it starts,
and if a wrapper has kept it from that, `import guesslab` does.
"""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, source_from_cache, spec_from_file_location
from types import ModuleType

HERE = os.path.dirname(__file__)
SCRATCH = os.path.realpath(os.path.dirname(HERE))
WORKING_TREE = os.path.realpath(os.environ["GUESSLAB_WORKING_TREE"])
OLD_TREE = os.environ["GUESSLAB_OLD_TREE"]
SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
EVENTS_WITH_PATHS = {"open", "sqlite3.connect", "ctypes.dlopen", "subprocess.Popen", "os.exec", "os.posix_spawn"}


def refuse(problem: str) -> None:
    """Ends the process, since the program might catch an exception and go on."""
    print(f"guesslab refuses: {problem}", file=sys.stderr, flush=True)
    os._exit(1)


def is_within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder + os.sep)


def counterpart(path: str) -> str | None:
    """The revision's place for one in the working tree. None for any other, and for installed software."""
    real = folder = os.path.realpath(path)
    if not is_within(real, WORKING_TREE) or is_within(real, SCRATCH):
        return None
    while folder != WORKING_TREE:
        if any(os.path.exists(os.path.join(folder, sign)) for sign in SIGNS_OF_AN_ENVIRONMENT):
            return None
        folder = os.path.dirname(folder)
    return OLD_TREE + real[len(WORKING_TREE) :]


def installed_copies() -> set[str]:
    """The files that pip has copied from the working tree."""
    files = set()
    for place in filter(None, sys.path):
        for origin in glob.glob(os.path.join(glob.escape(place), "*.dist-info", "direct_url.json")):
            import csv
            import json
            from urllib.request import url2pathname

            with open(origin, encoding="utf-8") as file:
                about = json.load(file)
            source = url2pathname(about["url"].removeprefix("file://"))
            is_a_copy = about["url"].startswith("file:") and not about.get("dir_info", {}).get("editable")
            if is_a_copy and counterpart(source):
                with open(os.path.join(os.path.dirname(origin), "RECORD"), encoding="utf-8") as file:
                    files |= {os.path.normpath(os.path.join(place, row[0])) for row in csv.reader(file) if row}
    return files


class Redirector:
    def __init__(self) -> None:
        self.copies = installed_copies()
        self.places: dict[str, str] = {}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        # The revision may have modules that the working tree has lost.
        sys.path[:] = [self.place_for(place) for place in sys.path]
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        found = (finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec"))
        spec = next(filter(None, found), None)
        if not spec or not spec.has_location or not spec.origin or name.partition(".")[0] == "guesslab":
            return spec
        old = counterpart(spec.origin)
        if not old:
            if self.is_a_copy(name, spec.origin):
                refuse(
                    f"`{name}` is an installed copy of the repository's code, which both sides would share; "
                    "install it with `pip install -e`"
                )
            return spec
        if not os.path.exists(old):
            raise ModuleNotFoundError(f"the revision has no {os.path.relpath(old, OLD_TREE)}", name=name)
        return spec_from_file_location(name, old)

    def place_for(self, place: str) -> str:
        if place not in self.places:
            old = counterpart(place) if os.path.isabs(place) else None
            self.places[place] = old if old and os.path.exists(old) else place
        return self.places[place]

    def is_a_copy(self, name: str, file: str) -> bool:
        is_installed = "site-packages" in file or "dist-packages" in file
        packages = (os.path.join(OLD_TREE, folder, name, "__init__.py") for folder in ("", "src"))
        return is_installed and (file in self.copies or any(map(os.path.exists, packages)))


def watch_files(event: str, arguments: tuple[object, ...]) -> None:
    """A file that is opened by its path cannot be redirected, so it must be the same on both sides."""
    if event not in EVENTS_WITH_PATHS or (event == "open" and arguments[1] not in ("r", "rb")):
        return
    words = arguments[1] if event != "open" and arguments[1:] else []
    if isinstance(words, str):
        # On Windows, a command comes as one line.
        words = words.split('"')[1::2] + words.split()
    for word in [arguments[0], *(words if isinstance(words, (list, tuple)) else [])]:
        path = os.fspath(word) if isinstance(word, (str, os.PathLike)) else ""
        if path.endswith(".pyc") and "__pycache__" in path:
            path = source_from_cache(path)
        old = counterpart(path) if os.path.isfile(path) else None
        # Data that git does not track is the same for every revision.
        is_a_program = path.lower().endswith((".exe", ".bat", ".cmd")) if os.name == "nt" else os.access(path, os.X_OK)
        is_code = path.endswith(".py") or event == "ctypes.dlopen" or is_a_program
        if old and (is_code or os.path.isfile(old)) and differ(path, old):
            refuse(f"it uses the working tree's {path}, which differs from the revision's; name it by a relative path")


def differ(new: str, old: str) -> bool:
    # Unlike `open`, this does not come back to `watch_files` with a mode for reading.
    with open(os.open(new, os.O_RDONLY | getattr(os, "O_BINARY", 0)), "rb") as file:
        if not os.path.isfile(old):
            return True
        with open(old, "rb") as other:
            return as_committed(file.read()) != as_committed(other.read())


def as_committed(content: bytes) -> bytes:
    """A checkout may add carriage returns to text, which for git is what has no zero byte."""
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def run_the_usual_hook() -> None:
    """The one that this file hides."""
    usual = PathFinder.find_spec(__name__, [place for place in sys.path if place != HERE])
    if usual and usual.loader:
        usual.loader.exec_module(module_from_spec(usual))


def ensure_none_is_imported() -> None:
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None)
        if isinstance(file, str) and name.partition(".")[0] != "guesslab" and counterpart(file):
            refuse(f"Python has imported the working tree's {file}; leave PYTHONPATH alone, or import guesslab first")


if __name__ == "sitecustomize":
    run_the_usual_hook()
else:
    ensure_none_is_imported()
sys.meta_path.insert(0, Redirector())
sys.addaudithook(watch_files)
