//! Bisecting with a flaky test, in whole experiments.

use crate::built_in::culprit::budget::Budget;
use crate::built_in::culprit::information::Bound;
use crate::built_in::culprit::rules::{Rates, WRONG};
use crate::game::Variable;
use crate::results::StoredCell;
use crate::testing::common::{assert_mean, first_cell, planned, played};

fn source(keys: &str) -> String {
    format!("[[study]]\ngame = 'culprit'\n{keys}")
}

fn cells(keys: &str) -> Vec<StoredCell> {
    played(&source(keys)).cells
}

fn share_wrong(cell: &StoredCell) -> f64 {
    cell.tally.measures["wrong"].moments().mean
}

fn rates(repro: f64, false_fail: f64) -> Rates {
    Rates { repro, false_fail }
}

/// One game of `retry`, to follow through every possible result of every test.
struct Retrying {
    rates: Rates,
    times: u64,
    secret: u64,
}

impl Retrying {
    /// The mean tests from here on, and the chance of a wrong answer.
    fn from(&self, low: u64, high: u64, passes: u64) -> [f64; 2] {
        let middle = (low + high) / 2;
        if low == high {
            return [0.0, f64::from(low != self.secret)];
        }
        if passes == self.times {
            return self.from(middle + 1, high, 0);
        }
        let failing = self.rates.of_failing(middle >= self.secret);
        let (failed, passed) = (self.from(low, middle, 0), self.from(low, high, passes + 1));
        let mean = |of: usize| failing * failed[of] + (1.0 - failing) * passed[of];
        [1.0 + mean(0), mean(1)]
    }
}

#[test]
fn the_exact_values_of_retry_are_those_of_brute_force() {
    for n in 1..=19u64 {
        for (setter, weights) in super::setters(n) {
            for (repro, false_fail, times) in [(0.3, 0.0, 3), (0.8, 0.2, 2), (1.0, 0.1, 1)] {
                let keys = format!(
                    "n = {n}\nrepro = {repro}\nfalse_fail = {false_fail}\nsecret = {setter}\n\
                     strategies = [{{ name = 'retry', times = {times} }}]"
                );
                let matchup = &planned(&source(&keys)).cells[0].matchup;
                let rates = rates(repro, false_fail);
                for (of, variable) in [(0, Variable::Outcome), (1, Variable::Measure(WRONG))] {
                    let mut sum = 0.0;
                    for (secret, weight) in (1..).zip(&weights) {
                        let game = Retrying {
                            rates,
                            times,
                            secret,
                        };
                        sum += weight * game.from(1, n, 0)[of];
                    }
                    let plain = sum / weights.iter().sum::<f64>();
                    let exact = matchup.exact_mean(variable).unwrap();
                    assert!((exact - plain).abs() < 1e-12, "{keys}: {exact}, {plain}");
                }
            }
        }
    }
}

#[test]
fn a_game_that_reaches_the_cap_is_unfinished_and_wrong() {
    // With a reliable test, eight commits take exactly three.
    let keys = "n = 8\nrepro = 1\nmax_tests = [3, 4]\ntrials = 50\nstrategies = 'retry'";
    let [cut, whole] = &cells(keys)[..] else {
        panic!()
    };
    assert_eq!((cut.tally.unfinished, share_wrong(cut)), (50, 1.0));
    assert_eq!(cut.exact_mean, None);
    assert_eq!((whole.tally.unfinished, share_wrong(whole)), (0, 0.0));
    assert_eq!(whole.exact_mean, Some(3.0));
}

#[test]
fn the_bound_is_met_by_a_reliable_test_and_beaten_by_nobody() {
    let reliable = Budget::new(1024, rates(1.0, 0.0), 1.0);
    assert!((reliable.lower_bound() - 10.0).abs() < 1e-12);
    let keys = "n = [2, 5, 300]\nrepro = [0.4, 1]\nfalse_fail = [0, 0.1]\ntrials = 4000
        strategies = [{ name = 'bayes', confidence = [0.3, 0.9] }, { name = 'retry', times = [1, 4] }]";
    for cell in cells(keys) {
        let number = |key| cell.setup.params.value(key).as_f64().unwrap();
        let rates = rates(number("repro"), number("false_fail"));
        let budget = Budget::new(cell.setup.n, rates, 1.0);
        let tests = cell.tally.histogram.moments().mean_estimate();
        let wrong = share_wrong(&cell) + 4.0 * (0.25f64 / 4000.0).sqrt();
        let bound = Bound::new(&budget.rules).tests(wrong);
        let at_most = tests.value + 4.0 * tests.se.unwrap();
        assert!(at_most >= bound, "{}", cell.label);
    }
}

