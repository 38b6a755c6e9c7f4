//! The number of violations as a function of position.
//!
//! It falls toward the secret and rises after it, so the positions with at most k violations
//! form an interval: the *basin* of level k. Positions run from 0 to n − 1, which leaves room
//! in an `i64` for a position beyond either end.

use std::hint::select_unpredictable;

use super::constraints::Constraints;

/// The positions from `start` up to but excluding `end`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

impl Span {
    #[inline]
    pub fn width(self) -> i64 {
        self.end - self.start
    }

    #[inline]
    pub fn contains(self, position: i64) -> bool {
        (position.wrapping_sub(self.start) as u64) < self.width() as u64
    }

    /// The distance from a position in the span to its farther end.
    #[inline]
    pub fn farthest_from(self, position: i64) -> i64 {
        (position - self.start).max(self.end - 1 - position)
    }
}

/// A position and its number of violations.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub position: i64,
    pub level: usize,
}

/// The answers of one game. Some position must agree with them all.
#[derive(Clone, Debug)]
pub struct Landscape {
    /// The guesses below the secret, negated so that they too rise outward.
    below: Constraints,
    above: Constraints,
}

impl Landscape {
    pub fn new(n: i64) -> Self {
        Self {
            below: Constraints::new(1),
            above: Constraints::new(n),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.below.clear();
        self.above.clear();
    }

    #[inline]
    pub fn learn(&mut self, guess: i64, secret_is_higher: bool) {
        let (constraints, constraint) = select_unpredictable(
            secret_is_higher,
            (&mut self.below, -guess),
            (&mut self.above, guess),
        );
        constraints.insert(constraint);
    }

    #[inline(always)]
    pub fn state_at(&self, position: i64) -> State {
        let is_above = position >= self.above.nth(0);
        let constraints = select_unpredictable(is_above, &self.above, &self.below);
        let level = constraints.passed(select_unpredictable(is_above, position, -position));
        State { position, level }
    }

    /// The positions with at most `level` violations.
    #[inline]
    pub fn basin(&self, level: usize) -> Span {
        Span {
            start: 1 - self.below.nth(level),
            end: self.above.nth(level),
        }
    }

    /// The positions with fewer than `level` violations; at level 0, an empty part of its basin.
    #[inline]
    pub fn basin_under(&self, level: usize) -> Span {
        let Span { start, end } = self.basin(level.saturating_sub(1));
        Span {
            start,
            end: select_unpredictable(level == 0, start, end),
        }
    }

    /// The lowest level whose basin is wider than `width`, given that `limit` is such a level.
    #[inline]
    pub fn first_level_wider_than(&self, width: i64, limit: usize) -> usize {
        // A binary search without branches.
        let mut first = 0;
        let mut choices = limit + 1;
        while choices > 1 {
            let half = choices / 2;
            let too_narrow = self.basin(first + half - 1).width() <= width;
            first = select_unpredictable(too_narrow, first + half, first);
            choices -= half;
        }
        first
    }
}
