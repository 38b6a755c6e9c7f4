//! One cell's game, apart from the players.

use crate::game::{Draws, Side};
use crate::support::rng::Stream;
use crate::support::words::words;

pub const STARTS: &str = "starts";

words! {
    pub enum Starts {
        Coin = "coin",
        Player = "player",
        Opponent = "opponent",
    }
}

#[derive(Clone)]
pub struct Duel {
    pub pairs: usize,
    pub starts: Starts,
}

/// All the chance that the rules call for.
pub struct Lot {
    /// It shuffles the deck.
    pub shuffler: Stream,
    pub starter: Side,
}

impl Duel {
    #[inline]
    pub fn draw_the_lot(&self, draws: &mut Draws) -> Lot {
        let shuffler = draws.game().fork();
        let starter = match self.starts {
            Starts::Coin => Side::BOTH[draws.game().below(2) as usize],
            Starts::Player => Side::Player,
            Starts::Opponent => Side::Opponent,
        };
        Lot { shuffler, starter }
    }

    /// Players may turn known cards for ever. The built-in ones always turn an unknown one, and get
    /// this far too rarely to change any digit of an exact value.
    pub fn max_turns(&self) -> u64 {
        10 * (self.pairs as u64).pow(2) + 1000
    }
}
