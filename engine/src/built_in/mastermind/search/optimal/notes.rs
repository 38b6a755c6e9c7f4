//! What has been proven of each set of candidates. Different guesses often leave the same set.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use super::Number;
use crate::support::sync::lock;

/// Threads seldom want the same one.
const DRAWERS: usize = 64;
/// A full drawer is emptied, which costs time, but changes no result. All hold about 500 MB.
const MOST_IN_A_DRAWER: usize = 60_000;

/// Of the smallest total for some set.
#[derive(Clone, Copy, Default)]
pub struct Known {
    pub at_least: u32,
    pub is_exact: bool,
    /// Whether the bound has been raised by a look at every guess.
    pub is_scanned: bool,
}

impl Known {
    pub fn at_least(at_least: u32) -> Self {
        Self {
            at_least,
            ..Self::default()
        }
    }

    pub fn scanned(at_least: u32, is_exact: bool) -> Self {
        Self {
            at_least,
            is_exact,
            is_scanned: true,
        }
    }

    pub fn exactly(total: u32) -> Self {
        Self::scanned(total, true)
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            at_least: self.at_least.max(other.at_least),
            is_exact: self.is_exact || other.is_exact,
            is_scanned: self.is_scanned || other.is_scanned,
        }
    }
}

/// The keys are whole sets, so no two can be mistaken for each other.
type Drawer = HashMap<Box<[Number]>, Known>;

pub struct Notes(Vec<Mutex<Drawer>>);

impl Notes {
    pub fn new() -> Self {
        Self((0..DRAWERS).map(|_| Mutex::default()).collect())
    }

    fn drawer(&self, set: &[Number]) -> MutexGuard<'_, Drawer> {
        let sum: usize = set.iter().map(|&number| usize::from(number)).sum();
        lock(&self.0[sum % DRAWERS])
    }

    pub fn get(&self, set: &[Number]) -> Known {
        self.drawer(set).get(set).copied().unwrap_or_default()
    }

    pub fn add(&self, set: &[Number], known: Known) {
        let mut drawer = self.drawer(set);
        if drawer.len() >= MOST_IN_A_DRAWER {
            drawer.clear();
        }
        let noted = drawer.entry(set.into()).or_default();
        *noted = noted.and(known);
    }
}
