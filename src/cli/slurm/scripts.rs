//! Slurm batch scripts: a job array that plays the shards, and a job that merges them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::support::text::{shell_line, shell_word, slug};

/// All paths are absolute, since a script runs as a spooled copy.
pub struct Batch {
    pub program: PathBuf,
    pub working_folder: PathBuf,
    pub name: String,
    /// What follows `run`, but for the shard, the threads and the folder.
    pub run_arguments: Vec<String>,
    /// The fingerprint of what is submitted.
    pub experiment: String,
    pub out: PathBuf,
    pub shards: u32,
    /// Task i plays the shards i, i + tasks, and so on.
    pub tasks: u32,
    /// How many tasks may run at once.
    pub max_running: Option<u64>,
    pub cpus: u64,
    /// The user's own sbatch options.
    pub options: Vec<String>,
}

fn quoted(path: &Path) -> String {
    shell_word(&path.to_string_lossy())
}

impl Batch {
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

    /// Its array covers the `missing` shards, or all if none is missing.
    pub fn array_script(&self, missing: &[u32]) -> String {
        let mut tasks: BTreeSet<u32> = missing
            .iter()
            .map(|shard| (shard - 1) % self.tasks + 1)
            .collect();
        if tasks.is_empty() {
            tasks.extend(1..=self.tasks);
        }
        let tasks: Vec<u32> = tasks.into_iter().collect();
        let span = |run: &[u32]| {
            if run.len() > 1 {
                format!("{}-{}", run[0], run[run.len() - 1])
            } else {
                run[0].to_string()
            }
        };
        let spans: Vec<String> = tasks.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        let limit = self
            .max_running
            .map(|limit| format!("%{limit}"))
            .unwrap_or_default();
        let own = [
            format!("--array={}{limit}", spans.join(",")),
            format!("--cpus-per-task={}", self.cpus),
        ];
        let head = self.head(
            "play",
            &own,
            (
                "play-%A-%a.log",
                "play-$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID.log",
            ),
        );
        let Self {
            shards,
            tasks,
            cpus,
            ..
        } = self;
        format!(
            "{head}\
             # The counts are written out, since Slurm's own change when only some tasks are submitted.\n\
             status=0\n\
             for ((shard = SLURM_ARRAY_TASK_ID; shard <= {shards}; shard += {tasks})); do\n  \
             {} run {} --submitted {} --shard \"$shard/{shards}\" --threads \"${{SLURM_CPUS_PER_TASK:-{cpus}}}\" --out {} || status=$?\n  \
             if ((status > 128)); then break; fi\n\
             done\n\
             exit \"$status\"\n",
            quoted(&self.program),
            shell_line(&self.run_arguments),
            quoted(&self.submission_file()),
            quoted(&self.shard_folder()),
        )
    }

    pub fn merge_script(&self) -> String {
        format!(
            "{}# Submit with --dependency=afterany:<the array job>, so that it runs and names any missing shard.\n\
             {} merge {} --out {}\n\
             status=$?\n\
             echo \"$status\" > {}\n\
             exit \"$status\"\n",
            self.head("merge", &[], ("merge-%j.log", "merge-$SLURM_JOB_ID.log")),
            quoted(&self.program),
            quoted(&self.shard_folder()),
            quoted(&self.out),
            quoted(&self.status_file()),
        )
    }

    /// `log` is the log's name as Slurm spells it, and as the shell does.
    fn head(&self, job: &str, own: &[String], log: (&str, &str)) -> String {
        let folder = self.log_folder().to_string_lossy().into_owned();
        // Slurm has no way to quote these in a file name, so the shell opens such a log.
        let (output, redirect) =
            if folder.contains(|c: char| c.is_control() || matches!(c, '"' | '\\' | '%')) {
                (
                    "/dev/null".into(),
                    format!("exec > {}/\"{}\" 2>&1\n", shell_word(&folder), log.1),
                )
            } else {
                (format!("\"{folder}/{}\"", log.0), String::new())
            };
        let mut lines = vec![
            format!("--job-name={}-{job}", slug(&self.name)),
            format!("--output={output}"),
        ];
        lines.extend(own.iter().cloned());
        for word in &self.options {
            let is_plain = word
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_=:,./@+%".contains(c));
            let spelled = if is_plain {
                word.clone()
            } else {
                format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
            };
            match lines.last_mut() {
                // The value of the option before it.
                Some(line) if !word.starts_with('-') => *line += &format!(" {spelled}"),
                _ => lines.push(spelled),
            }
        }
        let directives: String = lines
            .iter()
            .map(|line| format!("#SBATCH {line}\n"))
            .collect();
        format!(
            "#!/bin/bash\n{directives}set -u\n{redirect}cd {} || exit 2\n",
            quoted(&self.working_folder)
        )
    }
}
