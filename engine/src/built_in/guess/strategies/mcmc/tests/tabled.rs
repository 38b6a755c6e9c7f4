//! The table of steps, and games in lanes against the referee.

use super::super::lockstep::{self, Constraint, Ground, LANES, States};
use super::super::step_table::{HIGHEST_RISE, Step, StepTable};
use super::super::tabled::table_for;
use super::{ChiSquare, Edge, Settings, Sigma, normal_tail, stream};

/// The pairs that fill no slot, and the tolerances past the table's last, are too rare for the tests
/// of whole chains.
#[test]
fn steps_have_the_chances_of_a_jump_and_a_tolerance() {
    for (n, sigma, beta) in [
        (100, 25.0, 1.0),
        (900, 300.0, 2.5),
        (9, 3.0, 0.05),
        (40, 9.0, 10.0),
    ] {
        let table = StepTable::new(n, sigma, beta);
        let place = |jump: i16, tolerance: i16| {
            tolerance as usize * (2 * n as usize + 1) + (jump + n) as usize
        };
        let mut chances = vec![0.0; place(n, HIGHEST_RISE) + 1];
        for tolerance in 0..=HIGHEST_RISE {
            let goes_on = if tolerance < HIGHEST_RISE {
                libm::exp(-beta)
            } else {
                0.0
            };
            let row = libm::exp(-beta * f64::from(tolerance)) * (1.0 - goes_on);
            for jump in -n..=n {
                let beyond = |length: i16| normal_tail(f64::from(length) / sigma);
                let longer = if jump.abs() < n {
                    beyond(jump.abs() + 1)
                } else {
                    0.0
                };
                let signs = if jump == 0 { 2.0 } else { 1.0 };
                chances[place(jump, tolerance)] = row * signs * (beyond(jump.abs()) - longer);
            }
        }
        let mut counts = vec![0; chances.len()];
        let rng = &mut stream("steps", n as u64);
        for _ in 0..6_000_000 {
            for step in table.draw(rng) {
                counts[place(step.jump(), step.tolerance())] += 1;
            }
        }
        ChiSquare::against(&counts, &chances).assert_fits((n, beta));
        let by_tolerance = 2 * n as usize + 1;
        let row_counts: Vec<u64> = counts
            .chunks(by_tolerance)
            .map(|row| row.iter().sum())
            .collect();
        let row_chances: Vec<f64> = chances
            .chunks(by_tolerance)
            .map(|row| row.iter().sum())
            .collect();
        ChiSquare::against(&row_counts, &row_chances).assert_fits((n, beta, "tolerances"));
    }
}

#[test]
fn the_table_serves_warm_and_short_chains_but_not_the_default() {
    let is_tabled = |beta, steps| {
        let settings = Settings {
            n: 100,
            beta,
            steps,
            sigma: Sigma::Fixed(25.0),
            edge: Edge::Clamp,
        };
        table_for(settings).is_some()
    };
    assert!(is_tabled(1.0, 500) && is_tabled(3.0, 500) && is_tabled(10.0, 20));
    assert!(!is_tabled(10.0, 500));
}

#[test]
fn with_or_without_vector_instructions_the_steps_are_the_plain_ones() {
    let n = 60;
    let table = StepTable::new(n, 20.0, 0.7);
    let rng = &mut stream("lockstep", 0);
    for edge in [Edge::Clamp, Edge::Reject] {
        let answers: Vec<[(i16, bool); LANES]> = (0..7)
            .map(|_| [(); LANES].map(|()| (rng.below(60) as i16, rng.below(2) == 0)))
            .collect();
        let constraints: Vec<_> = answers
            .iter()
            .map(|row| row.map(|(guess, higher)| Constraint::new(guess, higher)))
            .collect();
        let steps: Vec<[Step; LANES]> = (0..50)
            .map(|_| [(); LANES].map(|()| table.draw(rng)[0]))
            .collect();
        let starts = [(); LANES].map(|()| rng.below(60) as i16);
        for walk in [lockstep::walk, lockstep::walk_portably] {
            let mut states = States {
                positions: starts,
                ..States::default()
            };
            walk(
                &mut states,
                &steps,
                Ground {
                    n,
                    edge,
                    constraints: &constraints,
                },
            );
            for lane in 0..LANES {
                let level = |x: i16| {
                    let own = answers.iter().map(|row| row[lane]);
                    own.filter(|&(guess, higher)| if higher { x <= guess } else { x >= guess })
                        .count() as i16
                };
                let mut x = starts[lane];
                for step in steps.iter().map(|row| row[lane]) {
                    let y = (x + step.jump()).clamp(0, n - 1);
                    let is_allowed = edge == Edge::Clamp || y == x + step.jump();
                    if is_allowed && level(y) - level(x) <= step.tolerance() {
                        x = y;
                    }
                }
                assert_eq!((states.positions[lane], states.levels[lane]), (x, level(x)));
            }
        }
    }
}
