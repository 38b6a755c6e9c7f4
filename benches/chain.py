#!/usr/bin/env python3
"""Measures `mcmc` over a grid of its settings: against the Numba peer, and in WebAssembly against itself.

    pip install numba
    python3 benches/chain.py [PROGRAM]

Without a PROGRAM it builds a release. The three take turns for three rounds, and a speed is all games over all
their time. guesslab's time is that of its games on one thread, from run.json, and Node runs the page's engine.
"""

import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import peer

ROOT = Path(__file__).resolve().parent.parent
GRID: dict[str, list[Any]] = {
    "n": [100, 10_000, 2**20],
    "beta": [0.5, 3, 30],
    "n_iter": [20, 500],
    "sigma": ["n/4", "width/4"],
    "edge": ["clamp", "reject"],
    "start": ["uniform", "previous"],
}
# Each of the peer's steps looks at every answer, so one game without a cap can take it minutes.
CAP = 2000
ROUNDS = 3
# Of one turn. Games differ widely in length, so even the slowest get several.
SECONDS = 0.15
FEWEST_GAMES = 4
SEEDS = itertools.count()

IN_NODE = """
const bytes = require("zlib").gunzipSync(require("fs").readFileSync(process.argv[1]));
const { memory, buffer, answer } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
function ask(request) {
  const text = Buffer.from(JSON.stringify(request)), place = buffer(text.length);
  new Uint8Array(memory.buffer).set(text, place);
  const length = answer(), { problem } = JSON.parse(Buffer.from(memory.buffer, buffer(length), length));
  if (problem) throw new Error(problem);
}
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  ask({ start: JSON.parse(line) });
  const start = performance.now();
  ask({ play: 1e9 });
  console.log((performance.now() - start) / 1000);
});
"""


def games_a_second(players: list[Callable[[int], float]]) -> list[float]:
    """Each of `players` gives the seconds for so many games."""
    sizes = []
    for seconds_for in players:
        games = FEWEST_GAMES
        while (seconds := seconds_for(games)) < SECONDS / 10:
            games *= 8
        sizes.append(max(FEWEST_GAMES, int(games * SECONDS / seconds)))
    rounds = [[seconds_for(games) for seconds_for, games in zip(players, sizes)] for _ in range(ROUNDS)]
    return [ROUNDS * games / sum(times) for games, times in zip(sizes, zip(*rounds))]


def of_the_peer(n: int, values: dict[str, Any], games: int) -> float:
    flags = (values["sigma"] == "width/4", values["edge"] == "reject", values["start"] == "previous")
    start = time.perf_counter()
    peer.mcmc(n, games, float(values["beta"]), values["n_iter"], 0.0, *flags, CAP)
    return time.perf_counter() - start


def of_the_program(program: str, n: int, values: dict[str, Any], games: int) -> float:
    keys = ", ".join(f"{key} = {value!r}" for key, value in values.items())
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "bench.toml")
        file.write_text(f"study = {{ game = 'guess', n = {n}, max_attempts = {CAP}, strategies = {{ name = 'mcmc', {keys} }} }}")
        flags = ["--threads", "1", "--trials", str(games), "--seed", str(next(SEEDS)), "--out", folder, "--quiet"]
        subprocess.run([program, "run", file, *flags], check=True)
        return float(json.loads(Path(folder, "run.json").read_text())["cells"][0]["seconds"])


def of_the_page(node: "subprocess.Popen[str]", n: int, values: dict[str, Any], games: int) -> float:
    assert node.stdin and node.stdout
    choice = {"game": "guess", "strategy": "mcmc", "n": n, "paired": False, "runs": [[next(SEEDS), games]]}
    print(json.dumps({**choice, "values": {**values, "max_attempts": CAP}}), file=node.stdin, flush=True)
    return float(node.stdout.readline())


def main() -> None:
    if len(sys.argv) == 1:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/guesslab")
    peer.mcmc(4, 1, 1.0, 1, 0.0, False, False, False, CAP)
    command = ["node", "--no-liftoff", "-e", IN_NODE, str(ROOT / "templates/live/engine.wasm.gz")]
    over_the_peer, in_a_page = [], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for n, *others in itertools.product(*GRID.values()):
            values = dict(zip(list(GRID)[1:], others))
            players: list[Callable[..., float]] = [of_the_peer, partial(of_the_program, program), partial(of_the_page, node)]
            theirs, ours, page = games_a_second([partial(player, n, values) for player in players])
            over_the_peer.append(ours / theirs)
            in_a_page.append(page / ours)
            print(f"{n:>8} {' '.join(f'{value:>8}' for value in others)} {ours / theirs:8.1f}x {page / ours:6.0%}", flush=True)
    for name, ratios, goal in [("speed over the peer", over_the_peer, 20), ("WebAssembly over native", in_a_page, 0.25)]:
        below = sum(ratio < goal for ratio in ratios)
        print(f"{name}: worst {min(ratios):.2f}, median {statistics.median(ratios):.2f}; {below} of {len(ratios)} below {goal}")


if __name__ == "__main__":
    main()
