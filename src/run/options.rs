//! How a plan is to be played.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::slice::Shard;
use super::workspace::Workspace;

pub struct RunOptions<'a> {
    pub threads: usize,
    pub shard: Option<Shard>,
    /// Where finished work is saved and found again.
    pub saving_in: Option<&'a Workspace>,
    /// Whether to ignore the work that is saved there.
    pub is_fresh: bool,
    /// Whether a strategy that fails is only disqualified.
    pub keeps_going: bool,
    /// Once set, the run saves its work and returns as soon as the games in hand are over.
    pub stop: Arc<AtomicBool>,
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

/// What a run tells its caller while it goes.
pub enum Event<'a> {
    Progress {
        activity: &'static str,
        done: usize,
        total: usize,
        /// The seconds of work done and still to do, summed over threads, once they are known.
        seconds: Option<(f64, f64)>,
    },
    Note(&'a str),
    Warning(&'a str),
}

impl Default for RunOptions<'_> {
    /// All of the plan, on one thread, in silence, with nothing saved.
    fn default() -> Self {
        Self {
            threads: 1,
            shard: None,
            saving_in: None,
            is_fresh: false,
            keeps_going: false,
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
