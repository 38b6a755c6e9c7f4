//! The steps that a cohort draws, and its chains against single ones.

use std::f64::consts::FRAC_PI_4;

use super::super::answer_rows::{AnswerRows, Counting, LANES};
use super::super::lockstep::Chains;
use super::super::settings::{ChainPlayer, Start};
use super::super::steps::{Dice, exponential, sine_and_cosine};
use super::super::{routes, stepwise};
use super::{ChiSquare, Edge, Settings, Sigma, normal_tail, stream};

/// Higher tolerances are counted with it.
const LAST_ROW: i32 = 128;

fn settings(n: u64, sigma: f64, beta: f64, steps: u64) -> Settings {
    Settings {
        n,
        beta,
        steps,
        sigma: Sigma::Fixed(sigma),
        edge: Edge::Clamp,
    }
}

#[test]
fn the_series_are_as_good_as_their_floats() {
    let rng = &mut stream("series", 0);
    for word in (0..100_000)
        .map(|place| (rng.bits() >> (33 + place % 31)) as u32)
        .chain([0, (1 << 31) - 1])
    {
        let exact = -libm::log((f64::from(word) + 0.5) / 2f64.powi(31));
        assert!(
            exponential(word) >= 0.0
                && (f64::from(exponential(word)) - exact).abs() < 2e-7 * exact.max(1.0),
            "{word}"
        );
    }
    for angle in (-1000..=1000).map(|place| f64::from(place) * FRAC_PI_4 / 1000.0) {
        let (sine, cosine) = sine_and_cosine(angle as f32);
        assert!(
            (f64::from(sine) - angle.sin())
                .abs()
                .max((f64::from(cosine) - angle.cos()).abs())
                < 5e-7
        );
    }
}

/// So many pairs, from many seeds, as short chains have them.
fn for_each_pair(settings: Settings, pairs: usize, mut take: impl FnMut([(i32, i32); 2])) {
    let mut dice = Dice::<LANES>::new(settings);
    let rng = &mut stream("steps", settings.n);
    (0..LANES).for_each(|lane| dice.set_sigma(lane, settings.sigma.at_width(1)));
    for round in 0..pairs / LANES {
        if round % 10 == 0 {
            (0..LANES).for_each(|lane| dice.seed(lane, rng));
        }
        let pair = dice.draw();
        (0..LANES).for_each(|lane| {
            take([0, 1].map(|place| (pair[place].jumps[lane], pair[place].tolerances[lane])))
        });
    }
}

fn chance_of_jump(jump: i32, n: i32, sigma: f64) -> f64 {
    let beyond = |length: i32| normal_tail(f64::from(length) / sigma);
    let longer = if jump.abs() < n {
        beyond(jump.abs() + 1)
    } else {
        0.0
    };
    (beyond(jump.abs()) - longer) * if jump == 0 { 2.0 } else { 1.0 }
}

#[test]
fn steps_have_the_chances_of_a_jump_and_a_tolerance() {
    for (n, sigma, beta) in [
        (100, 25.0, 1.0),
        (900, 300.0, 2.5),
        (9, 3.0, 0.05),
        (40, 9.0, 10.0),
    ] {
        let jumps = 2 * n as usize + 1;
        let at_least = |tolerance: i32| {
            f64::from(tolerance <= LAST_ROW) * libm::exp(-beta * f64::from(tolerance))
        };
        let rows = Vec::from_iter(
            (0..=LAST_ROW).map(|tolerance| at_least(tolerance) - at_least(tolerance + 1)),
        );
        let chances = Vec::from_iter(
            rows.iter()
                .flat_map(|row| (-n..=n).map(move |jump| row * chance_of_jump(jump, n, sigma))),
        );
        let mut counts = vec![0; chances.len()];
        for_each_pair(settings(n as u64, sigma, beta, 0), 12_000_000, |pair| {
            for (jump, tolerance) in pair {
                counts[tolerance.min(LAST_ROW) as usize * jumps + (jump + n) as usize] += 1;
            }
        });
        ChiSquare::against(&counts, &chances).assert_fits((n, beta));
        let row_counts = Vec::from_iter(counts.chunks(jumps).map(|row| row.iter().sum()));
        ChiSquare::against(&row_counts, &rows).assert_fits((n, beta, "tolerances"));
    }
}

