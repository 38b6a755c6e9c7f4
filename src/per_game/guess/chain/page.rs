//! All that is said and shown of a single chain.

use super::exhibits::{self, Case};
use super::sentences::{findings, moment};
use crate::built_in::guess::mcmc::diagnosis::Diagnosis;
use crate::content::{Language, Page, say};

/// `name` has the chain's settings.
pub fn page(diagnosis: &Diagnosis, name: &str, language: &Language) -> Page {
    let situation = &diagnosis.situation;
    let case = Case {
        chain: String::new(),
        moment: moment(situation, language),
        diagnosis,
    };
    Page {
        title: say!(language, "chain-title"),
        description: say!(
            language,
            "chain-description",
            chain = name,
            n = situation.settings.n,
            answers = situation.answers.len(),
            answered = !situation.answers.is_empty(),
            low = situation.interval.low,
            high = situation.interval.high,
        ),
        findings: findings(diagnosis, language),
        exhibits: exhibits::all(&[case], language),
    }
}
