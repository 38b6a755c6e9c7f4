//! The talk with one program, as far as all games share it: `start`, questions, and `end`.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::Value;

use super::clock::awake_time;
use super::participant::Participant;
use super::process::{Process, Processes, Seat};
use super::wire::{self, Message};
use crate::game::program::{Event, LONGEST_QUOTED, ONE_LINE_EACH, OpenGame, Protocol};
use crate::game::{Ending, Side, StrategyError};
use crate::support::json;
use crate::support::text::excerpt;

/// With this answer to its first `start`, a program asks for protocol 2.
const ASKING_FOR_TWO: &str = "protocol 2";
/// In place of its moves, the Python module answers this if the strategy has drawn from a global
/// generator that was not seeded.
const ASKING_FOR_SEEDING: &str = "seed the global generators";
/// What a script prints while it loads may come before that.
const MOST_LINES_BEFORE: usize = 10_000;
/// Each may be as long as the answers for so many games.
const ROOM_BEFORE: usize = 256;
const MOST_IN_FLIGHT: usize = 1024;

/// A game that is ready to start.
pub struct Dealt {
    pub game: Box<dyn OpenGame>,
    pub trial: u64,
    /// For the program of each side.
    pub seeds: [u64; 2],
    /// Whether the Python module is to add to a simulation's result what it has drawn.
    pub is_a_probe: bool,
}

pub struct Session<'a> {
    process: &'a mut Process,
    participant: &'a Participant,
    protocol: Protocol,
    is_seeding_globals: bool,
}

impl<'a> Session<'a> {
    /// One for each of `participants`. In protocol 1, this starts the `first` game.
    pub fn open_all(
        processes: &'a mut Processes,
        participants: &'a [Participant],
        seat: Seat,
        first: &Dealt,
    ) -> Result<Vec<Self>, StrategyError> {
        let running = processes.get(participants, seat)?;
        let mut sessions = Vec::new();
        for (process, participant) in running.iter_mut().zip(participants) {
            let protocol = introduce(process, participant, seat, first);
            sessions.push(Self {
                protocol: protocol.map_err(|error| error.of(participant.side))?,
                is_seeding_globals: participant.program.uses_global_generators.load(Relaxed),
                process,
                participant,
            });
        }
        Ok(sessions)
    }

    pub fn side(&self) -> Side {
        self.participant.side
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// How many games it can play at once.
    pub fn room(&self) -> usize {
        match self.protocol {
            Protocol::One => 1,
            Protocol::Two => MOST_IN_FLIGHT,
        }
    }

    pub(super) fn start(&mut self, dealt: &[Dealt]) {
        if self.protocol == Protocol::Two {
            let side = self.side().index();
            let seeds = dealt.iter().map(|each| each.seeds[side]).collect();
            let mut start = self.participant.start(2, seeds);
            start["games"] = (0..dealt.len()).collect();
            if self.is_seeding_globals {
                start["seed_globals"] = true.into();
            }
            if dealt[0].is_a_probe {
                start["probe"] = true.into();
            }
            self.process.tell(&json::compact(&start));
        }
    }

    pub(super) fn tell(&mut self, notice: &mut Message) {
        self.process.tell(&notice.line(self.protocol));
    }

    /// Gives a reply for each of the question's games.
    pub(super) fn ask(&mut self, question: &mut Message) -> Result<Vec<Value>, StrategyError> {
        let asked = question.games.len();
        let line = self.process.ask(
            &question.line(self.protocol),
            asked * self.participant.trials_per_answer,
        )?;
        if line == ASKING_FOR_SEEDING && !self.is_seeding_globals {
            let program = &self.participant.program;
            program.uses_global_generators.store(true, Relaxed);
            let mut error = StrategyError::new("asked for a restart", "");
            error.0.wants_a_restart = true;
            return Err(error);
        }
        wire::replies(line, asked, self.protocol)
    }

    /// With the outcome as its side sees it.
    pub(super) fn end_event(&self, ending: Ending<f64>) -> Event {
        let outcome = json::number(self.side().sign() as f64 * ending.outcome);
        Event {
            name: "end",
            keys: &["outcome", "finished"],
            values: vec![outcome, ending.finished.into()],
        }
    }

    /// Ends the program, and makes `error` its own.
    pub(super) fn explain(&mut self, error: StrategyError) -> StrategyError {
        self.process.explain(error).of(self.participant.side)
    }
}

/// Gives the protocol that the process speaks.
fn introduce(
    process: &mut Process,
    participant: &Participant,
    seat: Seat,
    first: &Dealt,
) -> Result<Protocol, StrategyError> {
    let seed = first.seeds[participant.side.index()];
    let start = || participant.start(1, seed.into()).to_string();
    let earlier = process.last_game.replace((seat, first.trial));
    match process.protocol {
        Some(Protocol::Two) => Ok(Protocol::Two),
        Some(Protocol::One) => {
            expect_ready(process, &start()).map_err(|error| blame(error, earlier, seat))?;
            Ok(Protocol::One)
        }
        None => {
            let began = awake_time();
            let protocol = greet(process, &start(), began + participant.program.timeout)?;
            process.protocol = Some(protocol);
            process.start_up += awake_time() - began;
            Ok(protocol)
        }
    }
}

/// Starts a new program's first game, and finds out which protocol it speaks.
fn greet(
    process: &mut Process,
    start: &str,
    deadline: Duration,
) -> Result<Protocol, StrategyError> {
    let first = process.ask(start, ROOM_BEFORE)?;
    if is_ready(&first) {
        return Ok(Protocol::One);
    }
    let mut line = first.clone();
    for _ in 0..MOST_LINES_BEFORE {
        if line.ends_with(ASKING_FOR_TWO) {
            return Ok(Protocol::Two);
        }
        if awake_time() > deadline {
            break;
        }
        match process.listen(ROOM_BEFORE) {
            Ok(next) if !is_ready(&next) => line = next,
            // Its crash says more than what it printed before.
            Err(error) if error.0.has_crashed => return Err(error),
            _ => break,
        }
    }
    Err(process.explain(not_ready(&first)))
}

/// Waiting for `ready` exposes a stray line at once, where it would otherwise pass for a move.
fn expect_ready(process: &mut Process, start: &str) -> Result<(), StrategyError> {
    let answer = process.ask(start, 1)?;
    if is_ready(&answer) {
        Ok(())
    } else {
        Err(process.explain(not_ready(&answer)))
    }
}

fn is_ready(answer: &str) -> bool {
    answer.eq_ignore_ascii_case("ready")
}

fn not_ready(answer: &str) -> StrategyError {
    let quoted = excerpt(answer, LONGEST_QUOTED);
    StrategyError::new(
        format!("wrote \"{quoted}\" where `ready` was due"),
        ONE_LINE_EACH,
    )
}

/// What goes wrong at the end of a game shows only at the start of the next. Which one that is
/// depends on the threads, so the earlier game is named.
fn blame(mut error: StrategyError, earlier: Option<(Seat, u64)>, seat: Seat) -> StrategyError {
    if let Some((earlier_seat, trial)) = earlier
        && earlier_seat == seat
    {
        error.0.problem += ", when it was to start the game after this one";
        return error.in_trial(trial);
    }
    error.0.problem += "; the cause may lie in the game that it played before";
    error
}
