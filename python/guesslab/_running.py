"""Runs the program on an experiment."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ._command import Experiment, follow, handing_over
from ._progress import Progress
from ._results import Results, temporary_folder
from ._simulation import Simulation
from ._tables import Move

HOW_TO_GO_ON = "finished work is saved; to go on, give the same `out`, and resume=True"


def output_folder(experiment: Experiment, out: str | os.PathLike[str] | None) -> Path | None:
    """None for the program's default."""
    if out is None:
        return temporary_folder() if isinstance(experiment, Mapping) else None
    return Path(out)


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
    folder = output_folder(experiment, out)
    flags: dict[str, Any] = {"out": folder, "seed": seed, "trials": trials, "threads": threads}
    switches = {"allow-commands": allow_commands, "keep-going": keep_going, "fresh": fresh, "resume": resume, "force": force}
    flags |= {name: bool(is_set) for name, is_set in switches.items()}
    with handing_over(experiment, strategies, game) as caller:
        caller.defers_images = folder is not None and out is None
        try:
            follow(caller.command("run", flags), Progress(progress))
        except KeyboardInterrupt:
            Progress(progress).note(HOW_TO_GO_ON)
            raise
    return Results(folder or Path("reports", Path(caller.file).stem), caller, bool(allow_commands))
