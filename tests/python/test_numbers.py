"""Simulations whose outcomes are real, skewed, rare or missing."""

import json
import math
import statistics
from pathlib import Path

import guesslab
from sandbox import Sandbox


def study(**keys):
    return {"study": {"game": "external", **keys}}


def run(play, claims=(), **keys):
    return guesslab.run({**study(**keys), "claim": [{"id": i, "says": "", **each} for i, each in enumerate(claims)]}, game=play, progress=False)


def page(results):
    return results.report.read_text(encoding="utf-8")


def queue(n, strategy, params, rng):
    """The mean time in the system of 200 jobs."""
    wait = total = 0
    for _ in range(200):
        service = rng.expovariate(params["mu"])
        total += wait + service
        wait = max(0, wait + service - rng.expovariate(1.5))
    return total / 200


class Means(Sandbox):
    def assert_near(self, row, truth):
        self.assertLess(abs(row["mean"] - truth), 4 * row["se"], row)

    def test_a_resolution_touches_no_mean_and_no_measure(self):
        def error(n, strategy, params, rng):
            e = rng.gauss(0, 0.01)
            return {"outcome": e, "square": e * e}

        self.assert_near(run(error, resolution=0.001, measures="square").rows("measures")[0], 0.0001)

        def rate(n, strategy, params, rng):
            return {"outcome": rng.gauss(0, 1000), "hit": rng.random() < 0.45}

        self.assert_near(run(rate, resolution=10, measures="hit").rows("measures")[0], 0.45)

        def rare(n, strategy, params, rng):
            r = rng.uniform(0, 2000) if rng.random() < 0.02 else 0
            return 9 + r if strategy == "a" else 1.2 * r

        results = run(rare, resolution=20, strategies=["a", "b"], trials=100_000)
        for row, truth in zip(results.rows(), [29, 24]):
            self.assert_near(row, truth)
        self.assertIn("“b” is lowest", page(results))

    def test_equal_games_have_their_value_and_no_spread(self):
        row = run(lambda *_: 0.1, trials=3).rows()[0]
        self.assertEqual([row[key] for key in ("label", "n", "mean", "sd")], ["simulation", 1, 0.1, 0])

    def test_the_figures_are_those_of_the_single_games_however_they_are_split(self):
        self.write("s.py", "import guesslab\nguesslab.serve_game(lambda n, s, p, rng: 1e9 + rng.lognormvariate(0, 3))")
        self.write("x.toml", "study = { game = 'external', command = ['python3', 's.py'], paired = true, trials = 9000 }")
        self.guesslab("run x.toml --allow-commands --threads 1 --trials 5000 --out whole")
        self.guesslab("run x.toml --allow-commands --resume --out whole")
        for shard in (3, 1, 2):
            self.guesslab(f"run x.toml --allow-commands --shard {shard}/3 --out parts")
        self.guesslab("merge parts --out parts")
        self.assertEqual(self.read("whole/results.json"), self.read("parts/results.json"))
        self.assertLessEqual(len(json.loads(self.read("whole/results.json"))["cells"][0]["histogram"]), 2048)

        lines = self.guesslab("trials x.toml --allow-commands --json").stdout.splitlines()
        games = sorted(json.loads(line)["outcome"] for line in lines)
        row = guesslab.load("whole").rows()[0]
        self.assertEqual([row["mean"], row["min"], row["max"]], [statistics.mean(games), games[0], games[-1]])
        self.assertAlmostEqual(row["sd"] / statistics.stdev(games), 1, places=13)
        self.assertTrue(games[4400] <= row["median"] <= games[4600])

    def test_missing_values_are_counted_where_they_are_allowed(self):
        def play(n, strategy, params, rng):
            result = rng.choice([{"outcome": 2, "m": 3}, {"outcome": math.nan, "m": None}, {"outcome": 4}, {"m": 5}])
            return None if strategy == "never" else result

        keys = {"measures": "m", "strategies": ["a", "never"], "paired": True}
        with self.assertRaisesRegex(guesslab.Error, "allow_missing = true"):
            run(play, **keys)
        results = run(play, allow_missing=True, **keys)
        (some, none), measure = results.rows(), results.rows("measures")[0]
        self.assert_near(some, 3)
        self.assert_near(measure, 4)
        self.assertLess(max(abs(some["missing"] - 5000), abs(measure["missing"] - 5000)), 4 * 50)
        self.assertEqual([none["mean"], none["missing"]], [None, 10_000])
        self.assertIn("No game gave a value for “never”", page(results))


class Words(Sandbox):
    def test_measures_with_one_unit_keep_their_names(self):
        measures = [{"name": name, "unit": "ms", "better": "lower"} for name in ("wait", "service")]
        results = run(lambda n, s, p, rng: {"outcome": 1e9 + rng.gauss(0, 0.01), "wait": rng.random(), "service": rng.random()}, measures=measures)
        for words in ("Wait (ms): “simulation” averages", "Service (ms): “simulation” averages"):
            self.assertIn(words, page(results))
        self.assertRegex(page(results), r"averages (1,000,000,000|999,999,999)\.\d{5} ± 0\.000\d\d ")


