"""What a strategy knows before a move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from operator import eq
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


class NoisyView:
    """Higher or lower, where each answer is the opposite of the truth with the chance `noise`."""

    __slots__ = ("history", "n", "noise", "params")

    def __init__(self, n: int, noise: float, params: Mapping[str, Any]) -> None:
        self.n = n
        self.noise = noise
        self.params = params
        self.history: list[tuple[int, str]] = []
        """Each guess so far, with its answer, "higher" or "lower". None of them is the secret."""

    def __repr__(self) -> str:
        return f"NoisyView(n={self.n}, noise={self.noise}, history={self.history})"


class CulpritView:
    """Bisecting with a flaky test. The commits run from 1 to `n`, and `n` is bad."""

    __slots__ = ("false_fail", "history", "max_tests", "n", "params", "repro")

    def __init__(self, n: int, repro: float, false_fail: float, max_tests: int, params: Mapping[str, Any]) -> None:
        self.n = n
        self.repro = repro
        """The chance that a test of a bad commit fails."""
        self.false_fail = false_fail
        """The chance that a test of a good commit fails."""
        self.max_tests = max_tests
        """A game that reaches so many tests ends at once, and is wrong."""
        self.params = params
        self.history: list[tuple[int, str]] = []
        """Each commit tested so far, with its result, "failed" or "passed"."""

    def __repr__(self) -> str:
        return f"CulpritView(n={self.n}, repro={self.repro}, false_fail={self.false_fail}, history={self.history})"


class MastermindView:
    """A code is a tuple of `n` colours, each from 1 to `colours`."""

    __slots__ = ("colours", "history", "n", "params", "repeats")

    def __init__(self, n: int, colours: int, repeats: bool, params: Mapping[str, Any]) -> None:
        self.n = n
        self.colours = colours
        self.repeats = repeats
        """Whether a code may have a colour twice. That goes for guesses too."""
        self.params = params
        self.history: list[tuple[tuple[int, ...], tuple[int, int]]] = []
        """Each guess so far, with its answer (black, white)."""

    def codes(self) -> Iterator[tuple[int, ...]]:
        """All codes of the game, in rising order."""
        colours = range(1, self.colours + 1)
        return product(colours, repeat=self.n) if self.repeats else permutations(colours, self.n)

    @staticmethod
    def answer(secret: Sequence[int], guess: Sequence[int]) -> tuple[int, int]:
        """(black, white). It is the same the other way round."""
        black = sum(map(eq, secret, guess))
        common = sum(min(secret.count(colour), guess.count(colour)) for colour in set(guess))
        return black, common - black

    def is_candidate(self, code: Sequence[int]) -> bool:
        """Whether it fits all answers so far."""
        return all(self.answer(code, guess) == answer for guess, answer in self.history)

    def __repr__(self) -> str:
        return f"MastermindView(n={self.n}, colours={self.colours}, repeats={self.repeats}, history={self.history})"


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


class DuelView(MemoryView):
    """Memory for two. `seen` and `history` have the turns of both players."""

    __slots__ = ("after_pass", "lead", "may_pass")

    def __init__(self, n: int, params: Mapping[str, Any]) -> None:
        super().__init__(n, params)
        self.lead = 0
        """Its own pairs so far, less the other player's."""
        self.may_pass = False
        """Whether "pass" may be the answer in place of a first card."""
        self.after_pass = False
        """Whether the other player has just passed, so that a pass would end the game."""

    def __repr__(self) -> str:
        return f"DuelView(n={self.n}, lead={self.lead}, first={self.first}, cards={self.cards}, seen={self.seen})"
