//! How a plan is to be played.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::slice::Shard;
use super::workspace::Workspace;

#[derive(Clone)]
pub struct RunOptions<'a> {
    pub threads: usize,
    pub shard: Option<Shard>,
    /// Where finished work is saved and found again.
    pub saving_in: Option<&'a Workspace>,
    pub reuse: Reuse,
    /// Whether a strategy that fails is only disqualified.
    pub keeps_going: bool,
    /// Whether built-in cells too keep the sums by which the gate pairs games. Users' code always does.
    pub in_spans: bool,
    /// Once set, the run saves its work and returns as soon as the games in hand are over.
    pub stop: Arc<AtomicBool>,
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

/// Which saved work may be used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reuse {
    Nothing,
    /// Only the saved work of built-in games and strategies. A user's code may read what nobody watches.
    BuiltIn,
    /// The user vouches that no code, and nothing that it reads, has changed.
    All,
    /// The saved work of built-in games and strategies, and all that was saved in this attempt.
    Attempt(Attempt),
}

/// A run of users' code from its first game on, however often it is resumed. Later ones are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attempt(u64);

impl Attempt {
    pub fn after(earlier: Self) -> Self {
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
        Self(now.max(earlier.0.saturating_add(1)))
    }
}

/// What a run tells its caller while it goes.
pub enum Event<'a> {
    Progress(Progress),
    Note(&'a str),
    Warning(&'a str),
}

pub struct Progress {
    pub activity: &'static str,
    pub done: usize,
    pub total: usize,
    pub time_left: Option<TimeLeft>,
}

#[derive(Clone, Copy)]
pub struct TimeLeft {
    /// Whole ones, and at least 1.
    pub seconds: f64,
    /// Of the time that all the work takes.
    pub share_done: f64,
}

impl Default for RunOptions<'_> {
    /// All of the plan, on one thread, in silence, with nothing saved.
    fn default() -> Self {
        Self {
            threads: 1,
            shard: None,
            saving_in: None,
            reuse: Reuse::BuiltIn,
            keeps_going: false,
            in_spans: false,
            stop: Arc::default(),
            on_event: &|_| (),
        }
    }
}

impl RunOptions<'_> {
    pub(super) fn tell(&self, event: Event) {
        (self.on_event)(event);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
