//! One cell's game, apart from the guesser.

use super::board::Board;
use super::keys::Setter;

#[derive(Clone, Copy)]
pub struct Mastermind {
    pub board: Board,
    pub setter: Setter,
    pub max_attempts: u64,
}
