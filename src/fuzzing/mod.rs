//! Feeds arbitrary bytes to each of our readers, and panics if one of them misbehaves.
//!
//! `fuzz/run.sh` calls these with coverage guidance, and `tests.rs` with a few seeded mutations.

mod mutation;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

pub use self::mutation::with_another_value;
use crate::Lab;
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Scope};
use crate::content::Language;
use crate::experiment::{ExperimentFile, Plan, PlannedCell};
use crate::game::{Registry, Setup};
use crate::output::export::{gate_json, gate_markdown, junit};
use crate::output::{Publication, report};
use crate::results::{Claim, Claimed, Outline, Overrides, Results, Subject};
use crate::run::{self, RunError, RunOptions, Workspace, build_id};
use crate::search::Axis;
use crate::support::rng::StreamKey;
use crate::support::{files, formula, json};

/// Above this, honest work may take long enough to pass for a hang.
const LARGEST_QUICK_N: u64 = 64;
const MOST_QUICK_STEPS: u64 = 1000;
const MOST_QUICK_CELLS: usize = 40;
const SAVED_EXPERIMENT: &str = "trials = 40\n[[study]]\ngame = 'guess'\nn = 9\n\
    strategies = ['random', { name = 'bisect', precision = 0.5, max_trials = 1200 }]";

/// Gives `bytes` to the reader of this name.
pub fn feed(reader: &str, bytes: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    let registry = Lab::new().registry();
    let file = folder.path().join("input");
    fs::write(&file, bytes).unwrap();
    match reader {
        "experiment" => experiment_file(&file, &registry),
        "formula" => formula_text(&String::from_utf8_lossy(bytes)),
        "results" => results_file(&file, &registry),
        "saved-work" => saved_work(bytes, folder.path(), &registry),
        "answers" => answers(folder.path(), &registry),
        _ => panic!("there is no reader called {reader}"),
    }
}

fn plan(source: &str, folder: &Path, registry: &Registry) -> Plan {
    let file = ExperimentFile::new(&folder.join("x.toml"), source, Overrides::default());
    file.plan(registry).unwrap()
}

fn play(plan: &Plan, saving_in: Option<&Workspace>) -> Result<Results, RunError> {
    let options = RunOptions {
        saving_in,
        ..RunOptions::default()
    };
    Ok(run::play(plan, &options)?.results)
}

/// It is refused with a place and a way out, or it can be played, stored and shown.
fn experiment_file(path: &Path, registry: &Registry) {
    let Ok(text) = files::read_text(path, 1) else {
        return;
    };
    let overrides = Overrides {
        seed: None,
        trials: Some(2),
    };
    let file = ExperimentFile::new(path, &text, overrides);
    if toml::de::DeTable::parse(&text).is_ok() {
        assert!(file.text == text, "a valid file was changed");
    }
    assert_eq!(file.text.matches('\n').count(), text.matches('\n').count());
    tunings(&file, registry);
    let plan = match file.plan(registry) {
        Ok(plan) => plan,
        Err(message) => return assert!(message.contains("input:") && message.contains("help: ")),
    };
    let setups: Vec<&Setup> = plan.all_cells().map(PlannedCell::setup).collect();
    let is_quick = setups.iter().all(|setup| has_short_games(setup))
        && is_quick_to_solve(&setups, &plan.outline);
    if is_quick && plan.commands().is_empty() {
        fs::write(path, json::lined(&play(&plan, None).unwrap())).unwrap();
        show(&Results::read(path, registry).unwrap(), registry);
    }
}

/// They are refused likewise, or every position of a hyperparameter gives a valid value.
fn tunings(file: &ExperimentFile, registry: &Registry) {
    let plan = match file.tunings(registry) {
        Ok(plan) => plan,
        Err(message) => return assert!(message.contains("input:") && message.contains("help: ")),
    };
    let tunings = plan.tunings.iter();
    for hyperparameter in tunings.flat_map(|tuning| &tuning.hyperparameters) {
        for position in [0.0, 0.001, 0.37, 0.999, 1.0] {
            let snapped = hyperparameter.snapped(position);
            assert!((0.0..=1.0).contains(&snapped));
            hyperparameter.setting_at(snapped).unwrap();
            assert!((hyperparameter.snapped(snapped) - snapped).abs() < 0.01);
        }
    }
}

fn has_short_games(setup: &Setup) -> bool {
    let counts = ["n_iter", "seen", "max_attempts"].map(|key| setup.params.value(key));
    counts
        .iter()
        .all(|count| json::as_integer(count).unwrap_or(0) <= MOST_QUICK_STEPS)
}

