//! Large ranges, long games and extreme settings, where no matrix can be built.

use super::{
    Case, ChiSquare, EDGES, Edge, FastChain, Settings, Sigma, Stream, check_cases, pick, run_plain,
    settings, stream,
};

const LARGEST: u64 = i64::MAX as u64;

/// Guesses at every scale of distance from the secret, as in a game.
fn scattered_guesses(n: u64, secret: u64, count: u64, rng: &mut Stream) -> Vec<u64> {
    let guesses = (0..count).map(|_| {
        let reach = n >> rng.below(9);
        rng.between(secret.saturating_sub(reach).max(1), (secret + reach).min(n))
    });
    guesses.filter(|&guess| guess != secret).collect()
}

fn compare_chains(case: &Case, runs: usize, rng: &mut Stream) -> ChiSquare {
    const BINS: usize = 16;
    let mut fast = case.fast();
    let ends = Vec::from_iter((0..runs).map(|_| [fast.run(case.start, rng), case.run_plain(rng)]));
    let mut sorted = ends.concat();
    sorted.sort_unstable();
    // The bins hold about equal parts of all ends, and never part equal ones.
    let mut counts = [[0; BINS]; 2];
    for pair in ends {
        for (counts, end) in counts.iter_mut().zip(pair) {
            counts[sorted.partition_point(|&other| other < end) * BINS / sorted.len()] += 1;
        }
    }
    ChiSquare::between_samples(&counts[0], &counts[1])
}

fn large_case(rng: &mut Stream) -> Case {
    let n = pick(&[1500, 65_536, 1 << 40, LARGEST], rng);
    let secret = pick(&[1, n, n / 3, rng.between(1, n)], rng);
    let beta = pick(&[0.0, 0.5, 2.0, 4.0, 10.0, 10.0], rng);
    let steps = pick(&[3, 20, 100], rng);
    let sigma = pick(&[Sigma::Fixed(n as f64 / 4.0), Sigma::WidthOver(4.0)], rng);
    Case {
        settings: settings(n, beta, steps, sigma, pick(EDGES, rng)),
        secret,
        guesses: scattered_guesses(n, secret, pick(&[1, 4, 20], rng), rng),
        start: pick(&[secret, rng.between(1, n)], rng),
    }
}

#[test]
fn the_chains_agree_at_large_n() {
    let fit = |case: &Case, rng: &mut Stream| compare_chains(case, 2500, rng);
    check_cases("large n", 60, large_case, fit);
}

#[test]
fn the_chains_agree_after_a_long_history() {
    for (index, beta) in [(0, 0.01), (1, 10.0)] {
        let rng = &mut stream("long history", index);
        let (n, secret) = (1 << 20, 400_000);
        let chain = settings(n, beta, 10, Sigma::Fixed(n as f64 / 4.0), Edge::Clamp);
        let guesses = scattered_guesses(n, secret, 3000, rng);
        let case = Case::new(chain, secret, guesses, 600_000);
        compare_chains(&case, 1500, rng).assert_fits(beta);
    }
}

/// The guesses up to the right one or the cap. Each chain starts at the previous guess, and is the
/// `fast` one if that is given, or else the plain one.
fn play(
    chain: Settings,
    mut fast: Option<&mut FastChain>,
    secret: u64,
    cap: usize,
    rng: &mut Stream,
) -> Vec<u64> {
    let mut guesses = Vec::new();
    let mut guess = rng.between(1, chain.n);
    while guesses.len() < cap && guesses.last() != Some(&secret) {
        guess = if let Some(fast) = &mut fast {
            match guesses.last() {
                Some(&wrong) => fast.learn(wrong, secret > wrong),
                None => fast.reset(),
            }
            fast.run(guess, rng)
        } else {
            run_plain(chain, secret, &guesses, guess, rng)
        };
        assert!((1..=chain.n).contains(&guess));
        guesses.push(guess);
    }
    guesses
}

#[test]
fn extreme_settings_stay_in_range() {
    let scales = [1e-300, 0.01, 1.0, 4.0, 4e9, 5e9, 1e18, 1e19, 1e30, 1e300];
    for index in 0..3000 {
        let rng = &mut stream("extremes", index);
        let n = pick(&[1, 2, 3, 1025, LARGEST / 2 - 1, LARGEST - 1, LARGEST], rng);
        let scale = pick(&scales, rng);
        let beta = pick(&[0.0, 1e-300, 1e-9, 1.0, 3.5, 40.0, 720.0, 1e300], rng);
        let steps = pick(&[0, 1, 9, 60], rng);
        let sigma = pick(&[Sigma::Fixed(scale), Sigma::WidthOver(scale)], rng);
        let chain = settings(n, beta, steps, sigma, pick(EDGES, rng));
        let secret = pick(&[1, n, rng.between(1, n)], rng);
        play(chain, Some(&mut FastChain::new(chain)), secret, 12, rng);
        play(chain, None, secret, 4, rng);
    }
}

#[test]
fn games_finish_at_the_largest_n() {
    let chain = settings(LARGEST, 10.0, 500, Sigma::WidthOver(4.0), Edge::Reject);
    let mut fast = FastChain::new(chain);
    for (index, secret) in [(0, 1), (1, LARGEST), (2, LARGEST / 3)] {
        let rng = &mut stream("largest n", index);
        for fast in [Some(&mut fast), None] {
            assert_eq!(play(chain, fast, secret, 10_000, rng).pop(), Some(secret));
        }
    }
}

#[test]
fn long_jumps_have_uniform_low_digits() {
    const RESIDUES: usize = 1024;
    let chain = settings(LARGEST, 10.0, 1, Sigma::WidthOver(4.0), Edge::Reject);
    let mut fast = FastChain::new(chain);
    let rng = &mut stream("low digits", 0);
    let start = LARGEST / 2;
    let mut counts = [[0; RESIDUES]; 2];
    for _ in 0..100_000 {
        let ends = [fast.run(start, rng), run_plain(chain, 1, &[], start, rng)];
        for (counts, end) in counts.iter_mut().zip(ends) {
            counts[(end % RESIDUES as u64) as usize] += u64::from(end != start);
        }
    }
    for counts in counts {
        ChiSquare::against(&counts, &[1.0 / RESIDUES as f64; RESIDUES]).assert_fits("low digits");
    }
}

#[test]
fn a_game_does_not_depend_on_earlier_ones() {
    for beta in [0.0, 1.0, 10.0] {
        for sigma in [Sigma::Fixed(2000.0), Sigma::WidthOver(4.0)] {
            let chain = settings(50_000, beta, 4, sigma, Edge::Clamp);
            let mut used = FastChain::new(chain);
            for index in 0..4 {
                let secret = 1 + index * 15_000;
                let [again, anew] = [&mut used, &mut FastChain::new(chain)]
                    .map(|fast| play(chain, Some(fast), secret, 3000, &mut stream("reset", index)));
                assert_eq!(again, anew);
            }
        }
    }
}
