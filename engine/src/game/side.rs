//! The two seats of a game for two.

/// A game for one has only the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// The strategy that the cell is about.
    #[default]
    Player,
    Opponent,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Player, Self::Opponent];

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }

    /// Its place in an array with an item for each side.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// Times this, the player's lead is that of this side.
    #[inline]
    pub fn sign(self) -> i64 {
        match self {
            Self::Player => 1,
            Self::Opponent => -1,
        }
    }
}
