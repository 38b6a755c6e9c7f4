"""Scripts in the games whose answers can be wrong. With paired games, a twin of a built-in strategy scores the same."""

import json

from sandbox import Sandbox

SERVED_RESTART = """
import guesslab
class Restart:
    def guess(self, view, rng):
        assert view.noise == 0.05
        if view.history:
            guess, answer = view.history[-1]
            self.low, self.high = (guess + 1, self.high) if answer == "higher" else (self.low, guess - 1)
        if not view.history or self.low > self.high:
            self.low, self.high = 1, view.n
        return (self.low + self.high) // 2
guesslab.serve(Restart)
"""
PLAIN_RESTART = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["event"] == "start":
        assert message["noise"] == 0.05
        n, low, high = int(message["n"]), 1, 0
        print("ready", flush=True)
    elif message["event"] == "guess":
        assert set(message) == {"event", "last"}
        if last := message["last"]:
            guess = int(last["guess"])
            low, high = (guess + 1, high) if last["answer"] == "higher" else (low, guess - 1)
        if low > high:
            low, high = 1, n
        print((low + high) // 2, flush=True)
"""
SERVED_RETRY = """
import guesslab
reply = {}
def move(view, rng):
    assert (view.repro, view.false_fail, view.max_tests) == (0.9, 0.05, 61)
    low, high = 1, view.n
    for commit, result in view.history:
        low, high = (low, commit) if result == "failed" else (commit + 1, high)
    reply["name"] = low
    return reply if low == high else (low + high) // 2
guesslab.serve(move)
"""
PLAIN_RETRY = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["event"] == "start":
        low, high = 1, int(message["n"])
        print("ready", flush=True)
    elif message["event"] == "move":
        if last := message["last"]:
            commit = int(last["commit"])
            low, high = (low, commit) if last["result"] == "failed" else (commit + 1, high)
        print(json.dumps({"name": low} if low == high else {"test": (low + high) // 2}), flush=True)
"""


class Unreliable(Sandbox):
    def play(self, script, keys, rival, code=0):
        self.write("s.py", script)
        strategies = f"['{rival}', {{ name = 'external', command = ['python3', 's.py'] }}]"
        self.write("x.toml", f"[[study]]\n{keys}\npaired = true\ntrials = 60\nstrategies = {strategies}")
        return self.guesslab("run x.toml --allow-commands", code).stderr

    def assert_twins(self):
        cells = json.loads(self.read("reports/x/results.json"))["cells"]
        half = len(cells) // 2
        for built_in, script in zip(cells[:half], cells[half:]):
            self.assertEqual(script["label"], "external")
            for key in ("histogram", "unfinished", "measures"):
                self.assertEqual(script[key], built_in[key])

    def test_a_script_plays_noisy_as_restart_does(self):
        keys = "game = 'noisy'\nn = [1, 50, '2^60']\nnoise = 0.05\nmax_attempts = 100\nmeasures = 'work'"
        for script in (SERVED_RESTART, PLAIN_RESTART):
            self.play(script, keys, "restart")
            self.assert_twins()

    def test_a_script_plays_culprit_as_retry_does(self):
        keys = "game = 'culprit'\nn = [1, 50, '2^60', '2^62']\nrepro = 0.9\nfalse_fail = 0.05\nmax_tests = 61"
        for script in (SERVED_RETRY, PLAIN_RETRY):
            self.play(script, keys, "retry")
            self.assert_twins()

    def test_an_illegal_move_names_the_way_out(self):
        for move, expected in [
            ("view.n", "since 9 is known to be bad"),
            ("{'name': 10}", "the commits are 1 to 9"),
            ("{'name': 1, 'test': 2}", '{"name": 50} to name one'),
            ("None", "neither tests a commit nor names one"),
        ]:
            script = f"import guesslab\nguesslab.serve(lambda view, rng: {move})"
            self.assertIn(expected, self.play(script, "game = 'culprit'\nn = 9", "retry", code=2))
