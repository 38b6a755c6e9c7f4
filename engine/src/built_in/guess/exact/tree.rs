//! The search tree with the fewest expected attempts (Knuth, "Optimum binary search trees", 1971).

/// The largest n for [`Tree::optimal`], whose table of 4·n² bytes then takes 400 MB.
pub const MAX_N: u64 = 10_000;

/// Costs that agree to this relative error (2^−47) differ only by rounding, and count as tied.
pub const TIE_TOLERANCE: f64 = 32.0 * f64::EPSILON;

/// A complete plan for finding a secret in 1..=n.
#[derive(Clone, Debug)]
pub struct Tree {
    attempts: Vec<u32>,
    first_guess: u32,
    /// At index x − 1, the guess that follows x when the answer is "lower"; 0 if there is none.
    after_lower: Vec<u32>,
    /// At index x − 1, the guess that follows x when the answer is "higher"; 0 if there is none.
    after_higher: Vec<u32>,
}

impl Tree {
    /// The tree with the fewest expected attempts when the secret x has weight `weights[x - 1]`,
    /// with the lowest root on a tie.
    ///
    /// The weights must be finite and non-negative, and at most [`MAX_N`] in number.
    /// Their scale does not matter.
    pub fn optimal(weights: &[f64]) -> Tree {
        let costs = Costs::new(&rescaled(weights));
        Tree::from_roots(weights.len(), |start, end| costs.lowest_root(start, end))
    }

    /// At index x − 1, the attempts that finding the secret x takes; the first guess counts as 1.
    pub fn attempts(&self) -> &[u32] {
        &self.attempts
    }

    /// The guess when `low..=high` remains, which must be an interval that this tree reaches.
    pub fn guess(&self, low: u64, high: u64) -> u64 {
        // Both neighbours of the interval were guessed, and the later one led here.
        let below = (low as usize).checked_sub(2);
        let above = Some(high as usize).filter(|&index| index < self.attempts.len());
        let guess = match (below, above) {
            (None, None) => self.first_guess,
            (Some(below), Some(above)) if self.attempts[below] > self.attempts[above] => {
                self.after_higher[below]
            }
            (Some(below), None) => self.after_higher[below],
            (_, Some(above)) => self.after_lower[above],
        };
        u64::from(guess)
    }

    /// The tree that guesses n + 1 − x wherever this one guesses x.
    pub fn mirrored(&self) -> Tree {
        let n = self.attempts.len();
        Tree::from_roots(n, |start, end| {
            let low = (n - end + 1) as u64;
            let high = (n - start) as u64;
            n - self.guess(low, high) as usize
        })
    }

    /// Builds the tree that guesses index `root(start, end)` when the indices `start..end` remain.
    pub(super) fn from_roots(n: usize, root: impl Fn(usize, usize) -> usize) -> Tree {
        let mut tree = Tree {
            attempts: vec![0; n],
            first_guess: 0,
            after_lower: vec![0; n],
            after_higher: vec![0; n],
        };
        // The indices that remain, each with the guess that leaves them. The stack is explicit
        // because zero weights make a tree as deep as n.
        let mut pending = vec![(0..n, None)];
        while let Some((indices, parent)) = pending.pop() {
            if !indices.is_empty() {
                let index = root(indices.start, indices.end);
                tree.attach(index, parent);
                pending.push((indices.start..index, Some(index)));
                pending.push((index + 1..indices.end, Some(index)));
            }
        }
        tree
    }

    /// Makes `index` the guess that follows `parent`, or else the first guess.
    #[inline]
    fn attach(&mut self, index: usize, parent: Option<usize>) {
        let guess = index as u32 + 1;
        let Some(parent) = parent else {
            self.first_guess = guess;
            self.attempts[index] = 1;
            return;
        };
        if index < parent {
            self.after_lower[parent] = guess;
        } else {
            self.after_higher[parent] = guess;
        }
        self.attempts[index] = self.attempts[parent] + 1;
    }
}

/// Scales the largest weight to about 1, so that no cost overflows. A power of two rounds nothing.
pub(super) fn rescaled(weights: &[f64]) -> Vec<f64> {
    let largest = weights.iter().copied().fold(0.0, f64::max);
    let (_, exponent) = libm::frexp(largest);
    let rescale = |&weight| libm::ldexp(weight, -exponent);
    weights.iter().map(rescale).collect()
}

/// The least weighted attempts for every interval of indices.
struct Costs {
    /// By width and then by start. One block goes back to the system when it is freed, where many
    /// rows would not.
    values: Vec<f64>,
    /// Where each width begins in `values`.
    rows: Vec<usize>,
}

impl Costs {
    fn new(weights: &[f64]) -> Costs {
        let n = weights.len();
        let mut costs = Costs {
            values: Vec::with_capacity((n + 1) * (n + 2) / 2),
            rows: Vec::new(),
        };
        costs.add_row(&vec![0.0; n + 1]);
        costs.add_row(weights);
        // The best root and the total weight of each interval of the latest width, by its start.
        let mut roots: Vec<usize> = (0..n).collect();
        let alone = |&sum| CompensatedSum { sum, excess: 0.0 };
        let mut totals: Vec<CompensatedSum> = weights.iter().map(alone).collect();
        let mut row = vec![0.0; n];
        for width in 2..=n {
            let row = &mut row[..n - width + 1];
            for start in 0..row.len() {
                let end = start + width;
                // Knuth: a best root lies between those of the two intervals one shorter.
                let (root, cost) = costs.best_root(start, end, roots[start], roots[start + 1]);
                roots[start] = root;
                row[start] = cost + totals[start].add(weights[end - 1]);
            }
            costs.add_row(row);
        }
        costs
    }

