//! One running program: questions, answers, and what to say when no answer comes.

mod build;
mod pipes;
mod pool;
mod watchdog;

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ChildStdin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

pub use self::build::run_to_its_end;
use self::pipes::{Answers, StderrTail};
pub use self::pool::{Processes, Seat};
use self::watchdog::WatchedChild;
pub use self::watchdog::kill_all;
use super::clock::awake_time;
use super::definition::Program;
use super::family::{self, Family, State};
use super::participant::Participant;
use super::resources;
use crate::game::program::Protocol;
use crate::game::{PYTHON_FRAME, Side, StrategyError};
use crate::support::rng::StreamKey;
use crate::support::text::{duration, shell_line};

/// For each game that a line answers for.
const LONGEST_LINE: u64 = 4096;
/// Of a line that is kept for error messages.
const LONGEST_REMEMBERED: usize = 300;
const EXCHANGE_LINES_KEPT: usize = 4;
/// How long the last lines may take to get through a pipe.
const GRACE: Duration = Duration::from_millis(500);
/// How long a program may take to leave after its last game, as by writing its own files.
const TIME_TO_LEAVE: Duration = Duration::from_secs(3);

/// In games that count.
#[derive(Default)]
pub struct Age {
    pub games: u64,
    pub checked_at: u64,
}

pub(super) struct Process {
    program: Arc<Program>,
    /// A program that plays itself has a process for each side.
    side: Side,
    child: Arc<WatchedChild>,
    stdin: Option<ChildStdin>,
    stdout: BufReader<Answers>,
    stderr: StderrTail,
    /// Lines that need no answer wait here for the next one that does.
    unsent: String,
    /// The last lines sent and received, for error messages.
    exchange: VecDeque<String>,
    is_broken: bool,
    age: Age,
    /// `None` until it has answered.
    pub protocol: Option<Protocol>,
    /// Its seat and its trial.
    pub last_game: Option<(Seat, u64)>,
    /// The matchup for which it has met each chance.
    met: HashMap<StreamKey, u64>,
    /// Until its first answer.
    pub start_up: Duration,
    kills_for_memory: Option<u64>,
}

