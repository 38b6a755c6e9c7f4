"""The problems of tuning.py: simulations whose true means are known in closed form for every setting.

Each `play` draws its random numbers in an order that no setting changes, so that paired games share their luck.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import gamma, gammainc, hyp2f1, ndtr  # type: ignore[import-untyped]

Setting = dict[str, Any]


@dataclass
class Problem:
    search: dict[str, Any]
    """As in `[tune.search]`."""
    play: Callable[[Setting, Generator, int], Any]
    mean: Callable[[Setting], Any]
    """It takes arrays of values too."""
    better: str = "lower"
    paired: bool = False
    risk: Callable[[Setting], Any] | None = None
    """The true mean of the measure `miss`, which may be at most `limit`."""
    limit: float = 0.0
    optimum: Setting | None = None
    """Where a dense grid would not find it."""


def between(low: float, high: float, log: bool = False) -> dict[str, Any]:
    return {"from": low, "to": high, "log": log}


SHARE = between(0.0, 1.0)


def bowl(s: Setting) -> Any:
    return 1 + 3 * (s["x"] - 0.3) ** 2 + 2 * (s["y"] - 0.6) ** 2


def plateau(s: Setting) -> Any:
    return np.where(s["x"] < 0.73, 10 - s["x"], 20.0)


def ridge(s: Setting) -> Any:
    slant = np.log(s["rate"] / 2)
    return 1000 + 30 * (s["kind"] == "b") - 4000 * (s["x"] - 0.3 - 0.1 * slant) ** 2 - 40 * slant**2


def sell_papers(s: Setting, rng: Generator, size: int) -> Any:
    """SimOpt's continuous newsvendor: Burr XII demand with c = 2 and k = 20; buy at 5, sell at 9, salvage at 1."""
    demand = np.sqrt((1 - rng.random(size)) ** (-1 / 20) - 1)
    return 8 * np.minimum(demand, s["order"]) - 4 * s["order"]


def valleys(s: Setting) -> Any:
    return 2 - 0.6 * np.exp(-(((s["x"] - 0.2) / 0.15) ** 2)) - np.exp(-(((s["x"] - 0.75) / 0.12) ** 2))


def branin(s: Setting) -> Any:
    x, y = s["x"], s["y"]
    return (y - 5.1 * x**2 / (4 * np.pi**2) + 5 * x / np.pi - 6) ** 2 + 10 * (1 - 1 / (8 * np.pi)) * np.cos(x) + 10


def retry(s: Setting, rng: Generator, size: int) -> Any:
    """Latencies are Pareto with the index 1.5. After the timeout, a sure but slow service answers in 9."""
    latency = 1 + rng.pareto(1.5, size)
    return np.where(latency < s["timeout"], latency, s["timeout"] + 9)


def maintain(s: Setting, rng: Generator, size: int) -> Any:
    """A part with a Weibull life earns 3 a year, until it is replaced, or fails at a cost of 10."""
    life = rng.weibull(3, size)
    return 3 * np.minimum(life, s["age"]) - 10 * (life < s["age"])


def stock(s: Setting, rng: Generator, size: int) -> Any:
    """The demand is normal, and a shorter lead time makes it less uncertain, at a price."""
    excess = s["reserve"] - np.sqrt(s["lead"]) * rng.standard_normal(size)
    return {"outcome": excess + 2 / s["lead"], "miss": excess < 0}


ZIPF = 1 / np.arange(1, 201) / sum(1 / np.arange(1, 201))


@cache
def attempts(share: float) -> Any:
    """For each secret, if every guess lies that share of the way through the interval."""
    counts = np.zeros(len(ZIPF))
    intervals = [(0, len(ZIPF) - 1, 1)]
    while intervals:
        low, high, attempt = intervals.pop()
        if low <= high:
            guess = low + int(share * (high - low))
            counts[guess] = attempt
            intervals += [(low, guess - 1, attempt + 1), (guess + 1, high, attempt + 1)]
    return counts


