//! `work` and `wasted` against their definitions, and at the gate.

use super::{SingleGame, plan, play, registry, rendered, single_games};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Outcome, Scope, Status};
use crate::results::Results;

const BOTH: &str = "measures = ['work', 'wasted']";

fn study(keys: &str, strategies: &str) -> String {
    format!("[[study]]\nid = 's'\ngame = 'guess'\n{keys}\nstrategies = [{strategies}]\n")
}

/// Work and wasted guesses, from nothing but the guesses and answers that `replay` shows.
fn recounted(game: &SingleGame, n: i64, work_at_width: fn(i64) -> i64) -> Vec<f64> {
    let mut candidates: Vec<i64> = (1..=n).collect();
    let mut work = 0;
    let mut wasted = 0;
    for line in &game.moves {
        let (_, turn) = line.split_once("guess ").unwrap();
        let (guess, answer) = turn.split_once(", ").unwrap();
        let guess: i64 = guess.parse().unwrap();
        work += work_at_width(candidates.len() as i64);
        wasted += i64::from(!candidates.contains(&guess));
        assert_eq!(answer.ends_with(" (wasted)"), !candidates.contains(&guess));
        candidates.retain(|&x| {
            if answer.starts_with("higher") {
                x > guess
            } else {
                x < guess
            }
        });
    }
    vec![work as f64, wasted as f64]
}

fn assert_recounted(strategy: &str, work_at_width: fn(i64) -> i64, ever_wastes: bool) {
    let plan = plan(&study(&format!("n = 60\n{BOTH}"), strategy), &registry());
    let games = single_games(&plan.cells[0], 200);
    for game in &games {
        assert_eq!(
            game.measures,
            recounted(game, 60, work_at_width),
            "{strategy}"
        );
    }
    assert_eq!(
        games.iter().any(|game| game.measures[1] > 0.0),
        ever_wastes,
        "{strategy}"
    );
}

#[test]
fn measures_are_what_the_moves_show() {
    for strategy in [
        "'bisect'",
        "'random'",
        "'minimax'",
        "'tree'",
        "'equilibrium'",
    ] {
        assert_recounted(strategy, |_| 1, false);
    }
    assert_recounted("'blind'", |_| 1, true);
    assert_recounted("'knuth'", |width| width * width, false);
    assert_recounted("{ name = 'mcmc', beta = 1, n_iter = 7 }", |_| 7, true);
    assert_recounted("{ name = 'mcmc', beta = 4 }", |_| 500, true);
}

#[test]
fn a_learner_also_works_on_each_secret_that_it_has_seen() {
    let source = study(&format!("n = 60\n{BOTH}"), "{ name = 'learner', seen = 9 }");
    for game in single_games(&plan(&source, &registry()).cells[0], 50) {
        assert_eq!(game.measures, [9.0 + game.ending.outcome, 0.0]);
    }
}

#[test]
fn knuths_work_on_three_numbers() {
    // The first guess weighs 3 × 3 pairs, and two of the three secrets need one more.
    let results = play(&study(&format!("n = 3\n{BOTH}"), "'knuth'"), &registry());
    let cell = &results.cells[0];
    let values: Vec<f64> = cell.tally.measures["work"]
        .pairs()
        .map(|pair| pair.0)
        .collect();
    assert_eq!(values, [9.0, 10.0]);
    assert!((cell.exact_measures["work"] - 29.0 / 3.0).abs() < 1e-12);
}

#[test]
fn asking_for_measures_changes_no_outcome() {
    let strategies = "'bisect', 'random', 'blind', 'knuth', { name = 'mcmc', beta = [1, 10] }";
    let plain = play(
        &study("n = [9, 300]\ntrials = 500", strategies),
        &registry(),
    );
    let measured = play(
        &study(&format!("n = [9, 300]\ntrials = 500\n{BOTH}"), strategies),
        &registry(),
    );
    for (plain, mut measured) in plain.cells.into_iter().zip(measured.cells) {
        assert_eq!(std::mem::take(&mut measured.tally.measures).len(), 2);
        assert_eq!(plain.tally, measured.tally, "{}", plain.label);
    }
}

