//! Where a game's random numbers come from.

use std::ops::Range;

use crate::support::rng::{Stream, StreamKey};
use crate::support::shuffle;

/// The random streams of a cell, one or two for each trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Streams {
    /// The game and the player draw from one stream in turn.
    Shared(StreamKey),
    /// What the game draws does not depend on how much the player has drawn.
    Apart { game: StreamKey, player: StreamKey },
}

impl Streams {
    #[inline(always)]
    pub fn trial(self, index: u64) -> Draws {
        match self {
            Self::Shared(key) => Draws {
                game: key.trial(index),
                player: None,
                family: key,
                trial: index,
            },
            Self::Apart { game, player } => Draws {
                game: game.trial(index),
                player: Some(player.trial(index)),
                family: game,
                trial: index,
            },
        }
    }

    pub fn trials(self, indices: Range<u64>) -> Vec<Draws> {
        indices.map(|index| self.trial(index)).collect()
    }
}

/// The random numbers of one trial.
#[derive(Clone)]
pub struct Draws {
    game: Stream,
    player: Option<Stream>,
    /// Of the game's stream.
    family: StreamKey,
    trial: u64,
}

impl Draws {
    pub fn trial(&self) -> u64 {
        self.trial
    }

    /// The same for all trials of a cell, and for all cells that meet the same chance.
    pub fn family(&self) -> StreamKey {
        self.family
    }

    /// A number below `count`. Each round of so many trials holds each of them once, in an order of
    /// its own.
    #[inline]
    pub fn once_a_round(&self, count: u64) -> u64 {
        once_a_round(self.family, self.trial, count)
    }

    /// For the secret, the deal, or any other chance that the rules call for.
    #[inline]
    pub fn game(&mut self) -> &mut Stream {
        &mut self.game
    }

    /// For the strategy's own choices.
    #[inline]
    pub fn player(&mut self) -> &mut Stream {
        self.player.as_mut().unwrap_or(&mut self.game)
    }

    /// For a game that draws nothing more. An owned stream can stay in the processor's registers.
    #[inline]
    pub fn into_player(self) -> Stream {
        self.player.unwrap_or(self.game)
    }
}

/// Apart from [`Draws`], which can then stay in the processor's registers.
#[inline(never)]
fn once_a_round(family: StreamKey, trial: u64, count: u64) -> u64 {
    // No trial has such a number, so no player's seed comes from this stream.
    let order = family.trial(u64::MAX / 2 + trial / count);
    shuffle::at_place(trial % count, count, order)
}
