"""Shows how far a run has come."""

from __future__ import annotations

import sys
import time

from ._channel import is_in_a_notebook

BAR_WIDTH = 24
LINE_WIDTH = 79
SECONDS_BETWEEN_LOG_LINES = 30


class Progress:
    """One line that is redrawn in a notebook or on a terminal. A log gets a line now and then."""

    def __init__(self, is_shown: bool) -> None:
        is_notebook = is_in_a_notebook()
        self.is_shown = is_shown
        # A notebook would paint stderr red.
        self.stream = sys.stdout if is_notebook else sys.stderr
        self.can_redraw = is_notebook or self.stream.isatty()
        self.is_drawn = False
        self.next_log_line = 0.0
        self.has_logged_a_share = False

    def show(self, text: str, share: float | None) -> None:
        if not self.is_shown:
            return
        if share is not None:
            text = f"[{'=' * round(share * BAR_WIDTH):<{BAR_WIDTH}}] {share:4.0%}  {text}"
        if self.can_redraw:
            print(f"\r{text:<{LINE_WIDTH}}", end="", file=self.stream, flush=True)
            self.is_drawn = True
        # The first line may come before any game has ended, and so say nothing of the time left.
        elif time.monotonic() >= self.next_log_line or (share is not None and not self.has_logged_a_share):
            self.has_logged_a_share |= share is not None
            print(text, file=self.stream, flush=True)
            self.next_log_line = time.monotonic() + SECONDS_BETWEEN_LOG_LINES

    def note(self, text: str, prefix: str = "note: ") -> None:
        self.clear()
        if self.is_shown:
            print(prefix + text, file=self.stream, flush=True)

    def clear(self) -> None:
        if self.is_drawn:
            print(f"\r{'':<{LINE_WIDTH}}\r", end="", file=self.stream, flush=True)
            self.is_drawn = False
