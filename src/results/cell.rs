//! A cell that has been played.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use crate::game::params::Params;
use crate::game::{Setup, Side, StrategyError, Tally, program, rival};
use crate::support::json;
use crate::support::text::{excerpt, shell_line};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCell {
    pub study: String,
    pub label: String,
    /// The label without the swept values.
    #[serde(default)]
    pub base_label: String,
    #[serde(default)]
    pub swept: Params,
    #[serde(flatten)]
    pub setup: Setup,
    #[serde(with = "json::large_count")]
    pub seed: u64,
    pub trials: u64,
    /// The half-width that was asked for in place of a number of trials.
    pub precision: Option<f64>,
    /// Whether the game involves no random draw.
    #[serde(default)]
    pub deterministic: bool,
    /// Whether its trials are all possible games, equally often, so that its mean has no error.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exhaustive: bool,
    /// The lowest and the highest outcome that the rules allow at this n, if its terms allow more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<[i64; 2]>,
    pub exact_mean: Option<f64>,
    /// The exact means of those measures that have one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub exact_measures: BTreeMap<String, f64>,
    #[serde(flatten)]
    pub tally: Tally,
}

impl StoredCell {
    pub fn name(&self) -> CellName {
        CellName::new(&self.study, &self.label, &self.setup, self.seed)
    }

    pub fn programs_by_side(&self) -> [bool; 2] {
        programs_by_side(&self.setup)
    }

    /// Its label as it would be if `keys` were not swept.
    pub fn label_without(&self, keys: &[impl AsRef<str>]) -> String {
        label_without(&self.label, &self.base_label, &self.swept, keys)
    }
}

/// A cell's label as it would be if `keys` were not swept.
pub fn label_without(
    label: &str,
    base_label: &str,
    swept: &Params,
    keys: &[impl AsRef<str>],
) -> String {
    let mut others = swept.clone();
    for key in keys {
        others.edit().remove(key.as_ref());
    }
    if others == *swept {
        label.into()
    } else {
        others.appended_to(base_label)
    }
}

/// Whether a program plays the player, and whether one plays the opponent.
fn programs_by_side(setup: &Setup) -> [bool; 2] {
    [
        setup.strategy == program::EXTERNAL || setup.game == program::EXTERNAL,
        rival::is_a_program(setup.params.value(rival::KEY)),
    ]
}

/// What finds a cell again.
#[derive(Clone, Debug)]
pub struct CellName {
    study: String,
    label: String,
    n: u64,
    seed: u64,
    programs_by_side: [bool; 2],
    /// In a game for two, the label of each side.
    pub sides: Option<[String; 2]>,
}

impl CellName {
    pub fn new(study: &str, label: &str, setup: &Setup, seed: u64) -> Self {
        Self {
            study: study.into(),
            label: label.into(),
            n: setup.n,
            seed,
            programs_by_side: programs_by_side(setup),
            sides: None,
        }
    }

    pub fn failed(&self, error: &StrategyError) -> Failure {
        let (side, labels) = (error.0.side, self.sides.as_ref());
        Failure {
            study: self.study.clone(),
            label: self.label.clone(),
            n: self.n,
            seed: self.seed,
            trial: error.0.trial,
            reason: error.reason(),
            at_fault: labels.map(|labels| labels[side.index()].clone()),
            by_opponent: side == Side::Opponent,
        }
    }

    /// As the subject of a sentence about what one of its programs did.
    pub fn program(&self) -> String {
        match self.programs_by_side {
            [_, false] => self.to_string(),
            [false, true] => format!("the opponent of {self}"),
            [true, true] => format!("{self} or its opponent"),
        }
    }

    /// The command line that shows one of its games.
    pub fn replay_command(&self, program: &str, file: &str, trial: u64) -> String {
        let (study, label) = (&self.study, &self.label);
        let mut line = shell_line([program, "replay", file, "--study", study, "--label", label]);
        line += &format!(" --n {} --trial {trial} --seed {}", self.n, self.seed);
        if self.programs_by_side.contains(&true) {
            line += " --allow-commands";
        }
        line
    }
}

/// As errors and notes name it.
impl fmt::Display for CellName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = excerpt(&self.label, 100);
        let study = excerpt(&self.study, 60);
        let Self { n, seed, .. } = self;
        write!(out, "`{label}` at n = {n} (study `{study}`, seed {seed})")
    }
}
