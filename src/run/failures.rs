//! Which cells fall with one that fails, and which failure is told.
//!
//! Only later cells are called off, and only later trials. So the first failure in the order of the
//! plan is always found, whichever thread fails first.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::experiment::PlannedCell;
use crate::game::rival;

/// Which later cells are called off.
#[derive(Clone, Copy)]
pub enum FailureScope {
    /// Where nothing is saved, playing on would be for nothing.
    All,
    /// Those of the same strategy or program, which would fail one by one.
    Strategy,
    /// Those with the same label in the same study, since all others are to be reported.
    Label,
}

/// A cell's place in the plan.
pub struct FailureWatch<'a> {
    pub cell: &'a PlannedCell,
    place: usize,
    /// Of the cells that fall together with it.
    first_failure: Arc<AtomicUsize>,
}

impl FailureWatch<'_> {
    pub fn fail(&self) {
        self.first_failure.fetch_min(self.place, Relaxed);
    }

    pub fn is_called_off(&self) -> bool {
        self.first_failure.load(Relaxed) < self.place
    }

    /// Its place, if it is the first failure of its kind.
    pub fn place_if_first(&self) -> Option<usize> {
        (self.first_failure.load(Relaxed) == self.place).then_some(self.place)
    }
}

impl FailureScope {
    /// A watch for each cell in turn.
    pub fn watch<'a>(
        self,
        cells: impl IntoIterator<Item = &'a PlannedCell>,
    ) -> impl Iterator<Item = FailureWatch<'a>> {
        let mut first_failures = HashMap::new();
        cells.into_iter().enumerate().map(move |(place, cell)| {
            let none_yet = || Arc::new(AtomicUsize::new(usize::MAX));
            let shared = first_failures.entry(self.kind(cell));
            FailureWatch {
                cell,
                place,
                first_failure: Arc::clone(shared.or_insert_with(none_yet)),
            }
        })
    }

    /// What the cells that fall together share: two names, and the fingerprints of their programs.
    fn kind(self, cell: &PlannedCell) -> ([&str; 2], Vec<&str>) {
        let setup = cell.setup();
        let programs = cell.programs().map(|program| program.fingerprint.as_str());
        match self {
            Self::All => Default::default(),
            // A strategy must not fall with its opponent.
            Self::Strategy if cell.study.game.about().terms.is_for_two() => {
                let opponent = rival::name_of(setup.params.value(rival::KEY)).unwrap_or_default();
                ([&setup.strategy, opponent], programs.collect())
            }
            Self::Strategy => ([&setup.game, &setup.strategy], programs.collect()),
            Self::Label => ([cell.study_id(), &cell.label], Vec::new()),
        }
    }
}
