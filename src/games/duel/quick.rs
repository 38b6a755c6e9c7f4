//! Two built-in players on a small deck, with each set of cards as the bits of one word.
//!
//! Bits 2f and 2f + 1 are the cards of face f. A uniform choice among cards is one among their
//! places, so the deck need only be dealt if somebody watches. [`DuelReferee`] with two
//! [`ModelPlayer`]s is its plain twin.
//!
//! [`DuelReferee`]: super::referee::DuelReferee
//! [`ModelPlayer`]: super::model::ModelPlayer

use super::exact::{Choice, Position, Situation};
use super::model::Model;
use super::rules::Duel;
use super::table::Table;
use super::tactic::Policy;
use crate::game::program::StrategyError;
use crate::game::{Batch, Draws, Ending, Record, Side, Simulation, Tally, Worker};
use crate::support::rng::Stream;

pub const MAX_PAIRS: usize = 32;
/// The first card of each face.
const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// A card's number, or `None` for a pass.
type Turn = Option<[u8; 2]>;

pub struct QuickDuel {
    rules: Duel,
    seats: [Seat; 2],
    forgets: bool,
}

struct Seat {
    policy: Policy,
    capacity: u32,
    /// In units of 2^-64. `None` if nothing leaks.
    recall: Option<u64>,
}

/// What each side remembers.
struct Memories {
    known: [u64; 2],
    /// The cards of all mismatches, oldest first.
    sightings: Vec<u8>,
    /// For each card, its last place among them.
    last_seen: [usize; 2 * MAX_PAIRS],
    /// For each side, how many of them it has surely forgotten.
    forgotten: [usize; 2],
}

impl QuickDuel {
    pub fn new(rules: &Duel, models: [Model; 2]) -> Self {
        let seat = |Model { tactic, retention }| Seat {
            policy: tactic.policy(rules.pairs),
            capacity: retention.capacity.map_or(u32::MAX, |cards| cards as u32),
            recall: (retention.recall < 1.0).then(|| libm::ldexp(retention.recall, 64) as u64),
        };
        Self {
            rules: rules.clone(),
            seats: models.map(seat),
            forgets: !models
                .iter()
                .all(|model| model.retention.keeps(2 * rules.pairs)),
        }
    }

    fn play_unwatched(&self, memories: &mut Memories, starter: Side, rng: Stream) -> Ending {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt") {
            // SAFETY: the processor has just been found to support both.
            return unsafe { self.play_with_bmi2(memories, starter, rng) };
        }
        self.play_game(memories, starter, rng, nth_card, |_| {})
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "bmi2,popcnt")]
    fn play_with_bmi2(&self, memories: &mut Memories, starter: Side, rng: Stream) -> Ending {
        let nth_card = |cards, rank| std::arch::x86_64::_pdep_u64(1u64 << rank, cards);
        self.play_game(memories, starter, rng, nth_card, |_| {})
    }

    #[inline(always)]
    fn play_game(
        &self,
        memories: &mut Memories,
        mut mover: Side,
        mut rng: Stream,
        nth_card: impl Fn(u64, u64) -> u64 + Copy,
        mut watch: impl FnMut(Turn),
    ) -> Ending {
        memories.clear();
        let mut on_table = u64::MAX >> (64 - 2 * self.rules.pairs);
        let mut lead = 0;
        let mut turns_left = self.rules.max_turns();
        let mut after_pass = false;
        while on_table != 0 && turns_left > 0 {
            let known = memories.known[mover.index()];
            let mut any_of = |cards: u64| nth_card(cards, rng.below(cards.count_ones().into()));
            let known_pairs = known & partners(known);
            let (first, second);
            if known_pairs != 0 {
                first = any_of(known_pairs);
                second = partners(first);
            } else {
                let choice = self.seats[mover.index()].policy.choose(Situation {
                    position: Position {
                        pairs: on_table.count_ones() as usize / 2,
                        known: known.count_ones() as usize,
                    },
                    ahead: mover.sign() * lead,
                    after_pass,
                });
                if choice == Choice::Pass {
                    watch(None);
                    if after_pass {
                        break;
                    }
                    after_pass = true;
                    mover = mover.other();
                    continue;
                }
                let unknown = on_table & !known;
                first = any_of(unknown);
                second = if known & partners(first) != 0 {
                    partners(first)
                } else if choice == Choice::OneMove {
                    any_of(known)
                } else {
                    any_of(unknown & !first)
                };
            }
            watch(Some([first, second].map(number_of)));
            turns_left -= 1;
            after_pass = false;
            if second == partners(first) {
                on_table &= !(first | second);
                memories.known = memories.known.map(|known| known & on_table);
                lead += mover.sign();
            } else {
                memories.known = memories.known.map(|known| known | first | second);
                if self.forgets {
                    memories.note_sightings(first, second);
                }
                mover = mover.other();
            }
            if self.forgets {
                memories.forget(&self.seats, &mut rng);
            }
        }
        Ending {
            outcome: lead,
            finished: on_table == 0 || turns_left > 0,
        }
    }
}

