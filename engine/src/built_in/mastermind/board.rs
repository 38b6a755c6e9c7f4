//! Which codes there are.

use super::code::{Answer, Code, MAX_PEGS};
use super::keys::REPEATS;
use crate::support::input::InputError;
use crate::support::rng::Stream;
use crate::support::text::counted;

/// Without `repeats`, there are at least as many colours as pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub pegs: usize,
    pub colours: usize,
    pub repeats: bool,
}

impl Board {
    /// Both counts must be within their limits.
    pub fn new(pegs: u64, colours: u64, repeats: bool) -> Result<Self, InputError> {
        if !repeats && colours < pegs {
            let problem =
                format!("without repeats, {pegs} pegs need {pegs} colours, and not {colours}");
            let help = "take more colours or fewer pegs";
            return Err(InputError::in_key(REPEATS, problem, help));
        }
        Ok(Self {
            pegs: pegs as usize,
            colours: colours as usize,
            repeats,
        })
    }

    /// How many colours a peg can have, given those before it.
    fn choices(self, peg: usize) -> u64 {
        let taken = if self.repeats { 0 } else { peg };
        (self.colours - taken) as u64
    }

    /// Of codes.
    pub fn count(self) -> u128 {
        let choices = (0..self.pegs).map(|peg| u128::from(self.choices(peg)));
        choices.product()
    }

    /// The number of codes, or the most that a `u64` holds.
    pub fn count_at_most_u64(self) -> u64 {
        self.count().try_into().unwrap_or(u64::MAX)
    }

    /// Counted from 0, in rising order.
    pub fn nth(self, mut number: u64) -> Code {
        let mut picks = [0; MAX_PEGS];
        for peg in (0..self.pegs).rev() {
            picks[peg] = (number % self.choices(peg)) as u8;
            number /= self.choices(peg);
        }
        self.picked(picks)
    }

    pub fn random(self, rng: &mut Stream) -> Code {
        let mut picks = [0; MAX_PEGS];
        for (peg, pick) in picks[..self.pegs].iter_mut().enumerate() {
            *pick = rng.below(self.choices(peg)) as u8;
        }
        self.picked(picks)
    }

    /// Each pick counts, from 0, among the colours that its peg can have.
    fn picked(self, mut picks: [u8; MAX_PEGS]) -> Code {
        let mut left = self.all_colours();
        for pick in &mut picks[..self.pegs] {
            if self.repeats {
                *pick += 1;
                continue;
            }
            let mut later = left;
            for _ in 0..*pick {
                later &= later - 1;
            }
            *pick = later.trailing_zeros() as u8;
            left &= !(1 << *pick);
        }
        Code::of(&picks[..self.pegs])
    }

    /// In rising order.
    pub fn codes(self) -> impl Iterator<Item = Code> + Clone {
        (0..self.count_at_most_u64()).map(move |number| self.nth(number))
    }

    /// As `Code::colours`.
    pub fn all_colours(self) -> u64 {
        (1 << (self.colours + 1)) - 2
    }

    /// What keeps it off this board, if anything.
    pub fn fault_of(self, code: Code) -> Option<String> {
        let (length, colours) = (code.pegs().len(), self.colours);
        if length != self.pegs {
            let pegs = if length == 1 { "peg" } else { "pegs" };
            Some(format!("has {length} {pegs}, not {}", self.pegs))
        } else if code.colours() & !self.all_colours() != 0 {
            Some(format!("has a colour beyond the {colours} of this game"))
        } else if !self.repeats && code.colours().count_ones() as usize != length {
            Some("repeats a colour, which this game forbids".into())
        } else {
            None
        }
    }

    /// Refuses a code that was given under `key`.
    pub fn check(self, code: Code, key: &'static str) -> Result<(), InputError> {
        let Some(fault) = self.fault_of(code) else {
            return Ok(());
        };
        let problem = format!("the code {code} {fault}");
        Err(InputError::in_key(key, problem, self.in_words()))
    }

    pub fn in_words(self) -> String {
        let pegs = counted(self.pegs, "peg");
        let last = Code::of(&[self.colours as u8]);
        let once = if self.repeats {
            ""
        } else {
            ", each at most once"
        };
        format!("a code here has {pegs}, of the colours 1 to {last}{once}")
    }

    pub fn winning_answer(self) -> Answer {
        let black = self.pegs as u8;
        Answer { black, white: 0 }
    }

    /// All that so many pegs can give, with the winning one last.
    pub fn answers(self) -> Vec<Answer> {
        let pegs = self.pegs as u8;
        let mut answers = Vec::new();
        for black in 0..=pegs {
            // If all pegs but one are in their place, that one has no other to belong to.
            let most_white = if black + 1 == pegs { 0 } else { pegs - black };
            answers.extend((0..=most_white).map(|white| Answer { black, white }));
        }
        answers
    }
}
