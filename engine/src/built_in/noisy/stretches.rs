//! How many answers each number contradicts, and the weight r^violations that follows from it.
//!
//! Both are constant between past guesses, so the numbers are kept in *stretches*, whatever n is.
//! Only differences of violations matter. They are whole numbers, and a weight is always taken
//! relative to the heaviest one, so nothing underflows that could count. A long game splits its
//! stretches into blocks, of which a move opens only one.

use std::sync::Arc;

use super::Answer;

/// A block may always hold this many stretches, and else twice as many as there are blocks.
const SMALLEST_FULL_BLOCK: usize = 64;
const TABLED_POWERS: usize = 1024;
/// A smaller power counts for nothing even among 2^63 numbers, and would slow the arithmetic.
const SMALLEST_POWER: f64 = 1e-100;
/// Of one number's weight. Without it, rounding would decide where the sum lands exactly on a share.
const SLACK: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Stretch {
    pub first: u64,
    pub last: u64,
    /// Its violations, less the fewest in its block.
    excess: i64,
}

#[derive(Clone, Default)]
struct Block {
    /// In rising order. Never empty.
    stretches: Vec<Stretch>,
    fewest: i64,
    /// If a number with its fewest violations weighs 1.
    weight: f64,
}

#[derive(Clone)]
pub struct Stretches {
    blocks: Vec<Block>,
    powers: Powers,
}

#[derive(Clone)]
struct Powers {
    ratio: f64,
    table: Arc<[f64; TABLED_POWERS]>,
}

impl Powers {
    fn new(ratio: f64) -> Self {
        let mut table = [0.0; TABLED_POWERS];
        let mut power = 1.0;
        for slot in &mut table {
            if power >= SMALLEST_POWER {
                *slot = power;
                power *= ratio;
            }
        }
        let table = Arc::new(table);
        Self { ratio, table }
    }

    #[inline(always)]
    fn at(&self, exponent: i64) -> f64 {
        match self.table.get(exponent as usize) {
            Some(&power) => power,
            None if self.table[TABLED_POWERS - 1] == 0.0 => 0.0,
            None => libm::pow(self.ratio, exponent as f64),
        }
    }
}

impl Stretch {
    #[inline(always)]
    pub fn count(self) -> u64 {
        self.last - self.first + 1
    }

    /// By way of a signed number, which the processor converts in one step.
    #[inline(always)]
    fn size(self) -> f64 {
        self.count() as i64 as f64
    }
}

impl Block {
    fn last(&self) -> u64 {
        self.stretches[self.stretches.len() - 1].last
    }

    #[inline(always)]
    fn weigh(&mut self, powers: &Powers) {
        let excesses = self.stretches.iter().map(|stretch| stretch.excess);
        let least = excesses.min().unwrap_or(0);
        let mut weight = 0.0;
        for stretch in &mut self.stretches {
            stretch.excess -= least;
            weight += stretch.size() * powers.at(stretch.excess);
        }
        self.fewest += least;
        self.weight = weight;
    }
}

impl Stretches {
    /// Each violation multiplies a weight by `ratio`, from 0 to 1.
    pub fn new(ratio: f64) -> Self {
        Self {
            blocks: vec![Block::default()],
            powers: Powers::new(ratio),
        }
    }

    /// For a new game.
    pub fn reset(&mut self, n: u64) {
        self.blocks.truncate(1);
        let block = &mut self.blocks[0];
        block.stretches.clear();
        block.stretches.push(Stretch {
            first: 1,
            last: n,
            excess: 0,
        });
        block.fewest = 0;
        block.weigh(&self.powers);
    }

    /// The guess stays among the numbers, as one that contradicts its own answer.
    pub fn learn(&mut self, guess: u64, answer: Answer) {
        match answer {
            Answer::Higher => self.cut(guess, guess, guess + 1, answer),
            Answer::Lower => self.cut(guess, guess - 1, guess, answer),
        }
    }

    /// The guess must be among the numbers, and not the only one.
    #[inline]
    pub fn learn_and_remove(&mut self, guess: u64, answer: Answer) {
        self.cut(guess, guess - 1, guess + 1, answer);
    }

