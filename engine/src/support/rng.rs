//! Random streams. Each trial owns one, named by its cell and its number.
//!
//! Every draw is defined here from raw 64-bit words, because `rand`'s ranges and
//! distributions may change between versions, and stored results must not.

use rand::Rng;
use rand_pcg::Pcg64Mcg;
use sha2::{Digest, Sha256};

/// The random numbers of one game. A strategy that uses no others is reproducible.
#[derive(Clone, Debug)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 to `count - 1`, each equally likely; 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: u64) -> u64 {
        // Lemire's method: the low half of the product tells when a word must be redrawn.
        let mut product = u128::from(self.bits()) * u128::from(count);
        if (product as u64) < count {
            let biased = count.wrapping_neg() % count;
            while (product as u64) < biased {
                product = u128::from(self.bits()) * u128::from(count);
            }
        }
        (product >> 64) as u64
    }

    /// Independent draws below `first`, `first + 1` and so on, all from one word (Brackett-Rozinsky
    /// and Lemire's batched form of [`Stream::below`]). The product of those counts must be at most
    /// `most_ways`.
    #[inline]
    pub(crate) fn below_each<const COUNT: usize>(
        &mut self,
        first: u64,
        most_ways: u64,
    ) -> [u64; COUNT] {
        loop {
            let mut rest = self.bits();
            let draws = std::array::from_fn(|i| {
                let product = u128::from(rest) * u128::from(first + i as u64);
                rest = product as u64;
                (product >> 64) as u64
            });
            // The first test nearly always spares the division in the second.
            if rest >= most_ways || rest >= biased_words(first, COUNT as u64) {
                return draws;
            }
        }
    }

    /// A whole number from `low` to `high`, both included, each equally likely.
    #[inline]
    pub fn between(&mut self, low: u64, high: u64) -> u64 {
        match high.saturating_sub(low).checked_add(1) {
            Some(count) => low + self.below(count),
            None => self.bits(),
        }
    }

    /// Another stream, of which this one's later draws tell nothing.
    #[inline]
    pub(crate) fn fork(&mut self) -> Self {
        StreamKey([self.bits(), self.bits()]).trial(0)
    }

    /// A number from 0 up to but excluding 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        // An `f64` holds 53 bits exactly.
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// How many of the 2^64 words [`Stream::below_each`] must redraw, so that the others divide evenly.
#[inline]
fn biased_words(first: u64, draws: u64) -> u64 {
    let ways: u64 = (first..first + draws).product();
    ways.wrapping_neg() % ways
}

/// Blackman and Vigna's xoroshiro64**. It needs only 32-bit arithmetic, so it runs in vector lanes.
#[derive(Clone, Copy, Default)]
pub(crate) struct NarrowStream(pub u32, pub u32);

impl NarrowStream {
    #[inline(always)]
    pub fn new(seeder: &mut Stream) -> Self {
        let bits = seeder.bits();
        // The state must not be zero.
        Self(bits as u32 | 1, (bits >> 32) as u32)
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        let Self(first, second) = *self;
        let bits = first
            .wrapping_mul(0x9E37_79BB)
            .rotate_left(5)
            .wrapping_mul(5);
        let mixed = first ^ second;
        self.0 = first.rotate_left(26) ^ mixed ^ (mixed << 9);
        self.1 = mixed.rotate_left(13);
        bits
    }

    /// As [`Stream::below`], for a `count` above 0.
    pub fn below(&mut self, count: u32) -> u32 {
        loop {
            let product = u64::from(self.bits()) * u64::from(count);
            let low_half = product as u32;
            if low_half >= count || low_half >= count.wrapping_neg() % count {
                return (product >> 32) as u32;
            }
        }
    }
}

/// The name of a family of streams, one per trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StreamKey([u64; 2]);

impl StreamKey {
    pub fn named(name: &str) -> Self {
        let digest = Sha256::digest(name);
        let word = |at: usize| u64::from_le_bytes(std::array::from_fn(|i| digest[at + i]));
        Self([word(0), word(8)])
    }

    /// The whole state is hashed: nearby PCG states give equal or correlated streams.
    #[inline]
    pub fn trial(self, index: u64) -> Stream {
        let high = scramble(self.0[0].wrapping_add(index.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
        let low = scramble(self.0[1].wrapping_add(index.wrapping_mul(0xD1B5_4A32_D192_ED03)));
        Stream(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    pub fn hex(self) -> String {
        format!("{:016x}{:016x}", self.0[0], self.0[1])
    }
}

/// SplitMix64's finaliser.
#[inline]
pub(super) fn scramble(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}
