//! `extras = ["by-move"]`, against brute force and against the replayed games.

use super::common::{analysed, assert_refused, claim, output, planned, played, verdicts};
use super::{play_plan, registry, single_games};
use crate::game::MoveQuantity::{self, Shrink, TypicalShrink, TypicalWidth, Wasted, Width};
use crate::results::Verdict::{Confirmed, Inconclusive, Refuted};
use crate::support::json;
use crate::support::words::Words;

fn by_move(keys: &str, strategies: &str) -> String {
    format!("[[study]]\ngame = 'guess'\nextras = 'by-move'\n{keys}\nstrategies = [{strategies}]\n")
}

/// For each move: its chance, and the width before and after, in every game that `random` can play.
fn every_game(
    width: u64,
    below: u64,
    chance: f64,
    number: usize,
    cases: &mut Vec<(usize, f64, u64, u64)>,
) {
    for guess in 0..width {
        let chance = chance / width as f64;
        let (left, below) = match guess.cmp(&below) {
            std::cmp::Ordering::Equal => (0, 0),
            std::cmp::Ordering::Less => (width - guess - 1, below - guess - 1),
            std::cmp::Ordering::Greater => (guess, below),
        };
        cases.push((number, chance, width, left));
        every_game(left, below, chance, number + 1, cases);
    }
}

#[test]
fn the_exact_values_of_random_are_those_of_all_its_games() {
    let mut cases = Vec::new();
    for below in 0..9 {
        every_game(9, below, 1.0, 1, &mut cases);
    }
    let results = played(&by_move("n = 9", "'random'"));
    let analysis = analysed(&results);
    let group = analysis.groups().next().unwrap();
    for number in 1..=5 {
        let mean = |only_wrong: bool, value: fn(f64, f64) -> f64| {
            let (mut sum, mut total) = (0.0, 0.0);
            for &(own, chance, width, left) in &cases {
                if own == number && (left > 0 || !only_wrong) {
                    sum += chance * value(width as f64, left as f64);
                    total += chance;
                }
            }
            sum / total
        };
        let log_shrink = mean(true, |width, left| (left / width).ln());
        for (quantity, expected) in [
            (Width, mean(false, |width, _| width)),
            (TypicalWidth, mean(false, |width, _| width.ln()).exp()),
            (Shrink, mean(true, |width, left| left / width)),
            (TypicalShrink, log_shrink.exp()),
        ] {
            let exact = group.exactly_at_move(number, quantity).unwrap();
            assert!((exact - expected).abs() < 1e-12, "{number} {quantity:?}");
        }
    }
}

#[test]
fn simulated_moves_meet_the_exact_ones() {
    let strategies = "'random', 'bisect', { name = 'bisect', label = 'off', first = 30 }";
    let results = played(&by_move("n = [100, 1000]\ntrials = 20_000", strategies));
    let mut compared = 0;
    for group in analysed(&results).groups() {
        for number in 1..=6 {
            for &(_, quantity) in MoveQuantity::WORDS {
                let exact = group.exactly_at_move(number, quantity).unwrap();
                let seen = group.at_move(number, quantity).unwrap();
                // Four standard errors.
                let leeway = 2.05 * seen.half_width() + 1e-8 * exact;
                let place = format!("{} {number} {quantity:?}", group.label());
                assert!((seen.value - exact).abs() <= leeway, "{place}");
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 180);
}

#[test]
fn wasted_guesses_are_those_that_replay_marks() {
    let strategies = "'blind', { name = 'mcmc', beta = 1 }";
    let plan = planned(&by_move("n = 50\ntrials = 300", strategies));
    for (cell, stored) in plan.cells.iter().zip(play_plan(&plan, 2).cells) {
        let games = single_games(cell, 300);
        for (place, tally) in stored.tally.moves.iter().enumerate() {
            let lines = Vec::from_iter(games.iter().filter_map(|game| game.moves.get(place)));
            let marked = lines.iter().filter(|line| line.ends_with(" (wasted)"));
            assert_eq!(tally.games(), lines.len() as u64);
            let share = tally.estimate(Wasted).unwrap().value;
            assert_eq!(share, marked.count() as f64 / lines.len() as f64);
        }
        assert!(stored.tally.moves[5].estimate(Wasted).unwrap().value > 0.2);
    }
}

#[test]
fn following_moves_changes_no_outcome_and_survives_storing_and_threads() {
    let strategies = "'random', { name = 'mcmc', sigma = 'width/2', start = 'previous' }";
    let source = by_move("n = [1, 100, '2^63-1']\ntrials = 400", strategies);
    let source = source + &by_move("id = 'lanes'\nn = 100", "{ name = 'mcmc', n_iter = 9 }");
    let followed = played(&source);
    let plain = played(&source.replace("extras = 'by-move'", ""));
    for (with, without) in followed.cells.iter().zip(&plain.cells) {
        assert_eq!(with.tally.histogram, without.tally.histogram);
        assert!(!with.tally.moves.is_empty() && without.tally.moves.is_empty());
    }
    let stored = json::compact(&followed);
    assert_eq!(stored, json::compact(&play_plan(&planned(&source), 1)));
    let mut read: crate::results::Results = serde_json::from_str(&stored).unwrap();
    read.complete(&registry()).unwrap();
    let page = output(&read, "tables/guess-moves.csv");
    assert_eq!(page, output(&followed, "tables/guess-moves.csv"));
    assert!(!page.contains("NaN") && page.contains("random,9223372036854775807,60,"));
}

#[test]
fn claims_about_a_move_get_their_verdicts() {
    let cases = [
        "move = 1\nmeasure = 'shrink'\nvalue = '2/3'\ntolerance = 1e-6",
        "move = 3\nmeasure = 'shrink'\nvalue = '2/3'\ntolerance = 0.01\nsimulated = true",
        "move = 1\nmeasure = 'typical_shrink'\nvalue = 0.60653\ntolerance = 1e-5",
        "move = 1\nmeasure = 'typical-shrink'\nvalue = '2/3'\ntolerance = 0.01\nsimulated = true",
        "move = 200\nmeasure = 'width'\nat_most = 5",
    ];
    let mut source = by_move("n = '2^20'\ntrials = 50_000", "'random'");
    source.extend((1..).zip(cases).map(|(id, keys)| claim(id, "random", keys)));
    let expected = [Confirmed, Confirmed, Confirmed, Refuted, Inconclusive];
    assert_eq!(verdicts(&source), expected);

    let unfollowed = source.replace("extras = 'by-move'", "");
    assert_refused(&unfollowed, &["add \"by-move\" to its `extras`"]);
    assert_refused(&source.replace("move = 1\n", ""), &["add move = 1"]);
}

#[test]
fn only_what_is_certain_passes_for_exact() {
    let source = by_move("n = 1000\nsecret = [3, 'uniform']\ntrials = 1", "'bisect'");
    for trials in ["trials = 1", "trials = 2"] {
        let results = played(&source.replace("trials = 1", trials));
        let analysis = analysed(&results);
        let [fixed, uniform] = analysis.groups().collect::<Vec<_>>()[..] else {
            panic!()
        };
        let shrink = fixed.conservative_at_move(1, Shrink).unwrap();
        assert_eq!([shrink.low, shrink.high], [0.499; 2]);
        let width = uniform.at_move(2, Width).unwrap();
        assert!(width.low < 499.0 && width.high > 500.0);
    }
}
