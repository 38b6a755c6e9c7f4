//! `guesslab solve culprit`.

use serde_json::{Value, json};

use crate::built_in::culprit::budget::{Budget, Retries};
use crate::built_in::culprit::information::Bound;
use crate::built_in::culprit::rules::{Culprit, Rates, WRONG};
use crate::built_in::culprit::strategies::bayes::{DEFAULT_CONFIDENCE, HIGHEST_CONFIDENCE};
use crate::built_in::guess::limits::MAX_N;
use crate::game::{Progress, Record, Streams};
use crate::per_game::solve::{Note, Solve};
use crate::stats::{Estimate, Histogram};
use crate::support::arguments::{Threads, count_within, number_within};
use crate::support::input::InputError;
use crate::support::json;
use crate::support::parallel::in_parallel;
use crate::support::rng::StreamKey;
use crate::support::text::{counted, grouped, percent, plus_minus, significant};

const DEFAULT_GAMES: u64 = 20_000;
const MOST_GAMES: u64 = 10_000_000;
/// By default, long games are fewer, so that the answer comes within seconds. A move takes about
/// one step for each move before it.
const STEPS_TO_SPEND: f64 = 2e9;
const FEWEST_GAMES: u64 = 30;
const PARTS: u64 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// The number of commits, of which the last is known to be bad
    #[arg(long, value_parser = count_within(1, MAX_N))]
    n: u64,
    /// The chance that a test of a bad commit fails, such as 0.3 or 30%
    #[arg(long, value_name = "R", value_parser = number_within(0.0, 1.0))]
    repro: f64,
    /// The chance that a test of a good commit fails
    #[arg(long, value_name = "F", alias = "false_fail", default_value_t = 0.0)]
    #[arg(value_parser = number_within(0.0, 1.0))]
    false_fail: f64,
    /// How often the commit named must be the right one
    #[arg(long, value_name = "C", default_value_t = DEFAULT_CONFIDENCE)]
    #[arg(value_parser = number_within(0.0, HIGHEST_CONFIDENCE))]
    confidence: f64,
    /// The games that `bayes` plays [default: 20,000, or fewer if they are long]
    #[arg(long, value_name = "K", value_parser = count_within(2, MOST_GAMES))]
    trials: Option<u64>,
    /// The seed of those games
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = count_within(0, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Changes nothing, since this command runs no program
    #[arg(long, hide = true)]
    allow_commands: bool,
}

/// The games of `bayes`.
#[derive(Default)]
struct Simulated {
    tests: Histogram,
    wrong: u64,
    unfinished: u64,
}

impl Solve for Args {
    const ABOUT: &str = "What a bisection with a flaky test will cost";

    fn answer(&self, note: Note, _: Progress) -> Result<String, InputError> {
        let rates = Rates::new(self.repro, self.false_fail)?;
        let budget = Budget::new(self.n, rates, self.confidence);
        let games = games_to_play(&budget, self)
            .inspect_err(|reason| note(&format!("`bayes` is not played, since {reason}")));
        let bayes = games.ok().map(|games| simulate(&budget, games, self));
        let spell = if self.json { as_json } else { in_words };
        Ok(spell(&budget, bayes.as_ref()))
    }
}

/// The error says why there are none.
fn games_to_play(budget: &Budget, args: &Args) -> Result<u64, String> {
    let max_tests = budget.rules.max_tests;
    // Even at a low confidence, a game has to learn most of the secret.
    let length = Bound::new(&budget.rules).tests(0.0);
    if 2.0 * length >= max_tests as f64 {
        let limit = grouped(max_tests);
        let reason = format!("its games would come near the limit of {limit} tests");
        return Err(reason);
    }
    let affordable = (STEPS_TO_SPEND / length.powi(2)) as u64;
    match args.trials {
        Some(games) => Ok(games),
        None if affordable >= FEWEST_GAMES => Ok(affordable.min(DEFAULT_GAMES)),
        None => Err("its games are very long; to play them all the same, add --trials 100".into()),
    }
}

