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
    /// The same for "higher".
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
            n - self.guess((n - end + 1) as u64, (n - start) as u64) as usize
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
        // An explicit stack, because zero weights make a tree as deep as n.
        let mut pending = vec![(0, n, None)];
        while let Some((start, end, parent)) = pending.pop() {
            if start == end {
                continue;
            }
            let index = root(start, end);
            let link = match parent {
                None => &mut tree.first_guess,
                Some(parent) if index < parent => &mut tree.after_lower[parent],
                Some(parent) => &mut tree.after_higher[parent],
            };
            *link = index as u32 + 1;
            tree.attempts[index] = parent.map_or(0, |parent| tree.attempts[parent]) + 1;
            pending.push((start, index, Some(index)));
            pending.push((index + 1, end, Some(index)));
        }
        tree
    }
}

/// Scales the largest weight to about 1, so that no cost overflows. A power of two rounds nothing.
fn rescaled(weights: &[f64]) -> Vec<f64> {
    let (_, exponent) = libm::frexp(weights.iter().copied().fold(0.0, f64::max));
    weights
        .iter()
        .map(|&weight| libm::ldexp(weight, -exponent))
        .collect()
}

/// The least weighted attempts for every interval of indices.
struct Costs {
    /// By width and then by start. One block goes back to the system when it is freed, where many rows would not.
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
        let mut totals: Vec<CompensatedSum> =
            weights.iter().map(|&w| CompensatedSum::new(w)).collect();
        for width in 2..=n {
            let row: Vec<f64> = (0..=n - width)
                .map(|start| {
                    let end = start + width;
                    // Knuth: a best root lies between those of the two intervals one shorter.
                    let mut best_root = roots[start];
                    let mut least = costs.of_subtrees(start, best_root, end);
                    for root in best_root + 1..roots[start + 1] + 1 {
                        let cost = costs.of_subtrees(start, root, end);
                        if cost < least {
                            (best_root, least) = (root, cost);
                        }
                    }
                    roots[start] = best_root;
                    least + totals[start].add(weights[end - 1])
                })
                .collect();
            costs.add_row(&row);
        }
        costs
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
    fn new(sum: f64) -> Self {
        CompensatedSum { sum, excess: 0.0 }
    }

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
mod tests {
    use super::*;

    fn mean(weights: &[f64]) -> f64 {
        let tree = Tree::optimal(weights);
        let costs = weights.iter().zip(tree.attempts());
        let cost: f64 = costs
            .map(|(weight, &attempts)| weight * f64::from(attempts))
            .sum();
        cost / weights.iter().sum::<f64>()
    }

    /// The cost and attempts of the best of all trees, in whole numbers, so that ties are exact.
    fn brute_force(weights: &[u32]) -> (u32, Vec<u32>) {
        let with_root = |root: usize| {
            let (low_cost, low) = brute_force(&weights[..root]);
            let (high_cost, high) = brute_force(&weights[root + 1..]);
            let attempts = [low, vec![0], high]
                .concat()
                .iter()
                .map(|a| a + 1)
                .collect();
            (low_cost + high_cost + weights.iter().sum::<u32>(), attempts)
        };
        (0..weights.len())
            .map(with_root)
            .min_by_key(|tree| tree.0)
            .unwrap_or_default()
    }

    fn play(tree: &Tree, secret: u64) -> u32 {
        let (mut low, mut high) = (1, tree.attempts().len() as u64);
        for attempt in 1.. {
            let guess = tree.guess(low, high);
            assert!((low..=high).contains(&guess));
            match guess.cmp(&secret) {
                std::cmp::Ordering::Less => low = guess + 1,
                std::cmp::Ordering::Greater => high = guess - 1,
                std::cmp::Ordering::Equal => return attempt,
            }
        }
        unreachable!("the interval shrinks with every guess")
    }

    fn zipf(n: u32) -> Vec<f64> {
        (1..=n).map(|x| 1.0 / f64::from(x)).collect()
    }

    #[test]
    fn matches_brute_force_with_ties_and_zeros() {
        for n in 1..=6 {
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
    fn matches_the_reference_means() {
        assert!((mean(&[34.0, 8.0, 50.0]) - 1.5434782608695652).abs() < 1e-12);
        assert!((mean(&zipf(100)) - 4.674742206755602).abs() < 1e-12);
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
        for weights in [vec![1.0], vec![1.0; 100], vec![0.0; 20], zipf(57)] {
            let tree = Tree::optimal(&weights);
            let mirrored = tree.mirrored();
            let n = weights.len() as u64;
            for (secret, &attempts) in (1..).zip(tree.attempts()) {
                assert_eq!(play(&tree, secret), attempts);
                assert_eq!(play(&mirrored, n + 1 - secret), attempts);
            }
        }
    }

    #[test]
    fn zero_weights_make_a_chain() {
        let tree = Tree::optimal(&[0.0; 3_000]);
        assert!(tree.attempts().iter().copied().eq(1..=3_000));
    }
}
