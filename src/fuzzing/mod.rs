//! Feeds arbitrary bytes to each of our readers, and panics if one of them misbehaves.
//!
//! `fuzz/run.sh` calls these with coverage guidance, and `tests.rs` with a few seeded mutations.

mod mutation;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

pub use self::mutation::with_another_value;
use crate::Lab;
use crate::analysis::gate::{Gate, Scope};
use crate::analysis::{Analysis, claims, findings};
use crate::experiment::{self, Plan};
use crate::game::registry::Registry;
use crate::output::export;
use crate::output::report;
use crate::results::{Claimed, Overrides, Results, Subject};
use crate::run::{Journal, RunError, Runner, Workspace, build_id};
use crate::support::files;
use crate::support::formula;
use crate::support::rng::StreamKey;

/// Above this, honest work may take long enough to pass for a hang.
const LARGEST_QUICK_N: u64 = 64;
const SAVED_EXPERIMENT: &str = "trials = 40\n[[study]]\ngame = 'guess'\nn = 9\n\
    strategies = ['random', { name = 'bisect', precision = 0.5, max_trials = 1200 }]";

/// Gives `bytes` to the reader of this name.
pub fn feed(reader: &str, bytes: &[u8]) {
    let (folder, registry) = (tempfile::tempdir().unwrap(), Lab::new().into_registry());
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
    Plan::new(source, folder, Overrides::default(), registry).unwrap()
}

fn play(plan: &Plan, journal: Option<Journal>, registry: &Registry) -> Result<Results, RunError> {
    let runner = Runner {
        registry,
        threads: 1,
        shard: None,
        journal,
        stop: &AtomicBool::new(false),
        on_event: &|_| (),
    };
    Ok(runner.run(plan)?.results)
}

/// It is refused with a place and a way out, or it can be played, stored and shown.
fn experiment_file(file: &Path, registry: &Registry) {
    let Ok(text) = files::read_text(file, 1) else {
        return;
    };
    let source = experiment::cleaned(&text);
    assert!(
        source == text || toml::de::DeTable::parse(&text).is_err(),
        "a valid file was changed"
    );
    assert_eq!(source.matches('\n').count(), text.matches('\n').count());
    let overrides = Overrides {
        seed: None,
        trials: Some(2),
    };
    let plan = match Plan::new(&source, files::folder_of(file), overrides, registry) {
        Ok(plan) => plan,
        Err(invalid) => {
            let message = invalid.render("x.toml", &source);
            return assert!(message.contains("--> x.toml:") && message.contains("help: "));
        }
    };
    let has_short_games = plan.results.cells.iter().all(|cell| {
        let count = |key: &str| cell.setup.params.count_if_given(key).unwrap_or(0);
        count("n_iter")
            .max(count("seen"))
            .max(count("max_attempts"))
            <= 1000
    });
    if plan.commands().is_empty() && has_short_games && is_quick_to_solve(&plan.results) {
        fs::write(
            file,
            crate::support::json::lined(&play(&plan, None, registry).unwrap()),
        )
        .unwrap();
        show(&Results::read(file, registry).unwrap(), registry);
    }
}

fn formula_text(text: &str) {
    let is_formula = formula::evaluate(text, 1.0).is_ok();
    for x in [0.0, -1.0, 1e300] {
        assert_eq!(formula::evaluate(text, x).is_ok(), is_formula);
    }
}

fn results_file(file: &Path, registry: &Registry) {
    if let Ok(results) = Results::read(file, registry)
        && is_quick_to_solve(&results)
    {
        show(&results, registry);
    }
}

fn is_quick_to_solve(results: &Results) -> bool {
    let mut cells = results.all_cells().map(|cell| &cell.setup);
    let are_cells_quick = cells.all(|setup| {
        let is_plain = setup.params.value("secret") == "uniform"
            && ["bisect", "random"].contains(&&*setup.strategy);
        setup.n <= LARGEST_QUICK_N || (is_plain && setup.game == "guess")
    });
    let mut sizes = Vec::new();
    for claim in &results.claims {
        if let Subject::Solve(solve) = &claim.subject {
            sizes.extend(claim.n.iter().map(|n| n.0).chain(solve.question.known));
        }
        for side in [&claim.value, &claim.at_least, &claim.at_most] {
            if let Some(Claimed::Solve(solve)) = side {
                sizes.extend([solve.question.n].into_iter().chain(solve.question.known));
            }
        }
    }
    are_cells_quick
        && results.all_cells().count() <= 40
        && sizes.iter().all(|&n| n <= LARGEST_QUICK_N)
}

/// Every output of `report` and of the gate.
fn show(results: &Results, registry: &Registry) {
    let analysis = Analysis::new(results, registry, &[]);
    let judgements = claims::judge_all(&analysis);
    let document = report::of_results(
        &analysis,
        &findings::findings(&analysis, &judgements),
        &judgements,
        None,
    );
    for (name, make) in export::renderings(results, &judgements, &document) {
        assert!(!make().is_empty(), "{name}");
    }
    let gate = Gate::new(&analysis, &analysis, Scope::Everything);
    let page = report::html(&report::of_gate(&gate, &analysis), export::figure_csv);
    for text in [
        page,
        export::gate::json(&gate),
        export::gate::junit(&gate),
        export::gate::markdown(&gate),
    ] {
        assert!(!text.is_empty());
    }
}

fn play_with_saved_work(saved: &[u8], folder: &Path, registry: &Registry) -> (Results, Vec<u8>) {
    let workspace = Workspace::claim(folder, Workspace::OUTPUTS).unwrap();
    let path = workspace.folder().join(format!("saved-{}.log", build_id()));
    fs::write(&path, saved).unwrap();
    let journal = Journal::open(&workspace, false).unwrap();
    let results = play(
        &plan(SAVED_EXPERIMENT, folder, registry),
        Some(journal),
        registry,
    )
    .unwrap();
    (results, fs::read(path).unwrap())
}

/// Mere damage changes no result. Even lines that come with a right checksum leave whole results.
fn saved_work(bytes: &[u8], folder: &Path, registry: &Registry) {
    let stored = |results: &Results| crate::support::json::lined(results);
    let clean = play_with_saved_work(b"", folder, registry).0;
    assert!(stored(&play_with_saved_work(bytes, folder, registry).0) == stored(&clean));

    let mut forged = String::new();
    for line in String::from_utf8_lossy(bytes).lines() {
        let body = line.split_once(' ').map_or(line, |(_, body)| body);
        forged += &format!("{} {body}\n", StreamKey::named(body).hex());
    }
    play_with_saved_work(forged.as_bytes(), folder, registry)
        .0
        .complete(registry)
        .unwrap();
}

/// A program that writes the file `input` either plays legal games, or gets an error that can be shown.
fn answers(folder: &Path, registry: &Registry) {
    for (game, n) in [("guess", 9), ("memory", 2)] {
        let strategy = "{ name = 'external', command = ['cat', 'input'] }";
        let source =
            format!("[[study]]\ngame = '{game}'\nn = {n}\ntrials = 2\nstrategies = [{strategy}]");
        match play(&plan(&source, folder, registry), None, registry) {
            Ok(mut results) => results.complete(registry).unwrap(),
            Err(error) => {
                let message = error.to_string();
                assert!(
                    message.contains("help: ") && message.len() < 6000,
                    "{message}"
                );
                assert!(
                    !message.contains(|c: char| c.is_control() && c != '\n'),
                    "{message:?}"
                );
            }
        }
    }
}
