//! The old side of `check --against`: a git revision's experiment, made to play the working tree's games.
//!
//! Its one danger is to run the new code on both sides, and so to pass whatever has changed.

mod checkout;
mod redirection;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use self::checkout::Checkout;
use self::redirection::Redirection;
use super::context::{Context, Error};
use super::progress::{self, Level, say};
use super::source::Source;
use crate::experiment::{Budget, ExperimentFile, Plan, PlannedCell};
use crate::programs::{self, Program, Role};
use crate::results::Outline;
use crate::run::{self, RunError, RunOptions};
use crate::support::files::folder_of;
use crate::support::lists::group_by;
use crate::support::text::{excerpt, shell_line};

/// For a cell that the working tree no longer has, which fails whatever its games are.
const TRIALS_OF_A_LOST_CELL: u64 = 16;
/// With this, Python on the old side begins the line that says why it will not play.
const REFUSAL: &str = "guesslab refuses: ";
const USE_A_BASELINE: &str =
    "compare with a baseline, which --update-baseline writes at the old commit";

pub struct Revision {
    pub plan: Plan,
    checkout: Checkout,
}

impl Revision {
    /// Builds both sides, and gives the working tree's plan and the revision.
    pub fn plan_both(
        name: &str,
        source: &Source,
        stop: &Arc<AtomicBool>,
        context: &Context,
    ) -> Result<(Plan, Self), Error> {
        let new_file = source.open()?;
        let new_build = new_file.prepare()?;
        progress::doing("copying the revision");
        let checkout = Checkout::new(name, folder_of(&source.file))?;
        let at_the_revision =
            |error: String| format!("at {}: {}", checkout.name, checkout.without_scratch(&error));
        let old_file = file_of(&checkout, &new_file, source)?;
        let old_build = old_file
            .prepare()
            .map_err(at_the_revision)?
            .or(new_build.clone());
        source.permit_commands(indexmap::IndexSet::<_>::from_iter(
            old_build.iter().chain(&new_build).map(Vec::as_slice),
        ))?;

        let redirection = Redirection::to(&checkout.tree, &checkout)?;
        // The working tree comes last, so that anything which the builds share is left as its own.
        if let Some(command) = old_build {
            let environment = redirection.environment();
            build(
                redirection.command(&command),
                &redirection.folder(),
                environment,
                stop,
            )
            .map_err(at_the_revision)?;
        }
        if let Some(command) = new_build {
            build(
                command,
                folder_of(&source.file),
                vec![checkout.variable()],
                stop,
            )?;
        }
        let new = source.plan_for_the_gate(context)?;
        ensure_none_compiled_in(&new, &checkout)?;
        let old = old_file.plan(&context.registry).map_err(at_the_revision)?;
        source.permit(old.programs())?;

        let cells = like(&new, &old.cells);
        ensure_each_is_the_revisions(&cells, &checkout, stop)?;
        let plan = redirected(cells, &redirection, &checkout)?;
        Ok((new, Self { plan, checkout }))
    }

    pub fn name(&self) -> String {
        self.checkout.name.clone()
    }

    pub fn explain(&self, error: &RunError) -> String {
        let (name, message) = (
            &self.checkout.name,
            self.checkout.without_scratch(&error.to_string()),
        );
        match message.lines().find_map(|line| line.split_once(REFUSAL)) {
            Some((_, reason)) => format!("at {name}: {}", reason.replace("; ", "\nhelp: ")),
            None => format!(
                "at {name}: {message}\nnote: that side has only the files which git had then; \
                 `prepare` in [check] can build or copy others"
            ),
        }
    }
}

/// The revision's experiment file. The working tree's serves where it has none, and for a Python dict.
fn file_of(
    checkout: &Checkout,
    new: &ExperimentFile,
    source: &Source,
) -> Result<ExperimentFile, Error> {
    let path = checkout
        .folder()
        .join(new.path.file_name().unwrap_or_default());
    let has_no_file = source
        .caller
        .as_ref()
        .is_some_and(|caller| caller.text.is_some());
    let text = if has_no_file {
        new.text.clone()
    } else if !path.is_file() {
        let warning = format!(
            "{} has no {}, so both sides play the working tree's",
            checkout.name,
            source.name()
        );
        say(Level::Warning, &warning);
        new.text.clone()
    } else {
        ExperimentFile::read(&path, new.overrides)?.text
    };
    Ok(ExperimentFile {
        path,
        text,
        is_without_report: true,
        ..new.clone()
    })
}

