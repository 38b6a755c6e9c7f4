"""The gate on users' own code: in pytest, against a revision, and in `git bisect`."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

import guesslab
from sandbox import ROOT, Sandbox, blocks, needs_unix

SHOP = {"study": {"game": "external", "better": "lower", "trials": 300}}
SERVE = "import guesslab\nfrom shop import play\nguesslab.serve_game(play)\n"
AGAINST = "check shop.toml --allow-commands --against HEAD"


def shop(factor=1):
    return lambda n, strategy, params, rng: factor * 100 * rng.lognormvariate(0, 0.3)


def source(minutes):
    return f"MINUTES = {minutes}\ndef play(n, strategy, params, rng):\n    return MINUTES * rng.lognormvariate(0, 0.3)\n"


def check(factor=1, experiment=SHOP, **arguments):
    return guesslab.check(experiment, game=shop(factor), baseline="b.json", progress=False, **arguments)


class Function(Sandbox):
    def test_two_percent_in_every_game_fail(self):
        with self.assertRaisesRegex(guesslab.Error, "no baseline here yet\n.*update=True"):
            check()
        check(update=True)
        self.assertEqual(check().outcome, "passed")
        for trials in (100, 300, 1000):
            with self.assertRaisesRegex(AssertionError, r"^Failed.*a change of 2\.0[\s\S]*\nregressed ") as raised:
                check(1.02, trials=trials)
            (cell,) = raised.exception.result.cells
            self.assertTrue(cell["paired"])
            self.assertAlmostEqual(cell["change"], 0.02)
        self.assertEqual(os.listdir(), ["b.json"])
        self.assertEqual(check(1.02, {**SHOP, "check": {"margin": 0.03}}).outcome, "passed")

    def test_floats_that_are_added_in_another_order_pass(self):
        check(update=True)
        self.assertIn("gave the same values", check(1 + 1e-13).text)

    def test_small_steps_add_up_to_a_drift_and_a_gain_asks_for_an_update(self):
        for step in range(9):
            updated = check(1.005**step, update=True)
        self.assertRegex(updated.text, r"Against the old baseline, of 1 cell: 1 regressed")
        self.assertRegex(updated.text, r"Since the first baseline, .* has changed by 4\.\d+ ± 0\.\d+%")
        stored = self.read("b.json")
        with self.assertWarnsRegex(UserWarning, "Since the first baseline"):
            self.assertAlmostEqual(check(1.005**8).cells[0]["drift"], 1.005**8 - 1)
        check(1.005**8, update=True)
        self.assertEqual(self.read("b.json"), stored)
        with self.assertWarnsRegex(UserWarning, "Update the baseline"):
            check()

    def test_a_rare_disaster_is_met_before_a_cell_is_cleared(self):
        def play(n, strategy, params, rng):
            return 100 * rng.lognormvariate(0, 0.3) + 300 * (rng.random() < 0.01)

        experiment = {**SHOP, "seeds": 1, "check": {"stop_early": True, "detect": 0.02}}
        check(1, experiment, trials=20000, update=True)
        self.assertEqual(check(1, experiment, trials=20000).cells[0]["new"]["trials"], 4096)
        with self.assertRaises(guesslab.Regression):
            guesslab.check(experiment, game=play, baseline="b.json", trials=20000, progress=False)

    def test_near_a_target_pairing_promises_no_more_than_it_can_tell(self):
        def catches(target):
            study = {"game": "external", "target": target, "trials": 1000}
            return check(1, {"study": study}, update=True).cells[0]["detectable"]

        # The mean is 100 exp(0.045), and its standard error is 1% of that.
        self.assertGreater(catches(104.6), 0.04)
        self.assertLess(catches(50), 0.015)

    def test_a_gross_regression_stops_early_on_any_threads(self):
        check(update=True)
        for threads in (1, 3):
            with self.assertRaises(guesslab.Regression) as raised:
                check(1.5, {**SHOP, "check": {"stop_early": True}}, threads=threads)
            self.assertEqual(raised.exception.result.cells[0]["new"]["trials"], 16)


@unittest.skipUnless(shutil.which("git"), "needs git")
class Repository(Sandbox):
    def setUp(self):
        super().setUp()
        os.mkdir("scratch")
        os.mkdir("repository")
        variables = {"TMPDIR": os.path.abspath("scratch"), "GIT_CONFIG_GLOBAL": os.devnull}
        self.enterContext(mock.patch.dict(os.environ, variables))
        os.chdir("repository")
        self.git("init", "--quiet")
        self.write(".gitignore", "__pycache__\nbuilt*\n*.egg-info\nbuild\n.venv\n")
        self.write("shop.py", source(100))
        self.write("serve.py", SERVE)
        self.experiment(["python3", "serve.py"])

    def git(self, *arguments):
        # Maintenance would go on in the background, and change the repository under a snapshot.
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "maintenance.auto=false"]
        return self.succeeds(["git", *settings, *arguments]).stdout

    def commit(self, message="A commit"):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)

    def experiment(self, command, more=""):
        keys = f'game = "external"\nbetter = "lower"\ntrials = 100\ncommand = {json.dumps(command, ensure_ascii=False)}'
        self.write("shop.toml", f"[[study]]\n{keys}\n{more}")

    def assert_catches(self, module="shop.py"):
        self.commit()
        self.assertIn("”) gave the same values on both sides", self.guesslab(AGAINST).stdout)
        self.write(module, source(102.0))
        self.assertRegex(self.guesslab(AGAINST, 1).stdout, r"a change of 2\.0")

    def assert_refuses(self, reason, module="shop.py"):
        self.commit()
        self.write(module, source(102.0))
        self.assertIn(reason, self.guesslab(AGAINST, 2).stderr)

    def snapshot(self):
        files = (path for path in Path().rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


class Against(Repository):
    def test_the_repository_is_left_as_it_was(self):
        self.assert_catches()
        self.write("untracked.txt", "mine")
        self.git("add", "shop.py")
        before = self.snapshot()
        self.guesslab(AGAINST, 1)
        self.assertEqual((self.snapshot(), os.listdir("../scratch")), (before, []))
        self.assertIn("git knows no commit `nowhere`", self.guesslab(AGAINST.replace("HEAD", "nowhere"), 2).stderr)

    @needs_unix
    def test_an_interrupt_leaves_nothing_behind(self):
        waiting = ["python3", "-c", f"import time; open({os.path.abspath('../began')!r}, 'w'); time.sleep(100)"]
        self.experiment(["python3", "serve.py"], f"[check]\nprepare = {json.dumps(waiting)}")
        self.commit()
        before = self.snapshot()
        with subprocess.Popen(["guesslab", *AGAINST.split()], stderr=subprocess.DEVNULL, start_new_session=True) as gate:
            while not os.path.exists("../began") and gate.poll() is None:
                time.sleep(0.01)
            gate.send_signal(signal.SIGINT)
        self.assertEqual((gate.returncode, self.snapshot(), os.listdir("../scratch")), (130, before, []))

    def test_changed_parameters_and_trials_are_still_paired(self):
        self.write("shop.py", source(100).replace("MINUTES *", "params['factor'] *"))
        self.experiment(["python3", "serve.py"], "params = { factor = 100 }\nseed = 5")
        self.commit()
        self.experiment(["python3", "serve.py"], "params = { factor = 101 }\nseeds = [1, 2]")
        (cell,) = json.loads(self.guesslab(f"{AGAINST} --json", 1).stdout)["cells"]
        self.assertAlmostEqual(cell["change"], 0.01)
        self.assertEqual((cell["old"]["trials"], cell["changed_parameters"]), (200, ["factor: 100 -> 101"]))

    def test_each_side_is_built_and_a_new_experiment_file_serves_both(self):
        os.remove("shop.toml")
        self.commit()
        build = ["python3", "-c", "open('built.py', 'w').write(open('shop.py').read() + open('serve.py').readlines()[0] + 'guesslab.serve_game(play)')"]
        self.experiment(["python3", "built.py"], f"depends = 'built.py'\n[check]\nprepare = {json.dumps(build)}")
        self.write("shop.py", source(102.0))
        self.assertIn("--allow-commands", self.guesslab("check shop.toml --against HEAD", 2).stderr)
        self.assertFalse(os.path.exists("built.py"))
        self.guesslab(AGAINST, 1)

    def test_an_absolute_path_leads_to_the_old_file(self):
        self.experiment(["python3", os.path.abspath("serve.py")])
        self.assert_catches()

    def test_an_absolute_import_path_leads_to_the_old_module(self):
        os.mkdir("lib")
        os.rename("shop.py", "lib/shop.py")
        self.write("serve.py", f"import sys\nsys.path.insert(0, {os.path.abspath('lib')!r})\n{SERVE}")
        self.assert_catches("lib/shop.py")

    def install(self, *flags):
        os.mkdir("code")
        os.rename("shop.py", "code/__init__.py")
        self.write("pyproject.toml", '[project]\nname = "shop"\nversion = "1"\n[tool.setuptools]\npackages = ["shop"]\npackage-dir = { shop = "code" }')
        pip = [sys.executable, "-m", "pip", "--quiet"]
        self.succeeds([*pip, "install", "--no-build-isolation", *flags, "."])
        self.addCleanup(self.succeeds, [*pip, "uninstall", "--yes", "shop"])

    def test_an_editable_install_leads_to_the_old_module(self):
        self.install("--editable")
        self.assert_catches("code/__init__.py")

    def test_an_installed_copy_is_refused(self):
        self.install()
        self.assert_refuses("`shop` is an installed copy", "code/__init__.py")

    def test_a_program_outside_the_repository_is_refused(self):
        self.write("../outside.py", source(100) + "import guesslab\nguesslab.serve_game(play)")
        self.experiment(["python3", os.path.abspath("../outside.py")])
        self.assert_refuses("plays without any file of the repository")

    def test_a_changed_file_that_is_read_by_its_absolute_path_is_refused(self):
        self.write("serve.py", f"import guesslab\nexec(open({os.path.abspath('shop.py')!r}).read())\nguesslab.serve_game(play)")
        self.assert_refuses("uses the working tree's")

    def test_line_ends_make_a_difference_only_in_a_file_that_is_no_text(self):
        self.write("serve.py", f"open({os.path.abspath('table')!r}, 'rb').read()\n{SERVE}")
        for start, code in [(b"text", 0), (b"\0", 2)]:
            Path("table").write_bytes(start + b"\n")
            self.commit()
            Path("table").write_bytes(start + b"\r\n")
            self.assertEqual("uses the working tree's" in self.guesslab(AGAINST, code).stderr, code == 2)

    @needs_unix
    def test_an_absolute_path_in_a_shell_script_is_refused(self):
        self.write("serve.sh", f"exec python3 '{os.path.abspath('serve.py')}'")
        self.experiment(["bash", "serve.sh"])
        self.assert_refuses("serve.sh has the path")

    def test_an_isolated_python_is_refused(self):
        self.experiment(["python3", "-E", "serve.py"])
        self.assert_refuses("leave out -E")

    @needs_unix
    def test_a_wrapper_that_replaces_the_import_path_is_no_way_round(self):
        self.install("--editable")
        self.write("serve.sh", "PYTHONPATH=. exec python3 serve.py")
        self.experiment(["bash", "serve.sh"])
        self.assert_catches("code/__init__.py")
        self.write("serve.py", f"import shop\n{SERVE}")
        self.assert_refuses("Python has imported the working tree's", "code/__init__.py")

    def test_a_changed_file_that_another_program_reads_is_refused(self):
        reading = f"subprocess.check_output(['cat', {os.path.abspath('shop.py')!r}])"
        self.write("serve.py", f"import guesslab, subprocess\nexec({reading})\nguesslab.serve_game(play)")
        self.assert_refuses("uses the working tree's")

    def test_a_function_comes_from_the_old_module_and_gets_nothing_of_the_new(self):
        lazy = "SCALE = None\ndef lazy(*given):\n    global SCALE\n    SCALE = SCALE or MINUTES\n    return SCALE * given[3].random()\n"
        self.write("shop.py", source(100) + lazy)
        self.commit()
        self.write("shop.py", source(102.0) + lazy)
        self.write("new.py", source(100))

        def failure(game):
            head = "import functools, guesslab, new, random, shop\nshop.lazy(1, '', {}, random)"
            return self.succeeds([sys.executable, "-c", f"{head}\nguesslab.check({SHOP}, game={game}, against='HEAD')"], 1).stderr

        self.assertRegex(failure("shop.lazy"), r"`shop.SCALE` has changed since the import[\s\S]* a change of 2\.0")
        self.assertIn("the function cannot be imported there", failure("new.play"))
        for game in ("lambda *given: shop.play(*given)", "functools.partial(shop.play)"):
            self.assertIn("cannot be imported from the old revision", failure(game))

    def test_an_edit_within_the_second_is_seen(self):
        self.commit()
        with mock.patch.dict(os.environ, PYTHONDONTWRITEBYTECODE=""):
            self.guesslab(AGAINST)
            before = os.stat("shop.py")
            self.write("shop.py", source(102))
            os.utime("shop.py", ns=(before.st_atime_ns, before.st_mtime_ns))
            self.guesslab(AGAINST, 1)


@needs_unix
class HowTo(Repository):
    """docs/how-to/gate.md, followed as a reader would."""

    def setUp(self):
        super().setUp()
        self.blocks = blocks("how-to/gate.md")
        for _, text in self.blocks:
            if named := re.match(r"# (\w+\.(py|toml))\n", text):
                self.write(named[1], text)
        self.commit()

    def follow(self, word, code=0):
        (text,) = (text for language, text in self.blocks if language == "sh" and word in text)
        return self.succeeds(["bash", "-ec", text], code).stdout

    def set_minutes(self, minutes):
        self.write("shop.py", re.sub(r"return \S+", f"return {minutes}", self.read("shop.py")))

    def test_pytest_a_baseline_and_a_commit(self):
        self.assertIn("1 passed", self.follow("pytest"))
        self.assertIn("Passed", self.follow("--update-baseline"))
        self.assertIn("Passed", self.follow("--against HEAD"))
        self.set_minutes(102.0)
        self.assertRegex(self.succeeds(["pytest", "-q"], 1).stdout, r"guesslab.Regression: Failed[\s\S]*regressed")
        self.follow("--against HEAD", 1)

    def test_bisecting_skips_a_commit_that_does_not_run(self):
        self.git("tag", "v1")
        for step, minutes in enumerate(["100.0", "1e2", "1e2(", "100", "102.00", "102"]):
            self.set_minutes(minutes)
            self.commit(f"Step {step}")
        self.assertRegex(self.follow("git bisect"), r"is the first '?bad'? commit[\s\S]*?\n    Step 4\n")

    @unittest.skipUnless("WHEEL" in os.environ, "needs the path of a wheel in WHEEL")
    def test_the_action_in_a_shallow_clone_and_a_new_python(self):
        self.set_minutes(102.0)
        self.commit()
        (workflow,) = (text for language, text in self.blocks if language == "yaml")
        depth = re.search(r"fetch-depth: (\d+)", workflow)[1]
        self.git("clone", "--quiet", "--depth", depth, Path.cwd().as_uri(), "../runner")
        self.succeeds([sys.executable, "-m", "venv", "../python"])
        os.chdir("../runner")
        # In place of GitHub's program, one that hands out our wheel and one for another system.
        gh, tag = Path("../python/bin/gh"), re.search(r"guesslab@(.*)", workflow)[1]
        wheel = os.environ["WHEEL"]
        gh.write_text(f"""#!{sys.executable}
