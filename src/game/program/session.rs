//! The part of the line protocol that all games share: one game, from `start` to `end`.

use std::sync::Arc;

use serde_json::{Value, json};

use super::process::Process;
use super::{Processes, Program, StrategyError, awake_time};
use crate::game::tally::Ending;
use crate::support::json;
use crate::support::rng::Stream;
use crate::support::text::excerpt;

const PROTOCOL: u32 = 1;
const ONE_LINE_EACH: &str = "answer `start` with `ready` and each question with one whole number; send anything else to stderr";

pub struct Session<'a>(&'a mut Process);

impl<'a> Session<'a> {
    pub fn start(
        processes: &'a mut Processes,
        program: &Arc<Program>,
        (game, n, params): (&str, u64, &Value),
        rng: &mut Stream,
    ) -> Result<Self, StrategyError> {
        let (began, variation) = (awake_time(), processes.seed_variation);
        let process = processes.get(program)?;
        // Small enough for any JSON reader, and too little to rebuild the stream that drew the secret.
        let seed = (rng.bits() ^ variation.wrapping_mul(0x9E37_79B9_7F4A_7C15)) >> 11;
        let start = json!({ "event": "start", "protocol": PROTOCOL, "game": game, "n": json::integer(n), "seed": seed, "params": params });
        // Waiting for `ready` exposes a stray line at once, where it would otherwise pass for a move.
        let has_played = std::mem::replace(&mut process.has_played, true);
        let blame_earlier = |mut failure: StrategyError| {
            failure.0.problem.extend(
                has_played.then_some("; the cause may lie in the game that it played before"),
            );
            failure
        };
        let answer = process.ask(&start.to_string()).map_err(blame_earlier)?;
        if !answer.eq_ignore_ascii_case("ready") {
            let problem = format!("wrote \"{}\" where `ready` was due", excerpt(&answer, 60));
            return Err(process.explain(blame_earlier(StrategyError::new(problem, ONE_LINE_EACH))));
        }
        if !has_played {
            process.start_up = awake_time() - began;
        }
        Ok(Self(process))
    }

    pub fn tell(&mut self, event: &Value) {
        self.0.tell(&event.to_string());
    }

    pub fn ask(&mut self, event: &Value) -> Result<u64, StrategyError> {
        let answer = self.0.ask(&event.to_string())?;
        answer
            .strip_suffix(".0")
            .unwrap_or(&answer)
            .trim_matches('"')
            .parse()
            .map_err(|_| {
                StrategyError::new(
                    format!(
                        "made an illegal move: \"{}\" is no guess or position",
                        excerpt(&answer, 60)
                    ),
                    ONE_LINE_EACH,
                )
            })
    }

    /// Tells the program how the game ended, or adds its last words to the failure.
    pub fn finish(
        mut self,
        result: Result<Ending, StrategyError>,
    ) -> Result<Ending, StrategyError> {
        let ending = result.map_err(|failure| self.0.explain(failure))?;
        self.tell(
            &json!({ "event": "end", "outcome": ending.outcome, "finished": ending.finished }),
        );
        Ok(ending)
    }
}
