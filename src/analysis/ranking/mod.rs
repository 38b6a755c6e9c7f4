//! The order of the strategies at one n, under equal conditions. Every finding, table and figure that
//! puts strategies in order takes it from here.

#[cfg(test)]
mod calibration;
mod reliability;
mod round_robin;

use std::collections::HashMap;
use std::ops::RangeInclusive;

pub use self::reliability::Bar;
pub use self::round_robin::Pairing;
use super::comparison::{Gap, WeightedGroups, WeightedSum, prefers_exact_means};
use super::group::Group;
use super::study::StudyData;
use crate::game::rival;
use crate::stats::Estimate;
use crate::support::input::is_same_label;

/// Among more strategies, each is compared only with the best, and with the best exact one.
pub const MOST_COMPARED: usize = 300;

/// Across rankings, an entry is compared with at most so many of those ahead of it.
const MOST_AHEAD: usize = 20;

#[derive(Clone)]
pub struct Ranking<'a> {
    pub study: &'a StudyData<'a>,
    /// The best first. Never empty.
    pub entries: Vec<Entry<'a>>,
    /// The label of the sweep, if only its settings are ranked.
    pub sweep: Option<&'a str>,
    /// What the first tier of reliability has cleared.
    pub bar: Bar,
    uses_exact_means: bool,
}

#[derive(Clone)]
pub struct Entry<'a> {
    /// Its games; in a round robin, its first ones as the player.
    pub group: &'a Group<'a>,
    /// In a round robin, one against each of the others.
    pub pairings: Vec<Pairing<'a>>,
    /// The score as a weighted sum of means. Outside a round robin, that is the group's mean alone.
    terms: WeightedGroups<'a>,
    pub score: Estimate,
    /// From 1. Equal scores share one.
    pub rank: usize,
    /// Of reliability, from 0.
    tier: usize,
}

/// What the games say of an entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// No other is shown to be better.
    Leading,
    /// Student's test puts it behind the best, but a game that was not seen could change that.
    Trailing {
        /// Whether nothing limits such a game, so that no number of games like these would settle it.
        lacks_a_limit: bool,
    },
    Behind,
    /// Its mean is only a bound, and does not put it behind.
    Unfinished,
    /// It is behind the first tier of reliability.
    LessReliable,
}

impl<'a> Entry<'a> {
    fn new(group: &'a Group<'a>, tier: usize) -> Self {
        Self {
            group,
            pairings: Vec::new(),
            terms: vec![(1.0, group)],
            score: group.capped_mean(),
            rank: 1,
            tier,
        }
    }

    /// With any swept condition, which sets it apart from the same strategy in another ranking.
    pub fn label(&self) -> String {
        if self.pairings.is_empty() {
            self.group.label().into()
        } else {
            self.group.cell.label_without(&[rival::KEY])
        }
    }

    /// A mean with unfinished games is only a bound, and cannot win.
    fn class(&self) -> (usize, bool) {
        (self.tier, self.group.unfinished > 0)
    }
}

impl<'a> Ranking<'a> {
    /// By rising n.
    pub fn all(study: &'a StudyData<'a>) -> Vec<Self> {
        if study.study.round_robin {
            return round_robin::rankings(study);
        }
        let rivals = study.rivals(study.groups()).into_iter();
        rivals.map(|groups| Self::among(study, groups)).collect()
    }

    /// `None` unless `groups` play at one n under equal conditions, and their quantity is ranked.
    pub fn of_rivals(
        study: &'a StudyData<'a>,
        groups: impl IntoIterator<Item = &'a Group<'a>>,
    ) -> Option<Self> {
        let [rivals] = study.rivals(groups).try_into().ok()?;
        study.is_ranked().then(|| Self::among(study, rivals))
    }

    /// `groups` play at one n under equal conditions.
    pub(super) fn among(study: &'a StudyData<'a>, groups: Vec<&'a Group<'a>>) -> Self {
        let (tiers, bar) = reliability::tiers(groups, study);
        let mut entries = Vec::new();
        for (tier, groups) in tiers.into_iter().enumerate() {
            entries.extend(groups.into_iter().map(|group| Entry::new(group, tier)));
        }
        Self::new(study, entries, bar)
    }

    fn new(study: &'a StudyData<'a>, entries: Vec<Entry<'a>>, bar: Bar) -> Self {
        let terms = entries.iter().flat_map(|entry| &entry.terms);
        let groups = terms.map(|term| term.1);
        let mut ranking = Self {
            study,
            uses_exact_means: prefers_exact_means(groups, study.addition()),
            entries,
            sweep: None,
            bar,
        };
        ranking.sort();
        // Pairs are no better evidence where their luck is seen to turn two exact means round.
        if !ranking.uses_exact_means && ranking.contradicts_exact_means() {
            ranking.uses_exact_means = true;
            ranking.sort();
        }
        ranking
    }

