//! One cell's outcome, or one of its measures, at the gate.

use std::cmp::Ordering;

use super::looks::Look;
use super::pairing::Pairing;
use super::power::Power;
use super::worsening::Samples;
use crate::analysis::group::{Group, indicator};
use crate::game::Direction;
use crate::results::{CheckSettings, Drift};
use crate::stats::significance::higher_mean;
use crate::stats::{Moments, ROUNDING, SOLVER_ERROR};
use crate::support::words::words;

/// What the new results are held against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Baseline,
    /// Also exact values, and the verdicts that claims expect.
    Everything,
}

words! {
    /// From the worst to the best.
    #[derive(PartialOrd, Ord)]
    pub enum Status {
        Regressed = "regressed",
        MissedExact = "missed-exact",
        Missing = "missing",
        TooFewTrials = "too-few-trials",
        Improved = "improved",
        New = "new",
        Ok = "ok",
    }
}

impl Status {
    pub fn fails(self) -> bool {
        self <= Self::Missing
    }
}

words! {
    pub enum TestKind {
        Mean = "mean",
        Shape = "shape",
        Unfinished = "unfinished",
        Missing = "missing",
        Exact = "exact",
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub kind: TestKind,
    /// After Holm's adjustment, once the gate is built.
    pub p: f64,
    /// A comparison without randomness: `p` is 0 or 1, and it takes no share of alpha.
    pub is_certain: bool,
}

impl Test {
    fn of(kind: TestKind, p: f64) -> Self {
        Self {
            kind,
            p,
            is_certain: false,
        }
    }

    fn certain(kind: TestKind, fails: bool) -> Self {
        Self {
            is_certain: true,
            ..Self::of(kind, f64::from(!fails))
        }
    }
}

pub struct Row<'a> {
    /// The new one, or else the old.
    pub group: &'a Group<'a>,
    pub old: Option<&'a Group<'a>>,
    pub new: Option<&'a Group<'a>>,
    pub status: Status,
    pub tests: Vec<Test>,
    pub(super) improvement: Option<Test>,
    pub failed: Vec<TestKind>,
    /// What changes are shares of: the old mean distance from zero. `None` if that is zero.
    pub(super) scale: Option<f64>,
    /// The smallest worsening caught with 90% power, as a share; infinite if there is none.
    pub detectable: Option<f64>,
    pub trials_needed: Option<u64>,
    pub(super) pairing: Option<Pairing>,
    /// Whether an early look has ruled out a worsening by `detect`.
    pub(super) is_cleared: bool,
    /// Up to the old side.
    pub(super) earlier_drift: Option<&'a Drift>,
}

impl<'a> Row<'a> {
    pub(super) fn missing(old: &'a Group<'a>) -> Self {
        Self {
            group: old,
            old: Some(old),
            new: None,
            status: Status::Missing,
            tests: Vec::new(),
            improvement: None,
            failed: Vec::new(),
            scale: None,
            detectable: None,
            trials_needed: None,
            pairing: None,
            is_cleared: false,
            earlier_drift: None,
        }
    }

    /// The new side has played the cell, but none of its `trials` gave a value.
    pub(super) fn without_values(old: &'a Group<'a>, trials: u64) -> Self {
        let before = indicator(old.histogram.missing, old.trials);
        let p = higher_mean(&before, &indicator(trials, trials), 0.0);
        Self {
            status: Status::Ok,
            tests: vec![Test::of(TestKind::Missing, p)],
            ..Self::missing(old)
        }
    }

    /// The share of games without a value, before and after.
    pub fn missing_shares(&self) -> [f64; 2] {
        let share = |group: &Group| group.histogram.missing as f64 / group.trials as f64;
        [self.old, self.new].map(|group| group.map_or(1.0, share))
    }