fn build(
    command: Vec<String>,
    folder: &Path,
    environment: Vec<(OsString, OsString)>,
    stop: &Arc<AtomicBool>,
) -> Result<(), String> {
    let line = shell_line(&command);
    progress::doing_in_detail("preparing", line.clone());
    let program = Program {
        environment,
        ..Program::new(command.clone(), command, &[], folder, Duration::MAX, false)
    };
    programs::run_to_its_end(&program, Arc::clone(stop))
        .map_err(|problem| format!("`prepare`, which is `{line}`, {problem}"))
}

/// The `old` cells with the seeds, the trials and the random numbers of those in `new`.
fn like(new: &Plan, old: &[PlannedCell]) -> Vec<PlannedCell> {
    let models = group_by(&new.cells, |cell| cell.key());
    let mut cells = Vec::new();
    for same_key in group_by(old, |cell| cell.key()).into_values() {
        let own = same_key[0];
        let in_rounds = |budget: Budget| {
            budget
                .in_rounds(own.matchup.properties().round_length)
                .unwrap_or(own.budget)
        };
        let Some(models) = models.get(&own.key()) else {
            cells.push(PlannedCell {
                budget: in_rounds(Budget::Trials(TRIALS_OF_A_LOST_CELL)),
                ..own.clone()
            });
            continue;
        };
        cells.extend(models.iter().map(|model| PlannedCell {
            seed: model.seed,
            budget: in_rounds(model.budget),
            borrowed_streams: Some(Box::new(run::streams_of(model))),
            ..own.clone()
        }));
    }
    cells
}

/// A plan of nothing but the `cells`.
fn redirected(
    cells: Vec<PlannedCell>,
    redirection: &Redirection,
    checkout: &Checkout,
) -> Result<Plan, Error> {
    let lists = cells[0].setup().lists.clone();
    let mut plan = Plan::new(Outline::default(), lists, cells);
    plan.companions.clear();
    plan.replace_programs(|cell, program| {
        let refusal = |problem| {
            format!(
                "at {}, `{}` {problem}",
                checkout.name,
                excerpt(&cell.label, 100)
            )
        };
        redirection.program(program).map_err(refusal)
    })?;
    Ok(plan)
}

fn ensure_none_compiled_in(plan: &Plan, checkout: &Checkout) -> Result<(), Error> {
    if let Some(cell) = plan.cells.iter().find(|cell| cell.has_users_rust()) {
        return Err(format!(
            "`{}` is compiled into this program, so {} would play the same code\nhelp: {USE_A_BASELINE}",
            excerpt(&cell.label, 100),
            checkout.name
        )
        .into());
    }
    let is_built_here =
        std::env::current_exe().is_ok_and(|own| checkout.in_the_working_tree(&own).is_some());
    let has_built_in_cells = plan.cells.iter().any(|cell| !cell.has_programs());
    let mut rust = checkout
        .files
        .iter()
        .filter(|file| file.extension().is_some_and(|ending| ending == "rs"));
    match rust.find(|file| is_built_here && has_built_in_cells && checkout.has_changed(file)) {
        Some(file) => Err(format!(
            "the built-in strategies are compiled into this program, so {} would play them with the working tree's {}\n\
             help: {USE_A_BASELINE}",
            checkout.name,
            file.display()
        )
        .into()),
        None => Ok(()),
    }
}

/// A cell whose programs name no script of the revision is tried without any of the revision's files.
/// If it still plays, it does not use them.
fn ensure_each_is_the_revisions(
    cells: &[PlannedCell],
    checkout: &Checkout,
    stop: &Arc<AtomicBool>,
) -> Result<(), Error> {
    let nowhere = Redirection::to(&checkout.scratch.path().join("empty"), checkout)?;
    let options = RunOptions {
        stop: Arc::clone(stop),
        ..RunOptions::default()
    };
    let mut tried = HashSet::new();
    for cell in cells.iter().filter(|cell| cell.has_programs()) {
        let mut files = cell.programs().flat_map(|program| &program.files);
        let has_a_script =
            files.any(|file| file.role == Role::Input && file.path.starts_with(&checkout.tree));
        if has_a_script || !tried.insert(cell.files(|program| &program.fingerprint)) {
            continue;
        }
        let one_game = PlannedCell {
            budget: Budget::Trials(1),
            ..cell.clone()
        };
        let plan = redirected(vec![one_game], &nowhere, checkout)?;
        if run::play(&plan, &options).is_ok() {
            return Err(format!(
                "`{}` plays without any file of the repository, so {} would play the same code\n\
                 help: start it from the repository, and build it with `prepare` in [check]; or {USE_A_BASELINE}",
                excerpt(&cell.label, 100),
                checkout.name
            )
            .into());
        }
    }
    Ok(())
}