#[test]
fn a_figure_shows_the_measure_that_it_names() {
    let source = study(&format!("n = 1\n{BOTH}"), "{ name = 'mcmc', n_iter = 77 }")
        + "[[figure]]\nid = 'mine'\nmeasure = 'work'";
    let results = play(&source, &registry());
    assert!(rendered(&results, &registry(), "figures/mine.csv").contains(",77,"));
    assert!(rendered(&results, &registry(), "figures/mine.svg").contains("mean steps of work"));
}

fn chain(keys: &str, n_iter: u64) -> Results {
    let strategy = format!("{{ name = 'mcmc', edge = 'reject', n_iter = {n_iter} }}");
    play(
        &study(&format!("n = 20\ntrials = 2000\n{keys}"), &strategy),
        &registry(),
    )
}

fn gated(old: &Results, new: &Results) -> (Outcome, Vec<Status>) {
    let registry = registry();
    let old = Analysis::new(old, &registry, &[]);
    let new = Analysis::new(new, &registry, &[]);
    let gate = Gate::new(&old, &new, Scope::Everything);
    (gate.outcome(), gate.rows().map(|row| row.status).collect())
}

#[test]
fn the_gate_catches_more_work_for_the_same_attempts() {
    let work = "measures = 'work'";
    let (outcome, statuses) = gated(&chain(work, 500), &chain(work, 600));
    assert_eq!(outcome, Outcome::Failed);
    assert_eq!(statuses, [Status::Ok, Status::Regressed]);
}

#[test]
fn a_measure_may_be_added_but_not_dropped() {
    let without = chain("", 500);
    let with = chain("measures = 'work'", 500);
    assert_eq!(
        gated(&without, &with),
        (Outcome::Passed, vec![Status::Ok, Status::New])
    );
    assert_eq!(
        gated(&with, &without),
        (Outcome::Failed, vec![Status::Ok, Status::Missing])
    );
}

#[test]
fn a_chain_that_hardly_ever_wastes_a_guess_is_seen_to_win() {
    let claim = "[[claim]]\nid = 'few'\nsays = ''\nstrategy = 'mcmc(n_iter=500)'\n\
                 measure = 'wasted'\nat_most = 10";
    let source = study(
        &format!("n = 100\n{BOTH}"),
        "{ name = 'mcmc', n_iter = [2, 500] }",
    ) + claim;
    let results = play(&source, &registry());
    assert!(!results.cells[1].tally.measures["wasted"].shows_its_spread());
    assert!(rendered(&results, &registry(), "claims.csv").contains("few,confirmed"));
    let page = rendered(&results, &registry(), "report.html");
    assert!(page.contains("Wasted guesses: “mcmc(n_iter=500)” is lowest"));
}

#[test]
fn strategies_that_waste_nothing_keep_their_place_in_the_figure() {
    let strategies = "'bisect', 'random', { name = 'mcmc', n_iter = [2, 50] }";
    let keys = format!("n = [4, 16, 1024]\ntrials = 200\n{BOTH}");
    let results = play(&study(&keys, strategies), &registry());
    assert!(!rendered(&results, &registry(), "figures/s-wasted-means.svg").contains("log scale"));
}

#[test]
fn work_in_steps_of_fifty_is_drawn_without_gaps() {
    let source = study(&format!("n = 64\n{BOTH}"), "{ name = 'mcmc', n_iter = 50 }")
        + "[[figure]]\nid = 'mine'\nmeasure = 'work'\nstatistic = 'distribution'";
    let data = rendered(&play(&source, &registry()), &registry(), "figures/mine.csv");
    let rows = data.lines().skip(1);
    let starts: Vec<&str> = rows.map(|row| row.split(',').nth(3).unwrap()).collect();
    assert_eq!(starts[..3], ["50", "100", "150"]);
}
