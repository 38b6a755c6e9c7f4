//! Every setting that has been tried, with its games.

use std::collections::HashMap;
use std::ops::Range;

use super::meter::Meter;
use crate::experiment::{Hyperparameter, PlannedCell, Tuning};
use crate::game::params::Params;
use crate::game::{Direction, Measure, Tally};
use crate::run::{ExactMeans, Failed, RunError, Session};
use crate::search::{MOST_ROUNDS, Order, Played, Quantity, Sample, Simulator};
use crate::stats::{BLOCKS, Histogram, Moments};

pub struct Candidate {
    /// A position for each hyperparameter.
    pub place: Vec<f64>,
    pub cell: PlannedCell,
    /// The games by which it was judged.
    pub searched: Tally,
    /// Later trials, which had no part in any choice.
    pub fresh: Tally,
    /// Found when it first plays.
    pub exact: ExactMeans,
    /// Why it is out of the running. Only a search that keeps going has such candidates.
    pub failure: Option<Failed>,
}

impl Candidate {
    /// Of the outcome, or of the `measure`, given some of its games.
    pub fn exact_mean(&self, measure: Option<&str>, tally: &Tally) -> Option<f64> {
        let of_the_rules = measure.map_or(self.exact.outcome, |name| {
            self.exact.measures.get(name).copied()
        });
        let is_one_game = self.cell.matchup.is_deterministic();
        of_the_rules.or_else(|| is_one_game.then(|| values(tally, measure).moments().mean))
    }

    /// Whether one game is enough, since all means that the search compares are exact.
    fn is_known_exactly(&self, tuning: &Tuning) -> bool {
        let mut limits = tuning.limits.iter();
        self.cell.matchup.is_deterministic()
            || (self.exact.outcome.is_some()
                && limits.all(|limit| self.exact.measures.contains_key(&limit.measure)))
    }

    fn samples(&self, tuning: &Tuning) -> Vec<Sample> {
        let sample = |measure: Option<&str>| {
            let moments = values(&self.searched, measure).moments();
            let exact = self.exact_mean(measure, &self.searched);
            Sample {
                moments: exact.map_or(moments, |mean| Moments::constant(mean, moments.count)),
                is_exact: exact.is_some(),
            }
        };
        let limited = tuning.limits.iter().map(|limit| Some(&*limit.measure));
        [None].into_iter().chain(limited).map(sample).collect()
    }
}

pub fn values<'t>(tally: &'t Tally, measure: Option<&str>) -> &'t Histogram {
    measure.map_or(&tally.histogram, |name| &tally.measures[name])
}

pub struct Population<'a, 's> {
    pub tuning: &'a Tuning,
    pub candidates: Vec<Candidate>,
    /// All games so far.
    pub spent: u64,
    session: &'a mut Session<'s>,
    /// By their values, since two candidates with the same ones would play the same games.
    indices: HashMap<Params, usize>,
    meter: &'a Meter<'a>,
}

impl<'a, 's> Population<'a, 's> {
    pub fn new(tuning: &'a Tuning, session: &'a mut Session<'s>, meter: &'a Meter<'a>) -> Self {
        Self {
            tuning,
            candidates: Vec::new(),
            session,
            spent: 0,
            indices: HashMap::new(),
            meter,
        }
    }

    /// Brings each of `candidates` up to so many fresh games, or to one if its means are exact.
    pub fn play_fresh(&mut self, candidates: &[usize], games: u64) -> Result<(), RunError> {
        self.find_exact_means(candidates)?;
        let mut goals = Vec::new();
        for &index in candidates {
            let is_exact = self.candidates[index].is_known_exactly(self.tuning);
            goals.push((index, if is_exact { 1 } else { games }));
        }
        self.play_fresh_up_to(&goals)
    }

    /// Each goal is a candidate's index, and a number of games.
    pub fn play_fresh_up_to(&mut self, goals: &[(usize, u64)]) -> Result<(), RunError> {
        // Beyond all trials of the search. Paired blocks start with the first trial.
        let first = (MOST_ROUNDS * self.tuning.budget).next_multiple_of(BLOCKS);
        let mut orders = Vec::new();
        for &(index, games) in goals {
            let own = &self.candidates[index];
            if own.fresh.games() < games && own.failure.is_none() {
                orders.push((index, first + own.fresh.games()..first + games));
            }
        }
        self.play_into(|own| &mut own.fresh, &orders).map(drop)
    }

