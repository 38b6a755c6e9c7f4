"""`run` and `load`."""

import contextlib
import functools
import html
import io
import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
from fractions import Fraction
from pathlib import Path
from unittest import mock

import guesslab
import numpy
from guesslab._display import framed
from guesslab._experiment import experiment_text
from sandbox import Sandbox, needs_unix

if sys.version_info < (3, 11):
    import tomli as tomllib
else:
    import tomllib


def experiment(**keys):
    return {"trials": 1000, "study": [{"game": "guess", "n": 100, "secret": "each", **keys}]}


def cutter():
    def cut(view, rng):
        return numpy.int64(view.low + view.params.get("share", 0.5) * (view.high - view.low))

    return cut


class Run(Sandbox):
    def test_a_function_plays_where_it_is_named_or_else_everywhere(self):
        strategies = [{"name": "mine", "share": numpy.array([0, 0.5])}, {"name": "bisect", "label": "=007"}]
        results = guesslab.run(experiment(strategies=strategies), {"mine": cutter(), "1": lambda view, rng: view.high})
        table = results.summary
        self.assertEqual(list(table["label"]), ["mine(share=0)", "mine(share=0.5)", "=007", "1"])
        self.assertEqual(list(table["mean"]), [50.5, 5.8, 5.8, 50.5])
        self.assertEqual(list(table["share"].fillna(-1)), [0, 0.5, -1, -1])
        self.assertEqual(list(results.ranking["rank"]), [1, 1, 3, 3])
        self.assertIn("&lt;svg", results._repr_html_())
        with mock.patch.dict(sys.modules, pandas=None):
            self.assertEqual(results.summary[2]["exact_mean"], 5.8)

    def test_a_function_may_use_a_recursive_cache(self):
        @functools.cache
        def cost(width):
            return width and width + min(cost(left) + cost(width - 1 - left) for left in range(width))

        def optimal(view, rng):
            width = view.high - view.low + 1
            return view.low + min(range(width), key=lambda left: cost(left) + cost(width - 1 - left))

        self.assertEqual(guesslab.run(experiment(), {"optimal": optimal}, trials=100).rows()[0]["mean"], 5.8)

    def test_saved_work_follows_the_function(self):
        def play(share):
            def mine(view, rng):
                return rng.randint(view.low, view.high) if rng.random() < share else view.low

            results = guesslab.run(experiment(), {"mine": mine}, out="out", progress=False, resume=True)
            return results.rows()[0]["mean"], json.loads(self.read("out/run.json"))["computed_trials"]

        first, again, other = play(0.5), play(0.5), play(0.5001)
        self.assertEqual((first[1], again, other[1]), (1000, (first[0], 0), 1000))
        self.assertEqual(guesslab.load("out").rows()[0]["mean"], other[0])

    def test_a_file_needs_permission_only_for_its_own_commands(self):
        self.guesslab("init --python")
        with self.assertRaisesRegex(guesslab.Error, "allow_commands=True"):
            guesslab.run("experiment.toml")
        replaced = guesslab.run("experiment.toml", {"mine": cutter()}, trials=50)
        self.assertEqual([row["label"] for row in replaced.rows()], ["bisect"] * 3 + ["mine"] * 3)
        self.assertEqual(replaced.folder, Path("reports/experiment").absolute())

    def test_a_failure_has_the_traceback_or_is_a_warning(self):
        def broken(view, rng):
            return {}["no such key"]

        with self.assertRaisesRegex(guesslab.Error, r'(?s)trial 0.*in broken\n +return {}\["no such key"\].*KeyError'):
            guesslab.run(experiment(), {"broken": broken})
        with self.assertWarnsRegex(UserWarning, "KeyError"):
            results = guesslab.run(experiment(strategies="bisect"), {"broken": broken}, keep_going=True)
        self.assertEqual(list(results.failures["label"]), ["broken"])

    def test_mistakes_are_explained(self):
        lock = threading.Lock()
        for call, told in [
            (lambda: guesslab.run(experiment(strategies="mcmx")), "mcmc"),
            (lambda: guesslab.run(experiment(strategies=[cutter()])), "strategies={"),
            (lambda: guesslab.run(experiment(), {"mine": 5}), "needs a function"),
            (lambda: guesslab.run(experiment(), {"mine": lambda view, rng: lock}), "cannot be sent"),
            (lambda: guesslab.run(experiment(strategies="bisect"), game=print), "external"),
            (lambda: guesslab.run(experiment(strategies="bisect"), threads=0), "threads"),
            (lambda: guesslab.run("-missing.toml"), "-missing.toml"),
            (lambda: guesslab.load("nowhere"), "nowhere"),
        ]:
            with self.assertRaises(guesslab.Error) as raised:
                call()
            self.assertIn(told, str(raised.exception))

    def test_a_simulation_may_give_any_kind_of_number(self):
        def play(n, strategy, params, rng):
            outcome = float("nan") if strategy == "bad" else numpy.float32(rng.random())
            return {"outcome": outcome, "won": numpy.bool_(True), "third": Fraction(params["list"].pop(), 3)}

        study = {"game": "external", "n": 1, "resolution": 1e-4, "measures": ["won", "third"], "params": {"list": [[1]]}}
        results = guesslab.run({"study": {**study, "strategies": "good"}}, game=play)
        (row,) = results.rows()
        self.assertLess(abs(row["mean"] - 0.5), 4 * row["se"])
        self.assertEqual([round(mean, 9) for mean in results.measures["mean"]], [1, 0.333333333])
        with self.assertRaisesRegex(guesslab.Error, "trial 0: .*gave nan as its `outcome`"):
            guesslab.run({"study": {**study, "strategies": "bad"}}, game=play)

    def test_a_long_run_shows_progress(self):
        def slow(view, rng):
            time.sleep(0.001)
            return view.low

        with contextlib.redirect_stderr(io.StringIO()) as shown:
            guesslab.run(experiment(n=1), {"slow": slow}, threads=1)
        self.assertRegex(shown.getvalue(), r"\d+%  playing")

    def test_an_interrupt_asks_the_program_to_stop_and_does_not_kill_it(self):
        class Interrupting(io.StringIO):
            def write(self, text):
                if "playing" in text:
                    raise KeyboardInterrupt

        left = mock.patch.object(subprocess.Popen, "__exit__", autospec=True, side_effect=subprocess.Popen.__exit__)
        with left as leave, contextlib.redirect_stderr(Interrupting()), self.assertRaises(KeyboardInterrupt):
            guesslab.run({**experiment(n=1), "trials": 10**9}, {"mine": lambda view, rng: 1})
        self.assertEqual(leave.call_args.args[0].returncode, 128 + signal.SIGTERM)

    @needs_unix
    def test_an_interrupt_ends_the_processes_and_keeps_the_work(self):
        self.write("long.py", """
import os, pathlib, guesslab
def guess(view, rng):
    pathlib.Path(f"pid-{os.getpid()}").touch()
    return 1
guesslab.run({"trials": 10**9, "study": {"game": "guess", "n": 1}}, {"mine": guess}, out="out")
""")
        usual = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, usual)
        with subprocess.Popen([sys.executable, "long.py"], stderr=subprocess.PIPE, text=True) as caller:
            self.assertIn("playing", caller.stderr.readline())
            while not any(saved.stat().st_size for saved in Path("out").glob(".guesslab/*/*.log")):
                time.sleep(0.05)
            caller.send_signal(signal.SIGINT)
            self.assertIn("KeyboardInterrupt", caller.stderr.read())
        players = [file.name.removeprefix("pid-") for file in Path().glob("pid-*")]
        self.assertTrue(players)
        for pid in players:
            self.assertRaises(ProcessLookupError, os.kill, int(pid), 0)

    def test_the_users_files_and_another_experiments_are_spared(self):
        for folder in ("a", "b", "out"):
            Path(folder).mkdir()
            self.write(f"{folder}/x.toml", experiment_text(experiment(strategies="bisect")))
        self.write("out/summary.csv", "mine")
        guesslab.run("a/x.toml")
        for arguments in [{}, {"out": "out"}]:
            with self.assertRaisesRegex(guesslab.Error, "force=True"):
                guesslab.run("b/x.toml", **arguments)
            self.assertEqual(guesslab.run("b/x.toml", force=True, **arguments).rows()[0]["exact_mean"], 5.8)

    def test_any_dict_reads_back_from_its_toml(self):
        rng = random.Random(1)

        def text():
            return "".join(rng.choices('a-_ ."\\\n\x00\x7f[]#ä😀', k=rng.randrange(5)))

        def value(depth):
            kinds = [text, lambda: rng.randint(-9, 2**63 - 1), lambda: rng.choice([0.1, 1e300, float("inf"), True])]
            if depth:
                kinds += [lambda: [value(depth - 1) for _ in range(rng.randrange(3))], lambda: table(depth - 1)]
            return rng.choice(kinds)()

        def table(depth):
            return {text(): value(depth) for _ in range(rng.randrange(4))}

        for _ in range(1000):
            written = table(3)
            self.assertEqual(tomllib.loads(experiment_text(written)), written)


class Notebook(Sandbox):
    def test_no_link_replaces_the_report(self):
        page = html.unescape(framed('<head><a href="#a">1</a><a href="notes.html">2</a><a href="https://example.org">3</a>'))
        self.assertIn('<a href="#a">1</a><a>2</a><a target="_blank" rel="noopener" href="https://example.org">', page)
