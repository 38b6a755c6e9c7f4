//! Puts a strategy that is written in Rust in front of its game's referee.

use super::draws::Draws;
use super::error::StrategyError;
use super::record::{Ending, Record};
use super::simulation::{Batch, Simulation};
use super::tally::Tally;

/// Plays single games with strategies of the type `S`.
pub trait Referee<S>: Send + Sync + 'static {
    /// What the games of a batch reuse, such as a deck of cards.
    type Equipment;

    fn equipment(&self) -> Self::Equipment;

    /// Mark it `#[inline(always)]`: a batch without a `record` then pays nothing for it.
    fn play(
        &self,
        equipment: &mut Self::Equipment,
        strategy: &mut S,
        draws: Draws,
        record: Option<&mut Record>,
    ) -> Result<Ending, StrategyError>;
}

pub struct Native<R, S> {
    pub referee: R,
    strategy: S,
    is_copied_for_each_game: bool,
}

impl<R: Referee<S>, S: Clone + Send + Sync + 'static> Native<R, S> {
    /// For a built-in strategy, which resets itself at the start of a game.
    pub fn new(referee: R, strategy: S) -> Self {
        Self {
            referee,
            strategy,
            is_copied_for_each_game: false,
        }
    }

    pub fn boxed(referee: R, strategy: S) -> Box<dyn Simulation> {
        Box::new(Self::new(referee, strategy))
    }

    /// For a user's strategy, which must not be able to carry anything into the next game.
    pub fn copied_for_each_game(referee: R, strategy: S) -> Box<dyn Simulation> {
        Box::new(Self {
            referee,
            strategy,
            is_copied_for_each_game: true,
        })
    }

    #[inline]
    fn refresh(&self, playing: &mut S) {
        if self.is_copied_for_each_game {
            playing.clone_from(&self.strategy);
        }
    }
}

impl<R: Referee<S>, S: Clone + Send + Sync + 'static> Simulation for Native<R, S> {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        let mut equipment = self.referee.equipment();
        let mut playing = self.strategy.clone();
        if batch.needs_records() {
            return batch.play_each_recorded(|trial, record| {
                self.refresh(&mut playing);
                let draws = batch.streams.trial(trial);
                self.play_recorded(&mut equipment, &mut playing, draws, record)
            });
        }
        batch.play_each(|draws| {
            self.refresh(&mut playing);
            self.referee.play(&mut equipment, &mut playing, draws, None)
        })
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        let mut equipment = self.referee.equipment();
        self.play_recorded(&mut equipment, &mut self.strategy.clone(), draws, record)
    }
}

impl<R: Referee<S>, S> Native<R, S> {
    /// One copy of the referee serves measures and replays, which keeps the build short.
    #[inline(never)]
    fn play_recorded(
        &self,
        equipment: &mut R::Equipment,
        playing: &mut S,
        draws: Draws,
        record: &mut Record,
    ) -> Result<Ending<f64>, StrategyError> {
        let ending = self.referee.play(equipment, playing, draws, Some(record));
        ending.map(Ending::real)
    }
}
