"""Starts the program, and passes on what it says."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
import weakref
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Union

from ._error import Error
from ._experiment import experiment_text
from ._handover import VARIABLES, hand_over_all
from ._module_variables import learn_what_is_as_imported
from ._program import environment, find_program
from ._progress import Progress
from ._simulation import Simulation
from ._tables import Move

# The file of an experiment that is a dict. Paths in it so start at the working directory.
NAMELESS = "experiment.toml"

Experiment = Union[str, os.PathLike[str], Mapping[str, Any]]


class Caller:
    """An experiment with the functions that play in it, as they were when they were handed over."""

    def __init__(self, file: str, text: str | None = None, is_a_dict: bool = False) -> None:
        self.file, self.text, self.is_a_dict = file, text, is_a_dict
        self.defers_images = False
        self.handed: dict[str, Any] = {}
        self.working_folder = Path.cwd()
        self.scratch = Path(tempfile.mkdtemp(prefix="guesslab-"))
        weakref.finalize(self, shutil.rmtree, self.scratch, ignore_errors=True)

    def command(self, verb: str, flags: Mapping[str, Any]) -> list[str]:
        """It holds as long as this object lives."""
        path = self.scratch / "caller.json"
        told = {"text": self.text, "is_a_dict": self.is_a_dict, "defers_images": self.defers_images, **self.handed}
        path.write_text(json.dumps(told), encoding="utf-8")
        return [find_program(), verb, *as_words(flags), f"--caller={path}", "--", self.file]


@contextmanager
def handing_over(
    experiment: Experiment, strategies: Mapping[str, Move | type] | None, game: Simulation | None, is_for_two_revisions: bool = False
) -> Iterator[Caller]:
    if strategies is not None and not isinstance(strategies, Mapping):
        raise Error('`strategies` must be a dict\nhelp: give each a name, as in strategies={"mine": guess}')
    caller = Caller(NAMELESS, experiment_text(experiment), True) if isinstance(experiment, Mapping) else Caller(os.fspath(experiment))
    caller.handed = hand_over_all(strategies or {}, game, caller.scratch, is_for_two_revisions)
    try:
        yield caller
    finally:
        if not is_for_two_revisions:
            learn_what_is_as_imported(caller.scratch / VARIABLES)


def as_words(flags: Mapping[str, Any]) -> list[str]:
    """A flag that is None or False is left out."""
    given = {name.replace("_", "-"): value for name, value in flags.items() if value is not None and value is not False}
    return [f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items()]


def answer_of(command: list[str], progress: Progress, codes: Container[int] = (0,)) -> Any:
    """The JSON that it prints."""
    with tempfile.TemporaryFile() as printed:
        follow(command, progress, printed, codes)
        printed.seek(0)
        return json.load(printed)


def follow(
    command: list[str], progress: Progress, output: IO[bytes] | None = None, codes: Container[int] = (0,), folder: Path | None = None
) -> None:
    """Raises an `Error` unless it ends with one of the `codes`."""
    nothing, pipe = subprocess.DEVNULL, subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=output or nothing, stderr=pipe, env=environment(), cwd=folder, encoding="utf-8", errors="replace"
    ) as program:
        try:
            complaints = relay(program.stderr or [], progress)
        except BaseException:
            if not any(word.startswith("--caller=") for word in command):
                program.terminate()
            # With a caller, any input makes it save its work and end the strategies' processes, as after Ctrl-C.
            program.communicate("stop")
            raise
        finally:
            progress.clear()
    if program.returncode not in codes:
        raise Error("\n".join(complaints) or f"guesslab ended with the code {program.returncode}")


def relay(lines: Iterable[str], progress: Progress) -> list[str]:
    """Shows what the program says, and gives its errors."""
    complaints = []
    for line in lines:
        if not line.startswith('{"kind"'):
            complaints.append(line.rstrip())
            continue
        message = json.loads(line)
        if message["kind"] == "progress":
            progress.show(message["text"], message["share"])
        elif message["kind"] == "note":
            progress.note(message["text"])
        elif message["kind"] == "warning":
            progress.clear()
            warnings.warn(message["text"], stacklevel=depth_of_the_users_code())
        else:
            complaints.append(message["text"])
    return complaints


def depth_of_the_users_code() -> int:
    frame, depth = sys._getframe(1), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, depth = frame.f_back, depth + 1
    return depth
