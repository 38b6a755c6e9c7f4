//! Puts findings and verdicts into words, by choosing the catalogue's sentence for each.

pub mod claims;
pub mod contest;
mod findings;
pub mod gate;
mod growth;
pub mod ranking;
mod trade_off;
pub mod tuning;

pub use findings::{WordedFindings, WordedStudy, findings};
pub use ranking::size_and_conditions;

use crate::content::{Language, say};
use crate::support::text::excerpt;

const LONGEST_LABEL: usize = 120;
const LONGEST_STUDY_ID: usize = 60;

/// A user's label within a sentence.
pub fn quoted(label: &str, language: &Language) -> String {
    say!(language, "quoted", text = excerpt(label, LONGEST_LABEL))
}

fn quoted_study(id: &str, language: &Language) -> String {
    say!(language, "quoted", text = excerpt(id, LONGEST_STUDY_ID))
}
