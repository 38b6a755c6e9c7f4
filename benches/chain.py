#!/usr/bin/env python3
"""Measures `mcmc` over a grid of its settings: against the Numba peer, and in WebAssembly against itself.

    pip install numba
    python3 benches/chain.py [PROGRAM]

Without a PROGRAM it builds a release. The three take turns for three rounds, and a speed is all games over all
their time. The worst of many noisy ratios is too low, so the lowest of each kind are measured anew, for longer.
guesslab's time is that of its games on one thread, from run.json, and Node runs the page's engine.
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
MEASURED_ANEW = 8
ROUNDS_ANEW = 12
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


def games_a_second(players: list[Callable[[int], float]], rounds: int) -> list[float]:
    """Each of `players` gives the seconds for so many games."""
    sizes = []
    for seconds_for in players:
        games = FEWEST_GAMES
        while (seconds := seconds_for(games)) < SECONDS / 10:
            games *= 8
        sizes.append(max(FEWEST_GAMES, int(games * SECONDS / seconds)))
    turns = [[seconds_for(games) for seconds_for, games in zip(players, sizes)] for _ in range(rounds)]
    return [rounds * games / sum(times) for games, times in zip(sizes, zip(*turns))]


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


def ratios(players: list[Callable[..., float]], setting: tuple[Any, ...], rounds: int) -> tuple[float, float]:
    """The program's speed over the peer's, and the page's over the program's."""
    values = dict(zip(list(GRID)[1:], setting[1:]))
    theirs, ours, page = games_a_second([partial(player, setting[0], values) for player in players], rounds)
    print(f"{' '.join(f'{value:>8}' for value in setting)} {ours / theirs:8.1f}x {page / ours:6.0%}", flush=True)
    return ours / theirs, page / ours


def conclude(players: list[Callable[..., float]], found: dict[tuple[Any, ...], tuple[float, float]]) -> None:
    lowest = {setting for kind in (0, 1) for setting in sorted(found, key=lambda setting: found[setting][kind])[:MEASURED_ANEW]}
    found.update({setting: ratios(players, setting, ROUNDS_ANEW) for setting in found if setting in lowest})
    for name, values, goal in zip(["speed over the peer", "WebAssembly over native"], zip(*found.values()), [20, 0.25]):
        below = sum(ratio < goal for ratio in values)
        print(f"{name}: worst {min(values):.2f}, median {statistics.median(values):.2f}; {below} of {len(values)} below {goal}")


def main() -> None:
    if len(sys.argv) == 1:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    program = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target/release/guesslab")
    peer.mcmc(4, 1, 1.0, 1, 0.0, False, False, False, CAP)
    command = ["node", "--no-liftoff", "--no-wasm-lazy-compilation", "-e", IN_NODE, str(ROOT / "templates/live/engine.wasm.gz")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        players: list[Callable[..., float]] = [of_the_peer, partial(of_the_program, program), partial(of_the_page, node)]
        conclude(players, {setting: ratios(players, setting, ROUNDS) for setting in itertools.product(*GRID.values())})


if __name__ == "__main__":
    main()
