//! One running program: its pipes, its deadline and its end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, ExitStatus};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::clock::{TICK, awake_time};
use super::{Program, StrategyError, family};
use crate::support::sync::lock;
use crate::support::text::{duration, shell_line};

const LONGEST_LINE: u64 = 4096;
const STDERR_KEPT: usize = 4096;
const EXCHANGE_KEPT: usize = 4;
/// How long a program may take to leave by itself.
const GRACE: Duration = Duration::from_millis(500);
/// How long the child of a program that has left without an error may take to answer in its place.
const HANDOVER: Duration = Duration::from_millis(700);

static RUNNING: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

/// Ends every program now. For when guesslab itself must stop.
pub fn kill_all() {
    for shared in lock(&RUNNING).iter().filter_map(Weak::upgrade) {
        shared.kill();
    }
}

/// One worker's programs. Each serves all cells that have its command.
#[derive(Default)]
pub struct Processes {
    running: Vec<Process>,
    /// Mixed into each game's seed. Only a test of determinism sets it.
    pub seed_variation: u64,
}

impl Processes {
    pub(super) fn get(&mut self, program: &Arc<Program>) -> Result<&mut Process, StrategyError> {
        self.running.retain(|process| !process.broken);
        let process = match self
            .running
            .iter()
            .position(|process| process.program == *program)
        {
            Some(at) => self.running.remove(at),
            None => Process::start(program)?,
        };
        // A file with a thousand commands must not keep a thousand programs.
        self.running.truncate(7);
        self.running.insert(0, process);
        Ok(&mut self.running[0])
    }

    /// The time spent on starting programs since the last call.
    pub fn take_start_up(&mut self) -> Duration {
        self.running
            .iter_mut()
            .map(|process| std::mem::take(&mut process.start_up))
            .sum()
    }
}

/// What the watchdog and the stderr reader share with the worker.
struct Shared {
    /// Taken once it has been waited for, after which its id may belong to someone else.
    child: Mutex<Option<Child>>,
    status: OnceLock<ExitStatus>,
    deadline: Mutex<Deadline>,
    stderr: Mutex<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Deadline {
    None,
    /// On the clock of [`awake_time`].
    At(Duration),
    Missed,
}

impl Shared {
    fn kill(&self) -> Option<ExitStatus> {
        let mut running = lock(&self.child);
        if let Some(mut child) = running.take() {
            family::kill(&mut child);
            let _ = self.status.set(child.wait().ok()?);
        }
        self.status.get().copied()
    }

    /// Killing the program is what frees a worker blocked on one of its pipes.
    fn watch(shared: &Weak<Self>) {
        while let Some(shared) = shared.upgrade() {
            let now = awake_time();
            let mut deadline = lock(&shared.deadline);
            if matches!(*deadline, Deadline::At(at) if at < now) {
                *deadline = Deadline::Missed;
                shared.kill();
            }
            drop(deadline);
            drop(shared);
            thread::sleep(TICK);
        }
    }

    fn keep_stderr(&self, mut stderr: impl Read) {
        let mut buffer = [0; 8192];
        while let Ok(read @ 1..) = stderr.read(&mut buffer) {
            let mut kept = lock(&self.stderr);
            kept.extend_from_slice(&buffer[..read]);
            let excess = kept.len().saturating_sub(STDERR_KEPT);
            kept.drain(..excess);
        }
    }
}

/// A program's stdout. It ends with the program, even if a runaway child keeps the pipe open.
struct Answers {
    stdout: ChildStdout,
    shared: Arc<Shared>,
    /// The program was a launcher, such as `setsid`: it has left, and its child goes on answering.
    is_handed_over: bool,
}

impl Read for Answers {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut left_at = None;
        while !family::becomes_readable(&self.stdout) {
            let has_succeeded = match lock(&self.shared.child).as_ref() {
                Some(child) => family::has_succeeded(child),
                None => return Ok(0),
            };
            let is_over = match has_succeeded {
                None => false,
                Some(false) => true,
                Some(true) => {
                    !self.is_handed_over
                        && *left_at.get_or_insert_with(awake_time) + HANDOVER < awake_time()
                }
            };
            // Its last words may have come just before its end.
            if is_over && !family::becomes_readable(&self.stdout) {
                return Ok(0);
            }
        }
        self.is_handed_over |= left_at.is_some();
        self.stdout.read(buffer)
    }
}

pub(super) struct Process {
    program: Arc<Program>,
    shared: Arc<Shared>,
    stdin: Option<ChildStdin>,
    stdout: BufReader<Answers>,
    /// Ends when the program closes its stderr, which is how we see it leave.
    stderr_reader: JoinHandle<()>,
    /// Lines that need no answer wait here for the next one that does.
    unsent: String,
    exchange: VecDeque<String>,
    broken: bool,
    pub has_played: bool,
    /// Until its first `ready`.
    pub start_up: Duration,
}

