//! The search, on a game whose true means are known for every setting.

use std::path::Path;

use crate::experiment::ExperimentFile;
use crate::game::params::Params;
use crate::results::{Overrides, Standing};
use crate::run::RunOptions;
use crate::tuning::{self, Outcome};
use crate::{Better, Cell, Description, Game, Lab, Measure, Param, Trial};

/// A noisy score, of which higher is better and which may be negative. `fuel` grows with `size`.
struct Hill;

fn true_score(params: &Params) -> f64 {
    let x = params.number("x");
    let rate = params.number("rate").ln();
    let size = params.count("size") as f64;
    let bonus = 30.0 * f64::from(params.choice("kind") == "b");
    // A slanted ridge, with its top at x = 0.3 and rate = 2.
    let ridge =
        4000.0 * (x - 0.3 - 0.1 * (rate - 2f64.ln())).powi(2) + 40.0 * (rate - 2f64.ln()).powi(2);
    1000.0 + bonus - ridge - 600.0 / size
}

impl Game for Hill {
    fn describe(&self) -> Description {
        let params = [
            Param::number("x", 0.0, 0.0..=1.0, ""),
            Param::number("rate", 1.0, 0.001..=1000.0, ""),
            Param::count("size", 1, 1..=1000, ""),
            Param::choice("kind", &["a", "b", "c"], ""),
        ];
        Description::new("hill", "Climb.")
            .outcome("point", "points", Better::Higher)
            .strategy("climb", "Climbs.", params)
            .measure(Measure::new("fuel", "Burnt."))
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
        let fuel = trial.rng().below(20 * cell.params().count("size") + 1);
        trial.add("fuel", fuel as i64);
        // Uniform noise with a standard deviation of 300, which leaves the mean as it is.
        let noise = trial.rng().below(1041) as f64 - 520.0 + trial.rng().unit();
        (true_score(cell.params()) + noise).floor() as i64
    }
}

const SEARCH: &str = "
    x = { from = 0, to = 1 }
    rate = { from = 0.01, to = 100, log = true }
    size = { from = 1, to = 200, log = true }
    kind = ['a', 'b', 'c']";

/// The outcome, and the winner's parameters.
fn tune(keys: &str, strategy: &str, search: &str, threads: usize) -> (Outcome, Params) {
    let source = format!(
        "[[tune]]\ngame = 'hill'\nn = 1\n{keys}\nstrategy = {{ name = 'climb'{strategy} }}\n[tune.search]\n{search}"
    );
    tune_file(&source, threads)
}

fn tune_file(source: &str, threads: usize) -> (Outcome, Params) {
    let registry = Lab::new().game(Hill).registry();
    let file = ExperimentFile::new(Path::new("x.toml"), source, Overrides::default());
    let plan = file.tunings(&registry).unwrap();
    let options = RunOptions {
        threads,
        ..RunOptions::default()
    };
    let mut outcomes = tuning::run(&plan.tunings, &options).unwrap().outcomes;
    let outcome = outcomes.remove(0);
    let params = plan.tunings[0].params(&outcome.winner.values);
    (outcome, params)
}

#[test]
fn it_finds_the_top_within_a_limit_and_only_surveys_poor_settings() {
    for seed in 0..4 {
        let keys = format!("budget = 300_000\nlimit = {{ fuel = 125 }}\nseed = {seed}");
        let (outcome, params) = tune(&keys, "", SEARCH, 2);
        // The mean fuel is 10 · size, so the best has size = 12 and scores 980.
        assert!(params.count("size") <= 12, "{params:?}");
        assert!(true_score(&params) > 0.99 * 980.0, "{params:?}");
        assert!((299_000..=300_000).contains(&outcome.games));
        let tried = outcome.tried.iter();
        let poor = tried.filter(|score| score.mean.value < 500.0);
        let count = poor.clone().count();
        let games: u64 = poor.map(|score| score.games).sum();
        assert!(count > 30 && games < 300_000 / 5, "{count} {games}");
    }
}

