//! From the text of an experiment file to a [`Plan`] of validated cells.

mod cell;
mod claims;
mod dict_errors;
mod dimension;
mod figures;
mod file;
mod game_keys;
mod games;
mod handed;
mod lookup;
mod opponents;
mod pasted;
mod plan;
pub mod query;
mod sampling;
pub mod schema;
mod settings;
mod simulation;
mod statistic;
mod strategy;
mod study;
mod surroundings;
mod tables;
#[cfg(test)]
mod tests;
mod tune;

#[cfg(test)]
pub use cell::PlannedStudy;
pub use cell::{Budget, MAX_TRIALS, PlannedCell};
pub use file::ExperimentFile;
pub use handed::Handed;
pub use lookup::Lookup;
pub use plan::Plan;
pub use simulation::DEFAULT_UNIT;
pub use strategy::KEYS as STRATEGY_KEYS;
pub use study::KEYS as STUDY_KEYS;
pub use tune::{Hyperparameter, Tuning, TuningPlan};
