//! Whether one score is surely worse than another.

use super::{ENOUGH_FOR_A_VERDICT, WeightedSum};
use crate::analysis::group::Group;
use crate::game::Direction;
use crate::stats::significance::widening_for;
use crate::stats::{Addition, Estimate};

/// By how much one score is worse than another.
pub struct Gap<'a> {
    sum: WeightedSum<'a>,
    /// With a target: the same if the better score, and if the worse one, lay on the other side of it.
    mirrored: Option<[WeightedSum<'a>; 2]>,
}

impl<'a> Gap<'a> {
    /// `values` are those of the better and the worse score, and `sum` adds those two with given weights.
    pub fn new(
        direction: Direction,
        values: [f64; 2],
        sum: impl Fn(f64, f64) -> WeightedSum<'a>,
    ) -> Self {
        let [better, worse] = values.map(|value| direction.sign_at(value));
        let with_signs = |better: f64, worse: f64| WeightedSum {
            constant: (better - worse) * direction.origin(),
            ..sum(-better, worse)
        };
        let has_a_target = matches!(direction, Direction::Target(_));
        Self {
            sum: with_signs(better, worse),
            mirrored: has_a_target
                .then(|| [with_signs(-better, worse), with_signs(better, -worse)]),
        }
    }

    pub fn between(better: &'a Group<'a>, worse: &'a Group<'a>, addition: Addition) -> Self {
        let values = [better, worse].map(|group| group.mean().shown().value);
        Self::new(better.better(), values, |of_better, of_worse| {
            WeightedSum::new(vec![(of_better, better), (of_worse, worse)], addition)
        })
    }

    /// In one of the forms of a [`WeightedSum`].
    pub fn estimate(&self, form: fn(&WeightedSum<'a>) -> Estimate) -> Estimate {
        let mut gap = form(&self.sum);
        if let Some([lower, higher]) = &self.mirrored {
            gap.low = gap.low.min(form(lower).low);
            gap.high = gap.high.max(form(higher).high);
        }
        gap
    }

    /// Whether the gap is clearly above zero, by one form of its interval. Picking the best of so
    /// many `strategies` needs a wider interval than one comparison does.
    pub fn is_clear_by(&self, form: fn(&WeightedSum<'a>) -> Estimate, strategies: usize) -> bool {
        let stretch = widening_for(strategies.saturating_sub(1));
        let gap = self.estimate(form);
        gap.value > stretch * (gap.value - gap.low) + self.sum.noise()
    }

    /// The verdict: whether the worse score is surely worse. A rare loss that one side has shown may
    /// yet come to the other. So where Student's test has its doubts, typical games must differ too.
    pub fn is_clear(&self, strategies: usize) -> bool {
        self.is_clear_by(WeightedSum::conservative, strategies)
            && (self.is_clear_by(WeightedSum::student, strategies)
                || self.estimate(WeightedSum::typical).low > self.sum.noise())
    }

    /// Whether only a game that was not seen could close the gap.
    pub fn is_likely(&self, strategies: usize) -> bool {
        // A few games may just happen to agree.
        let has_a_spread =
            |group: &Group| !group.histogram.is_constant() || group.trials >= ENOUGH_FOR_A_VERDICT;
        self.is_clear_by(WeightedSum::student, strategies)
            && self.sum.uncertain().all(|term| has_a_spread(term.1))
    }
}
