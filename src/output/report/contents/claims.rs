//! The table of verdicts.

use super::ranking;
use super::tables::results_table;
use crate::analysis::claims::Judgement;
use crate::analysis::trade_off::WORK;
use crate::analysis::{Analysis, Group};
use crate::content::{Datum, Exhibit, Language, Link, Table, TableLayout, say};
use crate::game::MoveQuantity;
use crate::output::report::document::{Document, Item};
use crate::output::report::story::Card;
use crate::output::sentences::claims as words;
use crate::per_game::solve_command;
use crate::results::{
    CellSubject, Claim, FigureRequest, Growth, Quantity, Query, Solve, Statistic, Subject, Verdict,
};
use crate::support::lists::evenly;
use crate::support::text::shell_line;
use crate::support::words::Words;

const ID: &str = "claims";

/// With an `analysis`, claims link to what `document` already shows of it.
pub fn add_section(document: &mut Document, judgements: &[Judgement], analysis: Option<&Analysis>) {
    if judgements.is_empty() {
        return;
    }
    let language = document.language;
    let columns = language.columns(&["Claim", "Verdict", "Claimed", "Measured", "Why"]);
    let rows = judgements.iter().map(|each| row(each, analysis, language));
    let link = |judgement: &Judgement| link(judgement.claim, analysis?, None, document);
    let table = Table {
        layout: TableLayout::Claims,
        links: judgements.iter().map(link).collect(),
        ..Table::new(columns, rows.collect())
    };
    let title = say!(language, "claims-title");
    let exhibit = Exhibit::table(ID, title, say!(language, "claims-caption"), table);
    document.add_section(ID, say!(language, "section-claims"), vec![exhibit]);
}

/// One claim in an article, near the call with that index.
pub fn card(
    judgement: &Judgement,
    anchor: String,
    call: usize,
    analysis: &Analysis,
    document: &Document,
) -> Card {
    let (claim, language) = (judgement.claim, document.language);
    let (evidence, digits) = (judgement.evidence, judgement.digits.as_deref());
    let statement = words::statement(&claim.query, evidence, digits, analysis, language);
    let mut sentences = vec![say!(
        language,
        "claim-against",
        statement,
        claimed = words::claimed(judgement, language)
    )];
    sentences.extend(notes(judgement, language));
    let verdict = language.word(judgement.verdict.word());
    let verdict = say!(language, "column-of-unit", unit = verdict);
    let link = link(claim, analysis, Some(call), document);
    Card {
        anchor,
        verdict: say!(language, "page-lead", title = verdict),
        is_good: is_good(judgement.verdict),
        says: say!(language, "quoted", text = &claim.says),
        source: claim.source.clone(),
        text: sentences.join(" "),
        rows: match link {
            Some(_) => None,
            None => rows_behind(&claim.query, analysis, language),
        },
        link,
    }
}

/// The results that a claim rests on, for a page that has no figure or table of them.
fn rows_behind(query: &Query, analysis: &Analysis, language: &Language) -> Option<Table> {
    let Subject::Cells(cells) = &query.subject else {
        return None;
    };
    let all = analysis.groups().chain(analysis.measure_groups());
    let groups = Vec::from_iter(all.filter(|group| {
        let is_needed = group.measure_name() == cells.measure.as_deref()
            || (cells.per_outcome && group.measure_name().is_none());
        is_needed && query.needs(&group.cell.study, group.label(), group.n())
    }));
    (!groups.is_empty()).then(|| results_table(&groups, false, language).for_a_page())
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
        Subject::Solve(solve) => return commands(solve, &claim.query),
    };
    let distance = |item: &&Item| Some(document.placement(item)?.call.abs_diff(call?));
    let section = document.section_of_study(&cells.study)?;
    let on_the_page = || section.items.iter().filter(|item| document.shows(item));
    let shown = |id: String| on_the_page().find(|item| item.exhibit.id == id);
    let ids = exhibit_ids(claim, cells, analysis).into_iter();
    let item = ids.filter_map(shown).min_by_key(distance)?;
    let text = match document.placement(item) {
        Some(placed) => say!(language, "claim-evidence-numbered", label = &placed.label),
        None => say!(language, "claim-evidence", title = &item.exhibit.title),
    };
    let anchor = item.anchor();
    Some(Link { text, anchor })
}

/// For the first size and the last.
fn commands(solve: &Solve, query: &Query) -> Option<Link> {
    let solver = solve_command(&solve.game)?;
    let mut lines = Vec::new();
    for n in evenly(&query.n, 2) {
        let mut question = solve.question.clone();
        question.n = n.0;
        let arguments = shell_line(solver.arguments_for(&question)?);
        lines.push(format!("guesslab solve {} {arguments}", solve.game));
    }
    let (text, anchor) = (lines.join("; "), String::new());
    Some(Link { text, anchor })
}

/// Of the figures and tables that show what was measured, the best first.
fn exhibit_ids(claim: &Claim, cells: &CellSubject, analysis: &Analysis) -> Vec<String> {
    if let Some(of_move) = cells.of_move {
        let figure = match of_move.quantity {
            MoveQuantity::Shrink | MoveQuantity::TypicalShrink => "shrink",
            _ => "by-move",
        };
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

fn row(judgement: &Judgement, analysis: Option<&Analysis>, language: &Language) -> Vec<Datum> {
    let claim = judgement.claim;
    let measured = words::measured(judgement.evidence, judgement.digits.as_deref(), language);
    vec![
        Datum::noted(with_source(claim), claim.id.clone()),
        Datum::Verdict {
            word: language.word(judgement.verdict.word()),
            is_good: is_good(judgement.verdict),
        },
        Datum::text(words::claimed(judgement, language)),
        Datum::noted(measured, words::subject(&claim.query, analysis, language)),
        Datum::text(notes(judgement, language).join(" ")),
    ]
}

fn notes(judgement: &Judgement, language: &Language) -> Vec<String> {
    let mut notes = Vec::new();
    if !judgement.is_as_expected() {
        let verdict = language.word(judgement.claim.expect.word());
        notes.push(say!(language, "claim-expected", verdict));
    }
    notes.extend(judgement.doubt().map(|doubt| words::doubt(doubt, language)));
    let has_negative_base = judgement.evidence.is_some_and(|it| it.has_negative_base);
    notes.extend(language.say_if(has_negative_base, "ratio-to-negative"));
    if !judgement.claim.why.is_empty() {
        notes.push(judgement.claim.why.clone());
    }
    notes
}
