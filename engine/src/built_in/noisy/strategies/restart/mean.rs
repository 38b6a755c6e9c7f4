//! The mean of `restart`.
//!
//! For a given secret all passes are alike, so by Wald's identity a game takes the mean length of a
//! pass over its chance of success. Those quotients add up along the search tree, whose subtrees
//! have only two widths on each level.

use std::collections::HashMap;

use crate::built_in::guess::exact::optimal;
use crate::built_in::guess::hider::Prior;
use crate::built_in::noisy::{Answer, Noisy};

/// Over the secrets of an interval, each with its weight, for passes that start on that interval.
#[derive(Clone, Copy, Default)]
struct Sums {
    weight: f64,
    passes: f64,
    guesses: f64,
}

struct Tree {
    noise: f64,
    prior: Prior,
    uniform_by_width: HashMap<u64, Sums>,
    astray_by_width: HashMap<(u64, bool), f64>,
}

pub fn without_cap(rules: &Noisy) -> f64 {
    let mut tree = Tree {
        noise: rules.noise,
        prior: rules.hider.prior(),
        uniform_by_width: HashMap::new(),
        astray_by_width: HashMap::new(),
    };
    let all = tree.sums(1, rules.n);
    all.guesses / all.weight
}

impl Tree {
    fn sums(&mut self, low: u64, high: u64) -> Sums {
        if low > high || self.prior.skips(low, high) {
            return Sums::default();
        }
        let width = high - low + 1;
        if let Some(&known) = self.uniform_by_width.get(&width) {
            return known;
        }
        let middle = optimal::middle(low, high);
        let own = self.prior.weight(middle);
        let mut sums = Sums {
            weight: own,
            passes: own,
            guesses: own,
        };
        let sides = [
            (self.sums(low, middle - 1), high - middle, Answer::Lower),
            (self.sums(middle + 1, high), middle - low, Answer::Higher),
        ];
        for (side, width_of_the_other, truth) in sides {
            // Only a true answer leads there, and an untrue one costs a search of the other side.
            let passes = side.passes / (1.0 - self.noise);
            let lost = self.noise * self.astray(width_of_the_other, truth);
            sums.weight += side.weight;
            sums.passes += passes;
            sums.guesses += passes * (1.0 + lost) + side.guesses;
        }
        if matches!(self.prior, Prior::Uniform) {
            self.uniform_by_width.insert(width, sums);
        }
        sums
    }

    /// The mean guesses that use up an interval in which the true answer is always the same.
    fn astray(&mut self, width: u64, truth: Answer) -> f64 {
        if width <= 1 {
            return width as f64;
        }
        let key = (width, truth == Answer::Higher);
        if let Some(&known) = self.astray_by_width.get(&key) {
            return known;
        }
        let (if_true, if_untrue) = halves(width, truth);
        let guesses = 1.0
            + (1.0 - self.noise) * self.astray(if_true, truth)
            + self.noise * self.astray(if_untrue, truth);
        self.astray_by_width.insert(key, guesses);
        guesses
    }
}

/// The widths that are left after a true answer and after an untrue one.
pub fn halves(width: u64, truth: Answer) -> (u64, u64) {
    let (below, above) = ((width - 1) / 2, width / 2);
    match truth {
        Answer::Lower => (below, above),
        Answer::Higher => (above, below),
    }
}
