//! Reading what a program writes: its answers, and the end of its stderr.

use std::io::{self, Read};
use std::process::ChildStdout;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::watchdog::WatchedChild;
use crate::programs::clock::awake_time;
use crate::programs::family::{self, State};
use crate::support::sync::lock;

/// How long the child of a program that has left without an error may take to answer in its place.
const HANDOVER: Duration = Duration::from_millis(700);
const STDERR_BYTES_KEPT: usize = 16_384;

/// A program's stdout. It ends with the program, even if a runaway child keeps the pipe open.
pub struct Answers {
    stdout: ChildStdout,
    child: Arc<WatchedChild>,
    /// The program was a launcher, such as `setsid`: it has left, and its child goes on answering.
    pub is_handed_over: bool,
}

impl Answers {
    pub fn new(stdout: ChildStdout, child: Arc<WatchedChild>) -> Self {
        Self {
            stdout,
            child,
            is_handed_over: false,
        }
    }
}

impl Read for Answers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut handover_deadline = None;
        while !family::becomes_readable(&self.stdout) {
            let Some(state) = self.child.state() else {
                return Ok(0);
            };
            let is_over = match state {
                State::Running => false,
                State::Failed => true,
                State::Succeeded if self.is_handed_over => false,
                State::Succeeded => {
                    let now = awake_time();
                    let deadline = *handover_deadline.get_or_insert(now + HANDOVER);
                    deadline < now
                }
            };
            // Its last words may have come just before its end.
            if is_over && !family::becomes_readable(&self.stdout) {
                return Ok(0);
            }
        }
        if handover_deadline.is_some() {
            self.is_handed_over = true;
        }
        self.stdout.read(buffer)
    }
}

/// The end of a program's stderr. A thread keeps reading it, since a full pipe would block the
/// program.
pub struct StderrTail {
    kept: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl StderrTail {
    pub fn new(stderr: impl Read + Send + 'static) -> io::Result<Self> {
        let kept = Arc::default();
        let shared = Arc::clone(&kept);
        let reader = thread::Builder::new().spawn(move || keep_tail(stderr, &shared))?;
        Ok(Self { kept, reader })
    }

    pub fn is_closed(&self) -> bool {
        self.reader.is_finished()
    }

    pub fn wait_until_closed(&self, limit: Duration) {
        let deadline = awake_time() + limit;
        while !self.is_closed() && awake_time() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&lock(&self.kept)).replace("\r\n", "\n")
    }
}

fn keep_tail(mut stderr: impl Read, kept: &Mutex<Vec<u8>>) {
    let mut buffer = [0; 8192];
    while let Ok(read @ 1..) = stderr.read(&mut buffer) {
        let mut kept = lock(kept);
        kept.extend_from_slice(&buffer[..read]);
        let excess = kept.len().saturating_sub(STDERR_BYTES_KEPT);
        kept.drain(..excess);
    }
}
