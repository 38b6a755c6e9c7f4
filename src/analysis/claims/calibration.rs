//! Measures the verdicts themselves: how often a true claim is refuted, and a false one confirmed.
//!
//! Every cell here has an exact distribution, which gives the truth. The claims are judged by simulation alone.

use super::judge;
use crate::Lab;
use crate::analysis::{Analysis, Group};
use crate::game::registry::Registry;
use crate::guess;
use crate::results::{Claim, Claimed, Growth, Results, Statistic, Subject, Tolerance, Verdict};
use crate::stats::Distribution;
use crate::support::json::LargeCount;
use crate::support::rng::{Stream, StreamKey};
use crate::testing::play;

/// The runs behind a claim with `sample`.
const RUNS: u64 = 20;
const PROMISED_RATE: f64 = 0.05;

/// Each has two sizes and two strategies. The second is the base of ratios.
const STUDIES: [(&str, &str); 13] = [
    (
        "smooth",
        "game = 'guess'\nn = [100, 1000]\ntrials = 2000\nstrategies = ['random', 'bisect']",
    ),
    (
        "smooth, 80 trials",
        "game = 'guess'\nn = [100, 1000]\ntrials = 80\nstrategies = ['random', 'bisect']",
    ),
    (
        "skewed",
        "game = 'guess'\nn = [20, 200]\nsecret = { zipf = 3 }\ntrials = 400\nstrategies = [{ name = 'bisect', first = 1 }, 'tree']",
    ),
    (
        "long-tailed",
        "game = 'memory'\nn = [2, 3]\ntrials = 150\nstrategies = ['blind', 'perfect']",
    ),
    (
        "capped often",
        "game = 'guess'\nn = [100, 1000]\nmax_attempts = 10\ntrials = 1000\nstrategies = ['random', 'blind']",
    ),
    (
        "capped rarely",
        "game = 'guess'\nn = [100, 200]\nmax_attempts = 17\ntrials = 1000\nstrategies = ['random', 'bisect']",
    ),
    (
        "nearly constant",
        "game = 'guess'\nn = [100, 300]\nsecret = { zipf = 13 }\ntrials = 10_000\nstrategies = [{ name = 'bisect', first = 1 }, 'tree']",
    ),
    (
        "rare jumps",
        "game = 'guess'\nn = [100, 300]\nsecret = { zipf = 7 }\ntrials = 6000\nstrategies = [{ name = 'bisect', first = 1 }, 'tree']",
    ),
    (
        "two-valued",
        "game = 'guess'\nn = [2, 4]\ntrials = 1000\nstrategies = ['random', 'bisect']",
    ),
    (
        "power law 1.5",
        "game = 'guess'\nn = [30_000, 40_000]\nsecret = { zipf = 1.5 }\ntrials = 200\nstrategies = ['count-up', 'bisect']",
    ),
    (
        "power law 2",
        "game = 'guess'\nn = [30_000, 40_000]\nsecret = { zipf = 2 }\ntrials = 200\nstrategies = ['count-up', 'bisect']",
    ),
    (
        "power law 3",
        "game = 'guess'\nn = [3000, 4000]\nsecret = { zipf = 3 }\ntrials = 1000\nstrategies = ['count-up', 'bisect']",
    ),
    (
        "3 trials",
        "game = 'guess'\nn = [10, 100]\ntrials = 3\nstrategies = ['random', 'bisect']",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Plain,
    Sample,
    Ratio,
    Growth(Growth),
}

const FORMS: [Form; 6] = [
    Form::Plain,
    Form::Sample,
    Form::Ratio,
    Form::Growth(Growth::Slope),
    Form::Growth(Growth::Exponent),
    Form::Growth(Growth::Factor),
];

/// One kind of claim on one study, and how often each verdict was given.
struct Case {
    form: Form,
    statistic: Statistic,
    /// It still lacks its numbers.
    claim: Claim,
    /// Every value that is right lies in this range. For a small sample, 99.9% of them do.
    truth: (f64, f64),
    /// Of the first strategy at the first size, without the cap.
    law: Distribution,
    true_refuted: u32,
    /// For the claim that is too low, and for the one that is too high.
    false_confirmed: [u32; 2],
    /// True claims with a tolerance of a quarter that were confirmed.
    decided: u32,
}

fn experiment(seed: u64, registry: &Registry) -> Results {
    let studies: String = STUDIES
        .iter()
        .map(|(id, keys)| format!("[[study]]\nid = '{id}'\n{keys}\n"))
        .collect();
    play(&format!("seed = {seed}\n{studies}"), registry)
}

/// Takes as many attempts as the secret is high. The program knows no exact value for it, as for any user's strategy.
#[derive(Clone)]
struct CountUp;

impl guess::Strategy for CountUp {
    fn guess(&mut self, view: &guess::View, _: &mut Stream) -> u64 {
        view.low
    }
}

fn true_law(group: &Group) -> Distribution {
    group.law().unwrap_or_else(|| {
        let exponent = group.cell.setup.params.value("secret")["zipf"]
            .as_f64()
            .unwrap();
        Distribution::from_weights(
            (1..=group.n()).map(|secret| (secret, (secret as f64).powf(-exponent))),
        )
    })
}

fn true_value(law: &Distribution, statistic: Statistic) -> Option<f64> {
    let uncapped = law.without_cap();
    Some(match statistic {
        Statistic::Mean => uncapped.mean(),
        Statistic::Median => uncapped.quantile(0.5) as f64,
        Statistic::P95 => uncapped.quantile(0.95) as f64,
        Statistic::Min => uncapped.best() as f64,
        Statistic::Max => uncapped.worst? as f64,
        Statistic::Sd => uncapped.variance().sqrt(),
        Statistic::Unfinished => law
            .worst
            .map_or(0.0, |cap| uncapped.within(cap + 1, u64::MAX)),
    })
}

/// What an author would report after some runs of their own.
fn of_fresh_runs(law: &Distribution, statistic: Statistic, rng: &mut Stream) -> Option<f64> {
    let mut runs: Vec<u64> = (0..RUNS).map(|_| law.quantile(rng.unit())).collect();
    runs.sort_unstable();
    Some(match statistic {
        Statistic::Mean => runs.iter().sum::<u64>() as f64 / RUNS as f64,
        Statistic::Min => runs[0] as f64,
        Statistic::Median => runs[9] as f64,
        Statistic::P95 => runs[18] as f64,
        Statistic::Max => runs[19] as f64,
        Statistic::Sd | Statistic::Unfinished => return None,
    })
}

fn range_of_fresh_runs(law: &Distribution, statistic: Statistic) -> Option<(f64, f64)> {
    let mut rng = StreamKey::named("range").trial(0);
    let mut values: Vec<f64> = (0..20_000)
        .map(|_| of_fresh_runs(law, statistic, &mut rng))
        .collect::<Option<_>>()?;
    values.sort_by(f64::total_cmp);
    Some((values[10], values[values.len() - 11]))
}

/// `None` if such a claim cannot be made, or its quantity is undefined.
fn case(analysis: &Analysis, study: &str, form: Form, statistic: Statistic) -> Option<Case> {
    let [own, base] = &analysis.study(study)?.series[..] else {
        panic!("{study} needs two strategies")
    };
    let [small, large, base_small] =
        [&own.groups[0], &own.groups[1], &base.groups[0]].map(true_law);
    let (n, larger_n) = (own.groups[0].n(), own.groups[1].n());
    let first = true_value(&small, statistic);
    let point = |value: f64| value.is_finite().then_some((value, value));
    let truth = match form {
        Form::Plain => point(first?),
        Form::Sample => range_of_fresh_runs(small.without_cap(), statistic),
        Form::Ratio => point(first? / true_value(&base_small, statistic)?),
        Form::Growth(growth) => {
            let (first, second, stretch) = (
                first?,
                true_value(&large, statistic)?,
                larger_n as f64 / n as f64,
            );
            point(match growth {
                Growth::Slope => (second - first) / stretch.log2(),
                Growth::Exponent => (second / first).ln() / stretch.ln(),
                Growth::Factor => (second / first).powf(1.0 / (larger_n - n) as f64),
            })
        }
    }?;
    let growth = if let Form::Growth(growth) = form {
        Some(growth)
    } else {
        None
    };
    let claim = Claim {
        id: format!("{study}: {form:?}, {statistic:?}"),
        says: String::new(),
        source: String::new(),
        why: String::new(),
        expect: Verdict::Confirmed,
        subject: Subject::Cells {
            study: study.into(),
            label: own.label().into(),
            statistic,
            relative_to: (form == Form::Ratio).then(|| base.label().into()),
            simulated: true,
        },
        n: if growth.is_some() {
            vec![LargeCount(n), LargeCount(larger_n)]
        } else {
            vec![LargeCount(n)]
        },
        growth,
        value: None,
        at_least: None,
        at_most: None,
        tolerance: Tolerance::Absolute(0.0),
        sample: (form == Form::Sample).then_some(RUNS),
    };
    let law = small.without_cap().clone();
    Some(Case {
        form,
        statistic,
        claim,
        truth,
        law,
        true_refuted: 0,
        false_confirmed: [0; 2],
        decided: 0,
    })
}

impl Case {
    fn try_on(&mut self, analysis: &Analysis, rng: &mut Stream) {
        let gets =
            |verdict: Verdict, claim: Claim| u32::from(judge(&claim, analysis).verdict == verdict);
        let number = |value: f64| Some(Claimed::Number(value));
        let right = match self.form {
            Form::Sample => of_fresh_runs(&self.law, self.statistic, rng).unwrap(),
            _ => self.truth.0,
        };
        let true_claim = Claim {
            value: number(right),
            tolerance: Tolerance::Absolute(1e-9),
            ..self.claim.clone()
        };
        self.decided += gets(
            Verdict::Confirmed,
            Claim {
                tolerance: Tolerance::Relative(0.25),
                ..true_claim.clone()
            },
        );
        self.true_refuted += gets(Verdict::Refuted, true_claim);

        // Whatever confirms a clearly false claim also confirms these, which are only just false.
        let too_low = Claim {
            at_most: number(self.truth.0 - 1e-6),
            ..self.claim.clone()
        };
        let too_high = Claim {
            at_least: number(self.truth.1 + 1e-6),
            ..self.claim.clone()
        };
        self.false_confirmed[0] += gets(Verdict::Confirmed, too_low);
        self.false_confirmed[1] += gets(Verdict::Confirmed, too_high);
    }

    fn most_false_confirmed(&self) -> u32 {
        self.false_confirmed[0].max(self.false_confirmed[1])
    }
}

fn measure(seeds: u32) -> Vec<Case> {
    let registry = Lab::new()
        .guess("count-up", "", [], |_, _| CountUp)
        .into_registry();
    let first_results = experiment(0, &registry);
    let first = Analysis::new(&first_results, &registry, &[]);
    let mut cases = Vec::new();
    for (study, _) in STUDIES {
        for form in FORMS {
            cases.extend(
                Statistic::WORDS
                    .iter()
                    .filter_map(|&(_, statistic)| case(&first, study, form, statistic)),
            );
        }
    }
    for seed in 0..u64::from(seeds) {
        let results = experiment(seed, &registry);
        let analysis = Analysis::new(&results, &registry, &[]);
        let mut rng = StreamKey::named("authors").trial(seed);
        for case in &mut cases {
            case.try_on(&analysis, &mut rng);
        }
    }
    cases
}

/// Prints the worst rates among some cases, and how often a loose true claim was confirmed on average.
fn print_rates(name: &str, cases: &[&Case], seeds: u32) {
    let percent = |count: u32| 100.0 * f64::from(count) / f64::from(seeds);
    let refuted = cases.iter().map(|case| case.true_refuted).max().unwrap();
    let confirmed = cases
        .iter()
        .map(|case| case.most_false_confirmed())
        .max()
        .unwrap();
    let worst = &cases
        .iter()
        .find(|case| case.most_false_confirmed() == confirmed)
        .unwrap()
        .claim
        .id;
    let decided = percent(cases.iter().map(|case| case.decided).sum()) / cases.len() as f64;
    println!(
        "| {name} | {} | {:.1}% | {:.1}% | {decided:.0}% | {worst} |",
        cases.len(),
        percent(refuted),
        percent(confirmed)
    );
}

fn hold_to_the_promise(seeds: u32) {
    let cases = measure(seeds);
    println!(
        "{seeds} seeds\n| | kinds | true, refuted | false, confirmed | true within 25%, confirmed | most false confirmed |"
    );
    for (study, _) in STUDIES {
        let own: Vec<&Case> = cases
            .iter()
            .filter(|case| case.claim.id.starts_with(&format!("{study}:")))
            .collect();
        print_rates(study, &own, seeds);
    }
    for form in FORMS {
        print_rates(
            &format!("{form:?}"),
            &cases
                .iter()
                .filter(|case| case.form == form)
                .collect::<Vec<_>>(),
            seeds,
        );
    }

    // The worst of some hundred rates lies up to four standard errors above its true value.
    let seeds = f64::from(seeds);
    let most = PROMISED_RATE * seeds + 4.0 * (PROMISED_RATE * (1.0 - PROMISED_RATE) * seeds).sqrt();
    assert!(cases.len() > 300, "{}", cases.len());
    for case in &cases {
        let id = &case.claim.id;
        assert!(
            f64::from(case.true_refuted) <= most,
            "{id}: {} true claims refuted",
            case.true_refuted
        );
        assert!(
            f64::from(case.most_false_confirmed()) <= most,
            "{id}: {:?} false confirmed",
            case.false_confirmed
        );
        // Never giving a verdict would also keep the promise.
        if id.starts_with("smooth:") && case.statistic == Statistic::Mean {
            assert!(
                f64::from(case.decided) >= 0.9 * seeds,
                "{id}: only {} confirmed",
                case.decided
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
