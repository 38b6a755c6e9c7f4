//! Large ranges, long games and extreme settings, where no matrix can be built.

use super::{Case, ChiSquare, Edge, FastChain, PlainChain, Settings, Sigma, Stream, pick, stream};

const LARGEST: u64 = i64::MAX as u64;

/// Guesses at every scale of distance from the secret, as in a game.
fn scattered_guesses(n: u64, secret: u64, count: u64, rng: &mut Stream) -> Vec<u64> {
    let mut guesses = Vec::new();
    for _ in 0..count {
        let reach = n >> rng.below(9);
        let low = secret.saturating_sub(reach).max(1);
        let high = (secret + reach).min(n);
        let guess = rng.between(low, high);
        if guess != secret {
            guesses.push(guess);
        }
    }
    guesses
}

fn compare_chains(case: &Case, runs: usize, rng: &mut Stream) -> ChiSquare {
    let mut fast = case.fast();
    let mut plain = case.plain();
    let mut fast_ends = Vec::new();
    let mut plain_ends = Vec::new();
    for _ in 0..runs {
        fast_ends.push(fast.run(case.start, rng));
        plain_ends.push(plain.run(case.start, rng));
    }
    let mut all_ends = [fast_ends.as_slice(), plain_ends.as_slice()].concat();
    all_ends.sort_unstable();
    ChiSquare::between_samples(
        &count_by_rank(&fast_ends, &all_ends),
        &count_by_rank(&plain_ends, &all_ends),
    )
}

/// Counts `ends` in bins that hold about equal parts of `sorted`, and never part equal ends.
fn count_by_rank(ends: &[u64], sorted: &[u64]) -> Vec<u64> {
    const BINS: usize = 16;
    let mut counts = vec![0; BINS];
    for &end in ends {
        let rank = sorted.partition_point(|&other| other < end);
        counts[rank * BINS / sorted.len()] += 1;
    }
    counts
}

#[test]
fn the_chains_agree_at_large_n() {
    let mut overall = ChiSquare::default();
    for index in 0..60 {
        let rng = &mut stream("large n", index);
        let n = pick(&[1500, 65_536, 1 << 40, LARGEST], rng);
        let secret = pick(&[1, n, n / 3, rng.between(1, n)], rng);
        let case = Case {
            settings: Settings {
                n,
                beta: pick(&[0.0, 0.5, 2.0, 4.0, 10.0, 10.0], rng),
                steps: pick(&[3, 20, 100], rng),
                sigma: pick(&[Sigma::Fixed(n as f64 / 4.0), Sigma::WidthOver(4.0)], rng),
                edge: pick(&[Edge::Clamp, Edge::Reject], rng),
            },
            secret,
            guesses: scattered_guesses(n, secret, pick(&[1, 4, 20], rng), rng),
            start: pick(&[secret, rng.between(1, n)], rng),
        };
        let fit = compare_chains(&case, 2500, rng);
        fit.assert_fits(&case);
        overall.add(fit);
    }
    overall.assert_fits("all cases");
}

#[test]
fn the_chains_agree_after_a_long_history() {
    for (index, beta) in [(0, 0.01), (1, 10.0)] {
        let rng = &mut stream("long history", index);
        let n = 1 << 20;
        let secret = 400_000;
        let case = Case {
            settings: Settings {
                n,
                beta,
                steps: 10,
                sigma: Sigma::Fixed(n as f64 / 4.0),
                edge: Edge::Clamp,
            },
            secret,
            guesses: scattered_guesses(n, secret, 3000, rng),
            start: 600_000,
        };
        compare_chains(&case, 1500, rng).assert_fits(beta);
    }
}

/// What [`play`] needs of either chain.
trait Chain {
    fn reset(&mut self);
    fn learn(&mut self, guess: u64, secret_is_higher: bool);
    fn run(&mut self, start: u64, rng: &mut Stream) -> u64;
}

impl Chain for FastChain {
    fn reset(&mut self) {
        FastChain::reset(self);
    }

    fn learn(&mut self, guess: u64, secret_is_higher: bool) {
        FastChain::learn(self, guess, secret_is_higher);
    }

