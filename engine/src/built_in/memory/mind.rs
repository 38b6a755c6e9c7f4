//! What a forgetful player knows of the table.

use std::collections::VecDeque;

use super::pool::Pool;
use super::retention::Retention;
use super::strategy::Card;
use crate::support::rng::Stream;

/// All pools hold positions.
#[derive(Clone, Default)]
pub struct Mind {
    pub table: Pool,
    pub unknown: Pool,
    pub remembered: Pool,
    /// The remembered cards whose partner is remembered too.
    pub paired: Pool,
    /// The face of each remembered card.
    faces: Vec<usize>,
    /// The remembered positions of each face.
    places: Vec<[Option<usize>; 2]>,
    /// Every sighting, oldest first. Only a card's last one counts, and only while it is
    /// remembered.
    sightings: VecDeque<usize>,
    sightings_of: Vec<u32>,
}

impl Mind {
    pub fn reset(&mut self, pairs: usize) {
        self.table.fill(2 * pairs);
        self.unknown.fill(2 * pairs);
        self.remembered.clear(2 * pairs);
        self.paired.clear(2 * pairs);
        self.faces.resize(2 * pairs, 0);
        self.places.clear();
        self.places.resize(pairs, [None; 2]);
        self.sightings.clear();
        self.sightings_of.clear();
        self.sightings_of.resize(2 * pairs, 0);
    }

    /// Where else it remembers `face`.
    #[inline]
    pub fn partner(&self, face: usize, position: usize) -> Option<usize> {
        let mut places = self.places[face].into_iter().flatten();
        places.find(|&other| other != position)
    }

    /// The other card, if `position` is one of a remembered pair.
    #[inline]
    pub fn rest_of_pair(&self, position: usize) -> Option<usize> {
        if self.paired.contains(position) {
            self.partner(self.faces[position], position)
        } else {
            None
        }
    }

    /// After a turn.
    #[inline]
    pub fn observe(&mut self, first: Card, second: Card, retention: Retention, rng: &mut Stream) {
        for card in [first, second] {
            if first.face == second.face {
                self.take_away(card.position);
            } else {
                self.remember(card);
            }
        }
        let Retention { capacity, recall } = retention;
        if recall < 1.0 {
            self.leak(recall, rng);
        }
        self.shrink_to(capacity.map_or(usize::MAX, |cards| cards as usize));
    }

    #[inline]
    fn remember(&mut self, Card { position, face }: Card) {
        self.sightings.push_back(position);
        self.sightings_of[position] += 1;
        self.unknown.remove(position);
        self.remembered.insert(position);
        self.faces[position] = face;
        let partner = self.partner(face, position);
        self.places[face] = [Some(position), partner];
        if let Some(partner) = partner {
            self.paired.insert(position);
            self.paired.insert(partner);
        }
    }

    #[inline]
    fn take_away(&mut self, position: usize) {
        self.forget(position);
        self.unknown.remove(position);
        self.table.remove(position);
    }

    fn forget(&mut self, position: usize) {
        if !self.remembered.contains(position) {
            return;
        }
        let partner = self.partner(self.faces[position], position);
        self.places[self.faces[position]] = [partner, None];
        self.paired.remove(position);
        if let Some(partner) = partner {
            self.paired.remove(partner);
        }
        self.remembered.remove(position);
        self.unknown.insert(position);
    }

    /// Each remembered card stays with probability `recall`.
    #[inline]
    fn leak(&mut self, recall: f64, rng: &mut Stream) {
        // Downward, since forgetting a card moves the last one into its place.
        for place in (0..self.remembered.len()).rev() {
            if rng.unit() >= recall {
                self.forget(self.remembered.at(place));
            }
        }
    }

    /// Also drops sightings that no longer count, so that a long game does not pile them up.
    #[inline]
    fn shrink_to(&mut self, capacity: usize) {
        while let Some(&oldest) = self.sightings.front() {
            let counts = self.sightings_of[oldest] == 1 && self.remembered.contains(oldest);
            if counts && self.remembered.len() <= capacity {
                break;
            }
            self.sightings.pop_front();
            self.sightings_of[oldest] -= 1;
            if counts {
                self.forget(oldest);
            }
        }
    }
}
