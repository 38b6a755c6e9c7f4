//! End states at small n against the distribution that the transition matrix gives.

use super::super::guesser::Mcmc;
use super::super::landscape::Span;
use super::super::proposal::Proposal;
use super::super::regeneration;
use super::super::settings::Start;
use super::super::steps;
use super::super::stepwise::Stepwise;
use super::{Case, ChiSquare, Edge, Settings, Sigma, Stream, normal_tail, pick, stream};

/// A beta at which the chain never climbs.
const FROZEN: f64 = 1e300;

/// An end with no more than this probability must never be seen.
const IMPOSSIBLE: f64 = 1e-15;

/// Row x − 1 holds the distribution of one step from x.
fn transition_matrix(case: &Case) -> Vec<Vec<f64>> {
    let Settings { n, beta, edge, .. } = case.settings;
    let levels: Vec<f64> = (1..=n).map(|x| case.violations(x) as f64).collect();
    let width = levels.iter().filter(|&&level| level == 0.0).count();
    let sigma = match case.settings.sigma {
        Sigma::Fixed(sigma) => sigma,
        Sigma::WidthOver(divisor) => (width as f64 / divisor).max(1.0),
    };
    let n = n as usize;
    let mut matrix = vec![vec![0.0; n]; n];
    for (x, row) in matrix.iter_mut().enumerate() {
        for y in (0..n).filter(|&y| y != x) {
            let distance = x.abs_diff(y) as f64;
            let mut proposed = normal_tail(distance / sigma);
            let takes_longer_jumps = edge == Edge::Clamp && (y == 0 || y == n - 1);
            if !takes_longer_jumps {
                proposed -= normal_tail((distance + 1.0) / sigma);
            }
            let rise = (levels[y] - levels[x]).max(0.0);
            row[y] = proposed * libm::exp(-beta * rise);
        }
        row[x] = 1.0 - row.iter().sum::<f64>();
    }
    matrix
}

