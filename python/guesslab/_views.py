"""What a strategy knows before a move."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


class GuessView:
    """Higher or lower. The secret is one of the numbers from `low` to `high`."""

    __slots__ = ("high", "history", "low", "n", "params")

    def __init__(self, n: int, params: Mapping[str, Any]) -> None:
        self.n = n
        self.params = params
        self.low = 1
        self.high = n
        self.history: list[tuple[int, str]] = []
        """Each guess so far, with its answer: the secret is "higher" or "lower"."""

    def __repr__(self) -> str:
        return f"GuessView(n={self.n}, low={self.low}, high={self.high}, history={self.history})"


class MemoryView:
    """Memory with `n` pairs. Positions run from 0 to 2n - 1, and faces from 0 to n - 1."""

    __slots__ = ("cards", "first", "history", "n", "params", "seen")

    def __init__(self, n: int, params: Mapping[str, Any]) -> None:
        self.n = n
        self.params = params
        self.cards = list(range(2 * n))
        """The positions that may be turned now, in rising order."""
        self.first: int | None = None
        """The position of the card that lies face up, or None at the start of a turn."""
        self.seen: dict[int, int] = {}
        """The face of each card on the table that has been turned, by its position. It includes `first`."""
        self.history: list[tuple[int, int]] = []
        """The two positions of each turn so far."""

    def __repr__(self) -> str:
        return f"MemoryView(n={self.n}, first={self.first}, cards={self.cards}, seen={self.seen})"
