//! Small decks of real cards. Unknown cards are all alike, so they are turned from the left.

use std::collections::{BTreeMap, HashMap};

use num_traits::ToPrimitive;

use super::assert_close;
use crate::built_in::duel::exact::{Choice, Position, lead, score};
use crate::built_in::duel::outcomes::of_full_memories;
use crate::built_in::duel::rules::Starts;
use crate::built_in::duel::tactic::{Policy, Tactic};
use crate::built_in::memory::deck::all_deals;
use crate::support::words::Words;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Table {
    /// The faces that have been seen, from the left.
    seen: Vec<usize>,
    /// By face.
    is_taken: Vec<bool>,
    /// The mover's.
    ahead: i64,
    after_pass: bool,
}

/// Tries every legal turn, the foolish ones too. Two known, unlike cards are the same as a pass.
struct Search {
    /// What a lead is worth at the end. It must be odd.
    worth: fn(i64) -> f64,
    known: HashMap<Table, f64>,
}

impl Table {
    fn known_cards(&self) -> Vec<usize> {
        (0..self.seen.len())
            .filter(|&card| !self.is_taken[self.seen[card]])
            .collect()
    }

    /// Each way to turn `card`, with its chance.
    fn flips(&self, card: usize) -> Vec<(Self, f64)> {
        if card < self.seen.len() {
            return vec![(self.clone(), 1.0)];
        }
        let unknown = 2 * self.is_taken.len() - self.seen.len();
        let mut ways = Vec::new();
        for face in 0..self.is_taken.len() {
            let left = 2 - self.seen.iter().filter(|&&seen| seen == face).count();
            if left > 0 {
                let mut turned = self.clone();
                turned.seen.push(face);
                ways.push((turned, left as f64 / unknown as f64));
            }
        }
        ways
    }

    fn cards_to_turn(&self) -> Vec<usize> {
        let has_unknown = self.seen.len() < 2 * self.is_taken.len();
        let mut cards = self.known_cards();
        cards.extend(has_unknown.then_some(self.seen.len()));
        cards
    }
}

impl Search {
    fn value(&mut self, table: &Table) -> f64 {
        if table.is_taken.iter().all(|&is_taken| is_taken) {
            return (self.worth)(table.ahead);
        }
        if let Some(&value) = self.known.get(table) {
            return value;
        }
        let mut best = self.of_a_pass(table);
        for first in table.cards_to_turn() {
            let mut value = 0.0;
            for (turned, chance) in table.flips(first) {
                value += chance * self.of_the_best_second(&turned, first, table.seen.len());
            }
            best = best.max(value);
        }
        self.known.insert(table.clone(), best);
        best
    }

    fn of_a_pass(&mut self, table: &Table) -> f64 {
        let faces = Vec::from_iter(table.known_cards().iter().map(|&card| table.seen[card]));
        if faces.iter().all(|&face| face == faces[0]) {
            return f64::NEG_INFINITY;
        }
        if table.after_pass {
            return (self.worth)(table.ahead);
        }
        -self.value(&Table {
            ahead: -table.ahead,
            after_pass: true,
            ..table.clone()
        })
    }

    fn of_the_best_second(&mut self, table: &Table, first: usize, seen_before: usize) -> f64 {
        let mut best = f64::NEG_INFINITY;
        for second in table.cards_to_turn() {
            let is_idle =
                first.max(second) < seen_before && table.seen[first] != table.seen[second];
            if second == first || is_idle {
                continue;
            }
            let mut value = 0.0;
            for (mut next, chance) in table.flips(second) {
                next.after_pass = false;
                if next.seen[first] == next.seen[second] {
                    next.is_taken[table.seen[first]] = true;
                    next.ahead += 1;
                    value += chance * self.value(&next);
                } else {
                    next.ahead = -next.ahead;
                    value -= chance * self.value(&next);
                }
            }
            best = best.max(value);
        }
        best
    }
}

#[test]
fn no_legal_move_beats_the_recurrences() {
    let search = |worth| Search {
        worth,
        known: HashMap::new(),
    };
    let mut for_the_lead = search(|lead| lead as f64);
    let mut to_win = search(|lead| lead.signum() as f64 / 2.0);
    for pairs in 1..=4 {
        for known in 0..=pairs {
            let position = Position { pairs, known };
            let table = |ahead| Table {
                seen: (0..known).collect(),
                is_taken: vec![false; pairs],
                ahead,
                after_pass: false,
            };
            let fraction = lead::fraction(position).to_f64().unwrap();
            assert_close(for_the_lead.value(&table(0)), fraction);
            for ahead in -5..=5 {
                let score = score::best(position, ahead).0.to_f64().unwrap();
                assert_close(0.5 + to_win.value(&table(ahead)), score);
            }
        }
    }
}

/// The starter's lead.
fn play_out(deal: &[usize], policies: &[Policy; 2]) -> i64 {
    let mut unknown = deal.iter().copied();
    let mut known = Vec::new();
    let mut taken = [0, 0];
    let mut mover = 0;
    let mut after_pass = false;
    while unknown.len() > 0 {
        let position = Position {
            pairs: (unknown.len() + known.len()) / 2,
            known: known.len(),
        };
        let choice = policies[mover].choose(position, taken[mover] - taken[1 - mover], after_pass);
        if choice == Choice::Pass && after_pass {
            break;
        }
        after_pass = choice == Choice::Pass;
        let mut turned = Vec::new();
        let mut pair = None;
        while turned.len() < choice as usize && pair.is_none() {
            let face = unknown.next().unwrap();
            pair = (known.contains(&face) || turned.contains(&face)).then_some(face);
            turned.push(face);
        }
        let is_own_pair = pair.is_some() && turned.iter().all(|&face| face == turned[0]);
        if !is_own_pair {
            mover = 1 - mover;
        }
        taken[mover] += i64::from(pair.is_some());
        known.extend(turned);
        known.retain(|&face| Some(face) != pair);
    }
    taken[0] - taken[1]
}

#[test]
fn all_deals_give_the_exact_distributions() {
    for pairs in 1..=5 {
        let deals = all_deals(&vec![2; pairs]);
        for &(_, player) in Tactic::WORDS {
            for &(_, opponent) in Tactic::WORDS {
                let policies = [player, opponent].map(|tactic| tactic.policy(pairs));
                let mut counts = BTreeMap::<i64, f64>::new();
                for deal in &deals {
                    *counts.entry(play_out(deal, &policies)).or_default() += 1.0;
                }
                let starting = of_full_memories(pairs, [player, opponent], Starts::Player);
                let following = of_full_memories(pairs, [opponent, player], Starts::Opponent);
                for (lead, count) in counts {
                    assert_close(starting.within(lead, lead), count / deals.len() as f64);
                    assert_close(following.within(-lead, -lead), count / deals.len() as f64);
                }
            }
        }
    }
}
