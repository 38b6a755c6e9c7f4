//! Parts of a run that different machines play, and putting them together again.

mod file;
mod merge;
mod submission;

pub use file::ShardFile;
pub use merge::merge;
pub use submission::Submission;

use crate::experiment::{Budget, Plan};
use crate::support::input::InputError;
use crate::support::json;
use crate::support::rng::StreamKey;

pub fn refuse_precision(plan: &Plan) -> Result<(), InputError> {
    match plan
        .cells
        .iter()
        .find(|cell| matches!(cell.budget, Budget::Precision { .. }))
    {
        Some(cell) => Err(InputError::in_key(
            "precision",
            format!(
                "`precision` cannot be split into shards, and {} has one",
                cell.name()
            ),
            "no shard sees enough trials to know when to stop: set `trials`, or pass --trials",
        )),
        None => Ok(()),
    }
}

/// Names the experiment with its article, its overrides, its scripts and its games' data.
fn fingerprint(plan: &Plan) -> String {
    let mut files = Vec::new();
    for cell in &plan.cells {
        files.push(cell.files(|program| &program.portable_fingerprint));
    }
    files.dedup();
    StreamKey::named(&json::compact(&(
        &plan.outline.source,
        &plan.outline.report,
        plan.outline.overrides,
        files,
    )))
    .hex()
}
