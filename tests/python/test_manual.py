"""The manual's pages and the examples, followed as a reader would."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import nbclient
import nbformat
from sandbox import ROOT, Sandbox, blocks


class Manual(Sandbox):
    def follow(self, page):
        """Saves each block that begins with its file's name, and runs the others. Gives what each printed."""
        printed = []
        for language, text in blocks(page):
            if named := re.match(r"# ([\w/]+\.(py|toml))\n", text):
                Path(named[1]).parent.mkdir(exist_ok=True)
                self.write(named[1], text)
                if named[2] == "py":
                    self.succeeds([sys.executable, "-c", f"import {named[1][:-3].replace('/', '.')}"])
            elif language == "python":
                printed.append(self.succeeds([sys.executable, "-c", text]).stdout)
            elif language == "sh" and "pip install" not in text:
                printed.append(self.succeeds(["bash", "-ec", text]).stdout)
        return printed

    def test_the_tutorial(self):
        _, first, game, own, swept, habit = self.follow("tutorial.md")
        self.assertIn("“bisect” is best", first)
        self.assertIn("correct", game)
        self.assertIn("“bisect” is best", own)
        self.assertRegex(swept, r"1 +mine\(share=0.5\) +[\d.]+ +0\.0+\n")
        self.assertRegex(habit, r"\n0 +1 +mine\(share=0.[13]\)")
        for ending in ("pdf", "png"):
            self.assertGreater(Path(f"reports/experiment/figures/attempts-means.{ending}").stat().st_size, 1000)

    def test_the_pages_on_python_tournaments_and_simulations(self):
        self.assertIn("forgetful", self.follow("python.md")[0])
        self.assertIn("Leaderboard", self.follow("tournaments.md")[0])
        run, tuned = self.follow("simulations.md")
        self.assertIn("1 confirmed", run)
        self.assertIn('name = "threshold"', tuned)

    def test_the_pages_on_studies_and_tuning(self):
        self.assertIn("rmse_se", self.follow("studies.md")[0])
        self.assertIn("<svg", self.read("coverage.svg"))
        # A demand of 83.2 is exceeded on one day in five.
        self.assertRegex(self.follow("tuning.md")[0], r"'order': 8[4-9]}")
        self.assertIn("missing_share", self.succeeds([sys.executable, str(ROOT / "examples/estimators.py")]).stdout)

    def test_the_page_on_wrong_answers(self):
        solved, ranked, own = self.follow("unreliable.md")
        self.assertIn("times = 18", solved)
        self.assertIn("“bayes” is best", ranked)
        self.assertIn("“again” ranks lower for being wrong more often, whatever its mean", own)

    def test_the_page_on_mastermind(self):
        advice, ranked, own = self.follow("mastermind.md")
        self.assertIn("Candidates:  44", advice)
        self.assertIn("knuth(colours=8)", ranked)
        self.assertIn("breaker", own)

    def test_the_page_on_memory_for_two(self):
        ranked, own = self.follow("duel.md")
        self.assertIn("“optimal” is best in the round robin of 4", ranked)
        self.assertIn("To win, when 2 pairs ahead: pass.", ranked)
        self.assertRegex(own, r"\d +careful ")

    def test_the_sorting_example_has_its_known_means(self):
        check = f"check '{ROOT}/examples/sorting.toml' --allow-commands --baseline b.json"
        self.guesslab(f"{check} --update-baseline")
        self.assertNotIn("inconclusive", self.guesslab(check).stdout)

    def test_the_example_tournament_disqualifies_its_typo(self):
        self.guesslab(f"run '{ROOT}/examples/tournament.toml' --allow-commands --keep-going", code=2)
        (failure,) = self.csv("reports/tournament/failures.csv")
        self.assertIn("ZeroDivisionError", failure["reason"])

    def test_the_notebook(self):
        notebook = nbformat.read(ROOT / "examples/notebook.ipynb", as_version=4)
        nbformat.validate(notebook)
        nbclient.execute(notebook, cwd=os.getcwd(), timeout=300)
        outputs = str([cell.outputs for cell in notebook.cells if cell.cell_type == "code"])
        for shown in ("<iframe", "<table", "in careless", "return view.low + 1 // (view.high - view.low)"):
            self.assertIn(shown, outputs)

    def test_a_function_is_resumed_after_its_kernel_has_restarted(self):
        cell = """
import guesslab
class Thirds:
    def guess(self, view, rng):
        return view.low + rng.choice([1, 2]) * (view.high - view.low) // 3
guesslab.run({"trials": 99, "study": {"game": "guess", "n": 9}}, {"thirds": Thirds}, out="out", resume=True)
"""
        for cells, computed in [([cell], 99), (["import json", f"\n{cell}"], 0)]:
            nbclient.execute(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells))), cwd=os.getcwd())
            self.assertEqual(json.loads(self.read("out/run.json"))["computed_trials"], computed)

    def test_the_starter_needs_no_module_and_nothing_needs_rust(self):
        self.succeeds([sys.executable, "-m", "guesslab", "init", "--python"])
        self.write("experiment.toml", self.read("experiment.toml").replace('"python3"', '"python3", "-S"'))
        self.guesslab("run experiment.toml --allow-commands --trials 20")
        self.assertEqual([shutil.which("cargo"), shutil.which("rustc")], [None, None])
