//! A claim, as it waits for its verdict.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::statistic::Statistic;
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

impl Query {
    /// Whether its answer rests on the cells of that study, label and n.
    pub fn needs(&self, study: &str, label: &str, n: u64) -> bool {
        let Subject::Cells(subject) = &self.subject else {
            return false;
        };
        let study_of_the_base = subject.relative_to_study.as_ref().unwrap_or(&subject.study);
        let is_the_base =
            study_of_the_base == study && subject.relative_to.as_deref() == Some(label);
        self.n.iter().any(|own| own.0 == n)
            && (is_the_base || (subject.study == study && subject.label == label))
    }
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
    /// The study of that denominator, if it is another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relative_to_study: Option<String>,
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
