//! Eight games of `random` in lockstep, each from its own trial's draws.
//!
//! It is plain integer code that the compiler turns into vector instructions, so every processor
//! gets the same outcomes, and they are those of the referee.

use crate::built_in::guess::referee::GuessReferee;
use crate::built_in::guess::strategy::Secret;
use crate::built_in::guess::{Strategy, View};
use crate::game::{
    Batch, Draws, Ending, Native, Record, Simulation, StrategyError, Streams, Tally,
};
use crate::support::rng::{NarrowStream, Stream};
use crate::support::vectors::with_vectors;

/// Up to here, a 32-bit draw rarely needs to be drawn again.
pub const MAX_N: u64 = 1 << 24;
const LANES: usize = 8;
/// In place of the attempts of a game in which a draw may have needed redrawing.
const DOUBTFUL: u32 = 0;

/// The same strategy on 32-bit draws, one game at a time.
#[derive(Clone, Default)]
struct NarrowRandom(NarrowStream);

impl Strategy for NarrowRandom {
    fn start(&mut self, _: u64, rng: &mut Stream) {
        self.0 = NarrowStream::new(rng);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        view.low + u64::from(self.0.below(view.width() as u32))
    }
}

pub struct Lanes {
    one_by_one: Native<GuessReferee, NarrowRandom>,
}

impl Lanes {
    pub fn new(referee: GuessReferee) -> Self {
        Self {
            one_by_one: Native::new(referee, NarrowRandom::default()),
        }
    }
}

impl Simulation for Lanes {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        if batch.needs_records() {
            return self.one_by_one.play(batch);
        }
        let referee = &self.one_by_one.referee;
        let cap = referee.max_attempts as i64;
        let mut tally = batch.empty_tally();
        for first in batch.trials.clone().step_by(LANES) {
            let played = play_lanes(&deal(referee, &batch.streams, first));
            for (trial, attempts) in (first..batch.trials.end).zip(played) {
                let ending = if attempts == DOUBTFUL {
                    let Ending { outcome, finished } =
                        self.play_one(batch.streams.trial(trial), &mut Record::default())?;
                    Ending {
                        outcome: outcome as i64,
                        finished,
                    }
                } else {
                    let attempts = i64::from(attempts);
                    Ending {
                        outcome: attempts.min(cap),
                        finished: attempts <= cap,
                    }
                };
                tally.count(trial, ending);
            }
        }
        Ok(tally.finish())
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        self.one_by_one.play_one(draws, record)
    }
}

/// Eight games before their first guess.
#[derive(Clone, Copy, Default)]
struct Deal {
    n: u32,
    /// Secrets count from the interval's low end.
    secret: [u32; LANES],
    state_0: [u32; LANES],
    state_1: [u32; LANES],
}

/// The trials from `first` on. Seeding multiplies 64-bit words, which is slower in vector lanes.
fn deal(referee: &GuessReferee, streams: &Streams, first: u64) -> Deal {
    let mut deal = Deal {
        n: referee.n as u32,
        ..Deal::default()
    };
    for lane in 0..LANES {
        let mut draws = streams.trial(first + lane as u64);
        if let Secret::Number(number) = referee.secrets.draw(&mut draws) {
            deal.secret[lane] = number as u32 - 1;
        }
        let rng = NarrowStream::new(&mut draws.into_player());
        NarrowStream(deal.state_0[lane], deal.state_1[lane]) = rng;
    }
    deal
}

/// The attempts of each game.
fn play_lanes(deal: &Deal) -> [u32; LANES] {
    with_vectors(
        #[inline(always)]
        || play_portably(deal),
    )
}

#[inline(always)]
fn play_portably(deal: &Deal) -> [u32; LANES] {
    let Deal {
        n,
        mut secret,
        mut state_0,
        mut state_1,
    } = *deal;
    let mut width = [n; LANES];
    let mut attempts = [1u32; LANES];
    let mut doubtful = [0u32; LANES];
    // All ones while a lane's game goes on, so that subtracting it counts an attempt.
    let mut playing = [u32::MAX; LANES];
    while playing.iter().fold(0, |any, mask| any | mask) != 0 {
        for lane in 0..LANES {
            let mut rng = NarrowStream(state_0[lane], state_1[lane]);
            let bits = rng.bits();
            NarrowStream(state_0[lane], state_1[lane]) = rng;
            let guess = ((u64::from(bits) * u64::from(width[lane])) >> 32) as u32;
            doubtful[lane] |=
                u32::from(bits.wrapping_mul(width[lane]) < width[lane]) & playing[lane];
            playing[lane] &= if guess == secret[lane] { 0 } else { u32::MAX };
            attempts[lane] = attempts[lane].wrapping_sub(playing[lane]);
            let is_higher = guess < secret[lane];
            width[lane] = if is_higher {
                width[lane].wrapping_sub(guess).wrapping_sub(1)
            } else {
                guess
            };
            secret[lane] = if is_higher {
                secret[lane] - guess - 1
            } else {
                secret[lane]
            };
        }
    }
    std::array::from_fn(|lane| {
        if doubtful[lane] == 0 {
            attempts[lane]
        } else {
            DOUBTFUL
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::built_in::guess::{Guess, Setter};
    use crate::support::rng::StreamKey;

    #[test]
    fn with_or_without_vector_instructions_the_games_are_the_referees() {
        let referee = GuessReferee::new(&Guess::with(9_999_999, &Setter::Uniform, 1000));
        let lanes = Lanes::new(referee.clone());
        let streams = Streams::Shared(StreamKey::named("lanes"));
        let mut compared = 0;
        for first in (0..4000).step_by(LANES) {
            for path in [play_lanes, play_portably] {
                for (trial, attempts) in (first..).zip(path(&deal(&referee, &streams, first))) {
                    let ending = lanes.play_one(streams.trial(trial), &mut Record::default());
                    if attempts != DOUBTFUL {
                        assert_eq!(f64::from(attempts), ending.unwrap().outcome);
                        compared += 1;
                    }
                }
            }
        }
        assert!(compared > 7900, "{compared}");
    }
}
