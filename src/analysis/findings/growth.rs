//! How each strategy's mean grows with n. Where the data fit no simple form, nothing is said.

use super::Fact;
use super::likeness::{Likeness, MOST_STRATEGIES};
use crate::analysis::group::Group;
use crate::analysis::study::{StudyData, Variant};
use crate::stats::Estimate;
use crate::support::lists::evenly;

const FEWEST_SIZES: usize = 3;
const MOST_SIZES: usize = 64;
/// A rate is steady if over two stretches of sizes it surely differs by less than this share.
const STEADY: f64 = 0.15;
/// The two stretches together span at least this factor.
const LEAST_SPAN: f64 = 1.8;
/// A logarithm has a small exponent that changes slowly, and must not pass for a power.
const LEAST_EXPONENT: f64 = 0.4;
/// A strategy breaks away where every further step is this many times as steep as all before,
const STEEPER: f64 = 2.0;
/// and the last one this many times.
const STEEPEST: f64 = 4.0;

/// Over the last quarter of a strategy's sizes.
pub struct Rate<'a> {
    /// At the largest of them.
    pub group: &'a Group<'a>,
    pub value: Estimate,
}

pub struct Breakaway<'a> {
    /// The last size before it.
    pub n: u64,
    pub rise_before: Estimate,
    /// Over the last step.
    pub last_rise: Estimate,
    pub largest: &'a Group<'a>,
}

/// A mean, and what to take for its interval.
type MeanOf = fn(&Group) -> Estimate;
/// For deciding what to say,
const SAFE: MeanOf = |group| group.mean().decisive();
/// and for saying it.
const SHOWN: MeanOf = |group| group.mean().shown();

#[derive(Clone, Copy)]
enum Form {
    PerDoubling,
    PerStep,
    Power,
}

impl Form {
    /// From the smaller size to the larger. `None` if a mean has no logarithm.
    fn rate(self, from: &Group, to: &Group, mean_of: MeanOf) -> Option<Estimate> {
        let factor = to.n() as f64 / from.n() as f64;
        let (run, low, high) = match self {
            Self::PerDoubling => (libm::log2(factor), mean_of(from), mean_of(to)),
            Self::PerStep => ((to.n() - from.n()) as f64, mean_of(from), mean_of(to)),
            Self::Power => (libm::log(factor), mean_of(from).ln()?, mean_of(to).ln()?),
        };
        (run > 0.0).then(|| Estimate::sum([(1.0 / run, high), (-1.0 / run, low)]))
    }

    /// The rate at the largest sizes, if it is about the same a little before.
    fn steady_rate(self, sizes: &[&Group]) -> Option<Estimate> {
        let last = sizes.len() - 1;
        let quarter = (last / 4).max(1);
        let [first, middle, last] = [last - 2 * quarter, last - quarter, last].map(|at| sizes[at]);
        let earlier = self.rate(first, middle, SAFE)?;
        let later = self.rate(middle, last, SAFE)?;
        // They share the middle size, so their errors may add up in full.
        let change = Estimate::envelope([(1.0, later), (-1.0, earlier)]);
        let is_steady = change.largest_size() < STEADY * later.value.abs();
        // Over a short stretch, any curve looks straight.
        let is_long = last.n() as f64 >= LEAST_SPAN * first.n() as f64;
        self.rate(middle, last, SHOWN)
            .filter(|_| is_steady && is_long)
    }
}

pub fn of_study<'a>(study: &'a StudyData<'a>, alike: &[Likeness]) -> Vec<Fact<'a>> {
    if study.variants.len() > MOST_STRATEGIES {
        return Vec::new();
    }
    let form = if study.terms().is_logarithmic {
        Form::PerDoubling
    } else {
        Form::PerStep
    };
    let (mut facts, mut steady, mut powers) = (Vec::new(), Vec::new(), Vec::new());
    for variant in &study.variants {
        let group = variant.largest();
        let sizes = evenly(&variant.groups, MOST_SIZES);
        // Games that reach the cap bend the curve where it matters most.
        let is_capped = variant.groups.iter().any(|group| group.unfinished > 0);
        if is_capped || sizes.len() < FEWEST_SIZES || is_part_of_another(variant, alike) {
            continue;
        }
        let exponent = Form::Power.steady_rate(&sizes);
        if let Some(value) = form.steady_rate(&sizes) {
            steady.push(Rate { group, value });
        } else if let Some(value) = exponent.filter(|exponent| exponent.low > LEAST_EXPONENT) {
            powers.push(Rate { group, value });
        } else {
            facts.extend(breakaway(&far_apart(&sizes), form).map(Fact::Breakaway));
        }
    }
    facts.extend(ends(steady).map(Fact::Steady));
    facts.extend(ends(powers).map(Fact::Powers));
    facts
}

/// The lowest and the highest, which show the range. The figure has the others.
fn ends(mut rates: Vec<Rate>) -> Option<Vec<Rate>> {
    rates.sort_by(|a, b| a.value.value.total_cmp(&b.value.value));
    let highest = rates.pop()?;
    rates.truncate(1);
    rates.push(highest);
    Some(rates)
}

/// Two rates for one curve would only puzzle.
fn is_part_of_another(variant: &Variant, alike: &[Likeness]) -> bool {
    let is_own = |group: &Group| group.label() == variant.label();
    let goes_further = |group: &Group| group.n() > variant.largest().n();
    let equal = alike.iter().filter(|pair| pair.within.is_none());
    let mut pairs = equal.map(|pair| pair.groups);
    pairs.any(|pair| pair.into_iter().any(is_own) && pair.into_iter().any(goes_further))
}

/// The largest, and below it those that are well apart. Over a short step, one stair of a worst case
/// would pass for a steep rise.
fn far_apart<'a>(sizes: &[&'a Group<'a>]) -> Vec<&'a Group<'a>> {
    let mut kept: Vec<&Group> = Vec::new();
    for &group in sizes.iter().rev() {
        let is_apart = |larger: &&Group| larger.n() as f64 >= LEAST_SPAN * group.n() as f64;
        if kept.last().is_none_or(is_apart) {
            kept.push(group);
        }
    }
    kept.reverse();
    kept
}

fn breakaway<'a>(sizes: &[&'a Group<'a>], form: Form) -> Option<Breakaway<'a>> {
    let mut steps = Vec::new();
    for pair in sizes.windows(2) {
        steps.push(form.rate(pair[0], pair[1], SAFE)?);
    }
    let last = steps.len();
    for turn in FEWEST_SIZES - 1..last {
        let before = form.rate(sizes[0], sizes[turn], SAFE)?;
        let mut further = steps[turn..].iter();
        let is_all_steeper = further.all(|step| step.low > STEEPER * before.high);
        if before.low > 0.0 && is_all_steeper && steps[last - 1].low > STEEPEST * before.high {
            return Some(Breakaway {
                n: sizes[turn].n(),
                rise_before: form.rate(sizes[0], sizes[turn], SHOWN)?,
                last_rise: form.rate(sizes[last - 1], sizes[last], SHOWN)?,
                largest: sizes[last],
            });
        }
    }
    None
}
