//! `guesslab solve memory`.

use serde_json::{Value, json};

use super::review::{Review, fits};
use crate::built_in::memory::exact::{self, MAX_PAIRS, State, blind, means, states};
use crate::game::Progress;
use crate::per_game::solve::{Note, Solve};
use crate::support::arguments::count_within;
use crate::support::input::InputError;
use crate::support::json;
use crate::support::text::{counted, grouped, shortest, significant};

/// Pairs plus known cards, for a table of up to four million rows.
const MAX_TABLE: u64 = 4000;
/// Of a longer distribution, the text leaves out what is rarer than [`RARE`].
const LONGEST_PRINTED_WHOLE: usize = 20;
const RARE: f64 = 1e-6;

#[derive(clap::Args)]
pub struct Args {
    /// The pairs of which no card has been seen
    #[arg(long, value_name = "PAIRS", value_parser = count_within(0, MAX_PAIRS))]
    n: u64,
    /// Further unseen cards whose partner has been seen [default: 0; with --table: PAIRS]
    #[arg(long, value_name = "M", value_parser = count_within(0, MAX_PAIRS))]
    known: Option<u64>,
    /// Judge a game that took this many mismatches
    #[arg(long, value_name = "K", value_parser = count_within(0, 1 << 53))]
    #[arg(conflicts_with_all = ["table", "mean_only"])]
    mismatches: Option<u64>,
    /// Print F(n,m) for all n up to PAIRS and m up to M, as CSV
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Compute only the mean, which is much quicker for many pairs
    #[arg(long)]
    mean_only: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Solve for Args {
    const ABOUT: &str = "Perfect play in solitaire Memory";

    fn answer(&self, note: Note, _: Progress) -> Result<String, InputError> {
        if self.table {
            return table(self.n, self.known.unwrap_or(self.n));
        }
        let state = State::within_limit(self.n, self.known.unwrap_or(0), MAX_PAIRS, "the mean")?;
        let is_wanted = |limit, what: &str| !self.mean_only && fits(state, limit, what, note);
        let play = PerfectPlay::new(state, is_wanted);
        let (mismatches, chances) = (self.mismatches, play.distribution.as_deref());
        let review = mismatches.map(|count| Review::new(count, state, chances, note));
        if self.json {
            let mut answer = play.as_json();
            if let Some(review) = review {
                review.add_to(&mut answer);
            }
            return Ok(json::compact(&answer));
        }
        let mut lines = play.in_words();
        lines.extend(review.iter().flat_map(Review::in_words));
        Ok(lines.join("\n"))
    }
}

fn table(pairs: u64, known: u64) -> Result<String, InputError> {
    let state = State::within_limit(pairs, known, MAX_TABLE, "the table")
        .map_err(|error| error.with_help("choose fewer pairs, or fewer columns with --known"))?;
    let mut csv = String::from("n,m,mean");
    for (n, row) in means::table(state.pairs, state.known).iter().enumerate() {
        for (m, &mean) in row.iter().enumerate() {
            csv += &format!("\n{n},{m},{}", shortest(mean));
        }
    }
    Ok(csv)
}

/// Each is `None` if it was not asked for or is too large to compute.
struct PerfectPlay {
    state: State,
    mean: f64,
    sd: Option<f64>,
    fraction: Option<String>,
    naive_calls: Option<String>,
    distribution: Option<Vec<f64>>,
}

impl PerfectPlay {
    /// `is_wanted` is given the limit and the name of each further part.
    fn new(state: State, is_wanted: impl Fn(u64, &str) -> bool) -> Self {
        let State { pairs, known } = state;
        let mean = means::mean(pairs, known);
        let is_small = is_wanted(states::MAX_FRACTION, "the fraction and the call count");
        Self {
            state,
            mean,
            fraction: is_small.then(|| states::fraction(pairs, known).to_string()),
            naive_calls: is_small.then(|| states::naive_calls(pairs, known)[pairs].to_string()),
            sd: is_wanted(states::MAX_SD, "the standard deviation")
                .then(|| states::sd(pairs, known)),
            distribution: is_wanted(states::MAX_DISTRIBUTION, "the distribution")
                .then(|| states::distributions(pairs, known).swap_remove(pairs)),
        }
    }

    fn worst(&self) -> u64 {
        exact::worst(self.state.pairs as u64, self.state.known as u64)
    }

    fn relative_skill(&self) -> Option<f64> {
        match self.state.known {
            0 => blind::relative_skill(self.state.pairs, self.mean),
            _ => None,
        }
    }

    fn as_json(&self) -> Value {
        let State { pairs, known } = self.state;
        json!({
            "n": pairs,
            "known": known,
            "mean": self.mean,
            "sd": self.sd,
            "worst": self.worst(),
            "fraction": self.fraction,
            "naive_calls": self.naive_calls,
            "cached_calls": states::cached_calls(pairs, known),
            "relative_skill": self.relative_skill(),
            "distribution": self.distribution,
        })
    }

    fn in_words(&self) -> Vec<String> {
        let State { pairs, known } = self.state;
        let mean = shortest(self.mean);
        let first = format!("Perfect play averages F({pairs},{known}) = {mean} mismatches.");
        let mut lines = vec![first];
        let Some(sd) = self.sd else { return lines };
        let (sd, worst) = (significant(sd, 6), self.worst());
        lines.push(format!("Standard deviation: {sd}. Worst case: {worst}."));
        if let Some(fraction) = &self.fraction {
            lines.push(format!("As a fraction: {fraction}"));
        }
        if let Some(naive) = &self.naive_calls {
            let naive = counted(naive, "call");
            let cached = grouped(states::cached_calls(pairs, known));
            lines.push(format!(
                "The recursion makes {naive} without a cache, and {cached} with one."
            ));
        }
        if let Some(skill) = self.relative_skill() {
            lines.push(format!(
                "Relative skill, against a blind beginner: {skill:.4}"
            ));
        }
        if let Some(chances) = &self.distribution {
            lines.extend(distribution_in_words(chances));
        }
        lines
    }
}

fn distribution_in_words(chances: &[f64]) -> Vec<String> {
    let is_whole = chances.len() <= LONGEST_PRINTED_WHOLE;
    let mut lines = vec![String::new(), "Mismatches  Probability".into()];
    for (mismatches, &chance) in chances.iter().enumerate() {
        if is_whole || chance >= RARE {
            lines.push(format!("{mismatches:>10}  {}", significant(chance, 6)));
        }
    }
    if !is_whole {
        lines.push("(those below one in a million are left out; --json has all)".into());
    }
    lines
}
