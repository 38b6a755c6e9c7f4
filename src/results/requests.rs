//! What an experiment asks of its results: claims to judge, figures to draw, and how strict the gate is.

use serde::{Deserialize, Serialize};

use crate::game::Question;
use crate::support::json::LargeCount;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckSettings {
    /// The chance of any false alarm in a whole run.
    pub alpha: f64,
    /// A worsening that is tolerated, as a share of the mean.
    pub margin: f64,
    /// A worsening that must be caught, as a share of the mean.
    pub detect: Option<f64>,
}

impl Default for CheckSettings {
    fn default() -> Self {
        Self {
            alpha: 0.01,
            margin: 0.0,
            detect: None,
        }
    }
}

impl CheckSettings {
    pub(super) fn is_sound(&self) -> bool {
        self.alpha > 0.0 && self.alpha < 1.0 && self.margin >= 0.0
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportSettings {
    pub interactive: bool,
}

impl Default for ReportSettings {
    fn default() -> Self {
        Self { interactive: true }
    }
}

/// Defines an enum whose variants have one word each, in experiment files and in results alike.
macro_rules! words {
    ($name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const WORDS: &[(&str, Self)] = &[$(($word, Self::$variant)),+];

            #[allow(dead_code, reason = "not every kind of word is printed")]
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize].0
            }
        }
    };
}

words!(Verdict { Confirmed = "confirmed", Refuted = "refuted", Inconclusive = "inconclusive" });
words!(Statistic { Mean = "mean", Median = "median", P95 = "p95", Min = "min", Max = "max", Sd = "sd", Unfinished = "unfinished" });
words!(Growth { Slope = "slope", Exponent = "exponent", Factor = "factor" });
words!(AxisScale { Linear = "linear", Log = "log", Log2 = "log2" });

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub id: String,
    pub says: String,
    pub source: String,
    /// The author's explanation.
    pub why: String,
    pub expect: Verdict,
    pub subject: Subject,
    /// One size, or several for a claim about growth.
    pub n: Vec<LargeCount>,
    pub growth: Option<Growth>,
    pub value: Option<Claimed>,
    pub at_least: Option<Claimed>,
    pub at_most: Option<Claimed>,
    pub tolerance: Tolerance,
    /// The claimed figure came from this many runs.
    pub sample: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Cells {
        study: String,
        label: String,
        statistic: Statistic,
        /// The label of the ratio's denominator.
        relative_to: Option<String>,
        /// Use the simulation even where an exact value is known.
        simulated: bool,
    },
    Solve(Solve),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solve {
    pub game: String,
    pub question: Question,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claimed {
    Number(f64),
    Solve(Solve),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tolerance {
    Absolute(f64),
    /// A share of the claimed value.
    Relative(f64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FigureRequest {
    pub id: String,
    pub title: String,
    pub caption: String,
    pub study: String,
    pub labels: Vec<String>,
    /// The sizes to draw; all if empty.
    pub n: Vec<LargeCount>,
    pub quantity: Quantity,
    /// `n`, or a swept parameter.
    pub x: String,
    pub x_axis: AxisRequest,
    pub y_axis: AxisRequest,
    pub references: Vec<Reference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Statistic(Statistic),
    Time,
    Distribution,
}

impl Quantity {
    pub fn words() -> Vec<(&'static str, Self)> {
        let statistics = Statistic::WORDS
            .iter()
            .map(|&(word, statistic)| (word, Self::Statistic(statistic)));
        statistics
            .chain([("time", Self::Time), ("distribution", Self::Distribution)])
            .collect()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AxisRequest {
    pub label: Option<String>,
    pub scale: Option<AxisScale>,
    pub range: Option<(f64, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reference {
    pub label: String,
    pub formula: String,
}
