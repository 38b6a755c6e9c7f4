//! What the unit tests share, and the tests that cross every layer.

mod contract;
mod reference;
mod toy_game;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use proptest::test_runner::{Config, RngSeed};

use crate::Lab;
use crate::experiment::Plan;
use crate::game::registry::Registry;
use crate::results::{Overrides, Results};
use crate::run::Runner;

/// The same `cases` on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn registry() -> Registry {
    Lab::new().into_registry()
}

/// The error is the message that a user would see.
pub fn try_plan(source: &str, registry: &Registry) -> Result<Plan, String> {
    let source = crate::experiment::cleaned(source);
    Plan::new(&source, Path::new("."), Overrides::default(), registry)
        .map_err(|invalid| invalid.render("x.toml", &source))
}

pub fn play_plan(plan: &Plan, registry: &Registry, threads: usize) -> Results {
    let runner = Runner {
        registry,
        threads,
        shard: None,
        journal: None,
        stop: &AtomicBool::new(false),
        on_event: &|_| (),
    };
    runner.run(plan).unwrap().results
}

pub fn play(source: &str, registry: &Registry) -> Results {
    play_plan(
        &try_plan(source, registry).unwrap_or_else(|error| panic!("{error}")),
        registry,
        2,
    )
}
