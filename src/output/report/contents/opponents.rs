//! Strategies against opponents, gathered across studies.

use indexmap::IndexMap;
use serde_json::Value;

use super::captions::with_study;
use crate::analysis::{Analysis, Group, StudyData};
use crate::content::{Column, Datum, Exhibit, Language, Table, say};
use crate::game::{Opponent, Setup};
use crate::support::lists::{evenly, group_by};

const MOST_TABLES: usize = 4;
const MOST_OPPONENTS: usize = 12;

pub fn tables(analysis: &Analysis, language: &Language) -> Vec<Exhibit> {
    let has_opponents = |data: &&StudyData| data.opponent().is_some() && !data.study.round_robin;
    let with_opponents = analysis.studies.iter().filter(has_opponents);
    let mut tables = Vec::new();
    for studies in group_by(with_opponents, |data| &data.study.game).into_values() {
        let groups = studies.iter().flat_map(|data| data.groups());
        let fields = group_by(groups, |group| group.n()).into_values();
        let found = Vec::from_iter(fields.filter_map(|field| table(&studies, &field, language)));
        tables.extend(evenly(&found, MOST_TABLES).into_iter().cloned());
    }
    tables
}

/// One label may mean different players in different studies, so the parameters must agree too.
fn player_of(group: &Group, kind: &Opponent) -> (String, Setup) {
    let mut setup = group.cell.setup.clone();
    setup.params.edit().remove(kind.key);
    (group.cell.label_without(&[kind.key]), setup)
}

fn opponent_of<'a>(group: &Group<'a>, kind: &Opponent) -> &'a Value {
    group.cell.setup.params.value(kind.key)
}

fn meets_several(games: &[&Group], kind: &Opponent) -> bool {
    let first = opponent_of(games[0], kind);
    games.iter().any(|group| opponent_of(group, kind) != first)
}

fn mean_against(opponent: &Value, games: &[&Group], kind: &Opponent) -> Datum {
    match games.iter().find(|it| opponent_of(it, kind) == opponent) {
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
            && let Some(study) = studies.iter().find(|it| it.study.id == group.cell.study)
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

    let by_label = group_by(players.keys(), |player| &player.0);
    let mut rows = Vec::new();
    for ((label, _), games) in &players {
        let name = match by_label[label].len() {
            1 => label.clone(),
            _ => with_study(label, games[0], language),
        };
        let mut row = vec![Datum::Text(name)];
        row.extend(opponents.keys().map(|each| mean_against(each, games, kind)));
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
    let better = study.measure().better.word();
    let caption = say!(language, "opponents-caption", kind = noun, better);
    let id = format!("{}-opponents-{n}", study.study.game);
    let table = Table::new(columns, rows);
    Some(Exhibit::table(&id, title, caption, table))
}
