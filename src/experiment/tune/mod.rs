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
pub use self::table::{KEYS, Surroundings};
pub use self::tuning::{Tuning, TuningPlan};
use super::tables::{Ids, items};
use crate::support::input::{Fields, InputError};

/// One for each table and n. What is valid but surprising is added to `warnings`.
pub fn read_all(
    file: &Fields,
    around: &Surroundings,
    warnings: &mut Vec<InputError>,
) -> Result<Vec<Tuning>, InputError> {
    let mut ids = Ids::new("tunings");
    let mut all = Vec::new();
    for node in items(file, "tune") {
        let tunings = table::read(node, around, warnings)?;
        ids.claim(tunings[0].id(), node)?;
        all.extend(tunings);
    }
    Ok(all)
}
