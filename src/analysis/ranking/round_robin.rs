//! The scores of a study in which every strategy has played every other.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::{Bar, Entry, Ranking};
use crate::analysis::comparison::{WeightedGroups, WeightedSum};
use crate::analysis::group::Group;
use crate::analysis::study::StudyData;
use crate::game::rival;
use crate::results::Statistic;
use crate::stats::{Estimate, ROUNDING};
use crate::support::lists::group_by;

/// An entrant's games against one other. Those from either seat count the same.
#[derive(Clone)]
pub struct Pairing<'a> {
    pub opponent: String,
    pub as_player: &'a Group<'a>,
    /// The games with the entrant as the player, and as the opponent. Entrants that differ only in
    /// their labels play the very same games, whose errors do not cancel, so one group stands for all.
    games: [&'a Group<'a>; 2],
}

/// By rising n. Each has at least two entrants.
pub fn rankings<'a>(study: &'a StudyData<'a>) -> Vec<Ranking<'a>> {
    // Whoever fails is left out altogether, so that all others have met the same opponents.
    let failures = study.failures.iter();
    let disqualified: HashSet<&str> = failures.map(|each| each.disqualified()).collect();
    let is_in = |label: String| !disqualified.contains(label.as_str());
    let is_valid = |group: &&Group| seats(study, group).into_iter().all(is_in);
    let by_setting = group_by(study.groups().filter(is_valid), |group| {
        let mut conditions = study.conditions_of(group);
        conditions.retain(|condition| condition.key != rival::KEY);
        (group.n(), conditions)
    });
    let all = by_setting.values().map(|groups| entries(study, groups));
    let contested = all.filter(|entries| entries.len() > 1);
    let ranking = |entries| Ranking::new(study, entries, Bar::Rivals);
    let mut rankings = Vec::from_iter(contested.map(ranking));
    rankings.sort_by_key(|ranking| ranking.best().group.n());
    rankings
}

fn seats(study: &StudyData, group: &Group) -> [String; 2] {
    [study.player_of(group), study.opponent_of(group)]
}

fn entries<'a>(study: &StudyData, groups: &[&'a Group<'a>]) -> Vec<Entry<'a>> {
    let mut first_of_its_games = HashMap::new();
    let mut by_seats = IndexMap::new();
    for &group in groups {
        let games = (group.cell.setup.digest(0), group.trials);
        let original = *first_of_its_games.entry(games).or_insert(group);
        by_seats.insert(seats(study, group), (group, original));
    }
    let mut by_entrant: IndexMap<&String, Vec<Pairing>> = IndexMap::new();
    for ([player, opponent], &(as_player, own)) in &by_seats {
        if let Some(&(_, mirrored)) = by_seats.get(&[opponent.clone(), player.clone()]) {
            by_entrant.entry(player).or_default().push(Pairing {
                opponent: opponent.clone(),
                as_player,
                games: [own, mirrored],
            });
        }
    }
    let entry = |pairings: Vec<Pairing<'a>>| Entry {
        terms: mean_lead(&pairings),
        pairings: pairings.clone(),
        ..Entry::new(pairings[0].as_player, 0)
    };
    by_entrant.into_values().map(entry).collect()
}

fn mean_lead<'a>(pairings: &[Pairing<'a>]) -> WeightedGroups<'a> {
    let weight = 1.0 / (2 * pairings.len()) as f64;
    let terms = |pairing: &Pairing<'a>| [weight, -weight].into_iter().zip(pairing.games);
    pairings.iter().flat_map(terms).collect()
}

/// With one term for each group, and none for those that cancel.
pub fn merged(terms: WeightedGroups<'_>) -> WeightedGroups<'_> {
    let mut merged = IndexMap::new();
    for (weight, group) in terms {
        merged.entry(group.label()).or_insert((0.0, group)).0 += weight;
    }
    merged.retain(|_, (weight, _)| weight.abs() > ROUNDING);
    merged.into_values().collect()
}

impl<'a> Pairing<'a> {
    pub fn exact_lead(&self) -> Option<Estimate> {
        let [own, others] = self.games.map(Group::stored_exact_mean);
        Some(Estimate::exact((own? - others?) / 2.0))
    }

    pub fn simulated_lead(&self, study: &StudyData) -> Estimate {
        let terms = merged(mean_lead(std::slice::from_ref(self)));
        WeightedSum::of_samples(terms, study.addition()).shown()
    }
}

impl<'a> Ranking<'a> {
    /// In a game for two: the share of an entry's games that are wins, draws or losses.
    pub fn share(&self, entry: &Entry<'a>, result: Statistic) -> Estimate {
        let of_group = |group: &Group, result| match group.summary(result) {
            summary if self.uses_exact_means => summary.shown(),
            summary => summary.sample(),
        };
        if entry.pairings.is_empty() {
            return of_group(entry.group, result);
        }
        let mirrored = match result {
            Statistic::Wins => Statistic::Losses,
            Statistic::Losses => Statistic::Wins,
            other => other,
        };
        let weight = 1.0 / (2 * entry.pairings.len()) as f64;
        let mut weights = IndexMap::new();
        for pairing in &entry.pairings {
            for (group, result) in pairing.games.into_iter().zip([result, mirrored]) {
                let key = (group.label(), result.word());
                weights.entry(key).or_insert((0.0, group, result)).0 += weight;
            }
        }
        let term = |(weight, group, result)| (weight, of_group(group, result));
        let sum = self.study.addition().sum(weights.into_values().map(term));
        // The wider side stands for both, where that fits: a ± reads better than two close ends.
        let reach = (sum.value - sum.low).max(sum.high - sum.value);
        if reach <= sum.value.min(1.0 - sum.value) {
            Estimate::around(sum.value, reach)
        } else {
            sum
        }
    }
}
