//! Runs a command that plays no game, such as a build.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;

use super::GRACE;
use super::pipes::StderrTail;
use super::watchdog::WatchedChild;
use crate::programs::clock::TICK;
use crate::programs::definition::Program;
use crate::programs::family::{self, Family, State};

/// Waits for it without a time limit. The error says how it ended, and what it last wrote.
pub fn run_to_its_end(program: &Program, stop: Arc<AtomicBool>) -> Result<(), String> {
    let not_started = |error: io::Error| format!("could not be started: {error}");
    let mut family = Family::spawn(program).map_err(not_started)?;
    let child = &mut family.child;
    child.stdin = None;
    let stdout = child.stdout.take().map(StderrTail::new);
    let stderr = child.stderr.take().map(StderrTail::new);
    let tails: Vec<_> = Result::from_iter(stdout.into_iter().chain(stderr)).map_err(not_started)?;
    let child = WatchedChild::new(family, stop).map_err(not_started)?;
    while matches!(child.state(), Some(State::Running)) {
        thread::sleep(TICK);
    }
    let status = child.kill();
    if status.is_some_and(|status| status.success()) {
        return Ok(());
    }
    tails.iter().for_each(|tail| tail.wait_until_closed(GRACE));
    let ending = status
        .map(|status| format!(" ({})", family::described(status)))
        .unwrap_or_default();
    let output = String::from_iter(tails.iter().map(StderrTail::text));
    Err(format!("failed{ending}\n{output}").trim_end().into())
}
