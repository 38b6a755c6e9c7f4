//! What a game says about itself.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::params::Param;
use crate::content::Noun;
use crate::stats::Resolution;
use crate::support::input::canonical_name;
use crate::support::words::words;

words! {
    /// Which values a player wants.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Better {
        /// As for attempts or costs.
        #[default]
        Lower = "lower",
        /// As for points or winnings.
        Higher = "higher",
    }
}

impl Better {
    pub(crate) fn is_lower(&self) -> bool {
        *self == Self::Lower
    }

    /// Times this, a value is a cost: the higher, the worse.
    pub(crate) fn cost_factor(self) -> i64 {
        if self.is_lower() { 1 } else { -1 }
    }

    pub(crate) fn cost(self, value: f64) -> f64 {
        self.cost_factor() as f64 * value
    }
}

pub struct About {
    pub name: &'static str,
    pub summary: &'static str,
    pub terms: Terms,
    pub max_n: u64,
    /// The keys that stand in a study.
    pub params: Vec<Param>,
    pub opponent: Option<Opponent>,
    pub extent: Option<Extent>,
    /// What a study can ask for with `extras`.
    pub extras: Vec<&'static str>,
    /// Whether a strategy can be an external program.
    pub plays_programs: bool,
    /// Results carry the terms of any other game, so that every guesslab can show them.
    pub is_built_in: bool,
}

impl About {
    /// Whether its `opponent` is a strategy too.
    pub fn is_for_two(&self) -> bool {
        self.terms.outcome.is_lead
    }
}

/// All that is needed to judge and describe a game's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub outcome: Measure,
    /// What n counts.
    pub size: Noun,
    /// Whether outcomes are best drawn against log₂ n.
    pub is_logarithmic: bool,
    /// What a study can have recorded beside the outcome.
    pub measures: Vec<Measure>,
    /// The keys of the game that must be equal for strategies to be ranked together.
    #[serde(default)]
    pub conditions: Vec<String>,
    /// What the whole numbers of its outcome and its measures are steps of.
    #[serde(default, skip_serializing_if = "Resolution::is_whole")]
    pub resolution: Resolution,
}

/// A whole number that each game yields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub name: String,
    pub help: String,
    pub unit: Noun,
    pub better: Better,
    /// The limits that the rules set, if any.
    pub least: Option<i64>,
    pub most: Option<i64>,
    /// Whether it is never above the outcome, so that a cap on that is one on this too.
    #[serde(skip)]
    pub is_within_outcome: bool,
    /// Whether it is 1 for a game that ends in a wrong answer, and else 0. It is then always
    /// recorded, and a better outcome at more errors is no win.
    #[serde(skip)]
    pub is_error: bool,
    /// Whether it is one player's result less another's. A game is then won above 0, and one that is
    /// unfinished counts as it stands.
    #[serde(skip)]
    pub is_lead: bool,
}

/// The outcome or one of the measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Outcome,
    /// An index into [`Terms::measures`].
    Measure(usize),
}

impl Terms {
    pub fn find_measure(&self, name: &str) -> Option<usize> {
        self.measures
            .iter()
            .position(|measure| measure.name == name)
    }

    pub fn error_measure(&self) -> Option<&Measure> {
        self.measures.iter().find(|measure| measure.is_error)
    }

    /// The measures to record, where these were asked for.
    pub fn with_error_measure(&self, mut chosen: Vec<String>) -> Vec<String> {
        if let Some(Measure { name, .. }) = self.error_measure()
            && !chosen.contains(name)
        {
            chosen.push(name.clone());
        }
        chosen
    }

    pub fn describe(&self, variable: Variable) -> &Measure {
        match variable {
            Variable::Outcome => &self.outcome,
            Variable::Measure(index) => &self.measures[index],
        }
    }
}

impl Measure {
    /// A count from `least` up, of which less is better.
    pub fn cost(name: &str, unit: Noun, least: i64, help: &str) -> Self {
        Self {
            name: name.into(),
            help: help.into(),
            unit,
            better: Better::Lower,
            least: Some(least),
            most: None,
            is_within_outcome: false,
            is_error: false,
            is_lead: false,
        }
    }
}

/// The game's key that chooses an opponent, and what that opponent is called.
pub struct Opponent {
    pub key: &'static str,
    pub noun: Noun,
}

/// What says more about a game's size than n does. Figures have it on their x axis.
pub struct Extent {
    /// The game's key that it depends on, beside n.
    pub key: &'static str,
    pub noun: Noun,
}

/// What a limit on a game's length means for its outcome.
#[derive(Clone, Copy)]
pub struct Cap {
    /// The outcome to fear of a game that a sample has missed.
    pub feared: u64,
    /// Whether the limit is low enough to change an exact value.
    pub is_tight: bool,
}

/// How a strategy appears in `list`, in the schema and in experiment files.
#[derive(Clone, Debug)]
pub struct Listing {
    pub name: &'static str,
    pub summary: &'static str,
    pub params: Vec<Param>,
    pub is_built_in: bool,
}

impl Listing {
    pub fn new(
        name: &'static str,
        summary: &'static str,
        params: impl IntoIterator<Item = Param>,
    ) -> Self {
        Self {
            name,
            summary,
            params: params.into_iter().collect(),
            is_built_in: true,
        }
    }

    /// Whether an experiment file could not tell the two apart.
    pub fn is_namesake_of(&self, other: &Self) -> bool {
        canonical_name(self.name) == canonical_name(other.name)
    }
}

/// A playable piece for the report: trusted markup and script, with the numbers that they need.
pub struct Widget {
    pub title: String,
    /// What stands in its place without JavaScript.
    pub substitute: String,
    /// How the names of its messages begin.
    pub messages: &'static str,
    pub markup: &'static str,
    /// Each after those that it imports.
    pub scripts: &'static [&'static str],
    pub style: &'static str,
    pub data: Value,
}
