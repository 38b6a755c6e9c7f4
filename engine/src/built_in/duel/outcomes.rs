//! The exact distribution of the lead between two players who forget nothing.
//!
//! Both then know the same cards, so the chance of each state can be carried forward to the end.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use super::exact::{Choice, Position};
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
    let flow = Flow {
        dealt: pairs,
        policies: tactics.map(|tactic| tactic.policy(pairs)),
        current: empty_layer(pairs, pairs),
        next: Layer::new(),
        endings: vec![0.0; 2 * pairs + 1],
    };
    let distribution = flow.carry_to_the_end(starts);
    lock(&KNOWN).insert(pairing, distribution.clone());
    distribution
}

pub fn mean_of(distribution: &Distribution) -> f64 {
    let mean = distribution.mean();
    if mean.abs() < ROUNDING { 0.0 } else { mean }
}

/// The chances of the moments at which nobody knows a pair: by known cards, then by mover, then by
/// the player's pairs.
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
                    let chances = std::mem::take(&mut self.current[known][mover.index()]);
                    for (taken, chance) in (0..).zip(chances).filter(|&(_, chance)| chance > 0.0) {
                        self.take_a_turn(Position { pairs, known }, mover, taken, chance);
                    }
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

    /// The player has `taken` so many pairs. After a pass, the turn is the other's.
    fn take_a_turn(&mut self, position: Position, mut mover: Side, taken: usize, chance: f64) {
        let lead = 2 * taken as i64 - (self.dealt - position.pairs) as i64;
        let choose = |side: Side, after_pass| {
            self.policies[side.index()].choose(position, side.sign() * lead, after_pass)
        };
        let mut choice = choose(mover, false);
        if choice == Choice::Pass {
            mover = mover.other();
            choice = choose(mover, true);
        }
        if choice == Choice::Pass {
            self.endings[(self.dealt as i64 + lead) as usize] += chance;
            return;
        }
        for branch in position.branches(choice) {
            let next_mover = if branch.keeps_the_turn {
                mover
            } else {
                mover.other()
            };
            let (layer, gained) = if branch.takes_a_pair {
                (&mut self.next, usize::from(next_mover == Side::Player))
            } else {
                (&mut self.current, 0)
            };
            let chances = &mut layer[branch.to.known][next_mover.index()];
            chances[taken + gained] += chance * branch.chance(position);
        }
    }
}

fn empty_layer(pairs: usize, dealt: usize) -> Layer {
    let none = vec![0.0; dealt - pairs + 1];
    vec![[none.clone(), none]; pairs + 1]
}
