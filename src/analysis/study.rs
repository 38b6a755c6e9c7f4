//! One study's outcomes, or one of its measures, by label and n.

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
        let of_one_variable = |source: Source<'a>, seconds_of: SecondsOf| Self {
            study,
            source,
            variants: variants(cells, source, seconds_of),
            companions: Vec::new(),
            failures: Vec::new(),
            measures: Vec::new(),
        };
        let mut data = of_one_variable(outcomes, seconds_of);
        data.companions = variants(companions, outcomes, &|_| None);
        for name in &study.measures {
            let source = outcomes.of_measure(name).expect(CHECKED);
            data.measures.push(of_one_variable(source, &|_| None));
        }
        data.measures.retain(|measure| !measure.variants.is_empty());
        data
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
        self.source.is_outcome()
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
        let mut conditions = Vec::new();
        for key in &self.terms().conditions {
            let value = if self.terms().cap.as_ref() == Some(key) {
                group.cell.swept.0.get(key)
            } else {
                Some(group.cell.setup.params.value(key))
            };
            conditions.extend(value.map(|value| Condition { key, value }));
        }
        conditions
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
        let mut largest = self.variants.iter().map(Variant::largest);
        self.source.is_built_in || largest.any(|group| group.n() != 1)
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
        self.variants.iter().find(|each| each.label() == label)
    }

    pub fn heading(&self) -> &'a str {
        let Study { id, title, .. } = self.study;
        if title.is_empty() { id } else { title }
    }
}

fn variants<'a>(
    cells: &[&'a StoredCell],
    source: Source<'a>,
    seconds_of: SecondsOf,
) -> Vec<Variant<'a>> {
    let mut variants = Vec::new();
    for same_label in group_by(cells.iter().copied(), |cell| cell.label.as_str()).into_values() {
        let mut by_size = group_by(same_label, |cell| cell.setup.n);
        by_size.sort_unstable_keys();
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
        let small = self.groups.partition_point(|each| each.n() <= small_enough);
        let fewest = self.groups.len().saturating_sub(FITTED_SIZES);
        &self.groups[small.saturating_sub(1).min(fewest)..]
    }

    /// The logarithm of each fitted size, and the `value` there. `None` if one is lacking.
    fn by_log_size<T>(&self, value: impl Fn(&Group) -> Option<T>) -> Option<(Vec<f64>, Vec<T>)> {
        let point = |group: &Group| Some((libm::log(group.n() as f64), value(group)?));
        self.fitted_sizes().iter().map(point).collect()
    }

    /// The k in `value` ∝ n^k. `None` if a value has no logarithm, or is only a bound.
    pub fn exponent(&self, value: impl Fn(&Group) -> Option<Estimate>) -> Option<Estimate> {
        let (log_sizes, log_values) = self.by_log_size(|group| value(group)?.ln())?;
        let k = fit::slope_of_estimates(&log_sizes, &log_values, Addition::Independent)?;
        // The weights sum to zero only up to rounding.
        if k.value.abs().max(k.half_width()) < 1e-12 {
            return Some(Estimate::exact(0.0));
        }
        k.half_width().is_finite().then_some(k)
    }

    pub fn time_exponent(&self) -> Option<TimeExponent> {
        let fitted = self.fitted_sizes();
        // Two points give a slope, but no idea of its error.
        if fitted.len() <= 2 {
            return None;
        }
        let log_time = |group: &Group| group.seconds_per_game.map(libm::log);
        let (log_sizes, log_times) = self.by_log_size(log_time)?;
        Some(TimeExponent {
            k: fit::slope(&log_sizes, &log_times)?,
            fitted_from: fitted[0].n(),
        })
    }
}
