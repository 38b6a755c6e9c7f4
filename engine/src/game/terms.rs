//! All that is needed to judge and describe a game's results. It is stored with them.

use serde::{Deserialize, Serialize};

use crate::stats::Resolution;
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
    #[doc(hidden)]
    pub fn is_lower(&self) -> bool {
        *self == Self::Lower
    }

    /// Times this, a value is a cost: the higher, the worse.
    #[doc(hidden)]
    pub fn cost_factor(self) -> i64 {
        if self.is_lower() { 1 } else { -1 }
    }

    #[doc(hidden)]
    pub fn cost(self, value: f64) -> f64 {
        self.cost_factor() as f64 * value
    }
}

words! {
    #[derive(Default)]
    pub enum Kind {
        #[default]
        OnePlayer = "one-player",
        /// Two strategies meet. The outcome is the player's lead, which is the opponent's deficit: a
        /// game is won above 0, and one that is unfinished counts as it stands.
        TwoPlayer = "two-player",
    }
}

/// A word of a game, in English. A language that has the message `noun-` and its plural translates it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noun {
    pub one: String,
    pub many: String,
}

impl Noun {
    pub fn new(one: &str, many: &str) -> Self {
        Self {
            one: one.into(),
            many: many.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    #[serde(default)]
    pub kind: Kind,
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
}

/// The outcome or one of the measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Outcome,
    /// An index into [`Terms::measures`].
    Measure(usize),
}

impl Terms {
    /// Of a game for one, without measures or conditions.
    pub fn new(outcome: Measure, size: Noun) -> Self {
        Self {
            kind: Kind::OnePlayer,
            outcome,
            size,
            is_logarithmic: false,
            measures: Vec::new(),
            conditions: Vec::new(),
            resolution: Resolution::default(),
        }
    }

    pub fn is_for_two(&self) -> bool {
        self.kind == Kind::TwoPlayer
    }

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
    /// Without limits, and lower is better.
    pub fn new(name: &str, unit: Noun, help: &str) -> Self {
        Self {
            name: name.into(),
            help: help.into(),
            unit,
            better: Better::Lower,
            least: None,
            most: None,
            is_within_outcome: false,
            is_error: false,
        }
    }

    /// A count from `least` up, of which less is better.
    pub fn cost(name: &str, unit: Noun, least: i64, help: &str) -> Self {
        Self {
            least: Some(least),
            ..Self::new(name, unit, help)
        }
    }
}
