//! The fast chain as a strategy.

use super::fast::FastChain;
use super::settings::ChainPlayer;
use crate::built_in::guess::{Answer, Strategy, View};
use crate::support::rng::Stream;

#[derive(Clone)]
pub struct Mcmc {
    pub chain: FastChain,
    pub player: ChainPlayer,
}

impl Mcmc {
    /// Learns the last answer, and gives the state at which the next chain begins.
    #[inline(always)]
    pub fn prepare(&mut self, view: &View, rng: &mut Stream) -> u64 {
        if let Some((guess, answer)) = view.last {
            self.chain.learn(guess, answer == Answer::Higher);
        }
        let last_guess = view.last.map(|(guess, _)| guess);
        self.player.first_state(last_guess, rng)
    }
}

impl Strategy for Mcmc {
    fn start(&mut self, _: u64, _: &mut Stream) {
        self.chain.reset();
    }

    fn guess(&mut self, view: &View, rng: &mut Stream) -> u64 {
        let start = self.prepare(view, rng);
        self.chain.run(start, rng)
    }

    fn work_of_last_guess(&self, _: &View) -> u64 {
        self.player.chain.steps
    }
}
