#!/usr/bin/env bash
# A real array job, with one task killed and submitted again, must merge to the bytes of a local run.
set -euo pipefail
folder=$(mktemp -d "/tmp/slurm test.XXXXXX")
trap 'rm -rf "$folder"' EXIT
how_to=$PWD/docs/how-to/cluster.md
cp -r python/guesslab "$folder"
cd "$folder"
cat > sweep.toml <<'TOML'
[[study]]
game = "guess"
n = 100
strategies = ["random", { name = "mcmc", beta = 1, trials = 300_000 }]

[[study]]
game = "external"
command = ["python3", "die.py"]
n = 6
trials = 600
paired = true
strategies = ["a", "b"]
TOML
cat > die.py <<'PYTHON'
import guesslab
guesslab.serve_game(lambda n, strategy, params, rng: rng.randint(1, n))
PYTHON
# The command line must beat this, and the summary must not depend on the log.
export SBATCH_PARTITION=none
submit() { "$GUESSLAB" slurm sweep.toml --allow-commands --shards 3 --out cluster --partition main --time 10:00 --wait -- --comment "a test" --output=elsewhere; }
"$GUESSLAB" run sweep.toml --allow-commands --quiet --out local

submit > first.log 2>&1 &
waiting=$!
timeout 120 bash -c 'until [ -d cluster/slurm/3-shards/.guesslab/shard-2-of-3 ]; do sleep 0.05; done'
scancel --signal=KILL --full "$(sed -n 's/^Submitted the array job \([0-9]*\).*/\1/p' first.log)_2"
if submit; then echo "a second submit was accepted while the first ran"; exit 1; fi
if wait "$waiting"; then echo "the merge passed without the killed shard"; exit 1; fi
cat first.log
grep -q 'missing 1 shard: 2/3' first.log
[ ! -e cluster/results.json ]

submit | grep 'Report: '
grep -qx '#SBATCH --array=2' cluster/slurm/array.sbatch
cmp local/results.json cluster/results.json
cmp local/summary.csv cluster/summary.csv

# The how-to's example, with its own command.
block() { sed -n "/^$1/,/^\`\`\`/p" "$how_to" | sed '$d'; }
block '# sweep.toml' > sweep.toml
PATH=$(dirname "$GUESSLAB"):$PATH bash -ec "$(block 'guesslab slurm')" | grep 'Report: '
echo "passed: the merged bytes are those of a local run"
