//! The gate's verdict and its grounds.

mod sensitivity;

pub use self::sensitivity::blind_spots;
use self::sensitivity::{catches, is_plain_cost};
use super::{claims, count_of_word, quoted, quoted_study};
use crate::analysis::Group;
use crate::analysis::claims::Judgement;
use crate::analysis::gate::{Gate, GatedCell, OldSide, Outcome, Row, Status, TestKind};
use crate::content::{Language, say};
use crate::game::Direction;
use crate::stats::significance::widening_for;
use crate::support::json;
use crate::support::lists::group_by;
use crate::support::words::Words;

/// So many failures get a sentence each, and so many gains, and so many drifts.
const MOST_TOLD: usize = 3;

/// The verdict in a word or two, with a sign, and whether it is good news.
pub fn heading(gate: &Gate, language: &Language) -> (String, Option<bool>) {
    let (id, is_good) = match gate.outcome() {
        _ if gate.old_side == OldSide::Replaced => ("gate-heading-updated", None),
        Outcome::Passed => ("gate-heading-passed", Some(true)),
        Outcome::Failed => ("gate-heading-failed", Some(false)),
        Outcome::TooFewTrials => ("gate-heading-too-few-trials", Some(false)),
    };
    (say!(language, id), is_good)
}

/// The verdict, what has changed and by how much, what to do, and then how far to trust it.
pub fn summary(gate: &Gate, language: &Language) -> Vec<String> {
    let id = match gate.outcome() {
        _ if gate.old_side == OldSide::Replaced => "gate-replaced",
        Outcome::Passed => "gate-passed",
        Outcome::Failed if gate.cells.is_empty() => "gate-failed-on-nothing",
        Outcome::Failed if gate.fails_on_cells() => "gate-failed",
        Outcome::Failed => "gate-failed-on-claim",
        Outcome::TooFewTrials => "gate-too-few-trials",
    };
    let (cells, counts) = (gate.cells.len(), counts(&gate.cells, language));
    let mut sentences = vec![say!(language, id, cells, counts)];
    sentences.extend(changes(gate, language));
    sentences.extend(reminders(gate, language));
    if gate.old_side != OldSide::Replaced {
        sentences.extend(advice(gate, language));
        sentences.extend(method(gate, language));
    }
    sentences
}

/// A sentence on each of the worst failures, and on each of the greatest gains.
fn changes(gate: &Gate, language: &Language) -> Vec<String> {
    let rows = gate.worst_first();
    let failed = rows.iter().filter(|row| row.status.fails());
    let improved = rows.iter().filter(|row| row.status == Status::Improved);
    let told = failed.take(MOST_TOLD).chain(improved.rev().take(MOST_TOLD));
    told.map(|row| change(row, language)).collect()
}

fn change(row: &Row, language: &Language) -> String {
    let cell = name_of(row.group, language);
    let grounds = grounds(row, language).join("; ");
    let is_about_shares =
        |kind: &TestKind| matches!(kind, TestKind::Missing | TestKind::Unfinished);
    let (id, old, new) = match (row.means(), row.status.fails()) {
        ([Some(old), Some(new)], false) => ("gate-gain", old, new),
        ([Some(old), Some(new)], true) if !row.failed.iter().all(is_about_shares) => {
            ("gate-failure-with-means", old, new)
        }
        _ => return say!(language, "gate-failure", cell, notes = grounds),
    };
    let change = row.change().map(|change| language.share(&change));
    let change = change.map(|change| say!(language, "gate-change", change));
    say!(
        language,
        id,
        cell,
        notes = grounds,
        old = language.estimate(&old),
        new = language.amount(&new, &row.group.measure().unit),
        change = change.unwrap_or_default(),
    )
}

/// The means that are surely worse than in the first baseline, the worst first.
fn drifts(gate: &Gate, language: &Language) -> Vec<String> {
    let widening = widening_for(gate.rows().count());
    let with_drift = |row| Some((Row::sure_drift_for_the_worse(row, widening)?, row));
    let mut drifted = Vec::from_iter(gate.rows().filter_map(with_drift));
    drifted.sort_by(|a, b| b.0.total_cmp(&a.0));
    let sentence = |(_, row): &(f64, &Row)| {
        Some(say!(
            language,
            "gate-drift",
            cell = name_of(row.group, language),
            better = row.group.better().word(),
            change = language.share(&row.change_since_the_first()?)
        ))
    };
    Vec::from_iter(drifted.iter().take(MOST_TOLD).filter_map(sentence))
}

