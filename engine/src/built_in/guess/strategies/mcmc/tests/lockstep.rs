//! The steps that a cohort draws, and its chains against single ones.

use std::f64::consts::FRAC_PI_4;

use super::super::answer_rows::{AnswerRows, Counting, LANES};
use super::super::lockstep::Chains;
use super::super::settings::{ChainPlayer, Start};
use super::super::steps::{Dice, exponential, sine_and_cosine};
use super::super::{routes, stepwise};
use super::{ChiSquare, Edge, Sigma, normal_tail, settings, stream};

/// Higher tolerances are counted as this one.
const LAST_ROW: i32 = 128;

#[test]
fn the_series_are_as_good_as_their_floats() {
    let rng = &mut stream("series", 0);
    let words = (0..100_000).map(|place| (rng.bits() >> (33 + place % 31)) as u32);
    for word in words.chain([0, (1 << 31) - 1]) {
        let exact = -libm::log((f64::from(word) + 0.5) / 2f64.powi(31));
        let found = f64::from(exponential(word));
        assert!(found >= 0.0, "{word}");
        assert!((found - exact).abs() < 2e-7 * exact.max(1.0), "{word}");
    }
    for angle in (-1000..=1000).map(|place| f64::from(place) * FRAC_PI_4 / 1000.0) {
        let (sine, cosine) = sine_and_cosine(angle as f32);
        assert!((f64::from(sine) - angle.sin()).abs() < 5e-7);
        assert!((f64::from(cosine) - angle.cos()).abs() < 5e-7);
    }
}

/// So many pairs of steps, each a jump and a tolerance, from many seeds, as short chains have them.
fn pairs(n: i32, sigma: f64, beta: f64, count: usize) -> impl Iterator<Item = [(i32, i32); 2]> {
    let chain = settings(n as u64, beta, 0, Sigma::Fixed(sigma), Edge::Clamp);
    let mut dice = Dice::<LANES>::new(chain);
    let mut rng = stream("steps", n as u64);
    (0..LANES).for_each(|lane| dice.set_sigma(lane, sigma));
    (0..count / LANES).flat_map(move |round| {
        if round % 10 == 0 {
            (0..LANES).for_each(|lane| dice.seed(lane, &mut rng));
        }
        let pair = dice.draw();
        (0..LANES).map(move |lane| pair.map(|steps| (steps.jumps[lane], steps.tolerances[lane])))
    })
}

/// Of the jumps from −n to n, where a length of n stands for all longer ones.
fn chances_of_jumps(n: i32, sigma: f64) -> Vec<f64> {
    let at_least = |length: i32| f64::from(length <= n) * normal_tail(f64::from(length) / sigma);
    let one_way = |length| at_least(length) - at_least(length + 1);
    let chance = |jump: i32| one_way(jump.abs()) * if jump == 0 { 2.0 } else { 1.0 };
    (-n..=n).map(chance).collect()
}

/// The chance of each pair of independent outcomes, row by row.
fn products(rows: &[f64], columns: &[f64]) -> Vec<f64> {
    let of_row = |&row| columns.iter().map(move |column| row * column);
    rows.iter().flat_map(of_row).collect()
}

#[test]
fn steps_have_the_chances_of_a_jump_and_a_tolerance() {
    for (n, sigma, beta) in [
        (100, 25.0, 1.0),
        (900, 300.0, 2.5),
        (9, 3.0, 0.05),
        (40, 9.0, 10.0),
    ] {
        let jumps = chances_of_jumps(n, sigma);
        let at_least = |row: i32| f64::from(row <= LAST_ROW) * libm::exp(-beta * f64::from(row));
        let rows = Vec::from_iter((0..=LAST_ROW).map(|row| at_least(row) - at_least(row + 1)));
        let mut counts = vec![0; rows.len() * jumps.len()];
        for (jump, tolerance) in pairs(n, sigma, beta, 12_000_000).flatten() {
            counts[tolerance.min(LAST_ROW) as usize * jumps.len() + (jump + n) as usize] += 1;
        }
        ChiSquare::against(&counts, &products(&rows, &jumps)).assert_fits((n, beta));
        let row_counts = Vec::from_iter(counts.chunks(jumps.len()).map(|row| row.iter().sum()));
        ChiSquare::against(&row_counts, &rows).assert_fits((n, beta, "tolerances"));
    }
}

