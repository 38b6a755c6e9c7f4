//! The table of verdicts.

use crate::analysis::Analysis;
use crate::analysis::claims::Judgement;
use crate::content::{Datum, Exhibit, Language, Link, Table, TableLayout, say};
use crate::output::report::document::{Document, Item, Prominence};
use crate::output::sentences::claims as words;
use crate::results::{CellSubject, Claim, FigureRequest, Quantity, Subject, Verdict};
use crate::support::words::Words;

/// With an `analysis`, claims link to what `document` already shows of it.
pub fn add_section(document: &mut Document, judgements: &[Judgement], analysis: Option<&Analysis>) {
    if judgements.is_empty() {
        return;
    }
    let language = document.language;
    let columns = language.columns(&["Claim", "Verdict", "Claimed", "Measured", "Why"]);
    let mut rows = Vec::new();
    let mut links = Vec::new();
    for judgement in judgements {
        rows.push(row(judgement, language));
        let evidence = analysis.and_then(|analysis| evidence(judgement.claim, analysis, document));
        links.push(evidence.map(|item| Link {
            text: say!(language, "claim-evidence", title = &item.exhibit.title),
            anchor: item.anchor(),
        }));
    }
    let table = Table {
        layout: TableLayout::Claims,
        links,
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

/// The figure or table that shows what was measured. An exact value from `solve` has none.
fn evidence<'d>(claim: &Claim, analysis: &Analysis, document: &'d Document) -> Option<&'d Item> {
    let Subject::Cells(cells) = &claim.subject else {
        return None;
    };
    let section = document.section_of_study(&cells.study)?;
    let mut ids = Vec::new();
    for request in &analysis.results.outline.figures {
        if shows(request, cells) {
            ids.push(request.id.clone());
        }
    }
    match &cells.measure {
        Some(measure) if claim.growth.is_some() => ids.push(format!("{measure}-means")),
        None if claim.growth.is_some() => ids.push("means".into()),
        _ => {}
    }
    ids.push(
        if cells.measure.is_some() {
            "measures"
        } else {
            "results"
        }
        .into(),
    );
    let on_the_page = || {
        section
            .items
            .iter()
            .filter(|item| item.prominence != Prominence::Repeated)
    };
    ids.iter()
        .find_map(|id| on_the_page().find(|item| item.exhibit.id == *id))
}

fn shows(request: &FigureRequest, cells: &CellSubject) -> bool {
    let has_statistic = match request.quantity {
        Quantity::Statistic(statistic) => statistic == cells.statistic,
        Quantity::Distribution => cells.relative_to.is_none(),
        Quantity::Time => false,
    };
    let mut labels = [&cells.label].into_iter().chain(&cells.relative_to);
    has_statistic
        && request.study == cells.study
        && request.measure == cells.measure
        && labels.all(|label| request.labels.contains(label))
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
