//! The gate's verdict and its grounds.

use super::{claims, quoted, quoted_study};
use crate::analysis::Group;
use crate::analysis::gate::{Gate, GatedCell, Outcome, Row, Status, TestKind};
use crate::content::{Language, say};
use crate::game::Direction;
use crate::support::json;
use crate::support::lists::group_by;
use crate::support::words::Words;

/// A pull-request comment has a size limit.
const MOST_NAMED: usize = 200;

pub fn summary(gate: &Gate, language: &Language) -> Vec<String> {
    let id = match gate.outcome() {
        Outcome::Passed => "gate-passed",
        Outcome::Failed if gate.cells.is_empty() => "gate-failed-on-nothing",
        Outcome::Failed if gate.fails_on_cells() => "gate-failed",
        Outcome::Failed => "gate-failed-on-claim",
        Outcome::TooFewTrials => "gate-too-few-trials",
    };
    let mut sentences = vec![say!(
        language,
        id,
        cells = gate.cells.len(),
        counts = counts(&gate.cells, language)
    )];
    if !gate.has_overlap() {
        sentences.push(say!(language, "gate-no-overlap"));
    }
    sentences.extend(failed_measures(gate, language));
    if gate
        .rows()
        .any(|row| row.status == Status::Regressed && row.group.is_lead())
    {
        sentences.push(say!(language, "gate-better-opponent"));
    }
    sentences.extend(changes_without_a_direction(gate, language));
    sentences.extend(blind_spots(gate, language));
    sentences.extend(unexpected_verdicts(gate, language));
    let most_needed = gate.rows().filter_map(|row| row.trials_needed).max();
    if let (Some(detect), Some(trials)) = (gate.settings.detect, most_needed) {
        sentences.push(say!(
            language,
            "gate-trials-needed",
            share = language.percent(detect),
            trials = trials.to_string()
        ));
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
        counts.push(say!(
            language,
            "amount",
            number = cells.len(),
            noun = language.word(status.word())
        ));
    }
    language.list(&counts)
}

/// Without them, a reader would look for the cause in the outcomes.
fn failed_measures(gate: &Gate, language: &Language) -> Vec<String> {
    let failed = gate
        .cells
        .iter()
        .flat_map(|cell| &cell.measures)
        .filter(|row| row.status.fails());
    let mut sentences = Vec::new();
    for ((name, is_missing), rows) in group_by(failed, |row| {
        (&row.group.measure().name, row.status == Status::Missing)
    }) {
        let id = if is_missing {
            "gate-measure-missing"
        } else {
            "gate-measure-failed"
        };
        sentences.push(say!(
            language,
            id,
            measure = quoted(name, language),
            cells = rows.len()
        ));
    }
    sentences
}

/// Names the key with which such a change could count as a gain.
fn changes_without_a_direction(gate: &Gate, language: &Language) -> Vec<String> {
    let has_changed = |row: &&Row| {
        row.failed
            .iter()
            .any(|kind| matches!(kind, TestKind::Mean | TestKind::Shape))
    };
    let changed = gate
        .rows()
        .filter(has_changed)
        .filter(|row| row.group.better() == Direction::Unstated);
    let sentence = |measure: Option<&str>| match measure {
        None => say!(language, "gate-unstated-outcome"),
        Some(name) => say!(
            language,
            "gate-unstated-measure",
            measure = quoted(name, language),
            name = json::compact(&name)
        ),
    };
    group_by(changed, |row| row.group.measure_name())
        .into_keys()
        .map(sentence)
        .collect()
}

fn unexpected_verdicts(gate: &Gate, language: &Language) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for judgement in gate
        .judgements
        .iter()
        .filter(|judgement| !judgement.is_as_expected())
    {
        let mut paragraph = say!(
            language,
            "gate-unexpected-verdict",
            id = &judgement.claim.id,
            verdict = language.word(judgement.verdict.word()),
            expected = language.word(judgement.claim.expect.word()),
        );
        if let Some(doubt) = judgement.doubt() {
            paragraph = format!("{paragraph} {}", claims::doubt(doubt, language));
        }
        paragraphs.push(paragraph);
    }
    paragraphs
}