/// All settings are equally good here, so the best score of the search is pure luck.
#[test]
fn the_fresh_interval_covers_the_truth_where_the_searchs_own_mean_is_too_good() {
    let runs = 300;
    let mut misses = 0;
    let mut flattery = 0.0;
    let mut wrongly_untied = 0;
    for seed in 0..runs {
        let search = "size = { from = 980, to = 1000 }";
        let keys = format!("budget = 2000\nseed = {seed}");
        let (outcome, params) = tune(&keys, ", x = 0.3, rate = 2", search, 1);
        let truth = true_score(&params);
        misses += u32::from(!(outcome.winner.mean.low..=outcome.winner.mean.high).contains(&truth));
        flattery += (outcome.tried[0].mean.value - truth) / f64::from(runs);
        let mut rivals = outcome.rivals.iter();
        wrongly_untied += u32::from(rivals.any(|rival| rival.standing != Standing::Tied));
    }
    // 15 of 300 are expected, with a standard deviation of 3.8.
    assert!((3..=28).contains(&misses), "{misses}");
    assert!(wrongly_untied <= 28, "{wrongly_untied}");
    // The mean of 300 honest means of about 300 games has a standard error of 1.
    assert!(flattery > 5.0, "{flattery}");
}

#[test]
fn a_limit_that_nothing_meets_gives_the_nearest_setting() {
    let (outcome, params) = tune("budget = 5000\nlimit = { fuel = 3 }", "", SEARCH, 1);
    assert_eq!(params.count("size"), 1);
    assert!(outcome.winner.measure("fuel").low > 3.0);
}

#[test]
fn no_budget_is_exceeded_however_small() {
    for budget in [200, 201, 333, 1000, 4321] {
        for search in [SEARCH, "kind = ['a']", "x = [0.1, 0.3]"] {
            let games = tune(&format!("budget = {budget}"), "", search, 2).0.games;
            assert!((budget / 2..=budget).contains(&games), "{budget}: {games}");
        }
    }
}

/// A chain without steps guesses blindly, whatever its beta, and its games are skewed.
#[test]
fn equal_rivals_are_rarely_called_better_after_a_few_skewed_games() {
    let mut false_alarms = 0;
    for seed in 0..300 {
        let source = format!(
            "[[tune]]\ngame = 'guess'\nn = 20\nbudget = 1000\nseed = {seed}
             strategy = {{ name = 'mcmc', n_iter = 0, sigma = 'width/1' }}
             search = {{ beta = {{ from = 1, to = 10, step = 1 }} }}"
        );
        let (outcome, _) = tune_file(&source, 1);
        let mut rivals = outcome.rivals.iter();
        false_alarms += u32::from(rivals.any(|rival| rival.standing == Standing::Better));
    }
    // At 2.5%, 7.5 are expected, with a standard deviation of 2.7.
    assert!(false_alarms <= 16, "{false_alarms}");
}

#[test]
fn a_setting_that_needs_only_one_game_can_win() {
    let source = "[[tune]]\ngame = 'guess'\nn = 100\nsecret = 50\nstrategy = 'minimax'
                  search = { tie = ['middle', 'random'] }";
    let (outcome, params) = tune_file(source, 1);
    assert_eq!(params.choice("tie"), "middle");
    assert_eq!(outcome.winner.mean.value, 1.0);
}

#[test]
fn no_setting_is_entered_twice() {
    for seed in 0..5 {
        let keys = format!("budget = 20_000\nseed = {seed}");
        let (outcome, _) = tune(&keys, "", "rate = { from = 1, to = 3 }", 1);
        let distinct: std::collections::HashSet<_> =
            outcome.tried.iter().map(|score| &score.values).collect();
        assert_eq!(distinct.len(), outcome.tried.len());
    }
}

/// The noise of this game is the same for all settings, so pairs remove nearly all of it.
#[test]
fn paired_games_find_a_better_winner_and_give_narrow_true_gaps() {
    let mut true_scores = [0.0; 2];
    let mut gaps_that_hold = Vec::new();
    for seed in 0..8 {
        for (sum, is_paired) in true_scores.iter_mut().zip([false, true]) {
            let keys = format!("budget = 20_000\nseed = {seed}\npaired = {is_paired}");
            let (outcome, winner) = tune(&keys, "", SEARCH, 2);
            *sum += true_score(&winner);
            for rival in outcome.rivals.iter().filter(|_| is_paired) {
                let truth = true_score(&winner) - true_score(&rival.score.values);
                // Unpaired, it would be ±38.
                assert!(rival.gap.half_width() < 0.1, "{:?}", rival.gap);
                gaps_that_hold.push((rival.gap.low..=rival.gap.high).contains(&truth));
            }
        }
    }
    let [apart, paired] = true_scores;
    assert!(paired > apart, "{true_scores:?}");
    let count = gaps_that_hold.len() as f64;
    let missed = gaps_that_hold.iter().filter(|&&holds| !holds).count() as f64;
    let allowed = 0.05 * count + 4.0 * (0.05 * 0.95 * count).sqrt();
    assert!(count >= 40.0 && missed <= allowed, "{missed}");
}
