//! Strategies against opponents, gathered across studies.

use std::collections::HashSet;

use super::capitalised;
use crate::analysis::{Analysis, Group, evenly, grouped_in_order};
use crate::content::exhibit::{Datum, Exhibit, Table};
use crate::game::About;
use crate::game::params::spelled;

const MOST_TABLES: usize = 4;
const MOST_OPPONENTS: usize = 12;

pub fn tables(analysis: &Analysis) -> Vec<Exhibit> {
    let mut tables = Vec::new();
    for about in analysis.registry.games().map(|game| game.about()) {
        let groups = analysis
            .groups()
            .filter(|group| about.opponent.is_some() && group.cell.setup.game == about.name);
        let fields = grouped_in_order(groups.map(|group| (group.n(), group)));
        let found: Vec<Exhibit> = fields
            .iter()
            .filter_map(|(n, field)| table(about, *n, field))
            .collect();
        tables.extend(evenly(&found, MOST_TABLES).into_iter().cloned());
    }
    tables
}

fn table(about: &About, n: u64, field: &[&Group]) -> Option<Exhibit> {
    let (key, noun) = about.opponent?;
    let opponent = |group: &Group| spelled(group.cell.setup.params.value(key));
    let opponents: Vec<String> = grouped_in_order(field.iter().map(|group| (opponent(group), ())))
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    if !(2..=MOST_OPPONENTS).contains(&opponents.len()) {
        return None;
    }
    // One label may mean different players in different studies, so the parameters must agree too.
    let player = |group: &Group| {
        let mut setup = group.cell.setup.clone();
        setup.params.0.remove(key);
        (group.cell.label_without(Some(key)), setup)
    };
    let mut players = grouped_in_order(field.iter().map(|&group| (player(group), group)));
    players.retain(|(_, games)| {
        games
            .iter()
            .any(|group| opponent(group) != opponent(games[0]))
    });
    let labels = grouped_in_order(players.iter().map(|((label, _), _)| (label, ())));
    let repeated: HashSet<&String> = labels
        .iter()
        .filter(|(_, uses)| uses.len() > 1)
        .map(|(label, _)| *label)
        .collect();
    let row = |((label, _), games): &((String, _), Vec<&Group>)| {
        let against = |name: &String| games.iter().find(|group| opponent(group) == *name);
        let cells = opponents.iter().map(|name| {
            against(name).map_or(Datum::Empty, |group| {
                Datum::Checked(group.mean(), group.exact_mean())
            })
        });
        let name = if repeated.contains(label) {
            format!("{label} (study {})", games[0].cell.study)
        } else {
            label.clone()
        };
        [Datum::Text(name)].into_iter().chain(cells).collect()
    };
    (players.len() > 1).then(|| {
        Exhibit::table(
            &format!("{}-opponents-{n}", about.name),
            format!("{} against each {noun}, with {}", capitalised(about.outcome), about.sized(n)),
            format!("Simulated means with 95% intervals. Read down a column for the best reply to a {noun}, and along a row for a strategy's weak spot."),
            Table::new(["Strategy".to_owned()].into_iter().chain(opponents.iter().cloned()), players.iter().map(row).collect()),
        )
    })
}
