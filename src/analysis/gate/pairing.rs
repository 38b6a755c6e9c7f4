//! What it is worth that old and new have played the same trials.

use crate::analysis::group::Group;
use crate::stats::Differences;
use crate::stats::distributions::{normal_critical, normal_tail};
use crate::stats::significance::error_of_a_sum;

/// A correlation within so many standard errors of 0 is taken for none. Independent samples are better
/// served by the unpaired test, which has more degrees of freedom.
const CLEAR_CORRELATION: f64 = 1.25;
/// Where two tests rest on different games, this share of the level goes to the less precise one.
const SHARE_OF_THE_LESSER: f64 = 0.1;

#[derive(Clone)]
pub struct Pairing {
    pub differences: Differences,
    kind: Kind,
    /// Between the means of all old and all new games.
    pub correlation: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Independent,
    /// Old and new games go alike, and all of them are paired.
    Alike,
    /// They go alike, and the paired games say more than all games unpaired.
    AlikeInPart,
    /// They go alike, but so few are paired that all games unpaired say more.
    AlikeInFew,
    /// Good old games go with bad new ones, as when `u` becomes `1 - u`. Their means then differ by
    /// more than the unpaired test allows for.
    Opposed,
}

impl Pairing {
    pub fn of(old: &Group, new: &Group) -> Option<Self> {
        let differences = new.differences_from(old)?;
        let clearness = differences.correlation * (differences.sums() as f64 - 1.0).sqrt();
        let [before, after] = [old.moments, new.moments];
        let (unpaired_se, _) = error_of_a_sum([before, after].map(|side| (side.sd, side.count)));
        let kind = if clearness < -CLEAR_CORRELATION {
            Kind::Opposed
        } else if clearness <= CLEAR_CORRELATION {
            Kind::Independent
        } else if old.trials == new.trials && differences.games == before.count.min(after.count) {
            Kind::Alike
        } else if differences.se < unpaired_se {
            Kind::AlikeInPart
        } else {
            Kind::AlikeInFew
        };
        Some(Self {
            correlation: differences.correlation * differences.games
                / before.count.midpoint(after.count),
            differences,
            kind,
        })
    }

    pub fn negated(&self) -> Self {
        Self {
            differences: self.differences.negated(),
            ..*self
        }
    }

    /// The differences, if they say more than the two samples.
    pub fn deciding(&self) -> Option<&Differences> {
        matches!(self.kind, Kind::Alike | Kind::AlikeInPart).then_some(&self.differences)
    }

    /// By what factor the unpaired error is too small.
    pub fn widening(&self) -> f64 {
        if self.kind == Kind::Opposed {
            (1.0 - self.correlation).sqrt()
        } else {
            1.0
        }
    }

    /// The p-value of any unpaired test, with its error widened.
    pub fn widened(&self, p: f64) -> f64 {
        if self.kind == Kind::Opposed && p > 0.0 && p < 0.5 {
            normal_tail(normal_critical(p) / self.widening())
        } else {
            p
        }
    }

    /// The p-value of a rise by more than `tolerated`, given that of the unpaired test.
    pub fn higher(&self, tolerated: f64, unpaired: f64) -> f64 {
        let paired = || self.differences.higher(tolerated);
        let either = |better: f64, lesser: f64| {
            let better = better / (1.0 - SHARE_OF_THE_LESSER);
            better.min(lesser / SHARE_OF_THE_LESSER).min(1.0)
        };
        match self.kind {
            Kind::Independent | Kind::Opposed => self.widened(unpaired),
            // The unpaired test overrates the error of the same difference. So it hardly ever rejects
            // alone, unless there are too few pairs for any small p.
            Kind::Alike => paired().min(unpaired),
            Kind::AlikeInPart => either(paired(), unpaired),
            Kind::AlikeInFew => either(unpaired, paired()),
        }
    }
}
