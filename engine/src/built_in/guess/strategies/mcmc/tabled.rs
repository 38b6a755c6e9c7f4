//! A chain that makes every step, from a table. It is what a `cohort` plays, one game at a time.

use std::sync::Arc;

use super::guesser::Mcmc;
use super::settings::{Edge, Settings, Sigma};
use super::step_table::{HIGHEST_RISE, STEPS_PER_WORD, StepTable};
use crate::built_in::guess::hints::WrongGuess;
use crate::built_in::guess::{Answer, Strategy, View};
use crate::support::rng::Stream;

/// Each step looks at every answer, so after this many guesses the fast chain takes over.
pub const MOST_GUESSES: usize = HIGHEST_RISE as usize;

/// Positions, and the jumps from them, must fit 16 bits.
const MAX_N: u64 = 4096;
/// With more second draws, the table saves nothing.
const MOST_LEFT_OVER: f64 = 0.15;
/// What the fast chain spends on a guess and on a tolerant step, in steps of a `cohort`.
const COST_OF_A_GUESS: f64 = 140.0;
const COST_OF_A_TOLERANT_STEP: f64 = 90.0;

/// `None` where the fast chain is quicker, or the only way.
pub fn table_for(settings: Settings) -> Option<StepTable> {
    let Settings { beta, steps, .. } = settings;
    let tolerant_steps = steps as f64 * libm::exp(-beta);
    let cost_of_skipping = COST_OF_A_GUESS + COST_OF_A_TOLERANT_STEP * tolerant_steps;
    // At beta = 0 nothing is climbed, and the fast chain skips the most.
    if beta == 0.0 || cost_of_skipping < steps as f64 {
        return None;
    }
    step_table_for(settings)
}

/// `None` where no table can serve.
pub fn step_table_for(settings: Settings) -> Option<StepTable> {
    let Sigma::Fixed(sigma) = settings.sigma else {
        return None;
    };
    if settings.n > MAX_N {
        return None;
    }
    let table = StepTable::new(settings.n as i16, sigma, settings.beta);
    (table.left_over <= MOST_LEFT_OVER).then_some(table)
}

/// The state after all steps from `start`.
pub fn walk_by_table(
    table: &StepTable,
    settings: Settings,
    violations: impl Fn(u64) -> i64,
    start: u64,
    rng: &mut Stream,
) -> u64 {
    let Settings { n, steps, edge, .. } = settings;
    let mut x = start;
    let mut level = violations(x);
    for made in (0..steps).step_by(STEPS_PER_WORD) {
        for (step, _) in table.draw(rng).into_iter().zip(made..steps) {
            let aim = x as i64 + i64::from(step.jump());
            let y = aim.clamp(1, n as i64) as u64;
            let proposed_level = violations(y);
            let is_allowed = edge == Edge::Clamp || y as i64 == aim;
            if is_allowed && proposed_level <= level + i64::from(step.tolerance()) {
                (x, level) = (y, proposed_level);
            }
        }
    }
    x
}

#[derive(Clone)]
pub struct Tabled {
    pub table: Arc<StepTable>,
    pub later: Mcmc,
    answers: Vec<WrongGuess>,
}

impl Tabled {
    pub fn new(table: StepTable, later: Mcmc) -> Self {
        Self {
            table: Arc::new(table),
            later,
            answers: Vec::new(),
        }
    }

    pub fn learn(&mut self, guess: u64, secret_is_higher: bool) {
        self.later.chain.learn(guess, secret_is_higher);
        self.answers.push(WrongGuess {
            guess,
            secret_is_higher,
        });
    }

    /// The state after all steps from `start`.
    pub fn run(&self, start: u64, rng: &mut Stream) -> u64 {
        let violations = |x| self.violations(x);
        walk_by_table(&self.table, self.later.settings, violations, start, rng)
    }

    fn violations(&self, x: u64) -> i64 {
        let contradicted = self.answers.iter().filter(|wrong| wrong.rules_out(x));
        contradicted.count() as i64
    }
}

impl Strategy for Tabled {
    fn start(&mut self, n: u64, rng: &mut Stream) {
        self.later.start(n, rng);
        self.answers.clear();
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if view.attempts >= MOST_GUESSES as u64 {
            return self.later.guess(view, rng);
        }
        if let Some((guess, answer)) = view.last {
            self.learn(guess, answer == Answer::Higher);
        }
        self.run(self.later.first_state(view, rng), rng)
    }

    fn work_of_last_guess(&self, view: &View) -> u64 {
        self.later.work_of_last_guess(view)
    }
}
