//! Guesses that must split the candidates alike. Of each such family, only the lowest need be tried.

use crate::built_in::mastermind::board::Board;
use crate::built_in::mastermind::code::{Code, MAX_COLOURS, MAX_PEGS};

/// With more pegs, their orders are too many to list.
const MOST_REORDERED_PEGS: usize = 7;

/// A bit for each colour that any of them has.
pub fn colours_of<'c>(codes: impl IntoIterator<Item = &'c Code>) -> u64 {
    codes.into_iter().fold(0, |set, code| set | code.colours())
}

/// Colours that can stand in for each other, as sets of bits.
#[derive(Clone, Copy)]
pub struct Twins {
    /// No candidate has these.
    absent: u64,
    /// Of the others, those that no guess has had.
    untried: u64,
    repeats: bool,
}

impl Twins {
    /// Some guess has had the colours `tried`, and some candidate has those that are `present`.
    pub fn new(board: Board, tried: u64, present: u64) -> Self {
        Self {
            absent: board.all_colours() & !present,
            untried: present & !tried,
            repeats: board.repeats,
        }
    }

    /// Whether some lowest code of a family begins with these pegs. It takes twins from the lowest up.
    #[inline(always)]
    pub fn may_begin_with(self, pegs: &[u8]) -> bool {
        let (mut absent, mut untried) = (self.absent, self.untried);
        for colour in pegs {
            let bit = 1 << colour;
            let (lower_absent, lower_untried) = (absent & (bit - 1), untried & (bit - 1));
            if (absent & bit != 0 && lower_absent != 0)
                || (untried & bit != 0 && lower_untried != 0)
            {
                return false;
            }
            untried &= !bit;
            // An absent colour tells nothing however often it stands, so one serves for all.
            if !self.repeats {
                absent &= !bit;
            }
        }
        true
    }

    /// The lowest code that differs only in twins.
    fn lowest(self, mut code: Code) -> Code {
        let (mut absent, mut untried) = (self.absent, self.untried);
        let mut renamed = [0; MAX_COLOURS + 1];
        for colour in code.pegs_mut() {
            let name = &mut renamed[usize::from(*colour)];
            if *name == 0 {
                *name = if self.untried >> *colour & 1 == 1 {
                    take_lowest(&mut untried)
                } else if self.absent >> *colour & 1 == 0 {
                    *colour
                } else if self.repeats {
                    absent.trailing_zeros() as u8
                } else {
                    take_lowest(&mut absent)
                };
            }
            *colour = *name;
        }
        code
    }
}

fn take_lowest(colours: &mut u64) -> u8 {
    let lowest = colours.trailing_zeros();
    *colours &= *colours - 1;
    lowest as u8
}

/// A new order of the pegs, with new names for the colours tried, that leaves every guess as it was.
#[derive(Clone, Copy)]
struct Reordering {
    /// Where each peg comes from.
    sources: [u8; MAX_PEGS],
    /// 0 for a colour that no guess has had.
    names: [u8; MAX_COLOURS + 1],
}

impl Reordering {
    /// `None` if no names make it leave this guess alone too.
    fn keeping(mut self, guess: &Code) -> Option<Self> {
        for (&colour, &source) in guess.pegs().iter().zip(&self.sources) {
            let moved = usize::from(guess.pegs()[usize::from(source)]);
            if self.names[moved] == 0 && !self.names.contains(&colour) {
                self.names[moved] = colour;
            }
            if self.names[moved] != colour {
                return None;
            }
        }
        Some(self)
    }

    fn applied_to(&self, code: &Code) -> Code {
        let mut image = *code;
        for (colour, &source) in image.pegs_mut().iter_mut().zip(&self.sources) {
            let moved = code.pegs()[usize::from(source)];
            let name = self.names[usize::from(moved)];
            *colour = if name == 0 { moved } else { name };
        }
        image
    }
}

/// What the guesses so far have left alike.
#[derive(Default)]
pub struct Symmetry {
    pub tried: u64,
    /// Without the one that changes nothing.
    reorderings: Vec<Reordering>,
}

impl Symmetry {
    pub fn at_the_start(board: Board) -> Self {
        let mut symmetry = Self::default();
        if board.pegs > MOST_REORDERED_PEGS {
            return symmetry;
        }
        let orders = Board {
            colours: board.pegs,
            repeats: false,
            ..board
        };
        for order in orders.codes().skip(1) {
            let (mut sources, names) = ([0; MAX_PEGS], [0; MAX_COLOURS + 1]);
            for (source, number) in sources.iter_mut().zip(order.pegs()) {
                *source = number - 1;
            }
            symmetry.reorderings.push(Reordering { sources, names });
        }
        symmetry
    }

    pub fn after(&self, guess: &Code) -> Self {
        let keeping = |each: &Reordering| each.keeping(guess);
        Self {
            tried: self.tried | guess.colours(),
            reorderings: self.reorderings.iter().filter_map(keeping).collect(),
        }
    }

    pub fn is_lowest_of_its_family(&self, guess: &Code, twins: Twins) -> bool {
        let mut images = self.reorderings.iter().map(|each| each.applied_to(guess));
        twins.may_begin_with(guess.pegs()) && images.all(|image| twins.lowest(image) >= *guess)
    }
}
