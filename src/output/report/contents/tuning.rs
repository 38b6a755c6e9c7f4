//! The page of `guesslab tune`.

use super::commands::file_name;
use super::{own_or, searches};
use crate::content::say;
use crate::experiment::{Tuning, TuningPlan};
use crate::output::report::document::{Document, Headline, Provenance, SourceFile};
use crate::output::sentences::tuning as words;
use crate::results::Search;
use crate::tuning::Outcome;

/// `command` gives the command that makes it again from a file of that name.
pub fn of_tunings(
    plan: &TuningPlan,
    outcomes: &[Outcome],
    file: &str,
    command: impl Fn(&str) -> String,
) -> Document<'static> {
    let language = plan.language;
    let title = own_or(&plan.title, say!(language, "tuning-title"));
    let mut document = Document::new(title, Vec::new(), language);
    document.description = plan.description.clone();
    searches::fix_colours(&mut document);
    let (name, text) = (file_name(file), plan.source.clone());
    document.provenance = Some(Provenance {
        command: command(&name),
        files: vec![SourceFile { name, text }],
        needs_programs: plan.programs().next().is_some(),
        ..Provenance::default()
    });
    let found = Vec::from_iter(plan.tunings.iter().zip(outcomes));
    for sizes in found.chunk_by(|(a, _), (b, _)| a.id() == b.id()) {
        let stored = Vec::from_iter(sizes.iter().map(|(tuning, outcome)| outcome.stored(tuning)));
        searches::add_winners(&stored, &mut document);
        for ((tuning, outcome), search) in sizes.iter().zip(&stored) {
            add(tuning, outcome, search, &mut document);
        }
    }
    document
}

fn add(tuning: &Tuning, outcome: &Outcome, search: &Search, document: &mut Document) {
    let language = document.language;
    let title = words::name(tuning, language);
    let is_allowed = !search.winner.is_over_a_limit;
    let mut paragraphs = vec![
        tuning.study.stored.description.clone(),
        words::effects(outcome, tuning, language),
        words::effort(outcome, language),
    ];
    paragraphs.extend(language.say_if(is_allowed, "tuned-paste"));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    let section = searches::add(search, title.clone(), document);
    section.paragraphs = paragraphs;
    if is_allowed {
        section.code = tuning.to_paste(&outcome.winner.values);
    }
    let anchor = section.anchor.clone();
    let headline = |lead, text| Headline {
        lead,
        anchor: anchor.clone(),
        ..Headline::plain(text)
    };
    let lead = say!(language, "page-lead", title = search.heading());
    document.findings.push(Headline {
        is_an_answer: true,
        ..headline(lead, words::winner(outcome, tuning, language))
    });
    for text in words::warnings(outcome, tuning, language) {
        let lead = say!(language, "tuned-warning", search = &title);
        document.findings.push(headline(lead, text));
    }
}
