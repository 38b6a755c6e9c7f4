//! A round robin's ranking, and its table of everyone against everyone.

use std::collections::HashMap;

use super::axes::mean_name;
use super::failures;
use super::ranking::spelled_ranks;
use crate::analysis::StudyData;
use crate::analysis::round_robin::{self, Entrant, Pairing, RoundRobin};
use crate::content::{
    Column, Datum, Exhibit, Heat, HeatColumn, HeatRow, Language, Plot, Table, say,
};
use crate::game::Side;
use crate::output::sentences::contest::{MOST_COMPARED, setting_of};
use crate::output::sentences::quoted;
use crate::results::Statistic;
use crate::support::lists::evenly;

const COLUMNS: [&str; 10] = [
    "Rank",
    "Strategy",
    "n",
    "Lead",
    "Possible ranks",
    "Wins",
    "Draws",
    "Losses",
    "Difference",
    "Notes",
];
const PLACE_OF_N: usize = 2;
const PLACE_OF_POSSIBLE_RANKS: usize = 4;
const MOST_TABLES: usize = 4;
const MOST_IN_A_HEAT_MAP: usize = 40;
const MOST_LETTERS_ACROSS: usize = 40;

pub fn leaderboard(data: &StudyData, language: &Language) -> Exhibit {
    let rankings = round_robin::of_study(data);
    let mut rows = Vec::new();
    for ranking in &rankings {
        rows.extend(rows_of(ranking, language));
    }
    for mut row in failures::rows(&data.failures, COLUMNS.len(), language) {
        // The notes of so wide a table may be out of sight.
        row[PLACE_OF_POSSIBLE_RANKS] = Datum::text(say!(language, "round-robin-disqualified"));
        rows.push(row);
    }
    let mut title = say!(language, "round-robin-title");
    if let [only] = &rankings[..] {
        rows.iter_mut()
            .for_each(|row| row[PLACE_OF_N] = Datum::Empty);
        title = say!(
            language,
            "title-with-size",
            what = title,
            size = setting_of(only, language)
        );
    }
    let mut caption = vec![say!(language, "round-robin-caption")];
    if let Some(label) = &data.study.versus {
        caption.push(say!(
            language,
            "leaderboard-versus",
            strategy = quoted(label, language),
            everywhere = rankings.iter().all(|ranking| ranking.has_its_versus),
        ));
    }
    if rankings
        .iter()
        .any(|ranking| ranking.entrants.len() <= MOST_COMPARED)
    {
        caption.push(say!(language, "leaderboard-possible-ranks"));
    }
    let table = Table::new(language.columns(&COLUMNS), rows);
    Exhibit::table("leaderboard", title, caption.join(" "), table)
}

fn rows_of(ranking: &RoundRobin, language: &Language) -> Vec<Vec<Datum>> {
    let possible = (ranking.entrants.len() <= MOST_COMPARED).then(|| ranking.possible_ranks());
    let mut rows = Vec::new();
    for (place, entrant) in ranking.entrants.iter().enumerate() {
        let mut row = vec![
            Datum::Count(entrant.rank as u64),
            Datum::text(ranking.full_label(place)),
            Datum::Count(ranking.sample().n()),
            Datum::Estimate(entrant.mean),
        ];
        let ranks = possible.as_ref().map(|all| spelled_ranks(&all[place]));
        row.push(ranks.unwrap_or(Datum::Empty));
        row.extend(Statistic::RESULTS.map(|result| Datum::Share(ranking.share(entrant, result))));
        let is_compared = ranking.study.study.versus.is_some() && place != ranking.against;
        let difference = is_compared.then(|| ranking.difference(place));
        row.push(Datum::or_empty(difference, Datum::Estimate));
        let note =
            is_irreproducible(entrant).then(|| say!(language, "leaderboard-is-irreproducible"));
        row.push(Datum::or_empty(note, Datum::Text));
        rows.push(row);
    }
    rows
}

/// A sound program fails to repeat a game only against an unsound one.
fn is_irreproducible(entrant: &Entrant) -> bool {
    let mut groups = entrant.pairings.iter().map(|pairing| pairing.as_player);
    groups
        .all(|group| group.is_irreproducible && group.cell.programs_by_side()[Side::Player.index()])
}

