//! A whole plan: a first guess, and the next one after each answer.

use std::ops::Range;

use crate::built_in::mastermind::board::Board;
use crate::built_in::mastermind::code::{Answer, Code};
use crate::support::parallel::in_parallel;

/// A point in a game.
pub struct Position {
    /// In rising order. Never empty.
    pub candidates: Vec<Code>,
    pub guesses: Vec<Code>,
}

impl Position {
    pub fn new(candidates: Vec<Code>, guesses: Vec<Code>) -> Self {
        Self {
            candidates,
            guesses,
        }
    }

    pub fn at_the_start(board: Board) -> Self {
        Self::new(board.codes().collect(), Vec::new())
    }
}

pub struct Tree {
    /// Level by level, from the root.
    nodes: Vec<Node>,
    /// How many candidates are found with the first guess, the second, and so on.
    pub found: Vec<u64>,
}

pub struct Node {
    pub guess: Code,
    /// How many there are before it.
    pub candidates: u32,
    pub is_candidate: bool,
    /// To its parent's guess.
    answer: Answer,
    children: Range<u32>,
}

impl Tree {
    /// `choose` must give a guess that is a candidate, or else splits them. Only the root's need not.
    pub fn grow(
        board: Board,
        root: Position,
        threads: usize,
        choose: impl Fn(&Position) -> Code + Sync,
    ) -> Self {
        let (mut nodes, mut found) = (Vec::new(), Vec::new());
        let mut level = vec![(board.winning_answer(), root)];
        while !level.is_empty() {
            let guesses = in_parallel(threads.min(level.len()), &level, |(_, position)| {
                choose(position)
            });
            let first_of_next = nodes.len() + level.len();
            let mut next = Vec::new();
            let mut found_now = 0;
            for ((answer, position), guess) in level.into_iter().zip(guesses) {
                let first_child = (first_of_next + next.len()) as u32;
                let is_candidate = position.candidates.binary_search(&guess).is_ok();
                found_now += u64::from(is_candidate);
                next.extend(after(&position, guess));
                nodes.push(Node {
                    guess,
                    candidates: position.candidates.len() as u32,
                    is_candidate,
                    answer,
                    children: first_child..(first_of_next + next.len()) as u32,
                });
            }
            found.push(found_now);
            level = next;
        }
        Self { nodes, found }
    }

    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    /// `None` if no candidate gives that answer.
    pub fn next(&self, node: &Node, answer: Answer) -> Option<&Node> {
        let children = &self.nodes[node.children.start as usize..node.children.end as usize];
        children.iter().find(|child| child.answer == answer)
    }

    /// The guesses of one game. `secret` must be among the candidates.
    pub fn path_to(&self, secret: Code) -> Vec<&Node> {
        let next = |node: &&Node| self.next(node, secret.answer(&node.guess));
        std::iter::successors(Some(self.root()), next).collect()
    }

    /// The first guess, all second ones, and so on.
    pub fn levels(&self) -> Vec<&[Node]> {
        let mut levels = Vec::new();
        let mut level = 0..1;
        while let Some(last) = self.nodes[level.clone()].last() {
            levels.push(&self.nodes[level.clone()]);
            level = level.end..last.children.end as usize;
        }
        levels
    }

    pub fn mean(&self) -> f64 {
        self.total() as f64 / f64::from(self.root().candidates)
    }

    /// The attempts for all candidates together.
    pub fn total(&self) -> u64 {
        let by_attempts = (1..).zip(&self.found);
        by_attempts.map(|(attempts, count)| attempts * count).sum()
    }
}

/// For each answer but the winning one.
fn after(position: &Position, guess: Code) -> Vec<(Answer, Position)> {
    let mut parts: Vec<(Answer, Position)> = Vec::new();
    for &candidate in position.candidates.iter().filter(|&&each| each != guess) {
        let answer = candidate.answer(&guess);
        match parts.iter_mut().find(|(known, _)| *known == answer) {
            Some((_, part)) => part.candidates.push(candidate),
            None => {
                let guesses = [&position.guesses[..], &[guess]].concat();
                parts.push((answer, Position::new(vec![candidate], guesses)));
            }
        }
    }
    parts
}
