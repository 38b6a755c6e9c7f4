//! End states at small n against the law that the transition matrix gives.

use super::super::landscape::Span;
use super::super::proposal::Proposal;
use super::super::regeneration;
use super::{Case, ChiSquare, Edge, Settings, Sigma, Stream, normal_tail, pick, stream};

/// Row x − 1 holds the law of one step from x.
fn transition_matrix(case: &Case) -> Vec<Vec<f64>> {
    let Settings { n, beta, edge, .. } = case.settings;
    let levels: Vec<f64> = (1..=n).map(|x| case.violations(x) as f64).collect();
    let width = levels.iter().filter(|&&level| level == 0.0).count();
    let sigma = match case.settings.sigma {
        Sigma::Fixed(sigma) => sigma,
        Sigma::WidthOver(divisor) => (width as f64 / divisor).max(1.0),
    };
    let n = n as usize;
    let row = |x: usize| {
        let mut row = vec![0.0; n];
        for y in (0..n).filter(|&y| y != x) {
            let distance = x.abs_diff(y) as f64;
            let mut proposed = normal_tail(distance / sigma);
            if edge == Edge::Reject || (y != 0 && y != n - 1) {
                proposed -= normal_tail((distance + 1.0) / sigma);
            }
            row[y] = proposed * libm::exp(-beta * (levels[y] - levels[x]).max(0.0));
        }
        row[x] = 1.0 - row.iter().sum::<f64>();
        row
    };
    (0..n).map(row).collect()
}

fn exact_law(case: &Case) -> Vec<f64> {
    let matrix = transition_matrix(case);
    let mut law = vec![0.0; matrix.len()];
    law[case.start as usize - 1] = 1.0;
    for _ in 0..case.settings.steps {
        let mut next = vec![0.0; law.len()];
        for (chance, row) in law.iter().zip(&matrix) {
            for (sum, step) in next.iter_mut().zip(row) {
                *sum += chance * step;
            }
        }
        law = next;
    }
    law
}

/// Checks each case, and all of them together. `sample` counts the end states of one case.
fn check(
    name: &str,
    cases: u64,
    draw_case: impl Fn(&mut Stream) -> Case,
    sample: impl Fn(&Case, &mut Stream) -> Vec<u64>,
) {
    let mut overall = ChiSquare::default();
    for index in 0..cases {
        let mut rng = stream(name, index);
        let case = draw_case(&mut rng);
        let (law, counts) = (exact_law(&case), sample(&case, &mut rng));
        for (&count, &chance) in counts.iter().zip(&law) {
            assert!(count == 0 || chance > 1e-15, "impossible end: {case:?}");
        }
        let fit = ChiSquare::against_law(&counts, &law);
        fit.assert_fits(&case);
        overall.add(fit);
    }
    overall.assert_fits(name);
}

fn count_ends(case: &Case, runs: u64, mut run: impl FnMut() -> u64) -> Vec<u64> {
    let mut counts = vec![0; case.settings.n as usize];
    for _ in 0..runs {
        counts[run() as usize - 1] += 1;
    }
    counts
}

fn sample_fast(case: &Case, runs: u64, rng: &mut Stream) -> Vec<u64> {
    let mut chain = case.fast();
    count_ends(case, runs, || chain.run(case.start, rng))
}

fn any_case(rng: &mut Stream) -> Case {
    let n = pick(&[1, 2, 3, 5, 8, 13, 20, 30, 40], rng);
    let secret = pick(&[1, n, n / 2 + 1, rng.between(1, n)], rng);
    let guesses = (0..pick(&[0, 1, 2, 3, 5, 12], rng))
        .map(|_| rng.between(1, n))
        .filter(|&guess| guess != secret)
        .collect();
    let sigma = match rng.below(8) {
        0 => Sigma::Fixed(pick(&[1e-300, 0.3, 0.6, 1e3, 1e12, 1e300], rng)),
        1 | 2 => Sigma::WidthOver(pick(&[0.3, 1.0, 2.0, 4.0, 6.0], rng)),
        _ => Sigma::Fixed(n as f64 * (0.1 + rng.unit() * rng.unit())),
    };
    Case {
        settings: Settings {
            n,
            beta: pick(&[0.0, 1e-300, 0.3, 1.0, 3.5, 3.5, 5.0, 10.0, 1e300], rng),
            steps: pick(&[0, 1, 2, 3, 8, 12, 20, 50, 120, 500], rng),
            sigma,
            edge: pick(&[Edge::Clamp, Edge::Reject], rng),
        },
        secret,
        guesses,
        start: rng.between(1, n),
    }
}

