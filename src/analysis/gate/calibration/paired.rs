//! Measures the paired gate and `stop_early`, beside the unpaired gate and the paired t-test.

use rayon::prelude::*;

use super::commits::{self, CLEAN, Commit, Regression};
use super::{ALPHA, POWER, assert_at_most};
use crate::analysis::Analysis;
use crate::analysis::gate::{Gate, Looks, Outcome, Scope};
use crate::experiment::Plan;
use crate::game::{Ending, Recording, Registry, TallyBuilder};
use crate::results::Results;
use crate::stats::Moments;
use crate::stats::distributions::student_tail;
use crate::support::rng::StreamKey;
use crate::testing::{plan, play_plan};
use crate::{Better, Cell, Description, Game, Lab, Trial};

const DETECT: f64 = 0.02;
/// To have the power of a fixed design, a design that may stop early must be allowed more games.
const MORE_AT_MOST: f64 = 1.3;
/// Of the benchmark, for a power and for a rate of false alarms.
const RUNS: u64 = 1000;
const CLEAN_RUNS: u64 = 2000;

/// It only lends its name to the games of a commit.
struct Cost;

impl Game for Cost {
    fn describe(&self) -> Description {
        Description::new("cost", "A cost.")
            .outcome("unit", "units", Better::Lower)
            .strategy("only", "Pays.", [])
    }

    fn play(&self, _: &Cell, _: &mut Trial) -> i64 {
        1
    }
}

/// An experiment of one cell.
struct Design {
    registry: Registry,
    plan: Plan,
    blank: Results,
    trials: u64,
    is_paired: bool,
}

struct Verdict {
    has_failed: bool,
    games: u64,
    detectable: Option<f64>,
}

impl Design {
    fn new(trials: u64, check: &str) -> Self {
        let registry = Lab::new().game(Cost).registry();
        let study = "[[study]]\ngame = 'cost'\nn = 1\nstrategies = 'only'";
        let source = format!("trials = {trials}\n{study}\n[check]\nalpha = {ALPHA}\n{check}");
        let plan = plan(&source, &registry);
        Self {
            blank: play_plan(&plan, 1),
            registry,
            plan,
            trials,
            is_paired: true,
        }
    }

    fn fixed(trials: u64, is_paired: bool) -> Self {
        Self {
            is_paired,
            ..Self::new(trials, "")
        }
    }

    fn results(&self, games: &[f64]) -> Results {
        let mut builder = TallyBuilder::new(&Recording::default(), self.is_paired);
        for (trial, &outcome) in (0..).zip(games) {
            let finished = true;
            builder.count_real(trial, Ending { outcome, finished });
        }
        let mut results = self.blank.clone();
        (results.cells[0].tally, results.cells[0].trials) = (builder.finish(), games.len() as u64);
        results.close();
        results
    }

    /// `old` is a baseline.
    fn judge(&self, [old, new]: [Vec<f64>; 2]) -> Verdict {
        let old = self.results(&old);
        let old = Analysis::new(&old, &self.registry, &[]);
        let mut looks = Looks::of(&self.plan);
        loop {
            let games = looks.limit(&self.plan.cells[0]).min(new.len() as u64);
            let so_far = self.results(&new[..games as usize]);
            let so_far = Analysis::new(&so_far, &self.registry, &[]);
            if looks.are_over() || !looks.advance(&old, &so_far) {
                let gate = Gate::after(&looks, &old, &so_far, Scope::Everything);
                return Verdict {
                    has_failed: gate.outcome() == Outcome::Failed,
                    games,
                    detectable: gate.cells[0].outcome.detectable,
                };
            }
        }
    }

    /// The share of `runs` that fail, and their mean number of games.
    fn tried(&self, commit: &Commit, regression: Regression, runs: u64) -> (f64, f64) {
        let judge = |seed| self.judge(commit.games(seed, self.trials, regression));
        let verdicts: Vec<Verdict> = (0..runs).into_par_iter().map(judge).collect();
        let games: u64 = verdicts.iter().map(|verdict| verdict.games).sum();
        let failed = verdicts.iter().filter(|verdict| verdict.has_failed).count();
        (failed as f64 / runs as f64, games as f64 / runs as f64)
    }

