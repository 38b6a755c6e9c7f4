"""A simulation study: how well do three estimators find the centre of a sample?

    python3 estimators.py

It prints bias, empirical SE, RMSE, coverage and the share of failures, each with its Monte Carlo error, as
Morris, White and Crowther recommend (Statistics in Medicine, 2019). The page goes to reports/estimators.
"""

from typing import Any

import guesslab
import numpy as np
from numpy.random import Generator

Z = 1.959964


def mean(samples: Any) -> tuple[Any, Any]:
    """Like the other estimators, it gives an estimate and a standard error for each row."""
    return samples.mean(axis=1), samples.std(axis=1, ddof=1) / np.sqrt(samples.shape[1])


def median(samples: Any) -> tuple[Any, Any]:
    """Its standard error is the one for normal data, with the spread taken from the quartiles."""
    low, centre, high = np.quantile(samples, [0.25, 0.5, 0.75], axis=1)
    return centre, np.sqrt(np.pi / 2 / samples.shape[1]) * (high - low) / 1.349


def cauchy(samples: Any) -> tuple[Any, Any]:
    """Maximum likelihood for a Cauchy law, by five Newton steps from the mean. NaN where those do not converge."""
    centre = samples.mean(axis=1)
    for _ in range(5):
        residuals = samples - centre[:, None]
        weights = 1 / (1 + residuals**2)
        scores = residuals * weights
        slope = (weights - 2 * scores**2).sum(axis=1)
        step = scores.sum(axis=1) / slope
        centre = centre + step
    has_converged = (abs(step) < 1e-3) & (slope > 0)
    return np.where(has_converged, centre, np.nan), np.sqrt((scores**2).sum(axis=1)) / slope


ESTIMATORS = {"mean": mean, "median": median, "cauchy": cauchy}


def play(n: int, strategy: str, params: dict[str, Any], rng: Generator, size: int) -> dict[str, Any]:
    """`size` replications at once. The true centre is 0, so an estimate is its own error."""
    samples = rng.standard_normal((size, n)) if params["data"] == "normal" else rng.standard_t(3, (size, n))
    error, se = ESTIMATORS[strategy](samples)
    return {"outcome": error, "coverage": np.where(np.isnan(error), np.nan, abs(error) <= Z * se)}


STUDY = {
    "id": "centre",
    "title": "Estimates of the centre",
    "game": "external",
    "batch": 1000,
    "outcome": "error",
    "target": 0,
    "measures": [{"name": "coverage", "target": 0.95, "within": [0, 1]}],
    "allow_missing": True,
    "paired": True,
    "n": [10, 20, 50, 100],
    "params": {"data": ["normal", "t3"]},
    "strategies": list(ESTIMATORS),
}
EXPERIMENT = {"title": "Three estimators", "trials": 20_000, "study": STUDY}
COLUMNS = {"mean": "bias", "se": "bias_se", "sd": "empirical_se", "sd_se": "empirical_se_se", "rmse": "rmse", "rmse_se": "rmse_se"}


def performance(results: guesslab.Results) -> Any:
    """A row for each distribution, sample size and estimator. It needs pandas."""
    table = results.summary.rename(columns=COLUMNS)
    coverage = results.measures[["label", "n", "mean", "se"]].rename(columns={"mean": "coverage", "se": "coverage_se"})
    table = table.merge(coverage, on=["label", "n"]).set_index(["data", "n", "strategy"])
    return table[[*COLUMNS.values(), "coverage", "coverage_se", "missing_share", "missing_se"]].sort_index()


if __name__ == "__main__":
    results = guesslab.run(EXPERIMENT, game=play, out="reports/estimators")
    print(performance(results).round(4).to_string())
