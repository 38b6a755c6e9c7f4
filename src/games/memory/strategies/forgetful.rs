//! A player with a limited, leaky memory and one of four tactics. At its extremes it is `perfect` and `blind`.

use std::collections::VecDeque;

use super::{Entry, MAX_QUADRATIC_PAIRS};
use crate::game::Listing;
use crate::game::params::{Param, Params};
use crate::games::memory::exact::{blind, means, states};
use crate::games::memory::pool::Pool;
use crate::games::memory::simulation::simulation;
use crate::games::memory::{Card, Strategy, View};
use crate::support::json;
use crate::support::rng::Stream;

pub const NAME: &str = "forgetful";
const UNLIMITED: &str = "unlimited";
const TACTICS: [&str; 4] = ["best", "known-first", "any-first", "both-at-once"];

pub fn entry() -> Entry {
    let params = vec![
        Param::count_or(
            "capacity",
            UNLIMITED,
            0..=u32::MAX.into(),
            "How many cards it can remember; the oldest go first.",
        ),
        Param::number(
            "recall",
            1.0,
            0.0..=1.0,
            "The chance that a remembered card outlasts a turn.",
        ),
        Param::choice("tactic", &TACTICS, "How it chooses its cards."),
    ];
    Entry {
        max_pairs: MAX_QUADRATIC_PAIRS,
        mean: |pairs, params| match Traits::new(params) {
            traits if traits.remembers_nothing() => Some(blind::mean(pairs)),
            traits if !traits.remembers_all(pairs) => None,
            Traits {
                tactic: Tactic::Best,
                ..
            } => Some(means::perfect(pairs)),
            Traits {
                tactic: Tactic::BothAtOnce,
                ..
            } => Some((pairs * (2 * pairs - 2)) as f64 / (2 * pairs - 1) as f64),
            _ => None,
        },
        law: |pairs, params| match Traits::new(params) {
            traits if traits.remembers_nothing() => blind::law(pairs),
            traits if traits.remembers_all(pairs) && traits.tactic == Tactic::Best => {
                states::perfect_law(pairs)
            }
            _ => None,
        },
        ..Entry::new(
            Listing {
                name: NAME,
                summary: "Has a limited, leaky memory and one of four tactics.",
                params,
            },
            |pairs, params| {
                simulation(
                    pairs,
                    Forgetful {
                        traits: Traits::new(params),
                        mind: Mind::default(),
                        planned: None,
                    },
                )
            },
        )
    }
}

/// The best tactic, with a memory that does not leak.
pub fn with_capacity(capacity: Option<u64>) -> Params {
    let mut params = with_full_memory(&with_best_tactic(&Params::default()));
    params.set("capacity", capacity.map_or(UNLIMITED.into(), json::integer));
    params
}

pub fn with_best_tactic(params: &Params) -> Params {
    let mut mended = params.clone();
    mended.set("tactic", TACTICS[0]);
    mended
}

pub fn with_full_memory(params: &Params) -> Params {
    let mut mended = params.clone();
    mended.set("capacity", UNLIMITED);
    mended.set("recall", 1);
    mended
}

#[derive(Clone, Copy, PartialEq)]
enum Tactic {
    /// A remembered pair, or else an unknown card first.
    Best,
    /// A remembered pair, or else a remembered card first, which teaches nothing.
    KnownFirst,
    /// Any card first.
    AnyFirst,
    /// Chooses both cards before seeing either.
    BothAtOnce,
}

#[derive(Clone, Copy)]
struct Traits {
    capacity: usize,
    recall: f64,
    tactic: Tactic,
}

impl Traits {
    fn new(params: &Params) -> Self {
        let tactics = [
            Tactic::Best,
            Tactic::KnownFirst,
            Tactic::AnyFirst,
            Tactic::BothAtOnce,
        ];
        Self {
            capacity: params
                .count_if_given("capacity")
                .map_or(usize::MAX, |cards| cards as usize),
            recall: params.number("recall"),
            tactic: tactics[TACTICS
                .iter()
                .position(|name| *name == params.choice("tactic"))
                .unwrap_or(0)],
        }
    }

    fn remembers_nothing(&self) -> bool {
        self.capacity == 0 || self.recall == 0.0
    }

    fn remembers_all(&self, pairs: usize) -> bool {
        self.capacity >= 2 * pairs && self.recall == 1.0
    }
}

/// What the player knows of the table. All pools hold positions.
#[derive(Clone, Default)]
struct Mind {
    table: Pool,
    unknown: Pool,
    remembered: Pool,
    /// The remembered cards whose partner is remembered too.
    paired: Pool,
    /// The face of each remembered card.
    faces: Vec<usize>,
    /// The remembered positions of each face.
    places: Vec<[Option<usize>; 2]>,
    /// Every sighting, oldest first. Only a card's last one counts, and only while it is remembered.
    sightings: VecDeque<usize>,
    sightings_of: Vec<u32>,
}

impl Mind {
    fn reset(&mut self, pairs: usize) {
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

    fn partner(&self, face: usize, position: usize) -> Option<usize> {
        self.places[face]
            .into_iter()
            .flatten()
            .find(|&other| other != position)
    }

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

    fn forget(&mut self, position: usize) {
        if self.remembered.contains(position) {
            let partner = self.partner(self.faces[position], position);
            self.places[self.faces[position]] = [partner, None];
            [position]
                .into_iter()
                .chain(partner)
                .for_each(|card| self.paired.remove(card));
            self.remembered.remove(position);
            self.unknown.insert(position);
        }
    }

    /// Also drops sightings that no longer count, so that a long game does not pile them up.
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

#[derive(Clone)]
struct Forgetful {
    traits: Traits,
    mind: Mind,
    /// The second card, if the first was chosen as one of a remembered pair.
    planned: Option<usize>,
}

impl Strategy for Forgetful {
    fn start(&mut self, pairs: usize, _: &mut Stream) {
        self.mind.reset(pairs);
    }

    fn first(&mut self, _: &View, rng: &mut Stream) -> usize {
        let mind = &self.mind;
        let pool = match self.traits.tactic {
            Tactic::AnyFirst => &mind.table,
            _ if mind.paired.len() > 0 => &mind.paired,
            Tactic::KnownFirst if mind.remembered.len() > 0 => &mind.remembered,
            _ => &mind.unknown,
        };
        let position = pool.choose(rng).unwrap_or_default();
        self.planned = mind
            .paired
            .contains(position)
            .then(|| mind.partner(mind.faces[position], position))
            .flatten();
        position
    }

    fn second(&mut self, _: &View, first: Card, rng: &mut Stream) -> usize {
        let partner = match self.traits.tactic {
            Tactic::BothAtOnce => self.planned,
            _ => self.mind.partner(first.face, first.position),
        };
        partner
            .or_else(|| self.mind.unknown.choose_other_than(first.position, rng))
            .or_else(|| self.mind.table.choose_other_than(first.position, rng))
            .unwrap_or_default()
    }

    fn observe(&mut self, first: Card, second: Card, rng: &mut Stream) {
        let mind = &mut self.mind;
        for card in [first, second] {
            if first.face == second.face {
                mind.forget(card.position);
                mind.unknown.remove(card.position);
                mind.table.remove(card.position);
            } else {
                mind.remember(card);
            }
        }
        if self.traits.recall < 1.0 {
            // Downward, since forgetting a card moves the last one into its place.
            for place in (0..mind.remembered.len()).rev() {
                if rng.unit() >= self.traits.recall {
                    mind.forget(mind.remembered.at(place));
                }
            }
        }
        mind.shrink_to(self.traits.capacity);
    }
}
