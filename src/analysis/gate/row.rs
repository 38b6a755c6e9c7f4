//! One cell at the gate.

use std::collections::BTreeSet;

use super::Scope;
use crate::analysis::Group;
use crate::game::params::spelled;
use crate::results::CheckSettings;
use crate::stats::significance::{detectable_rise, fatter_tail, higher_mean};
use crate::stats::{Estimate, Histogram, Moments};
use crate::support::text::rounded;

/// From the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    Regressed,
    MissedExact,
    Missing,
    TooFewTrials,
    Improved,
    New,
    Ok,
}

impl Status {
    pub fn fails(self) -> bool {
        self <= Self::Missing
    }

    pub fn word(self) -> &'static str {
        [
            "regressed",
            "missed-exact",
            "missing",
            "too-few-trials",
            "improved",
            "new",
            "ok",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    /// `mean`, `shape`, `unfinished` or `exact`.
    pub name: &'static str,
    /// After Holm's adjustment, once the gate is built.
    pub p: f64,
    /// A comparison without randomness: `p` is 0 or 1, and it takes no share of alpha.
    pub is_certain: bool,
}

impl Test {
    fn of(name: &'static str, p: f64) -> Self {
        Self {
            name,
            p,
            is_certain: false,
        }
    }

    fn certain(name: &'static str, fails: bool) -> Self {
        Self {
            name,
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
    /// The names of the tests that failed.
    pub failed: Vec<&'static str>,
    /// The smallest shift caught with 90% power, as a share of the mean; infinite if there is none.
    pub detectable: Option<f64>,
    pub trials_needed: Option<u64>,
}

impl<'a> Row<'a> {
    pub(super) fn missing(old: &'a Group<'a>) -> Self {
        let (tests, failed) = (Vec::new(), Vec::new());
        Self {
            group: old,
            old: Some(old),
            new: None,
            status: Status::Missing,
            tests,
            improvement: None,
            failed,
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
            // Cutting games off earlier lowers their mean, and improves nothing.
            if new.unfinished > 0 && new.histogram.max() < old.histogram.max() {
                row.improvement = None;
            }
        }
        if scope == Scope::Everything
            && let Some(mean) = new.cell.exact_mean
        {
            row.tests.extend(match new.is_deterministic {
                true => Some(Test::certain(
                    "exact",
                    (new.moments.mean - mean).abs() > 1e-9,
                )),
                false => new.misses_exact().map(|p| Test::of("exact", p)),
            });
        }
        row
    }

    fn compare(&mut self, old: &Group, new: &Group, margin: f64) {
        self.status = Status::Ok;
        if self.is_deterministic() {
            let (before, after) = (old.moments.mean, new.moments.mean);
            self.tests.push(Test::certain(
                "mean",
                after > before * (1.0 + margin) + 1e-9,
            ));
            self.tests.push(Test::certain(
                "unfinished",
                new.unfinished > 0 && old.unfinished == 0,
            ));
            self.improvement = Some(Test::certain("mean", after < before - 1e-9));
            return;
        }
        self.tests.push(Test::of(
            "mean",
            higher_mean(&old.histogram, &new.histogram, margin),
        ));
        self.tests.push(Test::of(
            "shape",
            fatter_tail(&old.histogram, &new.histogram, margin),
        ));
        if old.unfinished > 0 || new.unfinished > 0 {
            let coin = |group: &Group| {
                Histogram::from_iter([(0, group.trials - group.unfinished), (1, group.unfinished)])
            };
            self.tests.push(Test::of(
                "unfinished",
                higher_mean(&coin(old), &coin(new), 0.0),
            ));
        }
        self.improvement = Some(Test::of(
            "mean",
            higher_mean(&new.histogram, &old.histogram, 0.0),
        ));
    }

    pub(super) fn conclude(&mut self, settings: &CheckSettings, family: usize) {
        self.failed = self
            .tests
            .iter()
            .filter(|test| test.p <= settings.alpha)
            .map(|test| test.name)
            .collect();
        if let Some((old, new)) = self
            .old
            .zip(self.new)
            .filter(|(old, _)| old.moments.mean > 0.0)
        {
            // Holm asks the most of the smallest p, which is what a lone regression would be.
            let level = settings.alpha / family.max(1) as f64;
            let caught = |before: &Moments, after: &Moments| {
                settings.margin + detectable_rise(before, after, level) / before.mean
            };
            let (old, new) = (
                old.moments.steadied_by(&new.moments),
                new.moments.steadied_by(&old.moments),
            );
            let detectable = if self.is_deterministic() {
                settings.margin
            } else {
                caught(&old, &new)
            };
            self.detectable = Some(detectable);
            self.trials_needed =
                settings
                    .detect
                    .filter(|&detect| detectable > detect)
                    .map(|detect| {
                        // A tenth to spare, since the next sample's variance will not be this one's.
                        let counts = std::iter::successors(Some(10.0), |count| {
                            (*count < 1e15).then(|| rounded(count * 1.06, 2))
                        });
                        let is_enough = |&count: &f64| {
                            caught(&old.resized(count), &new.resized(count)) <= detect
                        };
                        rounded(1.1 * counts.clone().find(is_enough).unwrap_or(1e15), 2) as u64
                    });
        }
        self.status = match () {
            () if self.failed.iter().any(|name| *name != "exact") => Status::Regressed,
            () if !self.failed.is_empty() => Status::MissedExact,
            () if self.trials_needed.is_some() => Status::TooFewTrials,
            () if self
                .improvement
                .is_some_and(|test| test.p <= settings.alpha) =>
            {
                Status::Improved
            }
            () => self.status,
        };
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

    /// Whether games that took twice as long might pass.
    pub fn could_miss_a_doubling(&self) -> bool {
        let Some((old, detectable)) = self.old.zip(self.detectable) else {
            return false;
        };
        // Where games already reach the cap, it hides the rest of the rise.
        let cap = if old.unfinished > 0 {
            old.histogram.max()
        } else {
            u64::MAX
        };
        let rises = old
            .histogram
            .pairs()
            .iter()
            .map(|&(outcome, count)| (outcome.min(cap - outcome) as f64, count as f64));
        !self.status.fails() && detectable >= Moments::of(rises).mean / old.moments.mean
    }

    /// The change of the mean, as a share of the old one.
    pub fn change(&self) -> Option<Estimate> {
        let (old, new) = self
            .old
            .zip(self.new)
            .filter(|(old, _)| old.moments.mean > 0.0)?;
        Some(Estimate::sum([
            (1.0 / old.moments.mean, new.capped_mean),
            (-1.0 / old.moments.mean, old.capped_mean),
        ]))
    }

    pub(super) fn severity(&self) -> f64 {
        match self.status {
            Status::TooFewTrials => self.detectable.unwrap_or(0.0),
            _ => self.change().map_or(0.0, |change| change.value),
        }
    }

    /// Each as `beta: 10 -> 1`.
    pub fn changed_parameters(&self) -> Vec<String> {
        let Some((old, new)) = self
            .old
            .zip(self.new)
            .map(|(old, new)| (&old.cell.setup, &new.cell.setup))
        else {
            return Vec::new();
        };
        let names = [
            ("game", &old.game, &new.game),
            ("strategy", &old.strategy, &new.strategy),
        ];
        let renamed = names
            .into_iter()
            .filter(|(_, old, new)| old != new)
            .map(|(what, old, new)| format!("{what}: {old} -> {new}"));
        let keys: BTreeSet<_> = old
            .params
            .0
            .keys()
            .filter(|key| new.params.0.contains_key(*key))
            .collect();
        let changed = keys
            .into_iter()
            .map(|key| (key, old.params.value(key), new.params.value(key)))
            .filter(|(_, before, after)| {
                before != after && old.lists.in_full(before) != new.lists.in_full(after)
            });
        renamed
            .chain(
                changed
                    .map(|(key, old, new)| format!("{key}: {} -> {}", spelled(old), spelled(new))),
            )
            .collect()
    }

    /// Why it has its status, and what else a reader should know.
    pub fn notes(&self) -> Vec<String> {
        let reason = |name: &&str| match *name {
            "mean" => "higher mean",
            "shape" => "fatter tail",
            "unfinished" => "more unfinished games",
            _ => "misses the exact value",
        };
        let mut notes: Vec<String> = self.failed.iter().map(|name| reason(name).into()).collect();
        notes.extend((self.status == Status::Missing).then(|| "only in the baseline".into()));
        notes.extend(
            self.trials_needed
                .map(|trials| format!("needs {trials} trials")),
        );
        notes.extend(
            self.could_miss_a_doubling()
                .then(|| "could miss a doubling".into()),
        );
        notes.extend(
            self.is_deterministic()
                .then(|| "deterministic, compared exactly".into()),
        );
        notes.extend(
            self.changed_parameters()
                .into_iter()
                .map(|change| format!("changed {change}")),
        );
        notes
    }
}