#[test]
fn the_two_jumps_of_a_pair_are_independent() {
    let (n, sigma) = (20, 5.0);
    let chances = Vec::from_iter((-n..=n).flat_map(|one| {
        (-n..=n).map(move |other| chance_of_jump(one, n, sigma) * chance_of_jump(other, n, sigma))
    }));
    let mut counts = vec![0; chances.len()];
    for_each_pair(
        settings(n as u64, sigma, 1.0, 0),
        10_000_000,
        |[(one, _), (other, _)]| {
            counts[((one + n) * (2 * n + 1) + other + n) as usize] += 1;
        },
    );
    ChiSquare::against(&counts, &chances).assert_fits("pairs");
}

#[test]
fn the_longest_jumps_reach_every_number_evenly() {
    let (n, sigma) = (1 << 21, 1e6);
    let chances = Vec::from_iter((-n..=n).map(|jump| chance_of_jump(jump, n, sigma)));
    let mut counts = vec![0; chances.len()];
    let mut endings = [0; 64];
    for_each_pair(settings(n as u64, sigma, 1.0, 0), 20_000_000, |pair| {
        for (jump, _) in pair {
            counts[(jump + n) as usize] += 1;
            endings[jump.rem_euclid(64) as usize] += u64::from(jump.abs() < n);
        }
    });
    ChiSquare::against(&counts, &chances).assert_fits("lengths");
    ChiSquare::against(&endings, &[1.0 / 64.0; 64]).assert_fits("last digits");
}

#[test]
fn a_cohort_plays_warm_short_and_scaled_chains_but_not_the_default() {
    let is_in_lockstep = |chain| {
        routes::begins_in_lockstep(ChainPlayer {
            chain,
            start: Start::Uniform,
        })
    };
    let scaled = Settings {
        sigma: Sigma::WidthOver(4.0),
        ..settings(1 << 20, 0.0, 10.0, 500)
    };
    assert!(
        [
            settings(100, 25.0, 1.0, 500),
            settings(100, 25.0, 10.0, 20),
            scaled
        ]
        .into_iter()
        .all(is_in_lockstep)
    );
    assert!(!is_in_lockstep(settings(100, 25.0, 10.0, 500)));
    // Its few jumps within the range would be too coarse.
    assert!(!is_in_lockstep(settings(2, 1e7, 1.0, 500)));
}

#[test]
fn with_or_without_vector_instructions_each_lane_is_a_single_chain() {
    let rng = &mut stream("lockstep", 0);
    for (edge, beta, counting) in [
        (Edge::Clamp, 0.7, Counting::Thresholds),
        (Edge::Clamp, 0.7, Counting::EachAnswer),
        (Edge::Reject, 0.7, Counting::ShortThresholds),
        (Edge::Clamp, 5.0, Counting::ShortThresholds),
        (Edge::Reject, 0.0, Counting::EachAnswer),
    ] {
        let are_true = counting != Counting::EachAnswer;
        let settings = Settings {
            edge,
            ..settings(60, 20.0, beta, 51)
        };
        let mut rows = AnswerRows::new(counting);
        let answers = [(); 11].map(|()| {
            // The secret is 30.
            let guesses = [(); LANES].map(|()| (31 + rng.below(59) as i32) % 60);
            let says_higher = guesses.map(|guess| (guess < 30) == (are_true || rng.below(2) == 0));
            rows.push(&guesses, &says_higher);
            (guesses, says_higher)
        });
        for run in [Chains::run, Chains::run_portably] {
            let mut chains = Chains::new(settings);
            for lane in 0..LANES {
                chains.states.positions[lane] = lane as i32;
                chains.dice.set_sigma(lane, 1.0 + lane as f64);
                chains.dice.seed(lane, &mut stream("lane", lane as u64));
            }
            run(&mut chains, &rows);
            for lane in 0..LANES {
                let own = answers.map(|(guesses, says_higher)| (guesses[lane], says_higher[lane]));
                assert!(rows.of_lane(lane, 30).eq(own));
                let level = |number: u64| {
                    let x = number as i32 - 1;
                    own.iter()
                        .filter(|&&(guess, higher)| if higher { x <= guess } else { x >= guess })
                        .count() as i64
                };
                let own_draws = &mut stream("lane", lane as u64);
                let end = stepwise::walk(
                    settings,
                    1.0 + lane as f64,
                    level,
                    1 + lane as u64,
                    own_draws,
                );
                assert_eq!(
                    [chains.states.positions[lane], chains.states.levels[lane]],
                    [end as i32 - 1, level(end) as i32]
                );
            }
        }
    }
}
