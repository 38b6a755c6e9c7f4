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
    /// None, since each setting of a search stands for itself.
    None,
}

/// A cell's place in the plan.
pub struct FailureWatch {
    place: usize,
    /// Of the cells that fall together with it.
    first_failure: Arc<AtomicUsize>,
}

impl FailureWatch {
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

/// What the cells that fall together share: two names, and the fingerprints of their programs.
type Kind<'a> = ([&'a str; 2], Vec<&'a str>);

fn programs_of(cell: &PlannedCell) -> Vec<&str> {
    Vec::from_iter(cell.programs().map(|program| program.fingerprint.as_str()))
}

/// Hands out a watch for each cell in turn.
pub struct FailureWatches<'a> {
    failure_scope: FailureScope,
    next_place: usize,
    first_failures: HashMap<Kind<'a>, Arc<AtomicUsize>>,
}

impl<'a> FailureWatches<'a> {
    pub fn new(failure_scope: FailureScope) -> Self {
        Self {
            failure_scope,
            next_place: 0,
            first_failures: HashMap::new(),
        }
    }

    pub fn next(&mut self, cell: &'a PlannedCell) -> FailureWatch {
        let setup = cell.setup();
        let kind: Kind = match self.failure_scope {
            FailureScope::All | FailureScope::None => Kind::default(),
            // A strategy must not fall with its opponent.
            FailureScope::Strategy if cell.study.game.about().terms.is_for_two() => {
                let opponent = rival::name_of(setup.params.value(rival::KEY));
                (
                    [&setup.strategy, opponent.unwrap_or_default()],
                    programs_of(cell),
                )
            }
            FailureScope::Strategy => ([&setup.game, &setup.strategy], programs_of(cell)),
            FailureScope::Label => ([cell.study_id(), &cell.label], Vec::new()),
        };
        if matches!(self.failure_scope, FailureScope::None) {
            self.first_failures.clear();
        }
        let none_yet = || Arc::new(AtomicUsize::new(usize::MAX));
        let first_failure = self.first_failures.entry(kind).or_insert_with(none_yet);
        self.next_place += 1;
        FailureWatch {
            place: self.next_place - 1,
            first_failure: Arc::clone(first_failure),
        }
    }
}