fn exact_distribution(case: &Case) -> Vec<f64> {
    let matrix = transition_matrix(case);
    let mut distribution = vec![0.0; matrix.len()];
    distribution[case.start as usize - 1] = 1.0;
    for _ in 0..case.settings.steps {
        let mut next = vec![0.0; distribution.len()];
        for (chance, row) in distribution.iter().zip(&matrix) {
            for (sum, step) in next.iter_mut().zip(row) {
                *sum += chance * step;
            }
        }
        distribution = next;
    }
    distribution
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
        let exact = exact_distribution(&case);
        let counts = sample(&case, &mut rng);
        for (&count, &chance) in counts.iter().zip(&exact) {
            assert!(
                count == 0 || chance > IMPOSSIBLE,
                "impossible end: {case:?}"
            );
        }
        let fit = ChiSquare::against(&counts, &exact);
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

/// Up to `count` uniform guesses: those that hit the secret are left out.
fn wrong_guesses(n: u64, secret: u64, count: u64, rng: &mut Stream) -> Vec<u64> {
    let mut guesses: Vec<u64> = (0..count).map(|_| rng.between(1, n)).collect();
    guesses.retain(|&guess| guess != secret);
    guesses
}

fn any_case(rng: &mut Stream) -> Case {
    let n = pick(&[1, 2, 3, 5, 8, 13, 20, 30, 40], rng);
    let secret = pick(&[1, n, n / 2 + 1, rng.between(1, n)], rng);
    let guess_count = pick(&[0, 1, 2, 3, 5, 12], rng);
    let guesses = wrong_guesses(n, secret, guess_count, rng);
    let sigma = match rng.below(8) {
        0 => Sigma::Fixed(pick(&[1e-300, 0.3, 0.6, 1e3, 1e12, 1e300], rng)),
        1 | 2 => Sigma::WidthOver(pick(&[0.3, 1.0, 2.0, 4.0, 6.0], rng)),
        _ => Sigma::Fixed(n as f64 * (0.1 + rng.unit() * rng.unit())),
    };
    Case {
        settings: Settings {
            n,
            beta: pick(&[0.0, 1e-300, 0.3, 1.0, 3.5, 3.5, 5.0, 10.0, FROZEN], rng),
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
fn plain_chain_has_the_exact_distribution() {
    check("plain law", 300, any_case, |case, rng| {
        let mut chain = case.plain();
        let runs = 500 + 40_000 / (case.settings.steps + 4);
        count_ends(case, runs, || chain.run(case.start, rng))
    });
}

#[test]
fn fast_chain_has_the_exact_distribution() {
    check("fast law", 600, any_case, |case, rng| {
        sample_fast(case, 300_000 / (case.settings.steps + 40), rng)
    });
}

/// At beta = 0 a chain always skips steps.
fn case_above_beta_zero(rng: &mut Stream) -> Case {
    let mut case = any_case(rng);
    case.settings.beta = case.settings.beta.max(1e-300);
    case
}

#[test]
fn a_chain_that_makes_every_step_alone_has_the_exact_distribution() {
    check("warm law", 400, case_above_beta_zero, |case, rng| {
        let mut chain = case.fast();
        chain.make_every_step();
        count_ends(case, 500_000 / (case.settings.steps + 40), || {
            chain.run(case.start, rng)
        })
    });
}

#[test]
fn stepwise_chain_has_the_exact_distribution() {
    let case_of_a_cohort = |rng: &mut Stream| {
        std::iter::repeat_with(|| case_above_beta_zero(rng))
            .find(|case| steps::are_fine_enough(case.settings))
            .unwrap()
    };
    check("stepwise law", 400, case_of_a_cohort, |case, rng| {
        let width = (1..=case.settings.n)
            .filter(|&x| case.violations(x) == 0)
            .count();
        let mut chain = Stepwise::new(Mcmc::new(case.settings, Start::Uniform));
        for &guess in &case.guesses {
            chain.guesser.chain.learn(guess, case.secret > guess);
        }
        let runs = 500 + 100_000 / (case.settings.steps + 4);
        count_ends(case, runs, || chain.run(case.start, width as u64, rng))
    });
}

/// Several levels within a basin about as wide as offers allow, so that many fall out of reach.
fn wide_basin_case(rng: &mut Stream) -> Case {
    let n = pick(&[3, 6, 12, 24], rng);
    let secret = pick(&[1, n, rng.between(1, n)], rng);
    let guess_count = pick(&[1, 3, 8], rng);
    Case {
        guesses: wrong_guesses(n, secret, guess_count, rng),
        settings: Settings {
            n,
            beta: FROZEN,
            steps: pick(&[1, 2, 3, 5, 9], rng),
            sigma: Sigma::Fixed(n as f64 / 1.49),
            edge: Edge::Reject,
        },
        secret,
        start: pick(&[1, n], rng),
    }
}

#[test]
fn offers_out_of_reach_keep_the_exact_distribution() {
    check("offers", 50, wide_basin_case, |case, rng| {
        sample_fast(case, 80_000, rng)
    });
}

fn long_descent_case(_: &mut Stream) -> Case {
    Case {
        settings: Settings {
            n: 12,
            beta: FROZEN,
            steps: 9,
            sigma: Sigma::Fixed(8.05),
            edge: Edge::Reject,
        },
        secret: 1,
        guesses: vec![3, 7, 12],
        start: 12,
    }
}

/// When an offer came has only a small effect on the end, so this takes many runs.
#[test]
fn an_offer_out_of_reach_comes_at_the_right_step() {
    check("offer time", 1, long_descent_case, |case, rng| {
        sample_fast(case, 2_500_000, rng)
    });
}

/// The chain climbs only in tolerant steps, and two levels at once only in the most tolerant.
fn climbing_case(rng: &mut Stream) -> Case {
    Case {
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
    }
}

#[test]
fn rare_climbs_keep_the_exact_distribution() {
    check("climbs", 8, climbing_case, |case, rng| {
        sample_fast(case, 300_000, rng)
    });
}

/// With fewer steps than the chain would use it for, runs without a regeneration are common.
fn short_regeneration_case(rng: &mut Stream) -> Case {
    let n = 9;
    let start = rng.between(1, n);
    let low = pick(&[1, rng.between(1, start)], rng);
    let high = pick(&[n, rng.between(start, n)], rng);
    let mut guesses = vec![low - 1, high + 1];
    guesses.retain(|guess| (1..=n).contains(guess));
    let width = (high - low + 1) as f64;
    Case {
        settings: Settings {
            n,
            beta: FROZEN,
            steps: pick(&[1, 2, 4, 12], rng),
            sigma: Sigma::Fixed(width / pick(&[0.7, 1.6, 2.5, 4.0], rng)),
            edge: pick(&[Edge::Clamp, Edge::Reject], rng),
        },
        secret: start,
        guesses,
        start,
    }
}

fn sample_regeneration(case: &Case, rng: &mut Stream) -> Vec<u64> {
    let Settings {
        n,
        sigma,
        edge,
        steps,
        ..
    } = case.settings;
    let consistent: Vec<u64> = (1..=n).filter(|&x| case.violations(x) == 0).collect();
    let basin = Span {
        start: consistent[0] as i64 - 1,
        end: consistent[consistent.len() - 1] as i64,
    };
    let proposal = Proposal::new(n as i64, sigma.at_width(basin.width() as u64), edge);
    let start = case.start as i64 - 1;
    count_ends(case, 40_000, || {
        regeneration::run(&proposal, basin, start, steps, rng) as u64 + 1
    })
}

#[test]
fn regeneration_is_exact_for_any_number_of_steps() {
    check(
        "regeneration",
        60,
        short_regeneration_case,
        sample_regeneration,
    );
}
