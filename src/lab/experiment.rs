//! An experiment for the library to play.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::error::Error;
use super::results::Results;
use crate::experiment::{ExperimentFile, MAX_TRIALS, Plan};
use crate::game::Registry;
use crate::output::sentences;
use crate::results::Overrides;
use crate::run::{self, Event, Reuse, RunOptions, Workspace};
use crate::support::files;
use crate::support::json::LargeCount;
use crate::support::parallel::{MAX_THREADS, all_cores};
use crate::support::sync::lock;
use crate::support::text::{grouped, shell_line};
use crate::{output, tuning};

/// What errors call an experiment that has no file.
const NAMELESS: &str = "experiment.toml";

/// An experiment file, and how [`Lab::run`](crate::Lab::run) is to play it.
///
/// ```no_run
/// use std::sync::Arc;
/// use std::sync::atomic::AtomicBool;
///
/// use guesslab::{Experiment, Lab};
///
/// let cancel = Arc::new(AtomicBool::new(false));
/// let experiment = Experiment::file("compare.toml").seed(7).cancel_on(Arc::clone(&cancel));
/// Lab::new().run(&experiment)?.write("reports/compare")?;
/// # Ok::<(), guesslab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Experiment {
    path: PathBuf,
    /// `None` if it is to be read from `path`.
    text: Option<String>,
    overrides: Overrides,
    threads: usize,
    allows_commands: bool,
    saved_work: Option<PathBuf>,
    reuse: Reuse,
    cancel: Arc<AtomicBool>,
}

impl Experiment {
    /// The experiment in this file, which is read when it is run.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self {
            path: path.as_ref().into(),
            text: None,
            overrides: Overrides::default(),
            threads: all_cores(),
            allows_commands: false,
            saved_work: None,
            reuse: Reuse::BuiltIn,
            cancel: Arc::default(),
        }
    }

    /// The experiment with this TOML text. Paths in it start at the working directory.
    pub fn text(toml: impl AsRef<str>) -> Self {
        Self {
            text: Some(files::normalised(toml.as_ref())),
            ..Self::file(NAMELESS)
        }
    }

    /// Uses this seed in place of all the file's seeds.
    pub fn seed(mut self, seed: u64) -> Self {
        self.overrides.seed = Some(LargeCount(seed));
        self
    }

    /// Plays this many trials in every cell, whatever the file says.
    pub fn trials(mut self, trials: u64) -> Self {
        self.overrides.trials = Some(trials);
        self
    }

    /// Plays on this many threads instead of all cores. The results are the same.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Lets external strategies run their programs, which are not sandboxed.
    pub fn allow_commands(mut self) -> Self {
        self.allows_commands = true;
        self
    }

    /// Saves finished trials in this folder, and reuses those of built-in games and strategies that
    /// the same build saved there. Those of your own code need [`Experiment::resume`].
    pub fn save_work_in(mut self, folder: impl AsRef<Path>) -> Self {
        self.saved_work = Some(folder.as_ref().into());
        self
    }

    /// Also reuses the saved trials of your own games, strategies and programs. You vouch that
    /// nothing they read or have captured has changed.
    pub fn resume(mut self) -> Self {
        self.reuse = Reuse::All;
        self
    }

    /// Once another thread sets `flag`, the run ends its programs, saves its work, and gives an
    /// error of the kind [`Cancelled`](crate::ErrorKind::Cancelled). A single game or exact value
    /// that is under way in Rust is finished first.
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.cancel = flag;
        self
    }

    pub(super) fn run(&self, registry: Registry) -> Result<Results, Error> {
        self.check_limits()?;
        let file = match &self.text {
            Some(text) => ExperimentFile::new(&self.path, text, self.overrides),
            None => ExperimentFile::read(&self.path, self.overrides).map_err(Error::of_file)?,
        };
        let mut plan = file.plan(&registry).map_err(Error::input)?;
        let mut warnings = plan.warnings.clone();
        warnings.extend(output::rehearse(&mut plan, &file, &registry).map_err(Error::input)?);
        self.check_permission(&plan, &file)?;
        let mut workspace = None;
        if let Some(folder) = &self.saved_work {
            let claimed = Workspace::claim(folder, Workspace::OUTPUTS).map_err(Error::of_file)?;
            warnings.extend(claimed.lock_warning.clone());
            workspace = Some(claimed);
        }

        let warnings = Mutex::new(warnings);
        let keep_warnings = |event: Event| {
            if let Event::Warning(warning) = event {
                lock(&warnings).push(warning.into());
            }
        };
        let options = RunOptions {
            threads: self.threads,
            saving_in: workspace.as_ref(),
            reuse: self.reuse,
            stop: Arc::clone(&self.cancel),
            on_event: &keep_warnings,
            ..RunOptions::default()
        };
        let mut finished = run::play(&plan, &options).map_err(Error::of_run)?;
        finished.record.file = file.name();
        if !plan.searches.is_empty() {
            let unsaved = RunOptions {
                saving_in: None,
                ..options
            };
            let tuned = tuning::run(&plan.searches, &unsaved).map_err(Error::of_run)?;
            for (search, outcome) in plan.searches.iter().zip(tuned.outcomes) {
                lock(&warnings).extend(sentences::tuning::named_warnings(&outcome, search));
                finished.results.searches.push(outcome.stored(search));
            }
        }
        let warnings = lock(&warnings).clone();
        Ok(Results::new(finished, registry, warnings))
    }

    fn check_limits(&self) -> Result<(), Error> {
        let within = |what: &str, count: u64, most: u64| {
            if (1..=most).contains(&count) {
                return Ok(());
            }
            let most = grouped(most);
            let message = format!("cannot play with {count} {what}\nhelp: ask for 1 to {most}");
            Err(Error::input(message))
        };
        within("threads", self.threads as u64, MAX_THREADS as u64)?;
        within("trials", self.overrides.trials.unwrap_or(1), MAX_TRIALS)
    }

    fn check_permission(&self, plan: &Plan, file: &ExperimentFile) -> Result<(), Error> {
        let line = |command| format!("  {}\n", shell_line(command));
        let lines: String = plan.commands().into_iter().map(line).collect();
        if lines.is_empty() || self.allows_commands {
            return Ok(());
        }
        let help = "if you trust it, call `Experiment::allow_commands`";
        let message = format!("{} wants to run:\n{lines}help: {help}", file.name());
        Err(Error::input(message))
    }
}
