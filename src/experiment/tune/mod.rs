//! `[[tune]]` tables: a strategy, and the values among which to look for its best setting.

mod hyperparameter;
mod limits;
mod paste;
mod range;
mod search;
mod table;
mod tuning;

pub use self::hyperparameter::Hyperparameter;
pub use self::range::KEYS as RANGE_KEYS;
pub use self::table::KEYS;
pub use self::tuning::{Tuning, TuningPlan};
use super::surroundings::Surroundings;
use super::tables::read_with_ids;
use crate::support::input::{Fields, InputError, Result};

/// One for each table and n. What is valid but surprising is added to `warnings`.
pub fn read_all(
    file: &Fields,
    around: &Surroundings,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Tuning>> {
    let id_of: fn(&Vec<Tuning>) -> &str = |tunings| tunings[0].id();
    let read = |node| table::read(node, around, warnings);
    let by_table = read_with_ids(file.items("tune"), "tunings", id_of, read)?;
    Ok(by_table.into_iter().flatten().collect())
}
