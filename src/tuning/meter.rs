//! Turns the progress of single rounds into that of the whole search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::run::{Event, Progress};

pub struct Meter<'a> {
    listener: &'a (dyn Fn(Event) + Sync),
    /// In games.
    total: u64,
    before_this_round: AtomicU64,
    in_this_round: AtomicU64,
    has_warned: AtomicBool,
}

impl<'a> Meter<'a> {
    pub fn new(total: u64, listener: &'a (dyn Fn(Event) + Sync)) -> Self {
        Self {
            listener,
            total,
            before_this_round: 0.into(),
            in_this_round: 0.into(),
            has_warned: false.into(),
        }
    }

    pub fn begin_round(&self, games: u64) {
        let ended = self.in_this_round.swap(games, Relaxed);
        self.before_this_round.fetch_add(ended, Relaxed);
        self.report(0.0);
    }

    pub fn pass_on(&self, event: Event) {
        match event {
            Event::Progress(progress) => {
                if let Some(time_left) = progress.time_left {
                    self.report(time_left.share_done);
                }
            }
            // What is wrong with a script is so for every setting.
            Event::Warning(_) if self.has_warned.swap(true, Relaxed) => {}
            Event::Warning(_) | Event::Note(_) => (self.listener)(event),
        }
    }

    fn report(&self, share_of_round: f64) {
        let in_this_round = share_of_round * self.in_this_round.load(Relaxed) as f64;
        (self.listener)(Event::Progress(Progress {
            activity: "playing the games of the search",
            done: (self.before_this_round.load(Relaxed) + in_this_round as u64) as usize,
            total: self.total as usize,
            time_left: None,
        }));
    }
}
