//! The part of the protocol that all games share: some games in flight, from `start` to `end`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::clock::awake_time;
use super::definition::Program;
use super::error::StrategyError;
use super::process::{Process, Processes, Seat};
use super::protocol::{self, Event, LONGEST_QUOTED, Message, ONE_LINE_EACH, Protocol};
use crate::game::record::{Ending, Record};
use crate::stats::Resolution;
use crate::support::json;
use crate::support::text::excerpt;

/// With this answer to its first `start`, a program asks for protocol 2.
const ASKING_FOR_TWO: &str = "protocol 2";
/// What a script prints while it loads may come before that.
const MOST_LINES_BEFORE: usize = 10_000;
/// Each may be as long as the answers for so many games.
const ROOM_BEFORE: usize = 256;
const MOST_IN_FLIGHT: usize = 1024;

/// What a program is told at the start of each game of a cell.
pub struct Opening {
    pub game: &'static str,
    /// Only for a program that is the game itself.
    pub strategy: Option<String>,
    pub n: u64,
    /// Further keys of the game.
    pub told: Vec<(&'static str, Value)>,
    pub params: Value,
    pub resolution: Resolution,
}

/// A game that goes on step by step, so that many can be open at once.
pub trait OpenGame {
    fn next(&mut self, protocol: Protocol) -> Step;

    /// Takes the reply to its last question, and gives the move that was made.
    fn accept(&mut self, reply: &Value, record: &mut Record) -> Result<u64, StrategyError>;
}

pub enum Step {
    Ask(Event),
    Tell(Event),
    End(Ending),
}

/// A game that is ready to start.
pub struct Dealt {
    pub game: Box<dyn OpenGame>,
    pub trial: u64,
    /// For the program.
    pub seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Played {
    pub ending: Ending,
    /// Of its moves, its measures and its ending.
    pub digest: u64,
}

struct InFlight {
    game: Box<dyn OpenGame>,
    moves: DefaultHasher,
    ending: Option<Ending>,
}

/// The messages of one step of every game.
#[derive(Default)]
struct Wave {
    notices: Vec<Message>,
    questions: Vec<Message>,
}

pub struct Session<'a> {
    process: &'a mut Process,
    opening: &'a Opening,
    protocol: Protocol,
}

impl Opening {
    fn start(&self, protocol: u32, seed: Value) -> Value {
        let mut start = json!({
            "event": "start",
            "protocol": protocol,
            "game": self.game,
            "n": json::integer(self.n),
            "seed": seed,
            "params": self.params,
        });
        for (key, value) in &self.told {
            start[key] = value.clone();
        }
        if let Some(strategy) = &self.strategy {
            start["strategy"] = strategy.as_str().into();
        }
        start
    }
}

impl<'a> Session<'a> {
    /// In protocol 1, this starts the `first` game.
    pub fn open(
        processes: &'a mut Processes,
        program: &Arc<Program>,
        opening: &'a Opening,
        seat: Seat,
        first: &Dealt,
    ) -> Result<Self, StrategyError> {
        let began = awake_time();
        let process = processes.get(program, seat)?;
        let start = || opening.start(1, first.seed.into()).to_string();
        let earlier = process.last_game.replace((seat, first.trial));
        let protocol = match process.protocol {
            Some(Protocol::Two) => Protocol::Two,
            Some(Protocol::One) => {
                expect_ready(process, &start()).map_err(|error| blame(error, earlier, seat))?;
                Protocol::One
            }
            None => {
                let protocol = greet(process, &start(), began + program.timeout)?;
                process.protocol = Some(protocol);
                process.start_up = awake_time() - began;
                protocol
            }
        };
        Ok(Self {
            process,
            opening,
            protocol,
        })
    }

    /// How many games it can play at once.
    pub fn room(&self) -> usize {
        match self.protocol {
            Protocol::One => 1,
            Protocol::Two => MOST_IN_FLIGHT,
        }
    }

    /// Plays each game into the record at its place. An error has the program's last words.
    pub fn play(
        mut self,
        dealt: Vec<Dealt>,
        records: &mut [Record],
    ) -> Result<Vec<Played>, StrategyError> {
        if self.protocol == Protocol::Two {
            let seeds = dealt.iter().map(|each| each.seed).collect();
            let mut start = self.opening.start(2, seeds);
            start["games"] = (0..dealt.len()).collect();
            self.process.tell(&json::compact(&start));
        }
        let mut games = Vec::new();
        for Dealt { game, .. } in dealt {
            games.push(InFlight {
                game,
                moves: DefaultHasher::new(),
                ending: None,
            });
        }
        if let Err(error) = self.play_to_the_end(&mut games, records) {
            return Err(self.process.explain(error));
        }
        let mut played = Vec::new();
        for (mut game, record) in games.into_iter().zip(records) {
            let ending = game.ending.expect("every game has ended");
            (ending.outcome, record.measures()).hash(&mut game.moves);
            let digest = game.moves.finish();
            played.push(Played { ending, digest });
        }
        Ok(played)
    }

    fn play_to_the_end(
        &mut self,
        games: &mut [InFlight],
        records: &mut [Record],
    ) -> Result<(), StrategyError> {
        let mut open: Vec<usize> = (0..games.len()).collect();
        while !open.is_empty() {
            let wave = self.next_wave(games, &open);
            for mut notice in wave.notices {
                self.process.tell(&notice.line(self.protocol));
            }
            for mut question in wave.questions {
                let asked = question.games.len();
                let line = self.process.ask(&question.line(self.protocol), asked)?;
                let replies = protocol::replies(line, asked, self.protocol)?;
                for (&id, reply) in question.games.iter().zip(&replies) {
                    let made = games[id].game.accept(reply, &mut records[id])?;
                    games[id].moves.write_u64(made);
                }
            }
            open.retain(|&id| games[id].ending.is_none());
        }
        Ok(())
    }

    fn next_wave(&self, games: &mut [InFlight], open: &[usize]) -> Wave {
        let mut wave = Wave::default();
        for &id in open {
            match games[id].game.next(self.protocol) {
                Step::Ask(event) => gather(&mut wave.questions, id, event, open.len()),
                Step::Tell(event) => gather(&mut wave.notices, id, event, open.len()),
                Step::End(ending) => {
                    games[id].ending = Some(ending);
                    let outcome = json::number(self.opening.resolution.value(ending.outcome));
                    let event = Event {
                        name: "end",
                        keys: &["outcome", "finished"],
                        values: vec![outcome, ending.finished.into()],
                    };
                    gather(&mut wave.notices, id, event, open.len());
                }
            }
        }
        wave
    }
}

fn gather(messages: &mut Vec<Message>, game: usize, event: Event, most_games: usize) {
    let known = messages.iter().position(|each| each.name == event.name);
    let place = known.unwrap_or_else(|| {
        messages.push(Message::like(&event, most_games));
        messages.len() - 1
    });
    messages[place].add(game, event);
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
