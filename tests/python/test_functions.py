"""`tune`, `solve` and `chain`, a run's single games and figures, and errors about a dict."""

import dataclasses
import json
from pathlib import Path
from unittest import mock

import guesslab
from sandbox import Sandbox

RATE = 1.0


def tune(play, keep_going=False, seed=None, threads=None, **keys):
    search = {"game": "external", "search": {"c": {"from": 0.0, "to": 1.0}}, **keys}
    result = guesslab.tune({"tune": search}, game=play, keep_going=keep_going, seed=seed, threads=threads, progress=False)
    return result.tunings[0]


def insure(n, strategy, params, rng):
    return 2 * params["c"] + (500 if rng.random() < 0.01 else 0) * (1 - params["c"])


def brittle(n, strategy, params, rng):
    if params["c"] > 0.6 and rng.random() < 0.05:
        raise OverflowError("too much")
    return rng.gauss(-params["c"], 0.1)


class Tune(Sandbox):
    def test_rare_losses_are_insured_in_full_with_the_whole_budget(self):
        for seed in range(3):
            with self.assertWarnsRegex(UserWarning, "at an end"):
                best = tune(insure, seed=seed)
            self.assertEqual((best.params, best.mean), ({"c": 1}, 2))
            self.assertGreater(best.games, 99_000)
            self.assertNotIn("n = 1", best.summary)

    def test_a_setting_that_crashes_stops_the_search_or_counts_as_infeasible(self):
        with self.assertRaisesRegex(guesslab.Error, "(?s)OverflowError.*keep_going=True"):
            tune(brittle, budget=5000)
        with self.assertWarnsRegex(UserWarning, "count as infeasible.*too much"):
            best, again = (tune(brittle, keep_going=True, budget=5000, threads=threads) for threads in (1, 3))
        self.assertEqual(best, again)
        self.assertTrue(0.55 < best.params["c"] <= 0.6, best)
        self.assertTrue(best.failed and all(each["params"]["c"] > 0.6 for each in best.failed))
        with self.assertWarns(UserWarning):
            unlucky = tune(lambda n, s, params, rng: rng.gauss(params["c"], 1) / (rng.random() > 0.004), keep_going=True, budget=1000)
        self.assertLessEqual(unlucky.games, 1000)
        with self.assertRaisesRegex(guesslab.Error, "(?s)every setting.*ZeroDivisionError"):
            tune(lambda n, strategy, params, rng: 1 / 0, keep_going=True, budget=200, search={"c": [1, 2]})

    def test_a_pair_is_refused_as_ambiguous(self):
        with self.assertRaisesRegex(guesslab.Error, "a range or two values"):
            tune(insure, search={"c": (0.0, 1.0)})

    def test_a_strategy_is_handed_over_and_the_page_shows(self):
        def guess(view, rng):
            return view.low + int(view.params["share"] * (view.high - view.low))

        search = {"game": "guess", "n": 500, "strategy": "mine", "budget": 3000, "search": {"share": {"from": 0.0, "to": 1.0}}}
        result = guesslab.tune({"tune": search}, {"mine": guess}, out="out", progress=False)
        self.assertAlmostEqual(result.tunings[0].params["share"], 0.5, delta=0.12)
        self.assertEqual(result.page, Path("out/tune.html").absolute())
        self.assertIn("in Python, with: mine", result._repr_html_())
        with self.assertRaisesRegex(guesslab.Error, "no search names it"):
            guesslab.tune({"tune": search}, {"other": guess})


class Solve(Sandbox):
    def test_the_fields_are_the_keys_of_the_commands(self):
        for game, options, flags in [
            ("guess", {"n": 20, "after": [(15, "lower")], "equilibrium": True}, "--n 20 --after 15:lower --equilibrium"),
            ("memory", {"n": 8, "mismatches": 9}, "--n 8 --mismatches 9"),
            ("mastermind", {"n": 4, "after": [("1122", (1, 0))]}, "--n 4 --after 1122:1/0"),
            ("duel", {"n": 4, "ahead": -1}, "--n 4 --ahead=-1"),
            ("culprit", {"n": 8, "repro": 0.5, "false_fail": 0.01, "trials": 99}, "--n 8 --repro 0.5 --false-fail 0.01 --trials 99"),
        ]:
            printed = json.loads(self.guesslab(f"solve {game} {flags} --json").stdout)
            self.assertEqual(dataclasses.asdict(guesslab.solve(game, **options)), printed)
        self.assertEqual(guesslab.solve("memory", n=3).fraction, "4/3")
        self.assertEqual(guesslab.solve("guess", n=2**60).interval, [1, 2**60])

    def test_the_chain_has_its_numbers_and_its_page(self):
        chain = guesslab.chain(n=100, beta=3, after="50:lower")
        printed = json.loads(self.guesslab("chain --n 100 --beta 3 --after 50:lower --json").stdout)
        self.assertEqual({key: getattr(chain, key) for key in printed}, printed)
        self.assertIn("<iframe", chain._repr_html_())

    def test_a_mistake_names_the_argument(self):
        for call, words in [
            (lambda: guesslab.solve("memroy", n=3), "choose one of"),
            (lambda: guesslab.solve("culprit", n=3), "repro"),
            (lambda: guesslab.solve("memory", n=3, knwon=1), "knwon"),
            (lambda: guesslab.chain(n=9, n_iter=-1), "n_iter"),
        ]:
            with self.assertRaisesRegex(guesslab.Error, words) as raised:
                call()
            self.assertNotRegex(str(raised.exception), "--|Usage")


