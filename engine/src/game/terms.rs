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

/// Which means of a quantity are the better ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    #[default]
    Lower,
    Higher,
    /// The nearer to this value, the better.
    Target(f64),
    /// A simulation has not said. Where an order is needed all the same, lower comes first.
    Unstated,
}

impl From<Better> for Direction {
    fn from(better: Better) -> Self {
        match better {
            Better::Lower => Self::Lower,
            Better::Higher => Self::Higher,
        }
    }
}

impl Direction {
    pub fn word(self) -> &'static str {
        match self {
            Self::Lower => "lower",
            Self::Higher => "higher",
            Self::Target(_) => "target",
            Self::Unstated => "unstated",
        }
    }

    pub fn is_lower(&self) -> bool {
        *self == Self::Lower
    }

    /// 0 unless there is a target.
    pub fn origin(self) -> f64 {
        match self {
            Self::Target(target) => target,
            _ => 0.0,
        }
    }

    /// 1 if a rise from `value` is for the worse, and else −1.
    pub fn sign_at(self, value: f64) -> f64 {
        match self {
            Self::Higher => -1.0,
            Self::Target(target) if value < target => -1.0,
            _ => 1.0,
        }
    }

    /// Orders single values from the best to the worst, with no two of them equal: by their cost,
    /// then by their side of a target, and then by their size, which a far target may round away.
    #[inline]
    pub fn badness(self, value: f64) -> [f64; 3] {
        let sign = self.sign_at(value);
        [self.cost(value), sign, sign * value]
    }

    /// The higher, the worse.
    #[inline]
    pub fn cost(self, value: f64) -> f64 {
        self.sign_at(value) * (value - self.origin())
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
    /// For an n of which only the user knows what it counts.
    pub fn plain_n() -> Self {
        Self::new("n", "n")
    }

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
    /// The one among the `conditions` that limits a game's length. Its default may depend on n.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<String>,
    /// The finest step of the outcome's histogram.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resolution: Option<Resolution>,
    /// Whether a game may lack its outcome or a measure.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub allows_missing: bool,
}

/// A number that each game yields: the outcome, or a measure beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub name: String,
    pub help: String,
    pub unit: Noun,
    /// What titles and axes call it, if its unit does not say enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub better: Direction,
    /// The limits that the rules set, if any.
    pub least: Option<f64>,
    pub most: Option<f64>,
    /// Whether it is never above the outcome, so that a cap on that is one on this too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_within_outcome: bool,
    /// Whether it is 1 for a game that ends in a wrong answer, and else 0. It is then always
    /// recorded, and a better outcome at more errors is no win.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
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
            cap: None,
            resolution: None,
            allows_missing: false,
        }
    }

    /// Makes `key` the cap, and the last of the conditions.
    pub fn capped_by(mut self, key: &str) -> Self {
        self.conditions.push(key.into());
        self.cap = Some(key.into());
        self
    }

    pub fn is_for_two(&self) -> bool {
        self.kind == Kind::TwoPlayer
    }

    pub fn measure_names(&self) -> Vec<&str> {
        Vec::from_iter(self.measures.iter().map(|measure| measure.name.as_str()))
    }

    pub fn find_measure(&self, name: &str) -> Option<usize> {
        self.measures.iter().position(|each| each.name == name)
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
            title: None,
            better: Direction::Lower,
            least: None,
            most: None,
            is_within_outcome: false,
            is_error: false,
        }
    }

    /// Of a user's simulation, until the user says more. It counts in units of its own name.
    pub fn undeclared(name: &str) -> Self {
        Self {
            better: Direction::Unstated,
            ..Self::new(name, Noun::new(name, name), "")
        }
    }

    /// An infinite end is no limit.
    pub fn limited_to(mut self, least: f64, most: f64) -> Self {
        [self.least, self.most] = [least, most].map(|end| end.is_finite().then_some(end));
        self
    }

    pub fn allows(&self, value: f64) -> bool {
        self.least.is_none_or(|least| least <= value) && self.most.is_none_or(|most| value <= most)
    }

    /// A count from `least` up, of which less is better.
    pub fn cost(name: &str, unit: Noun, least: i64, help: &str) -> Self {
        Self::new(name, unit, help).limited_to(least as f64, f64::INFINITY)
    }
}
