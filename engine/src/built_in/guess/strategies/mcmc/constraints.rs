//! The wrong guesses on one side of the secret, sorted from the secret outward.

/// A longer block is split, so that an insertion moves little memory however long the game.
const BLOCK_LIMIT: usize = 1024;

/// A sorted multiset of constraints, closed by one more that marks the end of the range.
#[derive(Clone, Debug)]
pub struct Constraints {
    /// The first block. In all but very long games it is the only one.
    near: Vec<i64>,
    far: Vec<Block>,
    /// The number of constraints, without the end.
    count: usize,
    end: i64,
}

#[derive(Clone, Debug)]
struct Block {
    /// The number of constraints in all earlier blocks.
    before: usize,
    constraints: Vec<i64>,
}

impl Constraints {
    /// No constraints yet. Every constraint and every position asked about must lie below `end`.
    pub fn new(end: i64) -> Self {
        Self {
            near: vec![end],
            far: Vec::new(),
            count: 0,
            end,
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.near.clear();
        self.near.push(self.end);
        self.far.clear();
        self.count = 0;
    }

    #[inline]
    pub fn insert(&mut self, constraint: i64) {
        let (constraints, next) = match self.far_block_of(constraint) {
            None => (&mut self.near, 0),
            Some(block) => (&mut self.far[block].constraints, block + 1),
        };
        constraints.insert(count_up_to(constraints, constraint), constraint);
        if constraints.len() > BLOCK_LIMIT {
            let constraints = constraints.split_off(BLOCK_LIMIT / 2);
            let start = self.far[..next].last().map_or(0, |block| block.before);
            // The loop below adds the missing one.
            let before = start + BLOCK_LIMIT / 2 - 1;
            let upper = Block {
                before,
                constraints,
            };
            self.far.insert(next, upper);
        }
        for block in &mut self.far[next..] {
            block.before += 1;
        }
        self.count += 1;
    }

    /// The constraint with `index` others before it, or the end if there are too few.
    #[inline]
    pub fn nth(&self, index: usize) -> i64 {
        let index = index.min(self.count);
        match self.near.get(index) {
            Some(&constraint) => constraint,
            None => self.nth_far(index),
        }
    }

    #[cold]
    fn nth_far(&self, index: usize) -> i64 {
        let block = &self.far[self.far.partition_point(|block| block.before <= index) - 1];
        block.constraints[index - block.before]
    }

    /// How many constraints lie at or below `position`.
    #[inline]
    pub fn passed(&self, position: i64) -> usize {
        match self.far_block_of(position).map(|block| &self.far[block]) {
            None => count_up_to(&self.near, position),
            Some(block) => block.before + count_up_to(&block.constraints, position),
        }
    }

    /// The last far block that starts at or below `position`.
    #[inline]
    fn far_block_of(&self, position: i64) -> Option<usize> {
        self.far
            .partition_point(|block| block.constraints[0] <= position)
            .checked_sub(1)
    }
}

#[inline]
fn count_up_to(constraints: &[i64], position: i64) -> usize {
    constraints.partition_point(|&constraint| constraint <= position)
}
