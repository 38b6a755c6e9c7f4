"""The manual's pages and the examples, followed as a reader would."""

import importlib.util
import json
import os
import re
import shlex
import sys
import unittest
from pathlib import Path
from unittest import mock

from sandbox import ROOT, Sandbox, blocks, needs_unix

needs_a_notebook = unittest.skipUnless(importlib.util.find_spec("nbclient"), "needs requirements-notebook.txt")


class Manual(Sandbox):
    def follow(self, page, code=0):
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
            elif language == "sh":
                # Slurm's own test submits that line.
                commands = [[word for word in shlex.split(line, comments=True) if word != "--wait"] for line in text.splitlines()]
                printed.append("".join(self.succeeds(command, code).stdout for command in commands))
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

    def test_how_to_regenerate_an_article(self):
        self.write("halving.md", dict(blocks("how-to/article.md"))["markdown"])
        self.assertIn("1 refuted", self.follow("how-to/article.md")[0])
        # Of the 1,024 numbers, 2^(k-1) take k attempts, and one takes 11.
        self.assertIn("bisection takes 9.0 attempts", self.read("reports/halving/article.md"))
        self.assertTrue(Path("reports/halving/figures/growth.pdf").exists())

    def test_how_to_bring_existing_code(self):
        run, from_a_notebook = self.follow("how-to/existing-code.md")
        self.assertIn("1 confirmed", run)
        self.assertRegex(from_a_notebook, r"\n0 +1 +wait\(share=0.1\)")

    def test_how_to_tune(self):
        own, from_a_notebook, chain = self.follow("how-to/tune.md")
        # A demand of 103.6 is exceeded on one day in ten.
        self.assertRegex(own, r"order = 10[4-9]")
        self.assertRegex(from_a_notebook, r"'order': 10[4-9]}")
        self.assertIn('{ name = "mcmc"', chain)

    def test_how_to_run_a_tournament(self):
        first, again = self.follow("how-to/tournament.md", code=2)
        self.assertIn("Leaderboard", first)
        self.assertEqual([failure["label"] for failure in self.csv("reports/class/failures.csv")], ["bo"])
        self.assertIn("Leaderboard", again)
        self.assertEqual(json.loads(self.read("reports/class/run.json"))["computed_trials"], 0)

    @needs_unix
    def test_how_to_use_a_cluster(self):
        self.follow("how-to/cluster.md")
        self.assertIn("--partition", self.read("reports/sweep/slurm/array.sbatch"))
        self.guesslab("run sweep.toml --out whole")
        self.assertEqual(self.read("merged/results.json"), self.read("whole/results.json"))

    def test_how_to_run_a_simulation_study(self):
        self.assertIn("rmse_se", self.follow("how-to/study.md")[0])
        self.assertIn("<svg", self.read("coverage.svg"))
        self.assertIn("missing_share", self.succeeds([sys.executable, str(ROOT / "examples/estimators.py")]).stdout)

    def test_the_reference_on_python(self):
        self.assertIn("forgetful", self.follow("reference/python.md")[0])

    def test_the_readmes_gate(self):
        test = dict(blocks("../README.md"))["python"]
        self.write("test_it.py", test)
        with mock.patch.dict(os.environ, UPDATE="1"):
            self.succeeds([sys.executable, "-m", "pytest"])
        self.write("test_it.py", test.replace("100 *", "102.0 *"))
        self.assertIn("regressed", self.succeeds([sys.executable, "-m", "pytest"], 1).stdout)

    def test_the_page_on_wrong_answers(self):
        solved, ranked, own = self.follow("games/unreliable.md")
        self.assertIn("times = 18", solved)
        self.assertIn("“bayes” is best", ranked)
        self.assertIn("“again” ranks lower for being wrong more often, whatever its mean", own)

    def test_the_page_on_mastermind(self):
        advice, ranked, own = self.follow("games/mastermind.md")
        self.assertIn("Candidates:  44", advice)
        self.assertIn("knuth(colours=8)", ranked)
        self.assertIn("breaker", own)

    def test_the_page_on_memory_for_two(self):
        ranked, own = self.follow("games/duel.md")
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

    @needs_a_notebook
    def test_the_notebook(self):
        import nbclient
        import nbformat

        notebook = nbformat.read(ROOT / "examples/notebook.ipynb", as_version=4)
        nbformat.validate(notebook)
        nbclient.execute(notebook, cwd=os.getcwd(), timeout=300)
        outputs = str([cell.outputs for cell in notebook.cells if cell.cell_type == "code"])
        for shown in ("<iframe", "<table", "in careless", "return view.low + 1 // (view.high - view.low)"):
            self.assertIn(shown, outputs)

    @needs_a_notebook
    def test_a_function_is_resumed_after_its_kernel_has_restarted(self):
        import nbclient
        import nbformat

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

    def test_the_starter_needs_no_module(self):
        self.succeeds([sys.executable, "-m", "guesslab", "init", "--python"])
        self.write("experiment.toml", self.read("experiment.toml").replace('"python3"', '"python3", "-S"'))
        self.assertIn("mine", self.guesslab("run experiment.toml --allow-commands --trials 20").stdout)
