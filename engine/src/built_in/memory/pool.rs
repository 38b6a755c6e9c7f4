//! A set of small numbers with constant-time insertion, removal and uniform choice.

use crate::support::rng::Stream;

const ABSENT: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Pool {
    members: Vec<u32>,
    /// Where each number stands in `members`.
    places: Vec<u32>,
}

impl Pool {
    /// Empties the pool, for numbers below `size`.
    pub fn clear(&mut self, size: usize) {
        self.members.clear();
        self.places.clear();
        self.places.resize(size, ABSENT);
    }

    /// Fills the pool with all numbers below `size`.
    pub fn fill(&mut self, size: usize) {
        self.members.clear();
        self.members.extend(0..size as u32);
        self.places.clone_from(&self.members);
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn at(&self, place: usize) -> usize {
        self.members[place] as usize
    }

    pub fn contains(&self, member: usize) -> bool {
        self.places[member] != ABSENT
    }

    pub fn insert(&mut self, member: usize) {
        if !self.contains(member) {
            self.places[member] = self.members.len() as u32;
            self.members.push(member as u32);
        }
    }

    /// The last member takes its place.
    pub fn remove(&mut self, member: usize) {
        let place = std::mem::replace(&mut self.places[member], ABSENT);
        if place != ABSENT {
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }

    pub fn choose(&self, rng: &mut Stream) -> Option<usize> {
        if self.members.is_empty() {
            return None;
        }
        let place = rng.below(self.len() as u64) as usize;
        Some(self.at(place))
    }

    pub fn choose_other_than(&self, excluded: usize, rng: &mut Stream) -> Option<usize> {
        let others = self.len() - usize::from(self.contains(excluded));
        if others == 0 {
            return None;
        }
        let place = rng.below(others as u64) as usize;
        // Step over the excluded number. If it is absent, its place lies past all others.
        let skip = usize::from(place >= self.places[excluded] as usize);
        Some(self.at(place + skip))
    }
}
