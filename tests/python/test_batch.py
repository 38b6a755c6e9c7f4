"""Vectorised simulations, and the study that is shipped as an example."""

import itertools
import re
import statistics
import sys
import warnings

import guesslab
import numpy as np
from sandbox import ROOT, Sandbox

sys.path.append(str(ROOT / "examples"))
import estimators


def uniform(n, strategy, params, rng, size):
    draws = rng.random(size)
    return {"outcome": n * draws, "low": draws < 0.25, "ignored": "any text"}


def run(play, trials=2500, seed=None, threads=None, **keys):
    study = {"game": "external", "batch": 1000, "seed": seed, **keys}
    return guesslab.run({"trials": trials, "study": study}, game=play, threads=threads, progress=False)


class Batches(Sandbox):
    def test_threads_shards_saved_work_and_replay_meet_the_same_trials(self):
        self.write("sim.py", "import guesslab\nguesslab.serve_game(lambda n, s, p, rng, size: rng.lognormal(0, 2, size))")
        self.write("x.toml", "trials = 5555\n[[study]]\ngame = 'external'\ncommand = ['python3', 'sim.py']\nbatch = 700\nn = [1, 2]")
        line = "run x.toml --allow-commands"
        self.guesslab(f"{line} --threads 1 --out one")
        self.guesslab(f"{line} --threads 3 --out three --trials 1000")
        self.assertIn("reused", self.guesslab(f"{line} --threads 3 --out three --resume").stderr)
        for shard in (1, 2, 3):
            self.guesslab(f"{line} --shard {shard}/3 --out shards")
        self.guesslab("merge shards --out merged")
        self.assertEqual({self.read(f"{out}/results.json") for out in ("one", "three", "merged")}, {self.read("one/results.json")})
        results = guesslab.load("one")
        games = results.trials(n=2, allow_commands=True)
        self.assertEqual(games["outcome"].nunique(), 5555)
        self.assertEqual(games["outcome"].max(), results.summary["max"][1])
        replayed = self.guesslab("replay x.toml --allow-commands --n 2 --trial 4321").stdout
        self.assertEqual(float(replayed.split()[-1]), games["outcome"][4321])

    def test_a_shard_with_one_batch_notices_a_fixed_seed(self):
        self.write("sim.py", "import guesslab, numpy\nguesslab.serve_game(lambda *all: numpy.random.default_rng(1).random(all[-1]))")
        self.write("x.toml", "trials = 200\n[[study]]\ngame = 'external'\ncommand = ['python3', 'sim.py']\nbatch = 100")
        self.assertIn("the same batch", self.guesslab("run x.toml --allow-commands --shard 1/2").stderr)

    def test_pairs_share_their_draws(self):
        games = run(uniform, measures="low", paired=True, strategies=["a", "b"]).trials()
        first, second = (games[games["label"] == label]["outcome"].to_numpy() for label in "ab")
        np.testing.assert_array_equal(first, second)
        np.testing.assert_array_equal(games["low"], games["outcome"] < 0.25)

    def test_every_usual_kind_of_column_gives_the_same(self):
        import pandas

        def with_gaps(rng, size):
            draws = rng.integers(0, 9, size)
            return np.where(draws > 0, draws, np.nan)

        kinds = [
            lambda values: values,
            lambda values: [None if np.isnan(value) else int(value) for value in values],
            lambda values: values.astype(np.float32),
            np.ma.masked_invalid,
            lambda values: pandas.Series(values).astype("Int64"),
            lambda values: pandas.DataFrame({"outcome": values, "name": "text"}),
        ]
        rows = [run(lambda n, s, p, rng, size, kind=kind: kind(with_gaps(rng, size)), allow_missing=True).rows() for kind in kinds]
        self.assertEqual(rows, [rows[0]] * len(kinds))
        self.assertAlmostEqual(rows[0][0]["missing_share"], 1 / 9, delta=4 * rows[0][0]["missing_se"])

    def test_a_mistake_names_its_cause(self):
        for play, words in [
            (lambda n, s, p, rng, size: rng.random((size, 3)), r"shape \(1000, 3\).*row of 1,000 values(?s:.*)axis"),
            (lambda n, s, p, rng, size: rng.random(size).mean(), "gave only"),
            (lambda n, s, p, rng, size: rng.random(999), "gave 999 values"),
            (lambda n, s, p, rng, size: np.where(np.arange(size) == 7, np.inf, 1), "inf.*index 7.*trials 0 to 999"),
            (lambda n, s, p, rng, size: np.full(size, np.nan), "allow_missing"),
            (lambda n, s, p, rng, size: ["x"] * size, "no number"),
            (lambda n, s, p, rng, size: 1 / 0, "ZeroDivisionError"),
            (lambda n, s, p, rng: 1, "with the key `batch`"),
        ]:
            with self.subTest(words), self.assertRaisesRegex(guesslab.Error, words):
                run(play)
        with self.assertRaisesRegex(guesslab.Error, "with the key `batch`"):
            run(uniform, batch=None)

    def test_batches_that_do_not_follow_their_seed_are_noticed(self):
        made_once = np.random.default_rng(1)
        for play, keys, words in [
            (lambda n, s, p, rng, size: np.random.default_rng(1).random(size), {}, "the same batch"),
            (lambda n, s, p, rng, size: np.random.default_rng(1).random(size), {"trials": 1000, "seed": [1, 2]}, "the same batch"),
            (lambda n, s, p, rng, size: made_once.random(size), {"threads": 1}, "repeat whatever their seed"),
        ]:
            with self.assertWarnsRegex(UserWarning, words):
                self.assertIn("repeat whatever their seed", self.read(run(play, **keys).report))
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            means = [run(lambda n, s, p, rng, size: np.random.normal(size=size), threads=threads).rows() for threads in (1, 2)]
            run(lambda n, s, p, rng, size: rng.random(size) < 1e-9, within=[0, 1])
        self.assertEqual(*means)


