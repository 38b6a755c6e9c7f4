//! How often the intervals of paired differences hold the truth, and how many games pairing saves.

use super::bets::Bets;
use super::common::{analysed, played};
use super::play;
use crate::analysis::claims::ratio_by_pairs;
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, WeightedSum};
use crate::game::Registry;
use crate::stats::Estimate;
use crate::support::rng::Stream;
use crate::{Lab, Param, guess};

/// Cuts the interval at a fixed share. The program is not told that it is deterministic.
#[derive(Clone)]
struct Cut(f64);

impl guess::Strategy for Cut {
    fn guess(&mut self, view: &guess::View, _: &mut Stream) -> u64 {
        cut(self.0, view.low, view.high)
    }
}

fn cut(share: f64, low: u64, high: u64) -> u64 {
    low + (share * (high - low) as f64) as u64
}

/// By brute force, over the secrets from 1 to 100.
fn mean_of_cut(share: f64) -> f64 {
    fn attempts(share: f64, low: u64, high: u64) -> u64 {
        if low > high {
            return 0;
        }
        let guess = cut(share, low, high);
        high - low + 1 + attempts(share, low, guess - 1) + attempts(share, guess + 1, high)
    }
    attempts(share, 1, 100) as f64 / 100.0
}

fn registry() -> Registry {
    let share = Param::number("share", 0.5, 0.0..=1.0, "");
    let lab = Lab::new().guess("cut", "", [share], |_, params| Cut(params.number("share")));
    lab.game(Bets).registry()
}

/// A study of two strategies, and their true means.
struct Case {
    name: &'static str,
    study: String,
    truths: [f64; 2],
}

fn cuts(name: &'static str, keys: &str, own_keys: &str) -> Case {
    let strategies =
        format!("[{{ name = 'cut', label = 'a' }}, {{ name = 'cut', share = 0.45{own_keys} }}]");
    Case {
        name,
        study: format!("game = 'guess'\nn = 100\n{keys}\nstrategies = {strategies}"),
        truths: [0.5, 0.45].map(mean_of_cut),
    }
}

fn bets(name: &'static str, trials: u64, risks: [f64; 2]) -> Case {
    let strategies = format!("{{ name = 'bet', risk = {risks:?} }}");
    Case {
        name,
        study: format!("game = 'bets'\nn = 20\ntrials = {trials}\nstrategies = {strategies}"),
        truths: risks.map(|risk| 20.0 * (1.0 - 2.0 * risk)),
    }
}

fn cases() -> Vec<Case> {
    let (many, rounds) = ("trials = 3000", "secret = 'each'\ntrials = 300");
    vec![
        cuts("close guessers, 30 trials", "trials = 30", ""),
        cuts("close guessers, 3,000 trials", many, ""),
        cuts("3,000 trials against 300", many, ", trials = 300"),
        cuts("each secret three times", rounds, ""),
        bets("differ in 1 game of 5, 1,000 trials", 1000, [0.2, 0.21]),
        bets("differ in 1 game of 500, 1,000 trials", 1000, [0.2, 0.2001]),
    ]
}

