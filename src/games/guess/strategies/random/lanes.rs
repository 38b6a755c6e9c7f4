//! Eight games of `random` in lockstep, each from its own trial's draws.
//!
//! It is plain integer code that the compiler turns into vector instructions, so every processor
//! gets the same outcomes, and they are those of the referee.

use std::ops::Range;

use super::NarrowRandom;
use crate::game::program::StrategyError;
use crate::game::tally::{Counter, Ending, Tally};
use crate::game::{Fault, Simulation, Worker};
use crate::games::guess::rules::Rules;
use crate::games::guess::setter::Secret;
use crate::games::guess::simulation::Native;
use crate::support::rng::{NarrowStream, Stream, StreamKey};

const LANES: usize = 8;

pub struct Lanes(pub(super) Native<NarrowRandom>);

impl Simulation for Lanes {
    fn play(
        &self,
        streams: StreamKey,
        trials: Range<u64>,
        worker: &mut Worker,
    ) -> Result<Tally, Fault> {
        let (mut counter, cap) = (Counter::default(), self.0.rules.max_attempts);
        for first in trials.clone().step_by(LANES) {
            for (trial, attempts) in
                (first..trials.end).zip(play_lanes(&self.0.rules, streams, first))
            {
                let ending = match u64::from(attempts) {
                    0 => self
                        .replay(streams.trial(trial), worker, &mut drop)
                        .map_err(|failure| Fault { trial, failure })?,
                    attempts => Ending {
                        outcome: attempts.min(cap),
                        finished: attempts <= cap,
                    },
                };
                counter.record(trial, ending);
            }
        }
        Ok(counter.finish())
    }

    fn replay(
        &self,
        rng: Stream,
        worker: &mut Worker,
        tell: &mut dyn FnMut(String),
    ) -> Result<Ending, StrategyError> {
        self.0.replay(rng, worker, tell)
    }
}

/// The attempts of the trials from `first` on; 0 for a game in which a draw may have needed redrawing.
fn play_lanes(rules: &Rules, streams: StreamKey, first: u64) -> [u32; LANES] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has just been found to support AVX2.
        return unsafe { play_with_avx2(rules, streams, first) };
    }
    play_portably(rules, streams, first)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn play_with_avx2(rules: &Rules, streams: StreamKey, first: u64) -> [u32; LANES] {
    play_portably(rules, streams, first)
}

#[inline(always)]
fn play_portably(rules: &Rules, streams: StreamKey, first: u64) -> [u32; LANES] {
    // Secrets count from the interval's low end.
    let [mut secret, mut state_0, mut state_1, mut doubtful] = [[0u32; LANES]; 4];
    for lane in 0..LANES {
        let mut rng = streams.trial(first + lane as u64);
        if let Secret::Number(number) = rules.setter.draw(rules.n, &mut rng) {
            secret[lane] = number as u32 - 1;
        }
        NarrowStream(state_0[lane], state_1[lane]) = NarrowStream::new(&mut rng);
    }
    let (mut width, mut attempts, mut playing) =
        ([rules.n as u32; LANES], [1u32; LANES], [u32::MAX; LANES]);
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
            0
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::guess::setter::Setter;

    #[test]
    fn the_vector_path_gives_the_same_games() {
        let (rules, streams) = (
            Rules {
                n: 9_999_999,
                max_attempts: 1000,
                setter: Setter::Uniform,
            },
            StreamKey::named("lanes"),
        );
        (0..1000).for_each(|first| {
            assert_eq!(
                play_lanes(&rules, streams, first),
                play_portably(&rules, streams, first)
            )
        });
    }
}
