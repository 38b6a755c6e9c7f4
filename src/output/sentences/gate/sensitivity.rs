//! How small a change the gate would have caught, and where it is blind.

use super::name_at_sizes;
use crate::analysis::Group;
use crate::analysis::gate::{Gate, GatedCell, Row};
use crate::content::{Datum, Language, say};
use crate::support::lists::group_by;

/// A pull-request comment has a size limit.
const MOST_NAMED: usize = 200;

/// Of the rows that have not failed, and that [`blind_spots`] does not name.
pub fn catches(gate: &Gate, language: &Language) -> Option<String> {
    let is_sighted = |row: &Row| !row.status.fails() && !row.could_miss_a_doubling();
    let sighted = gate.rows().filter(|row| is_sighted(row));
    let shares = sighted.filter_map(|row| Some((row.detectable?, row)));
    let weakest = shares.max_by(|a, b| a.0.total_cmp(&b.0));
    let (share, row) = weakest.filter(|&(share, _)| share > 0.0)?;
    let scope = match gate.rows().count() {
        1 => "only",
        _ if !gate.rows().all(is_sighted) => "others",
        _ => "all",
    };
    Some(say!(
        language,
        "gate-catches",
        scope,
        share = language.datum_as_text(&Datum::RoughShare(share)),
        cell = super::name_of(row.group, language)
    ))
}

/// A doubling is the worst that can be said of a plain cost, but not of a gain or a signed value.
pub fn is_plain_cost(group: &Group) -> bool {
    group.better().is_lower() && !group.is_signed()
}

/// Names the cells whose pass says little.
pub fn blind_spots(gate: &Gate, language: &Language) -> Option<String> {
    let rows = gate.rows().filter(|row| row.could_miss_a_doubling());
    let blind = Vec::from_iter(rows.map(|row| row.group));
    if blind.is_empty() {
        return None;
    }
    let has_a_blind_row = |cell: &&GatedCell| cell.rows().any(Row::could_miss_a_doubling);
    let cells = gate.cells.iter().filter(has_a_blind_row).count();
    let id = if blind.iter().all(|group| is_plain_cost(group)) {
        "gate-blind-to-doubling"
    } else {
        "gate-blind"
    };
    let names = names_of_blind_spots(&blind, language).join("; ");
    let named = say!(language, id, cells, names);
    let may_be_deterministic = |group: &&Group| {
        let has_a_program = group.cell.programs_by_side().contains(&true);
        has_a_program && !group.measure().is_error && group.histogram.is_constant()
    };
    let advice = if gate.settings.margin >= 1.0 {
        say!(language, "gate-advice-margin")
    } else if blind.iter().any(|group| group.unfinished > 0) {
        say!(language, "gate-advice-cap")
    } else if blind.iter().any(may_be_deterministic) {
        say!(language, "gate-advice-deterministic")
    } else {
        say!(language, "gate-advice-trials")
    };
    Some(format!("{named} {advice}"))
}

fn names_of_blind_spots(blind: &[&Group], language: &Language) -> Vec<String> {
    let mut names = Vec::new();
    let series = group_by(blind.iter().take(MOST_NAMED), |group| {
        (&group.cell.study, group.label(), group.measure_name())
    });
    for mut groups in series.into_values() {
        groups.sort_by_key(|group| group.n());
        let sizes = Vec::from_iter(groups.iter().map(|group| language.grouped(group.n())));
        names.push(name_at_sizes(groups[0], &language.list(&sizes), language));
    }
    if let more @ 1.. = blind.len().saturating_sub(MOST_NAMED) {
        names.push(say!(language, "gate-more-blind", more));
    }
    names
}
