#!/usr/bin/env bash
# Builds the wheel, and uses it as somebody without Rust would. Takes a new folder, and cargo's target folder.
set -euo pipefail
work=$1
root=$PWD
mkdir "$work"
# The profile of `cargo run` is as fast, and its dependencies are built already.
export CARGO_TARGET_DIR=$2 MATURIN_PEP517_ARGS="--profile dev"

pip wheel --quiet --no-deps --wheel-dir "$work/wheels" .
python3 -m venv "$work/user"
places=$work/user/bin
# Only the tools that the tests call, since a system's own folders may hold cargo.
ln -s "$(command -v bash)" "$places"
PATH=$places pip install --quiet "$work"/wheels/guesslab-*.whl
(
  cd "$work"
  PATH=$places python -c '
import guesslab, importlib.util, pathlib
assert not importlib.util.find_spec("pandas") and pathlib.Path(guesslab.__file__).with_name("py.typed").exists()
results = guesslab.run({"study": {"game": "guess", "n": 100, "secret": "each"}}, {"up": lambda view, rng: view.low})
assert results.summary[0]["mean"] == 50.5'
)
PATH=$places pip install --quiet -r tests/python/requirements.txt
(cd tests/python && PATH=$places python -m unittest)

# From a repository of the files as they are now, committed or not.
mkdir "$work/source"
tar -C "$root" --exclude=./.git --exclude=./target --exclude=./reports --exclude=./fuzz --exclude=node_modules -c . |
  tar -C "$work/source" -x
git -C "$work/source" init --quiet
git -C "$work/source" add .
git -C "$work/source" -c user.name=ci -c user.email=ci@localhost commit --quiet --message "The source"
python3 -m venv "$work/from-git"
"$work/from-git/bin/pip" install --quiet "git+file://$work/source"
# Our own crate was built from another folder, and must not pass for this one's.
cargo clean --quiet --package guesslab
cd "$work"
# The environment is not activated, so the module must find its program by itself.
from-git/bin/python -c '
import guesslab
assert guesslab.run({"study": {"game": "guess", "n": 100, "strategies": "bisect"}}).summary[0]["exact_mean"] == 5.8'
echo "passed: the wheel works without Rust, and pip installs from git"
