//! Every setting that has been tried, with its games.

use std::collections::HashMap;

use super::meter::Meter;
use crate::experiment::{PlannedCell, Tuning};
use crate::game::Tally;
use crate::game::params::Params;
use crate::run::{Order, RunError, Session};

pub struct Candidate {
    /// A position for each knob.
    pub place: Vec<f64>,
    pub cell: PlannedCell,
    /// The games by which it was judged.
    pub searched: Tally,
    /// Later trials, which had no part in any choice.
    pub fresh: Tally,
}

impl Candidate {
    /// Whether more games would only repeat the one that it has.
    pub fn is_known_exactly(&self) -> bool {
        self.searched.games() > 0 && self.cell.matchup.is_deterministic()
    }
}

/// More games for the candidate with that index.
#[derive(Clone, Copy)]
pub struct Entry {
    pub candidate: usize,
    pub games: u64,
}

pub struct Field<'a, 's> {
    pub tuning: &'a Tuning,
    pub candidates: Vec<Candidate>,
    pub session: &'a mut Session<'s>,
    /// All games so far.
    pub spent: u64,
    /// By their values, since two candidates with the same ones would play the same games.
    indices: HashMap<Params, usize>,
    meter: &'a Meter<'a>,
}

impl<'a, 's> Field<'a, 's> {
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
                cell,
                place: place.into(),
                searched: Tally::default(),
                fresh: Tally::default(),
            });
        }
        Some(index)
    }

    pub fn play(&mut self, entries: &[Entry]) -> Result<(), RunError> {
        self.play_into(entries, |candidate| &mut candidate.searched)
    }

    /// Only after the search.
    pub fn play_fresh(&mut self, entries: &[Entry]) -> Result<(), RunError> {
        self.play_into(entries, |candidate| &mut candidate.fresh)
    }

    /// No candidate may be entered twice.
    fn play_into(
        &mut self,
        entries: &[Entry],
        tally_of: fn(&mut Candidate) -> &mut Tally,
    ) -> Result<(), RunError> {
        let mut entries = entries.to_vec();
        for entry in &mut entries {
            let candidate = &mut self.candidates[entry.candidate];
            if candidate.cell.matchup.is_deterministic() {
                entry.games = u64::from(tally_of(candidate).games() == 0);
            }
        }
        entries.retain(|entry| entry.games > 0);

        let mut orders = Vec::new();
        for entry in &entries {
            let candidate = &self.candidates[entry.candidate];
            let first = candidate.searched.games() + candidate.fresh.games();
            orders.push(Order {
                cell: &candidate.cell,
                trials: first..first + entry.games,
            });
        }
        let games = entries.iter().map(|entry| entry.games).sum();
        self.meter.begin_round(games);
        let tallies = self.session.play(&orders)?;
        for (entry, tally) in entries.iter().zip(tallies) {
            tally_of(&mut self.candidates[entry.candidate]).add(&tally);
        }
        self.spent += games;
        Ok(())
    }
}