/// What a user should hear of even if the gate passes.
pub fn reminders(gate: &Gate, language: &Language) -> Vec<String> {
    let mut sentences = drifts(gate, language);
    let has_a_gain = gate.rows().any(|row| row.status == Status::Improved);
    if has_a_gain && gate.old_side == OldSide::Baseline {
        let passed = gate.outcome() == Outcome::Passed;
        sentences.push(say!(language, "gate-keep-the-gain", passed));
    }
    sentences
}

fn advice(gate: &Gate, language: &Language) -> Vec<String> {
    let mut sentences = Vec::new();
    if !gate.has_overlap() {
        sentences.push(say!(language, "gate-no-overlap"));
    }
    sentences.extend(failed_measures(gate, language));
    let is_a_worse_lead = |row: &Row| row.status == Status::Regressed && row.group.is_lead();
    if gate.rows().any(is_a_worse_lead) {
        sentences.push(say!(language, "gate-better-opponent"));
    }
    sentences.extend(changes_without_a_direction(gate, language));
    let unexpected = gate.judgements.iter().filter(|one| !one.is_as_expected());
    sentences.extend(unexpected.map(|judgement| unexpected_verdict(judgement, language)));
    sentences.extend(blind_spots(gate, language));
    sentences.extend(catches(gate, language));
    let most_needed = gate.rows().filter_map(|row| row.trials_needed).max();
    if let (Some(detect), Some(trials)) = (gate.settings.detect, most_needed) {
        sentences.push(say!(
            language,
            "gate-trials-needed",
            share = language.percent(detect),
            trials = trials.to_string()
        ));
    }
    sentences
}

fn method(gate: &Gate, language: &Language) -> Vec<String> {
    let mut sentences = Vec::new();
    let is_identical = |cell: &&GatedCell| {
        let mut compared = cell.rows().filter(|row| row.old.is_some()).peekable();
        compared.peek().is_some() && compared.all(Row::is_identical)
    };
    let identical = gate.cells.iter().filter(is_identical);
    if let OldSide::Revision(name) = &gate.old_side {
        sentences.push(say!(language, "gate-against", revision = name));
        let of_programs =
            identical.filter(|cell| cell.outcome.group.cell.programs_by_side().contains(&true));
        let names = Vec::from_iter(of_programs.map(|cell| name_of(cell.outcome.group, language)));
        if let Some(first) = names.first() {
            sentences.push(say!(
                language,
                "gate-same-as-the-revision",
                cell = first,
                alone = names.len() == 1,
                others = names.len() - 1
            ));
        }
    } else if gate.has_overlap() && identical.count() == gate.cells.len() {
        sentences.push(say!(language, "gate-identical"));
    }
    let stopped = gate.cells.iter().filter(|cell| cell.has_stopped_early());
    if let cells @ 1.. = stopped.clone().count() {
        let played = stopped.filter_map(|cell| cell.outcome.new);
        let games: u64 = played.map(|new| new.trials).sum();
        let sentence = say!(language, "gate-stopped-early", cells, games);
        sentences.push(sentence);
    }
    if gate.tests > 0 {
        sentences.push(say!(
            language,
            "gate-false-alarms",
            tests = gate.tests,
            alpha = language.percent(gate.settings.alpha),
            margin = language.percent(gate.settings.margin),
        ));
    }
    let mut old_groups = gate.rows().filter_map(|row| row.old);
    if old_groups.any(|old| old.histogram.min() < 0.0) {
        sentences.push(say!(language, "gate-signed-shares"));
    }
    sentences
}

/// `2 regressed and 5 ok`.
pub fn counts<'a>(
    cells: impl IntoIterator<Item = &'a GatedCell<'a>>,
    language: &Language,
) -> String {
    let mut counts = Vec::new();
    for (status, cells) in group_by(cells, |cell| cell.status()) {
        counts.push(count_of_word(cells.len(), status.word(), language));
    }
    language.list(&counts)
}

