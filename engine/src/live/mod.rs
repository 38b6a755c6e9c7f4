//! The engine within a page: it answers requests in JSON, one at a time.

mod choice;
#[cfg(target_family = "wasm")]
mod exports;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::{Value, json};

use self::choice::{Choice, Chosen};
use crate::built_in::guess::mcmc::{ChainPlayer, watched_guess};
use crate::built_in::guess::{Guess, mcmc};
use crate::game::params::Settings;
use crate::game::{
    Batch, ChosenMeasure, Play, Recording, Rules, Simulation, Tally, Variable, rules_of,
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
    chosen: Chosen,
    simulation: Box<dyn Simulation>,
    recording: Recording,
    tally: Tally,
}

impl Session {
    /// A refusal has the keys `problem` and `help`.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let answer = match serde_json::from_slice(request) {
            Ok(request) => self.try_to_answer(request),
            Err(error) => Ok(json!({ "problem": error.to_string(), "help": "" })),
        };
        let refusal = |error: InputError| json!({ "problem": error.problem, "help": error.help });
        answer.unwrap_or_else(refusal).to_string()
    }

    fn try_to_answer(&mut self, request: Request) -> Result<Value, InputError> {
        Ok(match (request, &mut self.0) {
            (Request::Fingerprint, _) => env!("ENGINE_FINGERPRINT").into(),
            (Request::Start(choice), playing) => {
                // The last one's tables may be large.
                *playing = None;
                let chosen = choice.read()?;
                let n = chosen.matchup.setup().n.to_string();
                let answer = json!({ "n": n, "values": chosen.values });
                *playing = Some(Playing::new(chosen));
                answer
            }
            (Request::Play(_) | Request::Exact, None) => Value::Null,
            (Request::Play(games), Some(playing)) => playing.play(games),
            (Request::Exact, Some(Playing { chosen, .. })) => {
                chosen.matchup.exact_mean(Variable::Outcome).into()
            }
            (Request::Watch(choice, trial, guess), _) => watch(&choice.read()?, trial, guess)?,
        })
    }
}

fn watch(chosen: &Chosen, trial: u64, guess: usize) -> Result<Value, InputError> {
    let setup = chosen.matchup.setup();
    let rules = rules_of::<Guess>(&Guess::about(), setup);
    let given = Settings::from_stored(&mcmc::params(), &setup.params, &setup.lists);
    let (Some(rules), Some(given), Some((streams, _))) = (rules, given, chosen.runs.front()) else {
        return Ok(Value::Null);
    };
    let (player, draws) = (ChainPlayer::new(setup.n, &given), streams.trial(trial));
    Ok(json!(watched_guess(&rules, player, draws, guess)?))
}

impl Playing {
    fn new(chosen: Chosen) -> Self {
        let Play::Native(simulation) = chosen.matchup.prepare() else {
            unreachable!("a choice names no program");
        };
        let terms = &chosen.game.about().terms;
        let mut recording = Recording {
            better: terms.outcome.better,
            ..Recording::default()
        };
        for (index, measure) in terms.measures.iter().enumerate() {
            // Fewer tests are no win at more errors, so those are always shown.
            if measure.is_error {
                let name = measure.name.clone();
                recording.measures.push(ChosenMeasure { name, index });
            }
        }
        Self {
            chosen,
            simulation,
            recording,
            tally: Tally::default(),
        }
    }

    fn play(&mut self, games: u64) -> Value {
        let Chosen { matchup, runs, .. } = &mut self.chosen;
        if let Some((streams, left)) = runs.front_mut() {
            let trials = left.start..left.end.min(left.start.saturating_add(games.max(1)));
            left.start = trials.end;
            let played = self.simulation.play(&Batch {
                streams: *streams,
                trials,
                recording: &self.recording,
                in_spans: false,
            });
            let played = played.expect("built-in strategies make legal moves");
            self.tally.add(&played);
        }
        runs.retain(|(_, left)| !left.is_empty());
        let histogram = &self.tally.histogram;
        let is_done = runs.is_empty();
        let moments = histogram.moments();
        let mean = if matchup.is_deterministic() || (is_done && matchup.is_exhaustive()) {
            Estimate::exact(moments.mean)
        } else {
            moments.mean_estimate()
        };
        let errors = self.tally.measures.values().next();
        let wrong = errors.map(|errors| Estimate::share(errors.count_within(1, 1), errors.total()));
        let with_interval = |estimate: Estimate| [estimate.value, estimate.low, estimate.high];
        json!({
            "games": histogram.total(),
            "is_done": is_done,
            "mean": with_interval(mean),
            "unfinished": self.tally.unfinished,
            "wrong": wrong.map(with_interval),
            "counts": Vec::from_iter(histogram.pairs()),
            "digest": histogram.digest(),
        })
    }
}
