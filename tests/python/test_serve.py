"""`serve` and protocol 2, through the installed program."""

import copy
import json
import pickle
import random
import subprocess
import sys

from guesslab._randomness import LazyRandom, generators
from sandbox import Sandbox

PLAIN = """
import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["event"] == "start":
        assert message["protocol"] == 1
        rng = random.Random(message["seed"])
        print("ready", flush=True)
    elif message["event"] == "guess":
        print(rng.randint(int(message["low"]), int(message["high"])), flush=True)
"""
SERVED = "import guesslab\nguesslab.serve(lambda view, rng: rng.randint(view.low, view.high))"


class Serve(Sandbox):
    def play(self, script, keys="n = 100\ntrials = 2000", game="guess", own="", flags="", code=0):
        self.write("s.py", script)
        strategy = f"{{ name = 'external', command = ['python3', 's.py']{own} }}"
        self.write("x.toml", f"[[study]]\ngame = '{game}'\n{keys}\nstrategies = {strategy}")
        return self.guesslab(f"run x.toml --allow-commands {flags}", code).stderr

    def cells(self):
        return json.loads(self.read("reports/x/results.json"))["cells"]

    def test_both_protocols_play_the_same_games_in_any_batches(self):
        keys = "n = [100, '2^62']\ntrials = 300\npaired = true"
        self.play(PLAIN, keys)
        expected = self.cells()
        one_by_one = self.guesslab("trials x.toml --allow-commands --json").stdout
        for threads in (1, 5):
            self.assertEqual(self.play(SERVED, keys, flags=f"--threads {threads} --fresh --quiet"), "")
            self.assertEqual(self.cells(), expected)
        self.assertEqual(self.guesslab("trials x.toml --allow-commands --json").stdout, one_by_one)

    def test_whatever_a_script_prints_leaves_the_protocol_alone(self):
        self.play("""
import os, sys, guesslab
print("loading" * 3000, "\\nready?", end="", flush=True)
print("buffered")
def guess(view, rng):
    print("at", view.low, flush=True)
    os.write(1, b"7\\n")
    assert sys.stdin.read() == ""
    return (view.low + view.high) // 2
guesslab.serve(guess)
""", "n = 100\ntrials = 100\nsecret = 'each'")
        self.assertEqual(sum(outcome * count for outcome, count in self.cells()[0]["histogram"]), 580)
        self.assertIn("at 1\n", self.guesslab("replay x.toml --allow-commands --trial 0").stderr)

    def test_a_class_has_an_instance_for_each_game_and_may_report_work(self):
        self.play("""
import guesslab
class CountUp:
    last = 0
    def guess(self, view, rng):
        assert [guess for guess, _ in view.history] == list(range(1, self.last + 1))
        self.last += view.params["steps"].pop()
        return {"move": self.last, "work": 3}
guesslab.serve(CountUp)
""", "n = 9\ntrials = 900\nsecret = 'each'\nmeasures = 'work'", own=", params = { steps = [[1, 1, 1, 1, 1, 1, 1, 1, 1]] }")
        self.assertEqual(self.cells()[0]["measures"]["work"], [[3 * secret, 100] for secret in range(1, 10)])

    def test_perfect_memory_has_its_exact_mean(self):
        self.play("""
import guesslab
def flip(view, rng):
    unseen = [card for card in view.cards if card not in view.seen]
    faces = list(view.seen.values())
    for card, face in view.seen.items():
        if card != view.first and faces.count(face) == 2 and view.seen.get(view.first, face) == face:
            return view.cards.pop(view.cards.index(card))
    return rng.choice(unseen)
guesslab.serve(flip)
""", "n = 4\ntrials = 4000", "memory")
        (row,) = self.csv("reports/x/summary.csv")
        self.assertLess(abs(float(row["mean"]) - 202 / 105), 4 * float(row["se"]))

    def test_an_error_names_the_first_trial_that_fails(self):
        script = """import guesslab
def guess(view, rng):
    return (view.low + view.high) // 2 if view.low < 500 else {}
guesslab.serve(guess)
"""
        keys = "n = 500\ntrials = 5000"
        self.play(script.format(500), keys)
        games = self.guesslab("trials x.toml --allow-commands").stdout.splitlines()[1:]
        first = next(trial for trial, line in enumerate(games) if line.split(",")[5] == "500")
        for wrong, told in [("1 / 0", 'line 3, in guess\n'), ("0", "it guessed 0"), ("None", '"null"'), ("2.5", "//")]:
            stderr = self.play(script.format(wrong), keys, code=2)
            self.assertIn(f"trial {first}:", stderr)
            self.assertIn(told, stderr)
            self.assertNotIn("guesslab/_", stderr)

    def test_the_time_limit_is_for_one_answer(self):
        script = """
import time, guesslab
def guess(view, rng):
    guess.calls = getattr(guess, "calls", 0) + 1
    if 2000 < guess.calls < 2100:
        time.sleep(0.03)
    return 1
guesslab.serve(guess)
"""
        self.play(script, "n = 1\ntrials = 2500", own=", timeout = 1", flags="--threads 1")
        self.assertEqual(self.cells()[0]["histogram"], [[1, 2500]])

    def test_state_that_builds_up_is_found_and_stays_in_the_results(self):
        script = """
import guesslab
class Tiring:
    tried = []
    def guess(self, view, rng):
        self.tried.append(view.low)
        return (view.low + view.high) // 2 if len(self.tried) < 500 else view.low
guesslab.serve(Tiring)
"""
        self.assertIn("came out differently", self.play(script, "n = 100\ntrials = 500\nversus = 'external'"))
        self.guesslab("report reports/x --out again")
        self.assertIn("not reproducible", self.read("again/tables/guess-leaderboard.md"))

    def test_a_script_can_be_imported_by_a_test_and_by_another_script(self):
        self.write("other.py", "import guesslab\ndef up(view, rng): return view.low\nguesslab.serve(up)\nguesslab.serve_game(up)")
        self.assertEqual(self.succeeds([sys.executable, "-c", "import other; print(other.up.__name__)"]).stdout, "up\n")
        self.play("import guesslab, other\nguesslab.serve(lambda view, rng: view.high)", "n = 9\ntrials = 2\nsecret = 9")
        self.assertEqual(self.cells()[0]["histogram"], [[1, 2]])

    def test_a_script_that_raises_and_lingers_is_known_by_its_status(self):
        script = "import atexit, time, guesslab\natexit.register(time.sleep, 1)\nguesslab.serve(lambda view, rng: 1 / 0)"
        self.assertIn("(exit status: 1)", self.play(script, code=2))

    def test_an_entry_named_like_a_module_breaks_no_other(self):
        for name in ("ada", "bisect"):
            self.write(f"{name}.py", SERVED)
        self.write("bo.py", "raise ValueError('the cause\\nand more')")
        strategy = "{ name = 'external', files = '*.py', command = ['python3', '{file}'] }"
        self.write("x.toml", f"[[study]]\ngame = 'guess'\nn = 9\ntrials = 9\nstrategies = [{strategy}, 'random']")
        self.assertIn("bisect.py has the name", self.guesslab("run x.toml --allow-commands --keep-going", 2).stderr)
        (failure,) = self.csv("reports/x/failures.csv")
        self.assertRegex(failure["reason"], "ValueError: the cause$")
        self.assertEqual(self.guesslab("trials x.toml --allow-commands --keep-going", 2).stdout.count("\n"), 1 + 3 * 9)

    def test_the_wrong_use_is_explained(self):
        self.assertIn("needs `serve`", self.play("import guesslab\nguesslab.serve_game(print)", code=2))
        self.assertIn("no method `guess`", self.play("import guesslab\nguesslab.serve(object)", code=2))
        alone = subprocess.run([sys.executable, "s.py"], input="", capture_output=True, text=True, check=False)
        self.assertIn("did not start this script", alone.stderr)

    def test_lazy_random_numbers_are_those_of_their_seed(self):
        uses = [
            lambda rng: [rng.randrange(5) for _ in range(9)],
            lambda rng: rng.choices(range(99), k=9),
            lambda rng: (rng.gauss(0, 1), rng.gauss(0, 1), rng.randbytes(4)),
            lambda rng: rng.getstate(),
            lambda rng: (copy.deepcopy(rng).random(), pickle.loads(pickle.dumps(rng)).random()),
            lambda rng: (rng.seed(3), rng.random()),
        ]
        for seed in range(50):
            for use in uses:
                self.assertEqual(use(LazyRandom(seed)), use(random.Random(seed)))

    def test_a_game_never_gets_a_generator_that_another_has_touched(self):
        drawn, marked, key, untouched = generators([1, 2, 3, 4])
        drawn.random()
        marked.note = "mine"
        notes = {key: "mine"}

        seeds = [5, 6, 7, 8, 9]
        later = generators(seeds)
        self.assertIs(later[0], untouched)
        for rng, seed in zip(later, seeds):
            self.assertFalse(hasattr(rng, "note") or rng in notes)
            self.assertEqual(rng.random(), random.Random(seed).random())
        self.assertEqual(key.random(), random.Random(3).random())
