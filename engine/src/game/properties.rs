//! What the rules say of one cell's games before any is played.

use serde_json::Value;

pub struct Properties {
    pub chance: Chance,
    /// Above 1 if so many trials make a round, which holds each of the game's secrets once. A cell
    /// then plays whole rounds.
    pub round_length: u64,
    /// So many trials are played in one call of a simulation, from a multiple of that number on.
    pub batch: Option<u64>,
    pub cap: Option<Cap>,
    /// The lowest and the highest outcome at this n, if the game's terms allow more.
    pub within: Option<[i64; 2]>,
    /// The game's size in the unit of its [`Extent`](super::Extent), if it declares one.
    pub extent: Option<f64>,
    /// The values of keys whose default depends on n, to be stored in place of that default.
    pub filled_in: Vec<(&'static str, Value)>,
    /// The keys that an external program gets at the start of each game, beside n.
    pub announced: Vec<(&'static str, Value)>,
    pub slow_work: Option<SlowWork>,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            chance: Chance::Throughout,
            round_length: 1,
            batch: None,
            cap: None,
            within: None,
            extent: None,
            filled_in: Vec::new(),
            announced: Vec::new(),
            slow_work: None,
        }
    }
}

/// What the game itself draws at random.
#[derive(Clone, Copy, PartialEq)]
pub enum Chance {
    None,
    OnlyTheSecret,
    /// More than a secret, such as wrong answers.
    Throughout,
}

impl Chance {
    pub fn of(draws_its_secret: bool, has_noise: bool) -> Self {
        match (draws_its_secret, has_noise) {
            (_, true) => Self::Throughout,
            (true, false) => Self::OnlyTheSecret,
            (false, false) => Self::None,
        }
    }
}

/// What a limit on a game's length means for its outcome.
#[derive(Clone, Copy)]
pub struct Cap {
    /// The outcome to fear of a game that a sample has missed.
    pub feared: u64,
    /// Whether the limit is low enough to change an exact value.
    pub is_tight: bool,
}

/// Preparation or exact values that take too long for a dry run to try them out.
pub struct SlowWork {
    /// Of all work with one name, only the longest is done.
    pub name: String,
    /// A small problem of the same kind, which a dry run can time.
    pub sample: fn(),
    /// How many times as long as `sample` the work takes.
    pub times_as_long: f64,
    /// Whether the work keeps other slow work waiting.
    pub is_one_at_a_time: bool,
}
