//! Holds 32 guesses at once against a list of candidates, and counts the parts of each.
//!
//! It is plain integer code that the compiler turns into vector instructions, so every processor
//! gets the same counts.

use std::hint::black_box;

use crate::built_in::mastermind::board::Board;
use crate::built_in::mastermind::code::{Answer, Code, MAX_PEGS};

pub const LANES: usize = 32;
/// So many candidates can be counted in bytes.
pub const MOST_IN_A_BYTE: usize = u8::MAX as usize;

pub type Row<T = u8> = [T; LANES];

/// Codes in blocks of 32, one to a lane.
pub struct Blocks {
    pub board: Board,
    pub codes: Vec<Code>,
    /// For each block: a row for each peg, with its colour, and a row for each colour, with its count.
    rows: Vec<Row>,
    /// For each block, how many pegs all its codes begin with.
    shared_pegs: Vec<u8>,
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// Spare lanes repeat the last one.
    pub codes: &'a [Code],
    pub shared_pegs: &'a [u8],
    pegs: &'a [Row],
    counts: &'a [Row],
}

impl Blocks {
    /// `codes` must be in rising order.
    pub fn new(board: Board, codes: Vec<Code>) -> Self {
        let height = board.pegs + board.colours;
        let mut rows = vec![[0; LANES]; codes.len().div_ceil(LANES) * height];
        let mut shared_pegs = Vec::new();
        for (block, rows) in codes.chunks(LANES).zip(rows.chunks_mut(height)) {
            let last = block[block.len() - 1];
            let padded = block.iter().chain(std::iter::repeat(&last));
            for (lane, code) in (0..LANES).zip(padded) {
                for (peg, &colour) in code.pegs().iter().enumerate() {
                    rows[peg][lane] = colour;
                    rows[board.pegs + usize::from(colour) - 1][lane] += 1;
                }
            }
            let pairs = block[0].pegs().iter().zip(last.pegs());
            shared_pegs.push(pairs.take_while(|(a, b)| a == b).count() as u8);
        }
        Self {
            board,
            codes,
            rows,
            shared_pegs,
        }
    }

    pub fn of_all_codes(board: Board) -> Self {
        Self::new(board, board.codes().collect())
    }

    /// The codes that give this answer to `guess`.
    pub fn those_that_answer(&self, guess: &Code, answer: Answer) -> Vec<Code> {
        let (probe, key) = (Probe::new(guess), answer.key(self.board.pegs));
        let mut codes = Vec::new();
        for block in self.iter() {
            for (&code, own_key) in block.codes.iter().zip(block.answers(&probe)) {
                if own_key == key {
                    codes.push(code);
                }
            }
        }
        codes
    }

    pub fn iter(&self) -> impl Iterator<Item = Block<'_>> {
        let rows = self.rows.chunks_exact(self.board.pegs + self.board.colours);
        let parts = self.codes.chunks(LANES).zip(rows).zip(&self.shared_pegs);
        parts.map(|((codes, rows), &shared)| {
            let (pegs, counts) = rows.split_at(self.board.pegs);
            let shared_pegs = &codes[0].pegs()[..shared.into()];
            Block {
                codes,
                shared_pegs,
                pegs,
                counts,
            }
        })
    }
}

/// A code, made ready to be held against blocks.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    colours: [u8; MAX_PEGS],
    /// For each peg, how many before it have its colour.
    earlier: [u8; MAX_PEGS],
}

impl Probe {
    pub fn new(code: &Code) -> Self {
        let mut probe = Self::default();
        for (peg, &colour) in code.pegs().iter().enumerate() {
            let same = code.pegs()[..peg].iter().filter(|&&other| other == colour);
            probe.earlier[peg] = same.count() as u8;
            probe.colours[peg] = colour;
        }
        probe
    }
}

