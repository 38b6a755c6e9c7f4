//! How small a change the gate would have caught, and where it is blind.

use super::name_at_sizes;
use crate::analysis::Group;
use crate::analysis::gate::{Gate, Row};
use crate::content::{Datum, Language, say};
use crate::support::lists::group_by;

/// A pull-request comment has a size limit.
const MOST_NAMED: usize = 200;

/// Of the rows that have not failed, and that [`blind_spots`] does not name.
pub fn catches(gate: &Gate, language: &Language) -> Option<String> {
    let is_sighted = |row: &&Row| !row.status.fails() && !row.could_miss_a_doubling();
    let sighted = gate.rows().filter(is_sighted);
    let weakest = sighted
        .filter_map(|row| Some((row.detectable?, row)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let (share, row) = weakest.filter(|&(share, _)| share > 0.0)?;
    let has_others = gate
        .rows()
        .any(|row| row.status.fails() || row.could_miss_a_doubling());
    let scope = match gate.rows().count() {
        1 => "only",
        _ if has_others => "others",
        _ => "all",
    };
    Some(say!(
        language,
        "gate-catches",
        scope = scope,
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
    } else if blind.iter().any(|group| {
        group.cell.programs_by_side().contains(&true)
            && !group.measure().is_error
            && group.histogram.is_constant()
    }) {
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
