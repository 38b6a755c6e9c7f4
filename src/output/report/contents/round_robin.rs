//! A round robin's table of everyone against everyone.

use std::collections::HashMap;

use super::axes::{mean_name, with_mark_of_simulation};
use crate::analysis::StudyData;
use crate::analysis::ranking::{Pairing, Ranking};
use crate::content::{
    Colouring, Column, Datum, Exhibit, Heat, HeatColumn, HeatRow, Language, Plot, Table, say,
};
use crate::output::sentences::names::size_and_conditions_of;
use crate::support::lists::evenly;

const MOST_TABLES: usize = 4;
const MOST_IN_A_HEAT_MAP: usize = 40;
const MOST_LETTERS_ACROSS: usize = 40;

pub fn pairings(data: &StudyData, language: &Language) -> Vec<Exhibit> {
    let rankings = Ranking::all(data);
    let mut exhibits = Vec::new();
    for ranking in evenly(&rankings, MOST_TABLES) {
        let grid = Grid::of(ranking);
        let suffix = match rankings.len() {
            1 => String::new(),
            _ => format!("-{}", ranking.best().group.n()),
        };
        let what = say!(language, "pairings-title");
        let title = say!(
            language,
            "title-with-size",
            what = what,
            sized = true,
            size = size_and_conditions_of(ranking, language)
        );
        if grid.labels.len() <= MOST_IN_A_HEAT_MAP {
            let heat = grid.heat(data, language);
            let caption =
                with_mark_of_simulation(say!(language, "pairings-heat-caption"), &heat, language);
            let plot = Plot::Heat(heat);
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
    labels: Vec<String>,
    rows: Vec<Vec<Option<&'r Pairing<'a>>>>,
    ranking: &'r Ranking<'a>,
}

impl<'r, 'a> Grid<'r, 'a> {
    fn of(ranking: &'r Ranking<'a>) -> Self {
        let labels = Vec::from_iter(
            ranking
                .entries
                .iter()
                .map(|each| ranking.study.player_of(each.group)),
        );
        let mut rows = Vec::new();
        for entrant in &ranking.entries {
            let mut by_opponent = HashMap::new();
            for pairing in &entrant.pairings {
                by_opponent.insert(pairing.opponent.as_str(), pairing);
            }
            rows.push(
                labels
                    .iter()
                    .map(|label| by_opponent.remove(label.as_str()))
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
            return (self.labels.clone(), self.labels.clone());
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
                .unwrap_or_else(|| pairing.simulated_lead(self.ranking.study))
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
            colouring: Colouring::AroundZero,
        }
    }

    fn table(&self, language: &Language) -> Table {
        let checked = |pairing: &Pairing<'a>| {
            Datum::checked(
                pairing.simulated_lead(self.ranking.study),
                pairing.exact_lead(),
            )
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
