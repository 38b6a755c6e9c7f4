"""A single queue with lognormal service times, and now and then a breakdown."""

import guesslab


def play(n, strategy, params, rng):
    wait = total = longest = 0.0
    broke_down = False
    for _ in range(n):
        gap, service = rng.expovariate(1.0), rng.lognormvariate(-1.0, 0.8)
        if rng.random() < 0.002:
            service, broke_down = service + 20, True
        if strategy == "faster":
            service /= params["speed"]
        wait = max(0.0, wait + service - gap)
        total += wait
        longest = max(longest, wait)
    print("mean wait", total / n)
    return {"outcome": total / n, "longest": longest, "broke_down": broke_down}


guesslab.serve_game(play)
