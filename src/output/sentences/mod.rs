//! Puts findings and verdicts into words, by choosing the catalogue's sentence for each.

mod answer;
pub mod checks;
pub mod claims;
pub mod contest;
pub mod gate;
pub mod names;
pub mod points;
pub mod tuning;

use crate::analysis::StudyData;
use crate::content::{Language, say};
use crate::support::text::excerpt;

/// Of an exact gap or rate in a finding.
const EXACT_DIGITS: usize = 3;
const LONGEST_LABEL: usize = 120;
const LONGEST_STUDY_ID: usize = 60;

/// A user's label within a sentence.
pub fn quoted(label: &str, language: &Language) -> String {
    say!(language, "quoted", text = excerpt(label, LONGEST_LABEL))
}

fn quoted_study(id: &str, language: &Language) -> String {
    say!(language, "quoted", text = excerpt(id, LONGEST_STUDY_ID))
}

/// A built-in game's measure in the reader's language, and a user's as it is spelled.
pub fn measure_name(measure: &str, study: &StudyData, language: &Language) -> String {
    let known = study
        .terms()
        .measures
        .iter()
        .find(|each| each.name == measure);
    known.map_or(measure.into(), |known| {
        language.short_name_of(known, study.game().is_some())
    })
}
