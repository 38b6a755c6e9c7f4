//! One cell's outcome, or one of its measures, at the gate.

use std::cmp::Ordering;

use super::power::Power;
use super::worsening::Samples;
use crate::analysis::group::{Group, indicator};
use crate::game::Direction;
use crate::game::params::spelled;
use crate::results::CheckSettings;
use crate::stats::significance::higher_mean;
use crate::stats::{Estimate, Moments, ROUNDING, SOLVER_ERROR};
use crate::support::text::shortest;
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
    scale: Option<f64>,
    /// The smallest worsening caught with 90% power, as a share; infinite if there is none.
    pub detectable: Option<f64>,
    pub trials_needed: Option<u64>,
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
            self.tests.push(Test::of(
                TestKind::Missing,
                higher_mean(&before, &after, 0.0),
            ));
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
        let worsening = Samples::new(old, new).worsening();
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
        let samples = Samples::new(old, new);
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
            self.tests.push(Test::of(
                TestKind::Unfinished,
                higher_mean(&before, &after, 0.0),
            ));
        }
        self.improvement = Some(Test::of(TestKind::Mean, samples.swapped().worse_mean(0.0)));
    }

    /// Once the p-values are adjusted for a `family` of so many tests.
    pub(super) fn conclude(&mut self, settings: &CheckSettings, family: usize) {
        let failed = self.tests.iter().filter(|test| test.p <= settings.alpha);
        self.failed = failed.map(|test| test.kind).collect();
        if let (Some(old), Some(scale)) = (self.old, self.scale) {
            let is_one_sided = matches!(self.group.better(), Direction::Lower | Direction::Higher);
            let sides = if is_one_sided { 1 } else { 2 };
            let power = Power {
                old: old.moments.steadied_by(&self.group.moments),
                new: self.group.moments.steadied_by(&old.moments),
                scale,
                margin: settings.margin,
                // Holm asks the most of the smallest p, which is what a lone regression would be.
                level: settings.alpha / (sides * family.max(1)) as f64,
                are_whole: old.histogram.is_whole(),
            };
            let detectable = if self.is_deterministic() {
                settings.margin
            } else {
                power.detectable()
            };
            self.detectable = Some(detectable);
            if let Some(detect) = settings.detect.filter(|&detect| detectable > detect) {
                self.trials_needed = Some(power.trials_to_detect(detect));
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

    /// The change of the mean, as a share.
    pub fn change(&self) -> Option<Estimate> {
        let weight = 1.0 / self.scale?;
        Some(Estimate::sum([
            (weight, self.new?.capped_mean()),
            (-weight, self.old?.capped_mean()),
        ]))
    }

    /// The change of the mean as a share, positive where it is for the worse.
    pub fn worsening(&self) -> Option<Estimate> {
        let change = self.change()?;
        let [old, new] = [self.old?, self.new?].map(|group| group.moments.mean);
        let worsening = match self.group.better() {
            Direction::Unstated => change.value.abs(),
            direction => (direction.cost(new) - direction.cost(old)) / self.scale?,
        };
        Some(Estimate::sum([
            (1.0, change),
            (1.0, Estimate::exact(worsening - change.value)),
        ]))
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

    /// Each as `beta: 10 -> 1`.
    pub fn changed_parameters(&self) -> Vec<String> {
        let (Some(old), Some(new)) = (self.old, self.new) else {
            return Vec::new();
        };
        let mut changes = Vec::new();
        let [before, after] = [old, new].map(|group| match group.better() {
            Direction::Target(target) => Some(format!("near {}", shortest(target))),
            Direction::Unstated => None,
            direction => Some(direction.word().into()),
        });
        if let Some((before, after)) = before.zip(after).filter(|(before, after)| before != after) {
            changes.push(format!("better: {before} -> {after}"));
        }
        if !self.is_about_outcomes() {
            return changes;
        }
        let old = &old.cell.setup;
        let new = &new.cell.setup;
        if old.game != new.game {
            changes.push(format!("game: {} -> {}", old.game, new.game));
        }
        if old.strategy != new.strategy {
            changes.push(format!("strategy: {} -> {}", old.strategy, new.strategy));
        }
        for (key, before) in old.params.0.iter() {
            if let Some(after) = new.params.0.get(key)
                && before != after
                && old.lists.in_full(before) != new.lists.in_full(after)
            {
                changes.push(format!("{key}: {} -> {}", spelled(before), spelled(after)));
            }
        }
        changes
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