    fn false_alarms(&self, commit: &Commit, runs: u64) -> f64 {
        self.tried(commit, CLEAN, runs).0
    }
}

fn share(runs: u64, happens: impl Fn(u64) -> bool + Sync) -> f64 {
    let seeds = (0..runs).into_par_iter();
    seeds.filter(|&seed| happens(seed)).count() as f64 / runs as f64
}

/// What SciPy's `ttest_rel(new, old, alternative="greater")` computes.
fn paired_t_test([old, new]: &[Vec<f64>; 2]) -> f64 {
    let differences = Moments::of(old.iter().zip(new).map(|(old, new)| (new - old, 1.0)));
    if differences.mean <= 0.0 {
        1.0
    } else {
        student_tail(differences.mean / differences.se(), differences.count - 1.0)
    }
}

/// The fewest games at which a test has its [`POWER`], to within 2%.
fn games_needed(guess: u64, power: impl Fn(u64) -> f64) -> u64 {
    let (mut low, mut high) = (guess, guess);
    while power(high) < POWER {
        (low, high) = (high, high * 3 / 2 + 1);
    }
    while low > 1 && (low == high || power(low) >= POWER) {
        (low, high) = (low * 2 / 3, low);
    }
    while high - low > 1 + low / 50 {
        let middle = low.midpoint(high);
        if power(middle) < POWER {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// The share of runs that catch the worsening which an earlier, clean run has said it would catch.
fn stated_power(commit: &Commit, trials: u64, kind: fn(f64) -> Regression, runs: u64) -> f64 {
    let design = Design::new(trials, "");
    share(runs, |seed| {
        let clean = design.judge(commit.games(runs + seed, trials, CLEAN));
        let worse = commit.games(seed, trials, kind(clean.detectable.unwrap()));
        design.judge(worse).has_failed
    })
}

#[test]
fn the_t_test_is_scipys() {
    let old = vec![0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
    let new = vec![1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
    assert!((paired_t_test(&[old, new]) / 0.001416445098692135 - 1.0).abs() < 1e-9);
}

#[test]
fn a_quick_look_at_paired_error_rates() {
    let (commits, runs) = (commits::all(), 100);
    let (fixed, early) = (Design::new(100, ""), Design::new(50, "stop_early = true"));
    let mean =
        |of: &dyn Fn(&Commit) -> f64| commits.iter().map(of).sum::<f64>() / commits.len() as f64;
    let all_runs = runs * commits.len() as u64;
    for (design, name) in [(&fixed, "fixed"), (&early, "stop_early")] {
        let false_alarms = mean(&|commit| design.false_alarms(commit, runs));
        assert_at_most(false_alarms, ALPHA, all_runs, name);
    }
    let missed = mean(&|commit| 1.0 - stated_power(commit, 100, Regression::Even, runs));
    assert_at_most(missed, 1.0 - POWER, all_runs, "misses");
}

#[test]
fn opposed_games_raise_no_false_alarm() {
    let opposed = &commits::all()[0];
    let false_alarms = |is_paired| Design::fixed(60, is_paired).false_alarms(opposed, 2000);
    assert!(false_alarms(false) > 2.0 * ALPHA);
    assert_at_most(false_alarms(true), ALPHA, 2000, opposed.name);
}

#[test]
fn opposed_coins_raise_no_false_alarm_about_the_tail() {
    let design = Design::new(200, "");
    let false_alarms = share(2000, |seed| {
        let mut rng = StreamKey::named("coins").trial(seed);
        let old = Vec::from_iter((0..200).map(|_| f64::from(rng.unit() < 0.5)));
        let new = old.iter().map(|heads| 1.0 - heads).collect();
        design.judge([old, new]).has_failed
    });
    assert_at_most(false_alarms, ALPHA, 2000, "coins");
}

#[test]
#[ignore = "a benchmark of some minutes"]
fn benchmark_paired_gate() {
    println!(
        "commit | correlation | games: unpaired, gate, t-test | false alarms: gate, fewer trials, 16 trials, t-test | stated power: even, rare | most power lost"
    );
    for commit in &commits::all() {
        measure_stopping_early(commit, measure_fixed_designs(commit));
    }
}

fn power(commit: &Commit, trials: u64, is_paired: bool, regression: Regression) -> f64 {
    let design = Design::fixed(trials, is_paired);
    design.tried(commit, regression, RUNS).0
}

/// Gives the games that the gate needs to catch an even regression.
fn measure_fixed_designs(commit: &Commit) -> u64 {
    let (name, Moments { mean, sd, .. }) = (commit.name, commit.before);
    let worse = Regression::Even(DETECT);
    let by_t_test = |trials, regression, runs| {
        let p = |seed| paired_t_test(&commit.games(seed, trials, regression));
        share(runs, |seed| p(seed) <= ALPHA)
    };
    let of_t_test = games_needed(300, |trials| by_t_test(trials, worse, RUNS));
    let needed = |guess, is_paired| games_needed(guess, |n| power(commit, n, is_paired, worse));
    let of_gate = needed(of_t_test, true);
    // Beyond 20,000 games, the search would take longer than all the rest.
    let guess = (14.0 * (sd / mean / DETECT).powi(2)) as u64;
    let of_unpaired = (guess < 20_000).then(|| needed(guess, false));

    let design = Design::new(of_gate, "");
    let false_alarms = design.false_alarms(commit, CLEAN_RUNS);
    let with_fewer = share(CLEAN_RUNS, |seed| {
        let [old, mut new] = commit.games(seed, of_gate, CLEAN);
        new.truncate(new.len() / 3);
        design.judge([old, new]).has_failed
    });
    let with_few = Design::new(16, "").false_alarms(commit, CLEAN_RUNS);
    let stated = [Regression::Even, Regression::Rare]
        .map(|kind| stated_power(commit, of_gate.max(100), kind, RUNS));
    // At sizes at which the unpaired gate catches about half.
    let lost = [6, 12, 30, 200].map(|trials| {
        let size = Regression::Even(4.0 * sd / mean / (trials as f64).sqrt());
        power(commit, trials, false, size) - power(commit, trials, true, size)
    });
    let lost = lost.into_iter().fold(0.0, f64::max);
    println!(
        "{name} | {:.2} | {of_unpaired:?}, {of_gate}, {of_t_test} | {false_alarms}, {with_fewer}, {with_few}, {} | {stated:?} | {lost:.3}",
        commit.correlation,
        by_t_test(of_t_test, CLEAN, CLEAN_RUNS),
    );
    assert_at_most(false_alarms.max(with_fewer), ALPHA, CLEAN_RUNS, name);
    // No test of differences can allow for a long tail that 16 games have not shown.
    let unavoidable = by_t_test(16, CLEAN, CLEAN_RUNS);
    assert_at_most(with_few, unavoidable.max(ALPHA), CLEAN_RUNS, name);
    assert_at_most(1.0 - stated[0].min(stated[1]), 1.0 - POWER, RUNS, name);
    of_gate
}

fn measure_stopping_early(commit: &Commit, mut fixed: u64) {
    // The fixed design must catch both kinds of regression, as `stop_early` does.
    let for_rare = |trials| power(commit, trials, true, Regression::Rare(DETECT));
    if for_rare(fixed) < POWER {
        fixed = games_needed(fixed, for_rare);
    }
    let trials = (MORE_AT_MOST * fixed as f64) as u64;
    let false_alarms = Design::new(trials, "stop_early = true").false_alarms(commit, RUNS);
    let early = Design::new(trials, &format!("stop_early = true\ndetect = {DETECT}"));
    let [clean, just, gross] =
        [0.0, 1.0, 5.0].map(|times| early.tried(commit, Regression::Even(times * DETECT), RUNS));
    println!(
        "  stop_early beside {fixed} games: false alarms {false_alarms}, power {} and {}, games of a clean commit {:.2}, and of a gross regression {:.2}",
        just.0,
        early.tried(commit, Regression::Rare(DETECT), RUNS).0,
        clean.1 / fixed as f64,
        gross.1 / fixed as f64,
    );
    assert_at_most(false_alarms, ALPHA, RUNS, commit.name);
}
