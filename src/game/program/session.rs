//! The part of the line protocol that all games share: one game, from `start` to `end`.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::clock::awake_time;
use super::definition::Program;
use super::error::StrategyError;
use super::process::{Process, Processes};
use crate::game::record::Ending;
use crate::support::json;
use crate::support::rng::Stream;
use crate::support::text::excerpt;

const PROTOCOL: u32 = 1;
const LONGEST_QUOTED: usize = 60;
const ONE_LINE_EACH: &str = "answer `start` with `ready` and each question with one whole number; \
                             send anything else to stderr";

/// What a program is told at the start of each game of a cell.
pub struct Opening {
    pub game: &'static str,
    pub n: u64,
    pub params: Value,
}

/// All that is needed to start a game, but for its seed.
pub struct Invitation<'a> {
    pub processes: &'a mut Processes,
    pub program: &'a Arc<Program>,
    pub opening: &'a Opening,
}

/// A program's answer to a question.
pub struct Move {
    pub number: u64,
    /// The steps that it took, if it says so.
    pub work: Option<u64>,
}

pub struct Session<'a>(&'a mut Process);

impl<'a> Invitation<'a> {
    pub fn start(self, rng: &mut Stream) -> Result<Session<'a>, StrategyError> {
        let began = awake_time();
        let variation = self
            .processes
            .seed_variation
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        // Small enough for any JSON reader, and too little to rebuild the stream of the secret.
        let seed = (rng.bits() ^ variation) >> 11;
        let start = json!({
            "event": "start",
            "protocol": PROTOCOL,
            "game": self.opening.game,
            "n": json::integer(self.opening.n),
            "seed": seed,
            "params": self.opening.params,
        });

        let process = self.processes.get(self.program)?;
        let has_played = std::mem::replace(&mut process.has_played, true);
        if let Err(mut error) = expect_ready(process, &start) {
            if has_played {
                error.0.problem += "; the cause may lie in the game that it played before";
            }
            return Err(error);
        }
        if !has_played {
            process.start_up = awake_time() - began;
        }
        Ok(Session(process))
    }
}

/// Waiting for `ready` exposes a stray line at once, where it would otherwise pass for a move.
fn expect_ready(process: &mut Process, start: &Value) -> Result<(), StrategyError> {
    let answer = process.ask(&start.to_string())?;
    if answer.eq_ignore_ascii_case("ready") {
        return Ok(());
    }
    let problem = format!(
        "wrote \"{}\" where `ready` was due",
        excerpt(&answer, LONGEST_QUOTED)
    );
    Err(process.explain(StrategyError::new(problem, ONE_LINE_EACH)))
}

impl Session<'_> {
    pub fn tell(&mut self, event: &Value) {
        self.0.tell(&event.to_string());
    }

    pub fn ask(&mut self, event: &Value) -> Result<Move, StrategyError> {
        let answer = self.0.ask(&event.to_string())?;
        read_move(&answer).ok_or_else(|| no_move(&answer))
    }

    /// Tells the program how the game ended, or adds its last words to the error.
    pub fn finish(
        mut self,
        result: Result<Ending, StrategyError>,
    ) -> Result<Ending, StrategyError> {
        let ending = result.map_err(|error| self.0.explain(error))?;
        self.tell(
            &json!({ "event": "end", "outcome": ending.outcome, "finished": ending.finished }),
        );
        Ok(ending)
    }
}

/// `50`, or `{"move": 50, "work": 12}`.
fn read_move(answer: &str) -> Option<Move> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Table {
        r#move: Value,
        work: Option<Value>,
    }
    if !answer.starts_with('{') {
        return Some(Move {
            number: whole_number(answer)?,
            work: None,
        });
    }
    let table: Table = serde_json::from_str(answer).ok()?;
    let work = match table.work {
        Some(work) => Some(whole_number(&work.to_string())?),
        None => None,
    };
    Some(Move {
        number: whole_number(&table.r#move.to_string())?,
        work,
    })
}

/// Some languages write it as `50.0`, and a large one may come back as the string that it was.
fn whole_number(text: &str) -> Option<u64> {
    text.strip_suffix(".0")
        .unwrap_or(text)
        .trim_matches('"')
        .parse()
        .ok()
}

fn no_move(answer: &str) -> StrategyError {
    let quoted = excerpt(answer, LONGEST_QUOTED);
    let help = if answer.starts_with('{') {
        "write the move alone, or JSON such as {\"move\": 50, \"work\": 12}, with whole numbers from 0 up"
    } else {
        ONE_LINE_EACH
    };
    StrategyError::new(
        format!("made an illegal move: \"{quoted}\" is no guess or position"),
        help,
    )
}

#[cfg(test)]
mod tests {
    use super::read_move;

    #[test]
    fn a_move_may_come_with_its_work() {
        let read = |answer| read_move(answer).map(|found| (found.number, found.work));
        assert_eq!(
            ["50", "50.0", "\"50\"", r#"{"move": 50}"#].map(read),
            [Some((50, None)); 4]
        );
        assert_eq!(
            read(r#"{"work": 12.0, "move": "50"}"#),
            Some((50, Some(12)))
        );
        for wrong in [
            "50 12",
            r#"{"move": 50, "work": -1}"#,
            r#"{"move": 50, "wrok": 1}"#,
            "{'move': 5}",
        ] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
