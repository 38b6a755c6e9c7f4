#!/usr/bin/env bash
# Builds the engine for browsers anew. It needs `rustup target add wasm32-unknown-unknown`, and Node.
set -euo pipefail
cd "$(dirname "$0")/../.."
TARGET=${CARGO_TARGET_DIR:-target}
# Messages of panics would hold the paths of this machine.
FLAGS=(-Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=" "--remap-path-prefix=$PWD=")
for index in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do FLAGS+=("--remap-path-prefix=$index="); done
RUSTFLAGS="${FLAGS[*]}" cargo rustc --locked --package guesslab-engine --crate-type cdylib --target wasm32-unknown-unknown --profile live
node --input-type=module - "$TARGET/wasm32-unknown-unknown/live/guesslab_engine.wasm" <<'END'
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
const bytes = readFileSync(process.argv[2]);
const { memory, buffer, answer } = (await WebAssembly.instantiate(bytes)).instance.exports;
const request = Buffer.from('"fingerprint"');
const place = buffer(request.length);
new Uint8Array(memory.buffer).set(request, place);
const length = answer();
writeFileSync("templates/live/engine.fingerprint", JSON.parse(Buffer.from(memory.buffer, buffer(length), length)));
writeFileSync("templates/live/engine.wasm.gz", gzipSync(bytes, { level: 9 }));
END
wc -c templates/live/engine.wasm.gz
