//! Every setting that has been tried, with its games.

use std::collections::HashMap;

use super::meter::Meter;
use crate::experiment::{PlannedCell, Tuning};
use crate::game::Tally;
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
    /// By the bits of their places.
    indices: HashMap<Vec<u64>, usize>,
    meter: &'a Meter<'a>,
}

pub fn key_of(place: &[f64]) -> Vec<u64> {
    place.iter().map(|position| position.to_bits()).collect()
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
        if let Some(&index) = self.indices.get(&key_of(place)) {
            return Some(index);
        }
        self.candidates.push(Candidate {
            cell: self.tuning.cell(place).ok()?,
            place: place.into(),
            searched: Tally::default(),
            fresh: Tally::default(),
        });
        self.indices
            .insert(key_of(place), self.candidates.len() - 1);
        Some(self.candidates.len() - 1)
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
