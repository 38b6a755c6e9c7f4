//! Lower bounds on the total of attempts.
//!
//! If no guess has more than b parts beside the winning one, then one attempt finds at most 1
//! candidate, two find 1 + b, three 1 + b + b², and so on. All others need a further attempt.

use super::notes::Known;
use super::{Number, Setting};
use crate::built_in::mastermind::code::Code;
use crate::built_in::mastermind::search::lanes::{
    Block, Blocks, Counter, LANES, MOST_IN_A_BYTE, Probe, Row, fold_parts,
};
use crate::built_in::mastermind::search::symmetry::{Twins, colours_of};
use crate::support::vectors::with_vectors;

pub fn least_total(candidates: u32, branches: u32) -> u32 {
    let (mut total, mut within_reach) = (0, 0);
    while within_reach < candidates {
        total += candidates - within_reach;
        within_reach = 1 + within_reach * branches.max(1);
    }
    total
}

pub struct Scanner {
    pub all: Blocks,
    probes: Vec<Probe>,
    /// For each pair of codes, the place of their answer among all answers.
    answers: Vec<u8>,
    answer_count: usize,
}

/// A guess, and a bound on its total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Prospect {
    pub at_least: u32,
    pub guess: Number,
}

/// For each guess of a block.
struct Bounds {
    totals: Row<u32>,
    branches: Row<u32>,
}

impl Scanner {
    pub fn new(all: Blocks) -> Self {
        let probes = Vec::from_iter(all.codes.iter().map(Probe::new));
        let possible = all.board.answers();
        let mut places = [0; 256];
        for (place, answer) in (0..).zip(&possible) {
            places[usize::from(answer.key(all.board.pegs))] = place;
        }
        let mut answers = Vec::with_capacity(probes.len().pow(2));
        for probe in &probes {
            for block in all.iter() {
                let keys = &block.answers(probe)[..block.codes.len()];
                answers.extend(keys.iter().map(|&key| places[usize::from(key)]));
            }
        }
        Self {
            all,
            probes,
            answers,
            answer_count: possible.len(),
        }
    }

    pub fn number_of(&self, code: &Code) -> Number {
        self.all.codes.partition_point(|other| other < code) as Number
    }

    pub fn code(&self, number: Number) -> &Code {
        &self.all.codes[usize::from(number)]
    }

    #[inline]
    pub fn answer(&self, guess: Number, candidate: Number) -> usize {
        self.answers[usize::from(guess) * self.probes.len() + usize::from(candidate)].into()
    }

    /// Without the guess itself. Each part stays in rising order.
    pub fn sorted_by_answer(&self, set: &[Number], guess: Number) -> Vec<Number> {
        let mut starts = vec![0; self.answer_count + 1];
        for &candidate in set {
            starts[self.answer(guess, candidate) + 1] += 1;
        }
        for answer in 1..starts.len() {
            starts[answer] += starts[answer - 1];
        }
        let without_the_winner = starts[self.answer_count - 1];
        let mut sorted = vec![0; set.len()];
        for &candidate in set {
            let place = &mut starts[self.answer(guess, candidate)];
            sorted[*place] = candidate;
            *place += 1;
        }
        sorted.truncate(without_the_winner);
        sorted
    }

    fn twins(&self, set: &[Number], setting: Setting) -> Twins {
        let present = colours_of(set.iter().map(|&number| self.code(number)));
        Twins::new(self.all.board, setting.symmetry.tried, present)
    }

    /// For a small set of m: a candidate that tells all others apart takes 2m − 1 attempts. Any other
    /// guess takes 2m or more, as does a candidate that leaves just one pair together.
    pub fn bound_by_candidates(&self, set: &[Number], branches: u32) -> Option<Known> {
        let size = set.len() as u32;
        if size > branches + 2 {
            return None;
        }
        let mut most_parts = 0;
        for &guess in set {
            let with_answer = |bits: u64, &each| bits | 1 << self.answer(guess, each);
            most_parts = most_parts.max(set.iter().fold(0, with_answer).count_ones());
            if most_parts == size {
                return Some(Known::exactly(2 * size - 1));
            }
        }
        Some(if most_parts + 1 == size {
            Known::exactly(2 * size)
        } else {
            Known::at_least(2 * size)
        })
    }