#[test]
fn the_two_jumps_of_a_pair_are_independent() {
    let (n, sigma) = (20, 5.0);
    let jumps = chances_of_jumps(n, sigma);
    let mut counts = vec![0; jumps.len().pow(2)];
    for [(one, _), (other, _)] in pairs(n, sigma, 1.0, 10_000_000) {
        counts[((one + n) * (2 * n + 1) + other + n) as usize] += 1;
    }
    ChiSquare::against(&counts, &products(&jumps, &jumps)).assert_fits("pairs");
}

#[test]
fn the_longest_jumps_reach_every_number_evenly() {
    let (n, sigma) = (1 << 21, 1e6);
    let chances = chances_of_jumps(n, sigma);
    let mut counts = vec![0; chances.len()];
    let mut endings = [0; 64];
    for (jump, _) in pairs(n, sigma, 1.0, 20_000_000).flatten() {
        counts[(jump + n) as usize] += 1;
        endings[jump.rem_euclid(64) as usize] += u64::from(jump.abs() < n);
    }
    ChiSquare::against(&counts, &chances).assert_fits("lengths");
    ChiSquare::against(&endings, &[1.0 / 64.0; 64]).assert_fits("last digits");
}

#[test]
fn a_cohort_plays_warm_short_and_scaled_chains_but_not_the_default() {
    let is_in_lockstep = |n, beta, steps, sigma| {
        let (chain, start) = (settings(n, beta, steps, sigma, Edge::Clamp), Start::Uniform);
        routes::begins_in_lockstep(ChainPlayer { chain, start })
    };
    assert!(is_in_lockstep(100, 1.0, 500, Sigma::Fixed(25.0)));
    assert!(is_in_lockstep(100, 10.0, 20, Sigma::Fixed(25.0)));
    assert!(is_in_lockstep(1 << 20, 10.0, 500, Sigma::WidthOver(4.0)));
    assert!(!is_in_lockstep(100, 10.0, 500, Sigma::Fixed(25.0)));
    // Its few jumps within the range would be too coarse.
    assert!(!is_in_lockstep(2, 1.0, 500, Sigma::Fixed(1e7)));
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
        let chain = settings(60, beta, 51, Sigma::Fixed(20.0), edge);
        let mut rows = AnswerRows::new(counting);
        let answers = [(); 11].map(|()| {
            // The secret is 30.
            let guesses = [(); LANES].map(|()| (31 + rng.below(59) as i32) % 60);
            let says_higher = guesses.map(|guess| (guess < 30) == (are_true || rng.below(2) == 0));
            rows.push(&guesses, &says_higher);
            (guesses, says_higher)
        });
        for run in [Chains::run, Chains::run_portably] {
            let mut chains = Chains::new(chain);
            for lane in 0..LANES {
                chains.positions[lane] = lane as i32;
                chains.dice.set_sigma(lane, 1.0 + lane as f64);
                chains.dice.seed(lane, &mut stream("lane", lane as u64));
            }
            run(&mut chains, &rows);
            for lane in 0..LANES {
                let own = answers.map(|(guesses, says_higher)| (guesses[lane], says_higher[lane]));
                assert!(rows.of_lane(lane, 30).eq(own));
                let level = |number: u64| {
                    let x = number as i32 - 1;
                    let rules_out = |(guess, higher)| if higher { x <= guess } else { x >= guess };
                    own.map(rules_out).map(i64::from).iter().sum::<i64>()
                };
                let draws = &mut stream("lane", lane as u64);
                let end = stepwise::walk(chain, 1.0 + lane as f64, level, 1 + lane as u64, draws);
                assert_eq!(chains.positions[lane], end as i32 - 1);
                assert_eq!(chains.levels[lane], level(end) as i32);
            }
        }
    }
}
