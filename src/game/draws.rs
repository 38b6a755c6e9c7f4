//! Where a game's random numbers come from.

use crate::support::rng::{Stream, StreamKey};

/// The random streams of a cell, one or two for each trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            },
            Self::Apart { game, player } => Draws {
                game: game.trial(index),
                player: Some(player.trial(index)),
            },
        }
    }
}

/// The random numbers of one trial.
#[derive(Clone)]
pub struct Draws {
    game: Stream,
    player: Option<Stream>,
}

impl Draws {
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
