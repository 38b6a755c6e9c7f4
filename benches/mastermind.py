#!/usr/bin/env python3
"""Measures `solve mastermind` on one thread against a public program, which you name. docs/methods/speed.md says which.

    python3 benches/mastermind.py knuth PROGRAM [ARGUMENT...]      5 pegs of 8 colours, opening 11223
    python3 benches/mastermind.py optimal PROGRAM [ARGUMENT...]    4 pegs of 7 colours

The program runs in the current folder, and must print the same total or mean. Both are timed as whole processes, and
the ratio is the median of alternating rounds.
"""

import json
import statistics
import subprocess
import sys
import time

from compare import ROOT, ROUNDS, TARGET, report

WORKLOADS = {
    "knuth": ["--n", "5", "--colours", "8", "--opening", "11223"],
    "optimal": ["--n", "4", "--colours", "7", "--strategy", "optimal"],
}


def timed(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - start, printed


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in WORKLOADS:
        sys.exit(__doc__)
    name, peer = sys.argv[1], sys.argv[2:]
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    ours = [str(TARGET / "release" / "guesslab"), "solve", "mastermind", *WORKLOADS[name], "--threads", "1", "--json"]
    own_times, peer_times = [], []
    for _ in range(ROUNDS):
        own_time, answer = timed(ours)
        peer_time, printed = timed(peer)
        solved = json.loads(answer)
        if str(solved["total"]) not in printed and f"{solved['mean']:.4f}" not in printed:
            sys.exit(f"{peer[0]} printed neither the total {solved['total']} nor its mean, so it solved something else")
        own_times.append(own_time)
        peer_times.append(peer_time)
    report(f"speed over the peer: {name}", [theirs / own for theirs, own in zip(peer_times, own_times)])
    print(f"  {statistics.median(own_times):.2f} s against {statistics.median(peer_times):.2f} s")


if __name__ == "__main__":
    main()