    pub(super) fn tested(
        old: Option<&'a Group<'a>>,
        new: &'a Group<'a>,
        margin: f64,
        scope: Scope,
    ) -> Self {
        let mut row = Self::missing(new);
        (row.old, row.new, row.status) = (old, Some(new), Status::New);
        if let Some(old) = old {
            row.compare(old, new, margin);
        }
        if scope == Scope::Everything {
            row.tests.extend(exact_test(new));
        }
        row
    }

    fn compare(&mut self, old: &Group, new: &Group, margin: f64) {
        self.status = Status::Ok;
        self.scale = Some(old.histogram.mean_size()).filter(|&size| size > 0.0);
        if self.is_deterministic() {
            self.compare_exactly(old, new, margin);
        } else {
            self.compare_samples(old, new, margin);
        }
        self.test_share(TestKind::Missing, [old, new], |side| side.histogram.missing);
        if !may_count_as_improved(old, new) {
            self.improvement = None;
        }
    }

    fn compare_exactly(&mut self, old: &Group, new: &Group, margin: f64) {
        let worsening = Samples::new(old, new, None).worsening();
        let noise = ROUNDING * old.moments.mean.abs();
        let is_worse = worsening > margin * old.moments.mean.abs() + noise;
        self.tests.push(Test::certain(TestKind::Mean, is_worse));
        if self.is_about_outcomes() {
            let test = Test::certain(TestKind::Unfinished, new.cut_off > 0 && old.cut_off == 0);
            self.tests.push(test);
        }
        self.improvement = Some(Test::certain(TestKind::Mean, worsening < -noise));
    }

    fn compare_samples(&mut self, old: &Group, new: &Group, margin: f64) {
        self.pairing = Pairing::of(old, new);
        let samples = Samples::new(old, new, self.pairing.clone());
        let p = samples.worse_mean(margin);
        self.tests.push(Test::of(TestKind::Mean, p));
        // A share has no shape apart from its mean.
        if !new.measure().is_error
            && let Some(p) = samples.worse_tail(margin)
        {
            self.tests.push(Test::of(TestKind::Shape, p));
        }
        if self.is_about_outcomes() {
            self.test_share(TestKind::Unfinished, [old, new], |side| side.cut_off);
        }
        self.improvement = Some(Test::of(TestKind::Mean, samples.swapped().worse_mean(0.0)));
    }

    /// Whether the share of the games that are counted has risen, if there are any.
    fn test_share(&mut self, kind: TestKind, sides: [&Group; 2], count: fn(&Group) -> u64) {
        if sides.map(count) != [0, 0] {
            let [before, after] = sides.map(|side| indicator(count(side), side.trials));
            let p = higher_mean(&before, &after, 0.0);
            let widened = self.pairing.as_ref().map(|pairing| pairing.widened(p));
            self.tests.push(Test::of(kind, widened.unwrap_or(p)));
        }
    }

    /// Once the p-values are adjusted for a `family` of so many tests.
    pub(super) fn conclude(&mut self, settings: &CheckSettings, family: usize, look: Look) {
        let is_significant = |test: &&Test| test.p <= settings.alpha;
        let failed = self.tests.iter().filter(is_significant);
        self.failed = failed.map(|test| test.kind).collect();
        self.find_power(settings, family, look);
        if self.failed.iter().any(|&kind| kind != TestKind::Exact) {
            self.status = Status::Regressed;
        } else if !self.failed.is_empty() {
            self.status = Status::MissedExact;
        } else if self.trials_needed.is_some() {
            self.status = Status::TooFewTrials;
        } else if self.improvement.as_ref().filter(is_significant).is_some() {
            self.status = Status::Improved;
        }
    }

