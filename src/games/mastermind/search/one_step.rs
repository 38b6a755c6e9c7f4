//! The rules that judge a guess only by the sizes of the parts into which it splits the candidates.

use std::ops::Add;

use super::lanes::{
    Block, Blocks, Counter, LANES, MOST_IN_A_BYTE, Probe, Row, fold_parts, with_vectors,
};
use super::symmetry::Twins;
use crate::games::mastermind::code::Code;

/// Scores that are this close tie. Only those of `Entropy` can be close and not equal.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Judge {
    pub fn new(rule: Rule, all: Blocks) -> Self {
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
    /// them only a better score counts. The guesses so far have had the colours `tried`.
    pub fn best_guess(&self, candidates: &[Code], tried: u64) -> Code {
        let mut leader = Leader {
            guess: candidates[0],
            score: f64::INFINITY,
        };
        if candidates.len() <= 2 {
            return leader.guess;
        }
        let board = self.all.board;
        let present = candidates.iter().fold(0, |set, code| set | code.colours());
        let twins = Twins::new(board, tried, present);
        let probes = Vec::from_iter(candidates.iter().map(Probe::new));
        let perfect = self.perfect_score(candidates.len());
        let mut counter = Counter::new(board);
        for guesses in [&Blocks::new(board, candidates.to_vec()), &self.all] {
            for block in guesses
                .iter()
                .filter(|block| twins.may_begin_with(block.shared_pegs))
            {
                if leader.score <= perfect + TIE {
                    return leader.guess;
                }
                with_vectors(
                    #[inline(always)]
                    || self.challenge(&mut leader, &block, &probes, &mut counter),
                );
            }
        }
        leader.guess
    }

    /// No guess scores lower than parts of equal size do, beside the winning one.
    fn perfect_score(&self, candidates: usize) -> f64 {
        let others = self.all.board.answers().len() - 1;
        let (size, larger) = ((candidates - 1) / others, (candidates - 1) % others);
        let mut sizes = vec![[1; LANES]];
        sizes.extend((0..others).map(|part| [(size + usize::from(part < larger)) as u32; LANES]));
        self.scores(&sizes)[0]
    }

    #[inline(always)]
    fn challenge(
        &self,
        leader: &mut Leader,
        block: &Block,
        probes: &[Probe],
        counter: &mut Counter,
    ) {
        let scores = if probes.len() <= MOST_IN_A_BYTE {
            self.scores(counter.small_parts(block, probes))
        } else {
            self.scores(counter.parts(block, probes))
        };
        let to_beat = leader.score - TIE;
        if !scores
            .iter()
            .fold(false, |found, &score| found | (score < to_beat))
        {
            return;
        }
        for (&guess, score) in block.codes.iter().zip(scores) {
            if score < leader.score - TIE {
                *leader = Leader { guess, score };
            }
        }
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
