"""The program's CSV files as rows, with a column for the strategy and for each swept parameter."""

from __future__ import annotations

import csv
import json
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

Row = dict[str, Any]

TEXT_COLUMNS = {"study", "game", "strategy", "label", "measure", "against", "reason", "at_fault"}
TEXT_COLUMNS |= {"id", "verdict", "expect", "claimed", "basis", "source", "says", "why"}
# A list of weights may make `params` very long.
LONGEST_FIELD = 2**31 - 1


def read_table(path: Path, text_columns: set[str] = TEXT_COLUMNS) -> tuple[list[str], list[Row]]:
    usual_limit = csv.field_size_limit(LONGEST_FIELD)
    try:
        with path.open(encoding="utf-8", newline="") as file:
            columns, *lines = csv.reader(file)
    finally:
        csv.field_size_limit(usual_limit)
    readers = [unguarded if column in text_columns else value_of for column in columns]
    return columns, [{column: read(text) for column, read, text in zip(columns, readers, line)} for line in lines]


def unguarded(text: str) -> str:
    # The apostrophe keeps a spreadsheet from reading a formula.
    is_guarded = text.startswith("'") and text[1:].lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
    return text[1:] if is_guarded else text


def value_of(text: str) -> Any:
    try:
        return json.loads(text) if text else None
    except ValueError:
        # A deal of Memory is its faces, with spaces between them.
        return text


class Parameters:
    """Those that any cell sweeps. A cell that has one without sweeping it gets its value too."""

    def __init__(self, cells: list[Row], reserved: Iterable[str]) -> None:
        self.names = list(dict.fromkeys(name for cell in cells for name in cell.get("swept", {})))
        self.reserved = set(reserved)
        self.by_cell: dict[tuple[str, str, int], Row] = {}
        self.strategies = {(cell["study"], cell["label"]): cell["strategy"] for cell in cells}
        for cell in cells:
            is_a_script = cell["strategy"] == "external" and cell["game"] != "external"
            of_a_script = cell["params"].get("params") if is_a_script else None
            self.by_cell[cell["study"], cell["label"], int(cell["n"])] = {**cell["params"], **(of_a_script or {}), **cell.get("swept", {})}

    def of_cell(self, columns: Iterable[str], study: str, label: str, n: int) -> Row:
        """Its strategy and its parameters, as further columns of a table that has those."""
        given = set(columns)
        own = self.by_cell.get((study, label, n), {})
        strategy = {} if "strategy" in given else {"strategy": self.strategies.get((study, label))}
        return strategy | {f"param_{name}" if name in given | self.reserved else name: own.get(name) for name in self.names}

    def add_to(self, columns: list[str], rows: list[Row]) -> None:
        of_cell = cache(partial(self.of_cell, tuple(columns)))
        for row in rows:
            row.update(of_cell(row["study"], row["label"], row["n"]))
        columns.extend(of_cell("", "", 0))
