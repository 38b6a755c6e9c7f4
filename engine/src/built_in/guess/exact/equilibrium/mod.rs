//! The equilibrium of higher-or-lower: the setter picks a distribution, the guesser a mix of
//! search trees, and the payoff is the expected attempts.
//!
//! There are far too many trees to list, and few of them matter. So `search` tries one setter after
//! another and collects the trees that answer them well, a method known as column generation.
//! `linear_program` solves the game on the collected trees, and `certificate` proves what the
//! answers of both are worth, trusting neither. All three work on the half-size game of `folded`.

mod certificate;
mod folded;
#[cfg(not(target_family = "wasm"))]
mod linear_program;
mod projection;
mod qr;
mod quick_tree;
mod search;
#[cfg(test)]
mod tests;

/// Without the solver, it would find another equilibrium than the program does.
#[cfg(target_family = "wasm")]
mod linear_program {
    pub fn solve(_: &[std::rc::Rc<super::folded::Reply>]) -> Option<(Vec<f64>, Vec<f64>)> {
        panic!("a browser has no solver for linear programs")
    }
}

use super::tree::Tree;
use certificate::Certificate;
use search::Search;

/// The largest n that [`solve`] accepts.
pub const MAX_N: u64 = 2_000;

/// The iterations to allow unless the user asks for more. Each tests one setter.
pub const DEFAULT_BUDGET: u64 = 20_000;

/// The widest gap between the bounds at which the game counts as solved.
pub const TOLERANCE: f64 = 1e-9;

/// The gap at which to stop. The margin is for callers who compare a bound with a rounded value.
const GOAL: f64 = TOLERANCE / 2.0;

/// After this many iterations that narrow nothing, rounding has the upper hand and no budget helps.
const PATIENCE: u64 = 20_000;

/// A dense linear program costs as much as thousands of iterations, so it waits for this gap, at
/// which the trees that it needs are usually all there.
const FIRST_PROGRAM_GAP: f64 = 1e-8;

/// If they were not, it waits until the gap is this many times smaller.
const PROGRAM_GAP_RATIO: f64 = 100.0;

/// A strategy for each side, and the bracket on the value of the game that they prove.
#[derive(Clone, Debug)]
pub struct Equilibrium {
    /// The expected attempts of the best tree against `setter`.
    pub lower: f64,
    /// The expected attempts of `mix` against its worst secret.
    pub upper: f64,
    /// At index x − 1, the probability of the secret x.
    pub setter: Vec<f64>,
    /// The guesser's trees, each with its probability.
    pub mix: Vec<(f64, Tree)>,
    /// How much of the budget was used.
    pub iterations: u64,
}

impl Equilibrium {
    /// Whether the bounds meet to within [`TOLERANCE`]. If not, they are only a bracket.
    pub fn is_solved(&self) -> bool {
        self.upper - self.lower <= TOLERANCE
    }
}

/// Solves the game on 1..=n, or returns the best bracket proven within `budget` iterations.
///
/// The budget only decides where one fixed sequence of steps stops, so a larger one never gives a
/// worse bracket.
///
/// # Panics
///
/// If n is not in 1..=[`MAX_N`].
pub fn solve(n: usize, budget: u64) -> Equilibrium {
    assert!(n >= 1 && n as u64 <= MAX_N, "n must be in 1..={MAX_N}");
    let (mut certificate, first_reply) = Certificate::new(n, &folded::heavy_ends(n));
    let mut search = Search::new(&certificate, first_reply);
    let mut program_gap = FIRST_PROGRAM_GAP;
    let mut iterations = 0;
    let mut last_progress = 0;
    while iterations < budget && certificate.gap() > GOAL && iterations - last_progress < PATIENCE {
        iterations += 1;
        let gap_before = certificate.gap();
        search.step(&mut certificate);
        if certificate.gap() <= program_gap {
            program_gap = certificate.gap() / PROGRAM_GAP_RATIO;
            if let Some((setter, mix)) = linear_program::solve(search.replies()) {
                certificate.offer_setter(&setter);
                certificate.offer_mix(&mix, search.replies());
            }
        }
        if certificate.gap() < gap_before {
            last_progress = iterations;
        }
    }
    certificate.into_equilibrium(iterations)
}
