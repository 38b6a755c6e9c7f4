//! The jobs of the last submission, as noted in the output folder.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::scheduler::Job;
use super::scripts::Scripts;
use crate::support::files::{self, FileError};
use crate::support::json;
use crate::support::text::shell_line;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    experiment: String,
    shards: u32,
    pub array: Option<Job>,
    pub merge: Option<Job>,
}

impl Record {
    pub fn new(scripts: &Scripts, array: Option<Job>) -> Self {
        Self {
            experiment: scripts.experiment.clone(),
            shards: scripts.shards,
            array,
            merge: None,
        }
    }

    pub fn write(&self, scripts: &Scripts) -> Result<(), FileError> {
        files::write_whole(&path(scripts), json::pretty(self).as_bytes())
    }

    /// The command that ends its jobs, which are on one cluster.
    pub fn cancel_command(&self) -> String {
        let jobs = || self.array.iter().chain(&self.merge);
        let mut words = vec!["scancel".to_owned()];
        words.extend(jobs().next().and_then(Job::cluster_option));
        words.extend(jobs().map(|job| job.id.clone()));
        shell_line(words)
    }
}

fn path(scripts: &Scripts) -> PathBuf {
    scripts.folder().join("submitted")
}

/// An error if the last submission is still at work in any other way, or if Slurm cannot say.
pub fn array_that_lacks_its_merge(scripts: &Scripts) -> Result<Option<Job>, String> {
    let text = fs::read_to_string(path(scripts)).unwrap_or_default();
    let record: Record = serde_json::from_str(&text).unwrap_or_default();
    let is_same_work = record.experiment == scripts.experiment && record.shards == scripts.shards;
    let array_is_active = is_active(record.array.as_ref(), scripts)?;
    let merge_is_active = is_active(record.merge.as_ref(), scripts)?;
    if merge_is_active || (array_is_active && !is_same_work) {
        return Err(format!(
            "the last submission is still queued or running\n\
             help: wait for it, or end it with: {}",
            record.cancel_command()
        ));
    }
    Ok(if array_is_active { record.array } else { None })
}

fn is_active(job: Option<&Job>, scripts: &Scripts) -> Result<bool, String> {
    let Some(job) = job else { return Ok(false) };
    job.is_active().map_err(|complaint| {
        format!(
            "cannot find out whether the last submission is still running: {complaint}\n\
             help: try again when squeue answers; if you know that its jobs have ended, remove {}",
            path(scripts).display()
        )
    })
}
