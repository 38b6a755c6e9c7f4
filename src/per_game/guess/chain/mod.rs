//! The figures and sentences about the inside of a chain, for `guesslab chain` and the extra `chain`.

mod exhibits;
mod extra;
mod sentences;

use self::exhibits::Case;
pub(super) use self::extra::{check_study, exhibits_of_study};
use crate::built_in::guess::mcmc::diagnosis::Diagnosis;
use crate::content::{Language, Page, say};

/// All that is said and shown of a single chain. `name` has the chain's settings.
pub fn page(diagnosis: &Diagnosis, name: &str, language: &Language) -> Page {
    let situation = &diagnosis.situation;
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
        findings: sentences::findings(diagnosis, language),
        exhibits: exhibits::all(&[Case::new("", diagnosis, language)], language),
    }
}
