"""Scripts in either seat of Memory for two."""

import json
import math

import guesslab
from sandbox import Sandbox

OPTIMAL = """
def choice(pairs, known):
    if (pairs + known) % 2 and 3 * known >= 2 * (pairs + 1):
        return 0
    return 1 if (known and (pairs + known) % 2 == 0) or (pairs, known) == (6, 1) else 2

def decide(cards, seen, first, plan):
    faces = list(seen.values())
    pair = [card for card in seen if card != first and faces.count(seen[card]) == 2]
    unknown = [card for card in cards if card not in seen]
    if first is None:
        plan[:] = [choice(len(cards) // 2, len(seen))]
        return pair[0] if pair else unknown[0] if plan[0] else "pass"
    partner = [card for card in pair if seen[card] == seen[first]]
    return (partner or ([card for card in seen if card != first] if plan[0] == 1 else unknown))[0]
"""
SERVED = f"""{OPTIMAL}
import guesslab
class Optimal:
    def __init__(self):
        self.plan = []
    def __call__(self, view, rng):
        assert view.may_pass or view.first is not None or len(set(view.seen.values())) < 2
        return decide(view.cards, view.seen, view.first, self.plan)
guesslab.serve(Optimal)
"""
# It keeps the score itself, and holds all that it is told against that.
PLAIN = f"""{OPTIMAL}
import json, sys
for message in map(json.loads, sys.stdin):
    event = message["event"]
    if event == "start":
        cards, seen, plan, lead, after_pass = list(range(2 * message["n"])), {{}}, [], 0, False
        print("ready", flush=True)
    elif event == "first":
        assert (message["lead"], message["after_pass"]) == (lead, after_pass)
        assert message["may_pass"] == (len(set(seen.values())) > 1)
        print(decide(cards, seen, None, plan), flush=True)
    elif event == "second":
        print(decide(cards, {{**seen, message["card"]: message["face"]}}, message["card"], plan), flush=True)
    elif event == "pass":
        after_pass = not message["mine"]
    elif event == "turn":
        after_pass = False
        seen.update(zip(message["cards"], message["faces"]))
        if message["match"]:
            lead += 1 if message["mine"] else -1
            for card in message["cards"]:
                cards.remove(card)
                del seen[card]
    elif event == "end":
        assert message["outcome"] == lead
"""
# With 8 pairs and a coin.
OPTIMAL_OVER_GREEDY = 1.131285504618838


def script(name):
    return f"{{ name = 'external', label = '{name}', command = ['python3', '{name}.py'] }}"


