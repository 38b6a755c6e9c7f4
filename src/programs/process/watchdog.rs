//! Kills a program that is late, or whose run has been stopped.
//!
//! A worker that is blocked on a pipe cannot look at the clock. Killing the program frees it.

use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use crate::programs::clock::{TICK, awake_time};
use crate::programs::family::{Family, State};
use crate::support::sync::lock;

static RUNNING: Mutex<Vec<Weak<WatchedChild>>> = Mutex::new(Vec::new());

/// Ends every program now. For when guesslab itself must stop.
pub fn kill_all() {
    for child in lock(&RUNNING).iter().filter_map(Weak::upgrade) {
        child.kill();
    }
}

/// A program, as the worker shares it with its watchdog thread.
pub struct WatchedChild {
    /// Taken once it has been waited for, after which its id may belong to someone else.
    child: Mutex<Option<Family>>,
    status: OnceLock<ExitStatus>,
    deadline: Mutex<Deadline>,
    stop: Arc<AtomicBool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Deadline {
    None,
    /// On the clock of [`awake_time`].
    At(Duration),
    Missed,
}

impl WatchedChild {
    /// Starts a watchdog, which lasts as long as the result does.
    pub fn new(child: Family, stop: Arc<AtomicBool>) -> io::Result<Arc<Self>> {
        let watched = Arc::new(Self {
            child: Mutex::new(Some(child)),
            status: OnceLock::new(),
            deadline: Mutex::new(Deadline::None),
            stop,
        });
        let mut running = lock(&RUNNING);
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&watched));

        let weak = Arc::downgrade(&watched);
        thread::Builder::new().spawn(move || watch(&weak))?;
        Ok(watched)
    }

    /// Gives the way it ended, which may have been earlier and by itself.
    pub fn kill(&self) -> Option<ExitStatus> {
        let mut running = lock(&self.child);
        if let Some(child) = running.take() {
            let _ = self.status.set(child.kill().ok()?);
        }
        self.status.get().copied()
    }

    /// `None` once it has been killed.
    pub fn state(&self) -> Option<State> {
        lock(&self.child).as_mut().map(Family::state)
    }

    pub fn set_deadline(&self, limit: Duration) {
        *lock(&self.deadline) = Deadline::At(awake_time() + limit);
    }

    /// Gives whether the deadline was met.
    pub fn clear_deadline(&self) -> bool {
        std::mem::replace(&mut *lock(&self.deadline), Deadline::None) != Deadline::Missed
    }

    fn kill_if_due(&self) {
        let now = awake_time();
        let mut deadline = lock(&self.deadline);
        let is_late = matches!(*deadline, Deadline::At(at) if at < now);
        if is_late {
            *deadline = Deadline::Missed;
        }
        // On Windows a read cannot time out, so a child that keeps the pipe open would hide the crash.
        let has_crashed = cfg!(windows) && matches!(self.state(), Some(State::Failed));
        if is_late || has_crashed || self.stop.load(Relaxed) {
            self.kill();
        }
    }
}

impl Drop for WatchedChild {
    fn drop(&mut self) {
        self.kill();
    }
}

fn watch(weak: &Weak<WatchedChild>) {
    while let Some(child) = weak.upgrade() {
        child.kill_if_due();
        drop(child);
        thread::sleep(TICK);
    }
}
