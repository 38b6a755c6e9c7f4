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
use super::tables::Ids;
use crate::support::input::{Fields, InputError, Result};

/// One for each table and n. What is valid but surprising is added to `warnings`.
pub fn read_all(
    file: &Fields,
    around: &Surroundings,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Tuning>> {
    let mut ids = Ids::new("tunings");
    let mut all = Vec::new();
    for node in file.items("tune") {
        let tunings = table::read(node, around, warnings)?;
        ids.claim(tunings[0].id(), node)?;
        all.extend(tunings);
    }
    Ok(all)
}
