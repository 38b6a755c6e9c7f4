//! An experiment as it was handed to a cluster, whose tasks may start days later.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::fingerprint;
use crate::experiment::Plan;
use crate::results::TextFile;
use crate::run::Attempt;
use crate::run::workspace::build_id;
use crate::support::files::{self, FileError};

#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub source: String,
    /// Its article and its template.
    pub texts: Vec<TextFile>,
    /// Its fingerprint.
    pub experiment: String,
    build: String,
    /// Its tasks resume the work of this attempt, and of no other.
    pub attempt: Attempt,
}

impl Submission {
    pub fn of(plan: &Plan) -> Self {
        Self {
            source: plan.outline.source.clone(),
            texts: plan.outline.report.files().cloned().collect(),
            experiment: fingerprint(plan),
            build: build_id().into(),
            attempt: Attempt::after(Attempt::default()),
        }
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        files::read_json(path, "a whole submission", "submit again")
    }

    /// The text is kept, but programs cannot be, so a change of one is an error.
    pub fn ensure_same(&self, plan: &Plan, file: &Path) -> Result<(), FileError> {
        let change = if self.build != build_id() {
            "guesslab itself has been rebuilt"
        } else if self.experiment == fingerprint(plan) {
            return Ok(());
        } else if plan.programs().next().is_some() {
            "a strategy's program has changed"
        } else {
            "a game's data has changed"
        };
        let help = "restore it or keep it, and submit again";
        let problem = format!("{change} since this was submitted");
        Err(FileError::new(file, problem, help))
    }
}
