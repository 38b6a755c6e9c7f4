//! A chain that makes every step. It is what a `cohort` plays, one game at a time.

use super::guesser::Mcmc;
use super::settings::{ChainPlayer, Edge, Settings, Sigma, Start};
use super::steps::{Dice, MAX_N};
use crate::built_in::guess::{Answer, Strategy, View};
use crate::support::rng::Stream;

/// A step in lockstep looks at every answer, so after this many guesses a game goes on alone. Alone,
/// each guess begins with several searches, which few `steps` do not pay for.
pub fn guesses_in_lockstep(steps: u64) -> u64 {
    if steps < 100 { 512 } else { 192 }
}

/// What the fast chain spends on a guess and on a tolerant step, in steps of a `cohort`.
const COST_OF_A_GUESS: f64 = 140.0;
const COST_OF_A_TOLERANT_STEP: f64 = 90.0;
/// With jumps that are short beside the range, it makes about so many steps before it can skip any.
const COST_OF_SHORT_JUMPS: f64 = 2000.0;
/// In sigmas.
const WIDEST_EASY_RANGE: f64 = 8.0;
const WIDEST_EASY_INTERVAL: f64 = 1.5;

/// Whether a cohort can play it, and is quicker than the fast chain.
pub fn is_quicker(ChainPlayer { chain, start }: ChainPlayer) -> bool {
    let steps = chain.steps as f64;
    let has_long_jumps = match chain.sigma {
        Sigma::Fixed(sigma) => chain.n as f64 <= WIDEST_EASY_RANGE * sigma,
        Sigma::WidthOver(divisor) => divisor <= WIDEST_EASY_INTERVAL && start == Start::Previous,
    };
    let cost_of_a_guess = if has_long_jumps {
        COST_OF_A_GUESS
    } else {
        COST_OF_SHORT_JUMPS
    };
    let cost_of_skipping =
        cost_of_a_guess + COST_OF_A_TOLERANT_STEP * steps * libm::exp(-chain.beta);
    // At beta = 0 nothing is climbed, and the fast chain skips the most.
    chain.n <= MAX_N && chain.beta > 0.0 && steps <= cost_of_skipping
}

/// The state after all steps from `start`.
pub fn walk(
    settings: Settings,
    sigma: f64,
    violations: impl Fn(u64) -> i64,
    start: u64,
    rng: &mut Stream,
) -> u64 {
    let mut dice = Dice::<1>::new(settings);
    dice.set_sigma(0, sigma);
    dice.seed(0, rng);
    let mut x = start;
    let mut level = violations(x);
    for made in (0..settings.steps).step_by(2) {
        for (step, _) in dice.draw().iter().zip(made..settings.steps) {
            let aim = x as i64 + i64::from(step.jumps[0]);
            let y = aim.clamp(1, settings.n as i64) as u64;
            let proposed_level = violations(y);
            let is_allowed = settings.edge == Edge::Clamp || y as i64 == aim;
            if is_allowed && proposed_level <= level + i64::from(step.tolerances[0]) {
                (x, level) = (y, proposed_level);
            }
        }
    }
    x
}

#[derive(Clone)]
pub struct Stepwise(pub Mcmc);

impl Stepwise {
    pub fn new(mut guesser: Mcmc) -> Self {
        guesser.chain.make_every_step();
        Self(guesser)
    }

    /// The state after all steps from `start`, while so many numbers are `left`.
    pub fn run(&self, start: u64, left: u64, rng: &mut Stream) -> u64 {
        let Mcmc {
            settings, chain, ..
        } = &self.0;
        walk(
            *settings,
            settings.sigma.at_width(left),
            |x| chain.violations(x) as i64,
            start,
            rng,
        )
    }
}

impl Strategy for Stepwise {
    fn start(&mut self, n: u64, rng: &mut Stream) {
        self.0.start(n, rng);
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if view.attempts >= guesses_in_lockstep(self.0.settings.steps) {
            return self.0.guess(view, rng);
        }
        if let Some((guess, answer)) = view.last {
            self.0.chain.learn(guess, answer == Answer::Higher);
        }
        self.run(self.0.first_state(view, rng), view.width(), rng)
    }

    fn work_of_last_guess(&self, view: &View) -> u64 {
        self.0.work_of_last_guess(view)
    }
}