/// A doubling is the worst that can be said of a plain cost, but not of a gain or a signed value.
fn is_plain_cost(group: &Group) -> bool {
    group.better().is_lower() && !group.is_signed()
}

/// Names the cells whose pass says little.
pub fn blind_spots(gate: &Gate, language: &Language) -> Option<String> {
    let blind: Vec<&Group> = gate
        .rows()
        .filter(|row| row.could_miss_a_doubling())
        .map(|row| row.group)
        .collect();
    if blind.is_empty() {
        return None;
    }
    let cells = gate
        .cells
        .iter()
        .filter(|cell| cell.rows().any(Row::could_miss_a_doubling))
        .count();
    let id = if blind.iter().all(|group| is_plain_cost(group)) {
        "gate-blind-to-doubling"
    } else {
        "gate-blind"
    };
    let named = say!(
        language,
        id,
        cells = cells,
        names = names_of_blind_spots(&blind, language).join("; ")
    );
    let advice = if gate.settings.margin >= 1.0 {
        say!(language, "gate-advice-margin")
    } else if blind.iter().any(|group| group.unfinished > 0) {
        say!(language, "gate-advice-cap")
    } else if blind
        .iter()
        .any(|group| group.cell.programs_by_side().contains(&true) && !group.measure().is_error)
    {
        say!(language, "gate-advice-deterministic")
    } else {
        say!(language, "gate-advice-trials")
    };
    Some(format!("{named} {advice}"))
}

pub fn name_of(group: &Group, language: &Language) -> String {
    name_at_sizes(group, &language.grouped(group.n()), language)
}

fn name_at_sizes(group: &Group, sizes: &str, language: &Language) -> String {
    let mut strategy = quoted(group.label(), language);
    if let Some(measure) = group.measure_name() {
        strategy = say!(
            language,
            "measure-of",
            measure = measure,
            strategy = strategy
        );
    }
    let study = quoted_study(&group.cell.study, language);
    say!(
        language,
        "cell-in-study",
        strategy = strategy,
        n = sizes,
        study = study
    )
}

fn names_of_blind_spots(blind: &[&Group], language: &Language) -> Vec<String> {
    let mut names = Vec::new();
    let series = group_by(blind.iter().take(MOST_NAMED), |group| {
        (&group.cell.study, group.label(), group.measure_name())
    });
    for mut groups in series.into_values() {
        groups.sort_by_key(|group| group.n());
        let sizes: Vec<String> = groups
            .iter()
            .map(|group| language.grouped(group.n()))
            .collect();
        names.push(name_at_sizes(groups[0], &language.list(&sizes), language));
    }
    if blind.len() > MOST_NAMED {
        names.push(say!(
            language,
            "gate-more-blind",
            more = blind.len() - MOST_NAMED
        ));
    }
    names
}

/// Why it has its status, and what else a reader should know.
pub fn notes(row: &Row, language: &Language) -> Vec<String> {
    let better = row.group.better().word();
    let mut notes = Vec::new();
    for kind in &row.failed {
        notes.push(match kind {
            TestKind::Mean => say!(language, "note-mean", better = better),
            TestKind::Shape => say!(language, "note-shape", better = better),
            TestKind::Missing => {
                let [old, new] = row.missing_shares().map(|share| language.percent(share));
                say!(language, "note-missing-values", old = old, new = new)
            }
            TestKind::Unfinished => say!(language, "note-unfinished"),
            TestKind::Exact => say!(language, "note-exact"),
        });
    }
    if row.status == Status::Missing {
        notes.push(say!(language, "note-missing"));
    }
    if let Some(trials) = row.trials_needed {
        notes.push(say!(language, "note-trials", trials = trials.to_string()));
    }
    if row.could_miss_a_doubling() {
        notes.push(say!(
            language,
            "note-blind",
            doubling = is_plain_cost(row.group)
        ));
    }
    if row.is_deterministic() {
        notes.push(say!(language, "note-deterministic"));
    }
    for change in row.changed_parameters() {
        notes.push(say!(language, "note-changed", change = change));
    }
    notes
}
