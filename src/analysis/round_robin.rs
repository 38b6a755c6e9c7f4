//! The ranking of a study in which every strategy has played every other.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::comparison::{Comparison, ROUNDING, clear_among, simulated_sum};
use super::group::Group;
use super::leaderboard::possible_ranks;
use super::study::StudyData;
use crate::game::rival;
use crate::results::Statistic;
use crate::stats::Estimate;
use crate::support::input::is_same_label;
use crate::support::lists::group_by;
use crate::support::words::Words;

/// At one n, under equal conditions.
pub struct RoundRobin<'a> {
    pub study: &'a StudyData<'a>,
    /// The best first. There are at least two.
    pub entrants: Vec<Entrant<'a>>,
    /// The place of the study's `versus`, or else of the best.
    pub against: usize,
    pub has_its_versus: bool,
    /// Whether exact means stand in for simulated ones where they are known.
    uses_exact_means: bool,
    /// Entrants that differ only in their labels play the very same games, whose errors do not
    /// cancel. For each cell's label, the first group with those games.
    originals: HashMap<&'a str, &'a Group<'a>>,
}

pub struct Entrant<'a> {
    pub label: String,
    /// From 1. Equal means share one.
    pub rank: usize,
    /// One against each of the others.
    pub pairings: Vec<Pairing<'a>>,
    /// Each of those counts the same.
    pub mean: Estimate,
}

/// An entrant's games against one other. Those from either seat count the same.
pub struct Pairing<'a> {
    pub opponent: String,
    pub as_player: &'a Group<'a>,
    pub as_opponent: &'a Group<'a>,
}

type Weighted<'a> = Vec<(f64, &'a Group<'a>)>;

/// By rising n. It is empty for any other study.
pub fn of_study<'a>(study: &'a StudyData<'a>) -> Vec<RoundRobin<'a>> {
    if !study.study.round_robin {
        return Vec::new();
    }
    // Whoever fails is left out altogether, so that all others have met the same field.
    let disqualified: HashSet<&str> = study
        .failures
        .iter()
        .map(|each| each.disqualified())
        .collect();
    let is_valid = |group: &&Group| {
        let labels = [study.player_of(group), study.opponent_of(group)];
        !labels
            .iter()
            .any(|label| disqualified.contains(label.as_str()))
    };
    let by_setting = group_by(study.groups().filter(is_valid), |group| {
        let keys = study
            .terms()
            .conditions
            .iter()
            .filter(|key| *key != rival::KEY);
        (
            group.n(),
            Vec::from_iter(keys.map(|key| group.cell.setup.params.value(key))),
        )
    });
    let mut all = Vec::from_iter(by_setting.into_values().map(|field| rank(study, field)));
    all.retain(|ranking| ranking.entrants.len() > 1);
    all.sort_by_key(|ranking| ranking.sample().n());
    all
}

fn rank<'a>(study: &'a StudyData<'a>, field: Vec<&'a Group<'a>>) -> RoundRobin<'a> {
    let mut ranking = RoundRobin {
        study,
        entrants: Vec::new(),
        against: 0,
        has_its_versus: false,
        // Paired games share their luck, so an exact mean is no fair rival for a simulated one.
        uses_exact_means: !study.study.paired
            || field.iter().all(|group| group.exact_mean().is_some()),
        originals: originals(&field),
    };
    for (label, pairings) in pairings_by_entrant(study, &field) {
        let mut mean = ranking.sum(evenly_weighted(&pairings, 1.0));
        if mean.half_width() == 0.0 && mean.value.abs() < ROUNDING {
            mean = Estimate::exact(0.0);
        }
        ranking.entrants.push(Entrant {
            label,
            rank: 1,
            pairings,
            mean,
        });
    }
    let entrants = &mut ranking.entrants;
    entrants.sort_by(|a, b| b.mean.value.total_cmp(&a.mean.value));
    for place in 1..entrants.len() {
        let before = &entrants[place - 1];
        let is_tied = before.mean.value - entrants[place].mean.value < ROUNDING;
        entrants[place].rank = if is_tied { before.rank } else { place + 1 };
    }
    if let Some(wanted) = &study.study.versus {
        let exactly = entrants.iter().position(|each| each.label == *wanted);
        let loosely = entrants
            .iter()
            .position(|each| is_same_label(&each.label, wanted));
        ranking.against = exactly.or(loosely).unwrap_or(0);
        ranking.has_its_versus = loosely.is_some();
    }
    ranking
}

fn originals<'a>(field: &[&'a Group<'a>]) -> HashMap<&'a str, &'a Group<'a>> {
    let mut first_of_its_games = HashMap::new();
    let mut originals = HashMap::new();
    for &group in field {
        let games = (group.cell.setup.digest(0).hex(), group.trials);
        originals.insert(
            group.label(),
            *first_of_its_games.entry(games).or_insert(group),
        );
    }
    originals
}

fn pairings_by_entrant<'a>(
    study: &StudyData,
    field: &[&'a Group<'a>],
) -> IndexMap<String, Vec<Pairing<'a>>> {
    let mut by_seats = IndexMap::new();
    for &group in field {
        by_seats.insert([study.player_of(group), study.opponent_of(group)], group);
    }
    let mut by_entrant: IndexMap<String, Vec<Pairing>> = IndexMap::new();
    for ([player, opponent], &as_player) in &by_seats {
        if let Some(&as_opponent) = by_seats.get(&[opponent.clone(), player.clone()]) {
            by_entrant.entry(player.clone()).or_default().push(Pairing {
                opponent: opponent.clone(),
                as_player,
                as_opponent,
            });
        }
    }
    by_entrant
}

