//! The games, strategies and statistics of guesslab.
//!
//! The engine knows no flag, file, process or clock, and is the only part that must be fast. Its
//! interface is not stable: programs use the crate `guesslab`.

// Each folder imports only from those before it in this list.
pub mod support;

pub mod stats;

pub mod game;

pub mod built_in;

#[cfg(test)]
mod testing {
    use proptest::test_runner::{Config, RngSeed};

    /// The same `cases` on every run, and no files left behind.
    pub fn seeded(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        }
    }
}
