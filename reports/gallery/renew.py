#!/usr/bin/env python3
"""Renews the committed page of each shipped experiment, and the README's figures.

    python3 reports/gallery/renew.py           # writes them all anew
    python3 reports/gallery/renew.py --check   # writes nothing, and fails if a number is stale

Times differ from run to run, so the check leaves them out. GUESSLAB may name a program to use.
"""

import argparse
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path

GALLERY = Path(__file__).resolve().parent
ROOT = GALLERY.parent.parent
README_FIGURES = {"compare": ["attempts-means.svg"]}
WITH_A_SEARCH_PAGE = ["mastermind", "mcmc-tuning"]
NUMBER = re.compile(r"[-−]?\d+(?:[.,]\d+)*")


class Numbers(HTMLParser):
    """The numbers that a reader can see in a page or a figure, tooltips included."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.found: list[str] = []
        self.skipped_tag = ""
        self.depth = 0
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self.depth == 0 and (tag in ("script", "style") or "data-timed" in dict(attrs)):
            self.skipped_tag = tag
            self.depth = 1
        elif self.depth > 0 and tag == self.skipped_tag:
            self.depth += 1

    def handle_endtag(self, tag: str) -> None:
        if self.depth > 0 and tag == self.skipped_tag:
            self.depth -= 1

    def handle_data(self, data: str) -> None:
        if self.depth == 0:
            self.found += NUMBER.findall(data)


def guesslab(*arguments: str) -> None:
    program = [os.environ["GUESSLAB"]] if "GUESSLAB" in os.environ else ["cargo", "run", "--quiet", "--"]
    subprocess.run([*program, *arguments], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)


def run_experiments(folder: Path) -> dict[str, Path]:
    """Each fresh file under its name in the gallery."""
    fresh = {}
    for experiment in sorted(ROOT.glob("experiments/*.toml")):
        out = folder / experiment.stem
        arguments = [f"experiments/{experiment.name}", "--quiet", "--out", str(out)]
        guesslab("run", *arguments)
        fresh[f"{experiment.stem}.html"] = out / "report.html"
        for figure in README_FIGURES.get(experiment.stem, []):
            fresh[figure] = out / "figures" / figure
        if experiment.stem in WITH_A_SEARCH_PAGE:
            guesslab("tune", *arguments)
            fresh[f"{experiment.stem}-tune.html"] = out / "tune.html"
    return fresh


def committed_files() -> list[Path]:
    return sorted(path for path in GALLERY.iterdir() if path.suffix in (".html", ".svg"))


def first_difference(committed: Path, fresh: Path) -> str | None:
    if not committed.exists():
        return "is missing"
    for old, new in itertools.zip_longest(Numbers(committed).found, Numbers(fresh).found, fillvalue="nothing"):
        if old != new:
            return f"shows {old} where a fresh run shows {new}"
    return None


def check(fresh: dict[str, Path]) -> None:
    problems = [f"{path.name} belongs to no experiment" for path in committed_files() if path.name not in fresh]
    for name, path in fresh.items():
        if difference := first_difference(GALLERY / name, path):
            problems.append(f"{name} {difference}")
    if problems:
        sys.exit("\n".join([*problems, "help: run python3 reports/gallery/renew.py, look at the pages, and commit"]))


def renew(fresh: dict[str, Path]) -> None:
    for path in committed_files():
        path.unlink()
    for name, path in fresh.items():
        shutil.copyfile(path, GALLERY / name)
        print(f"Wrote reports/gallery/{name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only compare the numbers")
    action = check if parser.parse_args().check else renew
    with tempfile.TemporaryDirectory() as folder:
        action(run_experiments(Path(folder)))


if __name__ == "__main__":
    main()
