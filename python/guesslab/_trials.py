"""Plays the games of a run again, one row each."""

from __future__ import annotations

import math
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._command import Caller, follow
from ._csv import Parameters, Row, read_table, unguarded
from ._error import Error
from ._progress import Progress

CELL = ["study", "label", "n", "seed"]


def list_trials(
    caller: Caller, flags: Mapping[str, Any], first: int | None, parameters: Parameters, summary: list[Row], pandas: Any
) -> Any:
    """A DataFrame, or a list of dicts if `pandas` is None."""
    with tempfile.TemporaryDirectory(prefix="guesslab-") as folder:
        path = Path(folder, "trials.csv")
        known = {tuple(row[key] for key in CELL): row for row in summary}
        try:
            with path.open("wb") as printed:
                follow(caller.command("trials", flags), Progress(False), printed, folder=caller.working_folder)
        except Error:
            # A strategy that the run has disqualified fails again, once the others are listed.
            if not (flags["keep-going"] and path.stat().st_size and is_complete(path, known, flags, first)):
                raise
        return as_frame(path, parameters, known, pandas) if pandas else as_rows(path, parameters, known)


def is_complete(path: Path, known: dict[tuple[Any, ...], Row], flags: Mapping[str, Any], first: int | None) -> bool:
    """Whether the file has all games that were asked for, of the cells that the run has finished."""
    games = Counter(tuple(row[key] for key in CELL) for row in read_table(path, {"study", "label"})[1])
    for cell, row in known.items():
        has_the_label = flags["label"] in (None, row["label"], row["label"].partition("(")[0])
        is_wanted = has_the_label and flags["study"] in (None, row["study"]) and flags["n"] in (None, row["n"])
        if (is_wanted or cell in games) and games[cell] < min(row["trials"], first or row["trials"]):
            return False
    return True


def as_rows(path: Path, parameters: Parameters, known: dict[tuple[Any, ...], Row]) -> list[Row]:
    columns, rows = read_table(path, {"study", "label"})
    outcomes: dict[tuple[Any, ...], list[Any]] = {}
    rows = [row for row in rows if tuple(row[key] for key in CELL) in known]
    for row in rows:
        outcomes.setdefault(tuple(row[key] for key in CELL), []).append(row["outcome"])
    for cell, values in outcomes.items():
        ensure_as_in_the_run(known[cell], len(values), [value for value in values if value is not None])
    parameters.add_to(columns, rows)
    return rows


def as_frame(path: Path, parameters: Parameters, known: dict[tuple[Any, ...], Row], pandas: Any) -> Any:
    # Before version 3.1, the default parser may be off in the last digit.
    is_old = tuple(map(int, pandas.__version__.split(".")[:2])) < (3, 1)
    exactly = {"float_precision": "round_trip"} if is_old else {}
    table = pandas.read_csv(path, converters={"study": unguarded, "label": unguarded}, low_memory=False, **exactly)
    parts = []
    for cell, part in table.groupby(CELL, sort=False):
        if cell in known:
            ensure_as_in_the_run(known[cell], len(part), part["outcome"].dropna().tolist())
            added = parameters.of_cell(table.columns, *cell[:3])
            parts.append(part.assign(**{column: [value] * len(part) for column, value in added.items()}))
    return pandas.concat(parts, ignore_index=True) if parts else table.iloc[:0]


def ensure_as_in_the_run(cell: Row, games: int, outcomes: Iterable[float]) -> None:
    """Only all games of a cell can be held to its mean."""
    given = list(outcomes)
    if games != cell["trials"] or cell["mean"] is None:
        return
    scale = max(map(abs, given), default=0)
    if not given or abs(math.fsum(value / len(given) for value in given) - cell["mean"]) > 1e-12 * scale:
        raise Error(
            f"the games of `{cell['label']}` at n = {cell['n']} no longer come out as they did in the run\n"
            "help: a file that they depend on has changed, or they do not follow their seed; run the experiment again"
        )
