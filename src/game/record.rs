//! What one game leaves behind.

use super::moves::{MOST_MOVES, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: i64,
    /// If not, the game was cut off at its cap, and `outcome` is a lower bound.
    pub finished: bool,
}

/// Takes down a game's measures and, for a listener, its moves.
#[derive(Default)]
pub struct Record<'a> {
    /// In the order of the game's measures. Those behind its end are 0.
    measures: Vec<i64>,
    /// The first ones, of a game that is a search.
    pub moves: Vec<Move>,
    listener: Option<&'a mut dyn FnMut(String)>,
}

impl<'a> Record<'a> {
    pub fn telling(listener: &'a mut dyn FnMut(String)) -> Self {
        Self {
            listener: Some(listener),
            ..Self::default()
        }
    }

    pub fn add(&mut self, measure: usize, amount: i64) {
        if self.measures.len() <= measure {
            self.measures.resize(measure + 1, 0);
        }
        self.measures[measure] = self.measures[measure].saturating_add(amount);
    }

    pub fn note_move(&mut self, made: Move) {
        if self.moves.len() < MOST_MOVES {
            self.moves.push(made);
        }
    }

    pub fn measure(&self, measure: usize) -> i64 {
        self.measures.get(measure).copied().unwrap_or(0)
    }

    pub fn into_measures(self) -> Vec<i64> {
        self.measures
    }

    /// For the next game.
    pub fn clear(&mut self) {
        self.measures.fill(0);
        self.moves.clear();
    }

    /// `line` is only called if somebody listens.
    pub fn tell(&mut self, line: impl FnOnce() -> String) {
        if let Some(listener) = &mut self.listener {
            listener(line());
        }
    }
}
