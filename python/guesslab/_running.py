"""Runs the program on an experiment."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import warnings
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
from ._results import Results, temporary_folder
from ._simulation import Simulation
from ._tables import Move

# What errors call an experiment that is a dict. Paths in it start at the working directory.
NAMELESS = "experiment.toml"

Experiment = Union[str, os.PathLike[str], Mapping[str, Any]]


def run(
    experiment: Experiment,
    strategies: Mapping[str, Move | type] | None = None,
    *,
    game: Simulation | None = None,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    trials: int | None = None,
    threads: int | None = None,
    allow_commands: bool = False,
    keep_going: bool = False,
    fresh: bool = False,
    resume: bool = False,
    force: bool = False,
    progress: bool = True,
) -> Results:
    """Plays an experiment file, or a dict with the same keys.

    `strategies` are functions or classes as for `serve`. Each plays where the experiment has its name, and else in
    every study. `game` is a function as for `serve_game`, and plays the studies with `game = "external"`.

    The outputs go to `out`: by default `reports/FILE_STEM` for a file, and a temporary folder for a dict. The other
    arguments are the flags of `guesslab run`. With `keep_going`, a strategy that fails is a warning and no `Error`.
    """
    if isinstance(experiment, Mapping) and out is None:
        out = temporary_folder()
    flags: dict[str, Any] = {"out": None if out is None else Path(out), "seed": seed, "trials": trials, "threads": threads}
    switches = {"allow-commands": allow_commands, "keep-going": keep_going}
    switches |= {"fresh": fresh, "resume": resume, "force": force}
    flags |= {name: bool(is_set) for name, is_set in switches.items()}
    with command_for("run", experiment, strategies, game, flags) as command:
        try:
            follow(command, Progress(progress))
        except KeyboardInterrupt:
            Progress(progress).note("finished work is saved; to go on, give the same `out`, and resume=True")
            raise
    return Results(Path("reports", Path(command[-1]).stem) if out is None else Path(out))


@contextmanager
def command_for(
    verb: str,
    experiment: Experiment,
    strategies: Mapping[str, Move | type] | None,
    game: Simulation | None,
    flags: Mapping[str, Any],
) -> Iterator[list[str]]:
    """The program's command line, which holds as long as the context does. A flag that is None or False is left out."""
    text = experiment_text(experiment) if isinstance(experiment, Mapping) else None
    file = NAMELESS if isinstance(experiment, Mapping) else os.fspath(experiment)
    if strategies is not None and not isinstance(strategies, Mapping):
        raise Error('`strategies` must be a dict\nhelp: give each a name, as in strategies={"mine": guess}')
    given = {name: value for name, value in flags.items() if value is not None and value is not False}
    words = [f"--{name}" if value is True else f"--{name}={value}" for name, value in given.items()]
    with tempfile.TemporaryDirectory(prefix="guesslab-") as scratch:
        caller = Path(scratch, "caller.json")
        handed = hand_over_all(strategies or {}, game, Path(scratch), is_for_two_revisions="against" in given)
        caller.write_text(json.dumps({"text": text, **handed}), encoding="utf-8")
        try:
            yield [find_program(), verb, *words, f"--caller={caller}", "--", file]
        finally:
            if "against" not in given:
                learn_what_is_as_imported(Path(scratch, VARIABLES))


def follow(command: list[str], progress: Progress, output: IO[bytes] | None = None, codes: Container[int] = (0,)) -> None:
    """Raises an `Error` unless it ends with one of the `codes`."""
    nothing, pipe = subprocess.DEVNULL, subprocess.PIPE
    with subprocess.Popen(
        command, stdin=nothing, stdout=output or nothing, stderr=pipe, env=environment(), encoding="utf-8", errors="replace"
    ) as program:
        try:
            complaints = relay(program.stderr or [], progress)
        except BaseException:
            # As after Ctrl-C, it saves its work and ends the strategies' processes.
            program.terminate()
            program.communicate()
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
            warnings.warn(message["text"], stacklevel=4)
        else:
            complaints.append(message["text"])
    return complaints
