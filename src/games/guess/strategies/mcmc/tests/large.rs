//! Large ranges, long games and extreme settings, where no matrix can be built.

use super::{Case, ChiSquare, Edge, FastChain, PlainChain, Settings, Sigma, Stream, pick, stream};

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
    let (mut fast, mut plain) = (case.fast(), case.plain());
    let mut ends = Vec::new();
    for _ in 0..runs {
        ends.push((fast.run(case.start, rng), 0));
        ends.push((plain.run(case.start, rng), 1));
    }
    // Bins of about equal count, which never part equal ends.
    ends.sort_unstable();
    let mut counts = [[0; 16]; 2];
    for &(end, chain) in &ends {
        let rank = ends.partition_point(|&(other, _)| other < end);
        counts[chain][rank * 16 / ends.len()] += 1;
    }
    ChiSquare::between_samples(&counts[0], &counts[1])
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
        let (n, secret) = (1 << 20, 400_000);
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

/// Plays from the previous guess, and returns the guesses up to the right one or the cap.
macro_rules! play {
    ($chain:expr, $n:expr, $secret:expr, $cap:expr, $rng:expr) => {{
        $chain.reset();
        let (mut guesses, mut guess) = (Vec::new(), $rng.between(1, $n));
        while guesses.len() < $cap {
            guess = $chain.run(guess, $rng);
            assert!((1..=$n).contains(&guess));
            guesses.push(guess);
            if guess == $secret {
                break;
            }
            $chain.learn(guess, $secret > guess);
        }
        guesses
    }};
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
        let (mut fast, mut plain) = (FastChain::new(settings), PlainChain::new(settings));
        play!(fast, n, secret, 12, rng);
        play!(plain, n, secret, 4, rng);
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
    let (mut fast, mut plain) = (FastChain::new(settings), PlainChain::new(settings));
    for (index, secret) in [(0, 1), (1, LARGEST), (2, LARGEST / 3)] {
        let rng = &mut stream("largest n", index);
        assert_eq!(
            play!(fast, LARGEST, secret, 10_000, rng).pop(),
            Some(secret)
        );
        assert_eq!(
            play!(plain, LARGEST, secret, 10_000, rng).pop(),
            Some(secret)
        );
    }
}

#[test]
fn long_jumps_have_uniform_low_digits() {
    let settings = largest_game(1);
    let (mut fast, mut plain) = (FastChain::new(settings), PlainChain::new(settings));
    let rng = &mut stream("low digits", 0);
    let start = LARGEST / 2;
    let mut counts = [[0; 1024]; 2];
    for _ in 0..100_000 {
        let ends = [fast.run(start, rng), plain.run(start, rng)];
        for (counts, end) in counts.iter_mut().zip(ends) {
            counts[(end % 1024) as usize] += u64::from(end != start);
        }
    }
    for counts in counts {
        ChiSquare::against_law(&counts, &[1.0 / 1024.0; 1024]).assert_fits("low digits");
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
                let (first, second) = (&mut stream("reset", index), &mut stream("reset", index));
                let mut fresh = FastChain::new(settings);
                assert_eq!(
                    play!(used, n, secret, 3000, first),
                    play!(fresh, n, secret, 3000, second)
                );
            }
        }
    }
}
