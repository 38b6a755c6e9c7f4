//! The law of the chain, by moving the chance of every number along, step by step.
//!
//! A proposal depends only on the distance, and its acceptance only on two stretches. So one row of
//! jumps serves every number, and no n × n matrix is stored.

use super::super::settings::Edge;
use super::law::{Ends, Law, checkpoints};
use super::situation::Situation;
use crate::built_in::guess::exact::Interval;
use crate::stats::Estimate;
use crate::stats::distributions::normal_tail;
use crate::support::vectors::with_vectors;

/// A step takes about n² operations.
pub const MAX_N: u64 = 4096;

/// A jump of more sigmas has a chance below 1e-32.
const LONGEST_JUMP: f64 = 12.0;
/// Smaller flows change no digit, and would lead to slow subnormal floats.
const NEGLIGIBLE: f64 = 1e-40;
/// The law has settled once a step changes it by less than this share of the chance of any jump.
/// No later step changes it more, and what is left is rounding.
const SETTLED: f64 = 1e-14;
/// A smaller distance from the target is only rounding.
const ROUNDING: f64 = 1e-11;

pub fn law(situation: &Situation) -> Law {
    let n = situation.settings.n;
    let steps = situation.settings.steps;
    let kernel = Kernel::new(situation);
    let alone = |x| Interval { low: x, high: x };
    let target: Vec<f64> = (1..=n).map(|x| situation.target(alone(x))).collect();
    let mut chances = match situation.start {
        Some(start) => (1..=n).map(|x| f64::from(x == start)).collect(),
        None => vec![1.0 / n as f64; n as usize],
    };

    let mut distances = Vec::new();
    let mut made = 0;
    let mut moves = 0.0;
    let mut last: Option<Step> = None;
    for checkpoint in checkpoints(steps) {
        for _ in made..checkpoint {
            let step = match last {
                Some(step) if step.change <= SETTLED * kernel.any_jump => step,
                _ => kernel.advance(&mut chances),
            };
            moves += step.moved;
            last = Some(step);
        }
        made = checkpoint;
        distances.push((checkpoint, Estimate::exact(distance(&chances, &target))));
    }
    Law {
        ends: Ends::Exact(chances),
        distances,
        move_rate: Estimate::exact(moves / steps.max(1) as f64),
    }
}

fn distance(chances: &[f64], target: &[f64]) -> f64 {
    let gaps = chances.iter().zip(target).map(|(a, b)| (a - b).abs());
    let distance = gaps.sum::<f64>() / 2.0;
    if distance < ROUNDING { 0.0 } else { distance }
}

#[derive(Clone, Copy, Default)]
struct Step {
    /// The chance that the state changed.
    moved: f64,
    /// How far the law moved: the sum of the changes of all chances.
    change: f64,
}

/// One step of the chain. Its places count from 0.
struct Kernel<'a> {
    situation: &'a Situation,
    /// The chance of each jump from −reach to reach, with 0 for staying.
    jumps: Vec<f64>,
    reach: usize,
    any_jump: f64,
    /// By the distance from an end: the chance of a jump beyond it that is clamped onto it.
    overshoots: Vec<f64>,
    /// By the rise in violations.
    acceptances: Vec<f64>,
    violations: Vec<usize>,
    /// The chance of leaving each place.
    leaving: Vec<f64>,
}

impl<'a> Kernel<'a> {
    fn new(situation: &'a Situation) -> Self {
        let settings = situation.settings;
        let n = settings.n as usize;
        let sigma = situation.sigma();
        let at_least = |length: usize| normal_tail(length as f64 / sigma);
        let reach = ((LONGEST_JUMP * sigma) as usize).min(n - 1);
        let mut jumps = vec![0.0; 2 * reach + 1];
        let mut overshoots = vec![0.0; n];
        for length in 1..=reach {
            jumps[reach + length] = at_least(length) - at_least(length + 1);
            jumps[reach - length] = jumps[reach + length];
            if settings.edge == Edge::Clamp {
                overshoots[length] = at_least(length + 1);
            }
        }
        let mut violations = Vec::new();
        for stretch in &situation.stretches {
            violations.resize(stretch.numbers.high as usize, stretch.violations);
        }
        let acceptance = |rise| libm::exp(-settings.beta * rise as f64);
        let mut kernel = Self {
            situation,
            any_jump: jumps.iter().sum::<f64>() + overshoots.get(1).unwrap_or(&0.0),
            jumps,
            reach,
            overshoots,
            acceptances: (0..=situation.answers.len()).map(acceptance).collect(),
            violations,
            leaving: Vec::new(),
        };
        for from in 0..n {
            let mut arriving = vec![0.0; n];
            kernel.spread(from, 1.0, &mut arriving);
            kernel.leaving.push(arriving.iter().sum());
        }
        kernel
    }

    fn advance(&self, chances: &mut [f64]) -> Step {
        let arriving = with_vectors(
            #[inline(always)]
            || self.arriving(chances),
        );
        let mut step = Step::default();
        for (place, chance) in chances.iter_mut().enumerate() {
            let leaving = *chance * self.leaving[place].min(1.0);
            let gain = arriving[place] - leaving;
            *chance += gain;
            step.moved += leaving;
            step.change += gain.abs();
        }
        step
    }

    /// What one step brings to each place from the others.
    #[inline(always)]
    fn arriving(&self, chances: &[f64]) -> Vec<f64> {
        let mut arriving = vec![0.0; chances.len()];
        for (from, &chance) in chances.iter().enumerate() {
            self.spread(from, chance, &mut arriving);
        }
        arriving
    }

    /// Adds to `arriving` where the `chance` of one place moves to.
    #[inline(always)]
    fn spread(&self, from: usize, chance: f64, arriving: &mut [f64]) {
        let accepted = |violations: usize| {
            let rise = violations.saturating_sub(self.violations[from]);
            let flow = chance * self.acceptances[rise];
            if flow < NEGLIGIBLE { 0.0 } else { flow }
        };
        for stretch in &self.situation.stretches {
            let flow = accepted(stretch.violations);
            let start = (stretch.numbers.low as usize - 1).max(from.saturating_sub(self.reach));
            let end = (stretch.numbers.high as usize).min(from + self.reach + 1);
            if flow > 0.0 && start < end {
                let jumps = &self.jumps[start + self.reach - from..];
                for (sum, jump) in arriving[start..end].iter_mut().zip(jumps) {
                    *sum += flow * jump;
                }
            }
        }
        for end in [0, arriving.len() - 1] {
            arriving[end] += accepted(self.violations[end]) * self.overshoots[from.abs_diff(end)];
        }
    }
}
