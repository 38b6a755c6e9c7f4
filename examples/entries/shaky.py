"""Aims at the middle with a hand of its own in each game."""

from random import Random

import guesslab


class Shaky:
    def __init__(self) -> None:
        self.share = 0.0

    def guess(self, view: guesslab.GuessView, rng: Random) -> int:
        if not view.history:
            self.share = rng.uniform(0.35, 0.65)
        return view.low + round(self.share * (view.high - view.low))


guesslab.serve(Shaky)
