"""The schema against an independent validator. Set GUESSLAB to the program."""

import json
import os
import subprocess
import tomllib
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = json.loads(subprocess.check_output([os.environ["GUESSLAB"], "schema"]))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


class Schema(unittest.TestCase):
    def test_accepts_every_shipped_experiment(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        files = [
            *ROOT.glob("experiments/*.toml"),
            *ROOT.glob("templates/starter/*.toml"),
            ROOT / "examples/python.toml",
            ROOT / "examples/sorting.toml",
            ROOT / "examples/tournament.toml",
            ROOT / "tests/data/06e9ef0/experiment.toml",
            ROOT / "tests/data/06e9ef0/script.toml",
        ]
        sources = [file.read_text() for file in files]
        sources.append(json.loads((ROOT / "tests/data/format-1.json").read_text())["source"])
        sources.append((ROOT / "docs/how-to/existing-code.md").read_text().split("```toml")[1].split("```")[0])
        self.assertGreater(len(sources), 8)
        for source in sources:
            VALIDATOR.validate(tomllib.loads(source))

    def test_blames_only_the_key_that_is_wrong(self):
        good = {"game": "guess", "n": 9, "strategies": ["bisect", {"name": "mcmc", "beta": 1}]}
        for document, place, key in [
            (
                {"study": [good, {**good, "strategies": ["bisect", {"name": "mcmc", "sigam": 1}]}]},
                ["study", 1, "strategies", 1],
                "sigam",
            ),
            ({"study": {**good, "trails": 5}}, ["study"], "trails"),
            ({"study": [good], "claim": [{"id": "a", "says": "b", "valeu": 1}]}, ["claim", 0], "valeu"),
            ({"study": [good], "figure": [{"reference": {"formula": "n", "lable": "x"}}]}, ["figure", 0, "reference"], "lable"),
            ({"tune": [{"game": "guess", "n": 9, "strategy": "mcmc", "search": {}, "bugdet": 5}]}, ["tune", 0], "bugdet"),
        ]:
            (error,) = VALIDATOR.iter_errors(document)
            self.assertEqual((error.validator, list(error.path)), ("additionalProperties", place))
            self.assertIn(key, error.message)

    def test_refuses_mistakes(self):
        def is_valid(strategy):
            return VALIDATOR.is_valid({"study": [{"game": "guess", "n": 9, "strategies": [strategy]}]})

        self.assertTrue(is_valid({"name": "mcmc", "beta": 1}))
        for wrong in [
            "mcmx",
            "perfect",
            {"name": "mcmc", "sigam": 1},
            {"name": "bisect", "beta": 1},
            {"name": "mcmc", "beta": -1},
        ]:
            self.assertFalse(is_valid(wrong), wrong)
