//! A file in a program's command may be its input or its output. If one changes, the program starts
//! again, until that has happened so often that it must be the program's own doing.

use std::collections::HashMap;
use std::path::PathBuf;

use super::error::RunError;
use super::finished::Finished;
use super::options::{Event, RunOptions};
use crate::experiment::{ExperimentFile, Plan};
use crate::game::Registry;

/// An edit and its undoing are two.
const CHANGES_OF_AN_OUTPUT: u32 = 3;
const TAKEN_FOR_OUTPUT: &str = "it keeps changing, so it is taken for the program's own output. \
                                If the program reads it, list it in `depends`";

/// Plays `plan`, which was made from `file` and is made anew for each fresh start.
pub fn run(
    file: &ExperimentFile,
    plan: &mut Plan,
    registry: &Registry,
    mut options: RunOptions,
) -> Result<Finished, RunError> {
    let mut changes = HashMap::<PathBuf, u32>::new();
    loop {
        let change = match super::play(plan, &options) {
            Ok(mut finished) => {
                finished.record.file = file.name();
                return Ok(finished);
            }
            Err(RunError::Changed {
                error,
                may_be_output: true,
            }) => error,
            Err(error) => return Err(error),
        };
        let count = changes.entry(change.path.clone()).or_default();
        *count += 1;
        let sequel = if *count < CHANGES_OF_AN_OUTPUT {
            "starting its cells again"
        } else {
            TAKEN_FOR_OUTPUT
        };
        options.tell(Event::Warning(&format!(
            "{} {}; {sequel}",
            change.path.display(),
            change.problem
        )));

        *plan = file.plan(registry).map_err(RunError::Replanning)?;
        for watched in plan.programs().flat_map(|program| &program.files) {
            if changes
                .get(&watched.path)
                .is_some_and(|&count| count >= CHANGES_OF_AN_OUTPUT)
            {
                watched.mark_as_output();
            }
        }
        options.is_fresh = false;
    }
}
