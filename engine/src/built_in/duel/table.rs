//! A game under way: the cards, the score, and whose turn it is.

use serde_json::json;

use super::rules::{Duel, Lot};
use super::strategy::View;
use crate::built_in::memory::deck::Deck;
use crate::built_in::memory::{self, Card, GONE, turn};
use crate::game::{Ending, Record, Side, StrategyError};

const SIDES: [&str; 2] = ["player", "opponent"];

pub struct Table {
    faces: Vec<u32>,
    /// For each face, whether a card of it has been seen and is still on the table.
    is_seen: Vec<bool>,
    faces_seen: usize,
    pairs_left: usize,
    /// The player's.
    lead: i64,
    pub mover: Side,
    turns: u64,
    max_turns: u64,
    passes_in_a_row: u8,
}

impl Table {
    pub fn deal(rules: &Duel, mut lot: Lot, record: &mut Record) -> Self {
        let faces = Deck::new(rules.pairs).deal(&mut lot.shuffler).to_vec();
        record.reveal(|| json!(faces));
        Self {
            faces,
            is_seen: vec![false; rules.pairs],
            faces_seen: 0,
            pairs_left: rules.pairs,
            lead: 0,
            mover: lot.starter,
            turns: 0,
            max_turns: rules.max_turns(),
            passes_in_a_row: 0,
        }
    }

    /// The mover's.
    pub fn view(&self) -> View<'_> {
        View {
            table: memory::View { faces: &self.faces },
            pairs_left: self.pairs_left,
            lead: self.mover.sign() * self.lead,
            may_pass: self.faces_seen >= 2,
            after_pass: self.passes_in_a_row > 0,
        }
    }

    /// `None` while the game goes on.
    pub fn ending(&self) -> Option<Ending> {
        let finished = self.pairs_left == 0 || self.passes_in_a_row == 2;
        (finished || self.turns >= self.max_turns).then_some(Ending {
            outcome: self.lead,
            finished,
        })
    }

    /// For each face, the positions of its two cards.
    pub fn positions(&self) -> Vec<usize> {
        let mut positions = Vec::from_iter(0..self.faces.len());
        positions.sort_by_key(|&position| self.faces[position]);
        positions
    }

    pub fn flip(&self, position: usize, face_up: Option<Card>) -> Result<Card, StrategyError> {
        turn::flip(&self.view().table, position, face_up)
    }

    pub fn pass(&mut self, record: &mut Record) -> Result<(), StrategyError> {
        if !self.view().may_pass {
            return Err(StrategyError::new(
                "made an illegal move: it passed before two unlike cards on the table had been seen",
                "pass only if `may_pass` is true",
            ));
        }
        let by = SIDES[self.mover.index()];
        record.tell(
            || format!("     {by:<8} passes"),
            || json!({ "by": by, "pass": true }),
        );
        self.passes_in_a_row += 1;
        self.mover = self.mover.other();
        Ok(())
    }

    pub fn finish_turn(&mut self, first: Card, second: Card, record: &mut Record) {
        self.turns += 1;
        self.passes_in_a_row = 0;
        let (number, by) = (self.turns, SIDES[self.mover.index()]);
        let line = || format!("{number:>3}. {by:<8} {}", turn::in_words(first, second));
        record.tell(line, || {
            let mut data = turn::event(first, second).into_table();
            data["by"] = by.into();
            data
        });
        let is_pair = first.face == second.face;
        for card in [first, second] {
            self.mark(card.face, !is_pair);
            if is_pair {
                self.faces[card.position] = GONE;
            }
        }
        if is_pair {
            self.pairs_left -= 1;
            self.lead += self.mover.sign();
        } else {
            self.mover = self.mover.other();
        }
    }

    fn mark(&mut self, face: usize, is_seen: bool) {
        let was_seen = std::mem::replace(&mut self.is_seen[face], is_seen);
        self.faces_seen = self.faces_seen + usize::from(is_seen) - usize::from(was_seen);
    }
}
