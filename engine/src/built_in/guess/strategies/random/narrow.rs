//! The same strategy on 32-bit draws, of which a processor can make eight at a time.

use crate::built_in::guess::{Strategy, View};
use crate::support::rng::{NarrowStream, Stream};

/// Up to here, a 32-bit draw rarely needs to be drawn again.
pub const MAX_N: u64 = 1 << 24;

#[derive(Clone, Default)]
pub struct NarrowRandom(NarrowStream);

impl Strategy for NarrowRandom {
    fn start(&mut self, _: u64, rng: &mut Stream) {
        self.0 = NarrowStream::new(rng);
    }

    fn guess(&mut self, view: &View, _: &mut Stream) -> u64 {
        view.low + u64::from(self.0.below(view.width() as u32))
    }
}
