"""The public tool git-bayesect as a strategy for `culprit`, for benches/bayesect.toml.

It uses the tool's own search and its own rule for stopping, with its default priors.
"""

from __future__ import annotations

from random import Random

import numpy as np
from git_bayesect import Bisector

import guesslab

# It takes logarithms of zero on purpose.
np.seterr(divide="ignore", invalid="ignore")


class Player:
    """The tool counts from the newest commit, so its index i is the commit n - i."""

    bisector: Bisector
    index = 0

    def move(self, view: guesslab.CulpritView, rng: Random) -> int | dict[str, int]:
        if not view.history:
            self.bisector = Bisector([1.0] * view.n)
        elif self.index == 0:
            # The game has no test of its last commit. One was paid for below, and this is its result.
            self.bisector.record(0, rng.random() < view.repro)
        else:
            self.bisector.record(self.index, view.history[-1][1] == "failed")

        posterior = self.bisector.distribution
        if posterior.max() >= view.params["confidence"]:
            return {"name": view.n - int(posterior.argmax())}
        self.index = self.bisector.select()
        return view.n - max(self.index, 1)


guesslab.serve(Player)
