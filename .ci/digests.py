#!/usr/bin/env python3
"""Prints a digest of each data file of the shipped experiments and the starters. All systems must print the same.

    python3 .ci/digests.py FILE PROGRAM...      writes them to FILE; PROGRAM may be several words, as for an emulator
"""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXPERIMENTS = Path(__file__).resolve().parent.parent / "experiments"
DATA = ["results.json", "summary.csv", "measures.csv", "ranking.csv", "failures.csv", "claims.csv"]
BROKEN_ENTRY = """
[[study.strategies]]
name = "external"
label = "größer"
command = ["python3", "broken.py"]
"""


def digests(program: list[str], folder: Path) -> list[str]:
    def guesslab(*words: str, code: int = 0) -> None:
        done = subprocess.run([*program, *words], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if done.returncode != code:
            sys.exit(f"guesslab {' '.join(words)} exited with {done.returncode}\n{done.stderr.decode(errors='replace')}")

    shutil.copytree(EXPERIMENTS, folder, dirs_exist_ok=True)
    guesslab("init", "starter.toml")
    guesslab("init", "--python", "script.toml")
    for experiment in sorted(folder.glob("*.toml")):
        guesslab("run", experiment.name, "--allow-commands")

    # The reason of a failure is data too.
    (folder / "broken.py").write_bytes('raise ValueError("bäd")\n'.encode())
    (folder / "failing.toml").write_bytes((folder / "script.toml").read_bytes() + BROKEN_ENTRY.encode())
    guesslab("run", "failing.toml", "--allow-commands", "--keep-going", code=2)

    outputs = sorted((folder / "reports").iterdir())
    return [f"{hashlib.sha256((out / name).read_bytes()).hexdigest()}  {out.name}/{name}\n" for out in outputs for name in DATA]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(sys.argv[1]).write_bytes("".join(digests(sys.argv[2:], Path(scratch))).encode())
