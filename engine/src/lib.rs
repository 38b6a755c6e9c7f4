//! The games, strategies and statistics of guesslab.
//!
//! The engine knows no flag, file, process or clock, and is the only part that must be fast. Its
//! interface is not stable: programs use the crate `guesslab`.

// Each folder imports only from those before it in this list.
pub mod support;

pub mod stats;

pub mod game;

pub mod search;

pub mod built_in;

#[cfg(any(test, target_family = "wasm"))]
pub mod live;

/// A hash of its sources.
pub const FINGERPRINT: &str = env!("ENGINE_FINGERPRINT");

#[cfg(test)]
mod testing {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    /// Small whole numbers, ordinary fractions, and values of any size and sign.
    pub fn any_size() -> impl Strategy<Value = f64> + Clone {
        let of_any_size = (-1.0..1.0, -300..300).prop_map(|(x, power)| x * 10f64.powi(power));
        prop_oneof![(-5..5).prop_map(f64::from), -10.0..10.0, of_any_size]
    }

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