    /// The lowest bound of any guess. It is known to be `at_least` so much.
    pub fn best_bound(
        &self,
        set: &[Number],
        setting: Setting,
        at_least: u32,
        counter: &mut Counter,
    ) -> Known {
        let (mut best, mut guess) = (u32::MAX, 0);
        self.scan(
            set,
            self.twins(set, setting),
            setting.branches,
            counter,
            #[inline(always)]
            |first, Bounds { totals, .. }| {
                let lowest = totals.iter().copied().min().unwrap_or(u32::MAX);
                if lowest < best {
                    let lane = totals.iter().position(|&total| total == lowest);
                    (best, guess) = (lowest, (first + lane.unwrap_or(0)) as Number);
                }
                lowest > at_least
            },
        );
        // For parts of one or two, the bounds are the totals.
        let sorted = self.sorted_by_answer(set, guess);
        let differ =
            |three: &[Number]| self.answer(guess, three[0]) != self.answer(guess, three[2]);
        Known::scanned(best.max(at_least), sorted.windows(3).all(differ))
    }

    /// The guesses whose bound is below `too_much`, the most promising first, and of each family only
    /// the lowest. It lowers the `branches` of the `setting` to the most that any guess has.
    pub fn options(
        &self,
        set: &[Number],
        setting: &mut Setting,
        too_much: u32,
        counter: &mut Counter,
    ) -> Vec<Prospect> {
        let twins = self.twins(set, *setting);
        let (mut options, mut branches) = (Vec::new(), 1);
        self.scan(
            set,
            twins,
            setting.branches,
            counter,
            #[inline(always)]
            |first, bounds| {
                branches = bounds.branches.into_iter().fold(branches, u32::max);
                if bounds.totals.into_iter().min() < Some(too_much) {
                    for (number, at_least) in (first..self.probes.len()).zip(bounds.totals) {
                        if at_least < too_much {
                            let guess = number as Number;
                            options.push(Prospect { at_least, guess });
                        }
                    }
                }
                true
            },
        );
        setting.branches = branches;
        let symmetry = setting.symmetry;
        options.retain(|option| symmetry.is_lowest_of_its_family(self.code(option.guess), twins));
        options.sort_unstable();
        options
    }

    /// Gives `visit` the number of each block's first guess, for as long as it asks for more.
    #[inline(always)]
    fn scan(
        &self,
        set: &[Number],
        twins: Twins,
        branches: u32,
        counter: &mut Counter,
        mut visit: impl FnMut(usize, &Bounds) -> bool,
    ) {
        let probes = Vec::from_iter(set.iter().map(|&number| self.probes[usize::from(number)]));
        with_vectors(
            #[inline(always)]
            || {
                for (place, block) in self.all.iter().enumerate() {
                    if twins.may_begin_with(block.shared_pegs)
                        && !visit(place * LANES, &bounds(&block, &probes, branches, counter))
                    {
                        return;
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn bounds(block: &Block, probes: &[Probe], branches: u32, counter: &mut Counter) -> Bounds {
    let size = probes.len() as u32;
    let reaches = [1, 1 + branches, 1 + branches + branches * branches];
    // For each reach, the candidates that lie beyond it in their parts.
    let mut beyond = [[0; LANES]; 3];
    let mut others = [size; LANES];
    if probes.len() <= MOST_IN_A_BYTE {
        let parts = counter.small_parts(block, probes);
        let (won, parts) = parts.split_last().expect("there are answers");
        for (sums, reach) in beyond.iter_mut().zip(reaches) {
            if reach < size {
                let small = fold_parts(parts, 0u8, |sum, part| {
                    sum.wrapping_add(part.saturating_sub(reach as u8))
                });
                for lane in 0..LANES {
                    sums[lane] = small[lane].into();
                }
            }
        }
        for lane in 0..LANES {
            others[lane] -= u32::from(won[lane]);
        }
    } else {
        let parts = counter.parts(block, probes);
        let (won, parts) = parts.split_last().expect("there are answers");
        for (sums, reach) in beyond.iter_mut().zip(reaches) {
            *sums = fold_parts(parts, 0, |sum, part| sum + part.saturating_sub(reach));
        }
        for lane in 0..LANES {
            others[lane] -= won[lane];
        }
    }
    let [mut totals, mut branches] = [[0; LANES]; 2];
    for lane in 0..LANES {
        totals[lane] = size + others[lane] + beyond[0][lane] + beyond[1][lane] + beyond[2][lane];
        branches[lane] = others[lane] - beyond[0][lane];
    }
    Bounds { totals, branches }
}
