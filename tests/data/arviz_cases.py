#!/usr/bin/env python3
"""Writes arviz.json: seeded chains, with the R-hat and bulk ESS that ArviZ finds for them.

    pip install arviz && python3 tests/data/arviz_cases.py
"""

import json
import random
from pathlib import Path

import arviz
import numpy as np

rng = random.Random(1)


def chain(length, memory, centre=0.0, spread=1.0, drift=0.0, grain=30):
    """An autoregressive series, rounded to whole numbers. A small `grain` makes many ties."""
    state, draws = rng.gauss(0, 1), []
    for step in range(length):
        state = memory * state + (1 - memory**2) ** 0.5 * rng.gauss(0, 1)
        draws.append(500 + round(grain * (centre + spread * state + drift * step / length)))
    return draws


def cases():
    for length in (4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 40, 101):
        for memory in (0.0, 0.8):
            yield f"{length} draws, memory {memory}", [chain(length, memory) for _ in range(4)]
    yield "alternating", [chain(200, -0.8) for _ in range(4)]
    yield "slow", [chain(500, 0.98) for _ in range(4)]
    yield "many ties", [chain(200, 0.5, grain=1) for _ in range(4)]
    yield "one apart", [chain(150, 0.3, centre=centre) for centre in (0, 0, 0, 2)]
    yield "one wider", [chain(150, 0.3, spread=spread) for spread in (1, 1, 4)]
    yield "drifting", [chain(151, 0.3, drift=3) for _ in range(2)]
    yield "one stuck", [chain(100, 0.5, spread=spread) for spread in (1, 1, 1, 0)]


def judged(name, chains):
    draws = np.array(chains, dtype=float)
    rhat, ess = arviz.rhat(draws, method="rank"), arviz.ess(draws, method="bulk")
    return json.dumps({"name": name, "rhat": float(rhat), "ess_bulk": float(ess), "chains": chains}, separators=",:")


lines = ",\n".join(judged(*case) for case in cases())
Path(__file__).with_name("arviz.json").write_text(f'{{"arviz": "{arviz.__version__}", "cases": [\n{lines}\n]}}\n')
