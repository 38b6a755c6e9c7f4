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
use crate::stats::{Histogram, Moments, ROUNDING, SOLVER_ERROR};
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
            kind,
            p: f64::from(!fails),
            is_certain: true,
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
        let [before, after] = [
            indicator(old.histogram.missing, old.trials),
            indicator(trials, trials),
        ];
        Self {
            status: Status::Ok,
            tests: vec![Test::of(
                TestKind::Missing,
                higher_mean(&before, &after, 0.0),
            )],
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
        let mut row = Self {
            old,
            new: Some(new),
            status: Status::New,
            ..Self::missing(new)
        };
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
        if old.histogram.missing + new.histogram.missing > 0 {
            let [before, after] =
                [old, new].map(|group| indicator(group.histogram.missing, group.trials));
            self.test_share(TestKind::Missing, &before, &after);
        }
        if new.better() == Direction::Unstated {
            self.improvement = None;
        }
        // Cutting games off earlier lowers their mean, and improves nothing.
        if new.unfinished > 0 && new.cell.tally.worst_outcome() < old.cell.tally.worst_outcome() {
            self.improvement = None;
        }
        // Nor is anything won that may have been bought with wrong answers.
        if let (Some(before), Some(after)) = (&old.errors, &new.errors)
            && after.mean().decisive().high > before.mean().decisive().low + SOLVER_ERROR
        {
            self.improvement = None;
        }
    }

    fn compare_exactly(&mut self, old: &Group, new: &Group, margin: f64) {
        let worsening = Samples::new(old, new, None).worsening();
        let noise = ROUNDING * old.moments.mean.abs();
        let tolerated = margin * old.moments.mean.abs() + noise;
        self.tests
            .push(Test::certain(TestKind::Mean, worsening > tolerated));
        if self.is_about_outcomes() {
            self.tests.push(Test::certain(
                TestKind::Unfinished,
                new.cut_off > 0 && old.cut_off == 0,
            ));
        }
        self.improvement = Some(Test::certain(TestKind::Mean, worsening < -noise));
    }

    fn compare_samples(&mut self, old: &Group, new: &Group, margin: f64) {
        self.pairing = Pairing::of(old, new);
        let samples = Samples::new(old, new, self.pairing.clone());
        self.tests
            .push(Test::of(TestKind::Mean, samples.worse_mean(margin)));
        // A share has no shape apart from its mean.
        let shape = samples
            .worse_tail(margin)
            .filter(|_| !new.measure().is_error);
        self.tests
            .extend(shape.map(|p| Test::of(TestKind::Shape, p)));
        if self.is_about_outcomes() && (old.cut_off > 0 || new.cut_off > 0) {
            let [before, after] = [old, new].map(|group| indicator(group.cut_off, group.trials));
            self.test_share(TestKind::Unfinished, &before, &after);
        }
        self.improvement = Some(Test::of(TestKind::Mean, samples.swapped().worse_mean(0.0)));
    }

    /// Whether the share of games that the samples mark has risen.
    fn test_share(&mut self, kind: TestKind, before: &Histogram, after: &Histogram) {
        let p = higher_mean(before, after, 0.0);
        let p = self
            .pairing
            .as_ref()
            .map_or(p, |pairing| pairing.widened(p));
        self.tests.push(Test::of(kind, p));
    }

    /// Once the p-values are adjusted for a `family` of so many tests.
    pub(super) fn conclude(&mut self, settings: &CheckSettings, family: usize, look: Look) {
        let failed = self.tests.iter().filter(|test| test.p <= settings.alpha);
        self.failed = failed.map(|test| test.kind).collect();
        if let (Some(old), Some(scale)) = (self.old, self.scale) {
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
            let detectable = if self.is_deterministic() {
                settings.margin
            } else {
                power.detectable()
            };
            if let Look::Early { may_clear, .. } = look {
                let ruled_out = settings.detect.filter(|&detect| {
                    self.is_deterministic() || (may_clear && power.rules_out(detect))
                });
                self.is_cleared = ruled_out.is_some();
                self.detectable = ruled_out.map(|detect| detect.min(detectable));
            } else {
                self.detectable = Some(detectable);
                let unmet = settings.detect.filter(|&detect| detectable > detect);
                self.trials_needed = unmet.map(|detect| power.trials_to_detect(detect));
            }
        }

        if self.failed.iter().any(|&kind| kind != TestKind::Exact) {
            self.status = Status::Regressed;
        } else if !self.failed.is_empty() {
            self.status = Status::MissedExact;
        } else if self.trials_needed.is_some() {
            self.status = Status::TooFewTrials;
        } else if self
            .improvement
            .is_some_and(|test| test.p <= settings.alpha)
        {
            self.status = Status::Improved;
        }
    }

    pub fn is_about_outcomes(&self) -> bool {
        self.group.measure_name().is_none()
    }

    pub fn is_deterministic(&self) -> bool {
        // A baseline may be older than a program's declaration that it is deterministic.
        let is_undeclared =
            |old: &Group| old.histogram.is_constant() && old.cell.setup == self.group.cell.setup;
        self.group.is_deterministic
            && self
                .old
                .is_none_or(|old| old.is_deterministic || is_undeclared(old))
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
            let rises = old
                .histogram
                .weighted()
                .map(|(outcome, count)| (outcome.min(cap - outcome), count));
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
        self.status
            .cmp(&other.status)
            .then_with(|| other.severity().total_cmp(&self.severity()))
    }

    fn severity(&self) -> f64 {
        match self.status {
            Status::TooFewTrials => self.detectable.unwrap_or(0.0),
            _ => self.worsening().map_or(0.0, |worsening| worsening.value),
        }
    }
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
