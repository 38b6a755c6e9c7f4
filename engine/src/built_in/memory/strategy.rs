//! What a player sees, and what a player must do.

use crate::support::rng::Stream;

/// Stands in the deck for a card that has left the table.
pub const GONE: u32 = u32::MAX;

/// A card that has been flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Where it lies, from 0 to `2 * pairs - 1`.
    pub position: usize,
    /// What it shows, from 0 to `pairs - 1`.
    pub face: usize,
}

/// The table as a player sees it: the backs of the cards.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(in crate::built_in) faces: &'a [u32],
}

impl View<'_> {
    /// How many pairs were dealt.
    pub fn pairs(&self) -> usize {
        self.faces.len() / 2
    }

    /// Whether a card still lies at `position`.
    #[inline]
    pub fn is_on_table(&self, position: usize) -> bool {
        self.faces.get(position).is_some_and(|&face| face != GONE)
    }

    /// The positions of the cards that are left, from the lowest.
    pub fn on_table(&self) -> impl Iterator<Item = usize> {
        (0..self.faces.len()).filter(|&position| self.is_on_table(position))
    }

    /// For the referee and the clairvoyant alone.
    pub(super) fn see_through(&self, position: usize) -> usize {
        self.faces[position] as usize
    }
}

/// A way to play solitaire Memory.
pub trait Strategy: Clone + Send + Sync + 'static {
    /// Called before each game.
    fn start(&mut self, _pairs: usize, _rng: &mut Stream) {}

    /// The position of the turn's first card, which must be on the table.
    fn first(&mut self, view: &View, rng: &mut Stream) -> usize;

    /// The position of another card on the table.
    fn second(&mut self, view: &View, first: Card, rng: &mut Stream) -> usize;

    /// Called after each turn. The cards have left the table if their faces are equal.
    fn observe(&mut self, _first: Card, _second: Card, _rng: &mut Stream) {}
}
