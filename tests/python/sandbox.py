"""An empty folder to work in."""

import csv
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
needs_unix = unittest.skipIf(os.name == "nt", "needs a Unix shell or signals")


class Sandbox(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="größe test ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def write(self, name, text):
        Path(name).write_bytes(text.encode())

    def read(self, name):
        return Path(name).read_text(encoding="utf-8")

    def csv(self, name):
        return list(csv.DictReader(self.read(name).splitlines()))

    def succeeds(self, command, code=0):
        # On Windows, Python would else print to a pipe in the local code page.
        variables = {**os.environ, "PYTHONIOENCODING": "utf-8"} if command[0] == sys.executable else None
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=variables, check=False)
        self.assertEqual(done.returncode, code, f"{command}\n{done.stderr}")
        return done

    def guesslab(self, line, code=0):
        return self.succeeds(["guesslab", *shlex.split(line)], code)


def blocks(page):
    """The language and the text of each code block of a page of the manual."""
    return re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
