//! What the commands that simulate share: reading the file, asking permission, and telling what went wrong.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use indexmap::IndexSet;

use super::caller::{self, Caller};
use super::context::{Context, Error, Result};
use super::progress::{self, warn};
use crate::experiment::{ExperimentFile, MAX_TRIALS, Plan};
use crate::output;
use crate::programs::Program;
use crate::results::{Overrides, TextFile};
use crate::run::{Failed, RunError, RunOptions};
use crate::support::arguments::{Threads, count_within};
use crate::support::json::LargeCount;
use crate::support::text::shell_line;

#[derive(clap::Args)]
pub struct Source {
    /// The experiment file
    pub file: PathBuf,
    /// Use this seed in place of all the file's seeds
    #[arg(long, value_name = "S", value_parser = count_within(0, u64::MAX))]
    pub seed: Option<u64>,
    /// Play this many trials in every cell, whatever the file says
    #[arg(long, value_name = "T", value_parser = count_within(1, MAX_TRIALS))]
    pub trials: Option<u64>,
    #[command(flatten)]
    pub threads: Threads,
    /// Let the file's external strategies and games run their programs
    #[arg(long)]
    pub allow_commands: bool,
    /// What the Python module hands over
    #[arg(long, value_name = "F", hide = true, value_parser = Caller::read)]
    pub caller: Option<Caller>,
}

impl Source {
    fn overrides(&self) -> Overrides {
        Overrides {
            seed: self.seed.map(LargeCount),
            trials: self.trials,
        }
    }

    /// From now on, speaks to the Python module, if that has started the program.
    pub fn attend_to_the_caller(&self) {
        if self.caller.is_some() {
            caller::attend();
        }
    }

    pub fn open(&self) -> Result<ExperimentFile> {
        progress::doing("reading the experiment");
        let text = match self.handed_text() {
            Some(text) => text.into(),
            None => ExperimentFile::read(&self.file, self.overrides())?.text,
        };
        Ok(self.with_text(&text, Vec::new()))
    }

    /// What the Python module gives in place of the file's text.
    pub fn handed_text(&self) -> Option<&str> {
        self.caller.as_ref()?.text.as_deref()
    }

    /// The plan of the games alone, without any check of permission.
    pub fn read(&self, context: &Context) -> Result<Plan> {
        let mut file = self.open()?;
        file.is_without_report = true;
        Self::planned(&file, context)
    }

    fn planned(file: &ExperimentFile, context: &Context) -> Result<Plan> {
        let plan = file.plan(&context.registry)?;
        plan.warnings.iter().for_each(warn);
        Ok(plan)
    }

    /// With the searches that its article names.
    pub fn plan(&self, context: &Context) -> Result<Plan> {
        let plan = self.rehearsed(context)?;
        self.permit_commands(plan.commands())?;
        Ok(plan)
    }

    pub fn plan_for_the_gate(&self, context: &Context) -> Result<Plan> {
        let mut plan = self.rehearsed(context)?;
        plan.searches.clear();
        self.permit_commands(plan.commands())?;
        Ok(plan)
    }

    fn rehearsed(&self, context: &Context) -> Result<Plan> {
        let file = self.open()?;
        let mut plan = Self::planned(&file, context)?;
        let warnings = output::rehearse(&mut plan, &file, &context.registry)?;
        warnings.iter().for_each(warn);
        Ok(plan)
    }

    /// As if the file held `text`, and those that it names were still like `kept`.
    pub fn with_text(&self, text: &str, kept: Vec<TextFile>) -> ExperimentFile {
        let handed = self.caller.as_ref().map(|caller| caller.handed.clone());
        ExperimentFile {
            kept,
            is_a_dict: self.is_a_dict(),
            handed: handed.unwrap_or_default(),
            ..ExperimentFile::new(&self.file, text, self.overrides())
        }
    }

    /// The user's own functions need no permission.
    pub fn permit<'a>(&self, programs: impl Iterator<Item = &'a Program>) -> Result<()> {
        let of_files = programs.filter(|program| !program.is_handed_over());
        self.permit_commands(of_files.map(|program| &program.command[..]).collect())
    }

    pub fn permit_commands(&self, commands: IndexSet<&[String]>) -> Result<()> {
        if commands.is_empty() || self.allow_commands {
            return Ok(());
        }
        let line = |command| format!("  {}\n", shell_line(command));
        let lines = String::from_iter(commands.into_iter().map(line));
        let permission = self.spelled("--allow-commands", "allow_commands=True");
        let name = if self.is_a_dict() {
            "the experiment".into()
        } else {
            self.name()
        };
        Err(format!("{name} wants to run:\n{lines}help: if you trust it, add {permission}").into())
    }

    /// An option as this user has to write it.
    pub fn spelled(&self, flag: &'static str, in_python: &'static str) -> &'static str {
        self.caller.as_ref().map_or(flag, |_| in_python)
    }

    fn is_a_dict(&self) -> bool {
        self.caller.as_ref().is_some_and(|caller| caller.is_a_dict)
    }

    pub fn name(&self) -> String {
        self.file.display().to_string()
    }

    /// On the threads that were asked for, and with progress.
    pub fn options(&self, stop: Arc<AtomicBool>) -> RunOptions<'static> {
        RunOptions {
            threads: self.threads.count(),
            stop,
            on_event: &progress::show,
            ..RunOptions::default()
        }
    }

    /// Adds the commands that show the faulty games.
    pub fn explain(&self, error: RunError, context: &Context) -> Error {
        if error.of_a_strategy().is_empty() || self.caller.is_some() {
            return error.into();
        }
        let (program, file) = (context.program(), self.name());
        let with_replay = |failed: &Failed| match failed.error.0.trial {
            Some(trial) => {
                let replay = failed.cell.replay_command(program, &file, trial);
                format!("{failed}\nto see that game again: {replay}")
            }
            None => failed.to_string(),
        };
        Failed::told_together(error.of_a_strategy(), with_replay).into()
    }
}
