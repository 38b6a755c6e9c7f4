"""An output folder as tables and a report."""

from __future__ import annotations

import atexit
import csv
import html
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from ._error import Error
from ._program import find_program

Row = dict[str, Any]

TABLES = ("summary", "measures", "ranking", "claims", "failures")
TEXT_COLUMNS = {"study", "game", "strategy", "label", "measure", "against", "reason", "at_fault"}
TEXT_COLUMNS |= {"id", "verdict", "expect", "claimed", "basis", "source", "says", "why"}
# A list of weights may make `params` very long.
LONGEST_FIELD = 2**31 - 1


def temporary_folder() -> Path:
    """It lasts until Python ends."""
    path = tempfile.mkdtemp(prefix="guesslab-")
    atexit.register(shutil.rmtree, path, ignore_errors=True)
    return Path(path)


class Results:
    """What `run` and `load` give. In a notebook it shows its report.

    Each table is a pandas DataFrame with the columns of its CSV file, or without pandas a list of dicts. All is read
    at once, so a later run into the same folder changes nothing here.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        """Where the report, the figures and the tables are."""
        self._page = self.report.read_text(encoding="utf-8")
        self._columns: dict[str, list[str]] = {}
        self._rows: dict[str, list[Row]] = {}
        for name in TABLES:
            self._columns[name], self._rows[name] = read_table(folder / f"{name}.csv")
        stored = json.loads((folder / "results.json").read_text(encoding="utf-8-sig"))
        self._title = stored.get("title", "")
        add_swept_columns(self._columns["summary"], self._rows["summary"], stored["cells"])

    @property
    def report(self) -> Path:
        """The page, to open in a browser."""
        return self.folder / "report.html"

    @property
    def summary(self) -> Any:
        """A row for each cell, with a further column for each swept parameter."""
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

    def rows(self, table: str = "summary") -> list[Row]:
        """One of the tables as a list of dicts, whether pandas is installed or not. What is undefined is None."""
        if table not in TABLES:
            raise Error(f"there is no table `{table}`\nhelp: choose one of {', '.join(TABLES)}")
        return [dict(row) for row in self._rows[table]]

    def _table(self, name: str) -> Any:
        try:
            import pandas  # type: ignore[import-untyped, import-not-found, unused-ignore]
        except ImportError:
            return self.rows(name)
        table = pandas.DataFrame(self._rows[name], columns=self._columns[name])
        empty = [column for column in table if len(table) and table[column].isna().all()]
        return table.astype(dict.fromkeys(empty, float))

    def __repr__(self) -> str:
        title = f" of {self._title!r}" if self._title else ""
        return f"<guesslab.Results{title}: {len(self._rows['summary'])} cells, report at {self.report}>"

    def _repr_html_(self) -> str:
        # Without a base, the page's links to its own parts would lead to the notebook's address.
        page = self._page.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            f'<iframe title="guesslab report" srcdoc="{html.escape(page)}" sandbox="allow-scripts allow-downloads" '
            'style="width: 100%; height: 80vh; min-height: 600px; border: 0"></iframe>'
        )


def load(folder: str | os.PathLike[str]) -> Results:
    """Opens an output folder of `guesslab run`, or a results file or a baseline alone."""
    path = Path(folder)
    needed = ["results.json", "report.html", *(f"{name}.csv" for name in TABLES)]
    if all((path / name).is_file() for name in needed):
        try:
            return Results(path)
        except (ValueError, KeyError):
            pass  # The program knows best what is wrong with it, or else makes the tables anew.
    temporary = temporary_folder()
    command = [find_program(), "report", "--quiet", f"--out={temporary}", "--", str(path)]
    rendered = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if rendered.returncode != 0:
        raise Error(rendered.stderr.strip().removeprefix("error: "))
    shutil.copyfile(path / "results.json" if path.is_dir() else path, temporary / "results.json")
    return Results(temporary)


def read_table(path: Path) -> tuple[list[str], list[Row]]:
    usual_limit = csv.field_size_limit(LONGEST_FIELD)
    try:
        with path.open(encoding="utf-8", newline="") as file:
            columns, *lines = csv.reader(file)
    finally:
        csv.field_size_limit(usual_limit)
    return columns, [{column: value_of(column, text) for column, text in zip(columns, line)} for line in lines]


def value_of(column: str, text: str) -> Any:
    if column in TEXT_COLUMNS:
        # The apostrophe keeps a spreadsheet from reading a formula.
        is_guarded = text.startswith("'") and text[1:].lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
        return text[1:] if is_guarded else text
    return json.loads(text) if text else None


def add_swept_columns(columns: list[str], rows: list[Row], cells: list[Row]) -> None:
    """A cell that has a parameter without sweeping it gets its value too."""
    if len(rows) != len(cells):
        raise ValueError("summary.csv does not belong to results.json")
    standard = set(columns)
    for name in dict.fromkeys(name for cell in cells for name in cell.get("swept", {})):
        column = f"param_{name}" if name in standard else name
        columns.append(column)
        for row, cell in zip(rows, cells):
            is_a_script = cell["strategy"] == "external" and cell["game"] != "external"
            of_a_script = cell["params"].get("params") if is_a_script else None
            row[column] = {**cell["params"], **(of_a_script or {}), **cell.get("swept", {})}.get(name)
