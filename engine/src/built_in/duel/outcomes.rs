//! The exact distribution of the lead between two players who forget nothing.
//!
//! Both then know the same cards, so the chance of each state can be carried forward to the end.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use super::exact::{Choice, Position, Situation};
use super::rules::Starts;
use super::tactic::{Policy, Tactic};
use crate::game::Side;
use crate::stats::Distribution;
use crate::support::sync::lock;

/// Leads that cancel leave a crumb below this. No true mean comes near it.
const ROUNDING: f64 = 1e-12;

type Pairing = (usize, [Tactic; 2], Starts);

/// A report asks a dozen times for each, so they are kept.
pub fn of_full_memories(pairs: usize, tactics: [Tactic; 2], starts: Starts) -> Distribution {
    static KNOWN: LazyLock<Mutex<HashMap<Pairing, Distribution>>> = LazyLock::new(Mutex::default);
    let pairing = (pairs, tactics, starts);
    if let Some(known) = lock(&KNOWN).get(&pairing) {
        return known.clone();
    }
    let distribution = Flow::new(pairs, tactics).carry_to_the_end(starts);
    lock(&KNOWN).insert(pairing, distribution.clone());
    distribution
}

pub fn mean_of(distribution: &Distribution) -> f64 {
    let mean = distribution.mean();
    if mean.abs() < ROUNDING { 0.0 } else { mean }
}

/// A moment at which nobody knows a pair.
#[derive(Clone, Copy)]
struct State {
    position: Position,
    mover: Side,
    /// The player's pairs.
    taken: usize,
}

/// Chances by known cards, then by mover, then by the player's pairs.
type Layer = Vec<[Vec<f64>; 2]>;

struct Flow {
    dealt: usize,
    policies: [Policy; 2],
    /// With one pair more than `next`.
    current: Layer,
    next: Layer,
    /// By the player's lead plus `dealt`.
    endings: Vec<f64>,
}

impl Flow {
    fn new(dealt: usize, tactics: [Tactic; 2]) -> Self {
        Self {
            dealt,
            policies: tactics.map(|tactic| tactic.policy(dealt)),
            current: empty_layer(dealt, dealt),
            next: Layer::new(),
            endings: vec![0.0; 2 * dealt + 1],
        }
    }

    fn carry_to_the_end(mut self, starts: Starts) -> Distribution {
        self.current[0] = match starts {
            Starts::Coin => [vec![0.5], vec![0.5]],
            Starts::Player => [vec![1.0], vec![0.0]],
            Starts::Opponent => [vec![0.0], vec![1.0]],
        };
        for pairs in (1..=self.dealt).rev() {
            self.next = empty_layer(pairs - 1, self.dealt);
            // As long as no pair is taken, the known cards only grow.
            for known in 0..=pairs {
                for mover in Side::BOTH {
                    self.carry_on(Position { pairs, known }, mover);
                }
            }
            self.current = std::mem::take(&mut self.next);
        }
        for by_pairs_taken in &self.current[0] {
            for (taken, chance) in by_pairs_taken.iter().enumerate() {
                self.endings[2 * taken] += chance;
            }
        }
        Distribution::from_weights((-(self.dealt as i64)..).zip(self.endings))
    }

    fn carry_on(&mut self, position: Position, mover: Side) {
        let chances = std::mem::take(&mut self.current[position.known][mover.index()]);
        for (taken, chance) in chances.into_iter().enumerate() {
            if chance > 0.0 {
                self.make_a_move(
                    State {
                        position,
                        mover,
                        taken,
                    },
                    chance,
                    false,
                );
            }
        }
    }

    fn make_a_move(&mut self, state: State, chance: f64, after_pass: bool) {
        let State {
            position,
            mover,
            taken,
        } = state;
        let lead = 2 * taken as i64 - (self.dealt - position.pairs) as i64;
        let choice = self.policies[mover.index()].choose(Situation {
            position,
            ahead: mover.sign() * lead,
            after_pass,
        });
        match (choice, after_pass) {
            (Choice::Pass, true) => self.endings[(self.dealt as i64 + lead) as usize] += chance,
            (Choice::Pass, false) => {
                let mover = mover.other();
                self.make_a_move(State { mover, ..state }, chance, true);
            }
            _ => self.take_a_turn(state, choice, chance),
        }
    }

    fn take_a_turn(&mut self, state: State, choice: Choice, chance: f64) {
        for branch in state.position.branches(choice) {
            let mover = if branch.keeps_the_turn {
                state.mover
            } else {
                state.mover.other()
            };
            let is_the_players = branch.takes_a_pair && mover == Side::Player;
            let taken = state.taken + usize::from(is_the_players);
            let layer = if branch.takes_a_pair {
                &mut self.next
            } else {
                &mut self.current
            };
            layer[branch.to.known][mover.index()][taken] += chance * branch.chance(state.position);
        }
    }
}

fn empty_layer(pairs: usize, dealt: usize) -> Layer {
    let none = vec![0.0; dealt - pairs + 1];
    vec![[none.clone(), none]; pairs + 1]
}
