"""Has a mistake, to show how an entry is disqualified: it divides by zero once only one number is left."""

from random import Random

import guesslab


def guess(view: guesslab.GuessView, rng: Random) -> int:
    width = view.high - view.low
    return view.low + width * width // (2 * width)


guesslab.serve(guess)
