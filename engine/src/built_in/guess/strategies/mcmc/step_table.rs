//! All the chance of one step from 16 random bits, by Marsaglia's table method.
//!
//! A step is a jump and a *tolerance*, the largest rise that it accepts; neither depends on the
//! state. Each such pair fills as many slots of a table as its probability fully pays for. The few
//! slots that are left over stand for all the remainders, and lead to a second draw among those.

use std::hint::select_unpredictable;

use super::ziggurat::Ziggurat;
use crate::stats::distributions::normal_tail;
use crate::support::rng::Stream;

const SLOTS: usize = 1 << 16;
/// A random word has the bits for this many.
pub const STEPS_PER_WORD: usize = 4;
/// No rise is higher, since the table serves no longer game.
pub const HIGHEST_RISE: i16 = 64;

/// The jump is in the lower half. One word is quicker to move about than two fields.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Step(u32);

impl Step {
    const LEFT_OVER: Self = Self(u32::MAX);

    fn new(jump: i16, tolerance: i16) -> Self {
        Self(u32::from(jump as u16) | u32::from(tolerance as u16) << 16)
    }

    #[inline(always)]
    pub fn jump(self) -> i16 {
        self.0 as i16
    }

    #[inline(always)]
    pub fn tolerance(self) -> i16 {
        (self.0 >> 16) as i16
    }
}

pub struct StepTable {
    slots: Box<[Step; SLOTS]>,
    remainders: Vec<Alias>,
    /// It is too rare for any slot, and stands for all higher ones too.
    last_tolerance: i16,
    beta: f64,
    /// The share of the slots that need a second draw.
    pub left_over: f64,
}

/// A column of Walker's alias method: all are equally likely, and each holds two steps.
#[derive(Clone, Copy)]
struct Alias {
    own: Step,
    other: Step,
    /// The chance of its own, times 2^64.
    threshold: u64,
}

impl StepTable {
    pub fn new(n: i16, sigma: f64, beta: f64) -> Self {
        let jumps = jump_chances(n, sigma);
        let likeliest = jumps.iter().map(|&(_, chance)| chance).fold(0.0, f64::max);
        let mut slots = Vec::with_capacity(SLOTS);
        let mut remainders = Vec::new();
        let mut tolerance = 0;
        // In slots: the chance of this tolerance or a higher one.
        let mut at_least = SLOTS as f64;
        while at_least * likeliest >= 1.0 {
            let is_enough = tolerance == HIGHEST_RISE;
            let higher = at_least * if is_enough { 0.0 } else { libm::exp(-beta) };
            for &(jump, chance) in &jumps {
                let step = Step::new(jump, tolerance);
                let due = (at_least - higher) * chance;
                slots.resize(slots.len() + due as usize, step);
                remainders.push((step, due.fract()));
            }
            at_least = higher;
            tolerance += 1;
        }
        for &(jump, chance) in &jumps {
            remainders.push((Step::new(jump, tolerance), at_least * chance));
        }
        remainders.retain(|&(_, weight)| weight > 0.0);

        let left_over = 1.0 - slots.len() as f64 / SLOTS as f64;
        slots.resize(SLOTS, Step::LEFT_OVER);
        Self {
            slots: (slots.try_into().ok()).expect("it has just been given that length"),
            remainders: aliases(&remainders),
            last_tolerance: tolerance,
            beta,
            left_over,
        }
    }

    #[inline(always)]
    pub fn draw(&self, rng: &mut Stream) -> [Step; STEPS_PER_WORD] {
        let word = rng.bits();
        let mut steps = [Step::default(); STEPS_PER_WORD];
        for (place, step) in steps.iter_mut().enumerate() {
            *step = self.slots[(word >> (16 * place)) as usize % SLOTS];
            if *step == Step::LEFT_OVER {
                // A copy lets the stream stay in the processor's registers for all other steps.
                (*step, *rng) = self.draw_remainder(rng.clone());
            }
        }
        steps
    }

    #[cold]
    #[inline(never)]
    fn draw_remainder(&self, mut rng: Stream) -> (Step, Stream) {
        let product = u128::from(rng.bits()) * self.remainders.len() as u128;
        let column = self.remainders[(product >> 64) as usize];
        let is_own = (product as u64) < column.threshold;
        let mut step = select_unpredictable(is_own, column.own, column.other);
        if step.tolerance() == self.last_tolerance {
            // A geometric tolerance has no memory, so its excess is geometric again.
            let excess = Ziggurat::shared().exponential(&mut rng).float() / self.beta;
            let tolerance = self.last_tolerance.saturating_add(excess as i16);
            step = Step::new(step.jump(), tolerance.min(HIGHEST_RISE));
        }
        (step, rng)
    }
}

/// Of trunc(sigma · Z). A jump of n leaves the range from anywhere, and stands for all longer ones.
fn jump_chances(n: i16, sigma: f64) -> Vec<(i16, f64)> {
    let mut at_least = normal_tail(1.0 / sigma);
    let mut chances = vec![(0, 1.0 - 2.0 * at_least)];
    for length in 1..=n {
        let longer = if length < n {
            normal_tail(f64::from(length + 1) / sigma)
        } else {
            0.0
        };
        chances.extend([length, -length].map(|jump| (jump, at_least - longer)));
        at_least = longer;
    }
    chances
}

/// Vose's construction: each column that is too light is filled up from one that is too heavy.
fn aliases(weighted: &[(Step, f64)]) -> Vec<Alias> {
    let total: f64 = weighted.iter().map(|&(_, weight)| weight).sum();
    let mut columns = Vec::new();
    let mut fills = Vec::new();
    for &(step, weight) in weighted {
        fills.push(weight * weighted.len() as f64 / total);
        columns.push(Alias {
            own: step,
            other: step,
            threshold: 0,
        });
    }
    let (mut light, mut heavy): (Vec<usize>, Vec<usize>) =
        (0..fills.len()).partition(|&column| fills[column] < 1.0);
    while let Some(&giver) = heavy.last()
        && let Some(taker) = light.pop()
    {
        columns[taker].other = columns[giver].own;
        columns[taker].threshold = (fills[taker] * u64::MAX as f64) as u64;
        fills[giver] -= 1.0 - fills[taker];
        if fills[giver] < 1.0 {
            light.extend(heavy.pop());
        }
    }
    columns
}
