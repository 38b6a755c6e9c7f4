"""Cuts the interval in the golden ratio."""

from random import Random

import guesslab


def guess(view: guesslab.GuessView, rng: Random) -> int:
    return view.low + round(0.382 * (view.high - view.low))


guesslab.serve(guess)
