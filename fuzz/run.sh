#!/usr/bin/env bash
# Fuzzes one reader with libFuzzer. Needs `cargo install cargo-fuzz`.
# Usage: fuzz/run.sh experiment|formula|results|saved-work|answers [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."
export READER=$1 CORPUS=$PWD/fuzz/corpus/$1
mkdir -p "$CORPUS"
cargo test --lib fuzzing::tests::write_samples -- --ignored
cargo fuzz run --sanitizer none --debug-assertions readers "$CORPUS" -- \
  -max_total_time="${2:-300}" -timeout=30 -rss_limit_mb=8000 -max_len=16000
