//! Keeps the probability of each commit, tests where it learns the most, and names the likeliest
//! commit once that is likely enough.
//!
//! The probabilities are constant between tested commits, so they are kept by *stretches*, whatever
//! n is.

mod known;
mod prior;
mod unknown;

pub use self::known::KnownRates;
use self::unknown::UnknownRates;
use crate::built_in::culprit::Culprit;
use crate::game::params::Param;
use crate::game::{Entry, ForOne, Listing, Native, Player, Simulation};
use crate::support::words::words;

pub const CONFIDENCE: &str = "confidence";
pub const DEFAULT_CONFIDENCE: f64 = 0.95;
/// Certainty is out of reach, and so is what rounding cannot tell from it.
pub const HIGHEST_CONFIDENCE: f64 = 0.999_999_999;

/// Beside the likeliest commit, a weight below this is taken for 0.
const NEGLIGIBLE: f64 = 1e-200;

words! {
    enum Knowledge {
        Known = "known",
        Unknown = "unknown",
    }
}

pub fn entry() -> Entry<Culprit> {
    let help = "It names a commit once that is so likely.";
    let allowed = 0.0..=HIGHEST_CONFIDENCE;
    let confidence = Param::number(CONFIDENCE, DEFAULT_CONFIDENCE, allowed, help);
    let rates = Param::word::<Knowledge>("rates", "Whether it is told `repro` and `false_fail`.");
    let summary = "Tests where it learns the most, until one commit is likely enough.";
    let listing = Listing::new("bayes", summary, [confidence, rates]);
    Entry::new(listing, |_, settings| {
        let (confidence, rates) = (settings.number(CONFIDENCE), settings.word("rates"));
        Ok(Bayes { confidence, rates })
    })
}

struct Bayes {
    confidence: f64,
    rates: Knowledge,
}

impl Player<Culprit> for Bayes {
    fn simulation(&self, rules: &Culprit) -> Box<dyn Simulation> {
        let (referee, confidence) = (rules.referee(), self.confidence);
        match self.rates {
            Knowledge::Known => Native::boxed(referee, KnownRates::new(rules.rates, confidence)),
            Knowledge::Unknown => Native::boxed(referee, UnknownRates::new(confidence)),
        }
    }

    fn is_deterministic(&self) -> bool {
        true
    }
}

/// Commits that all tests so far have treated alike.
#[derive(Clone, Copy)]
struct Stretch {
    first: u64,
    last: u64,
}

impl Stretch {
    fn count(self) -> f64 {
        (self.last - self.first + 1) as f64
    }

    /// Leaves it with the commits up to `commit`, and gives the others, if there are any.
    fn split_after(&mut self, commit: u64) -> Option<Self> {
        if !(self.first..self.last).contains(&commit) {
            return None;
        }
        let last = std::mem::replace(&mut self.last, commit);
        let first = commit + 1;
        Some(Self { first, last })
    }
}
