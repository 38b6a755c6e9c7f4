//! Plain bisection that repeats its test: one failure calls a commit bad, and `times` passes call
//! it good.

pub mod exact;

use self::exact::Means;
use crate::built_in::culprit::{Culprit, HIGHEST_MAX_TESTS, Move, Strategy, View};
use crate::built_in::guess::exact::optimal;
use crate::game::params::Param;
use crate::game::{Entry, ExactMeasure, ForOne, Listing, Native, Player, Simulation};
use crate::support::rng::Stream;

pub fn entry() -> Entry<Culprit> {
    let help = "So many passes call a commit good.";
    let times = Param::count("times", 1, 1..=HIGHEST_MAX_TESTS, help);
    let summary = "Bisects, and tests each commit up to `times` times.";
    Entry::new(Listing::new("retry", summary, [times]), |_, settings| {
        Ok(Retry {
            times: settings.count("times"),
            ..Retry::default()
        })
    })
}

#[derive(Clone, Default)]
struct Retry {
    times: u64,
    low: u64,
    high: u64,
    passes: u64,
}

impl Retry {
    /// `None` if a game can reach the cap.
    fn exact(&self, rules: &Culprit) -> Option<Means> {
        let most_tests = self.times * exact::most_commits(rules.n);
        (most_tests < rules.max_tests).then(|| exact::without_cap(rules, self.times))
    }
}

impl Strategy for Retry {
    fn start(&mut self, n: u64, _: &mut Stream) {
        (self.low, self.high, self.passes) = (1, n, 0);
    }

    fn next_move(&mut self, view: &View, _: &mut Stream) -> Move {
        if let Some(test) = view.history.last() {
            self.passes += 1;
            if test.failed {
                (self.high, self.passes) = (test.commit, 0);
            } else if self.passes == self.times {
                (self.low, self.passes) = (test.commit + 1, 0);
            }
        }
        if self.low == self.high {
            Move::Name(self.low)
        } else {
            Move::Test(optimal::middle(self.low, self.high))
        }
    }
}

impl Player<Culprit> for Retry {
    fn simulation(&self, rules: &Culprit) -> Box<dyn Simulation> {
        Native::boxed(rules.referee(), self.clone())
    }

    fn is_deterministic(&self) -> bool {
        true
    }

    fn exact_mean(&self, rules: &Culprit) -> Option<f64> {
        Some(self.exact(rules)?.tests)
    }

    /// The only measure is `wrong`.
    fn exact_measure(&self, rules: &Culprit, _: usize) -> ExactMeasure {
        let wrong = self.exact(rules).map(|means| means.wrong);
        wrong.map_or(ExactMeasure::Unknown, ExactMeasure::Mean)
    }
}
