//! A file in a program's command may be its input or its output. If one changes, the program starts
//! again, until that has happened so often that it must be the program's own doing.

use std::collections::HashMap;
use std::path::PathBuf;

use super::error::RunError;
use super::finished::Finished;
use super::options::{Event, RunOptions};
use crate::experiment::{ExperimentFile, Plan};
use crate::game::Registry;
use crate::game::program::Program;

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
    let mut restarts = Restarts::default();
    loop {
        match super::play(plan, &options) {
            Ok(mut finished) => {
                finished.record.file = file.name();
                return Ok(finished);
            }
            Err(error) => restarts.allow(error, &mut options)?,
        }
        *plan = file.plan(registry).map_err(RunError::Replanning)?;
        restarts.mark_outputs(plan.programs());
    }
}

/// How often each file has changed.
#[derive(Default)]
pub struct Restarts(HashMap<PathBuf, u32>);

impl Restarts {
    /// Gives `error` back unless starting again may get past it.
    pub fn allow(&mut self, error: RunError, options: &mut RunOptions) -> Result<(), RunError> {
        let RunError::Changed {
            error: change,
            may_be_output: true,
        } = error
        else {
            return Err(error);
        };
        let count = self.0.entry(change.path.clone()).or_default();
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
        options.is_fresh = false;
        Ok(())
    }

    /// For the programs of a new plan.
    pub fn mark_outputs<'a>(&self, programs: impl Iterator<Item = &'a Program>) {
        for watched in programs.flat_map(|program| &program.files) {
            let changes = self.0.get(&watched.path).copied().unwrap_or(0);
            if changes >= CHANGES_OF_AN_OUTPUT {
                watched.mark_as_output();
            }
        }
    }
}
