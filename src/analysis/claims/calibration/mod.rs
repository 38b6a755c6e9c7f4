//! Measures the verdicts themselves: how often a true claim is refuted, and a false one confirmed.
//!
//! Every cell here has a known distribution, which gives the truth. The claims are judged by
//! simulation alone.

mod case;
mod truth;

use self::case::{Case, FORMS, Form};
use self::truth::Truth;
use crate::analysis::{Analysis, StudyData};
use crate::results::Statistic;
use crate::support::rng::{Stream, StreamKey};
use crate::testing::bets::Bets;
use crate::testing::families::{self, Families};
use crate::testing::play;
use crate::testing::sequential::PROMISED;
use crate::{Lab, guess};

const STUDIES: &str = include_str!("studies.toml");

/// Takes as many attempts as the secret is high. The program knows no exact value for it.
#[derive(Clone)]
struct CountUp;

impl guess::Strategy for CountUp {
    fn guess(&mut self, view: &guess::View, _: &mut Stream) -> u64 {
        view.low
    }
}

/// Each is one `[[study]]` table.
fn studies() -> Vec<String> {
    let of_whole_numbers = STUDIES.split("[[study]]").skip(1).map(String::from);
    let real = |family: &str, trials: u32, paired: bool| {
        let pairing = if paired { ", paired" } else { "" };
        let id = format!("{family}, {trials} trials{pairing}");
        format!(
            "id = '{id}'\ngame = 'families'\nn = [1, 2]\ntrials = {trials}\npaired = {paired}
            strategies = [
                {{ name = 'draw', family = '{family}' }},
                {{ name = 'draw', family = '{family}', label = 'base', scale = 1.2, apart = 0.2 }},
            ]"
        )
    };
    let mut all = Vec::from_iter(of_whole_numbers);
    all.extend(["normal", "exponential", "lognormal-1"].map(|family| real(family, 50, false)));
    all.extend(families::NAMES.map(|family| real(family, 400, false)));
    all.extend(["normal", "lognormal-1", "rare-losses"].map(|family| real(family, 400, true)));
    all
}

fn all_cases(study: &StudyData) -> Vec<Case> {
    let truth = Truth::of(study.variants[0].smallest());
    let mut statistics = Vec::from(Statistic::NAMED.map(|(_, statistic)| statistic));
    statistics.push(Statistic::Percentile(99.0));
    statistics.push(Statistic::Above(truth.quantile(0.9)));
    statistics.push(Statistic::Below(truth.quantile(0.25)));
    let mut cases = Vec::new();
    for form in FORMS {
        let case = |&statistic: &Statistic| Case::new(study, form, statistic);
        cases.extend(statistics.iter().filter_map(case));
    }
    cases
}

/// Tries each case on one seed after another, until it `is_done` after so many.
fn measure(is_done: impl Fn(&Case, u64) -> bool) -> Vec<Case> {
    let lab = Lab::new().guess("count-up", "", [], |_, _| CountUp);
    let registry = lab.game(Bets).game(Families).registry();
    let mut all = Vec::new();
    for study in studies() {
        let mut cases = Vec::new();
        for seed in 0.. {
            let results = play(&format!("seed = {seed}\n[[study]]\n{study}"), &registry);
            let analysis = Analysis::new(&results, &registry, &[]);
            if seed == 0 {
                cases = all_cases(&analysis.studies[0]);
            }
            let mut rng = StreamKey::named("authors").trial(seed);
            let open = cases.iter_mut().filter(|case| !is_done(case, seed));
            if open.map(|case| case.try_on(&analysis, &mut rng)).count() == 0 {
                break;
            }
        }
        all.extend(cases);
    }
    assert!(all.len() > 1000, "{}", all.len());
    // Never giving a verdict would also keep the promise.
    for case in all.iter().filter(|case| case.statistic == Statistic::Mean) {
        let is_easy = case.study == "smooth"
            || (case.study == "normal, 50 trials" && case.form == Form::Plain);
        let is_seldom = is_easy && case.decided.percent() < 90.0;
        assert!(!is_seldom, "{}: seldom confirmed", case.name());
    }
    all
}

/// The worst rates among some cases, and how often a loose true claim was confirmed on average.
fn print_rates(name: &str, cases: &[&Case]) {
    let worst = |rate: fn([f64; 3]) -> f64| {
        let rates = cases.iter().map(|case| (rate(case.percents()), case));
        let (rate, case) = rates.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        format!("{rate:.1}% ({})", case.name())
    };
    let decided: f64 = cases.iter().map(|case| case.decided.percent()).sum();
    let of_the_mean = cases.iter().find(|case| case.statistic == Statistic::Mean);
    println!(
        "| {name} | {} | {} | {} | {:.0}% | {:.0}% |",
        cases.len(),
        worst(|[refuted, ..]| refuted),
        worst(|[_, too_low, too_high]| too_low.max(too_high)),
        decided / cases.len() as f64,
        of_the_mean.map_or(f64::NAN, |case| case.decided.percent()),
    );
}

#[test]
fn no_error_rate_is_seven_and_a_half_per_cent() {
    let mut failing = measure(|case, _| case.errors.iter().all(|rate| rate.verdict.is_some()));
    failing.retain(|case| case.errors.iter().any(|rate| rate.verdict != Some(true)));
    let describe = |case: &Case| format!("{}: {:.1?}", case.name(), case.percents());
    let failing = Vec::from_iter(failing.iter().map(describe));
    assert!(failing.is_empty(), "{failing:#?}");
}

#[test]
#[ignore = "a benchmark of some minutes"]
fn benchmark_claims() {
    const SEEDS: u64 = 2000;
    let cases = measure(|_, seeds| seeds == SEEDS);
    println!(
        "| {SEEDS} seeds | kinds | true, refuted | false, confirmed | true within 25%, confirmed | the first about a mean |"
    );
    for of_study in cases.chunk_by(|a, b| a.study == b.study) {
        print_rates(&of_study[0].study, &Vec::from_iter(of_study));
    }
    for form in FORMS {
        let of_form = Vec::from_iter(cases.iter().filter(|case| case.form == form));
        print_rates(&format!("{form:?}"), &of_form);
    }
    // The worst of thousands of rates lies up to four standard errors above its true value.
    let most = 100.0 * (PROMISED + 4.0 * (PROMISED * (1.0 - PROMISED) / SEEDS as f64).sqrt());
    for case in &cases {
        let is_kept = case.percents().iter().all(|&percent| percent <= most);
        assert!(is_kept, "{}", case.name());
    }
}
