//! e(p,k), the lead that the mover can expect from here on if both play for the greatest lead.
//!
//! It is the best that a move or a pass gives. Where the turn changes hands, the other's lead counts
//! against the mover; a pass is worth 0, since the other would then pass too.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::position::{Choice, Position};
use crate::built_in::memory::exact::factorials;

/// Choices closer than this tie. Only two do, at 4 pairs with 3 known cards.
const TIE: f64 = 1e-12;

#[derive(Clone, Copy)]
pub struct Best {
    pub lead: f64,
    pub choice: Choice,
}

pub fn best(position: Position) -> Best {
    let mut row = Vec::new();
    for _ in 0..=position.pairs {
        row = next_row(&row);
    }
    row[position.known]
}

/// From the row with a pair less, by known cards. That of no pairs follows an empty one.
pub fn next_row(previous: &[Best]) -> Vec<Best> {
    let pairs = previous.len();
    // With a card of every pair known, the mover takes them all, and never needs a second unknown
    // card.
    let sweep = Best {
        lead: pairs as f64,
        choice: Choice::OneMove,
    };
    let mut row = vec![sweep; pairs + 1];
    for known in (0..pairs).rev() {
        row[known] = best_choice(Position { pairs, known }, previous, &row);
    }
    row
}

fn best_choice(position: Position, previous: &[Best], row: &[Best]) -> Best {
    let (lead, choice) = (f64::NEG_INFINITY, Choice::TwoMove);
    let mut best = Best { lead, choice };
    for &choice in position.moves() {
        let mut lead = 0.0;
        for branch in &position.all_branches(choice) {
            if branch.ways == 0 {
                continue;
            }
            let for_the_next_mover = if branch.takes_a_pair {
                1.0 + previous[branch.to.known].lead
            } else {
                row[branch.to.known].lead
            };
            let sign = if branch.keeps_the_turn { 1.0 } else { -1.0 };
            lead += sign * branch.chance(position) * for_the_next_mover;
        }
        if lead > best.lead + TIE {
            best = Best { lead, choice };
        }
    }
    if position.allows_a_pass() && best.lead < -TIE {
        (best.lead, best.choice) = (0.0, Choice::Pass);
    }
    best
}

/// The expected lead as an exact fraction. Each lead is kept times its position's [`Position::orders`].
pub fn fraction(wanted: Position) -> BigRational {
    let orders = Vec::from_iter(factorials(2 * wanted.pairs).into_iter().map(BigInt::from));
    let mut row = vec![BigInt::zero()];
    for pairs in 1..=wanted.pairs {
        let previous = std::mem::replace(&mut row, vec![BigInt::zero(); pairs + 1]);
        for known in (0..=pairs).rev() {
            let position = Position { pairs, known };
            let mut leads = Vec::from_iter(position.allows_a_pass().then(BigInt::zero));
            for &choice in position.moves() {
                let mut lead = BigInt::zero();
                for branch in position.branches(choice) {
                    let for_the_next_mover = if branch.takes_a_pair {
                        &orders[branch.to.unknown()] + &previous[branch.to.known]
                    } else {
                        row[branch.to.known].clone()
                    };
                    let sign = if branch.keeps_the_turn { 1 } else { -1 };
                    lead += for_the_next_mover * (sign * branch.ways as i64);
                }
                leads.push(lead);
            }
            row[known] = leads.into_iter().max().expect("there is always the 2-move");
        }
    }
    BigRational::new(row.swap_remove(wanted.known), wanted.orders())
}
