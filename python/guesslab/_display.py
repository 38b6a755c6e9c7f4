"""Pages and figures, for a notebook or a file."""

from __future__ import annotations

import html
import os
import re
from collections.abc import Callable
from pathlib import Path

from ._error import Error

IMAGES = ("pdf", "png")
FORMATS = ("svg", *IMAGES, "csv")


def framed(page: str) -> str:
    # Without a base, the page's links to its own parts would lead to the notebook's address.
    page = page.replace("<head>", '<head><base href="about:srcdoc">', 1)
    # Any other link would replace the report. One to the web gets a tab of its own, and a relative one leads nowhere from here.
    page = re.sub(r'<a href="(?=https?:|mailto:)', '<a target="_blank" rel="noopener" href="', page, flags=re.IGNORECASE)
    page = re.sub(r'<a href="(?!#)[^"]*"', "<a", page)
    allowed = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"
    return (
        f'<iframe title="guesslab report" srcdoc="{html.escape(page)}" sandbox="{allowed}" '
        'style="width: 100%; height: 80vh; min-height: 600px; border: 0"></iframe>'
    )


class Figure:
    """One figure of a report. In a notebook it shows itself."""

    __module__ = "guesslab"

    def __init__(self, id: str, files: dict[str, bytes], draw_images: Callable[[], Path] | None) -> None:
        self.id = id
        self._files = files
        self._draw_images = draw_images

    @property
    def svg(self) -> str:
        return self._files["svg"].decode()

    def save(self, path: str | os.PathLike[str]) -> None:
        """The path's ending chooses among SVG, PDF and PNG, or CSV for the figure's data."""
        ending = Path(path).suffix.lower().removeprefix(".")
        if ending in IMAGES and ending not in self._files and self._draw_images:
            self._files |= files_of(self._draw_images() / f"{self.id}.svg")
        if ending not in self._files:
            help_text = "the wheel's program can write that" if ending in IMAGES else f"end the name with .{', .'.join(FORMATS)}"
            raise Error(f"this figure cannot be saved as `{os.fspath(path)}`\nhelp: {help_text}")
        Path(path).write_bytes(self._files[ending])

    def __repr__(self) -> str:
        return f"<guesslab.Figure {self.id!r}>"

    def _repr_svg_(self) -> str:
        return self.svg


def files_of(drawing: Path) -> dict[str, bytes]:
    paths = {ending: drawing.with_suffix(f".{ending}") for ending in FORMATS}
    return {ending: path.read_bytes() for ending, path in paths.items() if path.is_file()}


def read_figures(folder: Path, draw_images: Callable[[], Path] | None) -> dict[str, Figure]:
    """`draw_images` gives a folder with the PDF and PNG files, if this one lacks them."""
    # An article's own pictures have no data.
    drawings = [drawing for drawing in sorted(folder.glob("*.svg")) if drawing.with_suffix(".csv").is_file()]
    return {drawing.stem: Figure(drawing.stem, files_of(drawing), draw_images) for drawing in drawings}
