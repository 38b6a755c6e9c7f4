#!/usr/bin/env python3
"""Puts `guesslab.tune` beside Optuna and a grid, on the problems of tuning_problems.py.

    pip install . optuna scipy
    python3 benches/tuning.py FOLDER

FOLDER keeps each method's answers, so that a second call plays only what is missing. All of it takes about
a quarter of an hour on one core; SEEDS=3 is quicker.
"""

import itertools
import json
import math
import os
import sys
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import guesslab
import numpy as np
import optuna
import tuning_problems
from tuning_problems import PROBLEMS, Problem, Setting

SEEDS = range(1, 1 + int(os.environ.get("SEEDS", "20")))
BUDGETS = (1_000, 20_000, 300_000)
GRID_SIZES = (10, 30, 100, 300)
# Optuna's settings get this share of the budget each, in so many steps, unless they are pruned.
SHARE_PER_SETTING, STEPS = 1 / 50, 20
# A peer takes a limit for kept if its mean is so many standard errors below.
CAUTION = 2

Answers = dict[str, Setting]
"""By `case`."""


def case(name: str, budget: int) -> str:
    return f"{name} {budget}"


def grid(problem: Problem, size: int) -> list[Setting]:
    """About `size` settings, with as many values of each range, both ends among them."""
    lists = [values for values in problem.search.values() if isinstance(values, list)]
    steps = max(2, round((size / math.prod(map(len, lists))) ** (1 / (len(problem.search) - len(lists)))))
    axes = [
        values if isinstance(values, list) else (np.geomspace if values["log"] else np.linspace)(values["from"], values["to"], steps).tolist()
        for values in problem.search.values()
    ]
    return [dict(zip(problem.search, values, strict=True)) for values in itertools.product(*axes)]


def play(problem: Problem, setting: Setting, number: int, games: int, seed: int) -> tuple[Any, float]:
    """The cost of each game, and by how much the limit may be broken. Paired settings meet the same games."""
    result = problem.play(setting, np.random.default_rng([seed, 0 if problem.paired else number]), games)
    sign = 1 if problem.better == "lower" else -1
    if not problem.risk:
        return sign * result, 0.0
    allowance = CAUTION * math.sqrt(problem.limit * (1 - problem.limit) / games)
    return sign * result["outcome"], float(result["miss"].mean() + allowance - problem.limit)


def best_seen(settings: list[Setting], costs: list[float], excesses: list[float]) -> Setting:
    return settings[min(range(len(settings)), key=lambda number: (max(excesses[number], 0), costs[number]))]


def by_grid(size: int) -> Callable[[Problem, int, int], Setting]:
    def search(problem: Problem, budget: int, seed: int) -> Setting:
        settings = grid(problem, size)
        played = [play(problem, setting, number, budget // len(settings), seed) for number, setting in enumerate(settings)]
        return best_seen(settings, [costs.mean() for costs, _ in played], [excess for _, excess in played])

    return search


def wilcoxon(differences: Any, alternative: str, zero_method: str) -> SimpleNamespace:
    """The exact p-value, by convolution. Where values tie, SciPy counts permutations, and takes a thousand times as long."""
    assert (alternative, zero_method) == ("greater", "zsplit")
    sizes = np.abs(differences)
    double_ranks = (sizes < sizes[:, None]).sum(axis=1) + (sizes <= sizes[:, None]).sum(axis=1) + 1
    chances = np.zeros(double_ranks.sum() + 1)
    chances[0] = 1
    for rank in double_ranks[sizes > 0]:
        chances[rank:] = chances[rank:] + chances[:-rank]
    return SimpleNamespace(pvalue=chances[double_ranks[differences > 0].sum() :].sum() / chances.sum())


optuna.pruners._wilcoxon.ss = SimpleNamespace(wilcoxon=wilcoxon)  # type: ignore[attr-defined]


def by_optuna(problem: Problem, budget: int, seed: int) -> Setting:
    """As WilcoxonPruner's manual advises: the steps come in a random order, and a pruned trial gives its mean."""
    games = round(budget * SHARE_PER_SETTING)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed), pruner=optuna.pruners.WilcoxonPruner())
    order = np.random.default_rng(seed)
    complete: tuple[list[Setting], list[float], list[float]] = [], [], []
    while budget >= games:
        trial = study.ask()
        setting = {
            name: trial.suggest_categorical(name, values)
            if isinstance(values, list)
            else trial.suggest_float(name, values["from"], values["to"], log=values["log"])
            for name, values in problem.search.items()
        }
        costs, excess = play(problem, setting, trial.number, games, seed)
        seen = []
        for step in order.permutation(STEPS).tolist():
            seen.append(float(costs[step::STEPS].mean()))
            trial.report(seen[-1], step)
            if trial.should_prune():
                break
        budget -= len(seen) * games // STEPS
        if problem.risk:
            trial.set_constraint("miss", excess)
        study.tell(trial, float(np.mean(seen)))
        if len(seen) == STEPS:
            for column, value in zip(complete, (setting, costs.mean(), excess), strict=True):
                column.append(value)  # type: ignore[attr-defined]
    return best_seen(*complete)