    fn run(&mut self, start: u64, rng: &mut Stream) -> u64 {
        FastChain::run(self, start, rng)
    }
}

impl Chain for PlainChain {
    fn reset(&mut self) {
        PlainChain::reset(self);
    }

    fn learn(&mut self, guess: u64, secret_is_higher: bool) {
        PlainChain::learn(self, guess, secret_is_higher);
    }

    fn run(&mut self, start: u64, rng: &mut Stream) -> u64 {
        PlainChain::run(self, start, rng)
    }
}

/// Plays from the previous guess, and returns the guesses up to the right one or the cap.
fn play(chain: &mut impl Chain, n: u64, secret: u64, cap: usize, rng: &mut Stream) -> Vec<u64> {
    chain.reset();
    let mut guesses = Vec::new();
    let mut guess = rng.between(1, n);
    while guesses.len() < cap {
        guess = chain.run(guess, rng);
        assert!((1..=n).contains(&guess));
        guesses.push(guess);
        if guess == secret {
            break;
        }
        chain.learn(guess, secret > guess);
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
        let settings = Settings {
            n,
            beta: pick(&[0.0, 1e-300, 1e-9, 1.0, 3.5, 40.0, 720.0, 1e300], rng),
            steps: pick(&[0, 1, 9, 60], rng),
            sigma: pick(&[Sigma::Fixed(scale), Sigma::WidthOver(scale)], rng),
            edge: pick(&[Edge::Clamp, Edge::Reject], rng),
        };
        let secret = pick(&[1, n, rng.between(1, n)], rng);
        let mut fast = FastChain::new(settings);
        let mut plain = PlainChain::new(settings);
        play(&mut fast, n, secret, 12, rng);
        play(&mut plain, n, secret, 4, rng);
    }
}

fn largest_game(steps: u64) -> Settings {
    Settings {
        n: LARGEST,
        beta: 10.0,
        steps,
        sigma: Sigma::WidthOver(4.0),
        edge: Edge::Reject,
    }
}

#[test]
fn games_finish_at_the_largest_n() {
    let settings = largest_game(500);
    let mut fast = FastChain::new(settings);
    let mut plain = PlainChain::new(settings);
    for (index, secret) in [(0, 1), (1, LARGEST), (2, LARGEST / 3)] {
        let rng = &mut stream("largest n", index);
        let fast_guesses = play(&mut fast, LARGEST, secret, 10_000, rng);
        assert_eq!(fast_guesses.last(), Some(&secret));
        let plain_guesses = play(&mut plain, LARGEST, secret, 10_000, rng);
        assert_eq!(plain_guesses.last(), Some(&secret));
    }
}

#[test]
fn long_jumps_have_uniform_low_digits() {
    const RESIDUES: usize = 1024;
    let settings = largest_game(1);
    let mut fast = FastChain::new(settings);
    let mut plain = PlainChain::new(settings);
    let rng = &mut stream("low digits", 0);
    let start = LARGEST / 2;
    let mut counts = [[0; RESIDUES]; 2];
    for _ in 0..100_000 {
        let ends = [fast.run(start, rng), plain.run(start, rng)];
        for (counts, end) in counts.iter_mut().zip(ends) {
            if end != start {
                counts[(end % RESIDUES as u64) as usize] += 1;
            }
        }
    }
    let uniform = [1.0 / RESIDUES as f64; RESIDUES];
    for counts in counts {
        ChiSquare::against(&counts, &uniform).assert_fits("low digits");
    }
}

#[test]
fn a_game_does_not_depend_on_earlier_ones() {
    for beta in [0.0, 1.0, 10.0] {
        for sigma in [Sigma::Fixed(2000.0), Sigma::WidthOver(4.0)] {
            let n = 50_000;
            let settings = Settings {
                n,
                beta,
                steps: 4,
                sigma,
                edge: Edge::Clamp,
            };
            let mut used = FastChain::new(settings);
            for index in 0..4 {
                let secret = 1 + index * 15_000;
                let mut fresh = FastChain::new(settings);
                assert_eq!(
                    play(&mut used, n, secret, 3000, &mut stream("reset", index)),
                    play(&mut fresh, n, secret, 3000, &mut stream("reset", index))
                );
            }
        }
    }
}
