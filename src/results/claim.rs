//! A claim, as it waits for its verdict.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::{MoveQuantity, Question};
use crate::support::json::LargeCount;
use crate::support::words::words;

/// Format 1 has these keys in every question, whatever its game.
const DETAILS_OF_FORMAT_1: [&str; 2] = ["after", "known"];

words! {
    /// What the data say of a claim.
    #[non_exhaustive]
    pub enum Verdict {
        /// The exact value, or the whole 95% interval, lies within what the claim allows.
        Confirmed = "confirmed",
        /// It lies wholly outside.
        Refuted = "refuted",
        /// Neither.
        Inconclusive = "inconclusive",
    }
}

words! {
    pub enum Statistic {
        Mean = "mean",
        Median = "median",
        P5 = "p5",
        P95 = "p95",
        Min = "min",
        Max = "max",
        Sd = "sd",
        Unfinished = "unfinished",
        Wins = "wins",
        Draws = "draws",
        Losses = "losses",
        /// The wins and half the draws.
        Score = "score",
        /// After so many games, the better player is nearly sure to be ahead.
        GamesToTell = "games_to_tell",
    }
}

impl Statistic {
    /// How a game for two can end.
    pub const RESULTS: [Self; 3] = [Self::Wins, Self::Draws, Self::Losses];

    /// For a quantile, the percentage of games that stay within it.
    pub fn percent(self) -> Option<u64> {
        match self {
            Self::P5 => Some(5),
            Self::Median => Some(50),
            Self::P95 => Some(95),
            _ => None,
        }
    }

    /// Whether only a game for two has it.
    pub fn is_of_a_contest(self) -> bool {
        matches!(
            self,
            Self::Wins | Self::Draws | Self::Losses | Self::Score | Self::GamesToTell
        )
    }

    /// Whether it is a value on the scale of the outcomes, and so may have any sign that they have.
    pub fn is_a_location(self) -> bool {
        self == Self::Mean || self.is_extreme() || self.percent().is_some()
    }

    pub fn is_extreme(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }
}

words! {
    pub enum Growth {
        Slope = "slope",
        Exponent = "exponent",
        Factor = "factor",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub id: String,
    pub says: String,
    pub source: String,
    /// The author's explanation.
    pub why: String,
    pub expect: Verdict,
    #[serde(flatten)]
    pub query: Query,
    pub value: Option<Claimed>,
    pub at_least: Option<Claimed>,
    pub at_most: Option<Claimed>,
    pub tolerance: Tolerance,
}

/// Names one number of the results.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Query {
    pub subject: Subject,
    /// One size, or several for `growth`.
    pub n: Vec<LargeCount>,
    pub growth: Option<Growth>,
    /// It is asked what a sample of this many runs gives.
    pub sample: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Cells(CellSubject),
    Solve(Solve),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CellSubject {
    pub study: String,
    pub label: String,
    /// In place of the outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub measure: Option<String>,
    pub statistic: Statistic,
    /// Whether the measure's mean is divided by the outcome's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub per_outcome: bool,
    /// In place of a statistic of whole games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of_move: Option<OfMove>,
    /// The label of the ratio's denominator.
    pub relative_to: Option<String>,
    /// Use the simulation even where an exact value is known.
    pub simulated: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct OfMove {
    /// From 1.
    pub number: usize,
    pub quantity: MoveQuantity,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solve {
    pub game: String,
    pub question: Question,
}

impl Solve {
    pub fn new(game: &str, mut question: Question) -> Self {
        for key in DETAILS_OF_FORMAT_1 {
            question.details.entry(key.into()).or_insert(Value::Null);
        }
        Self {
            game: game.into(),
            question,
        }
    }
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
