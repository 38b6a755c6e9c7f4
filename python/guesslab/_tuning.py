"""Searches for the best setting of a strategy."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ._command import Experiment, answer_of, handing_over
from ._display import framed
from ._error import Error
from ._progress import Progress
from ._running import HOW_TO_GO_ON, output_folder
from ._simulation import Simulation
from ._tables import Move


@dataclass(frozen=True)
class Setting:
    """How a setting did in fresh games, which had no part in choosing it."""

    __module__ = "guesslab"

    params: dict[str, Any]
    fresh_games: int
    unfinished: int
    mean: float
    se: float | None
    ci_low: float | None
    ci_high: float | None
    measures: dict[str, float]


@dataclass(frozen=True)
class Tuning(Setting):
    """The winner of one search, with the keys of `guesslab tune --json`."""

    __module__ = "guesslab"

    id: str
    n: int
    seed: int
    summary: str
    strategy: str
    """The table to paste into an experiment file."""
    games: int
    settings: int
    exact_mean: float | None
    within_limit: bool | None
    on_bound: list[str]
    ties: list[Setting]
    failed: list[dict[str, Any]]
    """The `params` and the `reason` of each setting that `keep_going` has counted as infeasible."""


@dataclass(frozen=True, repr=False)
class TuneResult:
    """What `tune` gives. In a notebook it shows its page."""

    __module__ = "guesslab"

    tunings: list[Tuning]
    """One for each search and n."""
    page: Path
    _html: str = field(compare=False)

    def __repr__(self) -> str:
        return "\n".join(f"{tuning.id}: {tuning.summary}" for tuning in self.tunings)

    def _repr_html_(self) -> str:
        return framed(self._html)


def tune(
    experiment: Experiment,
    strategies: Mapping[str, Move | type] | None = None,
    *,
    game: Simulation | None = None,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    allow_commands: bool = False,
    keep_going: bool = False,
    fresh: bool = False,
    resume: bool = False,
    force: bool = False,
    progress: bool = True,
) -> TuneResult:
    """Makes the searches under "tune" in an experiment file or a dict.

    With `keep_going`, a setting that crashes counts as infeasible. The other arguments are those of `run`.
    """
    refuse_pairs(experiment)
    folder = output_folder(experiment, out)
    flags: dict[str, Any] = {"out": folder, "seed": seed, "threads": threads, "json": True}
    switches = {"allow-commands": allow_commands, "keep-going": keep_going, "fresh": fresh, "resume": resume, "force": force}
    flags |= {name: bool(is_set) for name, is_set in switches.items()}
    with handing_over(experiment, strategies, game) as caller:
        try:
            answer = answer_of(caller.command("tune", flags), Progress(progress))
        except KeyboardInterrupt:
            Progress(progress).note(HOW_TO_GO_ON)
            raise
    tunings = []
    for found in answer["tunings"]:
        # JSON has a large whole number as text.
        typed = {"n": int(found["n"]), "seed": int(found["seed"]), "ties": [Setting(**tie) for tie in found["ties"]]}
        tunings.append(Tuning(**(found | typed)))
    page = (folder or Path("reports", Path(caller.file).stem)).absolute() / "tune.html"
    return TuneResult(tunings, page, page.read_text(encoding="utf-8"))


def refuse_pairs(experiment: Experiment) -> None:
    """Elsewhere in Python, `(0.0, 2.0)` is a range, but here it would be two values."""
    tables = experiment.get("tune") if isinstance(experiment, Mapping) else None
    for table in tables if isinstance(tables, (list, tuple)) else [tables]:
        search = table.get("search") if isinstance(table, Mapping) else None
        for name, values in search.items() if isinstance(search, Mapping) else ():
            if isinstance(values, tuple) and len(values) == 2 and all(type(value) in (int, float) for value in values):
                low, high = values
                raise Error(
                    f"`{name}` is {values}, which may be a range or two values\n"
                    f'help: write {{"from": {low}, "to": {high}}} to search all between, or [{low}, {high}] for just these'
                )