/// The shares of `runs` in which the truth lay within the interval of `ranking.csv`, of a finding,
/// and of a claim with `relative_to`.
fn coverage(case: &Case, runs: u64) -> [f64; 3] {
    let registry = registry();
    let holds = |estimate: Estimate, truth: f64| {
        estimate.low <= truth + 1e-9 && truth - 1e-9 <= estimate.high
    };
    let [first, second] = case.truths;
    let mut held = [0.0; 3];
    for run in 0..runs {
        // Every other run pools two seeds.
        let seeds = Vec::from_iter(2 * run..=2 * run + run % 2);
        let source = format!("[[study]]\npaired = true\nseeds = {seeds:?}\n") + &case.study;
        let results = play(&source, &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        let study = &analysis.studies[0];
        let [a, b] = Vec::from_iter(study.groups())[..] else {
            panic!("a case has two strategies")
        };
        let ranking = &Ranking::all(study)[0];
        let place_of_a = usize::from(std::ptr::eq(ranking.best().group, b));
        let cautious = WeightedSum::new(vec![(1.0, a), (-1.0, b)], study.addition()).conservative();
        let plain = ranking.difference(place_of_a, 1 - place_of_a);
        let verdicts = [
            holds(plain, first - second),
            holds(cautious, first - second),
            ratio_by_pairs(a, b).is_none_or(|ratio| holds(ratio, first / second)),
        ];
        for (count, is_held) in held.iter_mut().zip(verdicts) {
            *count += f64::from(is_held);
        }
    }
    held.map(|count| count / runs as f64)
}

fn hold_to_the_promise(runs: u64) {
    let allowance = 4.0 * (0.95 * 0.05 / runs as f64).sqrt();
    println!("| {runs} runs | ranking.csv | findings | relative_to |");
    for case in cases() {
        let [plain, cautious, ratio] = coverage(&case, runs);
        let percent = [plain, cautious, ratio].map(|share| format!("{:.1}%", 100.0 * share));
        println!("| {} | {} |", case.name, percent.join(" | "));
        let lowest = plain.min(cautious).min(ratio);
        assert!(lowest > 0.95 - allowance, "{}", case.name);
        // The interval is wider where few pairs differ, or where no secret is left to chance.
        let wider = ["1 game of 500", "30 trials", "each"];
        if !wider.iter().any(|words| case.name.contains(words)) {
            assert!((plain - 0.95).abs() < allowance, "{}", case.name);
        }
    }
}

#[test]
fn a_quick_look_at_the_coverage() {
    hold_to_the_promise(300);
}

/// How many times as many games an unpaired study needs for an interval as narrow.
fn saving(study: &str) -> f64 {
    let registry = registry();
    let [apart, paired] = [false, true].map(|is_paired| {
        let source = format!("[[study]]\npaired = {is_paired}\n{study}");
        let results = play(&source, &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        let terms = [1.0, -1.0].into_iter().zip(analysis.groups()).collect();
        let gap = WeightedSum::with(terms, analysis.studies[0].addition(), false);
        gap.student().se.unwrap()
    });
    (apart / paired).powi(2)
}

/// A round is lost by only one of the two with the chance 0.01, so the closed form is
/// (0.2·0.8 + 0.21·0.79) / (0.01·0.99).
#[test]
fn the_saving_is_that_of_the_closed_form() {
    let study = bets("", 2560, [0.2, 0.21]).study;
    let found = saving(&format!("seeds = {{ from = 1, to = 20 }}\n{study}"));
    // The variance of 5,120 blocks has a relative error of 2%.
    assert!((found / 32.92 - 1.0).abs() < 4.0 * 0.021, "{found}");
}

#[test]
fn pairs_decide_what_the_same_games_unpaired_cannot() {
    let is_decided = |is_paired: bool| {
        let case = bets("", 4000, [0.2, 0.202]);
        let results = played(&format!("[[study]]\npaired = {is_paired}\n{}", case.study));
        let analysis = analysed(&results);
        let terms = [1.0, -1.0].into_iter().zip(analysis.groups()).collect();
        let gap = WeightedSum::new(terms, analysis.studies[0].addition()).conservative();
        gap.half_width() < case.truths[0] - case.truths[1]
    };
    assert!(is_decided(true) && !is_decided(false));
}

#[test]
#[ignore = "a benchmark of a minute"]
fn benchmark_pairing() {
    hold_to_the_promise(10_000);
    let many = "seeds = { from = 1, to = 100 }\ntrials = 10_000";
    for (game, n, strategies) in [
        ("guess", 100, "{ name = 'cut', share = [0.5, 0.45] }"),
        ("guess", 1000, "{ name = 'cut', share = [0.5, 0.4999] }"),
        ("guess", 100, "{ name = 'mcmc', beta = [10, 8] }"),
        ("memory", 8, "{ name = 'forgetful', capacity = [7, 8] }"),
        ("bets", 20, "{ name = 'bet', risk = [0.2, 0.21] }"),
    ] {
        let study = format!("game = '{game}'\nn = {n}\n{many}\nstrategies = {strategies}");
        println!("| {game}, n = {n}: {strategies} | {:.1} |", saving(&study));
    }
}
