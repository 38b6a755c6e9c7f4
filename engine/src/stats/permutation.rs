//! The permutation test of two samples, by Skovgaard's double saddlepoint approximation.
//!
//! It costs one pass over the distinct values per Newton step, however many trials there are,
//! and stays accurate for rare outcomes and small samples, where a t-test does not.

use super::distributions::{divergence, normal_tail};

const MOST_NEWTON_STEPS: usize = 200;
const MOST_HALVINGS: i32 = 60;
/// A Newton step that promises less has arrived.
const LEAST_GAIN: f64 = 1e-10;
/// As a share of the range. Values that lie closer make a lattice too fine to matter.
const FINEST_LATTICE: f64 = 1e-7;
/// Closer to the centre, the refined formula divides two tiny numbers.
const LEAST_REFINED_ROOT: f64 = 0.5;

/// How often one value occurs in each sample.
#[derive(Clone, Copy)]
pub struct Row {
    pub value: f64,
    pub old: f64,
    pub new: f64,
}

impl Row {
    pub fn new(value: f64, old: f64, new: f64) -> Self {
        Self { value, old, new }
    }

    pub fn count(&self) -> f64 {
        self.old + self.new
    }
}

/// Both samples together. Values are counted from their mean, with their range as the unit.
struct Pool {
    /// `(value, count)` pairs.
    rows: Vec<(f64, f64)>,
    /// The size of the new sample, and the sum that it is to reach.
    size: f64,
    sum: f64,
}

/// The chance that a random split of the pooled rows gives the new sample a sum this high.
pub fn higher_sum(rows: &[Row]) -> f64 {
    let mut values = Vec::from_iter(rows.iter().map(|row| row.value));
    values.sort_by(f64::total_cmp);
    values.dedup();
    let [lowest, .., highest] = values[..] else {
        return 1.0;
    };
    let range = highest - lowest;
    let lattice = lattice(&values).max(FINEST_LATTICE * range) / range;
    let steps = |row: &Row| (row.value - lowest) / range;
    let total: f64 = rows.iter().map(Row::count).sum();
    let size: f64 = rows.iter().map(|row| row.new).sum();
    let centre = rows.iter().map(|row| row.count() * steps(row)).sum::<f64>() / total;
    let value = |row: &Row| steps(row) - centre;
    // Half a lattice step is the continuity correction, and keeps the saddlepoint finite.
    let sum = rows.iter().map(|row| row.new * value(row)).sum::<f64>() - lattice / 2.0;
    if sum <= 0.0 {
        return 1.0;
    }
    let mut rows = Vec::from_iter(rows.iter().map(|row| (value(row), row.count())));
    // In a test of the tail, most rows have one value.
    rows.dedup_by(|(value, count), (kept_value, kept_count)| {
        *kept_count += if value == kept_value { *count } else { 0.0 };
        value == kept_value
    });
    Pool { rows, size, sum }.tail(size / total, lattice)
}

/// The step between possible sums of these rising `values`: the greatest common divisor of their gaps
/// if those are whole numbers, and else the smallest gap.
fn lattice(values: &[f64]) -> f64 {
    fn gcd(a: f64, b: f64) -> f64 {
        if b == 0.0 { a } else { gcd(b, a % b) }
    }
    let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
    let is_whole = |gap: f64| gap.fract() == 0.0 && gap < 1.0 / f64::EPSILON;
    if gaps.clone().all(is_whole) {
        gaps.fold(0.0, gcd)
    } else {
        gaps.fold(f64::INFINITY, f64::min)
    }
}

/// Each pooled trial joins the new sample with log-odds `level + slope · value`.
#[derive(Clone, Copy)]
struct Tilt {
    level: f64,
    slope: f64,
}

impl Tilt {
    fn chance(self, value: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-self.level - self.slope * value))
    }
}

impl Pool {
    /// The chance that a new sample reaches the sum. Its size is `share` of the pool.
    fn tail(&self, share: f64, lattice: f64) -> f64 {
        let tilt = self.saddlepoint(libm::log(share / (1.0 - share)));
        let mut deviance = 0.0;
        for &(value, count) in &self.rows {
            deviance += count * divergence(tilt.chance(value), share);
        }
        let root = (2.0 * deviance).sqrt();
        let (_, determinant) = self.curvature(tilt);
        let spread = (determinant / (self.size * (1.0 - share))).sqrt();
        let score = 2.0 / lattice * libm::sinh(tilt.slope * lattice / 2.0) * spread;
        let chernoff_bound = libm::exp(-deviance);
        let refined = normal_tail(root + libm::log(score / root) / root);
        if root > LEAST_REFINED_ROOT && refined.is_finite() {
            refined.min(chernoff_bound)
        } else {
            chernoff_bound
        }
    }

    /// The tilt under which the new sample has, on average, its size and sum.
    fn saddlepoint(&self, level: f64) -> Tilt {
        let start = Tilt { level, slope: 0.0 };
        let steps = std::iter::successors(self.improved(start), |&tilt| self.improved(tilt));
        steps.take(MOST_NEWTON_STEPS).last().unwrap_or(start)
    }

