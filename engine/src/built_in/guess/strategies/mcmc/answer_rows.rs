//! The answers of a block of games, a row for each guess. Positions count from 0.
//!
//! An answer is kept as its *threshold*, the first position above the line that it draws: 41 for
//! "higher than 40", and 40 for "lower than 40".

use std::hint::black_box;

pub const LANES: usize = 16;

/// A turn of a loop costs as much as a row in the widest vectors. WebAssembly has no registers to spare for more rows.
const ROWS_A_TURN: usize = if cfg!(target_family = "wasm") { 1 } else { 4 };

pub type Row<T> = [T; LANES];

/// A row that straddles two cache lines takes twice as long to load.
#[derive(Clone)]
#[repr(align(64))]
struct Aligned<T>(T);

/// How violations are counted, from the slowest way to the quickest.
#[derive(Clone, Copy, PartialEq)]
pub enum Counting {
    /// Each answer is asked. "Lower" is marked by the sign bit of its threshold.
    EachAnswer,
    /// If all answers are true, a position's violations are the thresholds between it and the secret.
    Thresholds,
    /// Thresholds that fit into 16 bits are compared two rows at once.
    ShortThresholds,
}

impl Counting {
    pub fn new(n: u64, answers_are_true: bool) -> Self {
        match (answers_are_true, i16::try_from(n)) {
            (false, _) => Self::EachAnswer,
            (true, Err(_)) => Self::Thresholds,
            (true, Ok(_)) => Self::ShortThresholds,
        }
    }
}

#[derive(Clone)]
pub struct AnswerRows {
    counting: Counting,
    rows: Vec<Aligned<Row<i32>>>,
    /// For `ShortThresholds`, the rows again. A missing one is 0, which is above no position.
    pairs: Vec<Aligned<[i16; 2 * LANES]>>,
    lower_answers: Row<i32>,
}

impl AnswerRows {
    pub fn new(counting: Counting) -> Self {
        Self {
            counting,
            rows: Vec::new(),
            pairs: Vec::new(),
            lower_answers: [0; LANES],
        }
    }

    pub fn push(&mut self, guesses: &Row<i32>, says_higher: &Row<bool>) {
        let mark = if self.counting == Counting::EachAnswer {
            i32::MIN
        } else {
            0
        };
        let mut row = *guesses;
        for lane in 0..LANES {
            row[lane] += if says_higher[lane] { 1 } else { mark };
            self.lower_answers[lane] += i32::from(!says_higher[lane]);
        }
        if self.counting == Counting::ShortThresholds {
            let (pair, half) = (self.rows.len() / 2, self.rows.len() % 2);
            self.pairs.resize(pair + 1, Aligned([0; 2 * LANES]));
            self.pairs[pair].0[half * LANES..][..LANES]
                .copy_from_slice(&row.map(|threshold| threshold as i16));
        }
        self.rows.push(Aligned(row));
    }

    /// Each guess of the game with that `secret`, and whether the answer was "higher".
    pub fn of_lane(&self, lane: usize, secret: i32) -> impl Iterator<Item = (i32, bool)> {
        self.rows.iter().map(move |Aligned(row)| {
            let says_higher = match self.counting {
                Counting::EachAnswer => row[lane] >= 0,
                _ => row[lane] <= secret,
            };
            ((row[lane] & i32::MAX) - i32::from(says_higher), says_higher)
        })
    }

    /// Copies a game's answers. The lanes are counted through all `blocks`.
    pub fn copy_lane(blocks: &mut [Self], from: usize, to: usize) {
        let ([source, target], [from, to]) =
            ([from / LANES, to / LANES], [from % LANES, to % LANES]);
        for guess in 0..blocks[source].rows.len() {
            let threshold = blocks[source].rows[guess].0[from];
            blocks[target].rows[guess].0[to] = threshold;
            if let Some(Aligned(pair)) = blocks[target].pairs.get_mut(guess / 2) {
                pair[guess % 2 * LANES + to] = threshold as i16;
            }
        }
        blocks[target].lower_answers[to] = blocks[source].lower_answers[from];
    }

    #[inline(always)]
    pub fn violations(&self, positions: &Row<i32>) -> Row<i32> {
        let mut above = [0i32; LANES];
        match self.counting {
            // With the sign bit, the difference wraps to below zero from the threshold on, and else up to it.
            Counting::EachAnswer => {
                return count(&self.rows, positions, |sum, position, answer| {
                    sum.wrapping_add((position.wrapping_sub(answer) < 0).into())
                });
            }
            Counting::Thresholds => {
                above = count(&self.rows, positions, |sum, position, threshold| {
                    sum.wrapping_add((threshold > position).into())
                })
            }
            Counting::ShortThresholds => {
                let mut twice = [0; 2 * LANES];
                for lane in 0..LANES {
                    (twice[lane], twice[LANES + lane]) =
                        (positions[lane] as i16, positions[lane] as i16);
                }
                let halves = count(&self.pairs, &twice, |sum, position, threshold| {
                    sum.wrapping_add((threshold > position).into())
                });
                for lane in 0..LANES {
                    above[lane] = halves[lane].wrapping_add(halves[LANES + lane]).into();
                }
            }
        }
        for (count, above_the_secret) in above.iter_mut().zip(self.lower_answers) {
            *count = count.wrapping_sub(above_the_secret).wrapping_abs();
        }
        above
    }
}

/// For each lane, what `add` makes of its sum so far, its position and its entry in the next row.
#[inline(always)]
fn count<T: Copy + Default, const WIDTH: usize>(
    rows: &[Aligned<[T; WIDTH]>],
    positions: &[T; WIDTH],
    add: impl Fn(T, T, T) -> T,
) -> [T; WIDTH] {
    let mut sums = [T::default(); WIDTH];
    let (turns, rest) = rows.as_chunks::<ROWS_A_TURN>();
    // The loop stands twice since, as a closure, it is not turned into vector instructions.
    for turn in turns {
        for Aligned(row) in turn {
            // Without it, the compiler puts answers side by side in place of games, at 10 times the cost.
            black_box(());
            for lane in 0..WIDTH {
                sums[lane] = add(sums[lane], positions[lane], row[lane]);
            }
        }
    }
    for Aligned(row) in rest {
        black_box(());
        for lane in 0..WIDTH {
            sums[lane] = add(sums[lane], positions[lane], row[lane]);
        }
    }
    sums
}