    /// Parts the stretch of `guess` into the numbers up to `below` and those from `above`.
    #[inline(always)]
    fn cut(&mut self, guess: u64, below: u64, above: u64, answer: Answer) {
        // One more violation above is as good as one less below.
        let change = if answer == Answer::Higher { 1 } else { -1 };
        let mut place = 0;
        while self.blocks[place].last() < guess {
            self.blocks[place].fewest += change;
            place += 1;
        }
        let stretches = &mut self.blocks[place].stretches;
        let mut at = 0;
        while stretches[at].last < guess {
            stretches[at].excess += change;
            at += 1;
        }
        let old = stretches[at];
        let lower = Stretch {
            last: below,
            excess: old.excess + change,
            ..old
        };
        let upper = Stretch {
            first: above,
            ..old
        };
        match (old.first <= below, above <= old.last) {
            (true, true) => {
                stretches[at] = lower;
                stretches.insert(at + 1, upper);
            }
            (true, false) => stretches[at] = lower,
            (false, true) => stretches[at] = upper,
            (false, false) => _ = stretches.remove(at),
        }
        self.tidy(place);
    }

    #[inline(always)]
    fn tidy(&mut self, place: usize) {
        let length = self.blocks[place].stretches.len();
        if length == 0 {
            self.blocks.remove(place);
            return;
        }
        if length > SMALLEST_FULL_BLOCK.max(2 * self.blocks.len()) {
            let mut upper = Block {
                stretches: self.blocks[place].stretches.split_off(length / 2),
                ..self.blocks[place]
            };
            upper.weigh(&self.powers);
            self.blocks.insert(place + 1, upper);
        }
        self.blocks[place].weigh(&self.powers);
    }

    fn fewest(&self) -> i64 {
        let of_blocks = self.blocks.iter().map(|block| block.fewest);
        of_blocks.min().unwrap_or(0)
    }

    /// The lowest number at which the running weight reaches this share of the total, with its
    /// stretch.
    #[inline]
    pub fn quantile(&self, share: f64) -> (u64, Stretch) {
        let (block, mut missing) = self.block_at(share);
        let mut last_with_weight = block.stretches[0];
        for &stretch in &block.stretches {
            let each = self.powers.at(stretch.excess);
            if each == 0.0 {
                continue;
            }
            if missing <= each * (stretch.size() + SLACK) {
                let whole_numbers = (missing / each - SLACK) as i64;
                let offset = (whole_numbers as u64).min(stretch.count() - 1);
                return (stretch.first + offset, stretch);
            }
            missing -= each * stretch.size();
            last_with_weight = stretch;
        }
        // Only rounding gets here.
        (last_with_weight.last, last_with_weight)
    }

    /// The block in which the running weight reaches `share`, and how much of its own weight it takes.
    #[inline(always)]
    fn block_at(&self, share: f64) -> (&Block, f64) {
        if let [only] = &self.blocks[..] {
            return (only, share * only.weight);
        }
        let fewest = self.fewest();
        let scale_of = |block: &Block| self.powers.at(block.fewest - fewest);
        let weights = self.blocks.iter().map(|each| scale_of(each) * each.weight);
        let mut missing = share * weights.sum::<f64>();
        let mut last_with_weight = &self.blocks[0];
        for block in &self.blocks {
            let scale = scale_of(block);
            if scale == 0.0 {
                continue;
            }
            if missing <= scale * (block.weight + SLACK) {
                return (block, missing / scale);
            }
            missing -= scale * block.weight;
            last_with_weight = block;
        }
        (last_with_weight, last_with_weight.weight)
    }

    /// The violations of a number that is there, plus an amount that is the same for all.
    #[inline]
    pub fn level(&self, number: u64) -> i64 {
        let block = match &self.blocks[..] {
            [only] => only,
            all => &all[all.partition_point(|block| block.last() < number)],
        };
        let stretches = &block.stretches;
        let at = stretches.partition_point(|stretch| stretch.last < number);
        block.fewest + stretches[at].excess
    }

    /// How many numbers lie from the first with the fewest violations to the last.
    pub fn span_of_the_fewest(&self) -> u64 {
        let fewest = self.fewest();
        let blocks = self.blocks.iter().filter(|block| block.fewest == fewest);
        let stretches = blocks.flat_map(|block| &block.stretches);
        let mut best = stretches.filter(|stretch| stretch.excess == 0);
        let first = best.next().expect("some number has the fewest");
        best.next_back().unwrap_or(first).last - first.first + 1
    }
}
