#!/usr/bin/env python3
"""Measures guesslab against the Numba peer, and against itself, as ratios taken in one run.

    pip install numba
    python3 benches/compare.py [peer] [noisy] [duel] [threads] [scaling] [memory] [profile] [protocol] [seeding]

Without arguments it runs every part. guesslab is timed as a whole process, report included;
the peer times its own inner loop. Each ratio is the median of alternating rounds.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
ROUNDS = int(os.environ.get("ROUNDS", "5"))

Measure = Callable[[], float]


def guesslab(arguments: list[str], profile: str = "release") -> tuple[float, float]:
    """The seconds that it took, and its peak memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen([TARGET / profile / "guesslab", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"guesslab {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def run(
    game: str, strategy: str, n: object, trials: int, threads: int = 1, profile: str = "release", keys: str = ""
) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "bench.toml")
        table = strategy if strategy.startswith("{") else repr(strategy)
        file.write_text(f"[[study]]\ngame = '{game}'\nn = {n}\ntrials = {trials}\nstrategies = {table}\n{keys}")
        return guesslab(["run", str(file), "--threads", str(threads), "--out", folder, "--allow-commands"], profile)


def seconds(game: str, strategy: str, n: object, trials: int, threads: int = 1, profile: str = "release") -> Measure:
    return lambda: run(game, strategy, n, trials, threads, profile)[0]


def per_second(script: str, *arguments: object) -> float:
    command = [sys.executable, str(ROOT / "benches" / script), *map(str, arguments)]
    return float(json.loads(subprocess.check_output(command))["per_second"])


def peer_seconds(workload: str, n: int, trials: int, scaled_to: int) -> float:
    return scaled_to / per_second("peer.py", workload, n, trials)


def show(name: str, above: Measure, below: Measure) -> None:
    report(name, [above() / below() for _ in range(ROUNDS)])


def report(name: str, ratios: list[float]) -> None:
    print(f"{name:<58}{statistics.median(ratios):7.2f}x  ({min(ratios):.2f} to {max(ratios):.2f})", flush=True)


WORKLOADS = [
    ("mcmc", "guess", "mcmc", 100, 3_000, 500_000),
    ("mcmc", "guess", "mcmc", 65_536, 300, 50_000),
    ("random", "guess", "random", 1024, 3_000_000, 40_000_000),
    ("memory", "memory", "perfect", 100, 300_000, 4_000_000),
]


def against_peer() -> None:
    for workload, game, strategy, n, peer_trials, trials in WORKLOADS:
        peer = partial(peer_seconds, workload, n, peer_trials, trials)
        show(f"speed over the peer: {strategy}, n = {n}", peer, seconds(game, strategy, n, trials))
    solve = ["solve", "memory", "--n", "10000", "--mean-only"]
    show("speed over the peer: F(10000,0)", partial(peer_seconds, "table", 10_000, 5, 1), lambda: guesslab(solve)[0])


def noisy() -> None:
    for strategy, peer_trials, trials in [("bayes", 50_000, 2_000_000), ("sample", 50_000, 2_000_000), ("mcmc", 2_000, 100_000)]:
        peer = partial(peer_seconds, f"noisy-{strategy}", 1024, peer_trials, trials)
        show(f"speed over the peer: noisy {strategy}, n = 1024", peer, seconds("noisy", strategy, 1024, trials))
    # With so much noise, next to no game ends before its cap.
    for strategy in ("bayes", "sample"):
        keys = "noise = 0.45\nmax_attempts = 50"
        huge, large = (partial(run, "noisy", strategy, n, 200_000, keys=keys) for n in ("'2^40'", "'2^20'"))
        report(f"time of 50 moves, n = 2^40 over 2^20: {strategy}", [huge()[0] / large()[0] for _ in range(ROUNDS)])


def duel() -> None:
    trials = 2_000_000
    for name, capacity, recall in [("full memory", 36, 1), ("7 cards", 7, 1), ("recall = 0.9", 36, 0.9)]:
        retention = f"capacity = {capacity}, recall = {recall}"
        player, opponent = (f"{{ name = '{tactic}', {retention} }}" for tactic in ("optimal", "greedy"))
        ratios = []
        for _ in range(ROUNDS):
            own = trials / run("duel", player, 18, trials, keys=f"opponent = {opponent}")[0]
            ratios.append(own / per_second("duel_peer.py", 18, 200_000, capacity, recall))
        report(f"speed over the peer: duel, 18 pairs, {name}", ratios)


