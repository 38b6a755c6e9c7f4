//! Measures the verdicts themselves: how often a true claim is refuted, and a false one confirmed.
//!
//! Every cell here has a known distribution, which gives the truth. The claims are judged by
//! simulation alone.

mod case;
mod truth;

use self::case::{Case, FORMS};
use crate::analysis::Analysis;
use crate::results::Statistic;
use crate::support::rng::{Stream, StreamKey};
use crate::support::words::Words;
use crate::testing::bets::Bets;
use crate::testing::play;
use crate::{Lab, guess};

const PROMISED_RATE: f64 = 0.05;
const STUDIES: &str = include_str!("studies.toml");

/// Takes as many attempts as the secret is high. The program knows no exact value for it.
#[derive(Clone)]
struct CountUp;

impl guess::Strategy for CountUp {
    fn guess(&mut self, view: &guess::View, _: &mut Stream) -> u64 {
        view.low
    }
}

fn all_cases(analysis: &Analysis) -> Vec<Case> {
    let mut cases = Vec::new();
    for study in &analysis.studies {
        for form in FORMS {
            for &(_, statistic) in Statistic::WORDS {
                cases.extend(Case::new(study, form, statistic));
            }
        }
    }
    cases
}

fn measure(seeds: u32) -> Vec<Case> {
    let lab = Lab::new().guess("count-up", "", [], |_, _| CountUp);
    let registry = lab.game(Bets).registry();
    let mut cases = Vec::new();
    for seed in 0..u64::from(seeds) {
        let results = play(&format!("seed = {seed}\n{STUDIES}"), &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        if seed == 0 {
            cases = all_cases(&analysis);
        }
        let mut rng = StreamKey::named("authors").trial(seed);
        for case in &mut cases {
            case.try_on(&analysis, &mut rng);
        }
    }
    cases
}

/// The worst rates among some cases, and how often a loose true claim was confirmed on average.
fn print_rates(name: &str, cases: &[&Case], seeds: u32) {
    let percent = |count: u32| 100.0 * f64::from(count) / f64::from(seeds);
    let most_refuted = cases.iter().max_by_key(|case| case.true_refuted).unwrap();
    let most_confirmed = cases
        .iter()
        .max_by_key(|case| case.false_confirmed())
        .unwrap();
    let decided: u32 = cases.iter().map(|case| case.decided).sum();
    println!(
        "| {name} | {} | {:.1}% | {:.1}% | {:.0}% | {} | {} |",
        cases.len(),
        percent(most_refuted.true_refuted),
        percent(most_confirmed.false_confirmed()),
        percent(decided) / cases.len() as f64,
        most_refuted.name(),
        most_confirmed.name(),
    );
}

fn print_table(cases: &[Case], seeds: u32) {
    println!(
        "| {seeds} seeds | kinds | true, refuted | false, confirmed | true within 25%, confirmed \
         | most refuted | most confirmed |"
    );
    for of_study in cases.chunk_by(|a, b| a.study == b.study) {
        let own: Vec<&Case> = of_study.iter().collect();
        print_rates(&own[0].study, &own, seeds);
    }
    for form in FORMS {
        let own: Vec<&Case> = cases.iter().filter(|case| case.form == form).collect();
        print_rates(&format!("{form:?}"), &own, seeds);
    }
}

fn hold_to_the_promise(seeds: u32) {
    let cases = measure(seeds);
    print_table(&cases, seeds);

    // The worst of some hundred rates lies up to four standard errors above its true value.
    let seeds = f64::from(seeds);
    let most = PROMISED_RATE * seeds + 4.0 * (PROMISED_RATE * (1.0 - PROMISED_RATE) * seeds).sqrt();
    assert!(cases.len() > 500, "{}", cases.len());
    for case in &cases {
        let name = case.name();
        assert!(
            f64::from(case.true_refuted) <= most,
            "{name}: true, but refuted"
        );
        assert!(
            f64::from(case.false_confirmed()) <= most,
            "{name}: false, but confirmed"
        );
        // Never giving a verdict would also keep the promise.
        if case.study == "smooth" && case.statistic == Statistic::Mean {
            assert!(
                f64::from(case.decided) >= 0.9 * seeds,
                "{name}: seldom confirmed"
            );
        }
    }
}

#[test]
fn a_quick_look_at_the_error_rates() {
    hold_to_the_promise(100);
}

#[test]
#[ignore = "a benchmark of some minutes"]
fn benchmark_claims() {
    hold_to_the_promise(5000);
}
