//! The positions of the game, and where a turn can lead from each.

use num_bigint::BigInt;

/// What a player does who remembers no pair. Either move begins with an unknown card, and takes its
/// partner if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Pass = 0,
    /// Else it turns a known card, which gives nothing away.
    OneMove = 1,
    /// Else it turns another unknown card.
    TwoMove = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// On the table.
    pub pairs: usize,
    /// Cards, no two of them alike.
    pub known: usize,
}

/// One way for a turn to go.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Of all ways to draw its one or two unknown cards.
    pub ways: usize,
    pub to: Position,
    pub keeps_the_turn: bool,
    /// Whoever moves next has then taken it.
    pub takes_a_pair: bool,
}

impl Position {
    pub fn unknown(self) -> usize {
        2 * self.pairs - self.known
    }

    /// The orders of the unknown cards. Times this, every mean is a whole number.
    pub fn orders(self) -> BigInt {
        (1..=self.unknown()).product()
    }

    /// Those that turn cards, the one that wins a tie first.
    pub fn moves(self) -> &'static [Choice] {
        if self.known == 0 {
            &[Choice::TwoMove]
        } else {
            &[Choice::TwoMove, Choice::OneMove]
        }
    }

    pub fn allows_a_pass(self) -> bool {
        self.known >= 2
    }

    /// Of a `choice` that is no pass.
    pub fn branches(self, choice: Choice) -> impl Iterator<Item = Branch> {
        let all = self.all_branches(choice).into_iter();
        all.filter(|branch| branch.ways > 0)
    }

    /// With those that have no ways. A loop over them is several times as fast.
    #[inline(always)]
    pub fn all_branches(self, choice: Choice) -> [Branch; 5] {
        let Self { pairs, known } = self;
        let new_cards = 2 * (pairs - known);
        let (one_move, two_move) = match choice {
            Choice::OneMove => (new_cards, 0),
            Choice::TwoMove | Choice::Pass => (0, new_cards),
        };
        let pair = |ways, known, keeps_the_turn| Branch {
            ways,
            to: Self {
                pairs: pairs - 1,
                known,
            },
            keeps_the_turn,
            takes_a_pair: true,
        };
        let mismatch = |ways, known| Branch {
            ways,
            to: Self { pairs, known },
            keeps_the_turn: false,
            takes_a_pair: false,
        };
        [
            // The first card is the partner of a known one.
            pair(known, known.saturating_sub(1), true),
            mismatch(one_move, known + 1),
            // The second is that of the first, that of a known one, or new.
            pair(two_move, known, true),
            pair(two_move * known, known, false),
            mismatch(two_move * new_cards.saturating_sub(2), known + 2),
        ]
    }
}

impl Branch {
    #[inline(always)]
    pub fn chance(self, from: Position) -> f64 {
        let unknown = from.unknown();
        let is_one_card = self.to.unknown() + 1 == unknown;
        let all_ways = if is_one_card {
            unknown
        } else {
            unknown * (unknown - 1)
        };
        self.ways as f64 / all_ways as f64
    }
}
