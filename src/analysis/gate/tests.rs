use super::*;
use crate::content::Language;
use crate::output::sentences::gate::notes;
use crate::results::Results;
use crate::support::words::Words;
use crate::testing::{play, registry};
use crate::{Lab, Stream, guess};

fn experiment(head: &str, keys: &str, strategies: &str) -> String {
    format!("{head}\n[[study]]\ngame = 'guess'\nn = 100\n{keys}\nstrategies = [{strategies}]")
}

fn played(head: &str, keys: &str, strategies: &str) -> Results {
    play(&experiment(head, keys, strategies), &registry())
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

fn compare(old: &Results, new: &Results) -> (Outcome, Vec<String>) {
    judged(old, new, Scope::Everything)
}

#[track_caller]
fn assert_gives(old: &Results, new: &Results, outcome: Outcome, rows: &[&str]) {
    let found = compare(old, new);
    assert!(found.0 == outcome && found.1 == rows, "{found:?}");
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
    let broken = Lab::new().guess("random", "", [], |_, _| OffByOne);
    let [old, new] = [registry(), broken.registry()].map(|registry| play(&source, &registry));
    let rows = ["random regressed higher mean; fatter tail", "bisect ok"];
    assert_gives(&old, &new, Outcome::Failed, &rows);
}

#[test]
fn cells_match_whatever_their_seeds_and_trials() {
    let old = played("seeds = [1, 2]", "", "'random'");
    let new = played("trials = 500", "", "'random', 'bisect'");
    assert_gives(&old, &new, Outcome::Passed, &["bisect new", "random ok"]);
    let [old, new] = ["'random', 'bisect'", "'random'"].map(|all| played("", "", all));
    let rows = ["bisect missing only in the baseline", "random ok"];
    assert_gives(&old, &new, Outcome::Failed, &rows);
}

#[test]
fn an_improvement_passes_and_its_cause_is_pointed_out() {
    let old = played("trials = 1000", "", "{ name = 'mcmc', n_iter = 20 }");
    let new = played("trials = 1000", "", "'mcmc'");
    let row = "mcmc improved changed n_iter: 20 -> 500";
    assert_gives(&old, &new, Outcome::Passed, &[row]);
}

#[test]
fn more_unfinished_games_fail_though_the_mean_falls() {
    let [old, new] = ["", "max_attempts = 12"].map(|keys| played("", keys, "'random'"));
    let row = "random regressed more unfinished games; changed max_attempts: 1000 -> 12";
    assert_gives(&old, &new, Outcome::Failed, &[row]);
}

#[test]
fn a_deterministic_cell_fails_on_a_single_trial() {
    let [old, new] = ["'bisect'", "{ name = 'bisect', first = 1 }"]
        .map(|strategy| played("trials = 1", "secret = 'adversary'", strategy));
    let (outcome, rows) = compare(&old, &new);
    assert_eq!(outcome, Outcome::Failed);
    assert!(rows[0].contains("higher mean; deterministic"), "{rows:?}");
}

#[test]
fn a_miss_of_the_exact_value_fails_even_if_it_is_better() {
    let old = played("", "", "'random'");
    let mut new = old.clone();
    new.cells[0].tally = played("", "", "'bisect'").cells.remove(0).tally;
    let row = "random missed-exact misses the exact value";
    assert_gives(&old, &new, Outcome::Failed, &[row]);
    assert_eq!(judged(&old, &new, Scope::Baseline).1, ["random improved"]);
}

#[test]
fn the_trials_that_it_asks_for_are_enough() {
    let with = |trials: u64| {
        let head = |seed| format!("trials = {trials}\nseed = {seed}\ncheck = {{ detect = '1%' }}");
        let [old, new] = [1, 2].map(|seed| played(&head(seed), "", "'random'"));
        compare(&old, &new)
    };
    let (outcome, rows) = with(1000);
    assert_eq!(outcome, Outcome::TooFewTrials);
    let needed: Option<u64> = rows[0].split(' ').find_map(|word| word.parse().ok());
    assert_eq!(with(needed.unwrap()).0, Outcome::Passed);
    assert_eq!(with(needed.unwrap() / 2).0, Outcome::TooFewTrials);
}

#[test]
fn a_single_trial_is_not_taken_for_a_constant_sample() {
    let head = |trials| format!("trials = {trials}\ncheck = {{ detect = 0.5 }}");
    let [old, new] = [2000, 1].map(|trials| played(&head(trials), "", "'random'"));
    assert_eq!(compare(&old, &new).0, Outcome::TooFewTrials);
}

#[test]
fn a_cell_that_could_miss_a_doubling_says_so() {
    let adversary = "secret = 'adversary'";
    // Every game is cut off at the cap, however bad it gets.
    let capped = "secret = 'adversary'\nmax_attempts = 5";
    for (head, keys, strategy, is_blind) in [
        ("trials = 3", "", "'random'", true),
        ("trials = 100", "", "'random'", false),
        ("check = { margin = 1 }", adversary, "'bisect'", true),
        ("", capped, "'random'", true),
        ("", capped, "'bisect'", true),
        ("trials = 1", adversary, "'bisect'", false),
        ("", "max_attempts = 9", "'random'", false),
    ] {
        let results = played(head, keys, strategy);
        let row = &compare(&results, &results).1[0];
        assert_eq!(row.contains("could miss a doubling"), is_blind, "{row}");
    }
}

#[test]
fn a_lower_cap_is_no_improvement() {
    let keys = |cap| format!("secret = 'adversary'\nmax_attempts = {cap}");
    let [old, new] = [5, 3].map(|cap| played("", &keys(cap), "'random'"));
    assert!(compare(&old, &new).1[0].starts_with("random ok"));
}
