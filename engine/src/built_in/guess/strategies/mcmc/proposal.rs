//! The proposal of one step: y = x + trunc(sigma · Z), clamped or not.

use std::hint::select_unpredictable;

use super::fixed::{Fixed, Scale};
use super::landscape::Span;
use super::settings::Edge;
use super::ziggurat::Ziggurat;
use crate::support::rng::Stream;

/// Across one *grain*, which is sigma divided by this, the normal density counts as flat.
pub const GRAINS_PER_SIGMA: f64 = (1u64 << 32) as f64;

/// The proposal for one value of sigma.
#[derive(Clone, Copy)]
pub struct Proposal {
    pub sigma: f64,
    pub inverse_sigma: f64,
    pub draws: &'static Ziggurat,
    /// Sigma again, if jumps are short enough to need no care about digits or overflow.
    short_jumps: Option<Scale>,
    /// Proposals are clamped to these. Under `Edge::Reject` they are the limits of the type,
    /// and a proposal outside the range fails because it lies in no basin.
    lowest: i64,
    highest: i64,
}

impl Proposal {
    #[inline]
    pub fn new(n: i64, sigma: f64, edge: Edge) -> Self {
        let is_short = sigma < GRAINS_PER_SIGMA && n < i64::MAX / 2;
        let (lowest, highest) = match edge {
            Edge::Clamp => (0, n - 1),
            Edge::Reject => (i64::MIN, i64::MAX),
        };
        Self {
            sigma,
            inverse_sigma: 1.0 / sigma,
            draws: Ziggurat::shared(),
            short_jumps: is_short.then(|| Scale::new(sigma)),
            lowest,
            highest,
        }
    }

    /// A position proposed from `position`.
    #[inline]
    pub fn draw(&self, position: i64, rng: &mut Stream) -> i64 {
        self.clamp(self.aim(position, self.draws.normal(rng), rng))
    }

    /// position + trunc(sigma · z), or some position beyond the range if that is one.
    #[inline]
    pub fn aim(&self, position: i64, z: Fixed, rng: &mut Stream) -> i64 {
        match self.short_jumps {
            Some(sigma) => position + sigma.times(z),
            None => position.saturating_add(self.long_jump(z, rng)),
        }
    }

    /// A float cannot carry every digit of a long jump, so those within a grain are drawn anew.
    #[cold]
    fn long_jump(&self, z: Fixed, rng: &mut Stream) -> i64 {
        let grain = ((self.sigma / GRAINS_PER_SIGMA) as i64).max(1);
        let low_digits = rng.bits() & ((1 << grain.ilog2()) - 1);
        let length = (self.sigma * z.float().abs()) as u64 ^ low_digits;
        let length = i64::try_from(length).unwrap_or(i64::MAX);
        select_unpredictable(z.is_negative(), -length, length)
    }

    #[inline]
    pub fn clamp(&self, position: i64) -> i64 {
        position.max(self.lowest).min(self.highest)
    }

    /// Whether jumps that leave the range are moved into `span`.
    #[inline]
    pub fn clamps_into(&self, span: Span) -> bool {
        (span.start == self.lowest) | (span.end - 1 == self.highest)
    }

    /// A distance in units of sigma.
    #[inline]
    pub fn in_sigmas(&self, distance: i64) -> f64 {
        distance as f64 * self.inverse_sigma
    }
}
