//! Strategies against opponents, gathered across studies.

use indexmap::IndexMap;
use serde_json::Value;

use crate::analysis::{Analysis, Group, StudyData};
use crate::content::{Column, Datum, Exhibit, Language, Table, say};
use crate::game::{Opponent, Setup};
use crate::support::lists::{evenly, group_by};

const MOST_TABLES: usize = 4;
const MOST_OPPONENTS: usize = 12;

pub fn tables(analysis: &Analysis, language: &Language) -> Vec<Exhibit> {
    let with_opponents = analysis
        .studies
        .iter()
        .filter(|data| data.opponent().is_some() && !data.study.round_robin);
    let mut tables = Vec::new();
    for studies in group_by(with_opponents, |data| &data.study.game).into_values() {
        let fields = group_by(studies.iter().flat_map(|data| data.groups()), |group| {
            group.n()
        });
        let found: Vec<Exhibit> = fields
            .values()
            .filter_map(|field| table(&studies, field, language))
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
    setup.params.edit().remove(kind.key);
    Player {
        label: group.cell.label_without(&[kind.key]),
        setup,
    }
}

fn opponent_of<'a>(group: &Group<'a>, kind: &Opponent) -> &'a Value {
    group.cell.setup.params.value(kind.key)
}

fn meets_several(games: &[&Group], kind: &Opponent) -> bool {
    let first = opponent_of(games[0], kind);
    games.iter().any(|group| opponent_of(group, kind) != first)
}

fn mean_against(opponent: &Value, games: &[&Group], kind: &Opponent) -> Datum {
    match games
        .iter()
        .find(|group| opponent_of(group, kind) == opponent)
    {
        Some(group) => Datum::checked(group.mean().sample(), group.mean().exact()),
        None => Datum::Empty,
    }
}

/// Each with the name that its first study gives it.
fn opponents_in<'a>(
    field: &[&Group<'a>],
    studies: &[&StudyData],
    kind: &Opponent,
) -> IndexMap<&'a Value, String> {
    let mut opponents = IndexMap::new();
    for group in field {
        let value = opponent_of(group, kind);
        if !opponents.contains_key(value)
            && let Some(study) = studies
                .iter()
                .find(|data| data.study.id == group.cell.study)
        {
            opponents.insert(value, study.condition_of(group, kind.key));
        }
    }
    opponents
}

/// `field` is at one n, and of the `studies`, which have one game.
fn table(studies: &[&StudyData], field: &[&Group], language: &Language) -> Option<Exhibit> {
    let study = studies[0];
    let kind = study.opponent()?;
    let opponents = opponents_in(field, studies, kind);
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
        for opponent in opponents.keys() {
            row.push(mean_against(opponent, games, kind));
        }
        rows.push(row);
    }
    let mut columns = vec![language.column("Strategy")];
    columns.extend(opponents.values().map(|name| Column::named(name)));

    let n = field[0].n();
    let noun = language.singular(&kind.noun);
    let title = say!(
        language,
        "opponents-title",
        unit = language.name_of(study.measure()),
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