def each_case(search: Callable[[Problem, int, int], Setting]) -> Callable[[int], Answers]:
    cases = list(itertools.product(PROBLEMS, BUDGETS))
    return lambda seed: {case(name, budget): search(PROBLEMS[name], budget, seed) for name, budget in cases}


def by_guesslab(seed: int) -> Answers:
    tables = []
    for (name, problem), budget in itertools.product(PROBLEMS.items(), BUDGETS):
        table = {"id": case(name, budget), "game": "external", "strategy": name, "batch": 1000, "budget": budget}
        table |= {"better": problem.better, "paired": problem.paired, "search": problem.search}
        tables.append(table | {"limit": {"miss": problem.limit} if problem.risk else None})
    found = guesslab.tune({"tune": tables}, game=tuning_problems.play, seed=seed, threads=1, progress=False)
    return {search.id: search.params for search in found.tunings}


METHODS = {
    **{f"grid-{size}": each_case(by_grid(size)) for size in GRID_SIZES},
    "optuna": each_case(by_optuna),
    "guesslab": by_guesslab,
}


def answers(method: str, seed: int, folder: Path) -> Answers:
    file = folder / f"{method}-{seed}.json"
    if not file.exists():
        file.write_text(json.dumps(METHODS[method](seed)))
    return json.loads(file.read_text())  # type: ignore[no-any-return]


def breaks_the_limit(problem: Problem, setting: Setting) -> Any:
    return problem.risk(setting) > problem.limit if problem.risk else np.False_


@cache
def optimum_and_scale(name: str) -> tuple[float, float]:
    """The scale is how far the means of all settings lie from the optimum, on average."""
    problem = PROBLEMS[name]
    settings = grid(problem, 10_001 if len(problem.search) == 1 else 1_000_000)
    columns = {key: np.array([setting[key] for setting in settings]) for key in problem.search}
    means = problem.mean(columns)
    allowed = means[~np.broadcast_to(breaks_the_limit(problem, columns), means.shape)]
    optimum = problem.mean(problem.optimum) if problem.optimum else (min if problem.better == "lower" else max)(allowed)
    return float(optimum), float(np.abs(means - optimum).mean())


def regrets(name: str, settings: list[Setting]) -> Any:
    """In percent of the scale. A broken limit counts as 100."""
    problem, (optimum, scale) = PROBLEMS[name], optimum_and_scale(name)
    return np.array([100.0 if breaks_the_limit(problem, each) else 100 * abs(problem.mean(each) - optimum) / scale for each in settings])


def is_clearly_worse(own: Any, other: Any) -> bool:
    """By more than two standard errors of the difference."""
    return bool(own.mean() - other.mean() > 2 * math.sqrt((own.var(ddof=1) + other.var(ddof=1)) / len(SEEDS)))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore")
    found = {method: [answers(method, seed, folder) for seed in SEEDS] for method in METHODS}
    print("Mean regret of guesslab / Optuna / the best of the grids. A star marks a peer that is clearly better.\n")
    print("| Problem | " + " | ".join(f"{budget:,} games" for budget in BUDGETS) + " |")
    for name, problem in PROBLEMS.items():
        cells, broken = [], []
        for budget in BUDGETS:
            chosen = {method: [each[case(name, budget)] for each in by_seed] for method, by_seed in found.items()}
            regret = {method: regrets(name, settings) for method, settings in chosen.items()}
            best_grid = min((method for method in METHODS if method.startswith("grid")), key=lambda method: regret[method].mean())
            shown = ("guesslab", "optuna", best_grid)
            stars = ["*" * is_clearly_worse(regret["guesslab"], regret[method]) for method in shown]
            cells.append(" / ".join(f"{float(f'{regret[method].mean():.2g}'):g}{star}" for method, star in zip(shown, stars, strict=True)))
            broken.append(" / ".join(str(sum(breaks_the_limit(problem, each) for each in chosen[method])) for method in shown))
        print(f"| {name} | " + " | ".join(cells) + " |")
        if problem.risk:
            print(f"| … over the limit, of {len(SEEDS)} | " + " | ".join(broken) + " |")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
