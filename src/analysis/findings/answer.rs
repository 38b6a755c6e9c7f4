//! Who is best in a study, and on what that depends.
//!
//! The answer is about one ranking, which is chosen before its scores are looked at, and so needs no
//! allowance for the others. Those are then searched for an upset, with Bonferroni's allowance.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexSet;

use crate::analysis::group::Group;
use crate::analysis::ranking::{Entry, Ranking, Standing};
use crate::analysis::study::StudyData;
use crate::game::rival;

/// With more leaders than this, nothing is said about the other rankings.
const MOST_LEADERS: usize = 12;
/// Leaders that are level get a second chance of a false winner in the other rankings. It is so many times smaller.
const SECOND_CHANCE: usize = 5;

/// A ranking, with what the games say of each entry.
#[derive(Clone)]
pub struct Table<'a> {
    pub ranking: Ranking<'a>,
    pub standings: Vec<Standing>,
}

pub struct Answer<'a> {
    pub table: Table<'a>,
    pub scope: Scope<'a>,
}

/// What the study's other sizes and conditions add.
pub enum Scope<'a> {
    /// Nothing.
    Here,
    /// The same strategies are ahead of all others everywhere.
    Everywhere(Vec<Factor<'a>>),
    /// None of the leaders is behind another strategy anywhere.
    Unbeaten,
    /// Each leader is beaten somewhere. This ranking has others in front.
    Depends(Vec<Factor<'a>>, Table<'a>),
    /// The strategy has no rival. These are its games at the other end of the study.
    AloneFrom(&'a Group<'a>),
}

/// Something in which rankings differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Factor<'a> {
    Size,
    Condition(&'a str),
}

impl<'a> Table<'a> {
    pub fn new(ranking: Ranking<'a>) -> Self {
        let standings = ranking.standings();
        Self { ranking, standings }
    }

    pub(super) fn answer(self, scope: Scope<'a>) -> Answer<'a> {
        Answer { table: self, scope }
    }

    pub fn with(&self, wanted: Standing) -> Vec<&Entry<'a>> {
        let all = self.ranking.entries.iter().zip(&self.standings);
        all.filter_map(|(entry, &standing)| (standing == wanted).then_some(entry))
            .collect()
    }

    /// The entries that no other is shown to be better than.
    pub fn leaders(&self) -> Vec<&Entry<'a>> {
        self.with(Standing::Leading)
    }

    /// The place of the first entry that is behind the leaders by its score.
    pub fn runner_up(&self) -> Option<usize> {
        let is_behind =
            |standing: &Standing| matches!(standing, Standing::Behind | Standing::Trailing { .. });
        self.standings.iter().position(is_behind)
    }

    /// `None` unless an entry is behind only if no extreme game has gone unseen. It says whether such a
    /// game lacks a limit.
    pub fn doubt(&self) -> Option<bool> {
        let doubt = |standing: &Standing| match *standing {
            Standing::Trailing { lacks_a_limit } => Some(lacks_a_limit),
            _ => None,
        };
        self.standings.iter().filter_map(doubt).max()
    }
}

impl<'a> Answer<'a> {
    pub fn tables(&self) -> impl Iterator<Item = &Table<'a>> {
        let other = match &self.scope {
            Scope::Depends(_, other) => Some(other),
            _ => None,
        };
        [&self.table].into_iter().chain(other)
    }
}

/// `rankings` are of one study, by rising n. `None` if there are none.
pub fn among<'a>(mut rankings: Vec<Ranking<'a>>) -> Option<Answer<'a>> {
    if rankings.iter().any(|ranking| ranking.entries.len() > 1) {
        return Some(Contests::new(rankings).answer());
    }
    let last = rankings.pop()?;
    let (study, own) = (last.study, last.best().group);
    let others = rankings.iter().map(|ranking| ranking.best().group);
    let others = others.filter(|other| study.player_of(other) == study.player_of(own));
    let first = others.min_by_key(|other| differences(other, own, study).len());
    // At n = 1, most games are trivial.
    let first = first.filter(|first| first.n() > 1 || own.n() == 1);
    Some(Table::new(last).answer(first.map_or(Scope::Here, Scope::AloneFrom)))
}

/// Rankings, of which at least one has rivals in it.
struct Contests<'a> {
    rankings: Vec<Ranking<'a>>,
    /// For each ranking, the place of each strategy.
    places: Vec<HashMap<String, usize>>,
    /// How many looks a search of them all counts for.
    looks: usize,
}

impl<'a> Contests<'a> {
    fn new(rankings: Vec<Ranking<'a>>) -> Self {
        let places_in = |ranking: &Ranking| {
            let player = |entry: &Entry| ranking.study.player_of(entry.group);
            ranking.entries.iter().map(player).zip(0..).collect()
        };
        let contests = rankings.iter().filter(|ranking| ranking.entries.len() > 1);
        Self {
            places: rankings.iter().map(places_in).collect(),
            looks: contests.count(),
            rankings,
        }
    }

    fn study(&self) -> &'a StudyData<'a> {
        self.rankings[0].study
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.rankings.len()
    }

    /// Of those with the most strategies, the one at the largest n, and of those the first.
    fn fullest(&self, indices: impl Iterator<Item = usize>) -> Option<usize> {
        indices.max_by_key(|&index| {
            let entries = &self.rankings[index].entries;
            (entries.len(), entries[0].group.n(), Reverse(index))
        })
    }