/// For `total` times the mean lead in those pairings.
fn evenly_weighted<'a>(pairings: &[Pairing<'a>], total: f64) -> Weighted<'a> {
    let weight = total / (2 * pairings.len()) as f64;
    let mut terms = Vec::new();
    for pairing in pairings {
        terms.extend([(weight, pairing.as_player), (-weight, pairing.as_opponent)]);
    }
    terms
}

/// What that result is for the other side.
fn mirrored(result: Statistic) -> Statistic {
    match result {
        Statistic::Wins => Statistic::Losses,
        Statistic::Losses => Statistic::Wins,
        other => other,
    }
}

impl Pairing<'_> {
    pub fn exact_lead(&self) -> Option<Estimate> {
        let [own, others] = [self.as_player.exact_mean()?, self.as_opponent.exact_mean()?];
        Some(Estimate::exact((own.value - others.value) / 2.0))
    }
}

impl<'a> RoundRobin<'a> {
    /// It stands for the n and the conditions of all.
    pub fn sample(&self) -> &'a Group<'a> {
        self.entrants[0].pairings[0].as_player
    }

    /// The mean of the entrant at `place`, less that of [`RoundRobin::against`].
    pub fn difference(&self, place: usize) -> Estimate {
        if place == self.against {
            return Estimate::exact(0.0);
        }
        self.sum(self.terms_of_gap(place, self.against))
    }

    /// For each entrant, the ranks that it might have after endlessly many games.
    pub fn possible_ranks(&self) -> Vec<RangeInclusive<usize>> {
        let ranks = Vec::from_iter(self.entrants.iter().map(|entrant| entrant.rank));
        possible_ranks(&ranks, |ahead, behind| self.cautious_gap(ahead, behind))
    }

    /// The best, and those that are not shown to be worse.
    pub fn leaders(&self) -> Vec<&Entrant<'a>> {
        let is_clear = clear_among(self.entrants.len());
        let mut leaders = vec![&self.entrants[0]];
        for (place, entrant) in self.entrants.iter().enumerate().skip(1) {
            if !is_clear(self.cautious_gap(0, place)) {
                leaders.push(entrant);
            }
        }
        leaders
    }

    /// With any swept condition, which sets it apart from the same strategy in another ranking.
    pub fn full_label(&self, place: usize) -> String {
        self.entrants[place].pairings[0]
            .as_player
            .cell
            .label_without(&[rival::KEY])
    }

    fn cautious_gap(&self, ahead: usize, behind: usize) -> Estimate {
        let terms = self.merged(self.terms_of_gap(ahead, behind));
        Comparison::of(&terms, self.study.addition()).cautious
    }

    /// Of both seats.
    pub fn simulated_lead(&self, pairing: &Pairing<'a>) -> Estimate {
        let terms = self.merged(evenly_weighted(std::slice::from_ref(pairing), 1.0));
        self.as_simulated(&terms)
    }

    fn as_simulated(&self, terms: &Weighted<'a>) -> Estimate {
        let sum = simulated_sum(terms, self.study.addition());
        if sum.half_width() > 0.0 && sum.half_width().is_finite() {
            return sum;
        }
        // One game, or a few that agree, must not pass for exact.
        let alone = terms
            .iter()
            .map(|&(weight, group)| (weight, group.simulated_mean()));
        self.study.addition().sum(alone)
    }

    /// The share of an entrant's games that are wins, draws or losses.
    pub fn share(&self, entrant: &Entrant<'a>, result: Statistic) -> Estimate {
        let weight = 1.0 / (2 * entrant.pairings.len()) as f64;
        let mut weights = IndexMap::new();
        for pairing in &entrant.pairings {
            for (group, result) in [
                (pairing.as_player, result),
                (pairing.as_opponent, mirrored(result)),
            ] {
                let original = self.originals[group.label()];
                let key = (original.label(), result.word());
                weights.entry(key).or_insert((0.0, original, result)).0 += weight;
            }
        }
        let mut terms = Vec::new();
        for (weight, group, result) in weights.into_values() {
            let exact = group.exact(result).filter(|_| self.uses_exact_means);
            terms.push((weight, exact.unwrap_or_else(|| group.simulated(result))));
        }
        let sum = self.study.addition().sum(terms);
        // The wider side stands for both, where that fits: a ± reads better than two close ends.
        let reach = (sum.value - sum.low).max(sum.high - sum.value);
        if reach <= sum.value.min(1.0 - sum.value) {
            Estimate::between(sum.value, sum.value - reach, sum.value + reach)
        } else {
            sum
        }
    }

    fn terms_of_gap(&self, place: usize, other: usize) -> Weighted<'a> {
        let mut terms = evenly_weighted(&self.entrants[place].pairings, 1.0);
        terms.extend(evenly_weighted(&self.entrants[other].pairings, -1.0));
        terms
    }

    /// With one term for each set of games, and none for those that cancel.
    fn merged(&self, terms: Weighted<'a>) -> Weighted<'a> {
        let mut merged = IndexMap::new();
        for (weight, group) in terms {
            let original = self.originals[group.label()];
            merged.entry(original.label()).or_insert((0.0, original)).0 += weight;
        }
        merged.retain(|_, (weight, _)| weight.abs() > ROUNDING);
        merged.into_values().collect()
    }

    fn sum(&self, terms: Weighted<'a>) -> Estimate {
        let terms = self.merged(terms);
        if !self.uses_exact_means {
            return self.as_simulated(&terms);
        }
        Estimate::sum(
            terms
                .iter()
                .map(|&(weight, group)| (weight, group.mean_to_quote())),
        )
    }
}
