"""Pages and figures, for a notebook or a file."""

from __future__ import annotations

import html
import os
from pathlib import Path

from ._error import Error

FORMATS = ("svg", "pdf", "png", "csv")


def framed(page: str) -> str:
    # Without a base, the page's links to its own parts would lead to the notebook's address.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    return (
        f'<iframe title="guesslab report" srcdoc="{html.escape(page)}" sandbox="allow-scripts allow-downloads" '
        'style="width: 100%; height: 80vh; min-height: 600px; border: 0"></iframe>'
    )


class Figure:
    """One figure of a report. In a notebook it shows itself."""

    __module__ = "guesslab"

    def __init__(self, id: str, files: dict[str, bytes]) -> None:
        self.id = id
        self._files = files

    @property
    def svg(self) -> str:
        return self._files["svg"].decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """The path's ending chooses among SVG, PDF and PNG, or CSV for the figure's data."""
        ending = Path(path).suffix.lower().removeprefix(".")
        if ending not in self._files:
            raise Error(f"a figure cannot be saved as `{os.fspath(path)}`\nhelp: end the name with .{', .'.join(self._files)}")
        Path(path).write_bytes(self._files[ending])

    def __repr__(self) -> str:
        return f"<guesslab.Figure {self.id!r}>"

    def _repr_svg_(self) -> str:
        return self.svg


def read_figures(folder: Path) -> dict[str, Figure]:
    figures = {}
    for drawing in sorted(folder.glob("*.svg")):
        paths = {ending: drawing.with_suffix(f".{ending}") for ending in FORMATS}
        figures[drawing.stem] = Figure(drawing.stem, {ending: path.read_bytes() for ending, path in paths.items() if path.is_file()})
    return figures
