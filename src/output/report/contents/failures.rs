//! The strategies that were disqualified.

use crate::content::{Datum, Exhibit, Language, Table, say};
use crate::results::Failure;
use crate::support::lists::group_by;

/// One for each strategy at fault, for a leaderboard with so many `columns`, which has the label
/// second and notes last.
pub fn rows(failures: &[&Failure], columns: usize, language: &Language) -> Vec<Vec<Datum>> {
    let mut rows = Vec::new();
    for failure in first_of_each(failures) {
        let mut row = vec![Datum::Empty; columns];
        row[1] = Datum::text(failure.disqualified());
        row[columns - 1] = why(failure, language);
        rows.push(row);
    }
    rows
}

/// In a game for two, one strategy fails in many cells.
fn first_of_each<'a>(failures: &[&'a Failure]) -> Vec<&'a Failure> {
    let by_culprit = group_by(failures, |failure| (&failure.study, failure.disqualified()));
    by_culprit.into_values().map(|own| *own[0]).collect()
}

fn why(failure: &Failure, language: &Language) -> Datum {
    let n = failure.n;
    let text = match failure.trial.map(|trial| trial.to_string()) {
        Some(trial) => say!(language, "disqualified-in-trial", n, trial),
        None => say!(language, "disqualified-at", n),
    };
    Datum::noted(text, failure.reason.clone())
}

/// For those that no leaderboard has.
pub fn table(failures: &[&Failure], language: &Language) -> Option<Exhibit> {
    let mut rows = Vec::new();
    for failure in first_of_each(failures) {
        let names = [&failure.study, failure.disqualified()].map(Datum::text);
        rows.push([&names[..], &[why(failure, language)]].concat());
    }
    let table = Table::new(language.columns(&["Study", "Strategy", "Why"]), rows);
    let title = say!(language, "disqualified-title");
    let caption = say!(language, "disqualified-caption");
    (!failures.is_empty()).then(|| Exhibit::table("disqualified", title, caption, table))
}
