//! A chain's task: its settings, and the answers so far.

use super::super::plain::PlainChain;
use super::super::settings::ChainPlayer;
use super::super::settings::{Settings, Start};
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
            return Err(InputError::in_key(
                "n_iter",
                format!(
                    "{} steps are past the limit of {} for a chain's diagnostics",
                    grouped(settings.steps),
                    grouped(MOST_STEPS)
                ),
                "choose fewer steps",
            ));
        }
        let stretches = stretches(settings.n, &answers);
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

    /// A new chain, at its start.
    pub fn walker(&self, mut rng: Stream) -> Walker {
        let mut chain = PlainChain::new(self.settings);
        for wrong in &self.answers {
            chain.learn(wrong.guess, wrong.secret_is_higher);
        }
        Walker {
            chain,
            sigma: self.sigma(),
            state: self.start.unwrap_or(1 + rng.below(self.settings.n)),
            rng,
        }
    }
}

pub struct Walker {
    chain: PlainChain,
    sigma: f64,
    rng: Stream,
    pub state: u64,
}

impl Walker {
    /// Whether the state has changed.
    pub fn step(&mut self) -> bool {
        let next = self.chain.step(self.state, self.sigma, &mut self.rng);
        next != std::mem::replace(&mut self.state, next)
    }
}

fn stretches(n: u64, answers: &[WrongGuess]) -> Vec<Stretch> {
    let first_beyond = |wrong: &WrongGuess| wrong.guess + u64::from(wrong.secret_is_higher);
    let mut stretches = Vec::new();
    for numbers in pieces(n, answers.iter().map(first_beyond)) {
        let contradicted = answers.iter().filter(|wrong| wrong.rules_out(numbers.low));
        stretches.push(Stretch {
            numbers,
            violations: contradicted.count(),
        });
    }
    stretches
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
