//! The mover's score, P(win) + P(draw)/2, if both play for the greatest score.
//!
//! Moves often tie, or differ by less than a float can hold. So each score is kept as a whole
//! number: times twice its position's [`Position::orders`].

use std::cmp::Ordering;
use std::sync::{Arc, Mutex};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Zero;

use super::position::{Choice, Position};
use crate::support::sync::lock;

/// One position, for each lead from minus to plus its pairs. Any larger lead has decided the game.
#[derive(Clone, Default)]
struct Scores {
    /// The score of a sure win.
    whole: BigInt,
    by_lead: Vec<BigInt>,
}

/// The choices of all positions with so many pairs: by known cards, then by lead, and then by
/// whether the other has just passed.
type Choices = Vec<Vec<[Choice; 2]>>;

/// All positions with so many pairs, by known cards.
struct Layer {
    scores: Vec<Scores>,
    choices: Choices,
}

/// Gives the score, and the choice that reaches it.
pub fn best(position: Position, ahead: i64) -> (BigRational, Choice) {
    let mut layer = Layer::without_pairs();
    for _ in 0..position.pairs {
        layer = layer.with_a_pair_more();
    }
    let scores = &layer.scores[position.known];
    let score = BigRational::new(scores.at(ahead).clone(), scores.whole.clone());
    (score, choice_among(&layer.choices, position, ahead, false))
}

/// The choices of `to-win`, by the pairs on the table.
#[derive(Clone)]
pub struct WinningChoices(Vec<Arc<Choices>>);

impl WinningChoices {
    /// They are the same for every size of the deck, so they are kept.
    pub fn up_to(pairs: usize) -> Self {
        static KNOWN: Mutex<Option<(Layer, WinningChoices)>> = Mutex::new(None);
        let mut known = lock(&KNOWN);
        let of_no_pairs = || (Layer::without_pairs(), Self(vec![Arc::default()]));
        let (last, Self(all)) = known.get_or_insert_with(of_no_pairs);
        while all.len() <= pairs {
            *last = last.with_a_pair_more();
            all.push(Arc::new(std::mem::take(&mut last.choices)));
        }
        Self(all[..=pairs].to_vec())
    }

    #[inline(always)]
    pub fn at(&self, position: Position, ahead: i64, after_pass: bool) -> Choice {
        choice_among(&self.0[position.pairs], position, ahead, after_pass)
    }
}

#[inline(always)]
fn choice_among(choices: &Choices, position: Position, ahead: i64, after_pass: bool) -> Choice {
    let place = usize::try_from(ahead + position.pairs as i64).ok();
    match place.and_then(|place| choices[position.known].get(place)) {
        Some(both) => both[usize::from(after_pass)],
        // Nothing matters any more, and ties go to this one.
        None => Choice::TwoMove,
    }
}

impl Scores {
    fn at(&self, ahead: i64) -> &BigInt {
        let pairs = (self.by_lead.len() / 2) as i64;
        match usize::try_from(ahead + pairs) {
            Ok(place) => self.by_lead.get(place).unwrap_or(&self.whole),
            Err(_) => const { &BigInt::ZERO },
        }
    }

    /// If the game ends here.
    fn on_ending(&self, ahead: i64) -> BigInt {
        match ahead.cmp(&0) {
            Ordering::Greater => self.whole.clone(),
            Ordering::Equal => &self.whole / 2,
            Ordering::Less => BigInt::zero(),
        }
    }
}

impl Layer {
    fn without_pairs() -> Self {
        let draw = Scores {
            whole: 2.into(),
            by_lead: vec![1.into()],
        };
        Self {
            scores: vec![draw],
            choices: Vec::new(),
        }
    }

    fn with_a_pair_more(&self) -> Self {
        let pairs = self.scores.len();
        let mut next = Self {
            scores: vec![Scores::default(); pairs + 1],
            choices: vec![Vec::new(); pairs + 1],
        };
        for known in (0..=pairs).rev() {
            next.solve(Position { pairs, known }, self);
        }
        next
    }

    /// The positions with more known cards must have been solved.
    fn solve(&mut self, position: Position, previous: &Self) {
        let leads = -(position.pairs as i64)..=position.pairs as i64;
        let best_move = |ahead| self.best_move(position, ahead, previous);
        let moves = Vec::from_iter(leads.clone().map(best_move));
        let scores = &mut self.scores[position.known];
        scores.whole = position.orders() * 2;
        for (place, ahead) in leads.enumerate() {
            let (moving, choice) = &moves[place];
            let ending = scores.on_ending(ahead);
            let passes_back = position.allows_a_pass() && ending > *moving;
            // After a pass, the other ends the game or moves, whichever is worse for the mover.
            let (others_move, _) = &moves[moves.len() - 1 - place];
            let passing = ending.min(&scores.whole - others_move);
            let passes = position.allows_a_pass() && passing > *moving;

            let score = if passes { passing } else { moving.clone() };
            scores.by_lead.push(score);
            let chosen = |passes| if passes { Choice::Pass } else { *choice };
            self.choices[position.known].push([passes, passes_back].map(chosen));
        }
    }

    /// Of those that turn cards.
    fn best_move(&self, position: Position, ahead: i64, previous: &Self) -> (BigInt, Choice) {
        let mut best = (BigInt::from(-1), Choice::TwoMove);
        for &choice in position.moves() {
            let mut score = BigInt::zero();
            for branch in position.branches(choice) {
                let layer = if branch.takes_a_pair { previous } else { self };
                let there = &layer.scores[branch.to.known];
                let taken = i64::from(branch.takes_a_pair);
                score += if branch.keeps_the_turn {
                    there.at(ahead + taken) * branch.ways
                } else {
                    (&there.whole - there.at(taken - ahead)) * branch.ways
                };
            }
            if score > best.0 {
                best = (score, choice);
            }
        }
        best
    }
}
