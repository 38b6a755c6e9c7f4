//! The rules that judge a guess only by the sizes of the parts into which it splits the candidates.

use std::ops::Add;

use super::lanes::{Block, Blocks, Counter, LANES, MOST_IN_A_BYTE, Probe, Row, fold_parts};
use super::symmetry::{Twins, colours_of};
use super::tree::Position;
use crate::built_in::mastermind::board::Board;
use crate::built_in::mastermind::code::Code;
use crate::game::Progress;
use crate::support::parallel::in_parallel;
use crate::support::vectors::with_vectors;

/// Scores that are this close tie. Only those of `Entropy` can be close and not equal.
const TIE: f64 = 1e-9;
/// Between two reports of progress.
const BLOCKS_FOR_A_THREAD: usize = 128;

#[derive(PartialEq)]
pub enum Rule {
    /// The smallest largest part.
    Knuth,
    /// The smallest sum of squared sizes.
    Expected,
    /// The smallest sum of size · ln(size).
    Entropy,
    /// The most parts.
    Parts,
}

pub struct Judge {
    rule: Rule,
    all: Blocks,
    /// size · ln(size), by size. Empty for the other rules.
    entropies: Vec<f64>,
}

/// The best guess so far. A lower score is better.
struct Leader {
    guess: Code,
    score: f64,
}

impl Leader {
    fn before_any(position: &Position) -> Self {
        Self {
            guess: position.candidates[0],
            score: f64::INFINITY,
        }
    }

    #[inline]
    fn meet(&mut self, block: &Block, scores: &Row<f64>) {
        // Most blocks have nothing better, which shows for all lanes at once.
        let to_beat = self.score - TIE;
        let or_beats = |found, &score: &f64| found | (score < to_beat);
        if !scores.iter().fold(false, or_beats) {
            return;
        }
        for (&guess, &score) in block.codes.iter().zip(scores) {
            if score < self.score - TIE {
                *self = Self { guess, score };
            }
        }
    }
}

impl Judge {
    pub fn new(rule: Rule, board: Board) -> Self {
        let all = Blocks::of_all_codes(board);
        let mut entropies = Vec::new();
        if rule == Rule::Entropy {
            let sizes = (1..=all.codes.len()).map(|size| size as f64);
            entropies.push(0.0);
            entropies.extend(sizes.map(|size| size * libm::log(size)));
        }
        Self {
            rule,
            all,
            entropies,
        }
    }

    /// Ties go to a candidate, and then to the lowest code. So the candidates come first, and after
    /// them only a better score counts.
    pub fn best_guess(&self, position: &Position) -> Code {
        let mut leader = Leader::before_any(position);
        if position.candidates.len() <= 2 {
            return leader.guess;
        }
        let probes = Vec::from_iter(position.candidates.iter().map(Probe::new));
        let perfect = self.perfect_score(probes.len());
        let mut counter = Counter::new(self.all.board);
        let own = self.candidates_to_try(position);
        for block in self.blocks_to_try(&own, position) {
            leader.meet(&block, &self.scores_of(&block, &probes, &mut counter));
            if leader.score <= perfect + TIE {
                break;
            }
        }
        leader.guess
    }

    /// The best guess in a position that has all `threads` to itself.
    pub fn best_guess_together(
        &self,
        position: &Position,
        threads: usize,
        progress: Progress,
    ) -> Code {
        let mut leader = Leader::before_any(position);
        let probes = Vec::from_iter(position.candidates.iter().map(Probe::new));
        let own = self.candidates_to_try(position);
        let blocks = Vec::from_iter(self.blocks_to_try(&own, position));
        let at_once = BLOCKS_FOR_A_THREAD * threads;
        for (done, some) in (0..).step_by(at_once).zip(blocks.chunks(at_once)) {
            let percent = 100 * done / blocks.len();
            progress(format!("{percent}% of the next guesses are tried"));
            let scores = in_parallel(threads, some, |block| {
                self.scores_of(block, &probes, &mut Counter::new(self.all.board))
            });
            for (block, scores) in some.iter().zip(&scores) {
                leader.meet(block, scores);
            }
        }
        leader.guess
    }

    /// Before the first guess, the order of the pegs makes no difference.
    fn candidates_to_try(&self, position: &Position) -> Blocks {
        let mut codes = position.candidates.clone();
        if position.guesses.is_empty() {
            codes.retain(|code| code.pegs().is_sorted());
        }
        Blocks::new(self.all.board, codes)
    }

    /// The `candidates`, and then all codes unless those are the same.
    fn blocks_to_try<'b>(
        &'b self,
        candidates: &'b Blocks,
        position: &Position,
    ) -> impl Iterator<Item = Block<'b>> + use<'b> {
        let [tried, present] = [&position.guesses, &position.candidates].map(colours_of);
        let twins = Twins::new(self.all.board, tried, present);
        let others = (position.candidates.len() < self.all.codes.len()).then(|| self.all.iter());
        let blocks = candidates.iter().chain(others.into_iter().flatten());
        blocks.filter(move |block| twins.may_begin_with(block.shared_pegs))
    }

    /// No guess scores lower than parts of equal size do, beside the winning one.
    fn perfect_score(&self, candidates: usize) -> f64 {
        let others = self.all.board.answers().len() - 1;
        let (size, larger) = ((candidates - 1) / others, (candidates - 1) % others);
        let mut sizes = vec![[1; LANES]];
        sizes.extend((0..others).map(|part| [(size + usize::from(part < larger)) as u32; LANES]));
        self.scores(&sizes)[0]
    }

    fn scores_of(&self, block: &Block, probes: &[Probe], counter: &mut Counter) -> Row<f64> {
        with_vectors(
            #[inline(always)]
            || {
                if probes.len() <= MOST_IN_A_BYTE {
                    self.scores(counter.small_parts(block, probes))
                } else {
                    self.scores(counter.parts(block, probes))
                }
            },
        )
    }

    #[inline(always)]
    fn scores<T>(&self, parts: &[Row<T>]) -> Row<f64>
    where
        T: Copy + Ord + Add<Output = T> + From<bool> + Into<u32>,
    {
        let zero = T::from(false);
        let float = |count: T| f64::from(count.into() as i32);
        match self.rule {
            Rule::Knuth => fold_parts(parts, zero, T::max).map(float),
            Rule::Parts => {
                let counts = fold_parts(parts, zero, |count, size| count + T::from(size > zero));
                counts.map(|count| -float(count))
            }
            Rule::Expected => fold_parts(parts, 0.0, |sum, size| sum + float(size) * float(size)),
            Rule::Entropy => fold_parts(parts, 0.0, |sum, size| {
                sum + self.entropies[size.into() as usize]
            }),
        }
    }
}
