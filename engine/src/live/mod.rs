//! The engine within a page: it answers requests in JSON, one at a time.

mod choice;
#[cfg(target_family = "wasm")]
mod exports;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use self::choice::{Choice, Chosen};
use crate::built_in::guess::mcmc::{ChainPlayer, watched_guess};
use crate::built_in::guess::{Guess, mcmc};
use crate::game::params::Settings;
use crate::game::{
    Batch, ChosenMeasure, Matchup, Play, Recording, Rules, Simulation, Streams, Tally, Variable,
    rules_of,
};
use crate::stats::Estimate;
use crate::support::input::InputError;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Fingerprint,
    /// Gives the choice's values in their one spelling.
    Start(Choice),
    /// At most so many further games. Gives what all games so far show.
    Play(u64),
    /// The exact mean, if it is known.
    Exact,
    /// The chain's walk for one guess of one game, both counted from 0.
    Watch(Choice, u64, usize),
}

#[derive(Default)]
pub struct Session(Option<Playing>);

struct Playing {
    matchup: Arc<dyn Matchup>,
    simulation: Box<dyn Simulation>,
    recording: Recording,
    /// For each seed.
    left: VecDeque<(Streams, Range<u64>)>,
    tally: Tally,
}

impl Session {
    /// A refusal has the keys `problem` and `help`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let answer = match serde_json::from_slice(request) {
            Ok(request) => self.try_to_answer(request),
            Err(error) => Ok(json!({ "problem": error.to_string(), "help": "" })),
        };
        answer
            .unwrap_or_else(|error| json!({ "problem": error.problem, "help": error.help }))
            .to_string()
    }

    fn try_to_answer(&mut self, request: Request) -> Result<Value, InputError> {
        Ok(match request {
            Request::Fingerprint => env!("ENGINE_FINGERPRINT").into(),
            Request::Start(choice) => {
                // The last one's tables may be large.
                self.0 = None;
                let chosen = choice.read()?;
                let answer =
                    json!({ "n": chosen.matchup.setup().n.to_string(), "values": chosen.values });
                self.0 = Some(Playing::new(chosen));
                answer
            }
            Request::Play(games) => self
                .0
                .as_mut()
                .map_or(Value::Null, |playing| playing.play(games)),
            Request::Exact => self
                .0
                .as_ref()
                .and_then(|playing| playing.matchup.exact_mean(Variable::Outcome))
                .into(),
            Request::Watch(choice, trial, guess) => {
                let Chosen { matchup, runs, .. } = choice.read()?;
                let setup = matchup.setup();
                let rules = rules_of::<Guess>(&Guess::about(), setup);
                let given = Settings::from_stored(&mcmc::params(), &setup.params, &setup.lists);
                match (rules, given, runs.first()) {
                    (Some(rules), Some(given), Some((streams, _))) => {
                        json!(watched_guess(
                            &rules,
                            ChainPlayer::new(setup.n, &given),
                            streams.trial(trial),
                            guess
                        )?)
                    }
                    _ => Value::Null,
                }
            }
        })
    }
}

impl Playing {
    fn new(
        Chosen {
            game,
            matchup,
            runs,
            ..
        }: Chosen,
    ) -> Self {
        let Play::Native(simulation) = matchup.prepare() else {
            unreachable!("a choice names no program");
        };
        let terms = &game.about().terms;
        // Fewer tests are no win at more errors, so those are always shown.
        let errors = terms
            .measures
            .iter()
            .enumerate()
            .filter(|(_, measure)| measure.is_error);
        let recording = Recording {
            better: terms.outcome.better,
            measures: errors
                .map(|(index, measure)| ChosenMeasure {
                    name: measure.name.clone(),
                    index,
                })
                .collect(),
            ..Recording::default()
        };
        Self {
            matchup,
            simulation,
            recording,
            left: runs
                .into_iter()
                .map(|(streams, trials)| (streams, 0..trials))
                .collect(),
            tally: Tally::default(),
        }
    }

    fn play(&mut self, games: u64) -> Value {
        if let Some((streams, left)) = self.left.front_mut() {
            let trials = left.start..left.end.min(left.start.saturating_add(games.max(1)));
            left.start = trials.end;
            let batch = Batch {
                streams: *streams,
                trials,
                recording: &self.recording,
                in_spans: false,
            };
            self.tally.add(
                &self
                    .simulation
                    .play(&batch)
                    .expect("built-in strategies make legal moves"),
            );
        }
        self.left.retain(|(_, left)| !left.is_empty());
        let histogram = &self.tally.histogram;
        let is_done = self.left.is_empty();
        let moments = histogram.moments();
        let is_exact = self.matchup.is_deterministic() || (is_done && self.matchup.is_exhaustive());
        let mean = if is_exact {
            Estimate::exact(moments.mean)
        } else {
            moments.mean_estimate()
        };
        json!({
            "games": histogram.total(),
            "is_done": is_done,
            "mean": [mean.value, mean.low, mean.high],
            "unfinished": self.tally.unfinished,
            "wrong": self.tally.measures.values().next().map(|errors| Estimate::share(errors.count_within(1, 1), errors.total())).map(|share| [share.value, share.low, share.high]),
            "counts": Vec::from_iter(histogram.pairs()),
            "digest": histogram.digest(),
        })
    }
}
