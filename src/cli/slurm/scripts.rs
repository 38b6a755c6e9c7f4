//! Slurm batch scripts: a job array that plays the shards, and a job that merges them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::support::text::{shell_line, shell_word, slug};

/// All paths are absolute, since a script runs as a spooled copy.
pub struct Scripts {
    pub program: PathBuf,
    pub working_folder: PathBuf,
    pub name: String,
    /// What follows `run`, but for the shard, the threads and the folder.
    pub run_arguments: Vec<String>,
    /// The fingerprint of what is submitted.
    pub experiment: String,
    pub out: PathBuf,
    pub is_forced: bool,
    pub shards: u32,
    /// Task i plays the shards i, i + tasks, and so on.
    pub tasks: u32,
    /// How many tasks may run at once.
    pub max_running: Option<u64>,
    pub cpus: u64,
    /// The user's own sbatch options.
    pub options: Vec<String>,
}

/// The name of a job's log, as Slurm spells it and as the shell does.
type LogName = (&'static str, &'static str);

const PLAY_LOG: LogName = (
    "play-%A-%a.log",
    "play-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.log",
);
const MERGE_LOG: LogName = ("merge-%j.log", "merge-$SLURM_JOB_ID.log");

pub fn quoted(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

impl Scripts {
    pub fn folder(&self) -> PathBuf {
        self.out.join("slurm")
    }

    /// Slurm fails a job without a word if this is missing.
    pub fn log_folder(&self) -> PathBuf {
        self.folder().join("logs")
    }

    pub fn shard_folder(&self) -> PathBuf {
        self.folder().join(format!("{}-shards", self.shards))
    }

    /// Each experiment has its own, so that a waiting task never plays a later one.
    pub fn submission_file(&self) -> PathBuf {
        self.folder()
            .join(format!("experiment-{}.json", self.experiment))
    }

    pub fn status_file(&self) -> PathBuf {
        self.folder().join("merge-status")
    }

    /// What the merge has printed. Its log goes wherever the user's options send it.
    pub fn summary_file(&self) -> PathBuf {
        self.folder().join("merge-summary")
    }

    /// Its array covers the `missing` shards, or all if none is missing.
    pub fn array_script(&self, missing: &[u32]) -> String {
        let (shards, tasks, cpus) = (self.shards, self.tasks, self.cpus);
        let own_options = [
            self.array_option(missing),
            format!("--cpus-per-task={cpus}"),
        ];
        let head = self.head("play", &own_options, PLAY_LOG);
        let program = quoted(&self.program);
        let arguments = shell_line(&self.run_arguments);
        let submission = quoted(&self.submission_file());
        let shard_folder = quoted(&self.shard_folder());
        format!(
            "{head}\
             # The counts are written out, \
             since Slurm's own change when only some tasks are submitted.\n\
             status=0\n\
             for ((shard = SLURM_ARRAY_TASK_ID; shard <= {shards}; shard += {tasks})); do\n  \
             {program} run {arguments} --submitted {submission} --shard \"$shard/{shards}\" \
             --threads \"${{SLURM_CPUS_PER_TASK:-{cpus}}}\" --out {shard_folder} || status=$?\n  \
             if ((status > 128)); then break; fi\n\
             done\n\
             exit \"$status\"\n"
        )
    }

    /// Such as `--array=1-3,7%2`.
    fn array_option(&self, missing: &[u32]) -> String {
        let task_of = |shard: &u32| (shard - 1) % self.tasks + 1;
        let mut tasks = BTreeSet::from_iter(missing.iter().map(task_of));
        if tasks.is_empty() {
            tasks.extend(1..=self.tasks);
        }
        let ranges = as_ranges(&Vec::from_iter(tasks));
        match self.max_running {
            Some(limit) => format!("--array={ranges}%{limit}"),
            None => format!("--array={ranges}"),
        }
    }

    pub fn merge_script(&self) -> String {
        let head = self.head("merge", &[], MERGE_LOG);
        let program = quoted(&self.program);
        let shard_folder = quoted(&self.shard_folder());
        let out = quoted(&self.out);
        let force = if self.is_forced { " --force" } else { "" };
        let summary_file = quoted(&self.summary_file());
        let status_file = quoted(&self.status_file());
        format!(
            "{head}\
             # Submit with --dependency=afterany:<the array job>, \
             so that it runs and names any missing shard.\n\
             {program} merge {shard_folder} --out {out}{force} 2>&1 | tee {summary_file}\n\
             status=${{PIPESTATUS[0]}}\n\
             echo \"$status\" > {status_file}\n\
             exit \"$status\"\n"
        )
    }

    /// The lines that both scripts begin with, up to the change of folder.
    fn head(&self, job: &str, own_options: &[String], (for_slurm, for_shell): LogName) -> String {
        let log_folder = self.log_folder().to_string_lossy().into_owned();
        // Slurm has no way to quote these in a file name, so the shell opens such a log.
        let shell_opens_log =
            log_folder.contains(|c: char| c.is_control() || matches!(c, '"' | '\\' | '%'));

        let mut directives = vec![format!("--job-name={}-{job}", slug(&self.name))];
        if shell_opens_log {
            directives.push("--output=/dev/null".into());
        } else {
            directives.push(format!("--output=\"{log_folder}/{for_slurm}\""));
        }
        directives.extend_from_slice(own_options);
        for word in &self.options {
            let spelled = directive_word(word);
            match directives.last_mut() {
                // The value of the option before it.
                Some(directive) if !word.starts_with('-') => *directive += &format!(" {spelled}"),
                _ => directives.push(spelled),
            }
        }

        let mut head = String::from("#!/bin/bash\n");
        for directive in directives {
            head += &format!("#SBATCH {directive}\n");
        }
        head += "set -u\n";
        if shell_opens_log {
            let log_folder = shell_word(&log_folder);
            head += &format!("exec > {log_folder}/\"{for_shell}\" 2>&1\n");
        }
        head += &format!("cd {} || exit 2\n", quoted(&self.working_folder));
        head
    }
}

/// Writes the ascending numbers 1, 2, 3, 7 as `1-3,7`.
fn as_ranges(numbers: &[u32]) -> String {
    let spelled = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|a, b| a + 1 == *b).map(spelled)).join(",")
}

/// `word` as an `#SBATCH` line needs it, whose quoting is not the shell's.
fn directive_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_=:,./@+%".contains(c);
    if word.chars().all(is_plain) {
        word.into()
    } else {
        format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
    }
}
