//! Which strategies do alike at every size.

use crate::analysis::comparison::WeightedSum;
use crate::analysis::group::Group;
use crate::analysis::study::{StudyData, Variant};

/// More would not fit a sentence.
pub const MOST_STRATEGIES: usize = 6;
const FEWEST_SIZES: usize = 3;
/// Means that may differ by more than this share are not alike.
const MOST_APART: f64 = 0.05;

pub struct Likeness<'a> {
    /// Of each strategy, at its largest size.
    pub groups: [&'a Group<'a>; 2],
    /// That both play.
    pub sizes: usize,
    /// At each of them, the interval of the difference lies within this share of the first one's
    /// mean. `None` if the means are exactly equal.
    pub within: Option<f64>,
}

/// Each strategy with the first before it that it is like.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<Likeness<'a>> {
    let mut found = Vec::new();
    // Equal means say little of strategies that may differ in their errors.
    if study.variants.len() <= MOST_STRATEGIES && !study.has_errors() {
        for (place, later) in study.variants.iter().enumerate() {
            let mut earlier = study.variants[..place].iter();
            found.extend(earlier.find_map(|earlier| of_pair(earlier, later, study)));
        }
    }
    found
}

/// All sizes must show it, so no allowance is needed for their number.
fn of_pair<'a>(
    first: &'a Variant<'a>,
    second: &'a Variant<'a>,
    study: &StudyData<'a>,
) -> Option<Likeness<'a>> {
    if study.conditions_of(first.largest()) != study.conditions_of(second.largest()) {
        return None;
    }
    let (mut sizes, mut widest) = (0, 0.0f64);
    for own in &first.groups {
        let Some(other) = second.at(own.n()) else {
            continue;
        };
        let mean = own.mean().decisive();
        let difference = WeightedSum::new(vec![(1.0, other), (-1.0, own)], study.addition());
        let apart = difference.conservative().largest_size();
        // At its smallest, the mean makes the share largest.
        let size = if mean.low > 0.0 { mean.low } else { -mean.high };
        if apart > difference.noise() {
            if apart > MOST_APART * size || apart.is_infinite() {
                return None;
            }
            widest = widest.max(apart / size);
        }
        sizes += 1;
    }
    (sizes >= FEWEST_SIZES).then(|| Likeness {
        groups: [first.largest(), second.largest()],
        sizes,
        within: (widest > 0.0).then_some(widest),
    })
}
