//! End states at small n against the distribution that the transition matrix gives.

use super::super::landscape::Span;
use super::super::proposal::Proposal;
use super::super::{regeneration, steps, stepwise};
use super::{
    Case, ChiSquare, EDGES, Edge, Settings, Sigma, Stream, check_cases, normal_tail, pick, settings,
};

/// A beta at which the chain never climbs.
const FROZEN: f64 = 1e300;

/// An end with no more than this probability must never be seen.
const IMPOSSIBLE: f64 = 1e-15;

/// The positions, from 0, that contradict no answer.
fn interval(case: &Case) -> Span {
    let mut fitting = (1..=case.settings.n).filter(|&x| case.violations(x) == 0);
    let start = fitting.next().unwrap() as i64 - 1;
    let end = start + 1 + fitting.count() as i64;
    Span { start, end }
}

/// Row x − 1 holds the distribution of one step from x.
fn transition_matrix(case: &Case) -> Vec<Vec<f64>> {
    let Settings { n, beta, edge, .. } = case.settings;
    let levels: Vec<f64> = (1..=n).map(|x| case.violations(x) as f64).collect();
    let sigma = match case.settings.sigma {
        Sigma::Fixed(sigma) => sigma,
        Sigma::WidthOver(divisor) => (interval(case).width() as f64 / divisor).max(1.0),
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

/// Compares the ends of so many `runs` with the exact distribution.
fn fit(case: &Case, runs: u64, mut run: impl FnMut() -> u64) -> ChiSquare {
    let exact = exact_distribution(case);
    let mut counts = vec![0; exact.len()];
    for _ in 0..runs {
        let end = run() as usize - 1;
        assert!(exact[end] > IMPOSSIBLE, "impossible end: {case:?}");
        counts[end] += 1;
    }
    ChiSquare::against(&counts, &exact)
}

/// Checks the fast chain with so many `runs` of each case.
fn check_fast(name: &str, cases: u64, runs: u64, draw_case: impl Fn(&mut Stream) -> Case) {
    check_cases(name, cases, draw_case, |case, rng| {
        let mut chain = case.fast();
        fit(case, runs, || chain.run(case.start, rng))
    });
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
    let beta = pick(&[0.0, 1e-300, 0.3, 1.0, 3.5, 3.5, 5.0, 10.0, FROZEN], rng);
    let steps = pick(&[0, 1, 2, 3, 8, 12, 20, 50, 120, 500], rng);
    let chain = settings(n, beta, steps, sigma, pick(EDGES, rng));
    Case::new(chain, secret, guesses, rng.between(1, n))
}

#[test]
fn plain_chain_has_the_exact_distribution() {
    check_cases("plain law", 300, any_case, |case, rng| {
        let runs = 500 + 40_000 / (case.settings.steps + 4);
        fit(case, runs, || case.run_plain(rng))
    });
}

#[test]
fn fast_chain_has_the_exact_distribution() {
    check_cases("fast law", 600, any_case, |case, rng| {
        let mut chain = case.fast();
        let runs = 300_000 / (case.settings.steps + 40);
        fit(case, runs, || chain.run(case.start, rng))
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
    check_cases("warm law", 400, case_above_beta_zero, |case, rng| {
        let mut chain = case.fast();
        chain.make_every_step();
        let runs = 500_000 / (case.settings.steps + 40);
        fit(case, runs, || chain.run(case.start, rng))
    });
}

#[test]
fn stepwise_chain_has_the_exact_distribution() {
    let case_of_a_cohort = |rng: &mut Stream| {
        std::iter::repeat_with(|| case_above_beta_zero(rng))
            .find(|case| steps::are_fine_enough(case.settings))
            .unwrap()
    };
    check_cases("stepwise law", 400, case_of_a_cohort, |case, rng| {
        let sigma = case.settings.sigma.at_width(interval(case).width() as u64);
        let chain = case.fast();
        let violations = |x| chain.violations(x) as i64;
        let run = || stepwise::walk(case.settings, sigma, violations, case.start, rng);
        fit(case, 500 + 100_000 / (case.settings.steps + 4), run)
    });
}

/// Several levels within a basin about as wide as offers allow, so that many fall out of reach.
#[test]
fn offers_out_of_reach_keep_the_exact_distribution() {
    check_fast("offers", 50, 80_000, |rng| {
        let n = pick(&[3, 6, 12, 24], rng);
        let secret = pick(&[1, n, rng.between(1, n)], rng);
        let guesses = wrong_guesses(n, secret, pick(&[1, 3, 8], rng), rng);
        let sigma = Sigma::Fixed(n as f64 / 1.49);
        let chain = settings(n, FROZEN, pick(&[1, 2, 3, 5, 9], rng), sigma, Edge::Reject);
        Case::new(chain, secret, guesses, pick(&[1, n], rng))
    });
}

/// When an offer came has only a small effect on the end, so this takes many runs.
#[test]
fn an_offer_out_of_reach_comes_at_the_right_step() {
    check_fast("offer time", 1, 2_500_000, |_| {
        let chain = settings(12, FROZEN, 9, Sigma::Fixed(8.05), Edge::Reject);
        Case::new(chain, 1, vec![3, 7, 12], 12)
    });
}

/// The chain climbs only in tolerant steps, and two levels at once only in the most tolerant.
#[test]
fn rare_climbs_keep_the_exact_distribution() {
    check_fast("climbs", 8, 300_000, |rng| {
        let steps = pick(&[1, 2, 10], rng);
        let chain = settings(12, 3.5, steps, Sigma::Fixed(5.0), pick(EDGES, rng));
        Case::new(chain, 6, vec![5, 7, 7, 3], 6)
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
    let steps = pick(&[1, 2, 4, 12], rng);
    let sigma = Sigma::Fixed((high - low + 1) as f64 / pick(&[0.7, 1.6, 2.5, 4.0], rng));
    let chain = settings(n, FROZEN, steps, sigma, pick(EDGES, rng));
    Case::new(chain, start, guesses, start)
}

#[test]
fn regeneration_is_exact_for_any_number_of_steps() {
    check_cases("regeneration", 60, short_regeneration_case, |case, rng| {
        let (chain, basin) = (case.settings, interval(case));
        let sigma = chain.sigma.at_width(basin.width() as u64);
        let proposal = Proposal::new(chain.n as i64, sigma, chain.edge);
        let start = case.start as i64 - 1;
        let run = || regeneration::run(&proposal, basin, start, chain.steps, rng) as u64 + 1;
        fit(case, 40_000, run)
    });
}
