//! A chain that makes every step. It is what a `cohort` plays, one game at a time.

use super::guesser::Mcmc;
use super::routes;
use super::settings::{Edge, Settings};
use super::steps::Dice;
use crate::built_in::guess::{Strategy, View};
use crate::support::rng::Stream;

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
pub struct Stepwise {
    pub guesser: Mcmc,
    /// After so many guesses, the `guesser` plays by itself.
    pub in_lockstep: u64,
}

impl Stepwise {
    pub fn new(mut guesser: Mcmc) -> Self {
        let settings = guesser.player.chain;
        if !routes::skips_in_long_games(settings) {
            guesser.chain.make_every_step();
        }
        Self {
            guesser,
            in_lockstep: routes::guesses_in_lockstep(settings),
        }
    }
}

impl Strategy for Stepwise {
    fn start(&mut self, n: u64, rng: &mut Stream) {
        self.guesser.start(n, rng);
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if view.attempts >= self.in_lockstep {
            return self.guesser.guess(view, rng);
        }
        let start = self.guesser.prepare(view, rng);
        let Mcmc { chain, player } = &self.guesser;
        let sigma = player.chain.sigma.at_width(view.width());
        let violations = |x| chain.violations(x) as i64;
        walk(player.chain, sigma, violations, start, rng)
    }

    fn work_of_last_guess(&self, view: &View) -> u64 {
        self.guesser.work_of_last_guess(view)
    }
}
