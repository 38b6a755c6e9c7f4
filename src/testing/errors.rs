//! In a game that can end in a wrong answer, fewer tests are no win at more errors.

use super::{play, registry, rendered, try_plan};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Outcome, Scope, Status};
use crate::results::Results;
use crate::stats::Histogram;

const FLAKY: &str = "[[study]]\ngame = 'culprit'\nn = 1000\nrepro = 0.3\ntrials = 4000";
const THREE_RETRIES: &str =
    "strategies = [{ name = 'retry', times = [3, 18, 25] }, { name = 'bayes', confidence = 0.99 }]";

fn results(keys: &str) -> Results {
    play(&format!("{FLAKY}\n{keys}"), &registry())
}

/// The labels, best first.
fn ranked(results: &Results) -> Vec<String> {
    let table = rendered(results, &registry(), "ranking.csv");
    let rows = table.lines().skip(1);
    rows.map(|row| row.split(',').nth(3).unwrap().into())
        .collect()
}

/// With single spaces.
fn report(results: &Results) -> String {
    let page = rendered(results, &registry(), "report.html");
    Vec::from_iter(page.split_whitespace()).join(" ")
}

#[test]
fn the_most_reliable_rank_first_and_equals_by_their_tests() {
    let results = results(THREE_RETRIES);
    let expected = [
        "retry(times=25)",
        "bayes",
        "retry(times=18)",
        "retry(times=3)",
    ];
    assert_eq!(ranked(&results), expected);
    let report = report(&results);
    assert!(report.contains("rank lower for being wrong more often"));
    assert!(report.contains("Tests against wrong answers") && report.contains("lower bound"));
}

#[test]
fn within_a_limit_the_fewest_tests_win() {
    let results = results(&format!("limit = {{ wrong = '1%' }}\n{THREE_RETRIES}"));
    let expected = [
        "bayes",
        "retry(times=18)",
        "retry(times=25)",
        "retry(times=3)",
    ];
    assert_eq!(ranked(&results), expected);
    let report = report(&results);
    assert!(
        report.contains("“bayes” is best among those within the limit")
            && report.contains("the limit of 1%")
    );
}

#[test]
fn a_limit_that_nobody_keeps_is_told() {
    let results = results(&format!("limit = {{ wrong = 1e-6 }}\n{THREE_RETRIES}"));
    assert_eq!(ranked(&results)[0], "retry(times=25)");
    assert!(report(&results).contains("no strategy keeps within the limit"));
}

#[test]
fn a_few_unfinished_games_do_not_hand_the_win_to_a_careless_rival() {
    for limit in ["", "limit = { wrong = 0.05 }"] {
        let strategies = "strategies = ['retry', { name = 'bayes', confidence = 0.99 }]";
        let results = results(&format!("max_tests = 120\n{limit}\n{strategies}"));
        assert!(results.cells[1].tally.unfinished > 0);
        assert_eq!(ranked(&results), ["bayes", "retry"]);
        let report = report(&results);
        assert!(
            report.contains("No strategy can be named best")
                && !report.contains("no strategy keeps")
        );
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
    results.cells[1]
        .tally
        .measures
        .insert("wrong".into(), errors);
    assert_eq!(ranked(&results), ["bayes", "retry"]);
    assert!(report(&results).contains("may or may not be within the limit"));
}

#[test]
fn unfinished_games_make_the_tests_a_bound_but_not_the_errors() {
    let results = results("max_tests = 60\nstrategies = 'bayes'");
    let registry = registry();
    let analysis = Analysis::new(&results, &registry, &[]);
    let tests = analysis.groups().next().unwrap();
    assert!(tests.mean().sample().is_lower_bound());
    let wrong = analysis.measure_groups().next().unwrap().mean().sample();
    assert!(wrong.value > tests.unfinished_share() && wrong.high < 1.0);
}

/// The outcome of the gate, and the statuses of the tests and of the errors.
fn gated(before: f64, after: f64) -> (Outcome, Vec<Status>) {
    let registry = registry();
    let [old, new] = [before, after].map(|confidence| {
        results(&format!(
            "strategies = [{{ name = 'bayes', confidence = {confidence} }}]"
        ))
    });
    let [old, new] = [&old, &new].map(|results| Analysis::new(results, &registry, &[]));
    let gate = Gate::new(&old, &new, Scope::Everything);
    (gate.outcome(), gate.rows().map(|row| row.status).collect())
}

#[test]
fn the_gate_fails_fewer_tests_at_more_errors_and_calls_them_no_improvement() {
    let hasty = (Outcome::Failed, vec![Status::Ok, Status::Regressed]);
    assert_eq!(gated(0.99, 0.9), hasty);
    let careful = (Outcome::Failed, vec![Status::Regressed, Status::Improved]);
    assert_eq!(gated(0.9, 0.99), careful);
    // Neither sample is likely to hold an error, so they cannot show that the risk has risen.
    let unseen = (Outcome::Passed, vec![Status::Ok, Status::Ok]);
    assert_eq!(gated(0.9999999, 0.99999), unseen);
}

#[test]
fn results_without_their_errors_are_refused() {
    let mut results = results("strategies = 'retry'");
    results.outline.studies[0].measures.clear();
    let error = results.complete(&registry()).unwrap_err();
    assert!(error.contains("lacks the measure `wrong`"), "{error}");
}

#[test]
fn mistakes_name_the_way_out() {
    for (keys, expected) in [
        (
            "game = 'guess'\nnoise = 0.1\nstrategies = 'bisect'",
            "game = \"noisy\"",
        ),
        (
            "game = 'guess'\nstrategies = [{ name = 'mcmc', Noise = 0.1 }]",
            "game = \"noisy\"",
        ),
        (
            "game = 'noisy'\nstrategies = [{ name = 'mcmc', noise = 0.1 }]",
            "above its strategies",
        ),
        (
            "game = 'noisy'\nnoise = 0.6\nstrategies = 'bayes'",
            "from 0 to 0.5",
        ),
        (
            "game = 'noisy'\nsecret = 'adversary'\nstrategies = 'bayes'",
            "only the game `guess`",
        ),
        (
            "game = 'culprit'\nsecret = 'equilibrium'\nstrategies = 'bayes'",
            "only the game `guess`",
        ),
        (
            "game = 'culprit'\nfalse_fail = 0.5\nstrategies = 'bayes'",
            "is not below `repro`",
        ),
        (
            "game = 'culprit'\nrepro = 0\nstrategies = 'bayes'",
            "raise `repro`",
        ),
        (
            "game = 'culprit'\nstrategies = [{ name = 'bayes', confidence = 1 }]",
            "0.999999999",
        ),
        (
            "game = 'culprit'\nlimit = 0.1\nstrategies = 'bayes'",
            "limit = { wrong = 0.05 }",
        ),
        (
            "game = 'guess'\nlimit = { work = 9 }\nstrategies = 'bisect'",
            "[[tune]]",
        ),
    ] {
        let error = try_plan(&format!("[[study]]\nn = 9\n{keys}"), &registry()).err();
        let error = error.unwrap_or_else(|| panic!("{keys}"));
        assert!(error.contains(expected), "{error}");
    }
}