    /// One Newton step, shortened until the loss does not rise.
    fn improved(&self, tilt: Tilt) -> Option<Tilt> {
        let (mut size_error, mut sum_error) = (-self.size, -self.sum);
        for &(value, count) in &self.rows {
            let expected = count * tilt.chance(value);
            size_error += expected;
            sum_error += expected * value;
        }
        let ([by_level, mixed, by_slope], determinant) = self.curvature(tilt);
        let level_step = (by_slope * size_error - mixed * sum_error) / determinant;
        let slope_step = (by_level * sum_error - mixed * size_error) / determinant;
        let gain = level_step * size_error + slope_step * sum_error;
        if !(gain > LEAST_GAIN && gain.is_finite()) {
            return None;
        }
        // Near the minimum, rounding in a loss of 10^9 would refuse a good step.
        let allowed = self.loss(tilt) + 1e-13 * self.size;
        let lengths = (0..MOST_HALVINGS).map(|halvings| libm::exp2(-f64::from(halvings)));
        let step = |length: f64| Tilt {
            level: tilt.level - length * level_step,
            slope: tilt.slope - length * slope_step,
        };
        lengths.map(step).find(|&next| self.loss(next) <= allowed)
    }

    /// It is lowest at the saddlepoint.
    fn loss(&self, Tilt { level, slope }: Tilt) -> f64 {
        let mut cumulant = 0.0;
        for (value, count) in &self.rows {
            let log_odds = level + slope * value;
            cumulant += count * (log_odds.max(0.0) + libm::log1p(libm::exp(-log_odds.abs())));
        }
        cumulant - level * self.size - slope * self.sum
    }

    /// The second derivatives of the loss (by the level, mixed, and by the slope), and their determinant.
    fn curvature(&self, tilt: Tilt) -> ([f64; 3], f64) {
        let [mut by_level, mut mixed, mut by_slope] = [0.0; 3];
        for &(value, count) in &self.rows {
            let chance = tilt.chance(value);
            let weight = count * chance * (1.0 - chance);
            by_level += weight;
            mixed += weight * value;
            by_slope += weight * value * value;
        }
        let determinant = by_level * by_slope - mixed * mixed;
        ([by_level, mixed, by_slope], determinant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(counts: &[(u32, u32, u32)]) -> Vec<Row> {
        let row =
            |&(value, old, new): &(u32, u32, u32)| Row::new(value.into(), old.into(), new.into());
        counts.iter().map(row).collect()
    }

    /// Counts every split, by size and sum.
    fn exact(rows: &[Row]) -> f64 {
        let size = rows.iter().map(|row| row.new).sum::<f64>() as usize;
        let sum = rows.iter().map(|row| row.new * row.value).sum::<f64>() as usize;
        let mut ways = vec![vec![0.0; sum + 1]; size + 1];
        ways[0][0] = 1.0;
        for row in rows {
            for _ in 0..row.count() as usize {
                for taken in (0..size).rev() {
                    for so_far in 0..=sum {
                        ways[taken + 1][(so_far + row.value as usize).min(sum)] +=
                            ways[taken][so_far];
                    }
                }
            }
        }
        ways[size][sum] / ways[size].iter().sum::<f64>()
    }

    #[test]
    fn agrees_with_counting_every_split() {
        let cases: [&[_]; 5] = [
            &[(0, 200, 188), (1, 0, 12)],
            &[(0, 400, 5), (7, 2, 3)],
            &[(1, 10, 2), (2, 12, 6), (3, 6, 12), (5, 2, 10)],
            &[(3, 8, 0), (4, 0, 8)],
            &[(1, 90, 70), (2, 9, 20), (9, 1, 10)],
        ];
        for case in cases {
            let ratio = higher_sum(&rows(case)) / exact(&rows(case));
            assert!((0.8..1.6).contains(&ratio), "{case:?}: {ratio}");
        }
    }

    #[test]
    fn real_values_that_do_not_overlap_have_the_chance_of_that_one_split() {
        for unit in [1e-300, 0.37, 1e300] {
            let row = |place: u32| Row {
                value: unit * f64::from(place).sqrt(),
                old: f64::from(place < 6),
                new: f64::from(place >= 6),
            };
            // There are 924 ways to choose 6 of 12.
            let ratio = 924.0 * higher_sum(&Vec::from_iter((0..12).map(row)));
            assert!((0.5..2.0).contains(&ratio), "{unit}: {ratio}");
        }
    }

    #[test]
    fn is_the_normal_tail_at_a_billion_trials() {
        let gap = (4.0 * 0.5 * 2e9f64.sqrt()) as u32;
        let half = 500_000_000;
        let p = higher_sum(&rows(&[(0, half, half - gap), (1, half, half + gap)]));
        assert!((p / normal_tail(4.0) - 1.0).abs() < 0.01, "{p}");
    }

    #[test]
    fn samples_that_do_not_overlap_are_significant() {
        let apart = rows(&[(1, 9000, 0), (2, 1000, 0), (900, 0, 5000), (5000, 0, 5000)]);
        assert!(higher_sum(&apart) < 1e-100);
    }
}
