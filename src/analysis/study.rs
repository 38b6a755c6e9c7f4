//! One study's outcomes, or one of its measures, by label and n.

use std::collections::BTreeMap;

use serde_json::Value;

use super::group::{Group, Source};
use crate::game::params::spelled;
use crate::game::{AnyGame, Direction, Measure, Opponent, Registry, Terms, Variable, rival};
use crate::per_game::NamedSetup;
use crate::results::{Failure, StoredCell, Study};
use crate::stats::{Addition, Estimate, fit};
use crate::support::lists::group_by;

/// Growth is fitted over this many sizes, or as many more as it takes to span this factor.
const FITTED_SIZES: usize = 4;
const FITTED_SPAN: u64 = 4;

type SecondsOf<'s> = &'s dyn Fn(&StoredCell) -> Option<f64>;

pub struct StudyData<'a> {
    pub study: &'a Study,
    source: Source<'a>,
    pub variants: Vec<Variant<'a>>,
    pub companions: Vec<Variant<'a>>,
    /// Its labels that were disqualified.
    pub failures: Vec<&'a Failure>,
    /// The same study once more for each of its measures, so that whatever can be said or drawn
    /// of outcomes can be of them too.
    pub measures: Vec<StudyData<'a>>,
}

/// All that has one label, by rising n. Never empty.
pub struct Variant<'a> {
    pub groups: Vec<Group<'a>>,
}

/// A key of the game, with its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Condition<'a> {
    pub key: &'a str,
    pub value: &'a Value,
}

/// The k in "time per game ∝ n^k".
pub struct TimeExponent {
    pub k: Estimate,
    pub fitted_from: u64,
}

impl<'a> StudyData<'a> {
    pub(super) fn new(
        study: &'a Study,
        cells: &[&'a StoredCell],
        companions: &[&'a StoredCell],
        registry: &'a Registry,
        seconds_of: SecondsOf,
    ) -> Self {
        const CHECKED: &str = "games and measures are checked when results are read";
        let outcomes = Source {
            terms: study.terms(registry).expect(CHECKED),
            game: study.built_in_game(registry),
            is_built_in: study.has_a_built_in_game(),
            variable: Variable::Outcome,
        };
        let mut data = Self::of_one_variable(study, outcomes, cells, seconds_of);
        data.companions = variants(companions, outcomes, &|_| None);
        for name in &study.measures {
            let variable = Variable::Measure(outcomes.terms.find_measure(name).expect(CHECKED));
            data.measures.push(Self::of_one_variable(
                study,
                Source {
                    variable,
                    ..outcomes
                },
                cells,
                &|_| None,
            ));
        }
        data.measures.retain(|measure| !measure.variants.is_empty());
        data
    }

    fn of_one_variable(
        study: &'a Study,
        source: Source<'a>,
        cells: &[&'a StoredCell],
        seconds_of: SecondsOf,
    ) -> Self {
        let variants = variants(cells, source, seconds_of);
        Self {
            study,
            source,
            variants,
            companions: Vec::new(),
            failures: Vec::new(),
            measures: Vec::new(),
        }
    }

    pub fn terms(&self) -> &'a Terms {
        self.source.terms
    }

    /// What its numbers count: the outcome or a measure.
    pub fn measure(&self) -> &'a Measure {
        self.source.measure()
    }

    /// Whether its numbers are the outcomes of a game for two.
    pub fn is_lead(&self) -> bool {
        self.source.is_lead()
    }

    pub fn is_about_outcomes(&self) -> bool {
        self.source.variable == Variable::Outcome
    }

    /// Whether these are outcomes that must be weighed against wrong answers.
    pub fn has_errors(&self) -> bool {
        self.is_about_outcomes() && self.terms().error_measure().is_some()
    }

    /// `None` for a game that is not built in, of which only the results are known.
    pub fn game(&self) -> Option<&'a dyn AnyGame> {
        self.source.game
    }

