//! Dealing the cards.

use crate::rng::Stream;

pub struct Deck {
    faces: Vec<u32>,
}

impl Deck {
    pub fn new(pairs: usize) -> Self {
        Self { faces: vec![0; 2 * pairs] }
    }

    /// A uniformly random order: each card in turn takes a random place, whose card moves to the end.
    pub fn deal(&mut self, rng: &mut Stream) -> &mut [u32] {
        for end in 0..self.faces.len() {
            let place = rng.below(end as u64 + 1) as usize;
            self.faces[end] = self.faces[place];
            self.faces[place] = end as u32 / 2;
        }
        &mut self.faces
    }
}
