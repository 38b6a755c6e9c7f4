//! A chain's task: its settings, and the answers so far.

use super::super::plain;
use super::super::settings::{ChainPlayer, Settings, Start};
use crate::built_in::guess::exact::Interval;
use crate::built_in::guess::hints::{self, WrongGuess};
use crate::game::params;
use crate::support::input::InputError;
use crate::support::rng::Stream;
use crate::support::text::grouped;

/// Here every step is made, and each looks at every answer.
const MOST_STEPS: u64 = 100_000;
const MOST_ANSWERS: usize = 200;

#[derive(Clone, Debug)]
pub struct Situation {
    pub settings: Settings,
    /// `None` for a uniform start.
    pub start: Option<u64>,
    pub answers: Vec<WrongGuess>,
    /// The numbers that contradict no answer.
    pub interval: Interval,
    /// All numbers, in rising order.
    pub stretches: Vec<Stretch>,
}

/// Neighbours with equally many violations.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub numbers: Interval,
    pub violations: usize,
}

impl Situation {
    /// `given` has the parameters of `mcmc`, and `after` answers such as `50:lower,25:higher`.
    pub fn read(n: u64, given: &params::Settings, after: &str) -> Result<Self, InputError> {
        let answers = hints::wrong_guesses(n, after)?;
        if answers.len() > MOST_ANSWERS {
            let problem = format!("there are more answers than the limit of {MOST_ANSWERS}");
            let help = "keep those nearest to the secret; the chain hardly feels the others";
            return Err(InputError::in_key(hints::KEY, problem, help));
        }
        Self::new(ChainPlayer::new(n, given), answers)
    }

    /// Some number must fit all `answers`.
    pub fn new(player: ChainPlayer, answers: Vec<WrongGuess>) -> Result<Self, InputError> {
        let settings = player.chain;
        if settings.steps > MOST_STEPS {
            let [steps, limit] = [settings.steps, MOST_STEPS].map(grouped);
            let problem =
                format!("{steps} steps are past the limit of {limit} for a chain's diagnostics");
            return Err(InputError::in_key("n_iter", problem, "choose fewer steps"));
        }
        let first_beyond = |wrong: &WrongGuess| wrong.guess + u64::from(wrong.secret_is_higher);
        let pieces = pieces(settings.n, answers.iter().map(first_beyond));
        let stretches = Vec::from_iter(pieces.into_iter().map(|numbers| Stretch {
            numbers,
            violations: plain::violations(&answers, numbers.low),
        }));
        let lowest = stretches.iter().find(|stretch| stretch.violations == 0);
        let last_guess = answers.last().map(|wrong| wrong.guess);
        Ok(Self {
            settings,
            start: last_guess.filter(|_| player.start == Start::Previous),
            answers,
            interval: lowest.expect("the answers have been checked").numbers,
            stretches,
        })
    }

    pub fn sigma(&self) -> f64 {
        self.settings.sigma.at_width(self.interval.width())
    }

    /// The chance of these numbers under the target, π.
    pub fn target(&self, numbers: Interval) -> f64 {
        let mut own = 0.0;
        let mut total = 0.0;
        for stretch in &self.stretches {
            let weight = libm::exp(-self.settings.beta * stretch.violations as f64);
            let low = stretch.numbers.low.max(numbers.low);
            let high = stretch.numbers.high.min(numbers.high);
            own += weight * (high + 1).saturating_sub(low) as f64;
            total += weight * stretch.numbers.width() as f64;
        }
        own / total
    }

    /// Where a new chain begins. It takes a draw even if the start is given.
    pub fn first_state(&self, rng: &mut Stream) -> u64 {
        self.start.unwrap_or(1 + rng.below(self.settings.n))
    }

    /// The state after one step from `x`.
    pub fn step(&self, x: u64, rng: &mut Stream) -> u64 {
        plain::step(self.settings, self.sigma(), &self.answers, x, rng)
    }

    /// The start of a new chain, and its state after each step.
    pub fn trace(&self, rng: &mut Stream) -> Vec<u64> {
        let mut states = vec![self.first_state(rng)];
        for made in 0..self.settings.steps as usize {
            states.push(self.step(states[made], rng));
        }
        states
    }
}

/// 1..=n, with a new piece beginning at each of `starts`.
pub fn pieces(n: u64, starts: impl Iterator<Item = u64>) -> Vec<Interval> {
    let mut starts: Vec<u64> = starts.filter(|&start| start <= n).collect();
    starts.extend([1, n + 1]);
    starts.sort_unstable();
    starts.dedup();
    let piece = |pair: &[u64]| Interval {
        low: pair[0],
        high: pair[1] - 1,
    };
    starts.windows(2).map(piece).collect()
}
