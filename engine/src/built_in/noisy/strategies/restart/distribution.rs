//! The distribution of `restart`, secret by secret: some passes that fail, and then one that does not.

use super::mean::halves;
use super::{NEGLIGIBLE, longest_game_that_counts};
use crate::built_in::guess::exact::optimal;
use crate::built_in::guess::hider::Prior;
use crate::built_in::noisy::{Answer, Noisy};
use crate::stats::Distribution;

/// So many operations take a few tenths of a second.
const MOST_OPERATIONS: f64 = 4e8;
/// Each attempt of the longest game takes some bytes, too.
const LONGEST_GAME: f64 = 1e6;
/// What it takes to set out on one guess of one secret.
const OPERATIONS_OF_A_LEVEL: f64 = 200.0;

/// One search from 1..=n, for one secret.
struct Pass {
    /// By its number of guesses, the chance that it fails.
    failures: Vec<f64>,
    success: f64,
    length_of_success: usize,
}

/// `None` if it would take too long.
pub fn without_cap(rules: &Noisy) -> Option<Distribution> {
    let longest = longest_game_that_counts(rules);
    let depth = optimal::worst(rules.n) as f64;
    let count = if rules.hider.is_fixed() { 1 } else { rules.n };
    let operations = count as f64 * depth * (longest + OPERATIONS_OF_A_LEVEL);
    if operations > MOST_OPERATIONS || longest > LONGEST_GAME {
        return None;
    }
    let prior = rules.hider.prior();
    let secrets = match prior {
        Prior::Fixed(secret) => secret..=secret,
        _ => 1..=rules.n,
    };
    let mut weights = vec![0.0; longest as usize + 1];
    let mut is_bounded = true;
    for secret in secrets.filter(|&secret| prior.weight(secret) > 0.0) {
        let pass = Pass::new(rules, secret);
        is_bounded &= rules.noise == 0.0 || pass.length_of_success == 1;
        pass.add_games(prior.weight(secret), &mut weights);
    }
    let attempts = Distribution::from_dense(&weights);
    if is_bounded {
        return Some(attempts);
    }
    Some(attempts.with_highest(None))
}

impl Pass {
    fn new(rules: &Noisy, secret: u64) -> Self {
        let mut pass = Self {
            failures: vec![0.0; optimal::worst(rules.n) as usize + 1],
            success: 1.0,
            length_of_success: 1,
        };
        let (mut low, mut high) = (1, rules.n);
        loop {
            let middle = optimal::middle(low, high);
            if middle == secret {
                return pass;
            }
            let truth = Answer::higher_if(secret > middle);
            let (_, if_untrue) = halves(high - low + 1, truth);
            pass.go_astray(if_untrue, truth, rules.noise);
            pass.success *= 1.0 - rules.noise;
            pass.length_of_success += 1;
            match truth {
                Answer::Higher => low = middle + 1,
                Answer::Lower => high = middle - 1,
            }
        }
    }

    /// Adds the passes that an untrue answer now leads into an interval of this width.
    fn go_astray(&mut self, width: u64, truth: Answer, noise: f64) {
        // Equally many guesses leave one of two widths that are neighbours.
        let mut narrower = width;
        let mut chances = [self.success * noise, 0.0];
        for guesses in self.length_of_success..self.failures.len() {
            let next_narrower = narrower.saturating_sub(1) / 2;
            let mut next = [0.0; 2];
            for (width, chance) in (narrower..).zip(chances) {
                if width == 0 {
                    self.failures[guesses] += chance;
                    continue;
                }
                let (if_true, if_untrue) = halves(width, truth);
                next[(if_true - next_narrower) as usize] += chance * (1.0 - noise);
                next[(if_untrue - next_narrower) as usize] += chance * noise;
            }
            (narrower, chances) = (next_narrower, next);
        }
    }

    /// `weights` are by the number of attempts.
    fn add_games(&self, weight: f64, weights: &mut [f64]) {
        // The chance that a pass begins after so many guesses.
        let mut beginnings = vec![1.0];
        for ended in &mut weights[self.length_of_success..] {
            *ended += weight * beginnings[beginnings.len() - 1] * self.success;
            let recent = beginnings.iter().rev().zip(&self.failures[1..]);
            let mut next = 0.0;
            let mut pending = 0.0;
            for (&beginning, &failure) in recent {
                next += beginning * failure;
                pending += beginning;
            }
            if pending < NEGLIGIBLE {
                return;
            }
            beginnings.push(next);
        }
    }
}
