//! All the chance of a step, for many chains side by side.
//!
//! A step is a jump and a *tolerance*, the largest rise that it accepts; neither depends on the state.
//! They are made from 32-bit words and floats by the four basic operations and the square root, which
//! vector instructions have, and which give the same bits on every processor. So the chance
//! of a jump or a tolerance is right to about 3e-7, and what is rarer than 2^−31 never happens.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, LN_2};
use std::hint::select_unpredictable;

use super::settings::Settings;
use crate::support::rng::Stream;

/// The limit of n and of sigma. A float then has digits below the point for every jump within the range.
const LARGEST_SCALE: u64 = 1 << 21;
/// Tolerances end here. Only a game with more guesses than this could tell.
pub const HIGHEST_RISE: i32 = 1 << 22;
/// Any product of it and a draw is finite.
const LARGEST_FACTOR: f64 = 1e30;
/// From here on, every float is a whole number.
const WHOLE_FLOATS: f32 = (1u32 << 23) as f32;
const WORDS: f32 = (1u32 << 31) as f32;

/// Whether floats of 32 bits are fine enough for its jumps.
pub fn are_fine_enough(settings: Settings) -> bool {
    settings.n <= LARGEST_SCALE && settings.sigma.at_width(settings.n) <= LARGEST_SCALE as f64
}

#[derive(Clone, Copy)]
pub struct Steps<const LANES: usize> {
    pub jumps: [i32; LANES],
    pub tolerances: [i32; LANES],
}

impl<const LANES: usize> Steps<LANES> {
    pub const NONE: Self = Self {
        jumps: [0; LANES],
        tolerances: [0; LANES],
    };
}

/// Draws the steps of one guess in each lane.
#[derive(Clone)]
pub struct Dice<const LANES: usize> {
    /// Blackman and Vigna's xoshiro128+.
    state: [[u32; LANES]; 4],
    sigmas: [f32; LANES],
    /// A jump of n leaves the range from anywhere, and stands for all longer ones.
    longest_jump: f32,
    /// A word of 31 bits below this gives a positive tolerance.
    tolerant_words: u32,
    inverse_beta: f32,
}

impl<const LANES: usize> Dice<LANES> {
    pub fn new(settings: Settings) -> Self {
        Self {
            state: [[0; LANES]; 4],
            sigmas: [0.0; LANES],
            longest_jump: settings.n.min(LARGEST_SCALE) as f32,
            tolerant_words: (libm::exp(-settings.beta) * f64::from(WORDS)).round() as u32,
            inverse_beta: (1.0 / settings.beta.abs()).min(LARGEST_FACTOR) as f32,
        }
    }

    #[inline(always)]
    pub fn seed(&mut self, lane: usize, rng: &mut Stream) {
        // The state must not be zero.
        let [first, second] = [rng.bits() | 1, rng.bits()];
        for (row, part) in self
            .state
            .iter_mut()
            .zip([first, first >> 32, second, second >> 32])
        {
            row[lane] = part as u32;
        }
    }

    #[inline(always)]
    pub fn set_sigma(&mut self, lane: usize, sigma: f64) {
        self.sigmas[lane] = sigma as f32;
    }

    /// The lane's next random word. Its lowest bits are weak, and no draw rests on them.
    #[inline(always)]
    fn word(&mut self, lane: usize) -> u32 {
        let [a, b, c, d] = [
            self.state[0][lane],
            self.state[1][lane],
            self.state[2][lane],
            self.state[3][lane],
        ];
        let (mixed_c, mixed_d) = (c ^ a, d ^ b);
        self.state[0][lane] = a ^ mixed_d;
        self.state[1][lane] = b ^ mixed_c;
        self.state[2][lane] = mixed_c ^ (b << 9);
        self.state[3][lane] = mixed_d.rotate_left(11);
        a.wrapping_add(d)
    }

