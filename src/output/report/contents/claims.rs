//! The table of verdicts.

use super::ranking;
use crate::analysis::claims::Judgement;
use crate::analysis::trade_off::WORK;
use crate::analysis::{Analysis, Group};
use crate::content::{Datum, Exhibit, Language, Link, Table, TableLayout, say};
use crate::game::MoveQuantity;
use crate::output::report::document::{Document, Item};
use crate::output::sentences::claims as words;
use crate::per_game::solve_command;
use crate::results::{
    CellSubject, Claim, FigureRequest, Growth, Quantity, Solve, Statistic, Subject, Verdict,
};
use crate::support::text::shell_line;
use crate::support::words::Words;

const ID: &str = "claims";

/// With an `analysis`, claims link to what `document` already shows of it.
pub fn add_section(document: &mut Document, judgements: &[Judgement], analysis: Option<&Analysis>) {
    if judgements.is_empty() {
        return;
    }
    let language = document.language;
    let exhibit = Exhibit::table(
        ID,
        say!(language, "claims-title"),
        say!(language, "claims-caption"),
        table(judgements, analysis, None, document),
    );
    document.add_section(ID, say!(language, "section-claims"), vec![exhibit]);
}

/// The table of all claims, if the page has it.
pub fn table_in<'d>(document: &'d Document) -> Option<&'d Item> {
    let item = document.sections.last()?.items.first()?;
    (item.exhibit.id == ID && document.shows(item)).then_some(item)
}

/// One claim for the article's call with that index. Its readers have no use for the claim's id.
pub fn alone(
    judgement: &Judgement,
    call: usize,
    analysis: &Analysis,
    document: &Document,
) -> Table {
    let mut table = table(
        std::slice::from_ref(judgement),
        Some(analysis),
        Some(call),
        document,
    );
    table.rows[0][0] = Datum::Text(with_source(judgement.claim));
    table
}

fn table(
    judgements: &[Judgement],
    analysis: Option<&Analysis>,
    call: Option<usize>,
    document: &Document,
) -> Table {
    let language = document.language;
    let columns = language.columns(&["Claim", "Verdict", "Claimed", "Measured", "Why"]);
    let mut rows = Vec::new();
    let mut links = Vec::new();
    for judgement in judgements {
        rows.push(row(judgement, language));
        links.push(analysis.and_then(|analysis| link(judgement.claim, analysis, call, document)));
    }
    Table {
        layout: TableLayout::Claims,
        links,
        ..Table::new(columns, rows)
    }
}

/// To where a reader can check what was measured: the best place, or the one nearest to a `call`.
fn link(
    claim: &Claim,
    analysis: &Analysis,
    call: Option<usize>,
    document: &Document,
) -> Option<Link> {
    let language = document.language;
    let cells = match &claim.query.subject {
        Subject::Cells(cells) => cells,
        Subject::Solve(_) if claim.query.growth.is_some() => return None,
        Subject::Solve(solve) => return command(solve),
    };
    let distance = |item: &&Item| Some(document.placement(item)?.call.abs_diff(call?));
    let item = evidence(claim, cells, analysis, document)
        .into_iter()
        .min_by_key(distance)?;
    let text = match document.placement(item) {
        Some(placement) => say!(
            language,
            "claim-evidence-numbered",
            label = &placement.label
        ),
        None => say!(language, "claim-evidence", title = &item.exhibit.title),
    };
    Some(Link {
        text,
        anchor: item.anchor(),
    })
}

fn command(solve: &Solve) -> Option<Link> {
    let solver = solve_command(&solve.game)?;
    let arguments = shell_line(solver.arguments_for(&solve.question)?);
    Some(Link {
        text: format!("guesslab solve {} {arguments}", solve.game),
        anchor: String::new(),
    })
}

/// The figures and tables on the page that show what was measured, the best first.
fn evidence<'d>(
    claim: &Claim,
    cells: &CellSubject,
    analysis: &Analysis,
    document: &'d Document,
) -> Vec<&'d Item> {
    let Some(section) = document.section_of_study(&cells.study) else {
        return Vec::new();
    };
    let on_the_page = || section.items.iter().filter(|item| document.shows(item));
    exhibit_ids(claim, cells, analysis)
        .iter()
        .filter_map(|id| on_the_page().find(|item| item.exhibit.id == *id))
        .collect()
}

fn exhibit_ids(claim: &Claim, cells: &CellSubject, analysis: &Analysis) -> Vec<String> {
    if let Some(of_move) = cells.of_move {
        let is_a_factor = matches!(
            of_move.quantity,
            MoveQuantity::Shrink | MoveQuantity::TypicalShrink
        );
        let figure = if is_a_factor { "shrink" } else { "by-move" };
        return vec!["moves".into(), figure.into()];
    }
    let mut ids = Vec::new();
    if claim.query.growth == Some(Growth::Exponent) && cells.measure.as_deref() == Some(WORK) {
        ids.push("work-growth".into());
    }
    for request in &analysis.results.outline.figures {
        let is_drawn = |n| request.n.is_empty() || request.n.contains(n);
        if shows(request, cells) && claim.query.n.iter().all(is_drawn) {
            ids.push(request.id.clone());
        }
    }
    let (means, table) = match &cells.measure {
        Some(measure) => (format!("{measure}-means"), "measures".into()),
        None => ("means".into(), "results".into()),
    };
    if claim.query.growth.is_some() {
        ids.extend([means, table]);
    } else if cells.statistic == Statistic::Mean {
        ids.extend([table, means]);
        if is_ranked(claim, cells, analysis) {
            ids.push("ranking".into());
        }
    } else {
        ids.push(table);
    }
    ids
}

/// Whether the study's ranking is sure to have the claim's cell.
fn is_ranked(claim: &Claim, cells: &CellSubject, analysis: &Analysis) -> bool {
    let Some(data) = analysis.study(&cells.study, None) else {
        return false;
    };
    let is_its_size = |group: &Group| claim.query.n.iter().all(|n| n.0 == group.n());
    cells.measure.is_none()
        && data.variants.len() <= ranking::MOST_ROWS
        && data.groups().all(is_its_size)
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

pub fn is_good(verdict: Verdict) -> Option<bool> {
    match verdict {
        Verdict::Confirmed => Some(true),
        Verdict::Refuted => Some(false),
        Verdict::Inconclusive => None,
    }
}

fn with_source(claim: &Claim) -> String {
    if claim.source.is_empty() {
        claim.says.clone()
    } else {
        format!("{}: {}", claim.source, claim.says)
    }
}

fn row(judgement: &Judgement, language: &Language) -> Vec<Datum> {
    let claim = judgement.claim;
    vec![
        Datum::Noted {
            text: with_source(claim),
            note: claim.id.clone(),
        },
        Datum::Verdict {
            word: language.word(judgement.verdict.word()),
            is_good: is_good(judgement.verdict),
        },
        Datum::text(words::claimed(judgement, language)),
        Datum::Noted {
            text: words::measured(judgement.evidence, language),
            note: words::subject(&claim.query, language),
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