def in_tuning() -> dict[str, Problem]:
    """Those on which the method was developed."""
    return {
        "rare-loss": Problem(
            {"c": SHARE},
            lambda s, rng, size: 2 * s["c"] + 500 * (rng.random(size) < 0.01) * (1 - s["c"]),
            lambda s: 2 * s["c"] + 5 * (1 - s["c"]),
        ),
        "rare-gain": Problem(
            {"stake": SHARE},
            lambda s, rng, size: 2 * (1 - s["stake"] ** 2) + 240 * s["stake"] * (rng.random(size) < 0.01) + rng.standard_normal(size),
            lambda s: 2 * (1 - s["stake"] ** 2) + 2.4 * s["stake"],
            better="higher",
        ),
        "lognormal": Problem({"x": SHARE, "y": SHARE}, lambda s, rng, size: bowl(s) * rng.lognormal(-1.125, 1.5, size), bowl),
        "rare-error": Problem(
            {"checks": between(0.0, 5.0)},
            lambda s, rng, size: {"outcome": s["checks"] + rng.standard_normal(size), "miss": rng.standard_normal(size) > s["checks"]},
            lambda s: s["checks"],
            risk=lambda s: ndtr(-s["checks"]),
            limit=0.01,
        ),
        "cliff": Problem({"x": SHARE}, lambda s, rng, size: plateau(s) + 2 * rng.standard_normal(size), plateau),
        "newsvendor": Problem(
            {"order": SHARE},
            sell_papers,
            lambda s: 8 * s["order"] * hyp2f1(0.5, 20, 1.5, -s["order"] ** 2) - 4 * s["order"],
            better="higher",
            paired=True,
        ),
        "ridge": Problem(
            {"x": SHARE, "rate": between(0.01, 100.0, log=True), "kind": ["a", "b", "c"]},
            lambda s, rng, size: ridge(s) + 300 * rng.standard_normal(size),
            ridge,
            better="higher",
            optimum={"x": 0.3, "rate": 2, "kind": "b"},
        ),
    }


def held_out() -> dict[str, Problem]:
    """Those to which the method was not fitted."""
    return {
        "uneven-noise": Problem({"x": SHARE}, lambda s, rng, size: valleys(s) + 0.1 * 100 ** s["x"] * rng.standard_normal(size), valleys),
        "branin": Problem(
            {"x": between(-5.0, 10.0), "y": between(0.0, 15.0)},
            lambda s, rng, size: branin(s) + 30 * rng.standard_normal(size),
            branin,
            optimum={"x": np.pi, "y": 2.275},
        ),
        "pareto": Problem(
            {"timeout": between(1.0, 1000.0, log=True)},
            retry,
            lambda s: 3 - 2 * s["timeout"] ** -0.5 + 9 * s["timeout"] ** -1.5,
            paired=True,
        ),
        "maintenance": Problem(
            {"age": between(0.05, 2.0)},
            maintain,
            lambda s: gamma(1 / 3) * gammainc(1 / 3, s["age"] ** 3) - 10 * (1 - np.exp(-s["age"] ** 3)),
            better="higher",
            paired=True,
        ),
        "stock-outs": Problem(
            {"reserve": between(0.0, 8.0), "lead": between(0.25, 4.0, log=True)},
            stock,
            lambda s: s["reserve"] + 2 / s["lead"],
            paired=True,
            risk=lambda s: ndtr(-s["reserve"] / np.sqrt(s["lead"])),
            limit=0.02,
        ),
        "zipf": Problem(
            {"share": SHARE},
            lambda s, rng, size: rng.choice(attempts(s["share"]), size, p=ZIPF),
            lambda s: np.vectorize(lambda share: attempts(float(share)) @ ZIPF)(s["share"]),
        ),
    }


PROBLEMS = in_tuning() | held_out()


def play(n: int, strategy: str, params: Setting, rng: Generator, size: int) -> Any:
    """For guesslab, where a problem's name is that of a strategy."""
    return PROBLEMS[strategy].play(params, rng, size)
