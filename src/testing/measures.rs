//! `work` and `wasted` against their definitions, and at the gate.

use super::common::{claim, column, gated, guess, output, planned, played};
use super::{SingleGame, single_games};
use crate::analysis::gate::Outcome::{Failed, Passed};
use crate::analysis::gate::Status::{self, Missing, New};

const BOTH: &str = "measures = ['work', 'wasted']";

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
        let is_higher = answer.starts_with("higher");
        candidates.retain(|&x| if is_higher { x > guess } else { x < guess });
    }
    vec![work as f64, wasted as f64]
}

fn assert_recounted(strategy: &str, work_at_width: fn(i64) -> i64, ever_wastes: bool) {
    let plan = planned(&guess(&format!("n = 60\n{BOTH}"), strategy));
    let games = single_games(&plan.cells[0], 200);
    for game in &games {
        let expected = recounted(game, 60, work_at_width);
        assert_eq!(game.measures, expected, "{strategy}");
    }
    let wastes = games.iter().any(|game| game.measures[1] > 0.0);
    assert_eq!(wastes, ever_wastes, "{strategy}");
}

#[test]
fn measures_are_what_the_moves_show() {
    for name in ["bisect", "random", "minimax", "tree", "equilibrium"] {
        assert_recounted(&format!("'{name}'"), |_| 1, false);
    }
    assert_recounted("'blind'", |_| 1, true);
    assert_recounted("'knuth'", |width| width * width, false);
    assert_recounted("{ name = 'mcmc', beta = 1, n_iter = 7 }", |_| 7, true);
    assert_recounted("{ name = 'mcmc', beta = 4 }", |_| 500, true);
}

#[test]
fn a_learner_also_works_on_each_secret_that_it_has_seen() {
    let source = guess(&format!("n = 60\n{BOTH}"), "{ name = 'learner', seen = 9 }");
    for game in single_games(&planned(&source).cells[0], 50) {
        assert_eq!(game.measures, [9.0 + game.ending.outcome, 0.0]);
    }
}

#[test]
fn asking_for_measures_changes_no_outcome() {
    let strategies = "'bisect', 'random', 'blind', 'knuth', { name = 'mcmc', beta = [1, 10] }";
    let source = guess("n = [9, 300]\ntrials = 500", strategies);
    let (plain, measured) = (played(&source), played(&(source + BOTH)));
    for (plain, mut measured) in plain.cells.into_iter().zip(measured.cells) {
        assert_eq!(std::mem::take(&mut measured.tally.measures).len(), 2);
        assert_eq!(plain.tally, measured.tally, "{}", plain.label);
    }
}

#[test]
fn a_figure_shows_the_measure_that_it_names() {
    let source = guess(&format!("n = 1\n{BOTH}"), "{ name = 'mcmc', n_iter = 77 }")
        + "[[figure]]\nid = 'mine'\nmeasure = 'work'";
    let results = played(&source);
    assert!(output(&results, "figures/mine.csv").contains(",77,"));
    assert!(output(&results, "figures/mine.svg").contains("mean steps of work"));
}

#[test]
fn a_measure_may_be_added_but_not_dropped() {
    let chain = "{ name = 'mcmc', edge = 'reject', n_iter = 500 }";
    let source = guess("n = 20\ntrials = 2000", chain);
    let (without, with) = (played(&source), played(&(source + "measures = 'work'")));
    assert_eq!(gated(&without, &with), (Passed, vec![Status::Ok, New]));
    assert_eq!(gated(&with, &without), (Failed, vec![Status::Ok, Missing]));
}

#[test]
fn a_chain_that_hardly_ever_wastes_a_guess_is_seen_to_win() {
    let claim = claim(1, "mcmc(n_iter=500)", "measure = 'wasted'\nat_most = 10");
    let chains = "{ name = 'mcmc', n_iter = [2, 500] }";
    let results = played(&(guess(&format!("n = 100\n{BOTH}"), chains) + &claim));
    assert!(!results.cells[1].tally.measures["wasted"].shows_its_spread());
    assert!(output(&results, "claims.csv").contains("1,confirmed"));
    let page = output(&results, "report.html");
    assert!(page.contains("Wasted guesses: “mcmc(n_iter=500)” is lowest"));
}

#[test]
fn strategies_that_waste_nothing_keep_their_place_in_the_figure() {
    let strategies = "'bisect', 'random', { name = 'mcmc', n_iter = [2, 50] }";
    let keys = format!("n = [4, 16, 1024]\ntrials = 200\n{BOTH}");
    let results = played(&guess(&keys, strategies));
    assert!(!output(&results, "figures/s-wasted-means.svg").contains("log scale"));
}

#[test]
fn work_in_steps_of_fifty_is_drawn_without_gaps() {
    let source = guess(&format!("n = 64\n{BOTH}"), "{ name = 'mcmc', n_iter = 50 }")
        + "[[figure]]\nid = 'mine'\nmeasure = 'work'\nstatistic = 'distribution'";
    let data = output(&played(&source), "figures/mine.csv");
    assert_eq!(column(&data, "x")[..3], ["50", "100", "150"]);
}
