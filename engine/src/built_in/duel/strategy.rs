//! What a player sees, and what a player must do.

use crate::built_in::memory::{self, Card};
use crate::support::rng::Stream;

/// How a player opens its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// Turns the card at this position, which must be on the table.
    Turn(usize),
    /// Shows nothing. It is allowed if [`View::may_pass`].
    Pass,
}

/// The game as the player whose turn it is sees it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct View<'a> {
    /// The backs of the cards.
    pub table: memory::View<'a>,
    /// How many pairs are still on it.
    pub pairs_left: usize,
    /// Its own pairs so far, less the other player's.
    pub lead: i64,
    /// Whether two unlike cards on the table have been seen.
    pub may_pass: bool,
    /// Whether the other player has just passed, so that a pass would end the game.
    pub after_pass: bool,
}

/// A way to play Memory for two.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// Called before each game.
    fn start(&mut self, _pairs: usize, _rng: &mut Stream) {}

    /// The turn's first card, or a pass.
    fn first(&mut self, view: &View, rng: &mut Stream) -> Move;

    /// The position of another card on the table.
    fn second(&mut self, view: &View, first: Card, rng: &mut Stream) -> usize;

    /// Called after each turn of either player. The cards have left the table if their faces are
    /// equal.
    fn observe(&mut self, _first: Card, _second: Card, _rng: &mut Stream) {}
}

/// A [`Strategy`] without its type, so that any two can meet.
pub trait AnyStrategy: Send + Sync {
    /// A copy that has been started.
    fn for_a_game(&self, pairs: usize, rng: &mut Stream) -> Box<dyn AnyStrategy>;
    fn open_turn(&mut self, view: &View, rng: &mut Stream) -> Move;
    fn close_turn(&mut self, view: &View, first: Card, rng: &mut Stream) -> usize;
    fn watch(&mut self, first: Card, second: Card, rng: &mut Stream);
}

impl<S: Strategy> AnyStrategy for S {
    fn for_a_game(&self, pairs: usize, rng: &mut Stream) -> Box<dyn AnyStrategy> {
        let mut copy = self.clone();
        copy.start(pairs, rng);
        Box::new(copy)
    }

    fn open_turn(&mut self, view: &View, rng: &mut Stream) -> Move {
        self.first(view, rng)
    }

    fn close_turn(&mut self, view: &View, first: Card, rng: &mut Stream) -> usize {
        self.second(view, first, rng)
    }

    fn watch(&mut self, first: Card, second: Card, rng: &mut Stream) {
        self.observe(first, second, rng);
    }
}