def cells(count: int) -> str:
    return f"{{ from = 1001, to = {1000 + count} }}"


def threads() -> None:
    for name, n, trials in [
        ("one large cell", "1024", 100_000_000),
        ("10,000 cells of 10,000 trials", cells(10_000), 10_000),
    ]:
        show(f"two threads over one: {name}", *(seconds("guess", "random", n, trials, count) for count in (1, 2)))


def scaling() -> None:
    show("time for ten times the trials", *(seconds("guess", "random", 1024, trials) for trials in (10**8, 10**7)))
    show(
        "time for ten times the cells", *(seconds("guess", "random", cells(count), 100) for count in (100_000, 10_000))
    )


def memory() -> None:
    for trials in (10**4, 10**9):
        print(
            f"{f'peak memory at {trials:,} trials':<58}{run('guess', 'random', 1024, trials, 2)[1]:7.1f} MB", flush=True
        )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "bench.toml")
        file.write_text("[[study]]\ngame = 'guess'\nn = 1024\nstrategies = 'random'\n")
        for trials in (10**4, 10**7):
            peak = guesslab(["trials", str(file), "--trials", str(trials)])[1]
            print(f"{f'peak memory of `trials` for {trials:,} games':<58}{peak:7.1f} MB", flush=True)
    sweep = f"{{ name = 'bisect', first = {list(range(1, 101))} }}"
    paired = "paired = true\nmeasures = ['wasted', 'work']"
    for trials in (100, 1000):
        peak = run("guess", sweep, list(range(101, 1301)), trials, 2, keys=paired)[1]
        print(f"{f'peak memory of a paired cell of {trials:,} trials':<58}{peak * 1024 / 120_000:7.1f} kB", flush=True)


BISECTING = "import guesslab; guesslab.serve(lambda view, rng: (view.low + view.high) // 2)"


def protocol() -> None:
    os.environ["PYTHONPATH"] = str(ROOT / "python")
    starter = json.dumps([sys.executable, str(ROOT / "templates" / "starter" / "my_guesser.py")])
    plain = f"{{ name = 'external', command = {starter}, params = {{ share = 0.5 }} }}"
    served = f"{{ name = 'external', command = {json.dumps([sys.executable, '-c', BISECTING])} }}"
    for n in (100, 1000):
        rates: dict[str, list[float]] = {plain: [], served: []}
        for _ in range(ROUNDS):
            for strategy, trials in [(plain, 20_000), (served, 500_000)]:
                rates[strategy].append(trials / run("guess", strategy, n, trials)[0])
        report(f"games a second, `serve` over protocol 1: n = {n}", [a / b for a, b in zip(rates[served], rates[plain])])
        print(f"  {statistics.median(rates[served]):,.0f} against {statistics.median(rates[plain]):,.0f}")


UNWATCHED = """
from guesslab._global_generators import GlobalGenerators as G
G.watch = G.seed = G.were_used = lambda *arguments: False
"""


def seeding() -> None:
    os.environ["PYTHONPATH"] = str(ROOT / "python")

    def timed(game: str, n: int, trials: int, script: str) -> Measure:
        command = "command = " + json.dumps([sys.executable, "-c", f"import guesslab, numpy.random\n{script}"])
        if game == "external":
            return lambda: run(game, "any", n, trials, keys=command)[0]
        return seconds(game, f"{{ name = 'external', {command} }}", n, trials)

    for game, n, trials, script in [
        ("guess", 1000, 200_000, BISECTING),
        ("memory", 12, 300, "guesslab.serve(lambda view, rng: rng.choice(view.cards))"),
        ("external", 6, 200_000, "guesslab.serve_game(lambda n, strategy, params, rng: rng.randint(1, n))"),
    ]:
        pair = (timed(game, n, trials, head + script) for head in ("", UNWATCHED))
        show(f"time with the global generators watched, over without: {game}", *pair)


def profile() -> None:
    subprocess.run(["cargo", "build", "--quiet"], cwd=ROOT, check=True)
    for _, game, strategy, n, _, trials in WORKLOADS:
        pair = (seconds(game, strategy, n, trials, 1, build) for build in ("debug", "release"))
        show(f"time of `cargo run` over release: {strategy}, n = {n}", *pair)


def main() -> None:
    parts = {"peer": against_peer, "threads": threads, "scaling": scaling, "memory": memory, "profile": profile}
    parts.update(noisy=noisy, duel=duel, protocol=protocol, seeding=seeding)
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
