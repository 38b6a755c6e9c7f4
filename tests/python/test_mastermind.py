"""Scripts in Mastermind. A twin of a built-in strategy scores the same."""

import json

from sandbox import Sandbox

SERVED_FIRST = """
import guesslab
guesslab.serve(lambda view, rng: next(filter(view.is_candidate, view.codes())))
"""
SERVED_NUMPY = """
import guesslab, numpy
def guess(view, rng):
    return {"move": numpy.array(next(filter(view.is_candidate, view.codes()))), "work": 1}
guesslab.serve(guess)
"""
PLAIN_FIRST = """
import itertools, json, sys
def answer(a, b):
    black = sum(x == y for x, y in zip(a, b))
    return black, sum(min(a.count(x), b.count(x)) for x in set(a)) - black
for message in map(json.loads, sys.stdin):
    if message["event"] == "start":
        codes = ["".join(code) for code in itertools.product("123456789AB"[:message["colours"]], repeat=message["n"])]
        codes = [code for code in codes if message["repeats"] or len(set(code)) == len(code)]
        print("ready", flush=True)
    elif message["event"] == "guess":
        if last := message["last"]:
            codes = [code for code in codes if answer(code, last["guess"]) == (last["black"], last["white"])]
        print(codes[0].lower(), flush=True)
"""


class Mastermind(Sandbox):
    def play(self, script, keys, code=0):
        self.write("s.py", script)
        strategies = "['first', { name = 'external', command = ['python3', 's.py'] }]"
        self.write("x.toml", f"[[study]]\ngame = 'mastermind'\n{keys}\nstrategies = {strategies}")
        return self.guesslab("run x.toml --allow-commands", code).stderr

    def test_a_script_plays_as_first_does(self):
        keys = "n = [1, 2]\ncolours = [3, 11]\nrepeats = [true, false]\nsecret = 'each'\ntrials = 1"
        for script in (SERVED_FIRST, SERVED_NUMPY, PLAIN_FIRST):
            self.play(script, keys)
            histograms = [cell["histogram"] for cell in json.loads(self.read("reports/x/results.json"))["cells"]]
            self.assertEqual(len(histograms), 16)
            self.assertEqual(histograms[:8], histograms[8:])

    def test_an_illegal_move_names_the_way_out(self):
        for move, expected in [
            ("(0, 1, 2, 3)", "count from 1 and not from 0"),
            ("'123'", "has 3 pegs, not 4"),
            ("1237", "of the colours 1 to 6, each at most once"),
            ("[1, 1, 2, 2]", "repeats a colour"),
        ]:
            script = f"import guesslab\nguesslab.serve(lambda view, rng: {move})"
            self.assertIn(expected, self.play(script, "n = 4\nrepeats = false", code=2))