class Duel(Sandbox):
    def setUp(self):
        super().setUp()
        self.write("served.py", SERVED)
        self.write("plain.py", PLAIN)

    def play(self, keys, flags="", code=0):
        self.write("x.toml", f"[[study]]\ngame = 'duel'\nn = 8\n{keys}")
        return self.guesslab(f"run x.toml --allow-commands {flags}", code)

    def test_a_twin_of_optimal_meets_its_exact_lead_in_either_seat(self):
        self.play(f"trials = 1500\nopponent = 'each'\nstrategies = ['greedy', {script('served')}, {script('plain')}]")
        rows = self.csv("reports/x/summary.csv")
        self.assertEqual(len(rows), 6)
        for row in rows:
            sign = ("opponent=greedy" in row["label"]) - row["label"].startswith("greedy")
            self.assertLess(abs(float(row["mean"]) - sign * OPTIMAL_OVER_GREEDY), 4 * float(row["se"]), row["label"])
        self.assertEqual(self.csv("reports/x/ranking.csv")[-1]["label"], "greedy")

    def test_protocols_and_threads_change_no_game(self):
        both = f"[{script('served')}, {script('plain')}]"
        for threads in (1, 2):
            self.play(f"trials = 300\npaired = true\nopponent = {both}\nstrategies = {both}", f"--threads {threads} --out {threads}")
        self.assertEqual(self.read("1/results.json"), self.read("2/results.json"))
        blocks = [cell["blocks"] for cell in json.loads(self.read("1/results.json"))["cells"]]
        self.assertEqual(blocks, blocks[:1] * 4)

    def test_an_opponent_is_a_command_like_any_other(self):
        self.play(f"trials = 50\nopponent = {script('served')}\nstrategies = 'greedy'")
        for command in ("run x.toml", "replay x.toml --trial 0", "trials x.toml"):
            self.assertIn("--allow-commands", self.guesslab(command, 2).stderr)
        self.write("served.py", SERVED + "# edited\n")
        self.guesslab("run x.toml --allow-commands")
        self.assertEqual(json.loads(self.read("reports/x/run.json"))["reused_trials"], 0)

        self.write("t.toml", f"""[[tune]]\ngame = 'duel'\nn = 4\nbudget = 2000\nopponent = {script('served')}
            strategy = 'greedy'\nsearch = {{ capacity = [0, 8] }}""")
        self.assertIn("--allow-commands", self.guesslab("tune t.toml", 2).stderr)
        tuned = json.loads(self.guesslab("tune t.toml --allow-commands --json").stdout)
        self.assertEqual(tuned["tunings"][0]["params"]["capacity"], 8)

    def test_a_broken_entry_takes_nobody_with_it(self):
        self.write("early.py", "import guesslab\nguesslab.serve(lambda view, rng: 'pass')")
        entries = f"['greedy', {script('early')}, {script('plain')}, 'blind']"
        done = self.play(f"trials = 100\nopponent = 'each'\nstrategies = {entries}", "--keep-going", 2)
        self.assertIn("the opponent made an illegal move: it passed before", done.stderr)
        self.assertIn("“early” failed, and was disqualified.", done.stdout)
        ranking = self.csv("reports/x/ranking.csv")
        self.assertEqual(sorted(row["label"] for row in ranking), ["blind", "greedy", "plain"])
        self.assertEqual({row["at_fault"] for row in self.csv("reports/x/failures.csv")}, {"early"})
        self.assertIn("--allow-commands --keep-going", self.read("reports/x/report.html"))

    def test_a_function_that_is_named_as_the_opponent_joins_no_study(self):
        def blind(view, rng):
            return rng.choice(view.cards)

        study = {"game": "duel", "n": 4, "trials": 2000, "opponent": "mine", "strategies": ["blind"]}
        [row] = guesslab.run({"study": study}, strategies={"mine": blind}, progress=False).rows("summary")
        self.assertTrue(math.isclose(row["mean"], 0, abs_tol=4 * row["se"]))

    def test_a_broken_opponent_is_blamed_once_and_by_name(self):
        self.write("bad.py", "import guesslab\nguesslab.serve(lambda view, rng: 1 / 0)")
        for opponent in (script("bad"), f"['blind', {script('bad')}]"):
            done = self.play(f"trials = 20\nopponent = {opponent}\nstrategies = ['greedy', 'optimal']", "--keep-going", 2)
            self.assertIn("“opponent=bad” failed, and was disqualified.", done.stdout)
            self.assertEqual(done.stderr.count("Traceback"), 1, done.stderr)
            reasons = [row["reason"] for row in self.csv("reports/x/failures.csv")]
            self.assertEqual([reason.startswith("met an opponent that") for reason in reasons], [True, True])

    def test_a_stray_random_number_is_not_held_against_the_other_side(self):
        self.write("stray.py", "import guesslab, random\nguesslab.serve(lambda view, rng: random.Random().choice(view.cards))")
        steady = script("plain").replace("}", ", deterministic = true }")
        for players, named in [("['greedy', 'blind']", "the opponent of `"), (steady, "or its opponent played trial")]:
            done = self.play(f"trials = 6\nopponent = {script('stray')}\nstrategies = {players}")
            self.assertEqual((done.stderr.count(named), done.stderr.count("twice")), (1, 1), done.stderr)

        self.play(f"trials = 6\nopponent = 'each'\nstrategies = ['greedy', {script('stray')}]")
        [noted] = [row for row in self.read("reports/x/tables/duel-leaderboard.md").splitlines() if "not reproducible" in row]
        self.assertIn("stray", noted)