/// Without them, a reader would look for the cause in the outcomes.
fn failed_measures(gate: &Gate, language: &Language) -> Vec<String> {
    let measures = gate.cells.iter().flat_map(|cell| &cell.measures);
    let failed = measures.filter(|row| row.status.fails());
    let mut sentences = Vec::new();
    for ((name, id), rows) in group_by(failed, |row| match row.status {
        Status::Missing => (&row.group.measure().name, "gate-measure-missing"),
        _ => (&row.group.measure().name, "gate-measure-failed"),
    }) {
        let measure = quoted(name, language);
        sentences.push(say!(language, id, measure, cells = rows.len()));
    }
    sentences
}

/// Names the key with which such a change could count as a gain.
fn changes_without_a_direction(gate: &Gate, language: &Language) -> Vec<String> {
    let is_a_change = |kind: &TestKind| matches!(kind, TestKind::Mean | TestKind::Shape);
    let changed = gate.rows().filter(|row| row.failed.iter().any(is_a_change));
    let unstated = changed.filter(|row| row.group.better() == Direction::Unstated);
    let sentence = |measure: Option<&str>| match measure {
        None => say!(language, "gate-unstated-outcome"),
        Some(name) => say!(
            language,
            "gate-unstated-measure",
            measure = quoted(name, language),
            name = json::compact(&name)
        ),
    };
    let by_measure = group_by(unstated, |row| row.group.measure_name());
    by_measure.into_keys().map(sentence).collect()
}

fn unexpected_verdict(judgement: &Judgement, language: &Language) -> String {
    let sentence = say!(
        language,
        "gate-unexpected-verdict",
        id = &judgement.claim.id,
        verdict = language.word(judgement.verdict.word()),
        expected = language.word(judgement.claim.expect.word()),
    );
    match judgement.doubt() {
        Some(doubt) => format!("{sentence} {}", claims::doubt(doubt, language)),
        None => sentence,
    }
}

pub fn name_of(group: &Group, language: &Language) -> String {
    name_at_sizes(group, &language.grouped(group.n()), language)
}

fn name_at_sizes(group: &Group, sizes: &str, language: &Language) -> String {
    let mut strategy = quoted(group.label(), language);
    if group.measure_name().is_some() {
        let name = language.short_name_of(group.measure(), group.is_built_in());
        strategy = say!(language, "measure-of", measure = name, strategy);
    }
    say!(
        language,
        "cell-in-study",
        strategy,
        n = sizes,
        study = quoted_study(&group.cell.study, language)
    )
}

/// Why it fails.
fn grounds(row: &Row, language: &Language) -> Vec<String> {
    let better = row.group.better().word();
    let mut notes = Vec::new();
    for kind in &row.failed {
        notes.push(match kind {
            TestKind::Mean => say!(language, "note-mean", better),
            TestKind::Shape => say!(language, "note-shape", better),
            TestKind::Missing => {
                let [old, new] = row.missing_shares().map(|share| language.percent(share));
                say!(language, "note-missing-values", old, new)
            }
            TestKind::Unfinished => say!(language, "note-unfinished"),
            TestKind::Exact => say!(language, "note-exact"),
        });
    }
    if row.status == Status::Missing {
        notes.push(say!(language, "note-missing"));
    }
    notes
}

/// Why it has its status, and what else a reader should know.
pub fn notes(row: &Row, language: &Language) -> Vec<String> {
    let mut notes = grounds(row, language);
    if let Some(trials) = row.trials_needed {
        notes.push(say!(language, "note-trials", trials = trials.to_string()));
    }
    if row.could_miss_a_doubling() {
        let doubling = is_plain_cost(row.group);
        notes.push(say!(language, "note-blind", doubling));
    }
    if row.is_deterministic() {
        notes.push(say!(language, "note-deterministic"));
    }
    if let Some(change) = row.change_since_the_first() {
        let change = language.share(&change);
        notes.push(say!(language, "note-drift", change));
    }
    for change in row.changed_parameters() {
        notes.push(say!(language, "note-changed", change));
    }
    notes
}
