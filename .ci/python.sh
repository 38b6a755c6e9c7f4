#!/usr/bin/env bash
# Tests the module as somebody without Rust would use it.
# Usage: python.sh ENVIRONMENT [TEST…], where the environment has nothing but the wheel.
set -euo pipefail
places=$1/bin
shift
cd tests/python
# Only the tools that the tests call, since a system's own folders may hold cargo.
for tool in bash cat git sed tr uname; do ln -sf "$(command -v "$tool")" "$places"; done
PATH=$places
if command -v cargo rustc; then exit 1; fi
python --version
python -c '
import guesslab, importlib.util, pathlib
assert not importlib.util.find_spec("pandas") and pathlib.Path(guesslab.__file__).with_name("py.typed").exists()
results = guesslab.run({"study": {"game": "guess", "n": 100, "secret": "each"}}, {"up": lambda view, rng: view.low})
assert results.summary[0]["mean"] == 50.5'
python -m pip install --quiet -r "requirements.txt"
if [ $# = 0 ]; then python -m pip install --quiet -r requirements-notebook.txt; fi
python -m unittest "$@"
