//! The smallest total of attempts over a set of candidates, by exhaustive search.
//!
//! A guess costs one attempt for each candidate, and then the totals of its parts. Nothing is left
//! out but guesses that are twins of a lower one, and those whose proven lower bound is too high.

mod bounds;
mod limits;
mod notes;

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

pub use self::limits::{effort, most_colours};

use self::bounds::{Prospect, Scanner, least_total};
use self::notes::{Known, Notes};
use super::lanes::{Blocks, Counter};
use super::symmetry::Symmetry;
use super::tree::Position;
use crate::built_in::mastermind::board::Board;
use crate::built_in::mastermind::code::Code;
use crate::game::Progress;
use crate::support::text::grouped;

/// With fewer guesses to try, the threads wait for a position further down.
const FEWEST_SHARED_GUESSES: usize = 16;

const SETS_BETWEEN_REPORTS: usize = 10_000;

/// A code, by its place in rising order.
type Number = u16;

pub struct Search<'p> {
    scanner: Scanner,
    notes: Notes,
    /// The sets for which every guess has been looked at.
    scanned: AtomicUsize,
    progress: Progress<'p>,
}

/// What a set of candidates inherits.
#[derive(Clone, Copy)]
struct Setting<'a> {
    symmetry: &'a Symmetry,
    /// No guess splits it into more parts, beside the winning one.
    branches: u32,
    threads: usize,
}

struct Part<'a> {
    set: &'a [Number],
    known: Known,
}

impl<'p> Search<'p> {
    pub fn new(board: Board, progress: Progress<'p>) -> Self {
        Self {
            scanner: Scanner::new(Blocks::of_all_codes(board)),
            notes: Notes::new(),
            scanned: AtomicUsize::new(0),
            progress,
        }
    }

    /// Of the guesses that lead to the smallest total, always the same one.
    pub fn best_guess(&self, position: &Position, threads: usize) -> Code {
        if position.candidates.len() <= 2 {
            return position.candidates[0];
        }
        let board = self.scanner.all.board;
        let mut symmetry = Symmetry::at_the_start(board);
        for guess in &position.guesses {
            symmetry = symmetry.after(guess);
        }
        let mut setting = Setting {
            symmetry: &symmetry,
            branches: board.answers().len() as u32 - 1,
            threads,
        };
        let number_of = |code| self.scanner.number_of(code);
        let set = Vec::from_iter(position.candidates.iter().map(number_of));
        let counter = &mut Counter::new(board);

        let too_much = self.total(&set, setting, u32::MAX, counter) + 1;
        let options = self.scanner.options(&set, &mut setting, too_much, counter);
        for Prospect { guess, .. } in options {
            if self.total_with(guess, &set, setting, too_much, counter) < too_much {
                return *self.scanner.code(guess);
            }
        }
        unreachable!("some guess has led to that total")
    }

    /// The smallest total if that is below `too_much`, and otherwise a bound of at least that.
    fn total(&self, set: &[Number], setting: Setting, too_much: u32, counter: &mut Counter) -> u32 {
        let known = self.known(set, setting.branches);
        if known.is_exact || known.at_least >= too_much {
            return known.at_least;
        }
        let mut setting = setting;
        let options = self.scanner.options(set, &mut setting, too_much, counter);
        let mut helpers = 0;
        if options.len() >= FEWEST_SHARED_GUESSES {
            (helpers, setting.threads) = (setting.threads - 1, 1);
        }
        let best = AtomicU32::new(too_much);
        let next = AtomicUsize::new(0);
        let try_options = |counter: &mut Counter| {
            while let Some(option) = options.get(next.fetch_add(1, Relaxed)) {
                let to_beat = best.load(Relaxed);
                if option.at_least.max(known.at_least) >= to_beat {
                    break;
                }
                let total = self.total_with(option.guess, set, setting, to_beat, counter);
                best.fetch_min(total, Relaxed);
            }
        };
        if helpers == 0 {
            try_options(counter);
        } else {
            std::thread::scope(|scope| {
                for _ in 0..helpers {
                    let help = || try_options(&mut Counter::new(self.scanner.all.board));
                    // If the system has no thread to spare, the others do its share.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, help);
                }
                try_options(counter);
            });
        }
        let best = best.into_inner();
        self.notes.add(set, Known::scanned(best, best < too_much));
        best
    }

    /// As [`Search::total`], for one guess. It raises the bounds of the parts by ever dearer means.
    fn total_with(
        &self,
        guess: Number,
        set: &[Number],
        setting: Setting,
        too_much: u32,
        counter: &mut Counter,
    ) -> u32 {
        let sorted = self.scanner.sorted_by_answer(set, guess);
        let mut parts = Vec::new();
        let mut total = set.len() as u32;
        let answer_of = |candidate| self.scanner.answer(guess, candidate);
        for part in sorted.chunk_by(|&a, &b| answer_of(a) == answer_of(b)) {
            if part.len() == set.len() {
                return u32::MAX;
            }
            let known = self.known(part, setting.branches);
            total += known.at_least;
            if !known.is_exact {
                parts.push(Part { set: part, known });
            }
        }
        if total >= too_much {
            return total;
        }
        let symmetry = &setting.symmetry.after(self.scanner.code(guess));
        let setting = Setting {
            symmetry,
            ..setting
        };
        parts.sort_by_key(|part| std::cmp::Reverse(part.set.len()));
        for part in parts.iter_mut().filter(|part| !part.known.is_scanned) {
            let before = part.known.at_least;
            part.known = self.scanner.best_bound(part.set, setting, before, counter);
            self.notes.add(part.set, part.known);
            self.count_a_scan();
            total += part.known.at_least - before;
            if total >= too_much {
                return total;
            }
        }
        // The small parts are quick, and what they add may spare the large ones.
        parts.reverse();
        for part in parts.iter().filter(|part| !part.known.is_exact) {
            total -= part.known.at_least;
            total += self.total(part.set, setting, too_much - total, counter);
            if total >= too_much {
                break;
            }
        }
        total
    }

    fn count_a_scan(&self) {
        let scanned = 1 + self.scanned.fetch_add(1, Relaxed);
        if scanned.is_multiple_of(SETS_BETWEEN_REPORTS) {
            (self.progress)(format!("{} sets of candidates examined", grouped(scanned)));
        }
    }

    /// Without any search.
    fn known(&self, set: &[Number], branches: u32) -> Known {
        let by_size = Known::at_least(least_total(set.len() as u32, branches));
        if set.len() <= 2 {
            return Known {
                is_exact: true,
                ..by_size
            };
        }
        let by_candidates = self.scanner.bound_by_candidates(set, branches);
        let by_candidates = by_candidates.unwrap_or(by_size);
        if by_candidates.is_exact {
            return by_candidates;
        }
        by_candidates.and(by_size).and(self.notes.get(set))
    }
}