#[test]
fn plain_chain_has_the_exact_law() {
    check("plain law", 300, any_case, |case, rng| {
        let mut chain = case.plain();
        let runs = 500 + 40_000 / (case.settings.steps + 4);
        count_ends(case, runs, || chain.run(case.start, rng))
    });
}

#[test]
fn fast_chain_has_the_exact_law() {
    check("fast law", 600, any_case, |case, rng| {
        sample_fast(case, 300_000 / (case.settings.steps + 40), rng)
    });
}

/// Several levels within a basin about as wide as offers allow, so that many fall out of reach.
#[test]
fn offers_out_of_reach_keep_the_exact_law() {
    let draw_case = |rng: &mut Stream| {
        let n = pick(&[3, 6, 12, 24], rng);
        let secret = pick(&[1, n, rng.between(1, n)], rng);
        let guesses = (0..pick(&[1, 3, 8], rng)).map(|_| rng.between(1, n));
        Case {
            guesses: guesses.filter(|&guess| guess != secret).collect(),
            settings: Settings {
                n,
                beta: 1e300,
                steps: pick(&[1, 2, 3, 5, 9], rng),
                sigma: Sigma::Fixed(n as f64 / 1.49),
                edge: Edge::Reject,
            },
            secret,
            start: pick(&[1, n], rng),
        }
    };
    check("offers", 50, draw_case, |case, rng| {
        sample_fast(case, 80_000, rng)
    });
}

/// When an offer came has only a small effect on the end, so this takes many runs.
#[test]
fn an_offer_out_of_reach_comes_at_the_right_step() {
    let draw_case = |_: &mut Stream| Case {
        settings: Settings {
            n: 12,
            beta: 1e300,
            steps: 9,
            sigma: Sigma::Fixed(8.05),
            edge: Edge::Reject,
        },
        secret: 1,
        guesses: vec![3, 7, 12],
        start: 12,
    };
    check("offer time", 1, draw_case, |case, rng| {
        sample_fast(case, 2_500_000, rng)
    });
}

/// The chain climbs only in tolerant steps, and two levels at once only in the most tolerant.
#[test]
fn rare_climbs_keep_the_exact_law() {
    let draw_case = |rng: &mut Stream| Case {
        settings: Settings {
            n: 12,
            beta: 3.5,
            steps: pick(&[1, 2, 10], rng),
            sigma: Sigma::Fixed(5.0),
            edge: pick(&[Edge::Clamp, Edge::Reject], rng),
        },
        secret: 6,
        guesses: vec![5, 7, 7, 3],
        start: 6,
    };
    check("climbs", 8, draw_case, |case, rng| {
        sample_fast(case, 300_000, rng)
    });
}

/// With fewer steps than the chain would use it for, runs without a regeneration are common.
#[test]
fn regeneration_is_exact_for_any_number_of_steps() {
    const N: u64 = 9;
    let draw_case = |rng: &mut Stream| {
        let start = rng.between(1, N);
        let low = pick(&[1, rng.between(1, start)], rng);
        let high = pick(&[N, rng.between(start, N)], rng);
        let guesses = [low - 1, high + 1].into_iter();
        Case {
            settings: Settings {
                n: N,
                beta: 1e300,
                steps: pick(&[1, 2, 4, 12], rng),
                sigma: Sigma::Fixed((high - low + 1) as f64 / pick(&[0.7, 1.6, 2.5, 4.0], rng)),
                edge: pick(&[Edge::Clamp, Edge::Reject], rng),
            },
            secret: start,
            guesses: guesses.filter(|guess| (1..=N).contains(guess)).collect(),
            start,
        }
    };
    check("regeneration", 60, draw_case, |case, rng| {
        let consistent: Vec<u64> = (1..=N).filter(|&x| case.violations(x) == 0).collect();
        let basin = Span {
            start: consistent[0] as i64 - 1,
            end: consistent[consistent.len() - 1] as i64,
        };
        let Settings {
            sigma, edge, steps, ..
        } = case.settings;
        let proposal = Proposal::new(N as i64, sigma.at_width(basin.width() as u64), edge);
        let start = case.start as i64 - 1;
        count_ends(case, 40_000, || {
            regeneration::run(&proposal, basin, start, steps, rng) as u64 + 1
        })
    });
}
