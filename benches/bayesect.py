"""The public tool git-bayesect as a strategy for `culprit`, for benches/bayesect.toml.

It uses the tool's own search and its own rule for stopping, with its default priors.
"""

from __future__ import annotations

from random import Random

import guesslab
import numpy as np  # type: ignore[import-not-found, unused-ignore]
from git_bayesect import Bisector  # type: ignore[import-not-found, import-untyped, unused-ignore]

# It takes logarithms of zero on purpose.
np.seterr(divide="ignore", invalid="ignore")


class Player:
    """The tool counts from the newest commit, so its index i is the commit n - i. Its range also holds the last
    commit known to be good, which here would be 0."""

    bisector: Bisector
    commit = 0

    def move(self, view: guesslab.CulpritView, rng: Random) -> int | dict[str, int]:
        if view.history:
            self.bisector.record(view.n - self.commit, self.has_failed(view, rng))
        else:
            self.bisector = Bisector([1.0] * (view.n + 1))

        posterior = self.bisector.distribution
        if posterior.max() >= view.params["confidence"]:
            return {"name": max(view.n - int(posterior.argmax()), 1)}
        self.commit = view.n - int(self.bisector.select())
        return min(max(self.commit, 1), view.n - 1)

    def has_failed(self, view: guesslab.CulpritView, rng: Random) -> bool:
        """The game has no tests of the two ends. For those, a neighbour's test is paid for, and its result drawn anew."""
        if self.commit == view.n:
            return rng.random() < view.repro
        if self.commit == 0:
            return rng.random() < view.false_fail
        return view.history[-1][1] == "failed"


guesslab.serve(Player)
