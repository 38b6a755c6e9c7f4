//! Puts findings and verdicts into words, by choosing the catalogue's sentence for each.

mod answer;
pub mod checks;
pub mod claims;
pub mod contest;
pub mod gate;
pub mod names;
pub mod points;
mod remarks;
pub mod tuning;

use crate::analysis::StudyData;
use crate::content::{Language, say};
use crate::support::text::excerpt;

/// Of an exact gap or rate in a finding.
const EXACT_DIGITS: usize = 3;
/// A target is shown as its author has typed it.
pub const TARGET_DIGITS: usize = 15;
const LONGEST_LABEL: usize = 120;
const LONGEST_STUDY_ID: usize = 60;

/// A user's label within a sentence.
pub fn quoted(label: &str, language: &Language) -> String {
    say!(language, "quoted", text = excerpt(label, LONGEST_LABEL))
}

fn quoted_study(id: &str, language: &Language) -> String {
    say!(language, "quoted", text = excerpt(id, LONGEST_STUDY_ID))
}

/// `label` is quoted already.
fn of_study(label: String, id: &str, language: &Language) -> String {
    let study = quoted_study(id, language);
    say!(language, "label-of-study", label, study)
}

/// As in `3 confirmed`.
fn count_of_word(count: usize, word: &str, language: &Language) -> String {
    let noun = language.word(word);
    say!(language, "amount", number = count, noun)
}

/// A built-in game's measure in the reader's language, and a user's as it is spelled.
fn measure_name(measure: &str, study: Option<&StudyData>, language: &Language) -> String {
    let mut known = study.iter().flat_map(|study| &study.terms().measures);
    match known.find(|each| each.name == measure).zip(study) {
        Some((known, study)) => language.short_name_of(known, study.game().is_some()),
        None => measure.into(),
    }
}
