"""Functions that are handed to `run`, each time from a new Python."""

import json
import os
import sys
import textwrap
from pathlib import Path
from unittest import mock

from sandbox import Sandbox

RUN = """
import guesslab
study = {{"game": "external", "n": 1, "trials": 400, "resolution": 1e-6, "strategies": "a"}}
print(guesslab.run({{"study": study}}, game=play, out="out", progress=False, {flags}).rows()[0]["mean"])
"""


class Handover(Sandbox):
    def python(self, script, flags="", code=0, name="main.py"):
        self.write(name, textwrap.dedent(script) + RUN.format(flags=flags))
        return self.succeeds([sys.executable, name], code)

    def mean(self, script, flags="", name="main.py"):
        return float(self.python(script, flags, name=name).stdout)

    def computed(self):
        return json.loads(self.read("out/run.json"))["computed_trials"]

    def test_what_was_assigned_to_a_module_reaches_the_games(self):
        self.write("config.py", """
import threading
RATE = 1
TABLE = {"rate": 1}
LOCK = threading.Lock()
class Settings:
    RATE = 1
    class Inner:
        RATE = 1
    def rate(self):
        return 1
def rate(table=TABLE):
    return table["rate"]
def play(n, strategy, params, rng):
    return RATE
""")
        for assignment, body in [
            ("config.RATE = 5", "return config.RATE"),
            ("config.RATE = 5", "import config as late; return late.RATE"),
            ("config.RATE = 5", "return config.play(*arguments)"),
            ("config.NEW = [5]", "return config.NEW[0]"),
            ("config.TABLE['rate'] = 5", "return config.rate()"),
            ("config.Settings.RATE = 5", "return config.Settings().RATE"),
            ("config.Settings.Inner.RATE = 5", "return config.Settings.Inner.RATE"),
            ("config.Settings.rate = lambda self: 5", "return config.Settings().rate()"),
            ("config.rate.factor = 5", "return config.rate.factor"),
            ("config.rate = lambda: 5", "return config.rate()"),
        ]:
            with self.subTest(assignment):
                self.assertEqual(self.mean(f"import config\n{assignment}\ndef play(*arguments): {body}"), 5)
        unsendable = self.python("import config\nconfig.RATE = config.LOCK\nplay = config.play", code=1)
        self.assertIn("`config.RATE` was set after the import", unsendable.stderr)

    def test_a_default_argument_is_what_it_was_when_its_module_was_imported(self):
        self.write("config.py", "RATE = 1")
        self.write("model.py", """
import config, dataclasses
@dataclasses.dataclass
class Model:
    rate: float = config.RATE
def play(n, strategy, params, rng, rate=config.RATE):
    return rate + Model().rate
""")
        self.assertEqual(self.mean("import config\nconfig.RATE = 5\nfrom model import play"), 10)
        self.assertEqual(self.mean("import config\nfrom model import play\nconfig.RATE = 5"), 2)

    def test_a_second_run_sees_a_new_data_file_and_a_new_setting(self):
        self.write("rate.txt", "1")
        self.write("config.py", "LOSS = 1")
        self.write("model.py", """
import config
RATE = float(open("rate.txt").read())
def play(n, strategy, params, rng):
    return RATE * (config.LOSS if 0.4 < rng.random() < 0.45 else rng.choice([-9, 9]))
""")
        steps = [
            "import config, pathlib\nfrom model import play" + RUN.format(flags=""),
            "pathlib.Path('rate.txt').write_text('20')" + RUN.format(flags=""),
            "config.LOSS = 5",
        ]
        first, second, third = map(float, self.python("\n".join(steps), "resume=True").stdout.split())
        self.assertAlmostEqual(second, 20 * first)
        self.assertGreater(third, second)

    def test_a_module_opens_its_own_connection_again(self):
        self.write("model.py", """
import sqlite3
RATE, is_ready, database = 1, False, None
def play(n, strategy, params, rng):
    global is_ready, database
    if not is_ready:
        is_ready, database = True, sqlite3.connect(":memory:")
    return RATE * database.execute("select 2").fetchone()[0]
""")
        self.assertEqual(self.mean("import model\nplay = model.play\nplay(1, 1, 1, 1)\nmodel.RATE = 5"), 10)

    def test_new_code_never_meets_the_variables_of_old_code(self):
        text = "RATE = {}\ndef play(*arguments): return RATE * {}"
        for no_bytecode, factor in [("1", 100), ("", 10)]:
            self.write("model.py", text.format(1, 10))
            edit = f"import pathlib, time\ntime.sleep(0.05)\npathlib.Path('model.py').write_text({text.format(20, factor)!r})"
            with mock.patch.dict(os.environ, PYTHONDONTWRITEBYTECODE=no_bytecode):
                self.assertEqual(self.mean(f"from model import play\n{edit}"), 20 * factor)

    def test_a_module_that_was_edited_plays_as_its_file_is_now(self):
        self.write("config.py", "RATE = 1")
        first_run = textwrap.indent(RUN.format(flags=""), " " * 8)
        done = self.python(f"""
        import config, os, pathlib
        def play(n, strategy, params, rng): return config.RATE
        {first_run}
        pathlib.Path("config.py").write_text("RATE = 20")
        os.utime("config.py", (0, 0))
        """)
        self.assertEqual([float(mean) for mean in done.stdout.split()], [1, 20])
        self.assertIn("importlib.reload(config)", done.stderr)

    def test_after_a_reload_the_earlier_value_can_be_assigned(self):
        self.write("config.py", "RATE = 1")
        start = "import config, importlib, pathlib\ndef play(*arguments): return config.RATE" + RUN.format(flags="")
        edit = "pathlib.Path('config.py').write_text('RATE = 20')\nimportlib.reload(config)\nconfig.RATE = 1"
        self.assertEqual([float(mean) for mean in self.python(start + edit).stdout.split()], [1, 1])

    def test_a_change_that_nothing_names_is_played(self):
        Path("my-packages").mkdir()
        script = """
        import sys
        sys.path.append("my-packages")
        def play(n, strategy, params, rng):
            import rare
            return rare.LOSS * (rng.random() < 0.02)
        """
        means = []
        for loss in (1, 100):
            self.write("my-packages/rare.py", f"LOSS = {loss}")
            means.append(self.mean(script))
        self.assertAlmostEqual(means[1], 100 * means[0])
        self.assertGreater(means[0], 0)

    def test_ordinary_functions_and_classes_play_and_can_be_resumed_from_another_python(self):
        self.write("bisect.py", "raise SystemExit('unrelated')")
        Path("elsewhere").mkdir()
        script = """
        import dataclasses, functools, numpy
        from random import choice
        from numpy.random import rand
        NAMES = {"a", "bb", "ccc", "dddd", "eeeee", "ffffff", "ggggggg"}
        @dataclasses.dataclass
        class Model:
            sizes: list
            @functools.cached_property
            def first(self):
                return self.sizes[:3]
        def play(n, strategy, params, rng):
            words = choice(list(NAMES)) + rng.choice(list({"low", "middle", "high"}))
            return numpy.array(sum(Model([1, 2, 3, SIZE]).first) + len(words) + rand())
        SIZE = 4
        """
        with mock.patch.dict(os.environ):
            os.environ.pop("PYTHONHASHSEED", None)
            first = self.python(script, name="elsewhere/main.py")
            self.assertEqual(first.stderr, "")
            self.assertLess(abs(float(first.stdout) - (6 + 4 + 13 / 3 + 0.5)), 4 * float(self.csv("out/summary.csv")[0]["se"]))
            for flags, computed in [("resume=True", 0), ("threads=3", 400)]:
                again = self.mean("\n\n" + script, flags, name="elsewhere/main.py")
                self.assertEqual((again, self.computed()), (float(first.stdout), computed))
            self.mean(script.replace("SIZE = 4", "SIZE = 5"), "resume=True", name="elsewhere/main.py")
            self.assertEqual(self.computed(), 400)