    fn sort(&mut self) {
        for place in 0..self.entries.len() {
            self.entries[place].score = self.score_of(&self.entries[place]);
        }
        let direction = self.study.measure().better;
        let cost = |entry: &Entry| direction.cost(entry.score.value) + 0.0;
        self.entries
            .sort_by(|a, b| a.class().cmp(&b.class()).then(cost(a).total_cmp(&cost(b))));
        for place in 0..self.entries.len() {
            let entry = &self.entries[place];
            let is_tied = |before: &&Entry<'a>| {
                let noise = |entry: &Entry<'a>| self.sum(entry.terms.clone()).noise();
                before.class() == entry.class()
                    && cost(entry) - cost(before) <= noise(before) + noise(entry)
            };
            let before = self.entries[..place].last().filter(is_tied);
            self.entries[place].rank = before.map_or(place + 1, |before| before.rank);
        }
    }

    fn score_of(&self, entry: &Entry<'a>) -> Estimate {
        match entry.terms[..] {
            [(1.0, group)] if self.uses_exact_means => group.mean().shown(),
            [(1.0, group)] => group.mean().sample(),
            _ => {
                let sum = self.sum(entry.terms.clone());
                let score = sum.shown();
                let is_zero = score.half_width() == 0.0 && score.value.abs() <= sum.noise();
                if is_zero { Estimate::exact(0.0) } else { score }
            }
        }
    }

    fn contradicts_exact_means(&self) -> bool {
        let is_exact =
            |entry: &&Entry| entry.pairings.is_empty() && entry.group.stored_exact_mean().is_some();
        let exact = Vec::from_iter(self.entries.iter().filter(is_exact));
        exact.windows(2).any(|pair| {
            pair[0].class() == pair[1].class()
                && Gap::between(pair[1].group, pair[0].group, self.study.addition()).is_clear(2)
        })
    }

    fn sum(&self, terms: WeightedGroups<'a>) -> WeightedSum<'a> {
        let terms = round_robin::merged(terms);
        WeightedSum::with(terms, self.study.addition(), self.uses_exact_means)
    }

    /// The two entries' scores, each with its weight.
    fn sum_of(&self, weighted: [(f64, usize); 2]) -> WeightedSum<'a> {
        let terms = weighted.into_iter().flat_map(|(factor, place)| {
            let own = self.entries[place].terms.iter();
            own.map(move |&(weight, group)| (factor * weight, group))
        });
        self.sum(terms.collect())
    }

    fn gap(&self, ahead: usize, behind: usize) -> Gap<'a> {
        let values = [ahead, behind].map(|place| self.entries[place].score.value);
        let sum = |of_ahead, of_behind| self.sum_of([(of_ahead, ahead), (of_behind, behind)]);
        Gap::new(self.study.measure().better, values, sum)
    }

    pub fn best(&self) -> &Entry<'a> {
        &self.entries[0]
    }

    /// By how much the entry at `place` is worse than the best.
    pub fn behind_the_best(&self, place: usize) -> Estimate {
        self.gap(0, place).estimate(WeightedSum::shown)
    }

    /// The score at `place`, less that at `reference`.
    pub fn difference(&self, place: usize, reference: usize) -> Estimate {
        self.sum_of([(1.0, place), (-1.0, reference)]).shown()
    }

    /// The place of the study's `versus`. `None` if it does not play here, or was disqualified.
    pub fn versus(&self) -> Option<usize> {
        let wanted = self.study.study.versus.as_ref()?;
        let find = |is_wanted: fn(&str, &str) -> bool| {
            self.entries.iter().position(|entry| {
                is_wanted(&self.study.player_of(entry.group), wanted)
                    || is_wanted(&entry.label(), wanted)
            })
        };
        find(|label, wanted| label == wanted).or_else(|| find(is_same_label))
    }

    fn is_surely_behind(&self, behind: usize, ahead: usize) -> bool {
        self.entries[ahead].rank < self.entries[behind].rank
            && self.entries[ahead].tier == self.entries[behind].tier
            && self.gap(ahead, behind).is_clear(self.rivals())
    }

    /// Whether the entry at `place` is behind another, surely or but for an unseen game. Looking for that in
    /// so many `rankings` needs a wider interval than looking in one.
    pub fn is_beaten(&self, place: usize, rankings: usize) -> bool {
        let entry = &self.entries[place];
        let strategies = 1 + self.rivals().saturating_sub(1) * rankings;
        let beats = |ahead: usize| {
            let gap = self.gap(ahead, place);
            gap.is_clear(strategies)
                || (ahead == 0 && entry.group.unfinished == 0 && gap.is_likely(strategies))
        };
        entry.tier > 0 || (0..entry.rank - 1).take(MOST_AHEAD).any(beats)
    }

    /// The size of the first tier.
    fn rivals(&self) -> usize {
        self.entries.partition_point(|entry| entry.tier == 0)
    }

    /// One for each entry.
    pub fn standings(&self) -> Vec<Standing> {
        let is_exact = |entry: &Entry| entry.score.half_width() == 0.0;
        let compared = match self.entries.len() {
            count @ ..=MOST_COMPARED => Vec::from_iter(0..count),
            _ => vec![0, self.entries.iter().position(is_exact).unwrap_or(0)],
        };
        // Among many equals, the luckiest would often seem to beat the unluckiest. So some difference must
        // stand an allowance for all pairs.
        let rivals = self.rivals();
        let is_beaten = |place| self.is_beaten(place, rivals.div_ceil(2));
        let differ = (1..rivals).rev().any(is_beaten);
        let standing = |place: usize| {
            let entry = &self.entries[place];
            if entry.tier > 0 {
                return Standing::LessReliable;
            }
            if !differ && entry.group.unfinished == 0 {
                return Standing::Leading;
            }
            let is_behind = |&ahead: &usize| self.is_surely_behind(place, ahead);
            if compared.iter().any(is_behind) {
                return Standing::Behind;
            }
            if entry.group.unfinished > 0 {
                return Standing::Unfinished;
            }
            let gap = self.gap(0, place);
            if entry.rank > 1 && gap.is_likely(rivals) {
                let lacks_a_limit = gap.estimate(WeightedSum::conservative).low.is_infinite();
                return Standing::Trailing { lacks_a_limit };
            }
            Standing::Leading
        };
        (0..self.entries.len()).map(standing).collect()
    }

    /// Whether the scores of these leaders are known to be equal, and not merely too close to tell.
    pub fn is_a_tie(leaders: &[&Entry]) -> bool {
        let is_exact = |(_, group): &(f64, &Group)| group.mean().decisive().half_width() == 0.0;
        let is_tied = |entry: &&Entry| entry.rank == 1 && entry.terms.iter().all(is_exact);
        leaders.iter().all(is_tied)
    }

    /// Whether the entry at `place` is behind the first tier of reliability.
    pub fn is_less_reliable(&self, place: usize) -> bool {
        self.entries[place].tier > 0
    }

    /// For each entry, the ranks that it might have after endlessly many games. `None` if there are
    /// too many to compare each with each, or if reliability counts first.
    pub fn possible_ranks(&self) -> Option<Vec<RangeInclusive<usize>>> {
        let count = self.entries.len();
        if count > MOST_COMPARED || self.study.has_errors() {
            return None;
        }
        let (mut best, mut worst) = (vec![1; count], vec![count; count]);
        for behind in 0..count {
            for ahead in 0..behind {
                let is_level = self.entries[ahead].rank == self.entries[behind].rank;
                let gap = || self.gap(ahead, behind).estimate(WeightedSum::conservative);
                if self.is_surely_behind(behind, ahead) {
                    best[behind] += 1;
                    worst[ahead] -= 1;
                } else if is_level && gap().half_width() == 0.0 {
                    // An exact tie pushes neither down.
                    worst[ahead] -= 1;
                    worst[behind] -= 1;
                }
            }
        }
        let range = |place: usize| best[place]..=worst[place].max(self.entries[place].rank);
        Some((0..count).map(range).collect())
    }
}

/// Each group's place among its rivals, from 0, for choosing and ordering what is shown of a study.
pub struct Places<'a>(HashMap<(&'a str, u64), usize>);

impl<'a> Places<'a> {
    /// Only `groups` are ranked. In a round robin, those with one opponent are rivals.
    pub fn among(
        study: &'a StudyData<'a>,
        groups: impl IntoIterator<Item = &'a Group<'a>>,
    ) -> Self {
        let mut places = HashMap::new();
        for mut rivals in study.rivals(groups) {
            if study.is_ranked() && rivals.len() > 1 {
                let entries = Ranking::among(study, rivals).entries;
                rivals = entries.iter().map(|entry| entry.group).collect();
            }
            for (place, group) in rivals.into_iter().enumerate() {
                places.insert((group.label(), group.n()), place);
            }
        }
        Self(places)
    }

    pub fn of(&self, group: &Group<'a>) -> usize {
        self.0[&(group.label(), group.n())]
    }
}
