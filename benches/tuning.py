#!/usr/bin/env python3
"""Puts `guesslab tune` beside Optuna's TPE and random search, on the problems of tuning.toml.

    pip install optuna
    python3 benches/tuning.py [guesslab] [tpe] [random]

Each method gets the same number of games. Its regret is how much the true mean of the setting that it
recommends exceeds that of the best point of a dense grid. A true mean is that of a million further games.
Without arguments it runs every method, which takes about 40 minutes on two cores; SEEDS=3 is quicker.
"""

import itertools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import optuna

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("GUESSLAB", str(ROOT / "target" / "release" / "guesslab"))
FILE = ROOT / "benches" / "tuning.toml"
SEEDS = range(1, 1 + int(os.environ.get("SEEDS", "20")))
TRUE_GAMES = 1_000_000
# No method plays with these.
GRID_SEED, TRUE_SEED = 10**9, 2 * 10**9
# Optuna must be told into how many equal parts to split the budget, so it gets to try several.
SPLITS = (100, 300)

Problem = dict[str, Any]
Setting = dict[str, Any]


@dataclass
class Score:
    mean: float
    se: float
    # Of the problem's limit on work, if it has one.
    share_of_limit: float


def toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(inner)}" for key, inner in value.items()) + " }"
    return json.dumps(value)


def rows(path: Path) -> list[dict[str, str]]:
    header, *lines = (line.split(",") for line in path.read_text().splitlines())
    return [dict(zip(header, line, strict=False)) for line in lines]


def play(problem: Problem, settings: list[Setting], games: int, seed: int, threads: int = 1) -> list[Score]:
    fixed = problem["strategy"] if isinstance(problem["strategy"], dict) else {"name": problem["strategy"]}
    tables = [toml({**fixed, **setting, "label": f"s{number}"}) for number, setting in enumerate(settings)]
    study: Problem = {key: problem[key] for key in ("game", "n", "secret", "max_attempts") if key in problem}
    study |= {"trials": games, "seed": seed, "measures": ["work"], "show": []}
    lines = [f"{key} = {toml(value)}" for key, value in study.items()]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "games.toml")
        file.write_text("\n".join(["[[study]]", *lines, f"strategies = [{', '.join(tables)}]"]))
        subprocess.run([PROGRAM, "run", file, "--out", folder, "--quiet", "--threads", str(threads)], check=True)
        outcomes, works = rows(Path(folder, "summary.csv")), rows(Path(folder, "measures.csv"))
    limit = problem.get("limit", {}).get("work", math.inf)
    pairs = zip(outcomes, works, strict=True)
    return [Score(float(own["mean"]), float(own["se"]), float(work["mean"]) / limit) for own, work in pairs]


def size_of(end: float | str) -> float:
    return 1 / float(end.split("/")[1]) if isinstance(end, str) else end


def spelled(name: str, size: float, example: float | str) -> float | str:
    if isinstance(example, str):
        return f"{example.split('/')[0]}/{1 / size:.4g}"
    return round(size) if name == "n_iter" else float(f"{size:.4g}")


def grid(problem: Problem) -> list[Setting]:
    """Neighbours differ by a factor of 1.5 in beta, 1.25 in sigma, and by 1 or 4% in n_iter."""
    factors = {"beta": 1.5, "sigma": 1.25, "n_iter": 1.04}
    axes = {}
    for name, values in problem["search"].items():
        if isinstance(values, dict):
            low, high = size_of(values["from"]), size_of(values["to"])
            steps = math.ceil(math.log(high / low, factors[name]))
            sizes = (low * (high / low) ** (step / steps) for step in range(steps + 1))
            values = list(dict.fromkeys(spelled(name, size, values["from"]) for size in sizes))
        axes[name] = values
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def true_scores(problem: Problem, settings: list[Setting]) -> list[Score]:
    return play(problem, settings, TRUE_GAMES, TRUE_SEED, os.cpu_count() or 1)


