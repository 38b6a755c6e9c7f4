//! Every setting that has been tried, with its games.

use std::collections::HashMap;

use super::meter::Meter;
use crate::experiment::{PlannedCell, Tuning};
use crate::game::params::Params;
use crate::game::{Tally, Variable};
use crate::run::{Order, RunError, Session};
use crate::stats::BLOCKS;

pub struct Candidate {
    /// A position for each hyperparameter.
    pub place: Vec<f64>,
    pub cell: PlannedCell,
    /// The games by which it was judged.
    pub searched: Tally,
    /// Those of them that it played in a paired race, where all meet the same trials.
    pub raced: Tally,
    /// Later trials, which had no part in any choice.
    pub fresh: Tally,
    /// Its share of wrong answers, where the game knows that. Rare ones escape a small sample.
    pub exact_errors: Option<f64>,
}

impl Candidate {
    /// Whether more games would only repeat the one that it has.
    pub fn is_known_exactly(&self) -> bool {
        self.searched.games() > 0 && self.cell.matchup.is_deterministic()
    }

    fn tally_of(&mut self, stage: Stage) -> &mut Tally {
        match stage {
            Stage::Search | Stage::PairedRace => &mut self.searched,
            Stage::Review => &mut self.fresh,
        }
    }
}

fn exact_errors(cell: &PlannedCell) -> Option<f64> {
    let measures = &cell.study.game.about().terms.measures;
    let errors = measures.iter().position(|measure| measure.is_error)?;
    cell.matchup.exact_mean(Variable::Measure(errors))
}

#[derive(Clone, Copy)]
enum Stage {
    Search,
    PairedRace,
    Review,
}

/// More games for the candidate with that index.
#[derive(Clone, Copy)]
pub struct Entry {
    pub candidate: usize,
    pub games: u64,
}

pub struct Population<'a, 's> {
    pub tuning: &'a Tuning,
    pub candidates: Vec<Candidate>,
    pub session: &'a mut Session<'s>,
    /// All games so far.
    pub spent: u64,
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

    /// The index of the candidate at a snapped place. `None` if the game refuses that setting.
    pub fn enter(&mut self, place: &[f64]) -> Option<usize> {
        let cell = self.tuning.cell(place).ok()?;
        let next = self.candidates.len();
        let index = *self.indices.entry(cell.swept.clone()).or_insert(next);
        if index == next {
            self.candidates.push(Candidate {
                exact_errors: exact_errors(&cell),
                cell,
                place: place.into(),
                searched: Tally::default(),
                raced: Tally::default(),
                fresh: Tally::default(),
            });
        }
        Some(index)
    }

    pub fn is_paired(&self) -> bool {
        self.tuning.study.stored.paired
    }

    pub fn play(&mut self, entries: &[Entry]) -> Result<(), RunError> {
        self.play_in(Stage::Search, entries)
    }

    /// No other games of the search may follow.
    pub fn race_in_pairs(&mut self, entries: &[Entry]) -> Result<(), RunError> {
        self.play_in(Stage::PairedRace, entries)
    }

    /// Only after the search.
    pub fn play_fresh(&mut self, entries: &[Entry]) -> Result<(), RunError> {
        self.play_in(Stage::Review, entries)
    }

    /// Paired candidates share their trials, so each stage begins beyond all that the earlier ones
    /// can have reached.
    fn next_trial(&self, candidate: &Candidate, stage: Stage) -> u64 {
        let stride = self.tuning.budget.next_multiple_of(BLOCKS);
        match stage {
            Stage::Review if self.is_paired() => 2 * stride + candidate.fresh.games(),
            Stage::PairedRace => stride + candidate.raced.games(),
            Stage::Search | Stage::Review => candidate.searched.games() + candidate.fresh.games(),
        }
    }

    /// No candidate may be entered twice.
    fn play_in(&mut self, stage: Stage, entries: &[Entry]) -> Result<(), RunError> {
        let mut entries = entries.to_vec();
        for entry in &mut entries {
            let candidate = &mut self.candidates[entry.candidate];
            if candidate.cell.matchup.is_deterministic() {
                entry.games = u64::from(candidate.tally_of(stage).games() == 0);
            }
        }
        entries.retain(|entry| entry.games > 0);

        let mut orders = Vec::new();
        for entry in &entries {
            let candidate = &self.candidates[entry.candidate];
            let first = self.next_trial(candidate, stage);
            orders.push(Order {
                cell: &candidate.cell,
                trials: first..first + entry.games,
            });
        }
        let games = entries.iter().map(|entry| entry.games).sum();
        self.meter.begin_round(games);
        let tallies = self.session.play(&orders)?;
        for (entry, tally) in entries.iter().zip(tallies) {
            let candidate = &mut self.candidates[entry.candidate];
            candidate.tally_of(stage).add(&tally);
            if matches!(stage, Stage::PairedRace) {
                candidate.raced.add(&tally);
            }
        }
        self.spent += games;
        Ok(())
    }
}