import os, shutil, sys
assert sys.argv[1:6] == ["release", "download", "{tag}", "--repo", "OWNER/guesslab"]
os.mkdir(sys.argv[-1])
shutil.copy(shutil.copy({wheel!r}, sys.argv[-1]), sys.argv[-1] + "/guesslab-9-py3-none-win_arm64.whl")
""")
        gh.chmod(0o755)
        action = (ROOT / "action.yml").read_text()
        given = dict(re.findall(r"^ {10}([\w-]+): (.*)", workflow, re.MULTILINE))
        variables = {name: given.get(key, "") for name, key in re.findall(r"(\w+): \$\{\{ inputs\.(\w+)", action)}
        variables |= {"GATE_REPOSITORY": "OWNER/guesslab", "GITHUB_ACTION_PATH": str(ROOT), "RUNNER_TEMP": os.path.abspath("..")}
        path = os.pathsep.join([os.path.abspath("../python/bin"), os.environ["PATH"]])
        with mock.patch.dict(os.environ, variables, PATH=path, GITHUB_STEP_SUMMARY="summary.md", GITHUB_OUTPUT="output"):
            for step, code in zip(re.findall(r" run: (.*)", action), [0, 1], strict=True):
                self.succeeds(["bash", "-ec", step], code)
        self.assertIn("## guesslab: ✗ Failed", self.read("summary.md"))
        self.assertEqual(sorted(os.listdir(self.read("output").strip().removeprefix("folder="))), ["gate.html", "gate.md", "gate.xml"])