    /// Finds what worsening it would catch, and whether that is as little as `settings` ask for.
    fn find_power(&mut self, settings: &CheckSettings, family: usize, look: Look) {
        let Some((old, scale)) = self.old.zip(self.scale) else {
            return;
        };
        let is_one_sided = matches!(self.group.better(), Direction::Lower | Direction::Higher);
        let sides = if is_one_sided { 1 } else { 2 };
        let power = Power {
            old,
            new: self.group,
            pairing: self.pairing.as_ref(),
            scale,
            margin: settings.margin,
            // Holm asks the most of the smallest p, which is what a lone regression would be.
            level: settings.alpha * look.share() / (sides * family.max(1)) as f64,
            look,
        };
        let is_certain = self.is_deterministic();
        let detectable = if is_certain {
            settings.margin
        } else {
            power.detectable()
        };
        if let Look::Early { may_clear, .. } = look {
            let is_ruled_out = |&detect: &f64| is_certain || (may_clear && power.rules_out(detect));
            let ruled_out = settings.detect.filter(is_ruled_out);
            self.is_cleared = ruled_out.is_some();
            self.detectable = ruled_out.map(|detect| detect.min(detectable));
        } else {
            self.detectable = Some(detectable);
            let unmet = settings.detect.filter(|&detect| detectable > detect);
            self.trials_needed = unmet.map(|detect| power.trials_to_detect(detect));
        }
    }

    pub fn is_about_outcomes(&self) -> bool {
        self.group.measure_name().is_none()
    }

    pub fn is_deterministic(&self) -> bool {
        // A baseline may be older than a program's declaration that it is deterministic.
        let was_so = |old: &Group| {
            old.is_deterministic
                || (old.histogram.is_constant() && old.cell.setup == self.group.cell.setup)
        };
        self.group.is_deterministic && self.old.is_none_or(was_so)
    }

    /// Whether it might pass if every game were worse by its own size.
    pub fn could_miss_a_doubling(&self) -> bool {
        let (Some(old), Some(scale), Some(detectable)) = (self.old, self.scale, self.detectable)
        else {
            return false;
        };
        let mut visible_share = 1.0;
        if old.unfinished > 0 && self.is_about_outcomes() {
            // Where games already reach the cap, it hides the rest of the rise.
            let cap = old.histogram.max();
            let games = old.histogram.weighted();
            let rises = games.map(|(outcome, count)| (outcome.min(cap - outcome), count));
            visible_share = Moments::of(rises).mean / scale;
        }
        !self.status.fails() && detectable >= visible_share
    }

    /// The least p-value of a worsening. For an improvement, the p-value of that.
    pub fn p(&self) -> Option<f64> {
        match self.improvement {
            Some(test) if self.status == Status::Improved => Some(test.p),
            _ => self.tests.iter().map(|test| test.p).reduce(f64::min),
        }
    }

    pub fn worse_first(&self, other: &Self) -> Ordering {
        let by_severity = || other.severity().total_cmp(&self.severity());
        self.status.cmp(&other.status).then_with(by_severity)
    }

    fn severity(&self) -> f64 {
        match self.status {
            Status::TooFewTrials => self.detectable.unwrap_or(0.0),
            _ => self.worsening().map_or(0.0, |worsening| worsening.value),
        }
    }
}

fn may_count_as_improved(old: &Group, new: &Group) -> bool {
    // Cutting games off earlier lowers their mean, and improves nothing.
    let is_cut_off_earlier =
        new.unfinished > 0 && new.cell.tally.worst_outcome() < old.cell.tally.worst_outcome();
    // Nor is anything won that may have been bought with wrong answers.
    let errors = |group: &Group| Some(group.errors.as_ref()?.mean().decisive());
    let both = errors(old).zip(errors(new));
    let may_err_more = both.is_some_and(|(old, new)| new.high > old.low + SOLVER_ERROR);
    new.better() != Direction::Unstated && !is_cut_off_earlier && !may_err_more
}

fn exact_test(group: &Group) -> Option<Test> {
    if group.is_deterministic {
        let exact = group.stored_exact_mean()?;
        let misses = (group.moments.mean - exact).abs() > SOLVER_ERROR * exact.abs();
        Some(Test::certain(TestKind::Exact, misses))
    } else {
        Some(Test::of(TestKind::Exact, group.misses_exact()?))
    }
}
