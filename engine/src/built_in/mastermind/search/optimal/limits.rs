//! How far the search goes. Its time grows about tenfold with each colour, so these are measured.

use crate::built_in::mastermind::board::Board;

/// By the number of pegs, from 1: the most colours, and the effort that they take.
const WITH_REPEATS: [(usize, f64); 8] = [
    (35, 0.0),
    (35, 3.0),
    (13, 100.0),
    (8, 180.0),
    (5, 15.0),
    (4, 140.0),
    (3, 30.0),
    (2, 100.0),
];
const WITHOUT_REPEATS: [(usize, f64); 6] = [
    (35, 0.0),
    (35, 3.0),
    (14, 60.0),
    (10, 190.0),
    (7, 50.0),
    (6, 6.0),
];
const EFFORT_OF_ONE_MORE_COLOUR: f64 = 8.0;

fn limit(board: Board) -> (usize, f64) {
    let limits = if board.repeats {
        &WITH_REPEATS[..]
    } else {
        &WITHOUT_REPEATS
    };
    // One colour makes one code.
    limits.get(board.pegs - 1).copied().unwrap_or((1, 0.0))
}

pub fn most_colours(board: Board) -> usize {
    limit(board).0
}

/// Its time, roughly, over that of `knuth` for 4 pegs of 9 colours.
pub fn effort(board: Board) -> f64 {
    let (most, effort) = limit(board);
    effort / EFFORT_OF_ONE_MORE_COLOUR.powi((most - board.colours) as i32)
}