impl Block<'_> {
    /// The `Answer::key` of each lane's answer. A colour's k-th peg
    /// is common to both codes if the other has that colour k times or more.
    #[inline(always)]
    pub fn answers(&self, probe: &Probe) -> Row {
        let for_black = self.pegs.len() as u8 + 1;
        let mut keys = [0u8; LANES];
        for ((pegs, &colour), &earlier) in self.pegs.iter().zip(&probe.colours).zip(&probe.earlier)
        {
            let counts = &self.counts[usize::from(colour) - 1];
            for lane in 0..LANES {
                let black = if pegs[lane] == colour { for_black } else { 0 };
                let common = u8::from(counts[lane] as i8 > earlier as i8);
                keys[lane] = keys[lane].wrapping_add(black).wrapping_add(common);
            }
        }
        keys
    }
}

/// Room to count in, for one thread.
pub struct Counter {
    /// Of all answers, the winning one last, and then some that only fill the last group.
    keys: Vec<[u8; KEYS_AT_ONCE]>,
    answers: Box<[Row; MOST_IN_A_BYTE]>,
    small: Vec<[Row; KEYS_AT_ONCE]>,
    large: Vec<Row<u32>>,
}

/// So many answers are counted in one pass.
const KEYS_AT_ONCE: usize = 5;

impl Counter {
    pub fn new(board: Board) -> Self {
        let answers = board.answers();
        let mut keys = vec![[0; KEYS_AT_ONCE]; answers.len().div_ceil(KEYS_AT_ONCE)];
        for (key, answer) in keys.as_flattened_mut().iter_mut().zip(&answers) {
            *key = answer.key(board.pegs);
        }
        Self {
            answers: Box::new([[0; LANES]; MOST_IN_A_BYTE]),
            small: vec![[[0; LANES]; KEYS_AT_ONCE]; keys.len()],
            large: vec![[0; LANES]; answers.len()],
            keys,
        }
    }

    /// For each answer, the size of its part in each lane. There may be [`MOST_IN_A_BYTE`] `probes`.
    #[inline(always)]
    pub fn small_parts(&mut self, block: &Block, probes: &[Probe]) -> &[Row] {
        let answers = &mut self.answers[..probes.len()];
        for (row, probe) in answers.iter_mut().zip(probes) {
            *row = block.answers(probe);
        }
        for (keys, sizes) in self.keys.iter().zip(&mut self.small) {
            *sizes = count_each(keys, answers);
        }
        &self.small.as_flattened()[..self.large.len()]
    }

    /// For each answer, the size of its part in each lane, for any number of `probes`.
    #[inline(always)]
    pub fn parts(&mut self, block: &Block, probes: &[Probe]) -> &[Row<u32>] {
        self.large.fill([0; LANES]);
        for some in probes.chunks(MOST_IN_A_BYTE) {
            self.small_parts(block, some);
            for (sums, sizes) in self.large.iter_mut().zip(self.small.as_flattened()) {
                for lane in 0..LANES {
                    sums[lane] += u32::from(sizes[lane]);
                }
            }
        }
        &self.large
    }
}

/// Each count has a name of its own, or the compiler would not keep it in a register.
#[inline(always)]
fn count_each(keys: &[u8; KEYS_AT_ONCE], answers: &[Row]) -> [Row; KEYS_AT_ONCE] {
    let [mut a, mut b, mut c, mut d, mut e] = [[0; LANES]; KEYS_AT_ONCE];
    for row in answers {
        // Without it, the compiler puts candidates side by side in place of guesses.
        black_box(());
        count(&mut a, row, keys[0]);
        count(&mut b, row, keys[1]);
        count(&mut c, row, keys[2]);
        count(&mut d, row, keys[3]);
        count(&mut e, row, keys[4]);
    }
    [a, b, c, d, e]
}

#[inline(always)]
fn count(counts: &mut Row, answers: &Row, key: u8) {
    for lane in 0..LANES {
        counts[lane] = counts[lane].wrapping_add(u8::from(answers[lane] == key));
    }
}

/// Lane by lane.
#[inline(always)]
pub fn fold_parts<T: Copy, U: Copy>(parts: &[Row<T>], start: U, add: impl Fn(U, T) -> U) -> Row<U> {
    let mut results = [start; LANES];
    for sizes in parts {
        // As in the counting, this keeps the lanes side by side.
        black_box(());
        for lane in 0..LANES {
            results[lane] = add(results[lane], sizes[lane]);
        }
    }
    results
}
