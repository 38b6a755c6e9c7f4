//! What the unit tests share, and the tests that cross every layer.

mod articles;
pub mod bets;
mod common;
mod contract;
mod direction;
mod errors;
pub mod families;
mod figures;
mod games;
mod german;
mod measures;
mod moves;
mod numbers;
mod one_ranking;
mod opponents;
mod paired_intervals;
mod pairing;
mod paper;
mod reference;
mod round_robin;
mod sentences;
pub mod sequential;
mod story;
mod toy;
mod tuning;
mod work;

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::Lab;
use crate::analysis::Analysis;
use crate::experiment::{ExperimentFile, Plan, PlannedCell};
use crate::game::{Ending, Record, Registry};
use crate::output::Publication;
use crate::programs::Worker;
use crate::results::{Overrides, Results};
use crate::run::{self, RunOptions};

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
    Lab::new().registry()
}

/// The error is the message that a user would see.
pub fn try_plan(source: &str, registry: &Registry) -> Result<Plan, String> {
    ExperimentFile::new(Path::new("x.toml"), source, Overrides::default()).plan(registry)
}

pub fn plan(source: &str, registry: &Registry) -> Plan {
    try_plan(source, registry).unwrap_or_else(|error| panic!("{error}"))
}

pub fn play_plan(plan: &Plan, threads: usize) -> Results {
    let options = RunOptions {
        threads,
        ..RunOptions::default()
    };
    run::play(plan, &options).unwrap().results
}

pub fn play(source: &str, registry: &Registry) -> Results {
    play_plan(&plan(source, registry), 2)
}

/// One game, as `replay` plays it.
pub struct SingleGame {
    pub ending: Ending<f64>,
    pub measures: Vec<f64>,
    pub moves: Vec<String>,
}

/// The first trials of a cell, played one by one and without any shortcut for batches.
pub fn single_games(cell: &PlannedCell, trials: u64) -> Vec<SingleGame> {
    let simulation = cell.prepare();
    let streams = run::streams_of(cell);
    let measures = cell.study.game.about().terms.measures.len();
    let mut games = Vec::new();
    for trial in 0..trials {
        let mut moves = Vec::new();
        let mut listener = |line| moves.push(line);
        let mut record = Record::telling(&mut listener);
        let ending = simulation.play_one(streams, trial, &mut Worker::default(), &mut record);
        let measures = (0..measures).map(|index| record.measure(index)).collect();
        games.push(SingleGame {
            ending: ending.unwrap(),
            measures,
            moves,
        });
    }
    games
}

/// The text of one file of the output folder.
pub fn rendered(results: &Results, registry: &Registry, name: &str) -> String {
    let publication = Publication::render(&Analysis::new(results, registry, &[]));
    let file = publication.files.iter().find(|(known, _)| known == name);
    let (_, bytes) = file.unwrap_or_else(|| panic!("there is no {name}"));
    String::from_utf8(bytes.clone()).unwrap()
}
