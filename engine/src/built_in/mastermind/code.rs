//! Codes, and the answer that one gives to another.

use std::fmt;

pub const MAX_PEGS: usize = 15;
/// The digits from 1, and the letters.
pub const MAX_COLOURS: usize = 35;

/// A row of pegs. Their colours count from 1, and codes are ordered as their numerals are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    /// 0 beyond its length.
    pegs: [u8; MAX_PEGS],
    length: u8,
}

/// What a guess is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    /// The pegs that have the right colour in the right place.
    pub black: u8,
    /// The further pegs whose colour the secret has in another place.
    pub white: u8,
}

impl Code {
    /// `None` unless there are 1 to 15 pegs, each of a colour from 1 to 35.
    pub fn new(colours: &[u8]) -> Option<Self> {
        let is_colour = |&colour: &u8| (1..=MAX_COLOURS).contains(&colour.into());
        let is_code = (1..=MAX_PEGS).contains(&colours.len()) && colours.iter().all(is_colour);
        is_code.then(|| Self::of(colours))
    }

    /// For colours that are known to make a code.
    pub(crate) fn of(colours: &[u8]) -> Self {
        let mut pegs = [0; MAX_PEGS];
        pegs[..colours.len()].copy_from_slice(colours);
        let length = colours.len() as u8;
        Self { pegs, length }
    }

    /// `1122` or `19AB`, in either case.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.chars().map(|symbol| Some(symbol.to_digit(36)? as u8));
        Self::new(&digits.collect::<Option<Vec<u8>>>()?)
    }

    /// The colour of each peg.
    #[inline]
    pub fn pegs(&self) -> &[u8] {
        &self.pegs[..self.length.into()]
    }

    #[inline]
    pub(crate) fn pegs_mut(&mut self) -> &mut [u8] {
        &mut self.pegs[..self.length.into()]
    }

    /// What `guess` is told if this is the secret. It is the same the other way round.
    #[inline]
    pub fn answer(&self, guess: &Code) -> Answer {
        let mut unmatched = [0u8; MAX_COLOURS + 1];
        for &colour in self.pegs() {
            unmatched[usize::from(colour)] += 1;
        }
        let (mut black, mut common) = (0, 0);
        for (&colour, &own) in guess.pegs().iter().zip(&self.pegs) {
            black += u8::from(colour == own);
            let is_there = u8::from(unmatched[usize::from(colour)] > 0);
            unmatched[usize::from(colour)] -= is_there;
            common += is_there;
        }
        let white = common - black;
        Answer { black, white }
    }

    /// A bit for each colour that it has.
    #[inline]
    pub(crate) fn colours(&self) -> u64 {
        self.pegs().iter().fold(0, |set, colour| set | 1 << colour)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let symbols = self.pegs().iter();
        let text = symbols.filter_map(|&colour| char::from_digit(colour.into(), 36));
        formatter.pad(&String::from_iter(text).to_uppercase())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Answer {
    /// One byte that tells it from all other answers.
    #[inline]
    pub(crate) fn key(self, pegs: usize) -> u8 {
        self.black * (pegs as u8 + 1) + self.black + self.white
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.black, self.white)
    }
}
