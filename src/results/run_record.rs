//! `run.json`: what differs from one run to the next.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::support::files::{self, FileError};
use crate::support::json;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    /// Whether PDF and PNG figures are left for later, since they may take longer than the games.
    #[serde(skip)]
    pub defers_images: bool,
    pub version: String,
    pub machine: String,
    pub threads: usize,
    /// The program's name, then its arguments.
    pub command: Vec<String>,
    /// The experiment file, as the command line gave it.
    pub file: String,
    /// Wall-clock time.
    pub seconds: f64,
    /// Trials played by this run, and trials taken from saved work.
    pub computed_trials: u64,
    pub reused_trials: u64,
    pub cells: Vec<CellTime>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CellTime {
    pub study: String,
    pub label: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    #[serde(with = "json::large_count")]
    pub seed: u64,
    pub trials: u64,
    /// Summed over threads, saved work included.
    pub seconds: f64,
}

impl RunRecord {
    pub const FILE_NAME: &str = "run.json";

    /// The record beside a results file, if there is one.
    pub fn beside(results: &Path) -> Result<Option<Self>, FileError> {
        let path = results.with_file_name(Self::FILE_NAME);
        if !path.exists() {
            return Ok(None);
        }
        files::read_json(&path, "a guesslab run record", "remove it, or run again")
    }

    pub fn count_trials(&mut self, computed: u64, reused: u64) {
        self.computed_trials = self.computed_trials.saturating_add(computed);
        self.reused_trials = self.reused_trials.saturating_add(reused);
    }

    /// With the version and the machine filled in.
    pub fn on_this_machine() -> Self {
        let system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
        let machine = match processor() {
            Some(processor) => format!("{processor}, {system}"),
            None => system,
        };
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            machine,
            ..Self::default()
        }
    }
}

fn processor() -> Option<String> {
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    let (_, name) = line.split_once(':')?;
    Some(name.trim().into())
}
