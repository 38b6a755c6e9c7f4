"""Runs the regression gate on an experiment."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._command import Experiment, answer_of, handing_over
from ._error import Error
from ._progress import Progress
from ._simulation import Simulation
from ._tables import Move

# Passed, failed, and too few trials.
CODES_OF_A_VERDICT = (0, 1, 3)
FILES = {"html": "gate.html", "markdown": "gate.md", "junit": "gate.xml"}


@dataclass(frozen=True, repr=False)
class GateResult:
    """What `guesslab check --json` prints. As text, it is the table and the verdict."""

    __module__ = "guesslab"

    outcome: str
    """`passed`, `failed` or `too-few-trials`."""
    summary: list[str]
    cells: list[dict[str, Any]]
    """The worst first."""
    claims: list[dict[str, Any]]
    text: str

    def __repr__(self) -> str:
        return self.text


class Regression(AssertionError):
    """The gate has not passed. The message is its table and its verdict."""

    __module__ = "guesslab"

    def __init__(self, result: GateResult) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        # A test runner's short summary shows only the first line.
        return f"{' '.join(self.result.summary[:2])}\n\n{self.result.text}"


def check(
    experiment: Experiment,
    strategies: Mapping[str, Move | type] | None = None,
    *,
    game: Simulation | None = None,
    baseline: str | os.PathLike[str] | None = None,
    update: bool = False,
    against: str | None = None,
    out: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    trials: int | None = None,
    threads: int | None = None,
    allow_commands: bool = False,
    force: bool = False,
    progress: bool = True,
) -> GateResult:
    """Plays an experiment afresh, and raises `Regression` unless it passes the gate.

    It is compared with the file `baseline`, which `update=True` writes, or else with the git revision `against`.
    The folder `out` gets gate.html, gate.md and gate.xml. The other arguments are those of `run`.
    """
    __tracebackhide__ = True
    if against is not None and (update or baseline is not None):
        raise Error("`against` takes the place of a baseline\nhelp: leave out `baseline` and `update`, or `against`")
    if isinstance(experiment, Mapping) and baseline is None and against is None:
        raise Error(
            "an experiment without a file has no place for its baseline\n"
            'help: give baseline="tests/name.baseline.json", or against="main"'
        )
    flags: dict[str, Any] = {"baseline": None if baseline is None else Path(baseline), "against": against}
    flags |= {"seed": seed, "trials": trials, "threads": threads, "force": bool(force), "json": True, "with-text": True}
    flags |= {"update-baseline": bool(update), "allow-commands": bool(allow_commands)}
    if out is not None:
        flags |= {flag: Path(out, name) for flag, name in FILES.items()}
    with handing_over(experiment, strategies, game, is_for_two_revisions=against is not None) as caller:
        verdict = answer_of(caller.command("check", flags), Progress(progress), CODES_OF_A_VERDICT)
    result = GateResult(*(verdict[key] for key in ("outcome", "summary", "cells", "claims", "text")))
    if update:
        Progress(progress).note(result.text.rstrip(), prefix="")
    elif result.outcome != "passed":
        raise Regression(result)
    # A test runner hides what a test that passes has printed.
    for reminder in verdict.get("reminders", []):
        warnings.warn(reminder, stacklevel=2)
    return result
