//! The old side of `check --against`: a git revision's experiment, made to play the working tree's games.
//!
//! Its one danger is to run the new code on both sides, and so to pass whatever has changed.

mod checkout;
mod redirection;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use self::checkout::Checkout;
use self::redirection::Redirection;
use super::context::{Context, Result};
use super::progress::{self, warn};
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
    ) -> Result<(Plan, Self)> {
        let new_file = source.open()?;
        let new_build = new_file.prepare()?;
        progress::doing("copying the revision");
        let checkout = Checkout::new(name, folder_of(&source.file))?;
        let at_the_revision =
            |error: String| format!("at {}: {}", checkout.name, checkout.without_scratch(&error));
        let old_file = file_of(&checkout, &new_file, source)?;
        let old_build = old_file.prepare().map_err(at_the_revision)?;
        let old_build = old_build.or(new_build.clone());
        let builds = old_build.iter().chain(&new_build);
        source.permit_commands(builds.map(Vec::as_slice).collect())?;

        let redirection = Redirection::to(&checkout.tree, &checkout)?;
        // The working tree comes last, so that anything which the builds share is left as its own.
        if let Some(command) = old_build {
            let (command, folder) = (redirection.command(&command), redirection.folder());
            build(command, &folder, redirection.environment(), stop).map_err(at_the_revision)?;
        }
        if let Some(command) = new_build {
            let folder = folder_of(&source.file);
            build(command, folder, vec![checkout.variable()], stop)?;
        }
        let new = source.plan_for_the_gate(context)?;
        ensure_none_compiled_in(&new, &checkout)?;
        let old = old_file.plan(&context.registry).map_err(at_the_revision)?;
        source.permit(old.programs())?;

        let cells = like(&new, &old.cells);
        ensure_each_is_the_revisions(&cells, &checkout, stop)?;
        let plan = redirected(cells, &redirection)?;
        Ok((new, Self { plan, checkout }))
    }

    pub fn name(&self) -> String {
        self.checkout.name.clone()
    }

    pub fn explain(&self, error: &RunError) -> String {
        let name = &self.checkout.name;
        let message = self.checkout.without_scratch(&error.to_string());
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
fn file_of(checkout: &Checkout, new: &ExperimentFile, source: &Source) -> Result<ExperimentFile> {
    let name = new.path.file_name().unwrap_or_default();
    let mut old = new.clone();
    old.path = checkout.folder().join(name);
    old.is_without_report = true;
    if source.handed_text().is_some() {
        return Ok(old);
    }
    if old.path.is_file() {
        old.text = ExperimentFile::read(&old.path, new.overrides)?.text;
    } else {
        let (revision, file) = (&checkout.name, source.name());
        warn(format!(
            "{revision} has no {file}, so both sides play the working tree's"
        ));
    }
    Ok(old)
}

fn build(
    command: Vec<String>,
    folder: &Path,
    environment: Vec<(OsString, OsString)>,
    stop: &Arc<AtomicBool>,
) -> Result<(), String> {
    let line = shell_line(&command);
    progress::doing_in_detail("preparing", line.clone());
    let mut program = Program::new(command.clone(), command, &[], folder, Duration::MAX, false);
    program.environment = environment;
    programs::run_to_its_end(&program, Arc::clone(stop))
        .map_err(|problem| format!("`prepare`, which is `{line}`, {problem}"))
}

/// The `old` cells with the seeds, the trials and the random numbers of those in `new`.
fn like(new: &Plan, old: &[PlannedCell]) -> Vec<PlannedCell> {
    let models = group_by(&new.cells, |cell| cell.key());
    let mut cells = Vec::new();
    for same_key in group_by(old, |cell| cell.key()).into_values() {
        let own = same_key[0];
        let round_length = own.matchup.properties().round_length;
        let in_rounds = |budget: Budget| budget.in_rounds(round_length).unwrap_or(own.budget);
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
fn redirected(cells: Vec<PlannedCell>, redirection: &Redirection) -> Result<Plan> {
    let lists = cells[0].setup().lists.clone();
    let mut plan = Plan::new(Outline::default(), lists, cells);
    plan.companions.clear();
    plan.replace_programs(|cell, program| {
        let label = excerpt(&cell.label, 100);
        let refusal = |problem| format!("at {}, `{label}` {problem}", redirection.checkout.name);
        redirection.program(program).map_err(refusal)
    })?;
    Ok(plan)
}

fn ensure_none_compiled_in(plan: &Plan, checkout: &Checkout) -> Result<()> {
    let is_built_here =
        std::env::current_exe().is_ok_and(|own| checkout.in_the_working_tree(&own).is_some());
    let has_built_in_cells = plan.cells.iter().any(|cell| !cell.has_programs());
    let is_rust = |file: &&PathBuf| file.extension().is_some_and(|ending| ending == "rs");
    let matters =
        |file: &&PathBuf| is_built_here && has_built_in_cells && checkout.has_changed(file);
    let revision = &checkout.name;
    let problem = if let Some(cell) = plan.cells.iter().find(|cell| cell.has_users_rust()) {
        let label = excerpt(&cell.label, 100);
        format!("`{label}` is compiled into this program, so {revision} would play the same code")
    } else if let Some(file) = checkout.files.iter().filter(is_rust).find(matters) {
        format!(
            "the built-in strategies are compiled into this program, so {revision} would play them with the working tree's {}",
            file.display()
        )
    } else {
        return Ok(());
    };
    Err(format!("{problem}\nhelp: {USE_A_BASELINE}").into())
}

/// A cell whose programs name no script of the revision is tried without any of the revision's files.
/// If it still plays, it does not use them.
fn ensure_each_is_the_revisions(
    cells: &[PlannedCell],
    checkout: &Checkout,
    stop: &Arc<AtomicBool>,
) -> Result<()> {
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
        let mut one_game = cell.clone();
        one_game.budget = Budget::Trials(1);
        let plan = redirected(vec![one_game], &nowhere)?;
        if run::play(&plan, &options).is_ok() {
            let (label, revision) = (excerpt(&cell.label, 100), &checkout.name);
            let message = format!(
                "`{label}` plays without any file of the repository, so {revision} would play the same code\n\
                 help: start it from the repository, and build it with `prepare` in [check]; or {USE_A_BASELINE}"
            );
            return Err(message.into());
        }
    }
    Ok(())
}