class Verdicts(Sandbox):
    def test_a_long_tail_hides_no_plain_winner(self):
        def play(n, strategy, params, rng):
            return rng.lognormvariate(params["m"], params["s"])

        for trials in (300, 10_000):
            results = run(play, trials=trials, strategies={"name": "x", "m": [0.1, 1, 2], "s": [0.5, 1.5, 2]})
            self.assertIn("“x(m=0.1, s=0.5)” is lowest", page(results))
            means = [float(row["Mean"]) for row in self.csv(results.folder / "tables/external-ranking.csv")]
            self.assertEqual(means, sorted(results.ranking["mean"])[:8])

    def test_a_side_that_wins_every_pair_wins(self):
        # Each n stands for a seed.
        claim = {"strategy": "mm1(mu=3.0)", "n": 1, "at_most": 0.8}
        results = run(queue, [claim], n=list(range(1, 31)), trials=100, paired=True, versus="mm1(mu=3.0)", strategies={"name": "mm1", "mu": [2.5, 3.0]})
        self.assertEqual(list(results.claims["verdict"]), ["confirmed"])
        self.assertEqual([row["Possible ranks"] for row in self.csv(results.folder / "tables/external-leaderboard.csv")], ["1", "2"] * 30)

    def test_a_declared_limit_is_honoured_in_full(self):
        def play(n, strategy, params, rng):
            return rng.uniform(5, 15) + (100_000 if rng.random() < 1e-4 else 0)

        claims = [{"strategy": "simulation", "n": n, "at_most": 11} for n in range(1, 21)]
        self.assertNotIn("confirmed", list(run(play, claims, n=list(range(1, 21)), within=[0, 100_100]).claims["verdict"]))
        claim = {"at_least": 9}
        self.assertEqual(list(run(play, [claim], within=[0, math.inf]).claims["verdict"]), ["confirmed"])


class Gate(Sandbox):
    def check(self, keys, old, new, code):
        """The two are the chances of a hit, and of a missing value."""
        self.write("x.toml", f"[[study]]\ngame = 'external'\ncommand = ['python3', 's.py']\ntrials = 1000\nbetter = 'lower'\n{keys}")
        for (hit, missing), flag, expected in [(old, "--update-baseline", 0), (new, "", code)]:
            result = f"{{'outcome': rng.random(), 'accuracy': None if rng.random() < {missing} else rng.random() < {hit}}}"
            self.write("s.py", f"import guesslab\nguesslab.serve_game(lambda n, s, p, rng: {result})")
            said = self.guesslab(f"check x.toml --allow-commands {flag}", expected).stdout
        Path("x.baseline.json").unlink()
        return said

    def test_a_measure_fails_in_its_own_direction_or_in_both(self):
        fall, rise = [(0.9, 0), (0.5, 0)], [(0.5, 0), (0.9, 0)]
        for change in (fall, rise):
            self.assertIn('better = "higher"', self.check("measures = 'accuracy'", *change, 1))
        for keys, worse, better in [("better = 'higher'", fall, rise), ("target = 0.55", rise, fall)]:
            keys = f"measures = {{ name = 'accuracy', within = [0, 1], {keys} }}"
            self.check(keys, *worse, 1)
            self.assertIn("improved", self.check(keys, *better, 0))

    def test_more_missing_values_fail(self):
        said = self.check("allow_missing = true\nmeasures = 'accuracy'", (1, 0.01), (1, 0.1), 1)
        self.assertIn("more missing values", said)
        said = self.check("allow_missing = true\nmeasures = 'accuracy'", (1, 0), (1, 1), 1)
        self.assertIn("more missing values, from 0% to 100%", said)

    def test_measures_count_in_a_study_without_any_outcome(self):
        self.write("x.toml", "study = { game = 'external', command = ['python3', 's.py'], allow_missing = true, measures = 'm' }")
        for shift, flag, code in [(0, "--update-baseline", 0), (0, "", 0), (0.2, "", 1)]:
            self.write("s.py", f"import guesslab\nguesslab.serve_game(lambda n, s, p, rng: {{'m': rng.random() + {shift}}})")
            self.guesslab(f"check x.toml --allow-commands --html gate.html --json {flag}", code)

    def test_a_search_keeps_a_limit_on_a_rate(self):
        result = "{'outcome': rng.gauss(-5000 * p['x'], 1000), 'late': rng.random() < p['x']}"
        self.write("s.py", f"import guesslab\nguesslab.serve_game(lambda n, s, p, rng: {result})")
        keys = "resolution = 10\nbudget = 20_000\nlimit = { late = 0.3 }\nsearch = { x = [0.1, 0.25, 0.45, 0.6] }"
        self.write("x.toml", f"[[tune]]\ngame = 'external'\ncommand = ['python3', 's.py']\n{keys}")
        self.assertIn("x = 0.25", self.guesslab("tune x.toml --allow-commands").stdout)
