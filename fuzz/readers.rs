//! One target for all readers; the variable READER chooses.

#![no_main]

use std::sync::LazyLock;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("run this through fuzz/run.sh"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| guesslab::fuzzing::feed(&READER, bytes));