    fn find_exact_means(&mut self, candidates: &[usize]) -> Result<(), RunError> {
        let has_played = |own: &Candidate| own.searched.games() + own.fresh.games() > 0;
        let mut new = candidates.to_vec();
        new.retain(|&index| !has_played(&self.candidates[index]));
        let cells = Vec::from_iter(new.iter().map(|&index| &self.candidates[index].cell));
        let found = self.session.exact_means(&cells)?;
        for (index, exact) in new.into_iter().zip(found) {
            self.candidates[index].exact = exact;
        }
        Ok(())
    }

    /// Gives the games that each order has taken: all of them, or those up to its failure.
    fn play_into(
        &mut self,
        tally_of: fn(&mut Candidate) -> &mut Tally,
        orders: &[(usize, Range<u64>)],
    ) -> Result<Vec<u64>, RunError> {
        let sizes = orders.iter().map(|(_, trials)| trials.end - trials.start);
        self.meter.begin_round(sizes.sum());
        let mut for_the_session = Vec::new();
        for (index, trials) in orders {
            for_the_session.push((&self.candidates[*index].cell, trials.clone()));
        }
        let mut games = Vec::new();
        for ((index, trials), played) in orders.iter().zip(self.session.play(&for_the_session)?) {
            let candidate = &mut self.candidates[*index];
            match played {
                Ok(tally) => {
                    games.push(tally.games());
                    tally_of(candidate).add(&tally);
                }
                Err(failed) => {
                    let last = failed.error.0.trial.filter(|trial| trials.contains(trial));
                    games.push(last.map_or(1, |last| last + 1 - trials.start));
                    candidate.failure = Some(failed);
                }
            }
        }
        self.spent += games.iter().sum::<u64>();
        Ok(games)
    }
}

impl Simulator for Population<'_, '_> {
    type Axis = Hyperparameter;
    type Error = RunError;

    fn axes(&self) -> &[Hyperparameter] {
        &self.tuning.hyperparameters
    }

    fn quantities(&self) -> Vec<Quantity> {
        let terms = self.tuning.terms();
        let quantity = |measure: &Measure, better, limit| Quantity {
            better,
            best_possible: match better {
                Direction::Lower | Direction::Unstated => measure.least,
                Direction::Higher => measure.most,
                Direction::Target(_) => None,
            },
            limit,
        };
        let mut quantities = vec![quantity(&terms.outcome, terms.outcome.better, None)];
        for limit in &self.tuning.limits {
            let measure = self.tuning.measure_of(limit);
            quantities.push(quantity(measure, Direction::Lower, Some(limit.most)));
        }
        quantities
    }

    fn is_paired(&self) -> bool {
        self.tuning.study.stored.paired
    }

    fn enter(&mut self, place: &[f64]) -> Option<usize> {
        let cell = self.tuning.cell(place).ok()?;
        let next = self.candidates.len();
        let index = *self.indices.entry(cell.swept.clone()).or_insert(next);
        if index == next {
            self.candidates.push(Candidate {
                cell,
                place: place.into(),
                searched: Tally::default(),
                fresh: Tally::default(),
                exact: ExactMeans::default(),
                failure: None,
            });
        }
        Some(index)
    }

    fn play(&mut self, orders: &[Order]) -> Result<Vec<Played>, RunError> {
        self.find_exact_means(&Vec::from_iter(orders.iter().map(|order| order.setting)))?;
        let mut needed = Vec::new();
        for order in orders {
            let mut trials = order.trials.clone();
            if self.candidates[order.setting].is_known_exactly(self.tuning) {
                trials.end = trials.start + 1;
            }
            needed.push((order.setting, trials));
        }
        let games = self.play_into(|candidate| &mut candidate.searched, &needed)?;
        let played = |(order, games): (&Order, u64)| {
            let own = &self.candidates[order.setting];
            let samples = own.failure.is_none().then(|| own.samples(self.tuning));
            let samples = samples.unwrap_or_default();
            Played { games, samples }
        };
        Ok(orders.iter().zip(games).map(played).collect())
    }
}
