//! The fast chain as a strategy.

use super::fast::FastChain;
use super::settings::{Settings, Start};
use crate::built_in::guess::{Answer, Strategy, View};
use crate::support::rng::Stream;

#[derive(Clone)]
pub struct Mcmc {
    pub chain: FastChain,
    pub settings: Settings,
    pub start: Start,
}

impl Mcmc {
    pub fn new(settings: Settings, start: Start) -> Self {
        Self {
            chain: FastChain::new(settings),
            settings,
            start,
        }
    }

    #[inline]
    pub fn first_state(&self, view: &View, rng: &mut Stream) -> u64 {
        match view.last {
            Some((guess, _)) if self.start == Start::Previous => guess,
            _ => 1 + rng.below(view.n),
        }
    }
}

impl Strategy for Mcmc {
    fn start(&mut self, _: u64, _: &mut Stream) {
        self.chain.reset();
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if let Some((guess, answer)) = view.last {
            self.chain.learn(guess, answer == Answer::Higher);
        }
        let start = self.first_state(view, rng);
        self.chain.run(start, rng)
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.settings.steps
    }
}
