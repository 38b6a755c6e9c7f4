//! One target for all readers; the variable READER chooses.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("run this through fuzz/run.sh"));

fuzz_target!(
    init: {
        // SAFETY: no other thread runs yet. Rust's own `main` would have done the same.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    },
    |bytes: &[u8]| guesslab::fuzzing::feed(&READER, bytes)
);

fuzz_mutator!(
    |buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
        let changed = guesslab::fuzzing::with_another_value(
            &String::from_utf8_lossy(&buffer[..size]),
            seed.into(),
        );
        if seed % 3 == 0 || changed.len() > max_size {
            return fuzzer_mutate(buffer, size, max_size);
        }
        buffer[..changed.len()].copy_from_slice(changed.as_bytes());
        changed.len()
    }
);