    /// The best root for `start..end` among the indices `first..=last`, and the cost of its subtrees.
    #[inline]
    fn best_root(&self, start: usize, end: usize, first: usize, last: usize) -> (usize, f64) {
        let (mut best, mut least) = (first, self.of_subtrees(start, first, end));
        for index in first + 1..last + 1 {
            let cost = self.of_subtrees(start, index, end);
            if cost < least {
                (best, least) = (index, cost);
            }
        }
        (best, least)
    }

    fn add_row(&mut self, row: &[f64]) {
        self.rows.push(self.values.len());
        self.values.extend_from_slice(row);
    }

    fn of_subtrees(&self, start: usize, root: usize, end: usize) -> f64 {
        self.values[self.rows[root - start] + start]
            + self.values[self.rows[end - root - 1] + root + 1]
    }

    /// Scanning again for the n intervals of the tree saves a table of roots for all of them.
    fn lowest_root(&self, start: usize, end: usize) -> usize {
        let cost = |root| self.of_subtrees(start, root, end);
        let least = (start..end).map(cost).fold(f64::INFINITY, f64::min);
        (start..end)
            .find(|&root| cost(root) - least <= least * TIE_TOLERANCE)
            .unwrap_or(start)
    }
}

/// Kahan's summation: the error of a plain sum grows with its length, and would hide ties.
struct CompensatedSum {
    sum: f64,
    excess: f64,
}

impl CompensatedSum {
    /// Adds `term` and returns the new sum.
    fn add(&mut self, term: f64) -> f64 {
        let term = term - self.excess;
        let sum = self.sum + term;
        self.excess = (sum - self.sum) - term;
        self.sum = sum;
        sum
    }
}

#[cfg(test)]
impl Tree {
    /// The attempts of a game that is played out, so that a test need not rely on `attempts`.
    pub(super) fn play(&self, secret: u64) -> u32 {
        let (mut low, mut high) = (1, self.attempts.len() as u64);
        let mut attempts = 0;
        loop {
            let guess = self.guess(low, high);
            assert!((low..=high).contains(&guess));
            attempts += 1;
            match guess.cmp(&secret) {
                std::cmp::Ordering::Less => low = guess + 1,
                std::cmp::Ordering::Greater => high = guess - 1,
                std::cmp::Ordering::Equal => return attempts,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cost and the attempts of the best of all trees, in whole numbers, so that ties are exact.
    fn brute_force(weights: &[u32]) -> (u32, Vec<u32>) {
        let trees = (0..weights.len()).map(|root| {
            let (low_cost, low) = brute_force(&weights[..root]);
            let (high_cost, high) = brute_force(&weights[root + 1..]);
            let after_root = [low, vec![0], high].concat();
            let attempts = after_root.iter().map(|attempts| attempts + 1).collect();
            (low_cost + high_cost + weights.iter().sum::<u32>(), attempts)
        });
        trees.min_by_key(|(cost, _)| *cost).unwrap_or_default()
    }

    #[test]
    fn matches_brute_force_with_ties_and_zeros() {
        for n in 1..=6 {
            // Every list of n weights from 0 to 3, as the digits of a number in base 4.
            for digits in 0..4_u32.pow(n) {
                let whole: Vec<u32> = (0..n).map(|place| digits / 4_u32.pow(place) % 4).collect();
                let (_, expected) = brute_force(&whole);
                for scale in [1.0, 0.1, 1.0 / 7.0] {
                    let weights: Vec<f64> = whole.iter().map(|&w| f64::from(w) * scale).collect();
                    assert_eq!(Tree::optimal(&weights).attempts(), expected, "{weights:?}");
                }
            }
        }
    }

    #[test]
    fn the_scale_of_the_weights_breaks_no_tie() {
        for n in [10, 100, 777] {
            let whole: Vec<f64> = (0..n).map(|i| f64::from(1 + i % 3)).collect();
            for weights in [vec![1.0; n as usize], whole] {
                let expected = Tree::optimal(&weights);
                for scale in [0.1, 1.0 / f64::from(n), 1e-300, 1e307] {
                    let scaled: Vec<f64> = weights.iter().map(|weight| weight * scale).collect();
                    assert_eq!(Tree::optimal(&scaled).attempts(), expected.attempts());
                }
            }
        }
    }

    #[test]
    fn guesses_take_the_stated_attempts() {
        let zipf = (1..=57).map(|x| 1.0 / f64::from(x)).collect();
        for weights in [vec![1.0], vec![1.0; 100], vec![0.0; 20], zipf] {
            let tree = Tree::optimal(&weights);
            let mirrored = tree.mirrored();
            let n = weights.len() as u64;
            for (secret, &attempts) in (1..).zip(tree.attempts()) {
                assert_eq!(tree.play(secret), attempts);
                assert_eq!(mirrored.play(n + 1 - secret), attempts);
            }
        }
    }

    #[test]
    fn zero_weights_make_a_chain() {
        let tree = Tree::optimal(&[0.0; 3_000]);
        assert!(tree.attempts().iter().copied().eq(1..=3_000));
    }
}