    pub fn opponent(&self) -> Option<&'a Opponent> {
        self.game()?.about().opponent.as_ref()
    }

    /// The label of the strategy that plays in `group`, without the game's own keys.
    pub fn player_of(&self, group: &Group) -> String {
        group.cell.label_without(&self.terms().conditions)
    }

    /// The value of one of the game's own keys, as a reader knows it.
    pub fn condition_of(&self, group: &Group, key: &str) -> String {
        let as_swept = group.cell.swept.0.get(key);
        match &self.study.opponent {
            Some(label) if key == rival::KEY => label.clone(),
            _ => spelled(as_swept.unwrap_or(group.cell.setup.params.value(key))),
        }
    }

    /// In a game for two.
    pub fn opponent_of(&self, group: &Group) -> String {
        self.condition_of(group, rival::KEY)
    }

    /// How the errors of different strategies at one n add up, where their blocks do not tell.
    pub fn addition(&self) -> Addition {
        if self.study.paired {
            Addition::WorstCase
        } else {
            Addition::Independent
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.variants.iter().flat_map(|variant| &variant.groups)
    }

    /// Splits `groups` into those that meet at one n under equal conditions, by rising n.
    pub fn rivals(
        &self,
        groups: impl IntoIterator<Item = &'a Group<'a>>,
    ) -> Vec<Vec<&'a Group<'a>>> {
        let by_setting = group_by(groups, |group| (group.n(), self.conditions_of(group)));
        let mut all = Vec::from_iter(by_setting.into_values());
        all.sort_by_key(|rivals| rivals[0].n());
        all
    }

    /// A cap that is not swept is left out, since it may be another number at each n.
    pub fn conditions_of(&self, group: &Group<'a>) -> Vec<Condition<'a>> {
        let (terms, cell) = (self.terms(), group.cell);
        let counts =
            |key: &&String| terms.cap.as_ref() != Some(key) || cell.swept.0.contains_key(*key);
        let condition = |key: &'a String| match cell.swept.0.get(key) {
            Some(value) if terms.cap.as_ref() == Some(key) => Condition { key, value },
            _ => Condition {
                key,
                value: cell.setup.params.value(key),
            },
        };
        terms
            .conditions
            .iter()
            .filter(counts)
            .map(condition)
            .collect()
    }

    /// Those of `group` that a reader must be told of.
    pub fn conditions_to_tell(&self, group: &Group<'a>) -> Vec<Condition<'a>> {
        let mut conditions = self.conditions_of(group);
        // Of a game that is not built in, the defaults are not known.
        let params = self.game().map_or(&[][..], |game| &game.about().params);
        conditions.retain(|&Condition { key, value }| {
            group.cell.swept.0.contains_key(key)
                // A lead means nothing without its opponent.
                || (self.is_lead() && key == rival::KEY)
                || params.iter().any(|param| param.name == key && param.default != *value)
        });
        conditions
    }

    /// False for a simulation that has no use for n.
    pub fn has_a_size(&self) -> bool {
        self.source.is_built_in
            || self
                .variants
                .iter()
                .any(|variant| variant.largest().n() != 1)
    }

    /// A measure is not ranked unless it is known which way is better.
    pub fn is_ranked(&self) -> bool {
        self.is_about_outcomes() || self.measure().better != Direction::Unstated
    }

    pub fn measure_groups(&self) -> impl Iterator<Item = &Group<'a>> {
        self.measures.iter().flat_map(Self::groups)
    }

    pub fn of_measure(&self, name: &str) -> Option<&Self> {
        let mut measures = self.measures.iter();
        measures.find(|data| data.measure().name == name)
    }

    pub fn setups(&self) -> Vec<NamedSetup<'a>> {
        let named = |group: &Group<'a>| NamedSetup {
            setup: &group.cell.setup,
            label: group.label(),
            seed: group.cell.seed,
        };
        self.groups().map(named).collect()
    }

    pub fn variant(&self, label: &str) -> Option<&Variant<'a>> {
        self.variants
            .iter()
            .find(|variant| variant.label() == label)
    }

    pub fn heading(&self) -> &'a str {
        if self.study.title.is_empty() {
            &self.study.id
        } else {
            &self.study.title
        }
    }
}

fn variants<'a>(
    cells: &[&'a StoredCell],
    source: Source<'a>,
    seconds_of: SecondsOf,
) -> Vec<Variant<'a>> {
    let mut variants = Vec::new();
    for same_label in group_by(cells.iter().copied(), |cell| cell.label.as_str()).into_values() {
        let mut by_size = BTreeMap::<u64, Vec<_>>::new();
        for cell in same_label {
            by_size.entry(cell.setup.n).or_default().push(cell);
        }
        let mut groups = Vec::with_capacity(by_size.len());
        for seeds in by_size.values() {
            let seconds = seeds.iter().map(|cell| seconds_of(cell)).sum();
            groups.extend(Group::new(seeds, source, seconds));
        }
        variants.extend((!groups.is_empty()).then_some(Variant { groups }));
    }
    variants
}

impl<'a> Variant<'a> {
    pub fn label(&self) -> &'a str {
        self.smallest().label()
    }

    pub fn smallest(&self) -> &Group<'a> {
        &self.groups[0]
    }

    pub fn largest(&self) -> &Group<'a> {
        &self.groups[self.groups.len() - 1]
    }

    pub fn at(&self, n: u64) -> Option<&Group<'a>> {
        let index = self.groups.binary_search_by_key(&n, Group::n).ok()?;
        Some(&self.groups[index])
    }

    /// The largest ones.
    pub fn fitted_sizes(&self) -> &[Group<'a>] {
        let small_enough = self.largest().n() / FITTED_SPAN;
        let spanning = self
            .groups
            .partition_point(|group| group.n() <= small_enough)
            .saturating_sub(1);
        &self.groups[spanning.min(self.groups.len().saturating_sub(FITTED_SIZES))..]
    }

    /// The k in `value` ∝ n^k. `None` if a value has no logarithm, or is only a bound.
    pub fn exponent(&self, value: impl Fn(&Group) -> Option<Estimate>) -> Option<Estimate> {
        let mut log_sizes = Vec::new();
        let mut log_values = Vec::new();
        for group in self.fitted_sizes() {
            log_sizes.push(libm::log(group.n() as f64));
            log_values.push(value(group)?.ln()?);
        }
        let k = fit::slope_of_estimates(&log_sizes, &log_values, Addition::Independent)?;
        // The weights sum to zero only up to rounding.
        let k = if k.value.abs().max(k.half_width()) < 1e-12 {
            Estimate::exact(0.0)
        } else {
            k
        };
        k.half_width().is_finite().then_some(k)
    }

    pub fn time_exponent(&self) -> Option<TimeExponent> {
        let fitted = self.fitted_sizes();
        // Two points give a slope, but no idea of its error.
        if fitted.len() <= 2 {
            return None;
        }
        let mut log_sizes = Vec::new();
        let mut log_times = Vec::new();
        for group in fitted {
            log_sizes.push(libm::log(group.n() as f64));
            log_times.push(libm::log(group.seconds_per_game?));
        }
        Some(TimeExponent {
            k: fit::slope(&log_sizes, &log_times)?,
            fitted_from: fitted[0].n(),
        })
    }
}
