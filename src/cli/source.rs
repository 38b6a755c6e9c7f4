//! What the commands that simulate share: reading the file, asking permission, and playing.

use std::path::PathBuf;

use indexmap::IndexSet;

use super::caller::Caller;
use super::context::{Context, Error};
use super::progress::{self, Level, say};
use crate::experiment::{ExperimentFile, MAX_TRIALS, Plan, PlannedCell};
use crate::output;
use crate::programs::Program;
use crate::results::{Overrides, TextFile};
use crate::run::{self, Failed, Finished, RunError, RunOptions};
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

    pub fn open(&self) -> Result<ExperimentFile, Error> {
        progress::doing("reading the experiment");
        let text = match self.caller.as_ref().and_then(|caller| caller.text.clone()) {
            Some(text) => text,
            None => ExperimentFile::read(&self.file, self.overrides())?.text,
        };
        Ok(self.with_text(&text, Vec::new()))
    }

    /// The plan of the games alone, without any check of permission.
    pub fn read(&self, context: &Context) -> Result<Plan, Error> {
        let file = ExperimentFile {
            is_without_report: true,
            ..self.open()?
        };
        Self::planned(&file, context)
    }

    fn planned(file: &ExperimentFile, context: &Context) -> Result<Plan, Error> {
        let plan = file.plan(&context.registry)?;
        for warning in &plan.warnings {
            say(Level::Warning, warning);
        }
        Ok(plan)
    }

    /// With the searches that its article names.
    pub fn plan(&self, context: &Context) -> Result<Plan, Error> {
        let plan = self.rehearsed(context)?;
        self.permit_commands(plan.commands())?;
        Ok(plan)
    }

    pub fn plan_for_the_gate(&self, context: &Context) -> Result<Plan, Error> {
        let plan = Plan {
            searches: Vec::new(),
            ..self.rehearsed(context)?
        };
        self.permit_commands(plan.commands())?;
        Ok(plan)
    }

    fn rehearsed(&self, context: &Context) -> Result<Plan, Error> {
        let file = self.open()?;
        let mut plan = Self::planned(&file, context)?;
        for warning in output::rehearse(&mut plan, &file, &context.registry)? {
            say(Level::Warning, &warning);
        }
        Ok(plan)
    }

    /// As if the file held `text`, and those that it names were still like `kept`.
    pub fn with_text(&self, text: &str, kept: Vec<TextFile>) -> ExperimentFile {
        ExperimentFile {
            kept,
            is_a_dict: self.is_a_dict(),
            handed: self
                .caller
                .as_ref()
                .map(|caller| caller.handed.clone())
                .unwrap_or_default(),
            ..ExperimentFile::new(&self.file, text, self.overrides())
        }
    }

    /// The user's own functions need no permission.
    pub fn permit<'a>(&self, programs: impl Iterator<Item = &'a Program>) -> Result<(), Error> {
        let of_files = programs.filter(|program| !program.is_handed_over());
        let commands = IndexSet::<_>::from_iter(of_files.map(|program| &program.command[..]));
        self.permit_commands(commands)
    }

    pub fn permit_commands<'a>(
        &self,
        commands: impl IntoIterator<Item = &'a [String]>,
    ) -> Result<(), Error> {
        let lines: String = commands
            .into_iter()
            .map(|command| format!("  {}\n", shell_line(command)))
            .collect();
        if lines.is_empty() || self.allow_commands {
            return Ok(());
        }
        let permission = if self.caller.is_some() {
            "allow_commands=True"
        } else {
            "--allow-commands"
        };
        let name = if self.is_a_dict() {
            "the experiment".into()
        } else {
            self.name()
        };
        Err(format!("{name} wants to run:\n{lines}help: if you trust it, add {permission}").into())
    }

    pub fn permit_cells<'a>(
        &self,
        cells: impl IntoIterator<Item = &'a PlannedCell>,
    ) -> Result<(), Error> {
        self.permit(cells.into_iter().flat_map(PlannedCell::programs))
    }

    fn is_a_dict(&self) -> bool {
        self.caller.as_ref().is_some_and(|caller| caller.is_a_dict)
    }

    pub fn name(&self) -> String {
        self.file.display().to_string()
    }

    /// With progress. Of `options`, the threads and the listener are replaced.
    pub fn play(
        &self,
        plan: &Plan,
        options: RunOptions,
        context: &Context,
    ) -> Result<Finished, Error> {
        let threads = self.threads.count();
        let options = RunOptions {
            threads,
            on_event: &|event| progress::show(event, threads),
            ..options
        };
        let mut finished =
            run::play(plan, &options).map_err(|error| self.explain(error, context))?;
        finished.record.defers_images = self
            .caller
            .as_ref()
            .is_some_and(|caller| caller.defers_images);
        finished.record.file = self.name();
        finished.record.command.clone_from(&context.command_line);
        Ok(finished)
    }

    /// Adds the commands that show the faulty games.
    pub fn explain(&self, error: RunError, context: &Context) -> Error {
        if error.of_a_strategy().is_empty() || self.caller.is_some() {
            return error.into();
        }
        let with_replay = |failed: &Failed| match failed.error.0.trial {
            Some(trial) => {
                let replay = failed
                    .cell
                    .replay_command(context.program(), &self.name(), trial);
                format!("{failed}\nto see that game again: {replay}")
            }
            None => failed.to_string(),
        };
        Failed::told_together(error.of_a_strategy(), with_replay).into()
    }
}
