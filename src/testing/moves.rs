//! `extras = ["by-move"]`, against brute force and against the replayed games.

use super::{plan, play, play_plan, registry, rendered, single_games, try_plan};
use crate::analysis::Analysis;
use crate::analysis::claims::judge_all;
use crate::game::MoveQuantity;
use crate::results::Verdict;
use crate::support::json;
use crate::support::words::Words;

fn study(keys: &str, strategies: &str) -> String {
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
    let registry = registry();
    let results = play(&study("n = 9", "'random'"), &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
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
        for (quantity, expected) in [
            (MoveQuantity::Width, mean(false, |width, _| width)),
            (
                MoveQuantity::TypicalWidth,
                mean(false, |width, _| width.ln()).exp(),
            ),
            (MoveQuantity::Shrink, mean(true, |width, left| left / width)),
            (
                MoveQuantity::TypicalShrink,
                mean(true, |width, left| (left / width).ln()).exp(),
            ),
        ] {
            let exact = group.exactly_at_move(number, quantity).unwrap();
            assert!((exact - expected).abs() < 1e-12, "{number} {quantity:?}");
        }
    }
}

#[test]
fn simulated_moves_meet_the_exact_ones() {
    let registry = registry();
    let strategies = "'random', 'bisect', { name = 'bisect', label = 'off', first = 30 }";
    let results = play(
        &study("n = [100, 1000]\ntrials = 20_000", strategies),
        &registry,
    );
    let mut compared = 0;
    for group in Analysis::new(&results, &registry, &[]).groups() {
        for number in 1..=6 {
            for &(_, quantity) in MoveQuantity::WORDS {
                let exact = group.exactly_at_move(number, quantity).unwrap();
                let seen = group.at_move(number, quantity).unwrap();
                // Four standard errors.
                let leeway = 2.05 * seen.half_width() + 1e-8 * exact;
                assert!(
                    (seen.value - exact).abs() <= leeway,
                    "{} {number} {quantity:?}",
                    group.label()
                );
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 180);
}

#[test]
fn wasted_guesses_are_those_that_replay_marks() {
    let registry = registry();
    let plan = plan(
        &study(
            "n = 50\ntrials = 300",
            "'blind', { name = 'mcmc', beta = 1 }",
        ),
        &registry,
    );
    let results = play_plan(&plan, 2);
    for (cell, stored) in plan.cells.iter().zip(&results.cells) {
        let games = single_games(cell, 300);
        for (place, tally) in stored.tally.moves.iter().enumerate() {
            let lines: Vec<&String> = games
                .iter()
                .filter_map(|game| game.moves.get(place))
                .collect();
            let marked = lines
                .iter()
                .filter(|line| line.ends_with(" (wasted)"))
                .count();
            assert_eq!(tally.games(), lines.len() as u64);
            let share = tally.estimate(MoveQuantity::Wasted).unwrap().value;
            assert_eq!(share, marked as f64 / lines.len() as f64);
        }
        assert!(
            stored.tally.moves[5]
                .estimate(MoveQuantity::Wasted)
                .unwrap()
                .value
                > 0.2
        );
    }
}

#[test]
fn following_moves_changes_no_outcome_and_survives_storing_and_threads() {
    let registry = registry();
    let strategies = "'random', { name = 'mcmc', sigma = 'width/2', start = 'previous' }";
    let source = study("n = [1, 100, '2^63-1']\ntrials = 400", strategies);
    let source = source + &study("id = 'lanes'\nn = 100", "{ name = 'mcmc', n_iter = 9 }");
    let followed = play(&source, &registry);
    let plain = play(&source.replace("extras = 'by-move'", ""), &registry);
    for (with, without) in followed.cells.iter().zip(&plain.cells) {
        assert_eq!(with.tally.histogram, without.tally.histogram);
        assert!(!with.tally.moves.is_empty() && without.tally.moves.is_empty());
    }
    let stored = json::compact(&followed);
    assert_eq!(
        stored,
        json::compact(&play_plan(&plan(&source, &registry), 1))
    );
    let mut read: crate::results::Results = serde_json::from_str(&stored).unwrap();
    read.complete(&registry).unwrap();
    let page = rendered(&read, &registry, "tables/guess-moves.csv");
    assert_eq!(
        page,
        rendered(&followed, &registry, "tables/guess-moves.csv")
    );
    assert!(!page.contains("NaN") && page.contains("random,9223372036854775807,60,"));
}

#[test]
fn claims_about_a_move_get_their_verdicts() {
    let claim = |id: &str, keys: &str| {
        format!("[[claim]]\nid = '{id}'\nsays = ''\nstrategy = 'random'\n{keys}\n")
    };
    let source = [
        study("n = '2^20'\ntrials = 50_000", "'random'"),
        claim("a", "move = 1\nmeasure = 'shrink'\nvalue = '2/3'\ntolerance = 1e-6"),
        claim("b", "move = 3\nmeasure = 'shrink'\nvalue = '2/3'\ntolerance = 0.01\nsimulated = true"),
        claim("c", "move = 1\nmeasure = 'typical_shrink'\nvalue = 0.60653\ntolerance = 1e-5"),
        claim("d", "move = 1\nmeasure = 'typical-shrink'\nvalue = '2/3'\ntolerance = 0.01\nsimulated = true"),
        claim("e", "move = 200\nmeasure = 'width'\nat_most = 5"),
    ]
    .concat();
    let registry = registry();
    let results = play(&source, &registry);
    let analysis = Analysis::new(&results, &registry, &[]);
    let verdicts: Vec<Verdict> = judge_all(&analysis)
        .iter()
        .map(|each| each.verdict)
        .collect();
    use Verdict::{Confirmed, Inconclusive, Refuted};
    assert_eq!(
        verdicts,
        [Confirmed, Confirmed, Confirmed, Refuted, Inconclusive]
    );

    let error = |source: String| try_plan(&source, &registry).err().unwrap();
    assert!(
        error(source.replace("extras = 'by-move'", "")).contains("add \"by-move\" to its `extras`")
    );
    assert!(error(source.replace("move = 1\n", "")).contains("add move = 1"));
}

#[test]
fn only_what_is_certain_passes_for_exact() {
    let registry = registry();
    let source = study("n = 1000\nsecret = [3, 'uniform']\ntrials = 1", "'bisect'");
    for trials in ["trials = 1", "trials = 2"] {
        let results = play(&source.replace("trials = 1", trials), &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        let [fixed, uniform] = analysis.groups().collect::<Vec<_>>()[..] else {
            panic!()
        };
        let shrink = fixed.conservative_at_move(1, MoveQuantity::Shrink).unwrap();
        assert_eq!([shrink.low, shrink.high], [0.499; 2]);
        let width = uniform.at_move(2, MoveQuantity::Width).unwrap();
        assert!(width.low < 499.0 && width.high > 500.0);
    }
}
