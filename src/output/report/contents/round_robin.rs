//! A round robin's table of everyone against everyone.

use std::collections::HashMap;

use super::captions::{about_simulated_cells, with_size};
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
        let size = size_and_conditions_of(ranking, language);
        let title = with_size(say!(language, "pairings-title"), size, language);
        if grid.rows.len() <= MOST_IN_A_HEAT_MAP {
            let heat = grid.heat(data, language);
            let mut caption = vec![say!(language, "pairings-heat-caption")];
            caption.extend(about_simulated_cells(&heat, language));
            let (id, plot) = (format!("pairings{suffix}"), Plot::Heat(heat));
            exhibits.push(Exhibit::figure(&id, title.clone(), caption.join(" "), plot));
        }
        let caption = say!(language, "pairings-table-caption");
        let id = format!("pairings-table{suffix}");
        let table = grid.table(data, language);
        exhibits.push(Exhibit::table(&id, title, caption, table));
    }
    exhibits
}

/// From the best entrant down, and its opponents in the same order.
struct Grid<'r, 'a> {
    columns: Vec<String>,
    /// Each with its name.
    rows: Vec<(String, Vec<Option<&'r Pairing<'a>>>)>,
}

impl<'r, 'a> Grid<'r, 'a> {
    /// Where labels would not fit side by side, the rows are numbered, and the columns have only the
    /// numbers.
    fn of(ranking: &'r Ranking<'a>) -> Self {
        let entrants = ranking.entries.iter();
        let labels = Vec::from_iter(entrants.map(|each| ranking.study.player_of(each.group)));
        let longest = labels.iter().map(|label| label.chars().count()).max();
        let do_labels_fit = longest.unwrap_or(0) * labels.len() <= MOST_LETTERS_ACROSS;
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        for ((number, label), entrant) in (1..).zip(&labels).zip(&ranking.entries) {
            let (of_row, of_column) = match do_labels_fit {
                true => (label.clone(), label.clone()),
                false => (format!("{number}. {label}"), format!("{number}.")),
            };
            let pairings = entrant.pairings.iter().map(|each| (&each.opponent, each));
            let mut by_opponent: HashMap<_, _> = pairings.collect();
            let cells = labels.iter().map(|label| by_opponent.remove(label));
            rows.push((of_row, cells.collect()));
            columns.push(of_column);
        }
        Self { columns, rows }
    }

    fn heat(&self, data: &StudyData<'a>, language: &Language) -> Heat {
        let lead = |it: &Pairing<'a>| it.exact_lead().unwrap_or_else(|| it.simulated_lead(data));
        let rows = self.rows.iter().map(|(name, cells)| HeatRow {
            name: name.clone(),
            cells: cells.iter().map(|cell| cell.map(lead)).collect(),
        });
        Heat {
            x_label: say!(language, "axis-opponent"),
            y_label: say!(language, "axis-player"),
            value_label: language.mean_of(data.measure()),
            columns: self.columns.iter().map(HeatColumn::plain).collect(),
            rows: rows.collect(),
            marked: None,
            colouring: Colouring::AroundZero,
        }
    }

    fn table(&self, data: &StudyData<'a>, language: &Language) -> Table {
        let checked = |it: &Pairing<'a>| Datum::checked(it.simulated_lead(data), it.exact_lead());
        let mut rows = Vec::new();
        for (name, cells) in &self.rows {
            let mut row = vec![Datum::text(name)];
            row.extend(cells.iter().map(|cell| cell.map_or(Datum::Empty, checked)));
            rows.push(row);
        }
        let mut columns = vec![language.column("Strategy")];
        columns.extend(self.columns.iter().map(|name| Column::named(name)));
        Table::new(columns, rows)
    }
}