impl Process {
    fn start(participant: &Participant, stop: Arc<AtomicBool>) -> Result<Self, StrategyError> {
        let began = awake_time();
        let program = &participant.program;
        let kills_for_memory = resources::kills_for_memory();
        let not_started = |error: io::Error| cannot_start(program, &error);
        let mut family = Family::spawn(program).map_err(not_started)?;
        let child = &mut family.child;
        let stdin = child.stdin.take();
        let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
            return Err(not_started(io::ErrorKind::BrokenPipe.into()));
        };
        let child = WatchedChild::new(family, stop).map_err(not_started)?;
        Ok(Self {
            program: Arc::clone(program),
            side: participant.side,
            stdin,
            stdout: BufReader::new(Answers::new(stdout, Arc::clone(&child))),
            stderr: StderrTail::new(stderr).map_err(not_started)?,
            child,
            unsent: String::new(),
            exchange: VecDeque::new(),
            is_broken: false,
            age: Age::default(),
            protocol: None,
            last_game: None,
            met: HashMap::new(),
            start_up: awake_time() - began,
            kills_for_memory,
        })
    }

    pub fn tell(&mut self, line: &str) {
        self.unsent.push_str(line);
        self.unsent.push('\n');
        self.remember("sent    ", line);
    }

    /// The answer is one line for so many `games`.
    pub fn ask(&mut self, line: &str, games: usize) -> Result<String, StrategyError> {
        self.tell(line);
        self.listen(games)
    }

    pub fn listen(&mut self, games: usize) -> Result<String, StrategyError> {
        let longest = LONGEST_LINE * games as u64;
        self.child.set_deadline(self.program.timeout);
        self.send();
        let answer = self.read_line(longest);
        let is_in_time = self.child.clear_deadline();

        let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&answer);
        let text = text.trim().to_owned();
        if !answer.is_empty() {
            self.remember("received", &text);
        }
        if is_in_time && answer.ends_with(b"\n") {
            return Ok(text);
        }
        let error = if is_in_time && answer.len() as u64 == longest {
            flooded()
        } else if !is_in_time && !self.has_left_by_itself() {
            timed_out(self.program.timeout)
        } else {
            self.ended_early()
        };
        Err(self.explain(error))
    }

    /// Ends the program, and adds what it last said to `error`.
    pub fn explain(&mut self, mut error: StrategyError) -> StrategyError {
        self.child.kill();
        self.stderr.wait_until_closed(GRACE);
        self.is_broken = true;
        // The author of a function has never seen the protocol.
        if !self.program.is_handed_over() {
            error.0.exchange = self.exchange.iter().cloned().collect();
        }
        error.0.stderr = self.stderr.text();
        if let Some(help) = help_for_a_crash(&error) {
            error.0.help = help.into();
        }
        error.0.is_a_shortage |=
            error.0.has_crashed && resources::tells_of_a_shortage(&error.reason());
        error
    }

    /// Ends the program, and gives the end of its stderr.
    fn last_words(mut self) -> String {
        self.end();
        self.stderr.text()
    }

    /// For a program that the watchdog has ended. On Unix, a killed one has no exit code.
    fn has_left_by_itself(&self) -> bool {
        cfg!(unix)
            && !self.stdout.get_ref().is_handed_over
            && self.child.kill().is_some_and(|end| end.code().is_some())
    }

    fn send(&mut self) {
        let unsent = std::mem::take(&mut self.unsent);
        if let Some(stdin) = &mut self.stdin {
            // If the program has gone, what it wrote before is still worth reading.
            let _ = stdin.write_all(unsent.as_bytes());
        }
    }

    /// It lacks its newline if it is too long, or if the output ended or could not be read.
    fn read_line(&mut self, longest: u64) -> Vec<u8> {
        let mut line = Vec::new();
        let mut limited = self.stdout.by_ref().take(longest);
        let _ = limited.read_until(b'\n', &mut line);
        line
    }

    fn remember(&mut self, direction: &str, line: &str) {
        if self.exchange.len() == EXCHANGE_LINES_KEPT {
            self.exchange.pop_front();
        }
        let start: String = line.chars().take(LONGEST_REMEMBERED).collect();
        self.exchange.push_back(format!("{direction} {start}"));
    }

    /// Closes the program's input, lets it leave, and then makes sure.
    fn end(&mut self) {
        self.child.set_deadline(GRACE);
        self.send();
        self.child.clear_deadline();
        self.leaves_within(TIME_TO_LEAVE);
        self.child.kill();
        self.stderr.wait_until_closed(GRACE);
    }

    /// Closes the program's input, and waits.
    fn leaves_within(&mut self, limit: Duration) -> bool {
        self.stdin = None;
        let deadline = awake_time() + limit;
        while self.is_running() {
            if awake_time() > deadline {
                return false;
            }
            thread::sleep(Duration::from_millis(1));
        }
        true
    }

    /// For the child of a launcher that has left, an open stderr is the sign.
    fn is_running(&self) -> bool {
        match self.child.state() {
            None => false,
            Some(state) if !self.stdout.get_ref().is_handed_over => {
                matches!(state, State::Running)
            }
            Some(_) => !self.stderr.is_closed(),
        }
    }

    /// For a program whose output has ended. A script that raises may take a while to exit.
    fn ended_early(&mut self) -> StrategyError {
        let has_left = self.leaves_within(self.program.timeout);
        let status = self.child.kill().filter(|_| has_left);
        let problem = match status {
            Some(status) => format!("ended before it answered ({})", family::described(status)),
            None => "closed its output before it answered, and did not exit".into(),
        };
        let mut error = StrategyError::new(
            problem,
            "it must answer game after game, until its input ends, as `guesslab.serve(…)` does; \
             if it only starts another program, it must wait for that",
        );
        error.0.has_crashed = status.is_none_or(|status| !status.success());
        error.0.is_a_shortage = status
            .is_some_and(|status| resources::was_killed_for_memory(status, self.kills_for_memory));
        error
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn cannot_start(program: &Program, error: &io::Error) -> StrategyError {
    let command = shell_line(&program.command);
    let mut refusal = StrategyError::new(
        format!("could not be started as `{command}`: {error}"),
        "`command` is a list of words, such as [\"python3\", \"my_guesser.py\"], \
         with paths relative to the experiment file",
    );
    refusal.0.is_a_shortage = resources::is_a_shortage(error);
    refusal
}

fn help_for_a_crash(error: &StrategyError) -> Option<&'static str> {
    let stderr = &error.0.stderr;
    if !error.0.has_crashed {
        None
    } else if stderr.contains("No module named 'guesslab'") {
        Some(
            "activate the environment that guesslab is installed in, or name its Python in `command`",
        )
    } else if stderr.contains(PYTHON_FRAME) {
        Some("mend the line that Python names last")
    } else if !stderr.trim().is_empty() {
        Some("the end of its stderr should say why")
    } else {
        None
    }
}

fn timed_out(timeout: Duration) -> StrategyError {
    let mut error = StrategyError::new(
        format!("gave no answer within {}", duration(timeout.as_secs_f64())),
        "look for an endless loop; without `serve`, end each answer with a newline and flush it \
         (in Python: print(x, flush=True)); if it needs more time, raise `timeout`",
    );
    error.0.has_timed_out = true;
    error
}

fn flooded() -> StrategyError {
    StrategyError::new(
        format!("flooded its output with a line of more than {LONGEST_LINE} bytes"),
        "write one short line per question, and send anything else to stderr",
    )
}
