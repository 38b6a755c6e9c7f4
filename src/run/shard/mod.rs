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
    let mut cells = plan.cells.iter();
    let Some(cell) = cells.find(|cell| matches!(cell.budget, Budget::Precision { .. })) else {
        return Ok(());
    };
    let name = cell.name();
    let problem = format!("`precision` cannot be split into shards, and {name} has one");
    let help = "no shard sees enough trials to know when to stop: set `trials`, or pass --trials";
    Err(InputError::in_key("precision", problem, help))
}

/// Names the experiment with its article, its overrides, its scripts and its games' data.
fn fingerprint(plan: &Plan) -> String {
    let mut files = Vec::new();
    for cell in &plan.cells {
        files.push(cell.files(|program| &program.portable_fingerprint));
    }
    files.dedup();
    let outline = &plan.outline;
    let content = (&outline.source, &outline.report, outline.overrides, files);
    StreamKey::named(&json::compact(&content)).hex()
}