def one_by_one(name, sample):
    """The example's estimators, for one sample and in other words: the estimate and its standard error."""
    n = len(sample)
    if name == "mean":
        return sum(sample) / n, statistics.stdev(sample) / n**0.5
    if name == "median":
        low, centre, high = statistics.quantiles(sample, n=4, method="inclusive")
        return centre, 1.2533 * (high - low) / 1.349 / n**0.5
    centre = sum(sample) / n
    for _ in range(5):
        residuals = [value - centre for value in sample]
        scores = [each / (1 + each**2) for each in residuals]
        slope = sum((1 - each**2) / (1 + each**2) ** 2 for each in residuals)
        centre += sum(scores) / slope
    has_converged = abs(sum(scores) / slope) < 1e-3 and slope > 0
    return centre if has_converged else np.nan, sum(each**2 for each in scores) ** 0.5 / slope


def performance(errors, covered):
    """Each measure and its Monte Carlo error, by the table in Morris, White and Crowther (2019)."""
    share = np.isnan(errors).mean()
    failures = share, (share * (1 - share) / len(errors)) ** 0.5
    errors, covered = errors[~np.isnan(errors)], covered[~np.isnan(errors)]
    count, sd, rmse = len(errors), errors.std(ddof=1), np.mean(errors**2) ** 0.5
    return {
        ("bias", "bias_se"): (errors.mean(), sd / count**0.5),
        # Theirs is for normal errors; this is the delta method.
        ("empirical_se", "empirical_se_se"): (sd, ((errors - errors.mean()) ** 2).std() / count**0.5 / (2 * sd)),
        ("rmse", "rmse_se"): (rmse, (errors**2).std(ddof=1) / count**0.5 / (2 * rmse)),
        ("coverage", "coverage_se"): (covered.mean(), covered.std(ddof=1) / count**0.5),
        ("missing_share", "missing_se"): failures,
    }


class Example(Sandbox):
    @classmethod
    def setUpClass(cls):
        cls.results = guesslab.run({**estimators.EXPERIMENT, "trials": 5000}, game=estimators.play, progress=False)
        cls.table = estimators.performance(cls.results)

    def test_its_table_is_what_numpy_makes_of_the_same_games(self):
        games = self.results.trials()
        for cell, own in games.groupby(["data", "n", "strategy"]):
            for columns, (value, se) in performance(own["outcome"].to_numpy(), own["coverage"].to_numpy()).items():
                np.testing.assert_allclose(self.table.loc[cell, columns[0]], value, rtol=1e-9)
                np.testing.assert_allclose(self.table.loc[cell, columns[1]], se, rtol=1e-3)

    def test_its_table_agrees_with_an_independent_study(self):
        rng = np.random.default_rng(1)
        for data, n, name in itertools.product(["normal", "t3"], [10, 20], estimators.ESTIMATORS):
            samples = rng.standard_normal((3000, n)) if data == "normal" else rng.standard_t(3, (3000, n))
            errors, ses = np.array([one_by_one(name, sample) for sample in samples.tolist()]).T
            for columns, (value, se) in performance(errors, abs(errors) <= 1.96 * ses).items():
                own, own_se = self.table.loc[(data, n, name), list(columns)]
                self.assertLessEqual(abs(own - value), 4 * np.hypot(se, own_se), (data, n, name, columns))
        self.assertGreater(self.table.loc[("t3", 10, "cauchy"), "missing_share"], 0.03)

    def test_its_page_speaks_of_its_own_quantities(self):
        page = re.sub(r"(?s)<(script|style).*?</\1>", "", self.read(self.results.report))
        for words in ("is the mean error measurably off", "The mean coverage is measurably off its target of 0.95", "“mean” has the lowest RMSE", "Empirical SE"):
            self.assertIn(words, page)
        self.assertNotRegex(page, r"\b(items?|wins)\b")
        ticks = re.findall(r">(0\.\d+)</text>", self.results.figure("centre-coverage-means").svg)
        self.assertGreater(min(map(float, ticks)), 0.8)