pub fn pairings(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let rankings = round_robin::of_study(data);
    let mut exhibits = Vec::new();
    for ranking in evenly(&rankings, MOST_TABLES) {
        let grid = Grid::of(ranking);
        let suffix = match rankings.len() {
            1 => String::new(),
            _ => format!("-{}", ranking.sample().n()),
        };
        let what = say!(language, "pairings-title");
        let title = say!(
            language,
            "title-with-size",
            what = what,
            size = setting_of(ranking, language)
        );
        if grid.labels.len() <= MOST_IN_A_HEAT_MAP {
            let caption = say!(language, "pairings-heat-caption");
            let plot = Plot::Heat(grid.heat(data, language));
            exhibits.push(Exhibit::figure(
                &format!("pairings{suffix}"),
                title.clone(),
                caption,
                plot,
            ));
        }
        let caption = say!(language, "pairings-table-caption");
        let id = format!("pairings-table{suffix}");
        exhibits.push(Exhibit::table(&id, title, caption, grid.table(language)));
    }
    exhibits
}

/// From the best entrant down, and its opponents in the same order.
struct Grid<'r, 'a> {
    labels: Vec<&'r str>,
    rows: Vec<Vec<Option<&'r Pairing<'a>>>>,
    ranking: &'r RoundRobin<'a>,
}

impl<'r, 'a> Grid<'r, 'a> {
    fn of(ranking: &'r RoundRobin<'a>) -> Self {
        let labels = Vec::from_iter(ranking.entrants.iter().map(|each| each.label.as_str()));
        let mut rows = Vec::new();
        for entrant in &ranking.entrants {
            let mut by_opponent = HashMap::new();
            for pairing in &entrant.pairings {
                by_opponent.insert(pairing.opponent.as_str(), pairing);
            }
            rows.push(
                labels
                    .iter()
                    .map(|&label| by_opponent.remove(label))
                    .collect(),
            );
        }
        Self {
            labels,
            rows,
            ranking,
        }
    }

    /// Those of the rows, and those of the columns. Where labels would not fit side by side, the
    /// rows are numbered, and the columns have only the numbers.
    fn names(&self) -> (Vec<String>, Vec<String>) {
        let longest = self.labels.iter().map(|label| label.chars().count()).max();
        if longest.unwrap_or(0) * self.labels.len() <= MOST_LETTERS_ACROSS {
            let labels = Vec::from_iter(self.labels.iter().map(|&label| label.to_owned()));
            return (labels.clone(), labels);
        }
        let numbered = (1..).zip(&self.labels);
        numbered
            .map(|(number, label)| (format!("{number}. {label}"), format!("{number}.")))
            .unzip()
    }

    fn heat(&self, data: &StudyData, language: &Language) -> Heat {
        let lead = |pairing: &Pairing<'a>| {
            pairing
                .exact_lead()
                .unwrap_or_else(|| self.ranking.simulated_lead(pairing))
        };
        let (of_rows, of_columns) = self.names();
        let mut rows = Vec::new();
        for (name, row) in of_rows.into_iter().zip(&self.rows) {
            rows.push(HeatRow {
                name,
                cells: row.iter().map(|cell| cell.map(lead)).collect(),
            });
        }
        Heat {
            x_label: say!(language, "axis-opponent"),
            y_label: say!(language, "axis-player"),
            value_label: mean_name(data, language),
            columns: of_columns.iter().map(HeatColumn::plain).collect(),
            rows,
            marked: None,
        }
    }

    fn table(&self, language: &Language) -> Table {
        let checked = |pairing: &Pairing<'a>| Datum::Checked {
            simulated: self.ranking.simulated_lead(pairing),
            exact: pairing.exact_lead(),
        };
        let (of_rows, of_columns) = self.names();
        let mut rows = Vec::new();
        for (label, cells) in of_rows.iter().zip(&self.rows) {
            let mut row = vec![Datum::text(label)];
            row.extend(cells.iter().map(|cell| cell.map_or(Datum::Empty, checked)));
            rows.push(row);
        }
        let mut columns = vec![language.column("Strategy")];
        columns.extend(of_columns.iter().map(|label| Column::named(label)));
        Table::new(columns, rows)
    }
}