fn simulate(budget: &Budget, games: u64, args: &Args) -> Simulated {
    let simulation = budget.bayes();
    let streams = Streams::Shared(StreamKey::named(&format!("solve culprit {}", args.seed)));

    let parts = Vec::from_iter(0..PARTS);
    let played = in_parallel(args.threads.count(), &parts, |&part| {
        let mut played = Simulated::default();
        let mut tests = Vec::new();
        for trial in (part..games).step_by(PARTS as usize) {
            let mut record = Record::default();
            let ending = simulation.play_one(streams.trial(trial), &mut record);
            let ending = ending.expect("`bayes` makes no illegal move");
            tests.push((ending.outcome, 1));
            played.wrong += record.measure(WRONG) as u64;
            played.unfinished += u64::from(!ending.finished);
        }
        played.tests = Histogram::from_iter(tests);
        played
    });
    let mut all = Simulated::default();
    for part in played {
        all.tests.add(&part.tests);
        all.wrong += part.wrong;
        all.unfinished += part.unfinished;
    }
    all
}

impl Simulated {
    fn mean(&self) -> Estimate {
        self.tests.moments().mean_estimate()
    }

    fn share_wrong(&self) -> Estimate {
        Estimate::share(self.wrong, self.tests.total())
    }
}

fn as_json(budget: &Budget, bayes: Option<&Simulated>) -> String {
    let retries = budget.retries();
    json::compact(&json!({
        "n": json::integer(budget.rules.n),
        "repro": budget.rules.rates.repro,
        "false_fail": budget.rules.rates.false_fail,
        "confidence": budget.confidence,
        "retry": {
            "times": retries.times,
            "mean": retries.means.tests,
            "wrong": retries.means.wrong,
            "reaches_confidence": retries.is_enough,
        },
        "bayes": bayes.map(bayes_as_json),
        "lower_bound": budget.lower_bound(),
    }))
}

fn bayes_as_json(bayes: &Simulated) -> Value {
    let (mean, wrong) = (bayes.mean(), bayes.share_wrong());
    json!({
        "mean": mean.value,
        "se": mean.se,
        "p95": bayes.tests.percentile(95),
        "wrong": wrong.value,
        "wrong_low": wrong.low,
        "wrong_high": wrong.high,
        "trials": bayes.tests.total(),
        "unfinished": bayes.unfinished,
    })
}

fn in_words(budget: &Budget, bayes: Option<&Simulated>) -> String {
    let Culprit { n, rates, .. } = budget.rules;
    let commits = counted(n, "commit");
    let [on_bad, on_good, confidence] =
        [rates.repro, rates.false_fail, budget.confidence].map(as_given);
    let retry = retries_in_words(&budget.retries());
    let bayes = bayes.map(bayes_in_words).unwrap_or_default();
    let least = significant(budget.lower_bound(), 4);
    format!(
        "Among {commits}, a test fails {on_bad} of the time on a bad one and {on_good} on a good one.\n\
         To name the right one {confidence} of the time:\n\n\
         retry:        {retry}\n\
         {bayes}\
         Lower bound:  no strategy needs fewer than {least} tests on average"
    )
}

/// With all its digits, where [`percent`] would round 0.99999 to 100%.
fn as_given(chance: f64) -> String {
    format!("{}%", significant(100.0 * chance, 10))
}

fn retries_in_words(retries: &Retries) -> String {
    let tests = significant(retries.means.tests, 4);
    let wrong = percent(retries.means.wrong);
    let cost = format!("{tests} tests on average, {wrong} wrong (exact)");
    let times = grouped(retries.times);
    if retries.is_enough {
        format!("times = {times} takes {cost}")
    } else {
        format!("no `times` is enough; the best, {times}, takes {cost}")
    }
}

/// Whole lines.
fn bayes_in_words(bayes: &Simulated) -> String {
    let (mean, wrong) = (bayes.mean(), bayes.share_wrong());
    let tests = plus_minus(mean.value, mean.half_width());
    let [wrong, low, high] = [wrong.value, wrong.low, wrong.high].map(percent);
    let games = counted(bayes.tests.total(), "simulated game");
    let most = counted(bayes.tests.percentile(95), "test");
    let mut text = format!(
        "bayes:        {tests} tests on average, {wrong} wrong ({low} to {high}), in {games}\n"
    );
    text += &format!("              19 of 20 games took at most {most}\n");
    if bayes.unfinished > 0 {
        let games = grouped(bayes.unfinished);
        text += &format!("              {games} reached the limit of tests, and count as wrong\n");
    }
    text
}
