//! What a built-in game supplies.

use super::about::About;
use super::params::Settings;
use super::player::{Entry, Player};
use super::program::ProgramReferee;
use super::properties::Properties;
use crate::support::input::InputError;

/// One cell's game, apart from its players.
pub trait Rules: Clone + Send + Sync + 'static {
    fn about() -> About;

    /// Refuses what cannot be played. Planning calls it for every cell, so it must be quick.
    fn new(n: u64, settings: &Settings) -> Result<Self, InputError>;

    fn properties(&self) -> Properties;

    /// Rules whose games take about as long, but need no [`Properties::slow_work`].
    fn stand_in(&self) -> Self {
        self.clone()
    }
}

/// A game in which one strategy plays against the rules.
pub trait ForOne: Rules {
    type Referee: ProgramReferee;

    fn strategies() -> Vec<Entry<Self>>;

    /// Builds any tables that the games need.
    fn referee(&self) -> Self::Referee;
}

/// A game in which two strategies meet. Its catalogue adds the key `opponent`.
pub trait ForTwo: Rules {
    /// A strategy with its parameters read. It can take either seat.
    type Strategy: Clone + Send + Sync + 'static;

    /// The name of the strategy that sits opposite unless a study names another.
    const DEFAULT_OPPONENT: &'static str;

    fn strategies() -> Vec<Entry<Self, Self::Strategy>>;

    /// The player and the opponent as one: how their games go, and what is known of them.
    fn pairing(seats: [Self::Strategy; 2]) -> Box<dyn Player<Self>>;

    /// For games with an external program in each seat that is `None`.
    fn referee(&self, seats: [Option<Self::Strategy>; 2]) -> Box<dyn ProgramReferee>;
}
