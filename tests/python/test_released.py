"""What users wrote for a release, and stored with it, through the module."""

import json
import shutil
import sys

import guesslab
from sandbox import ROOT, Sandbox

DATA = ROOT / "tests/data"


class Released(Sandbox):
    def assert_same_games(self, stored, folder):
        old, new = (json.loads(self.read(f"{place}/results.json")) for place in (DATA / "eeb7717" / stored, folder))
        self.assertEqual(len(old["cells"]), len(new["cells"]))
        for before, after in zip(old["cells"], new["cells"]):
            if before["strategy"] == "mcmc":
                # It is no script, and has other games from the same distribution.
                continue
            if step := before.get("resolution"):
                # Format 1 counts in steps, and has rounded the measures too.
                self.assertEqual(before["histogram"], [[round(x / step), count] for x, count in after["histogram"]])
            else:
                for key in ("label", "histogram", "measures", "blocks"):
                    self.assertEqual(before.get(key), after.get(key))
        # The end of a reason is Python's own message.
        old, new = ([{**each, "reason": each["reason"][:60]} for each in run.get("failures", [])] for run in (old, new))
        self.assertEqual(old, new)

    def test_stored_results_load(self):
        for folder in [DATA / "06e9ef0", *(path.parent for path in DATA.glob("eeb7717/*/results.json"))]:
            means = [float(row["mean"]) for row in self.csv(folder / "summary.csv")]
            rows = guesslab.load(folder).rows()
            self.assertEqual([round(row["mean"], 11) for row in rows], [round(mean, 11) for mean in means])

    def test_scripts_and_functions_play_the_games_that_they_played(self):
        shutil.copytree(DATA / "eeb7717", ".", dirs_exist_ok=True)
        for name, code in [("real", 0), ("paired", 0), ("duel", 0), ("failed", 2), ("article", 0)]:
            self.guesslab(f"run {name}.toml --allow-commands --keep-going", code)
            self.assert_same_games(name, f"reports/{name}")
        self.succeeds([sys.executable, "notebook.py", "again"])
        self.assert_same_games("notebook", "again")
        self.guesslab("check paired.toml --allow-commands")