def best_of_grid(problem: Problem) -> Score:
    """Plays all of the grid, and gives more games to whatever may still be the best."""
    settings = grid(problem)
    print(f"{problem['id']}: a grid of {len(settings):,} settings", flush=True)
    for stage, games in enumerate((50, 500, 5_000, 50_000, 500_000)):
        scores = play(problem, settings, games, GRID_SEED + stage, os.cpu_count() or 1)
        bar = min(score.mean + 4 * score.se for score in scores if score.share_of_limit * (1 + 2 / games**0.5) <= 1)
        kept = [
            (score, setting)
            for score, setting in zip(scores, settings, strict=True)
            if score.mean - 3 * score.se <= bar and score.share_of_limit * (1 - 2 / games**0.5) <= 1
        ]
        settings = [setting for _, setting in kept]
    _, best = min((pair for pair in kept if pair[0].share_of_limit <= 1), key=lambda pair: pair[0].mean)
    (truth,) = play(problem, [best], 10 * TRUE_GAMES, TRUE_SEED, os.cpu_count() or 1)
    print(f"  its best is {toml(best)}: {truth.mean:.4f} ± {1.96 * truth.se:.4f}", flush=True)
    return truth


def by_optuna(problem: Problem, sampler: str, split: int, seed: int) -> Setting:
    settings: list[Setting] = []
    scores: list[Score] = []

    def objective(trial: optuna.Trial) -> float:
        setting: Setting = {}
        for name, values in problem["search"].items():
            if isinstance(values, list):
                setting[name] = trial.suggest_categorical(name, values)
            elif name == "n_iter":
                setting[name] = trial.suggest_int(name, values["from"], values["to"], log=True)
            else:
                size = trial.suggest_float(name, size_of(values["from"]), size_of(values["to"]), log=True)
                setting[name] = spelled(name, size, values["from"])
        settings.append(setting)
        scores.extend(play(problem, [setting], problem["budget"] // split, 1000 * seed + trial.number))
        if "limit" in problem:
            trial.set_constraint("work", scores[-1].share_of_limit - 1)
        return scores[-1].mean

    tpe = optuna.samplers.TPESampler(seed=seed)
    study = optuna.create_study(sampler=tpe if sampler == "tpe" else optuna.samplers.RandomSampler(seed))
    study.optimize(objective, n_trials=split)
    allowed = [number for number, score in enumerate(scores) if score.share_of_limit <= 1]
    return settings[min(allowed, key=lambda number: scores[number].mean)]


def by_guesslab(seed: int) -> dict[str, Any]:
    """The answer for each problem, by its id."""
    with tempfile.TemporaryDirectory() as folder:
        command = [PROGRAM, "tune", str(FILE), "--seed", str(seed), "--threads", "1", "--out", folder, "--json"]
        answer = subprocess.run(command, check=True, capture_output=True).stdout
    return {tuning["id"]: tuning for tuning in json.loads(answer)["tunings"]}


def for_each_seed(work: Callable[[int], dict[str, Any]]) -> list[dict[str, Any]]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, SEEDS))


def show(name: str, truths: list[Score], best: Score) -> None:
    regrets = [100 * (truth.mean / best.mean - 1) for truth in truths]
    over = [truth.share_of_limit > 1 for truth in truths]
    good = sum(regret <= 1 and not is_over for regret, is_over in zip(regrets, over, strict=True))
    se = statistics.stdev(regrets) / len(regrets) ** 0.5
    print(
        f"  {name:<22} regret {statistics.mean(regrets):5.2f}% ± {1.96 * se:.2f}, worst {max(regrets):5.2f}%; "
        f"within 1%: {good} of {len(truths)}; over the limit: {sum(over)}",
        flush=True,
    )


def main() -> None:
    methods = sys.argv[1:] or ["guesslab", "tpe", "random"]
    if not set(methods) <= {"guesslab", "tpe", "random"}:
        sys.exit(__doc__)
    if "GUESSLAB" not in os.environ:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    answers = for_each_seed(by_guesslab) if "guesslab" in methods else []
    for problem in tomllib.loads(FILE.read_text())["tune"]:
        best = best_of_grid(problem)
        if answers:
            own = [answer[problem["id"]] for answer in answers]
            truths = true_scores(problem, [tuning["params"] for tuning in own])
            show("guesslab tune", truths, best)
            pairs = zip(own, truths, strict=True)
            covered = sum(tuning["ci_low"] <= truth.mean <= tuning["ci_high"] for tuning, truth in pairs)
            print(f"    its 95% interval holds the true mean in {covered} of {len(own)}", flush=True)
        for sampler, split in itertools.product([method for method in methods if method != "guesslab"], SPLITS):
            settings = for_each_seed(partial(by_optuna, problem, sampler, split))
            show(f"{sampler}, {split} settings", true_scores(problem, settings), best)


if __name__ == "__main__":
    main()
