//! The mean tests of `retry`, and its share of wrong answers.
//!
//! Both add up along the search tree, whose subtrees have only two widths on each level. Once a
//! commit is misjudged, the answer is wrong, and all later ones are good or all are bad.

use std::collections::HashMap;

use crate::built_in::culprit::Culprit;
use crate::built_in::guess::exact::optimal;
use crate::built_in::guess::hider::Prior;

#[derive(Clone, Copy)]
pub struct Means {
    pub tests: f64,
    pub wrong: f64,
}

/// Over the secrets of an interval, each with its weight.
#[derive(Clone, Copy, Default)]
struct Sums {
    weight: f64,
    tests: f64,
    wrong: f64,
}

/// The mean tests of one commit, and the chance of each verdict on it.
#[derive(Clone, Copy)]
struct Judging {
    tests: f64,
    called_bad: f64,
    called_good: f64,
}

struct Tree {
    bad: Judging,
    good: Judging,
    prior: Prior,
    uniform_by_width: HashMap<u64, Sums>,
    astray_by_width: HashMap<(u64, bool), f64>,
}

/// The most commits that one game judges.
pub fn most_commits(n: u64) -> u64 {
    n.next_power_of_two().ilog2().into()
}

pub fn without_cap(rules: &Culprit, times: u64) -> Means {
    let mut tree = Tree {
        bad: Judging::new(rules.rates.repro, times),
        good: Judging::new(rules.rates.false_fail, times),
        prior: rules.hider.prior(),
        uniform_by_width: HashMap::new(),
        astray_by_width: HashMap::new(),
    };
    let all = tree.sums(1, rules.n);
    Means {
        tests: all.tests / all.weight,
        wrong: (all.wrong / all.weight).min(1.0),
    }
}

impl Judging {
    fn new(failing: f64, times: u64) -> Self {
        let log_of_all_passing = times as f64 * libm::log1p(-failing);
        let called_bad = -libm::expm1(log_of_all_passing);
        Self {
            tests: if failing > 0.0 {
                called_bad / failing
            } else {
                times as f64
            },
            called_bad,
            called_good: libm::exp(log_of_all_passing),
        }
    }
}

impl Tree {
    fn sums(&mut self, low: u64, high: u64) -> Sums {
        if low == high || self.prior.skips(low, high) {
            return Sums {
                weight: self.prior.weight(low),
                ..Sums::default()
            };
        }
        let width = high - low + 1;
        if let Some(&known) = self.uniform_by_width.get(&width) {
            return known;
        }
        let middle = optimal::middle(low, high);
        let lower = self.sums(low, middle);
        let upper = self.sums(middle + 1, high);
        let mut sums = Sums::default();
        // For a secret in the lower half the middle is bad, and so is the whole upper half.
        let halves = [
            (lower, high - middle, true),
            (upper, middle - low + 1, false),
        ];
        for (half, width_of_the_other, is_bad) in halves {
            let judging = self.judging(is_bad);
            let (right, misjudged) = if is_bad {
                (judging.called_bad, judging.called_good)
            } else {
                (judging.called_good, judging.called_bad)
            };
            let lost = misjudged * self.astray(width_of_the_other, is_bad);
            sums.weight += half.weight;
            sums.tests += half.weight * (judging.tests + lost) + right * half.tests;
            sums.wrong += half.weight * misjudged + right * half.wrong;
        }
        if matches!(self.prior, Prior::Uniform) {
            self.uniform_by_width.insert(width, sums);
        }
        sums
    }

    /// The mean tests for an interval whose commits are all bad, or all good.
    fn astray(&mut self, width: u64, are_bad: bool) -> f64 {
        if width == 1 {
            return 0.0;
        }
        if let Some(&known) = self.astray_by_width.get(&(width, are_bad)) {
            return known;
        }
        let judging = self.judging(are_bad);
        let tests = judging.tests
            + judging.called_bad * self.astray(width.div_ceil(2), are_bad)
            + judging.called_good * self.astray(width / 2, are_bad);
        self.astray_by_width.insert((width, are_bad), tests);
        tests
    }

    fn judging(&self, is_bad: bool) -> Judging {
        if is_bad { self.bad } else { self.good }
    }
}
