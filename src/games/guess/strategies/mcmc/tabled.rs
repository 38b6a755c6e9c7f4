//! A chain that makes every step, from a table. It is what `lanes` plays, one game at a time.

use std::sync::Arc;

use super::guesser::Mcmc;
use super::settings::{Edge, Settings, Sigma};
use super::step_table::{HIGHEST_RISE, STEPS_PER_WORD, StepTable};
use crate::games::guess::hints::WrongGuess;
use crate::games::guess::{Answer, Strategy, View};
use crate::support::rng::Stream;

/// Each step looks at every answer, so after this many guesses the fast chain takes over.
pub const MOST_GUESSES: usize = HIGHEST_RISE as usize;

/// Positions, and the jumps from them, must fit 16 bits.
const MAX_N: u64 = 4096;
/// With more second draws, the table saves nothing.
const MOST_LEFT_OVER: f64 = 0.15;
/// What the fast chain spends on a guess and on a tolerant step, in steps of `lanes`.
const COST_OF_A_GUESS: f64 = 140.0;
const COST_OF_A_TOLERANT_STEP: f64 = 90.0;

/// `None` where the fast chain is quicker, or the only way.
pub fn table_for(settings: Settings) -> Option<StepTable> {
    let Settings { n, beta, steps, .. } = settings;
    let Sigma::Fixed(sigma) = settings.sigma else {
        return None;
    };
    let tolerant_steps = steps as f64 * libm::exp(-beta);
    let cost_of_skipping = COST_OF_A_GUESS + COST_OF_A_TOLERANT_STEP * tolerant_steps;
    // At beta = 0 nothing is climbed, and the fast chain skips the most.
    if n > MAX_N || beta == 0.0 || cost_of_skipping < steps as f64 {
        return None;
    }
    let table = StepTable::new(n as i16, sigma, beta);
    (table.left_over <= MOST_LEFT_OVER).then_some(table)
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
        let Settings { n, steps, edge, .. } = self.later.settings;
        let mut x = start;
        let mut level = self.violations(x);
        for made in (0..steps).step_by(STEPS_PER_WORD) {
            for (step, _) in self.table.draw(rng).into_iter().zip(made..steps) {
                let aim = x as i64 + i64::from(step.jump());
                let y = aim.clamp(1, n as i64) as u64;
                let proposed_level = self.violations(y);
                let is_allowed = edge == Edge::Clamp || y as i64 == aim;
                if is_allowed && proposed_level <= level + step.tolerance() as usize {
                    (x, level) = (y, proposed_level);
                }
            }
        }
        x
    }

    fn violations(&self, x: u64) -> usize {
        let contradicted = self.answers.iter().filter(|wrong| wrong.rules_out(x));
        contradicted.count()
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