impl Simulation for QuickDuel {
    fn play(&self, batch: &Batch, _: &mut Worker) -> Result<Tally, StrategyError> {
        let mut memories = Memories::new();
        batch.play_each(|mut draws| {
            let starter = self.rules.draw_the_lot(&mut draws).starter;
            Ok(self.play_unwatched(&mut memories, starter, draws.into_player()))
        })
    }

    /// The game is then played again on a real table, which checks each move and takes it down.
    fn play_one(
        &self,
        mut draws: Draws,
        _: &mut Worker,
        record: &mut Record,
    ) -> Result<Ending, StrategyError> {
        let lot = self.rules.draw_the_lot(&mut draws);
        let mut turns = Vec::new();
        let (rng, watch) = (draws.into_player(), |turn| turns.push(turn));
        self.play_game(&mut Memories::new(), lot.starter, rng, nth_card, watch);

        let mut table = Table::deal(&self.rules, lot, record);
        let cards = table.cards();
        for turn in turns {
            let Some(numbers) = turn else {
                table.pass(record)?;
                continue;
            };
            let [first, second] = numbers.map(|number| cards[usize::from(number)].position);
            let first = table.flip(first, None)?;
            table.finish_turn(first, table.flip(second, Some(first))?, record);
        }
        Ok(table
            .ending()
            .expect("the same moves end the game here too"))
    }
}

impl Memories {
    fn new() -> Self {
        Self {
            known: [0; 2],
            sightings: Vec::new(),
            last_seen: [0; 2 * MAX_PAIRS],
            forgotten: [0; 2],
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.known = [0; 2];
        self.sightings.clear();
        self.forgotten = [0; 2];
    }

    #[inline(always)]
    fn note_sightings(&mut self, first: u64, second: u64) {
        for card in [first, second].map(number_of) {
            self.last_seen[usize::from(card)] = self.sightings.len();
            self.sightings.push(card);
        }
    }

    #[inline(always)]
    fn forget(&mut self, seats: &[Seat; 2], rng: &mut Stream) {
        for (side, seat) in seats.iter().enumerate() {
            let mut known = self.known[side];
            if let Some(recall) = seat.recall {
                known = survivors(known, recall, rng);
            }
            let mut oldest = self.forgotten[side];
            while known.count_ones() > seat.capacity {
                let card = self.sightings[oldest];
                let is_its_last = self.last_seen[usize::from(card)] == oldest;
                known &= !(u64::from(is_its_last) << card);
                oldest += 1;
            }
            self.known[side] = known;
            self.forgotten[side] = oldest;
        }
    }
}

#[inline(always)]
fn partners(cards: u64) -> u64 {
    (cards & EVEN_BITS) << 1 | (cards >> 1) & EVEN_BITS
}

#[inline(always)]
fn number_of(card: u64) -> u8 {
    card.trailing_zeros() as u8
}

/// The one of `cards` that has `rank` others below it.
#[inline(always)]
fn nth_card(mut cards: u64, rank: u64) -> u64 {
    for _ in 0..rank {
        cards &= cards - 1;
    }
    cards & cards.wrapping_neg()
}

/// Each card stays if a random number of its own is below `chance`. All those numbers are drawn at
/// once, binary digit by digit, and each digit decides half the cards that are left.
#[inline(always)]
fn survivors(cards: u64, mut chance: u64, rng: &mut Stream) -> u64 {
    let mut kept = 0;
    let mut undecided = cards;
    while undecided != 0 && chance != 0 {
        let digit_of_the_chance = (chance >> 63).wrapping_neg();
        let differing = undecided & (rng.bits() ^ digit_of_the_chance);
        kept |= differing & digit_of_the_chance;
        undecided &= !differing;
        chance <<= 1;
    }
    kept
}
