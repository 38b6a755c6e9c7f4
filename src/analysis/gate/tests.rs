use super::*;
use crate::Lab;
use crate::Stream;
use crate::content::Language;
use crate::guess;
use crate::output::sentences::gate::notes;
use crate::results::Results;
use crate::support::words::Words;
use crate::testing::{play, registry};

fn experiment(head: &str, keys: &str, strategies: &str) -> String {
    format!("{head}\n[[study]]\ngame = 'guess'\nn = 100\n{keys}\nstrategies = [{strategies}]")
}

/// The outcome, and each row's label, status and notes.
fn judged(old: &Results, new: &Results, scope: Scope) -> (Outcome, Vec<String>) {
    let registry = registry();
    let old = Analysis::new(old, &registry, &[]);
    let new = Analysis::new(new, &registry, &[]);
    let gate = Gate::new(&old, &new, scope);
    let mut lines = Vec::new();
    for row in gate.rows() {
        let notes = notes(row, Language::english()).join("; ");
        let line = format!("{} {} {notes}", row.group.label(), row.status.word());
        lines.push(line.trim().into());
    }
    (gate.outcome(), lines)
}

fn compare(old: &str, new: &str) -> (Outcome, Vec<String>) {
    judged(
        &play(old, &registry()),
        &play(new, &registry()),
        Scope::Everything,
    )
}

/// Like `random`, but after "higher" it may guess that same number again.
#[derive(Clone)]
struct OffByOne;

impl guess::Strategy for OffByOne {
    fn guess(&mut self, view: &guess::View, rng: &mut Stream) -> u64 {
        rng.between((view.low - 1).max(1), view.high)
    }
}

#[test]
fn an_interval_bound_that_is_off_by_one_fails() {
    let source = experiment("", "", "'bisect', 'random'");
    let broken = Lab::new()
        .guess("random", "", [], |_, _| OffByOne)
        .registry();
    let (outcome, rows) = judged(
        &play(&source, &registry()),
        &play(&source, &broken),
        Scope::Everything,
    );
    assert_eq!(
        (outcome, rows),
        (
            Outcome::Failed,
            vec![
                "random regressed higher mean; fatter tail".into(),
                "bisect ok".into()
            ]
        )
    );
}

#[test]
fn cells_match_whatever_their_seeds_and_trials() {
    let (outcome, rows) = compare(
        &experiment("seeds = [1, 2]", "", "'random'"),
        &experiment("trials = 500", "", "'random', 'bisect'"),
    );
    assert_eq!(
        (outcome, rows),
        (
            Outcome::Passed,
            vec!["bisect new".into(), "random ok".into()]
        )
    );
    let (outcome, rows) = compare(
        &experiment("", "", "'random', 'bisect'"),
        &experiment("", "", "'random'"),
    );
    assert_eq!(
        (outcome, rows[0].as_str()),
        (Outcome::Failed, "bisect missing only in the baseline")
    );
}

#[test]
fn an_improvement_passes_and_its_cause_is_pointed_out() {
    let (outcome, rows) = compare(
        &experiment("trials = 1000", "", "{ name = 'mcmc', n_iter = 20 }"),
        &experiment("trials = 1000", "", "'mcmc'"),
    );
    assert_eq!(
        (outcome, rows[0].as_str()),
        (Outcome::Passed, "mcmc improved changed n_iter: 20 -> 500")
    );
}

#[test]
fn more_unfinished_games_fail_though_the_mean_falls() {
    let (outcome, rows) = compare(
        &experiment("", "", "'random'"),
        &experiment("", "max_attempts = 12", "'random'"),
    );
    assert_eq!(
        (outcome, rows[0].as_str()),
        (
            Outcome::Failed,
            "random regressed more unfinished games; changed max_attempts: 1000 -> 12"
        )
    );
}

#[test]
fn a_deterministic_cell_fails_on_a_single_trial() {
    let [old, new] = ["'bisect'", "{ name = 'bisect', first = 1 }"]
        .map(|strategy| experiment("trials = 1", "secret = 'adversary'", strategy));
    let (outcome, rows) = compare(&old, &new);
    assert!(
        outcome == Outcome::Failed && rows[0].contains("higher mean; deterministic"),
        "{rows:?}"
    );
}

#[test]
fn a_miss_of_the_exact_value_fails_even_if_it_is_better() {
    let old = play(&experiment("", "", "'random'"), &registry());
    let mut new = old.clone();
    new.cells[0].tally = play(&experiment("", "", "'bisect'"), &registry())
        .cells
        .remove(0)
        .tally;
    assert_eq!(
        judged(&old, &new, Scope::Everything).1,
        ["random missed-exact misses the exact value"]
    );
    assert_eq!(judged(&old, &new, Scope::Baseline).1, ["random improved"]);
}

#[test]
fn the_trials_that_it_asks_for_are_enough() {
    let source = |trials: u64, seed| {
        experiment(
            &format!("trials = {trials}\nseed = {seed}\ncheck = {{ detect = '1%' }}"),
            "",
            "'random'",
        )
    };
    let (outcome, rows) = compare(&source(1000, 1), &source(1000, 2));
    assert_eq!(outcome, Outcome::TooFewTrials);
    let needed: u64 = rows[0]
        .split(' ')
        .find_map(|word| word.parse().ok())
        .unwrap();
    assert_eq!(
        compare(&source(needed, 1), &source(needed, 2)).0,
        Outcome::Passed
    );
    assert_eq!(
        compare(&source(needed / 2, 1), &source(needed / 2, 2)).0,
        Outcome::TooFewTrials
    );
}

#[test]
fn a_single_trial_is_not_taken_for_a_constant_sample() {
    let source = |trials: u64| {
        experiment(
            &format!("trials = {trials}\ncheck = {{ detect = 0.5 }}"),
            "",
            "'random'",
        )
    };
    assert_eq!(compare(&source(2000), &source(1)).0, Outcome::TooFewTrials);
}

#[test]
fn a_cell_that_could_miss_a_doubling_says_so() {
    let is_blind = |head: &str, keys: &str, strategy: &str| {
        let source = experiment(head, keys, strategy);
        compare(&source, &source).1[0].contains("could miss a doubling")
    };
    assert!(is_blind("trials = 3", "", "'random'") && !is_blind("trials = 100", "", "'random'"));
    assert!(is_blind(
        "check = { margin = 1 }",
        "secret = 'adversary'",
        "'bisect'"
    ));
    // Every game is cut off at the cap, however bad it gets.
    assert!(is_blind(
        "",
        "secret = 'adversary'\nmax_attempts = 5",
        "'random'"
    ));
    assert!(is_blind(
        "",
        "secret = 'adversary'\nmax_attempts = 5",
        "'bisect'"
    ));
    assert!(
        !is_blind("trials = 1", "secret = 'adversary'", "'bisect'")
            && !is_blind("", "max_attempts = 9", "'random'")
    );
}

#[test]
fn a_lower_cap_is_no_improvement() {
    let [old, new] = [5, 3].map(|cap| {
        experiment(
            "",
            &format!("secret = 'adversary'\nmax_attempts = {cap}"),
            "'random'",
        )
    });
    assert!(compare(&old, &new).1[0].starts_with("random ok"));
}
