"""Functions as a notebook defines them, handed to `run`. It writes to the folder that its argument names."""

import functools
import sys

import guesslab

LOSS = 250.0


@functools.cache
def cut(width, share):
    return round(width * share)


def golden(view, rng):
    return view.low + cut(view.high - view.low, view.params["share"])


def insure(n, strategy, params, rng):
    damage = sum(LOSS * rng.paretovariate(3) for _ in range(n) if rng.random() < 0.01)
    return {"outcome": 4.0 * n if strategy == "insured" and damage < 2000 else damage, "hit": damage > 0}


guessing = {"id": "guessing", "game": "guess", "n": 100, "strategies": ["bisect", {"name": "golden", "share": [0.3, 0.4]}]}
insuring = {"id": "insuring", "game": "external", "n": 10, "resolution": 0.1, "measures": ["hit"], "paired": True}
insuring["strategies"] = ["insured", "bare"]
experiment = {"seed": 16, "trials": 400, "study": [guessing, insuring]}
results = guesslab.run(experiment, strategies={"golden": golden}, game=insure, out=sys.argv[1], progress=False)
print(len(results.rows("summary")), "cells")