    /// Two steps for each lane, since Box and Muller's method gives two normal draws.
    #[inline(always)]
    pub fn draw(&mut self) -> [Steps<LANES>; 2] {
        // The compiler puts lanes side by side only where it sees that nothing else can change them.
        let mut dice = self.clone();
        let pair = dice.draw_in_place();
        self.state = dice.state;
        pair
    }

    /// It makes two passes. The first leaves a raw word of 31 bits in the place of each tolerance.
    /// The second turns those into tolerances, which takes no logarithm if all of them are 0.
    #[inline(always)]
    fn draw_in_place(&mut self) -> [Steps<LANES>; 2] {
        let mut pair = [Steps::NONE; 2];
        let [first, second] = &mut pair;
        let mut lowest_word = u32::MAX;
        for lane in 0..LANES {
            let reach = self.sigmas[lane] * exponential(self.word(lane) >> 1).sqrt();
            // The two highest bits are the signs, and the others an angle from the diagonal of a quadrant.
            let word = self.word(lane);
            let (sine, cosine) = sine_and_cosine((word << 2) as i32 as f32 * (FRAC_PI_4 / WORDS));
            first.jumps[lane] =
                signed(whole_part(reach * (cosine + sine), self.longest_jump), word);
            second.jumps[lane] = signed(
                whole_part(reach * (cosine - sine), self.longest_jump),
                word << 1,
            );
            let words = [self.word(lane) >> 1, self.word(lane) >> 1];
            (first.tolerances[lane], second.tolerances[lane]) = (words[0] as i32, words[1] as i32);
            lowest_word = lowest_word.min(words[0].min(words[1]));
        }
        for steps in [first, second] {
            if lowest_word >= self.tolerant_words {
                steps.tolerances = [0; LANES];
                continue;
            }
            for word in &mut steps.tolerances {
                let tolerance = whole_part(
                    exponential(*word as u32) * self.inverse_beta,
                    HIGHEST_RISE as f32,
                );
                *word =
                    select_unpredictable((*word as u32) < self.tolerant_words, tolerance.max(1), 0);
            }
        }
        pair
    }
}

/// −ln u, for the u in (0, 1] that a `word` of 31 bits stands for.
#[inline(always)]
pub(super) fn exponential(word: u32) -> f32 {
    // It is m · 2^exponent, with m between 1/√2 and √2.
    let bits = (word as i32 as f32 + 0.5).to_bits() as i32;
    let exponent = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let m = f32::from_bits((bits - (exponent << 23)) as u32);
    // ln m = 2 artanh s.
    let s = (m - 1.0) / (m + 1.0);
    let square = s * s;
    let log = s * (2.0 + square * (2.0 / 3.0 + square * (2.0 / 5.0 + square * (2.0 / 7.0))));
    (31 - exponent) as f32 * LN_2 - log
}

/// By their Taylor series, for an angle within ±π/4.
#[inline(always)]
pub(super) fn sine_and_cosine(x: f32) -> (f32, f32) {
    let square = x * x;
    let sine = x * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0 - square * (1.0 / 5040.0))));
    let cosine = 1.0
        + square
            * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0))));
    (sine, cosine)
}

/// |`value`| rounded down, and cut off at `most`, which must be below 2^23.
#[inline(always)]
fn whole_part(value: f32, most: f32) -> i32 {
    let size = if value.abs() < most {
        value.abs()
    } else {
        most
    };
    // The sum keeps no digit below the point, so its low bits are the nearest whole number. A conversion
    // would keep the compiler from using WebAssembly's vectors.
    let rounded = size + WHOLE_FLOATS;
    (rounded.to_bits() - WHOLE_FLOATS.to_bits()) as i32 - i32::from(rounded - WHOLE_FLOATS > size)
}

/// Negative if the highest bit of `word` is set.
#[inline(always)]
fn signed(length: i32, word: u32) -> i32 {
    let sign = word as i32 >> 31;
    (length ^ sign) - sign
}