fn formula_text(text: &str) {
    let is_formula = formula::evaluate(text, 1.0).is_ok();
    for x in [0.0, -1.0, 1e300] {
        assert_eq!(formula::evaluate(text, x).is_ok(), is_formula);
    }
}

fn results_file(file: &Path, registry: &Registry) {
    let Ok(results) = Results::read(file, registry) else {
        return;
    };
    let setups: Vec<&Setup> = results.all_cells().map(|cell| &cell.setup).collect();
    if is_quick_to_solve(&setups, &results.outline) {
        show(&results, registry);
    }
}

fn is_quick_to_solve(setups: &[&Setup], outline: &Outline) -> bool {
    let mut sizes: Vec<u64> = outline.claims.iter().flat_map(solved_sizes).collect();
    for setup in setups {
        let has_closed_form = setup.game == "guess"
            && setup.params.value("secret") == "uniform"
            && ["bisect", "random"].contains(&setup.strategy.as_str());
        if !has_closed_form {
            sizes.push(setup.n);
        }
    }
    setups.len() <= MOST_QUICK_CELLS && sizes.iter().all(|&n| n <= LARGEST_QUICK_N)
}

fn solved_sizes(claim: &Claim) -> Vec<u64> {
    let mut sizes = Vec::new();
    if let Subject::Solve(solve) = &claim.query.subject {
        sizes.extend(claim.query.n.iter().map(|n| n.0));
        sizes.extend(solve.question.count("known"));
    }
    for side in [&claim.value, &claim.at_least, &claim.at_most] {
        if let Some(Claimed::Solve(solve)) = side {
            sizes.push(solve.question.n);
            sizes.extend(solve.question.count("known"));
        }
    }
    sizes
}

/// Every output of `report` and of the gate.
fn show(results: &Results, registry: &Registry) {
    let analysis = Analysis::new(results, registry, &[]);
    for (name, bytes) in Publication::render(&analysis).files {
        assert!(!bytes.is_empty(), "{name}");
    }
    let gate = Gate::new(&analysis, &analysis, Scope::Everything);
    let english = Language::english();
    let texts = [
        report::html(&report::of_gate(&gate, "", english)),
        gate_json::verdict(&gate).to_string(),
        junit::verdict(&gate),
        gate_markdown::verdict(&gate, english),
    ];
    assert!(texts.iter().all(|text| !text.is_empty()));
}

fn play_with_saved_work(saved: &[u8], folder: &Path, registry: &Registry) -> (Results, Vec<u8>) {
    let workspace = Workspace::claim(folder, Workspace::OUTPUTS).unwrap();
    let path = workspace.folder().join(format!("saved-{}.log", build_id()));
    fs::write(&path, saved).unwrap();
    let plan = plan(SAVED_EXPERIMENT, folder, registry);
    let results = play(&plan, Some(&workspace)).unwrap();
    (results, fs::read(path).unwrap())
}

/// Mere damage changes no result. Even lines that come with a right checksum leave whole results.
fn saved_work(bytes: &[u8], folder: &Path, registry: &Registry) {
    let (clean, _) = play_with_saved_work(b"", folder, registry);
    let (resumed, _) = play_with_saved_work(bytes, folder, registry);
    assert!(json::lined(&resumed) == json::lined(&clean));

    let mut forged = String::new();
    for line in String::from_utf8_lossy(bytes).lines() {
        let body = line.split_once(' ').map_or(line, |(_, body)| body);
        forged += &format!("{} {body}\n", StreamKey::named(body).hex());
    }
    let (mut results, _) = play_with_saved_work(forged.as_bytes(), folder, registry);
    results.complete(registry).unwrap();
}

/// A program that writes the file `input` either plays legal games, or gets an error that can be
/// shown.
fn answers(folder: &Path, registry: &Registry) {
    let command = "command = ['cat', 'input']";
    let player = format!("strategies = {{ name = 'external', {command} }}");
    for study in [
        format!("game = 'guess'\nn = 9\n{player}"),
        format!("game = 'memory'\nn = 2\n{player}"),
        format!("game = 'external'\nn = 2\n{command}\nresolution = 0.5\nstrategies = 'a'"),
    ] {
        let source = format!("[[study]]\ntrials = 2\n{study}");
        match play(&plan(&source, folder, registry), None) {
            Ok(mut results) => results.complete(registry).unwrap(),
            Err(error) => {
                let message = error.to_string();
                let is_helpful = message.contains("help: ") && message.len() < 6000;
                let is_plain = !message.contains(|c: char| c.is_control() && c != '\n');
                assert!(is_helpful && is_plain, "{message:?}");
            }
        }
    }
}
