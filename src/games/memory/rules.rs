//! The referee, what a player sees, and what a player must do.

use crate::game::program::StrategyError;
use crate::game::tally::Ending;
use crate::support::rng::Stream;

/// Stands in the deck for a card that has left the table.
const GONE: u32 = u32::MAX;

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
    faces: &'a [u32],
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

    /// For the clairvoyant alone.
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

/// What the referee needs of a player. Unlike a [`Strategy`], a player can fail.
pub(crate) trait Player {
    fn first(&mut self, view: &View) -> Result<usize, StrategyError>;
    fn second(&mut self, view: &View, first: Card) -> Result<usize, StrategyError>;
    fn observe(&mut self, first: Card, second: Card);
}

/// Plays one game on the dealt `faces`. `watch` sees the two cards of each turn.
#[inline]
pub(crate) fn referee(
    faces: &mut [u32],
    player: &mut impl Player,
    mut watch: impl FnMut(Card, Card),
) -> Result<Ending, StrategyError> {
    let (mut pairs_left, mut mismatches) = (faces.len() / 2, 0);
    let cap = max_mismatches(pairs_left as u64);
    while pairs_left > 0 && mismatches < cap {
        let view = View { faces };
        let first = flip(&view, player.first(&view)?, None)?;
        let second = flip(&view, player.second(&view, first)?, Some(first.position))?;
        watch(first, second);
        player.observe(first, second);
        if first.face == second.face {
            (faces[first.position], faces[second.position]) = (GONE, GONE);
            pairs_left -= 1;
        } else {
            mismatches += 1;
        }
    }
    Ok(Ending {
        outcome: mismatches,
        finished: pairs_left == 0,
    })
}

/// Some players go round in a circle for ever. Blind play gets this far less than once in 10^30 games,
/// so no exact value needs to allow for it.
pub(super) fn max_mismatches(pairs: u64) -> u64 {
    10 * pairs * pairs + 1000
}

#[inline]
fn flip(view: &View, position: usize, face_up: Option<usize>) -> Result<Card, StrategyError> {
    if view.is_on_table(position) && face_up != Some(position) {
        return Ok(Card {
            position,
            face: view.see_through(position),
        });
    }
    Err(illegal(view, position))
}

#[cold]
fn illegal(view: &View, position: usize) -> StrategyError {
    let reason = match () {
        () if position >= view.faces.len() => "does not exist",
        () if view.is_on_table(position) => "is already face up",
        () => "has left the table",
    };
    let help = format!(
        "flip two different cards that are still on the table; positions run from 0 to {}",
        view.faces.len() - 1
    );
    StrategyError::new(
        format!("made an illegal move: card {position} {reason}"),
        help,
    )
}

/// Tells the turns as `replay` shows them.
pub(crate) fn narrator(tell: &mut dyn FnMut(String)) -> impl FnMut(Card, Card) {
    let mut turn = 0;
    move |first, second| {
        turn += 1;
        let result = if first.face == second.face {
            "pair"
        } else {
            "mismatch"
        };
        tell(format!(
            "{turn:>3}. card {} shows {}, card {} shows {}: {result}",
            first.position, first.face, second.position, second.face
        ));
    }
}
