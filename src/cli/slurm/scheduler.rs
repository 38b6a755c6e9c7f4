//! Talking to Slurm: `sbatch` and `squeue`.

use std::path::Path;
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::cli::context::Result;
use crate::support::files::FileError;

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
        let mut parts = text.trim().splitn(2, ';').map(String::from);
        let (id, cluster) = (parts.next()?, parts.next());
        let is_a_number = !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit());
        is_a_number.then_some(Self { id, cluster })
    }

    pub fn cluster_option(&self) -> Option<String> {
        Some(format!("--clusters={}", self.cluster.as_ref()?))
    }

    /// With `after`, it starts when that job has ended, well or badly. `help` is shown if sbatch
    /// refuses it. The script has the `options` too, but there any `SBATCH_*` variable would beat them.
    pub fn submit(
        script: &Path,
        options: &[String],
        after: Option<&Self>,
        help: &str,
    ) -> Result<Self> {
        let mut sbatch = Command::new("sbatch");
        sbatch.arg("--parsable").args(options);
        // The variable would replace our own array, and make one of the merge.
        sbatch.env_remove("SBATCH_ARRAY_INX");
        if let Some(job) = after {
            sbatch.arg(format!("--dependency=afterany:{}", job.id));
            sbatch.args(job.cluster_option());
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
        squeue.args(["--noheader", "--format=%T", "--jobs", &self.id]);
        let output = squeue.args(self.cluster_option()).output();
        let output = output.map_err(|error| format!("cannot run `squeue`: {error}"))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        if output.status.success() {
            let listing = String::from_utf8_lossy(&output.stdout);
            let lines = listing.lines().map(str::trim);
            let mut states = lines.filter(|line| !line.is_empty() && !line.starts_with("CLUSTER:"));
            Ok(states.any(|state| !FINAL_STATES.contains(&state)))
        } else if complaint.contains("Invalid job id") {
            Ok(false)
        } else {
            Err(complaint.trim().into())
        }
    }
}
