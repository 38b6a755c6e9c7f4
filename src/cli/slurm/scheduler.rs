//! Talking to Slurm: `sbatch` and `squeue`.

use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::cli::context::Error;
use crate::support::files::FileError;
use crate::support::text::shell_line;

/// A job in any other state may still write its files.
const FINAL_STATES: [&str; 11] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "SPECIAL_EXIT",
    "TIMEOUT",
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub id: String,
    /// Set if it did not simply go to the local one.
    pub cluster: Option<String>,
}

impl Job {
    /// From `123` or `123;cluster`.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (id, cluster) = match text.split_once(';') {
            Some((id, cluster)) => (id, Some(cluster.into())),
            None => (text, None),
        };
        if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(Self {
            id: id.into(),
            cluster,
        })
    }

    fn cluster_option(&self) -> Option<String> {
        self.cluster
            .as_ref()
            .map(|cluster| format!("--clusters={cluster}"))
    }

    /// With `after`, it starts when that job has ended, well or badly. `help` is shown if sbatch
    /// refuses it. The script has the `options` too, but there any `SBATCH_*` variable would beat them.
    pub fn submit(
        script: &Path,
        options: &[String],
        after: Option<&Self>,
        help: &str,
    ) -> Result<Self, Error> {
        let mut sbatch = Command::new("sbatch");
        // The variable would replace our own array, and make one of the merge.
        sbatch
            .arg("--parsable")
            .args(options)
            .env_remove("SBATCH_ARRAY_INX");
        if let Some(job) = after {
            sbatch
                .arg(format!("--dependency=afterany:{}", job.id))
                .args(job.cluster_option());
        }
        let output = sbatch.arg(script).output().map_err(|error| {
            format!(
                "cannot run `sbatch`: {error}\n\
                 help: submit from a machine that has Slurm, such as the cluster's login node"
            )
        })?;
        let printed = String::from_utf8_lossy(&output.stdout);
        if output.status.success()
            && let Some(job) = printed.lines().rev().find_map(Self::parse)
        {
            return Ok(job);
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let problem = format!("sbatch refused it: {}", complaint.trim());
        Err(FileError::new(script, problem, help).into())
    }

    /// Whether it is queued or running. The error is Slurm's complaint, if it did not answer.
    pub fn is_active(&self) -> Result<bool, String> {
        let mut squeue = Command::new("squeue");
        // A user's own filters would hide the job.
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("SQUEUE_") {
                squeue.env_remove(name);
            }
        }
        squeue
            .args(["--noheader", "--format=%T", "--jobs", &self.id])
            .args(self.cluster_option());
        let output = squeue
            .output()
            .map_err(|error| format!("cannot run `squeue`: {error}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            return if complaint.contains("Invalid job id") {
                Ok(false)
            } else {
                Err(complaint.trim().into())
            };
        }
        let listing = String::from_utf8_lossy(&output.stdout);
        let mut states = listing
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("CLUSTER:"));
        Ok(states.any(|state| !FINAL_STATES.contains(&state)))
    }
}

/// The command that ends these jobs, which are on one cluster.
pub fn cancel_command(jobs: &[&Job]) -> String {
    let mut words = vec!["scancel".to_owned()];
    if let Some(option) = jobs.first().and_then(|job| job.cluster_option()) {
        words.push(option);
    }
    for job in jobs {
        words.push(job.id.clone());
    }
    shell_line(words)
}