#[test]
fn the_means_are_those_of_an_independent_program() {
    let retry = |times| format!("{{ name = 'retry', times = {times} }}");
    let bayes = |confidence| format!("{{ name = 'bayes', confidence = {confidence} }}");
    let rare = "n = 1000\nrepro = 0.3\nfalse_fail = 0";
    let flaky = "n = 128\nrepro = 0.8\nfalse_fail = 0.2";
    let even = "n = 128\nrepro = 0.5\nfalse_fail = 0";
    // The mean tests and the share of wrong answers, each with its standard error.
    for (keys, strategy, tests, wrong) in [
        (rare, retry(3), (23.7975, 0.0026), (0.85116, 0.00036)),
        (rare, retry(18), (105.2873, 0.0233), (0.00813, 9e-5)),
        (rare, bayes(0.99), (61.7477, 0.2058), (0.0085, 0.00119)),
        (flaky, bayes(0.95), (27.7202, 0.0528), (0.0353, 0.00092)),
        (even, bayes(0.95), (21.9112, 0.0302), (0.03773, 0.00095)),
    ] {
        let tally = first_cell("culprit", &format!("{keys}\ntrials = 40_000"), &strategy).tally;
        assert_mean(&tally.histogram, tests.0, tests.1);
        assert_mean(&tally.measures["wrong"], wrong.0, wrong.1);
    }
}

fn assert_keeps_its_word(keys: &str, risk: f64) {
    for cell in cells(keys) {
        let se = (risk * (1.0 - risk) / cell.trials as f64).sqrt();
        let name = format!("{} at {}", cell.label, cell.setup.n);
        let wrong = share_wrong(&cell);
        assert!(wrong <= risk + 3.5 * se, "{name}: {wrong}");
        assert_eq!(cell.tally.unfinished, 0, "{name}");
    }
}

#[test]
fn bayes_keeps_its_word_at_any_size() {
    let keys = "n = [2, 3, 100, '2^40', '2^63-1']\nrepro = [0.5, 1]\nfalse_fail = [0, 0.1]
        trials = 1500\nstrategies = [{ name = 'bayes', confidence = 0.9 }]";
    assert_keeps_its_word(keys, 0.1);
}

/// A low confidence makes the errors frequent enough for a short test. benches/unknown-rates.toml
/// measures many more rates.
#[test]
fn bayes_keeps_its_word_with_unknown_rates() {
    let strategies = "strategies = [{ name = 'bayes', rates = 'unknown', confidence = 0.8 }]";
    for (repro, false_fail) in [(0.5, 0.2), (0.4, 0.2), (0.21, 0.01), (0.5, 0.0), (1.0, 0.2)] {
        let keys = format!("n = 64\nrepro = {repro}\nfalse_fail = {false_fail}\ntrials = 1500");
        assert_keeps_its_word(&format!("{keys}\n{strategies}"), 0.2);
    }
    let huge = "n = ['2^40', '2^63-1']\nrepro = 0.9\nfalse_fail = 0.1\ntrials = 200";
    assert_keeps_its_word(&format!("{huge}\n{strategies}"), 0.2);
}

#[test]
fn bayes_does_not_stall_where_all_results_look_alike() {
    for (secret, repro, false_fail) in [
        (1, 0.2, 0.0),
        (128, 0.6, 0.2),
        (128, 0.5, 0.0),
        (1, 1.0, 0.0),
    ] {
        let keys = format!(
            "n = 128\nsecret = {secret}\nrepro = {repro}\nfalse_fail = {false_fail}\ntrials = 60
            max_tests = 10_000\nstrategies = [{{ name = 'bayes', rates = 'unknown' }}]"
        );
        assert_eq!(cells(&keys)[0].tally.unfinished, 0, "{keys}");
    }
}

#[test]
fn bayes_does_not_stall_where_a_test_tells_next_to_nothing() {
    let keys = "n = 3\nrepro = 0.505\nfalse_fail = 0.5\nmax_tests = 5_000_000\ntrials = 6
        strategies = [{ name = 'bayes', confidence = 0.999999999 }]";
    assert_eq!(cells(keys)[0].tally.unfinished, 0);
}

#[test]
fn with_few_commits_bayes_tells_a_rare_bug_from_false_failures() {
    let keys = "n = 8\nrepro = 0.25\ntrials = 3000";
    let strategies = "strategies = [{ name = 'bayes', rates = 'unknown' }]";
    assert_keeps_its_word(&format!("{keys}\n{strategies}"), 0.05);
}
