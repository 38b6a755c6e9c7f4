//! What the commands that simulate share: reading the file, asking permission, and playing.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::terminal::say;
use super::{Context, Error, count_within, progress};
use crate::experiment::{self, Plan};
use crate::game::Fault;
use crate::results::{Cell, Overrides};
use crate::run::shard::Shard;
use crate::run::{Finished, Journal, RunError, Runner, Workspace};
use crate::support::files;
use crate::support::json::LargeCount;
use crate::support::text::shell_line;

const MOST_WARNINGS: usize = 10;
/// An edit and its undoing are two.
const CHANGES_OF_AN_OUTPUT: u32 = 3;

#[derive(clap::Args)]
pub struct Source {
    /// The experiment file
    pub file: PathBuf,
    /// Use this seed in place of all the file's seeds
    #[arg(long, value_name = "S", value_parser = count_within(0, u64::MAX))]
    pub seed: Option<u64>,
    /// Play this many trials in every cell, whatever the file says
    #[arg(long, value_name = "T", value_parser = count_within(1, experiment::MAX_TRIALS))]
    pub trials: Option<u64>,
    /// How many threads to play on [default: all cores]
    #[arg(long, value_name = "K", value_parser = count_within(1, 1024))]
    pub threads: Option<u64>,
    /// Let the file's external strategies run their programs
    #[arg(long)]
    pub allow_commands: bool,
}

impl Source {
    /// The plan, without any check of permission.
    pub fn read(&self, context: &Context) -> Result<Plan, Error> {
        progress::doing("reading the experiment");
        let text = experiment::cleaned(&files::read_text(&self.file, experiment::MAX_MEGABYTES)?);
        let plan = self.plan_of(&text, context)?;
        for warning in plan.warnings.iter().take(MOST_WARNINGS) {
            say("warning", &warning.render(&self.name(), &text));
        }
        Ok(plan)
    }

    /// The same, as if the file held `text`.
    pub fn plan_of(&self, text: &str, context: &Context) -> Result<Plan, Error> {
        let overrides = Overrides {
            seed: self.seed.map(LargeCount),
            trials: self.trials,
        };
        let plan = Plan::new(
            text,
            files::folder_of(&self.file),
            overrides,
            &context.registry,
        );
        Ok(plan.map_err(|invalid| invalid.render(&self.name(), text))?)
    }

    pub fn plan(&self, context: &Context) -> Result<Plan, Error> {
        let plan = self.read(context)?;
        self.permit(&plan.commands())?;
        Ok(plan)
    }

    pub fn permit(&self, commands: &[&[String]]) -> Result<(), Error> {
        if commands.is_empty() || self.allow_commands {
            return Ok(());
        }
        let lines: String = commands
            .iter()
            .map(|command| format!("  {}\n", shell_line(*command)))
            .collect();
        Err(format!(
            "{} wants to run:\n{lines}help: if you trust it, add --allow-commands",
            self.name()
        )
        .into())
    }

    pub fn name(&self) -> String {
        self.file.display().to_string()
    }

    pub fn thread_count(&self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            |threads| threads as usize,
        )
    }

    pub fn default_out(&self) -> PathBuf {
        Path::new("reports").join(self.file.file_stem().unwrap_or("experiment".as_ref()))
    }

    /// A file in a program's command may be its input or its output. If one changes, the program starts again,
    /// with a new `plan`, until that has happened so often that it must be the program's own doing.
    pub fn play(
        &self,
        plan: &mut Plan,
        context: &Context,
        mut how: How,
    ) -> Result<Finished, Error> {
        let mut changes = HashMap::<PathBuf, u32>::new();
        loop {
            let error = match self.play_once(plan, context, &how) {
                Ok(finished) => return Ok(finished),
                Err(RunError::Changed {
                    error,
                    may_be_output: true,
                }) => error,
                Err(RunError::Fault { cell, fault }) => {
                    let cell = plan
                        .results
                        .all_cells()
                        .nth(cell)
                        .expect("the runner counts the same cells");
                    return Err(self.fault(cell, &fault, context));
                }
                Err(other) => return Err(other.into()),
            };
            let count = changes.entry(error.path.clone()).or_default();
            *count += 1;
            let sequel = if *count < CHANGES_OF_AN_OUTPUT {
                "starting its cells again"
            } else {
                "it keeps changing, so it is taken for the program's own output. If the program reads it, list it in `depends`"
            };
            say(
                "warning",
                &format!("{} {}; {sequel}", error.path.display(), error.problem),
            );

            *plan = self.plan_of(&plan.results.source, context)?;
            for file in plan.programs().flat_map(|program| &program.files) {
                if changes
                    .get(&file.path)
                    .is_some_and(|&count| count >= CHANGES_OF_AN_OUTPUT)
                {
                    file.mark_as_output();
                }
            }
            how.is_fresh = false;
        }
    }

    fn play_once(&self, plan: &Plan, context: &Context, how: &How) -> Result<Finished, RunError> {
        let threads = self.thread_count();
        let runner = Runner {
            registry: &context.registry,
            threads,
            shard: how.shard,
            journal: how
                .saving_in
                .map(|workspace| Journal::open(workspace, how.is_fresh))
                .transpose()?,
            stop: how.stop,
            on_event: &|event| progress::show(event, threads),
        };
        runner.run(plan)
    }

    pub fn fault(&self, cell: &Cell, Fault { trial, failure }: &Fault, context: &Context) -> Error {
        let replay = cell.replay_command(context.program(), &self.name(), *trial);
        format!(
            "{}, trial {trial}: {failure}\nto see that game again: {replay}",
            cell.name()
        )
        .into()
    }
}

pub struct How<'a> {
    pub stop: &'static AtomicBool,
    pub saving_in: Option<&'a Workspace>,
    /// Whether to ignore the work that is saved there.
    pub is_fresh: bool,
    pub shard: Option<Shard>,
}
