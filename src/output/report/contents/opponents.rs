//! Strategies against opponents, gathered across studies.

use indexmap::IndexSet;

use crate::analysis::{Analysis, Group, StudyData};
use crate::content::{Column, Datum, Exhibit, Language, Table, say};
use crate::game::params::spelled;
use crate::game::{Opponent, Setup};
use crate::support::lists::{evenly, group_by};
use crate::support::words::Words;

const MOST_TABLES: usize = 4;
const MOST_OPPONENTS: usize = 12;

pub fn tables(analysis: &Analysis, language: &Language) -> Vec<Exhibit> {
    let with_opponents = analysis
        .studies
        .iter()
        .filter(|data| data.opponent().is_some());
    let mut tables = Vec::new();
    for studies in group_by(with_opponents, |data| &data.study.game).into_values() {
        let fields = group_by(studies.iter().flat_map(|data| data.groups()), |group| {
            group.n()
        });
        let found: Vec<Exhibit> = fields
            .values()
            .filter_map(|field| table(studies[0], field, language))
            .collect();
        tables.extend(evenly(&found, MOST_TABLES).into_iter().cloned());
    }
    tables
}

/// One label may mean different players in different studies, so the parameters must agree too.
#[derive(PartialEq, Eq, Hash)]
struct Player {
    label: String,
    setup: Setup,
}

fn player_of(group: &Group, kind: &Opponent) -> Player {
    let mut setup = group.cell.setup.clone();
    setup.params.0.remove(kind.key);
    Player {
        label: group.cell.label_without(&[kind.key]),
        setup,
    }
}

fn opponent_of(group: &Group, kind: &Opponent) -> String {
    spelled(group.cell.setup.params.value(kind.key))
}

fn meets_several(games: &[&Group], kind: &Opponent) -> bool {
    let first = opponent_of(games[0], kind);
    games.iter().any(|group| opponent_of(group, kind) != first)
}

fn mean_against(opponent: &str, games: &[&Group], kind: &Opponent) -> Datum {
    match games
        .iter()
        .find(|group| opponent_of(group, kind) == opponent)
    {
        Some(group) => Datum::Checked {
            simulated: group.mean(),
            exact: group.exact_mean(),
        },
        None => Datum::Empty,
    }
}

/// `field` is at one n, and of the game of `study`.
fn table(study: &StudyData, field: &[&Group], language: &Language) -> Option<Exhibit> {
    let kind = study.opponent()?;
    let opponents: IndexSet<String> = field.iter().map(|group| opponent_of(group, kind)).collect();
    if !(2..=MOST_OPPONENTS).contains(&opponents.len()) {
        return None;
    }
    let mut players = group_by(field.iter().copied(), |group| player_of(group, kind));
    players.retain(|_, games| meets_several(games, kind));
    if players.len() < 2 {
        return None;
    }

    let by_label = group_by(players.keys(), |player| &player.label);
    let mut rows = Vec::new();
    for (Player { label, .. }, games) in &players {
        let name = match by_label[label].len() {
            1 => label.clone(),
            _ => say!(
                language,
                "label-of-study",
                label = label,
                study = &games[0].cell.study
            ),
        };
        let mut row = vec![Datum::Text(name)];
        for opponent in &opponents {
            row.push(mean_against(opponent, games, kind));
        }
        rows.push(row);
    }
    let mut columns = vec![language.column("Strategy")];
    columns.extend(opponents.iter().map(|name| Column::named(name)));

    let n = field[0].n();
    let noun = language.singular(&kind.noun);
    let title = say!(
        language,
        "opponents-title",
        unit = language.plural(&study.measure().unit),
        kind = &noun,
        size = language.count_of(n, &study.terms().size),
    );
    let caption = say!(
        language,
        "opponents-caption",
        kind = noun,
        better = study.measure().better.word()
    );
    Some(Exhibit::table(
        &format!("{}-opponents-{n}", study.study.game),
        title,
        caption,
        Table::new(columns, rows),
    ))
}
