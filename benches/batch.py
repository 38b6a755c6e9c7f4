#!/usr/bin/env python3
"""Times `guesslab.run` with `batch` against plain NumPy, on the study of examples/estimators.py.

    pip install . numpy
    python3 benches/batch.py

Plain NumPy plays each cell in one call, and computes bias, empirical SE, RMSE, coverage and failures. Where it
shares, it draws one sample for all three estimators. Each time is the best of three.
"""

import itertools
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import guesslab
import numpy as np

sys.path.append(str(Path(__file__).resolve().parent.parent / "examples"))
import estimators

# Their sample sizes, trials and batch.
STUDIES = {
    "the example": ([10, 20, 50, 100], 50_000, 1000),
    "large samples": ([200, 500, 1000], 5000, 250),
    "a short study": ([10, 20, 50, 100], 15_000, 1000),
    "tiny samples": ([5], 1_000_000, 10_000),
}


def plain(sizes: list[int], trials: int, shares: bool) -> list[Any]:
    rng = np.random.default_rng(1)
    table = []
    for n, is_normal in itertools.product(sizes, (True, False)):
        samples = None
        for estimator in estimators.ESTIMATORS.values():
            if samples is None or not shares:
                samples = rng.standard_normal((trials, n)) if is_normal else rng.standard_t(3, (trials, n))
            error, se = estimator(samples)
            has_a_value = ~np.isnan(error)
            error, se = error[has_a_value], se[has_a_value]
            coverage = np.mean(abs(error) <= estimators.Z * se)
            table.append((error.mean(), error.std(ddof=1), np.sqrt(np.mean(error**2)), coverage, 1 - has_a_value.mean()))
    return table


def with_guesslab(sizes: list[int], trials: int, batch: int, threads: int) -> guesslab.Results:
    experiment = {"trials": trials, "study": {**estimators.STUDY, "n": sizes, "batch": batch}}
    return guesslab.run(experiment, game=estimators.play, threads=threads, progress=False)


def seconds(work: Callable[[], Any]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main() -> None:
    for name, (sizes, trials, batch) in STUDIES.items():
        ways: list[Callable[[], Any]] = [partial(plain, sizes, trials, shares) for shares in (False, True)]
        ways += [partial(with_guesslab, sizes, trials, batch, threads) for threads in (1, 2)]
        apart, shared, one, two = np.min([[seconds(way) for way in ways] for _ in range(3)], axis=0)
        print(
            f"{name}: NumPy {apart:.2f} s. guesslab takes {one / apart:.2f} times as long on one thread, and "
            f"{two / apart:.2f} on two. Against NumPy that shares ({shared:.2f} s): {one / shared:.2f} and {two / shared:.2f}."
        )


if __name__ == "__main__":
    main()