impl Process {
    fn start(program: &Arc<Program>) -> Result<Self, StrategyError> {
        let cannot_start = |error: io::Error| {
            StrategyError::new(
                format!(
                    "could not be started as `{}`: {error}",
                    shell_line(&program.command)
                ),
                "`command` is a list of words, such as [\"python3\", \"my_guesser.py\"], with paths relative to the experiment file",
            )
        };
        let mut child = family::spawn(program).map_err(cannot_start)?;
        let (stdin, Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(cannot_start(io::ErrorKind::BrokenPipe.into()));
        };
        let shared = Arc::new(Shared {
            child: Mutex::new(Some(child)),
            status: OnceLock::new(),
            deadline: Mutex::new(Deadline::None),
            stderr: Mutex::default(),
        });
        let mut running = lock(&RUNNING);
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&shared));
        let (watched, reading) = (Arc::downgrade(&shared), Arc::clone(&shared));
        thread::spawn(move || Shared::watch(&watched));
        Ok(Self {
            program: Arc::clone(program),
            stdin,
            stdout: BufReader::new(Answers {
                stdout,
                shared: Arc::clone(&shared),
                is_handed_over: false,
            }),
            stderr_reader: thread::spawn(move || reading.keep_stderr(stderr)),
            shared,
            unsent: String::new(),
            exchange: VecDeque::new(),
            broken: false,
            has_played: false,
            start_up: Duration::ZERO,
        })
    }

    pub fn tell(&mut self, line: &str) {
        self.unsent.extend([line, "\n"]);
        self.remember(format!("sent     {line}"));
    }

    pub fn ask(&mut self, line: &str) -> Result<String, StrategyError> {
        self.tell(line);
        let mut answer = Vec::new();
        let outcome = self.within(self.program.timeout, |process| {
            // If the program has gone, what it wrote before is still worth reading.
            let _ = process.send();
            (&mut process.stdout)
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut answer)
        });
        let text = String::from_utf8_lossy(&answer)
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned();
        if !answer.is_empty() {
            self.remember(format!("received {text}"));
        }
        let failure = match outcome {
            None if !self.has_left_by_itself() => StrategyError::new(
                format!(
                    "gave no answer within {}",
                    duration(self.program.timeout.as_secs_f64())
                ),
                "end each answer with a newline and flush it (in Python: print(x, flush=True)); if it needs more time, raise `timeout`",
            ),
            Some(_) if answer.ends_with(b"\n") => return Ok(text),
            Some(_) if answer.len() as u64 == LONGEST_LINE => StrategyError::new(
                format!("flooded its output with a line of more than {LONGEST_LINE} bytes"),
                "write one short line per question, and send anything else to stderr",
            ),
            _ => {
                let status = self
                    .end()
                    .map_or("no status".into(), |status| status.to_string());
                StrategyError::new(
                    format!("ended before it answered ({status})"),
                    "it must answer game after game, until its input ends; if it only starts another program, it must wait for that",
                )
            }
        };
        Err(self.explain(failure))
    }

    /// Ends the program, and adds what it last said to `failure`.
    pub fn explain(&mut self, mut failure: StrategyError) -> StrategyError {
        self.shared.kill();
        self.wait_for_stderr();
        self.broken = true;
        failure.0.exchange = self.exchange.iter().cloned().collect();
        failure.0.stderr = String::from_utf8_lossy(&lock(&self.shared.stderr)).into();
        failure
    }

    /// For a program that the watchdog has ended.
    fn has_left_by_itself(&self) -> bool {
        cfg!(unix)
            && !self.stdout.get_ref().is_handed_over
            && self.shared.kill().is_some_and(|end| end.code().is_some())
    }

    fn send(&mut self) -> io::Result<()> {
        let unsent = std::mem::take(&mut self.unsent);
        self.stdin
            .as_mut()
            .map_or(Ok(()), |stdin| stdin.write_all(unsent.as_bytes()))
    }

    /// `None` if the time ran out.
    fn within<T>(&mut self, limit: Duration, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        *lock(&self.shared.deadline) = Deadline::At(awake_time() + limit);
        let result = work(self);
        (std::mem::replace(&mut *lock(&self.shared.deadline), Deadline::None) != Deadline::Missed)
            .then_some(result)
    }

    fn remember(&mut self, line: String) {
        if self.exchange.len() == EXCHANGE_KEPT {
            self.exchange.pop_front();
        }
        self.exchange.push_back(line);
    }

    fn wait_for_stderr(&self) {
        let deadline = awake_time() + GRACE;
        while !self.stderr_reader.is_finished() && awake_time() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Closes the program's input, lets it leave, and then makes sure.
    fn end(&mut self) -> Option<ExitStatus> {
        self.within(GRACE, Self::send);
        self.stdin = None;
        self.wait_for_stderr();
        self.shared.kill()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
