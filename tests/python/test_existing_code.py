"""Code as people have it already: with global generators, sets, prints and NumPy's values."""

import json
import math
import textwrap

from sandbox import Sandbox


class ExistingCode(Sandbox):
    def simulation(self, head, body, keys="trials = 3000"):
        play = f"def play(n, strategy, params, rng):\n{textwrap.indent(body, '    ')}"
        self.write("s.py", f"import guesslab\n{head}\n{play}\nguesslab.serve_game(play)")
        command = "command = ['python3', 's.py']\nresolution = 1e-9"
        self.write("x.toml", f"[[study]]\ngame = 'external'\n{command}\nn = 1\nstrategies = ['a', 'b']\n{keys}")

    def strategy(self, script, keys="game = 'guess'\nn = 100"):
        self.write("s.py", f"import guesslab\n{script}\nguesslab.serve(Player)")
        strategy = "{ name = 'external', command = ['python3', 's.py'] }"
        self.write("x.toml", f"[[study]]\ntrials = 2000\n{keys}\nstrategies = {strategy}")

    def run_it(self, threads=2):
        return self.guesslab(f"run x.toml --allow-commands --quiet --fresh --threads {threads}").stderr

    def assert_reproducible(self, mean):
        """Gives the first cell."""
        outputs = []
        for threads in (1, 3):
            self.assertEqual(self.run_it(threads), "")
            outputs.append(self.read("reports/x/results.json"))
        self.assertEqual(*outputs)
        row = self.csv("reports/x/summary.csv")[0]
        self.assertLess(abs(float(row["mean"]) - mean), 4 * float(row["se"]))
        return json.loads(outputs[0])["cells"][0]

    def test_a_simulation_may_draw_from_the_global_generators(self):
        for head, body, mean in [
            ("import random\nrandom.seed(42)", "print('drawing')\nreturn random.lognormvariate(0, 0.5)", math.exp(0.125)),
            ("from random import gauss\ngauss(0, 1)", "return gauss(3, 1)", 3),
            ("import numpy as np\nnp.random.seed(1)", "return np.array(np.random.exponential(2))", 2),
            ("import random", "state = random.getstate()\nx = random.random()\nrandom.setstate(state)\nreturn x", 0.5),
            ("", "import numpy\nreturn numpy.random.rand()", 0.5),
            ("import numpy", "return numpy.random.default_rng().normal(1)", 1),
        ]:
            with self.subTest(body):
                self.simulation(head, body)
                # Games that were played twice would leave no bin with a single one.
                counts = [count for _, count in self.assert_reproducible(mean)["histogram"]]
                self.assertGreater(counts.count(1), 300)

    def test_the_three_generators_of_a_game_are_independent(self):
        draws = "a, b, c = rng.random(), random.random(), numpy.random.rand()"
        self.simulation("import random, numpy", f"{draws}\nreturn max(a, b, c)")
        self.assert_reproducible(3 / 4)

    def test_a_global_generator_that_only_rare_games_use_is_seeded_too(self):
        self.simulation("import random", "return random.expovariate(1) if rng.random() < 0.002 else 0", "trials = 30000")
        self.assert_reproducible(0.002)

    def test_a_strategy_may_draw_from_the_global_generators(self):
        at_random = 2 * (1 + 1 / 100) * sum(1 / k for k in range(1, 101)) - 3
        for script in [
            "import random\nrandom.seed(1)\nPlayer = lambda view, rng: random.randint(view.low, view.high)",
            "import numpy\nPlayer = lambda view, rng: numpy.random.randint(view.low, view.high + 1)",
            """
import random
class Player:
    def __init__(self):
        self.order = random.sample(range(1, 101), 100)
    def guess(self, view, rng):
        return next(number for number in self.order if view.low <= number <= view.high)
""",
            "import random\nPlayer = lambda view, rng: (random if view.low == 99 else rng).randint(view.low, view.high)",
        ]:
            with self.subTest(script):
                self.strategy(script)
                self.assert_reproducible(at_random)

    def test_a_replay_shows_the_game_of_the_run(self):
        self.strategy("import random\nPlayer = lambda view, rng: random.randint(view.low, view.high) if view.history else 1")
        cell = self.assert_reproducible(1 + 0.99 * (2 * (1 + 1 / 99) * sum(1 / k for k in range(1, 100)) - 3))
        moves = self.guesslab(f"replay x.toml --allow-commands --trial {cell['worst_trial']}").stdout
        self.assertEqual(moves.count(": guess "), cell["histogram"][-1][0])

    def test_code_that_leaves_them_alone_is_spared_their_seeding(self):
        refuse = "import numpy.random, guesslab._global_generators as module\nmodule.GlobalGenerators.seed = None"
        self.strategy(f"{refuse}\nPlayer = lambda view, rng: (view.low + view.high) // 2")
        self.assert_reproducible(5.8)

    def test_a_strategy_may_keep_its_game_in_global_variables(self):
        script = """
def Player(view, rng):
    global low, high, last
    if not view.history:
        low, high = 1, view.n
    elif view.history[-1][1] == "higher":
        low = last + 1
    else:
        high = last - 1
    last = (low + high) // 2
    return last
"""
        for keys in ("", "paired = true"):
            self.strategy(script, f"game = 'guess'\nn = 100\n{keys}")
            self.assertEqual(self.assert_reproducible(5.8)["histogram"][-1][0], 7)

    def test_two_players_may_both_draw_from_them(self):
        opponent = "opponent = { name = 'external', command = ['python3', 's.py'] }"
        script = "import random\nPlayer = lambda view, rng: random.choice(view.cards)"
        self.strategy(script, f"game = 'duel'\nn = 2\n{opponent}")
        self.assert_reproducible(0)

    def test_a_set_has_one_order(self):
        self.simulation("", 'return len(rng.choice(list({"low", "middle", "high"})))')
        self.assert_reproducible(13 / 3)

    def test_games_that_repeat_whatever_their_seed_are_noticed(self):
        for head, body in [
            ("import random", "random.seed(42)\nreturn random.random()"),
            ("import numpy", "return numpy.random.default_rng(1).random()"),
            ("import numpy", "return numpy.random.RandomState(1).rand()"),
            ("import numpy\nown = numpy.random.default_rng(1)", "return own.random()"),
        ]:
            with self.subTest(body):
                self.simulation(head, body, "trials = 100")
                for text in (self.run_it(), self.read("reports/x/report.html")):
                    self.assertRegex(text, "(?s)repeat whatever their seed.*deterministic")

    def test_a_search_notices_that_too(self):
        table = "game = 'external'\ncommand = ['python3', 's.py']\nresolution = 1e-6\nn = 1\nstrategy = 'a'\nbudget = 1000"
        for body, is_told in [("random.seed(42)\n", True), ("", False)]:
            self.simulation("import random", f"{body}return params['c'] * (random.random() < 0.01)")
            self.write("x.toml", f"[[tune]]\n{table}\nsearch = {{ c = {{ from = 0.0, to = 1.0 }} }}")
            self.assertEqual("deterministic" in self.guesslab("tune x.toml --allow-commands").stderr, is_told)

    def test_shards_notice_that_as_a_whole_run_does(self):
        for body in ["return 7", "return rng.random() < 0.02"]:
            self.simulation("", body, "trials = 40")
            self.run_it()
            for index in (1, 2, 3):
                self.guesslab(f"run x.toml --allow-commands --shard {index}/3 --out parts")
            warned = self.guesslab("merge parts --out parts --quiet").stderr
            self.assertEqual("repeat" in warned, body == "return 7")
            self.assertEqual(self.read("parts/results.json"), self.read("reports/x/results.json"))

    def test_games_that_only_happen_to_end_alike_get_no_warning(self):
        for body, keys in [
            ("return rng.random() < 1e-9", ""),
            ("return random.random() < 1e-9", ""),
            ("return 7", "deterministic = true"),
        ]:
            self.simulation("import random", body, f"trials = 100\n{keys}")
            self.assertEqual(self.run_it(), "")

    def test_one_strategy_of_a_simulation_can_be_declared_deterministic(self):
        self.simulation("", "return 7 if strategy == 'b' else rng.random()")
        self.assertIn("`b`", self.run_it())
        experiment = self.read("x.toml")
        self.write("x.toml", experiment.replace("'b'", "{ name = 'b', deterministic = true }"))
        self.assert_reproducible(0.5)
        self.write("x.toml", experiment.replace("'a'", "{ name = 'a', deterministic = true }"))
        self.assertIn("is declared deterministic, but", self.guesslab("run x.toml --allow-commands", 2).stderr)

    def test_what_cannot_be_reproduced_is_told_why(self):
        for head, body, why in [
            ("import random", "return random.Random().random()", "cannot seed"),
            ("import random\nscale = random.random()", "return scale * rng.random()", "while the script loads"),
            ("seen = []", "seen.append(1)\nreturn rng.random() + len(seen)", "carries over"),
            ("import random\nown = random.Random(1)", "return own.random() < 0.002", "made once"),
        ]:
            with self.subTest(body):
                self.simulation(head, body)
                self.assertIn(why, self.run_it(threads=1))
                self.assertIn("cannot be reproduced", self.read("reports/x/report.html"))

    def test_a_file_called_like_a_module_breaks_no_script_beside_it(self):
        self.write("bisect.py", "raise SystemExit('unrelated')")
        self.simulation("", "return rng.random()")
        self.assert_reproducible(0.5)