    fn table(&self, index: usize) -> Table<'a> {
        Table::new(self.rankings[index].clone())
    }

    fn leaders(&self, table: &Table) -> Vec<String> {
        let player = |entry: &Entry| self.study().player_of(entry.group);
        table.leaders().into_iter().map(player).collect()
    }

    /// The rankings in which `player` is beaten, with an allowance for so many `looks`.
    fn defeats(&self, player: &str, looks: usize) -> impl Iterator<Item = usize> {
        self.all().filter(move |&index| {
            let place = self.places[index].get(player);
            place.is_some_and(|&place| self.rankings[index].is_beaten(place, looks))
        })
    }

    fn sure_defeats(&self, player: &str) -> impl Iterator<Item = usize> {
        self.defeats(player, self.looks)
    }

    fn answer(mut self) -> Answer<'a> {
        let mut index = self.fullest(self.all()).expect("there is a contest");
        let mut table = self.table(index);
        let leaders = self.leaders(&table);
        if self.looks == 1 || leaders.is_empty() || leaders.len() > MOST_LEADERS {
            return table.answer(Scope::Here);
        }
        if leaders.len() > 1 {
            self.looks *= SECOND_CHANCE;
        }
        let is_unbeaten = |player: &&String| self.sure_defeats(player).next().is_none();
        let (unbeaten, beaten): (Vec<_>, Vec<_>) = leaders.iter().partition(is_unbeaten);
        if unbeaten.is_empty() {
            return self.upset(index, &leaders);
        }
        // Another ranking may part leaders that this one leaves level.
        if let Some(player) = beaten.first()
            && let Some(parting) = self.fullest(self.sure_defeats(player))
        {
            let other = self.table(parting);
            let fewer = self.leaders(&other);
            if !fewer.is_empty() && fewer.iter().all(|player| unbeaten.contains(&player)) {
                (index, table) = (parting, other);
            }
        }
        let scope = self.scope(&self.leaders(&table), index);
        table.answer(scope)
    }

    fn scope(&self, leaders: &[String], index: usize) -> Scope<'a> {
        let is_beaten = |player: &String| self.defeats(player, 1).next().is_some();
        if leaders.len() > MOST_LEADERS || leaders.iter().any(is_beaten) {
            return Scope::Here;
        }
        // This must hold in every ranking, so it needs no allowance for their number.
        let has_only_those_ahead = |index: usize| {
            let places = &self.places[index];
            let is_settled = |(player, &place): (&String, &usize)| {
                leaders.contains(player) || self.rankings[index].is_beaten(place, 1)
            };
            leaders.iter().all(|player| places.contains_key(player))
                && places.iter().all(is_settled)
        };
        let mut factors = IndexSet::new();
        for (other, places) in self.places.iter().enumerate() {
            if leaders.iter().any(|player| places.contains_key(player)) {
                factors.extend(self.differences(index, other));
            }
        }
        if factors.is_empty() {
            Scope::Here
        } else if self.all().all(has_only_those_ahead) {
            Scope::Everywhere(Vec::from_iter(factors))
        } else {
            Scope::Unbeaten
        }
    }

    /// Each of `leaders`, those of the ranking at `index`, is beaten elsewhere.
    fn upset(&self, mut index: usize, leaders: &[String]) -> Answer<'a> {
        let nearest_defeat = |player: &str, from: usize| {
            let mut defeats = Vec::from_iter(self.sure_defeats(player));
            let distance = |other: &usize| self.differences(from, *other).len();
            let least = defeats.iter().map(distance).min();
            defeats.retain(|other| Some(distance(other)) == least);
            let nearest = self.fullest(defeats.into_iter());
            nearest.expect("each leader is beaten somewhere")
        };
        let mut other = nearest_defeat(&leaders[0], index);
        let winner = self.study().player_of(self.rankings[other].best().group);
        // A winner who has only joined says nothing of what the order depends on.
        if !self.places[index].contains_key(&winner) {
            let table = self.table(other);
            let scope = self.scope(&self.leaders(&table), other);
            return table.answer(scope);
        }
        if leaders.contains(&winner) {
            index = nearest_defeat(&winner, other);
        }
        (index, other) = (index.min(other), index.max(other));
        let [table, second] = [index, other].map(|index| self.table(index));
        if table.leaders().is_empty() || second.leaders().is_empty() {
            return table.answer(Scope::Here);
        }
        table.answer(Scope::Depends(self.differences(index, other), second))
    }

    fn differences(&self, one: usize, other: usize) -> Vec<Factor<'a>> {
        let [one, other] = [one, other].map(|index| self.rankings[index].best().group);
        differences(one, other, self.study())
    }
}

pub fn differences<'a>(
    one: &Group<'a>,
    other: &Group<'a>,
    study: &StudyData<'a>,
) -> Vec<Factor<'a>> {
    let mut factors = Vec::from_iter((one.n() != other.n()).then_some(Factor::Size));
    let [ours, theirs] = [one, other].map(|group| study.conditions_of(group));
    for condition in ours.iter().chain(&theirs) {
        let factor = Factor::Condition(condition.key);
        // In a round robin, each entry's first opponent is another.
        let is_a_seat = study.study.round_robin && condition.key == rival::KEY;
        let is_shared = ours.contains(condition) && theirs.contains(condition);
        if !is_a_seat && !is_shared && !factors.contains(&factor) {
            factors.push(factor);
        }
    }
    factors
}
