//! In a game that can end in a wrong answer, fewer tests are no win at more errors.

use super::common::{
    analysed, assert_contains, assert_lacks, assert_refused, column, gated, output, played, study,
};
use super::registry;
use crate::analysis::gate::{Outcome, Status};
use crate::results::Results;
use crate::stats::Histogram;

const FLAKY: &str = "[[study]]\ngame = 'culprit'\nn = 1000\nrepro = 0.3\ntrials = 4000";
const THREE_RETRIES: &str =
    "strategies = [{ name = 'retry', times = [3, 18, 25] }, { name = 'bayes', confidence = 0.99 }]";

fn results(keys: &str) -> Results {
    played(&format!("{FLAKY}\n{keys}"))
}

/// The labels, best first.
fn ranked(results: &Results) -> String {
    column(&output(results, "ranking.csv"), "label").join(", ")
}

/// With single spaces.
fn report(results: &Results) -> String {
    let page = output(results, "report.html");
    Vec::from_iter(page.split_whitespace()).join(" ")
}

#[test]
fn the_most_reliable_rank_first_and_equals_by_their_tests() {
    let results = results(THREE_RETRIES);
    let expected = "retry(times=25), bayes, retry(times=18), retry(times=3)";
    assert_eq!(ranked(&results), expected);
    let report = report(&results);
    assert!(report.contains("rank lower for being wrong more often"));
    assert_contains(&report, &["Tests against wrong answers", "lower bound"]);
}

#[test]
fn within_a_limit_the_fewest_tests_win() {
    let results = results(&format!("limit = {{ wrong = '1%' }}\n{THREE_RETRIES}"));
    let expected = "bayes, retry(times=18), retry(times=25), retry(times=3)";
    assert_eq!(ranked(&results), expected);
    let report = report(&results);
    assert_contains(&report, &["“bayes” is best among those within the limit"]);
    assert_contains(&report, &["the limit of 1%"]);
}

#[test]
fn a_limit_that_nobody_keeps_is_told() {
    let results = results(&format!("limit = {{ wrong = 1e-6 }}\n{THREE_RETRIES}"));
    assert!(ranked(&results).starts_with("retry(times=25), "));
    assert!(report(&results).contains("no strategy keeps within the limit"));
}

#[test]
fn a_few_unfinished_games_do_not_hand_the_win_to_a_careless_rival() {
    for limit in ["", "limit = { wrong = 0.05 }"] {
        let strategies = "strategies = ['retry', { name = 'bayes', confidence = 0.99 }]";
        let results = results(&format!("max_tests = 120\n{limit}\n{strategies}"));
        assert!(results.cells[1].tally.unfinished > 0);
        assert_eq!(ranked(&results), "bayes, retry");
        let report = report(&results);
        assert_contains(&report, &["No strategy can be named best"]);
        assert_lacks(&report, &["no strategy keeps"]);
    }
}

#[test]
fn an_exact_rival_just_over_the_limit_pushes_nobody_out() {
    // `retry` is wrong in 1.17% of the games. 9 in 500 are more, but not surely more than 1%.
    let mut results = results(
        "limit = { wrong = 0.01 }
        strategies = [{ name = 'retry', times = 17 }, { name = 'bayes', trials = 500 }]",
    );
    let errors = Histogram::from_iter([(0, 491), (1, 9)]);
    let measures = &mut results.cells[1].tally.measures;
    measures.insert("wrong".into(), errors);
    assert_eq!(ranked(&results), "bayes, retry");
    assert!(report(&results).contains("may or may not be within the limit"));
}

#[test]
fn unfinished_games_make_the_tests_a_bound_but_not_the_errors() {
    let results = results("max_tests = 60\nstrategies = 'bayes'");
    let analysis = analysed(&results);
    let tests = analysis.groups().next().unwrap();
    assert!(tests.mean().sample().is_lower_bound());
    let wrong = analysis.measure_groups().next().unwrap().mean().sample();
    assert!(wrong.value > tests.unfinished_share() && wrong.high < 1.0);
}

#[test]
fn the_gate_fails_fewer_tests_at_more_errors_and_calls_them_no_improvement() {
    let bayes = |confidence: f64| {
        results(&format!(
            "strategies = {{ name = 'bayes', confidence = {confidence} }}"
        ))
    };
    // The statuses are those of the tests and of the errors.
    let hasty = (Outcome::Failed, vec![Status::Ok, Status::Regressed]);
    assert_eq!(gated(&bayes(0.99), &bayes(0.9)), hasty);
    let careful = (Outcome::Failed, vec![Status::Regressed, Status::Improved]);
    assert_eq!(gated(&bayes(0.9), &bayes(0.99)), careful);
    // Neither sample is likely to hold an error, so they cannot show that the risk has risen.
    let unseen = (Outcome::Passed, vec![Status::Ok, Status::Ok]);
    assert_eq!(gated(&bayes(0.9999999), &bayes(0.99999)), unseen);
}

#[test]
fn results_without_their_errors_are_refused() {
    let mut results = results("strategies = 'retry'");
    results.outline.studies[0].measures.clear();
    let error = results.complete(&registry()).unwrap_err();
    assert_contains(&error, &["lacks the measure `wrong`"]);
}

#[test]
fn mistakes_name_the_way_out() {
    let refused = |game, keys: &str, strategy: &str, expected| {
        let source = study(game, &format!("n = 9\n{keys}"), strategy);
        assert_refused(&source, &[expected]);
    };
    let noisy_chain = "{ name = 'mcmc', noise = 0.1 }";
    let capitalised = noisy_chain.replace("noise", "Noise");
    refused("guess", "noise = 0.1", "'bisect'", "game = \"noisy\"");
    refused("guess", "", &capitalised, "game = \"noisy\"");
    refused("guess", "limit = { work = 9 }", "'bisect'", "[[tune]]");
    refused("noisy", "", noisy_chain, "above its strategies");
    let certain = "{ name = 'bayes', confidence = 1 }";
    refused("culprit", "", certain, "0.999999999");
    for (game, keys, expected) in [
        ("noisy", "noise = 0.6", "from 0 to 0.5"),
        ("noisy", "secret = 'adversary'", "only the game `guess`"),
        ("culprit", "secret = 'equilibrium'", "only the game `guess`"),
        ("culprit", "false_fail = 0.5", "is not below `repro`"),
        ("culprit", "repro = 0", "raise `repro`"),
        ("culprit", "limit = 0.1", "limit = { wrong = 0.05 }"),
    ] {
        refused(game, keys, "'bayes'", expected);
    }
}
