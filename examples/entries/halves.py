"""Bisection, rounding up."""

from random import Random

import guesslab


def guess(view: guesslab.GuessView, rng: Random) -> int:
    return (view.low + view.high + 1) // 2


guesslab.serve(guess)
