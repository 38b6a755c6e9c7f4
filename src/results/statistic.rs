//! What can be asked of a cell's games.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::support::text::shortest;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Statistic {
    Mean,
    /// The lowest value that this percentage of all games stay within. It is above 0 and below 100.
    Percentile(f64),
    Min,
    Max,
    Sd,
    /// The root of the mean square.
    Rms,
    /// The share of games strictly above this value.
    Above(f64),
    /// The share of games strictly below this value.
    Below(f64),
    Unfinished,
    Wins,
    Draws,
    Losses,
    /// The wins and half the draws.
    Score,
    /// After so many games, the better player is nearly sure to be ahead.
    GamesToTell,
}

impl Statistic {
    pub const MEDIAN: Self = Self::Percentile(50.0);
    /// How a game for two can end.
    pub const RESULTS: [Self; 3] = [Self::Wins, Self::Draws, Self::Losses];
    /// Any other percentile is written like `p5`.
    pub const NAMED: [(&str, Self); 14] = [
        ("mean", Self::Mean),
        ("median", Self::MEDIAN),
        ("p5", Self::Percentile(5.0)),
        ("p95", Self::Percentile(95.0)),
        ("min", Self::Min),
        ("max", Self::Max),
        ("sd", Self::Sd),
        ("rms", Self::Rms),
        ("unfinished", Self::Unfinished),
        ("wins", Self::Wins),
        ("draws", Self::Draws),
        ("losses", Self::Losses),
        ("score", Self::Score),
        ("games_to_tell", Self::GamesToTell),
    ];

    /// From a name such as `p2.5`.
    pub fn percentile(name: &str) -> Option<Self> {
        let percent: f64 = name.strip_prefix(['p', 'P'])?.parse().ok()?;
        (0.0 < percent && percent < 100.0).then_some(Self::Percentile(percent))
    }

    /// `None` for one that is spelled with its number.
    pub fn word(self) -> Option<&'static str> {
        let named = Self::NAMED.iter().find(|(_, known)| *known == self);
        named.map(|&(word, _)| word)
    }

    /// Whether only a game for two has it.
    pub fn is_of_a_contest(self) -> bool {
        Self::RESULTS.contains(&self) || matches!(self, Self::Score | Self::GamesToTell)
    }

    /// Whether it lies from 0 to 1.
    pub fn is_a_share(self) -> bool {
        Self::RESULTS.contains(&self)
            || matches!(self, Self::Above(_) | Self::Below(_))
            || matches!(self, Self::Unfinished | Self::Score)
    }

    /// Whether it is a value on the scale of the outcomes, and so may have any sign that they have.
    pub fn is_a_location(self) -> bool {
        self == Self::Mean || self.is_a_rank()
    }

    /// Whether it is the value of one game, at some place of the sorted sample.
    pub fn is_a_rank(self) -> bool {
        self.is_extreme() || matches!(self, Self::Percentile(_))
    }

    pub fn is_extreme(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.word(), *self) {
            (None, Self::Percentile(percent)) => write!(out, "p{}", shortest(percent)),
            (_, Self::Above(threshold)) => write!(out, "above {}", shortest(threshold)),
            (_, Self::Below(threshold)) => write!(out, "below {}", shortest(threshold)),
            (word, _) => out.write_str(word.unwrap_or_default()),
        }
    }
}

impl From<Statistic> for String {
    fn from(statistic: Statistic) -> Self {
        statistic.to_string()
    }
}

impl TryFrom<String> for Statistic {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let threshold = |word| {
            let number: f64 = text.strip_prefix(word)?.parse().ok()?;
            number.is_finite().then_some(number)
        };
        let named = Self::NAMED.iter().find(|(word, _)| *word == text);
        (named.map(|&(_, statistic)| statistic))
            .or_else(|| Self::percentile(&text))
            .or_else(|| threshold("above ").map(Self::Above))
            .or_else(|| threshold("below ").map(Self::Below))
            .ok_or("a statistic is unknown")
    }
}
