//! The built-in players: a tactic, and the memory of solitaire's `forgetful`.

use super::exact::{Choice, Position};
use super::strategy::{Move, Strategy, View};
use super::tactic::{Policy, Tactic};
use crate::built_in::memory::Card;
use crate::built_in::memory::mind::Mind;
use crate::built_in::memory::retention::Retention;
use crate::support::rng::Stream;

#[derive(Clone, Copy, PartialEq)]
pub struct Model {
    pub tactic: Tactic,
    pub retention: Retention,
}

impl Model {
    /// To a player without memory, every card is unknown.
    pub const BLIND: Self = Self {
        tactic: Tactic::Greedy,
        retention: Retention::of(Some(0)),
    };

    pub fn player(self, pairs: usize) -> ModelPlayer {
        ModelPlayer {
            policy: self.tactic.policy(pairs),
            retention: self.retention,
            mind: Mind::default(),
            choice: Choice::TwoMove,
        }
    }
}

#[derive(Clone)]
pub struct ModelPlayer {
    policy: Policy,
    retention: Retention,
    mind: Mind,
    /// For the turn that is under way.
    choice: Choice,
}

impl Strategy for ModelPlayer {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.mind.reset(pairs);
    }

    fn first(&mut self, view: &View, rng: &mut Stream) -> Move {
        if let Some(position) = self.mind.paired.choose(rng) {
            return Move::Turn(position);
        }
        let (pairs, known) = (view.pairs_left, self.mind.remembered.len());
        let position = Position { pairs, known };
        self.choice = self.policy.choose(position, view.lead, view.after_pass);
        if self.choice == Choice::Pass {
            return Move::Pass;
        }
        let unknown = self.mind.unknown.choose(rng);
        Move::Turn(unknown.expect("no pair is remembered"))
    }

    fn second(&mut self, _: &View, first: Card, rng: &mut Stream) -> usize {
        if let Some(partner) = self.mind.partner(first.face, first.position) {
            return partner;
        }
        let pool = match self.choice {
            Choice::OneMove => &self.mind.remembered,
            Choice::TwoMove | Choice::Pass => &self.mind.unknown,
        };
        let other = pool.choose_other_than(first.position, rng);
        other.expect("the partner is unknown, and a 1-move has a remembered card")
    }

    fn observe(&mut self, first: Card, second: Card, rng: &mut Stream) {
        self.mind.observe(first, second, self.retention, rng);
    }
}
