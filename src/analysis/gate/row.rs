//! One cell's outcome, or one of its measures, at the gate.
//!
//! The tests ask whether a cost has risen. Where higher is better, the cost is minus the value.

use std::cmp::Ordering;

use crate::analysis::group::Group;
use crate::game::Better;
use crate::game::params::spelled;
use crate::results::CheckSettings;
use crate::stats::significance::{detectable_rise, fatter_tail, higher_mean};
use crate::stats::{Estimate, Histogram, Moments, Resolution};
use crate::support::text::rounded;
use crate::support::words::{Words, words};

const ROUNDING: f64 = 1e-9;
/// The search for enough trials runs between these, in steps of this factor.
const FEWEST_TRIALS: f64 = 10.0;
const MOST_TRIALS: f64 = 1e15;
const TRIALS_STEP: f64 = 1.06;
/// The next sample's variance will not be this one's.
const TRIALS_TO_SPARE: f64 = 1.1;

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

fn costs(group: &Group, better: Better, resolution: Resolution) -> Histogram {
    let values = group.histogram.clone().recounted(resolution);
    if better.is_lower() {
        values
    } else {
        values.negated()
    }
}

/// The finer steps would show detail that only one side has.
fn coarser(old: &Group, new: &Group) -> Resolution {
    let [old, new] = [old, new].map(|group| group.histogram.resolution);
    if old > new { old } else { new }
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
        // Cutting games off earlier lowers their mean, and improves nothing.
        if new.unfinished > 0 && new.cell.tally.worst_outcome() < old.cell.tally.worst_outcome() {
            self.improvement = None;
        }
        // Nor is anything won that may have been bought with wrong answers.
        if let (Some(before), Some(after)) = (&old.errors, &new.errors)
            && after.safe_mean().high > before.safe_mean().low + ROUNDING
        {
            self.improvement = None;
        }
    }

    fn compare_exactly(&mut self, old: &Group, new: &Group, margin: f64) {
        let [before, after] = [old, new].map(|group| costs(group, new.better(), coarser(old, new)));
        let worsening = after.moments().mean - before.moments().mean;
        let tolerated = margin * old.moments.mean.abs() + ROUNDING;
        self.tests
            .push(Test::certain(TestKind::Mean, worsening > tolerated));
        if self.is_about_outcomes() {
            self.tests.push(Test::certain(
                TestKind::Unfinished,
                new.cut_off > 0 && old.cut_off == 0,
            ));
        }
        self.improvement = Some(Test::certain(TestKind::Mean, worsening < -ROUNDING));
    }

    fn compare_samples(&mut self, old: &Group, new: &Group, margin: f64) {
        let before = costs(old, new.better(), coarser(old, new));
        let after = costs(new, new.better(), coarser(old, new));
        self.tests.push(Test::of(
            TestKind::Mean,
            higher_mean(&before, &after, margin),
        ));
        // A share has no shape apart from its mean.
        if !new.measure().is_error {
            let p = fatter_tail(&before, &after, margin);
            self.tests.push(Test::of(TestKind::Shape, p));
        }
        if self.is_about_outcomes() && (old.cut_off > 0 || new.cut_off > 0) {
            let p = higher_mean(&old.cut_off_or_not(), &new.cut_off_or_not(), 0.0);
            self.tests.push(Test::of(TestKind::Unfinished, p));
        }
        self.improvement = Some(Test::of(TestKind::Mean, higher_mean(&after, &before, 0.0)));
    }

    /// Once the p-values are adjusted for a `family` of so many tests.
    pub(super) fn conclude(&mut self, settings: &CheckSettings, family: usize) {
        let failed = self.tests.iter().filter(|test| test.p <= settings.alpha);
        self.failed = failed.map(|test| test.kind).collect();
        if let (Some(old), Some(scale)) = (self.old, self.scale) {
            let power = Power {
                old: old.moments.steadied_by(&self.group.moments),
                new: self.group.moments.steadied_by(&old.moments),
                scale,
                margin: settings.margin,
                // Holm asks the most of the smallest p, which is what a lone regression would be.
                level: settings.alpha / family.max(1) as f64,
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

    fn cost_factor(&self) -> f64 {
        self.group.better().cost_factor() as f64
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
            let cap = old.histogram.max() as f64;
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
            (weight, self.new?.capped_mean),
            (-weight, self.old?.capped_mean),
        ]))
    }

    /// The same, but positive where it is for the worse.
    pub fn worsening(&self) -> Option<Estimate> {
        Some(self.change()?.times(self.cost_factor()))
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
        if old.better() != new.better() {
            let [before, after] = [old, new].map(|group| group.better().word());
            changes.push(format!("better: {before} -> {after}"));
        }
        if !self.is_about_outcomes() {
            return changes;
        }
        let [before, after] = [old, new].map(|group| group.histogram.resolution.step());
        if before != after {
            changes.push(format!("resolution: {before} -> {after}"));
        }
        let old = &old.cell.setup;
        let new = &new.cell.setup;
        if old.game != new.game {
            changes.push(format!("game: {} -> {}", old.game, new.game));
        }
        if old.strategy != new.strategy {
            changes.push(format!("strategy: {} -> {}", old.strategy, new.strategy));
        }
        for (key, before) in &old.params.0 {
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
        let error = (group.moments.mean - group.stored_exact_mean()?).abs();
        Some(Test::certain(TestKind::Exact, error > ROUNDING))
    } else {
        Some(Test::of(TestKind::Exact, group.misses_exact()?))
    }
}

/// What the test of the mean can find.
struct Power {
    old: Moments,
    new: Moments,
    scale: f64,
    margin: f64,
    level: f64,
}

impl Power {
    fn detectable(&self) -> f64 {
        self.margin + detectable_rise(&self.old, &self.new, self.level) / self.scale
    }

    /// On each side.
    fn trials_to_detect(&self, share: f64) -> u64 {
        let mut trials = FEWEST_TRIALS;
        while trials < MOST_TRIALS {
            let resized = Self {
                old: self.old.resized(trials),
                new: self.new.resized(trials),
                ..*self
            };
            if resized.detectable() <= share {
                break;
            }
            trials = rounded(trials * TRIALS_STEP, 2);
        }
        rounded(TRIALS_TO_SPARE * trials, 2) as u64
    }
}
