"""Exact answers, and the diagnostics of `mcmc`'s chain. Their fields are the keys of the commands' JSON."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, Union, overload

from ._command import answer_of, as_words
from ._display import framed
from ._error import Error
from ._program import find_program
from ._progress import Progress
from ._results import temporary_folder

# As "50:lower,25:higher", or as [(50, "lower"), (25, "higher")].
Hints = Union[str, Sequence[tuple[Any, Any]], None]


@dataclass(frozen=True)
class GuessSolution:
    n: int
    interval: list[int]
    worst: int
    mean: float
    first: list[int]
    """The lowest and the highest optimal guess."""
    lower: float | None = None
    """This and the rest come with `equilibrium=True`."""
    upper: float | None = None
    solved: bool | None = None
    iterations: int | None = None
    setter: list[float] | None = None


@dataclass(frozen=True)
class MemorySolution:
    """What is too large to compute is None."""

    n: int
    known: int
    mean: float
    sd: float | None
    worst: int
    fraction: str | None
    naive_calls: str | None
    cached_calls: int
    relative_skill: float | None
    distribution: list[float] | None
    mismatches: int | None = None
    """This and the rest come with `mismatches`."""
    avoidable_at_least: int | None = None
    p_perfect_as_bad: float | None = None
    capacity: list[int] | None = None


@dataclass(frozen=True)
class MastermindSolution:
    n: int
    colours: int
    repeats: bool
    strategy: str
    candidates: int
    guess: str
    total: int
    mean: float
    worst: int
    distribution: list[int]


@dataclass(frozen=True)
class DuelSolution:
    n: int
    known: int
    ahead: int
    lead: float
    fraction: str | None
    move: int
    score: float | None
    move_to_win: int | None


@dataclass(frozen=True)
class CulpritSolution:
    n: int
    repro: float
    false_fail: float
    confidence: float
    lower_bound: float
    retry: dict[str, Any]
    bayes: dict[str, Any] | None


@dataclass(frozen=True)
class Chain:
    """What `chain` gives. In a notebook it shows its page."""

    n: int
    params: dict[str, Any]
    seed: int
    exact: bool
    """Whether the next three are."""
    p_consistent: float
    tv: float
    move_rate: float
    rhat: float | None
    ess_bulk: float | None
    intervals: dict[str, list[float | None] | None]
    page: Path
    _html: str = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return framed(self._html)


SOLUTIONS = {"guess": GuessSolution, "memory": MemorySolution, "mastermind": MastermindSolution, "duel": DuelSolution, "culprit": CulpritSolution}
for each in (*SOLUTIONS.values(), Chain):
    each.__module__ = "guesslab"


@overload
def solve(game: Literal["guess"], n: int, *, after: Hints = ..., equilibrium: bool = ..., budget: int = ...) -> GuessSolution: ...
@overload
def solve(game: Literal["memory"], n: int, *, known: int = ..., mismatches: int = ..., mean_only: bool = ...) -> MemorySolution: ...
@overload
def solve(
    game: Literal["mastermind"],
    n: int,
    *,
    colours: int = ...,
    no_repeats: bool = ...,
    strategy: str = ...,
    opening: str = ...,
    after: Hints = ...,
    threads: int = ...,
) -> MastermindSolution: ...
@overload
def solve(game: Literal["duel"], n: int, *, known: int = ..., ahead: int = ...) -> DuelSolution: ...
@overload
def solve(
    game: Literal["culprit"],
    n: int,
    *,
    repro: float,
    false_fail: float = ...,
    confidence: float = ...,
    trials: int = ...,
    seed: int = ...,
    threads: int = ...,
) -> CulpritSolution: ...
def solve(game: str, n: int, **options: Any) -> Any:
    """What `guesslab solve GAME --n N` answers. The options are its flags, with `_` for `-`."""
    if game not in SOLUTIONS:
        raise Error(f"there is no solver for `{game}`\nhelp: choose one of {', '.join(SOLUTIONS)}")
    return SOLUTIONS[game](**ask(["solve", game], {"n": n, **options}))


def chain(
    n: int,
    *,
    after: Hints = None,
    beta: float | None = None,
    n_iter: int | None = None,
    sigma: float | str | None = None,
    edge: Literal["clamp", "reject"] | None = None,
    start: Literal["uniform", "previous"] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    out: str | os.PathLike[str] | None = None,
    language: str | None = None,
    force: bool = False,
) -> Chain:
    """How well `mcmc`'s chain samples its target `after` these answers. The arguments are the flags of `guesslab chain`."""
    folder = temporary_folder() if out is None else Path(out).absolute()
    flags = {"n": n, "after": after, "beta": beta, "n_iter": n_iter, "sigma": sigma, "edge": edge, "start": start}
    answer = ask(["chain"], flags | {"seed": seed, "threads": threads, "out": folder, "language": language, "force": bool(force)})
    page = folder / "chain.html"
    return Chain(**answer, page=page, _html=page.read_text(encoding="utf-8"))


def ask(verbs: list[str], flags: dict[str, Any]) -> dict[str, Any]:
    for name in flags.keys() & {"help", "json", "table"}:
        raise Error(f"there is no argument `{name}`\nhelp: leave it out; the result has the numbers")
    flags = {name: value.item() if getattr(value, "ndim", None) == 0 else value for name, value in flags.items()}
    if not isinstance(flags.get("after"), (str, type(None))):
        try:
            flags["after"] = ",".join(f"{guess}:{as_text(answer)}" for guess, answer in flags["after"]) or None
        except (TypeError, ValueError):
            raise Error('`after` must be a list of pairs\nhelp: write it as in [(50, "lower")]') from None
    try:
        answer: dict[str, Any] = answer_of([find_program(), *verbs, *as_words(flags), "--json"], Progress(False))
    except Error as error:
        raise Error(in_python_words(str(error))) from None
    # JSON has a large whole number as text.
    answer |= {key: int(answer[key]) for key in ("n", "seed") if key in answer}
    return answer | {key: [int(end) for end in answer[key]] for key in ("interval", "first") if key in answer}


def as_text(answer: Any) -> str:
    """Mastermind's is the black and the white pegs."""
    return answer if isinstance(answer, str) else "/".join(map(str, answer))


def in_python_words(message: str) -> str:
    """With arguments in place of flags, and without the command line's usage."""
    message = message.removeprefix("error: ").split("\nUsage:")[0].split("\nFor more information")[0].strip()
    return re.sub(r"--([a-z][a-z-]*)(?![a-z:-])(?: <[A-Z]+>)?", lambda flag: flag[1].replace("-", "_"), message)
