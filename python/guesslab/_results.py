"""An output folder as tables and a report."""

from __future__ import annotations

import atexit
import json
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from ._command import NAMELESS, Caller
from ._csv import Parameters, Row, read_table
from ._display import Figure, framed, read_figures
from ._error import Error
from ._program import find_program
from ._trials import list_trials

TABLES = ("summary", "measures", "ranking", "claims", "failures")


def installed_pandas() -> Any:
    """None if it is not."""
    try:
        import pandas  # type: ignore[import-untyped, import-not-found, unused-ignore]
    except ImportError:
        return None
    return pandas


def temporary_folder() -> Path:
    """It lasts until Python ends."""
    path = tempfile.mkdtemp(prefix="guesslab-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


class Results:
    """What `run` and `load` give. In a notebook it shows its report.

    Each table is a pandas DataFrame with the columns of its CSV file, or without pandas a list of dicts. Those
    about cells also have a column for each swept parameter. All is read at once, so a later run into the same folder changes nothing here.
    """

    def __init__(self, folder: Path, caller: Caller | None = None, allow_commands: bool = False) -> None:
        self.folder = folder.absolute()
        """Where the report, the figures and the tables are."""
        self._page = self.report.read_text(encoding="utf-8")
        self._columns: dict[str, list[str]] = {}
        self._rows: dict[str, list[Row]] = {}
        for name in TABLES:
            self._columns[name], self._rows[name] = read_table(folder / f"{name}.csv")
        stored = json.loads((folder / "results.json").read_text(encoding="utf-8-sig"))
        self._title = stored.get("title", "")
        if len(self._rows["summary"]) != len(stored["cells"]):
            raise ValueError("summary.csv does not belong to results.json")
        self._parameters = Parameters(stored["cells"], self._columns["summary"])
        for name in ("summary", "measures", "ranking"):
            self._parameters.add_to(self._columns[name], self._rows[name])
        draw_images = cache(lambda: rendered_anew(folder) / "figures") if caller and caller.defers_images else None
        self._figures = read_figures(folder / "figures", draw_images)
        self._stored = {key: stored.get(key) for key in ("source", "overrides", "functions")}
        self._caller, self._allow_commands = caller, allow_commands

    @property
    def report(self) -> Path:
        """The page, to open in a browser."""
        return self.folder / "report.html"

    @property
    def summary(self) -> Any:
        """A row for each cell."""
        return self._table("summary")

    @property
    def measures(self) -> Any:
        """A row for each cell and measure."""
        return self._table("measures")

    @property
    def ranking(self) -> Any:
        """The strategies at each n, the best first, with their differences."""
        return self._table("ranking")

    @property
    def claims(self) -> Any:
        """A row for each claim, with its verdict."""
        return self._table("claims")

    @property
    def failures(self) -> Any:
        """The strategies that `keep_going` has disqualified."""
        return self._table("failures")

    @property
    def figures(self) -> list[str]:
        """The ids that `figure` takes."""
        return list(self._figures)

    def figure(self, id: str) -> Figure:
        """One figure of the report, to show in a notebook or to save."""
        if id not in self._figures:
            raise Error(f"there is no figure `{id}`\nhelp: choose one of {', '.join(self._figures)}")
        return self._figures[id]

    def trials(
        self,
        *,
        study: str | None = None,
        label: str | None = None,
        n: int | None = None,
        first: int | None = None,
        threads: int | None = None,
        allow_commands: bool = False,
    ) -> Any:
        """A row for each game, with its outcome and its measures. The games are played again for that.

        `study`, `label` and `n` choose cells, and `first` takes only so many trials of each.
        """
        if self._caller is None and self._stored["functions"]:
            raise Error(
                "these games were played by functions that were handed over, which the results do not hold\n"
                "help: call `trials` on what `guesslab.run` returns"
            )
        if first is not None and first < 1:
            raise Error(f"`first` must be at least 1, not {first}\nhelp: leave it out for all trials")
        caller = self._caller or Caller(self._experiment_file())
        caller.text = self._stored["source"]
        flags = {"study": study, "label": label, "n": n, "trial": first and f"0-{first - 1}", "threads": threads}
        flags |= self._stored["overrides"] or {}
        flags |= {"allow-commands": bool(allow_commands or self._allow_commands), "keep-going": bool(self._rows["failures"])}
        return list_trials(caller, flags, first, self._parameters, self._rows["summary"], installed_pandas())

    def _experiment_file(self) -> str:
        """Its programs start in its folder."""
        record = self.folder / "run.json"
        return (record.is_file() and json.loads(record.read_text(encoding="utf-8")).get("file")) or NAMELESS

    def rows(self, table: str = "summary") -> list[Row]:
        """One of the tables as a list of dicts, whether pandas is installed or not. What is undefined is None."""
        if table not in TABLES:
            raise Error(f"there is no table `{table}`\nhelp: choose one of {', '.join(TABLES)}")
        return [dict(row) for row in self._rows[table]]

    def _table(self, name: str) -> Any:
        if not (pandas := installed_pandas()):
            return self.rows(name)
        table = pandas.DataFrame(self._rows[name], columns=self._columns[name])
        empty = [column for column in table if len(table) and table[column].isna().all()]
        return table.astype(dict.fromkeys(empty, float))

    def __repr__(self) -> str:
        title = f" of {self._title!r}" if self._title else ""
        return f"<guesslab.Results{title}: {len(self._rows['summary'])} cells, report at {self.report}>"

    def _repr_html_(self) -> str:
        return framed(self._page)


def load(folder: str | os.PathLike[str]) -> Results:
    """Opens an output folder of `guesslab run`, or a results file or a baseline alone."""
    path = Path(folder)
    needed = ["results.json", "report.html", *(f"{name}.csv" for name in TABLES)]
    if all((path / name).is_file() for name in needed):
        try:
            return Results(path)
        except (ValueError, KeyError):
            pass  # The program knows best what is wrong with it, or else makes the tables anew.
    temporary = rendered_anew(path)
    shutil.copyfile(path / "results.json" if path.is_dir() else path, temporary / "results.json")
    return Results(temporary)


def rendered_anew(results: Path) -> Path:
    """A temporary folder with all that `guesslab report` writes."""
    temporary = temporary_folder()
    command = [find_program(), "report", "--quiet", f"--out={temporary}", "--", str(results)]
    rendered = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if rendered.returncode != 0:
        raise Error(rendered.stderr.strip().removeprefix("error: "))
    return temporary
