//! The table of verdicts.

use crate::analysis::claims::Judgement;
use crate::content::{Datum, Exhibit, Language, Table, TableLayout, say};
use crate::output::report::document::Document;
use crate::output::sentences::claims as words;
use crate::results::Verdict;
use crate::support::words::Words;

pub fn add_section(document: &mut Document, judgements: &[Judgement]) {
    if judgements.is_empty() {
        return;
    }
    let language = document.language;
    let columns = language.columns(&["Claim", "Verdict", "Claimed", "Measured", "Why"]);
    let rows = judgements
        .iter()
        .map(|judgement| row(judgement, language))
        .collect();
    let table = Table {
        layout: TableLayout::Claims,
        ..Table::new(columns, rows)
    };
    let exhibit = Exhibit::table(
        "claims",
        say!(language, "claims-title"),
        say!(language, "claims-caption"),
        table,
    );
    document.add_section("claims", say!(language, "section-claims"), vec![exhibit]);
}

fn row(judgement: &Judgement, language: &Language) -> Vec<Datum> {
    let claim = judgement.claim;
    let says = if claim.source.is_empty() {
        claim.says.clone()
    } else {
        format!("{}: {}", claim.source, claim.says)
    };
    let is_good = match judgement.verdict {
        Verdict::Confirmed => Some(true),
        Verdict::Refuted => Some(false),
        Verdict::Inconclusive => None,
    };
    vec![
        Datum::Noted {
            text: says,
            note: claim.id.clone(),
        },
        Datum::Verdict {
            word: language.word(judgement.verdict.word()),
            is_good,
        },
        Datum::text(words::claimed(judgement, language)),
        Datum::Noted {
            text: words::measured(judgement.evidence, language),
            note: words::subject(claim, language),
        },
        Datum::text(notes(judgement, language).join(" ")),
    ]
}

fn notes(judgement: &Judgement, language: &Language) -> Vec<String> {
    let mut notes = Vec::new();
    if !judgement.is_as_expected() {
        notes.push(say!(
            language,
            "claim-expected",
            verdict = language.word(judgement.claim.expect.word())
        ));
    }
    if let Some(doubt) = judgement.doubt() {
        notes.push(words::doubt(doubt, language));
    }
    if judgement
        .evidence
        .is_some_and(|evidence| evidence.has_negative_base)
    {
        notes.push(say!(language, "ratio-to-negative"));
    }
    if !judgement.claim.why.is_empty() {
        notes.push(judgement.claim.why.clone());
    }
    notes
}
