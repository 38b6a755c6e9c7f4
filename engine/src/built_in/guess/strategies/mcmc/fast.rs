//! A chain that skips the steps that cannot matter. Its end has the distribution of the plain one.
//!
//! Accepting a rise of d with probability exp(−beta · d) is the same as giving each step a
//! geometric *tolerance* and accepting any rise up to it. Steps with a positive tolerance come
//! at geometric intervals. Between them the chain never climbs, which the shortcuts rely on:
//! `offers` where the chain is confined to a narrow basin, and `regeneration` where it has
//! reached a wide interval. Where they do not pay, `warm` makes every step.

use std::hint::select_unpredictable;

use super::landscape::{Landscape, Span, State};
use super::proposal::Proposal;
use super::settings::{Settings, Sigma};
use super::warm::{self, Supply};
use super::{offers, regeneration};
use crate::support::rng::Stream;

/// Below this beta, tolerant steps are too frequent to skip anything between them.
pub const COLD_BETA: f64 = 2.5;

/// The fast form of the Metropolis–Hastings chain.
#[derive(Clone)]
pub struct FastChain {
    settings: Settings,
    /// An exponential draw times this, rounded down, is the wait for the next tolerant step.
    wait_scale: f64,
    landscape: Landscape,
    /// Only a chain that makes every step has one.
    supply: Option<Supply>,
    /// The positions that agree with all answers.
    interval: Span,
    proposal: Proposal,
}

impl FastChain {
    /// A chain at the start of a game.
    pub fn new(settings: Settings) -> Self {
        let n = settings.n as i64;
        let tolerant_rate = -libm::log1p(-libm::exp(-settings.beta));
        let is_warm = settings.beta > 0.0 && settings.beta < COLD_BETA;
        Self {
            settings,
            wait_scale: 1.0 / tolerant_rate.max(f64::MIN_POSITIVE),
            landscape: Landscape::new(n),
            supply: is_warm.then(|| Supply::new(settings)),
            interval: Span { start: 0, end: n },
            proposal: Proposal::new(n, settings.sigma.at_width(settings.n), settings.edge),
        }
    }

    /// Even at a beta where it could skip some.
    pub fn make_every_step(&mut self) {
        self.supply = Some(Supply::new(self.settings));
    }

    /// Starts a new game.
    #[inline]
    pub fn reset(&mut self) {
        self.landscape.clear();
        if let Some(supply) = &mut self.supply {
            supply.reset();
        }
        self.interval = self.landscape.basin(0);
        self.rescale();
    }

    /// Records a wrong guess in 1..=n and its answer. Some number must agree with all answers.
    #[inline]
    pub fn learn(&mut self, guess: u64, secret_is_higher: bool) {
        let guess = guess as i64 - 1;
        let Span { start, end } = self.interval;
        self.interval = Span {
            start: select_unpredictable(secret_is_higher, start.max(guess + 1), start),
            end: select_unpredictable(secret_is_higher, end, end.min(guess)),
        };
        self.rescale();
        // At beta = 0 violations cost nothing, so the landscape stays flat.
        if self.settings.beta > 0.0 {
            self.landscape.learn(guess, secret_is_higher);
        }
    }

    /// How many answers a `number` in 1..=n contradicts, unless beta is 0.
    #[inline]
    pub fn violations(&self, number: u64) -> usize {
        self.landscape.state_at(number as i64 - 1).level
    }

    /// Keeps a sigma that depends on the interval's width up to date.
    #[inline]
    fn rescale(&mut self) {
        let Settings { n, sigma, edge, .. } = self.settings;
        if let Sigma::WidthOver(_) = sigma {
            let sigma = sigma.at_width(self.interval.width() as u64);
            self.proposal = Proposal::new(n as i64, sigma, edge);
        }
    }

    /// The state after all steps from `start`, which lies in 1..=n.
    pub fn run(&mut self, start: u64, rng: &mut Stream) -> u64 {
        let Settings { n, steps, .. } = self.settings;
        let state = self.landscape.state_at(start as i64 - 1);
        // Where there is nothing to climb, tolerances make no difference.
        let is_flat = self.landscape.basin(0).width() as u64 == n;
        let end = if is_flat {
            self.descend(state, steps, rng)
        } else if let Some(supply) = &mut self.supply {
            warm::run(&self.landscape, supply, &self.proposal, state, steps, rng)
        } else {
            self.run_cold(state, steps, rng)
        };
        end.position as u64 + 1
    }

    /// Goes from one tolerant step to the next.
    #[inline]
    fn run_cold(&self, mut state: State, mut steps: u64, rng: &mut Stream) -> State {
        loop {
            let wait = (self.proposal.draws.exponential(rng).float() * self.wait_scale) as u64;
            state = self.descend(state, wait.min(steps), rng);
            if wait >= steps {
                return state;
            }
            state = self.tolerant_step(state, rng);
            steps -= wait + 1;
        }
    }

    /// One step, given that its tolerance is positive. The excess over 1 is geometric again.
    fn tolerant_step(&self, state: State, rng: &mut Stream) -> State {
        let excess = (self.proposal.draws.exponential(rng).float() / self.settings.beta) as usize;
        let ceiling = state.level + 1 + excess;
        let proposed = self.proposal.draw(state.position, rng);
        if self.landscape.basin(ceiling).contains(proposed) {
            self.landscape.state_at(proposed)
        } else {
            state
        }
    }

    /// Makes `steps` steps that accept no rise, one by one until a shortcut suits.
    fn descend(&self, mut state: State, mut steps: u64, rng: &mut Stream) -> State {
        let landscape = &self.landscape;
        let proposal = &self.proposal;
        loop {
            let basin = landscape.basin(state.level);
            if offers::suits(proposal, basin) {
                let floor = 0;
                return offers::run(landscape, proposal, state, steps, floor, rng);
            }
            if state.level == 0 && regeneration::suits(proposal, basin, steps) {
                let position = regeneration::run(proposal, basin, state.position, steps, rng);
                return State { position, ..state };
            }
            // Moves within the level change neither basin, so they need no search.
            let lower = landscape.basin_under(state.level);
            state = loop {
                if steps == 0 {
                    return state;
                }
                steps -= 1;
                let proposed = proposal.draw(state.position, rng);
                if lower.contains(proposed) {
                    break landscape.state_at(proposed);
                }
                state.position =
                    select_unpredictable(basin.contains(proposed), proposed, state.position);
            };
        }
    }
}