def wait(n, strategy, params, rng):
    return {"outcome": rng.expovariate(RATE * params["speed"]), "mean": params["speed"]}


STUDY = {"id": "s", "game": "external", "n": [1, 2], "params": {"speed": [1, 4]}, "strategies": ["=a", "NA"], "measures": "mean"}


class Results(Sandbox):
    def test_all_tables_about_cells_have_the_parameters(self):
        results = guesslab.run({"trials": 50, "study": STUDY}, game=wait, seed=7, progress=False)
        for table in (results.summary, results.measures, results.ranking, results.trials()):
            self.assertEqual([f"{name}(speed={speed})" for name, speed in zip(table["strategy"], table["speed"])], list(table["label"]))

    def test_single_games_are_those_of_the_run_with_or_without_pandas(self):
        results = guesslab.run({"trials": 50, "study": STUDY}, game=wait, seed=7, trials=60, progress=False)
        with mock.patch(f"{__name__}.RATE", 100.0):
            games = results.trials()
        self.assertEqual(games.groupby(["label", "n"], sort=False)["outcome"].max().tolist(), results.summary["max"].tolist())
        with mock.patch.dict("sys.modules", pandas=None):
            rows = results.trials(label="NA", n=2, first=3)
        chosen = games[games["label"].str.startswith("NA") & (games["n"] == 2) & (games["trial"] < 3)]
        self.assertEqual([(row["outcome"], row["speed"]) for row in rows], list(zip(chosen["outcome"], chosen["speed"])))
        with self.assertRaisesRegex(guesslab.Error, "the choices are"):
            results.trials(label="NAA")
        with self.assertRaisesRegex(guesslab.Error, "handed over"):
            guesslab.load(results.folder).trials()

    def test_games_that_have_changed_since_are_refused(self):
        self.write("rate", "1")
        study = {"game": "external", "trials": 9}
        results = guesslab.run({"study": study}, game=lambda n, s, p, rng: rng.random() * int(Path("rate").read_text()), progress=False)
        self.write("rate", "2")
        with self.assertRaisesRegex(guesslab.Error, "no longer come out"):
            results.trials()

    def test_a_disqualified_strategy_has_no_games(self):
        strategies = {"bad": lambda view, rng: view.low // (view.n - 9)}
        with self.assertWarns(UserWarning):
            results = guesslab.run({"trials": 5, "study": {"game": "guess", "n": [10, 9], "strategies": "bisect"}}, strategies, keep_going=True)
        self.assertEqual(results.trials()["label"].tolist(), ["bisect"] * 10)

    def test_a_strategy_that_fails_only_now_is_not_left_out_in_silence(self):
        self.write("step", "0")
        strategies = {"bad": lambda view, rng: 1 // 0, "good": lambda view, rng: view.low + int(Path("step").read_text())}
        with self.assertWarns(UserWarning):
            results = guesslab.run({"trials": 5, "study": {"game": "guess", "n": 9}}, strategies, keep_going=True)
        self.assertEqual(len(results.trials(first=2)), 2)
        Path("step").unlink()
        with self.assertRaisesRegex(guesslab.Error, "FileNotFoundError"):
            results.trials()

    def test_a_figure_shows_and_is_saved(self):
        results = guesslab.run({"trials": 50, "study": {"id": "s", "game": "memory", "n": [2, 3], "strategies": "perfect"}}, progress=False)
        figure = results.figure("s-means")
        self.assertIn("<svg", figure._repr_svg_())
        for name, start in [("a.svg", b"<"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.csv", b"panel")]:
            figure.save(name)
            self.assertTrue(Path(name).read_bytes().startswith(start), name)
        with self.assertRaisesRegex(guesslab.Error, "end the name"):
            figure.save("a.jpg")
        with self.assertRaisesRegex(guesslab.Error, "s-means"):
            results.figure("means")
        self.assertEqual(len(guesslab.load(results.folder).trials()), 100)


class Dicts(Sandbox):
    def test_an_error_names_the_key_and_no_line(self):
        good = {"game": "guess", "n": 9, "strategies": "bisect"}
        search = {"game": "guess", "n": 9, "strategy": "mcmc", "search": {"beta": {"from": 9, "to": 1}}}
        for call, experiment, place in [
            (guesslab.run, {"study": {**good, "n": [9, -1]}}, 'experiment["study"]["n"][1]'),
            (guesslab.run, {"study": [{**good, "id": "a"}, {**good, "trails": 5}]}, 'experiment["study"][1]["trails"]'),
            (guesslab.run, {"study": {**good, "strategies": [{"name": "mcmc", "beta": "x"}]}}, '["strategies"][0]["beta"]'),
            (guesslab.run, {"study": {"game": "guess", "strategies": "bisect"}}, 'experiment["study"]'),
            (guesslab.run, {"study": good, "claim": {"id": "c", "strategy": "knuth", "value": 1}}, 'experiment["claim"]'),
            (guesslab.run, {"title": "nothing"}, "experiment\n"),
            (guesslab.tune, {"tune": search}, 'experiment["tune"]["search"]["beta"]["from"]'),
        ]:
            with self.assertRaises(guesslab.Error) as raised:
                call(experiment)
            self.assertIn(place, str(raised.exception))
            self.assertNotRegex(str(raised.exception), r"\.toml|-->|\[\[|experiment file")
