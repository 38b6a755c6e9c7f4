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
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub value: f64,
    pub old: f64,
    pub new: f64,
}

/// A row of both samples together, its value counted from their mean, with their range as the unit.
struct Pooled {
    value: f64,
    count: f64,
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
    let total: f64 = rows.iter().map(|row| row.old + row.new).sum();
    let drawn: f64 = rows.iter().map(|row| row.new).sum();
    let centre = rows
        .iter()
        .map(|row| (row.old + row.new) * steps(row))
        .sum::<f64>()
        / total;
    let mut pool = Vec::new();
    let mut new_sum = 0.0;
    for row in rows {
        let value = steps(row) - centre;
        pool.push(Pooled {
            value,
            count: row.old + row.new,
        });
        new_sum += row.new * value;
    }
    // In a test of the tail, most rows have one value.
    pool.dedup_by(|next, kept| {
        let is_same = next.value == kept.value;
        kept.count += if is_same { next.count } else { 0.0 };
        is_same
    });
    // Half a lattice step is the continuity correction, and keeps the saddlepoint finite.
    let excess = new_sum - lattice / 2.0;
    if excess <= 0.0 {
        1.0
    } else {
        tail_at_saddlepoint(&pool, drawn, drawn / total, excess, lattice)
    }
}

/// The chance of a sum of `excess` or more in `drawn` trials, which are `share` of the pool.
fn tail_at_saddlepoint(pool: &[Pooled], drawn: f64, share: f64, excess: f64, lattice: f64) -> f64 {
    let tilt = Tilt::solve(pool, drawn, excess, libm::log(share / (1.0 - share)));
    let mut deviance = 0.0;
    for Pooled { value, count } in pool {
        deviance += count * divergence(tilt.chance(*value), share);
    }
    let root = (2.0 * deviance).sqrt();
    let spread = (tilt.curvature(pool).determinant() / (drawn * (1.0 - share))).sqrt();
    let score = 2.0 / lattice * libm::sinh(tilt.slope * lattice / 2.0) * spread;
    let chernoff_bound = libm::exp(-deviance);
    let refined = normal_tail(root + libm::log(score / root) / root);
    if root > LEAST_REFINED_ROOT && refined.is_finite() {
        refined.min(chernoff_bound)
    } else {
        chernoff_bound
    }
}

/// The step between possible sums of these rising `values`: the greatest common divisor of their gaps
/// if those are whole numbers, and else the smallest gap.
fn lattice(values: &[f64]) -> f64 {
    fn gcd(a: f64, b: f64) -> f64 {
        if b == 0.0 { a } else { gcd(b, a % b) }
    }
    let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
    if gaps
        .clone()
        .all(|gap| gap.fract() == 0.0 && gap < 1.0 / f64::EPSILON)
    {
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

/// The second derivatives of [`Tilt::loss`].
#[derive(Default)]
struct Curvature {
    by_level: f64,
    mixed: f64,
    by_slope: f64,
}

impl Curvature {
    fn determinant(&self) -> f64 {
        self.by_level * self.by_slope - self.mixed * self.mixed
    }
}

impl Tilt {
    /// The tilt under which the new sample has, on average, its observed size and sum.
    fn solve(pool: &[Pooled], size: f64, sum: f64, level: f64) -> Self {
        let mut tilt = Self { level, slope: 0.0 };
        for _ in 0..MOST_NEWTON_STEPS {
            match tilt.improved(pool, size, sum) {
                Some(better) => tilt = better,
                None => break,
            }
        }
        tilt
    }

    /// One Newton step, shortened until the loss does not rise.
    fn improved(self, pool: &[Pooled], size: f64, sum: f64) -> Option<Self> {
        let mut size_error = -size;
        let mut sum_error = -sum;
        for Pooled { value, count } in pool {
            let expected = count * self.chance(*value);
            size_error += expected;
            sum_error += expected * value;
        }
        let curvature = self.curvature(pool);
        let determinant = curvature.determinant();
        let level_step =
            (curvature.by_slope * size_error - curvature.mixed * sum_error) / determinant;
        let slope_step =
            (curvature.by_level * sum_error - curvature.mixed * size_error) / determinant;
        let gain = level_step * size_error + slope_step * sum_error;
        if !(gain > LEAST_GAIN && gain.is_finite()) {
            return None;
        }
        // Near the minimum, rounding in a loss of 10^9 would refuse a good step.
        let allowed = self.loss(pool, size, sum) + 1e-13 * size;
        for halvings in 0..MOST_HALVINGS {
            let length = libm::exp2(-f64::from(halvings));
            let next = Self {
                level: self.level - length * level_step,
                slope: self.slope - length * slope_step,
            };
            if next.loss(pool, size, sum) <= allowed {
                return Some(next);
            }
        }
        None
    }

    /// It is lowest at the tilt that is wanted.
    fn loss(self, pool: &[Pooled], size: f64, sum: f64) -> f64 {
        let mut cumulant = 0.0;
        for Pooled { value, count } in pool {
            let log_odds = self.level + self.slope * value;
            cumulant += count * (log_odds.max(0.0) + libm::log1p(libm::exp(-log_odds.abs())));
        }
        cumulant - self.level * size - self.slope * sum
    }

    fn chance(self, value: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-self.level - self.slope * value))
    }

    fn curvature(self, pool: &[Pooled]) -> Curvature {
        let mut curvature = Curvature::default();
        for Pooled { value, count } in pool {
            let chance = self.chance(*value);
            let weight = count * chance * (1.0 - chance);
            curvature.by_level += weight;
            curvature.mixed += weight * value;
            curvature.by_slope += weight * value * value;
        }
        curvature
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(counts: &[(i64, u32, u32)]) -> Vec<Row> {
        counts
            .iter()
            .map(|&(value, old, new)| Row {
                value: value as f64,
                old: old.into(),
                new: new.into(),
            })
            .collect()
    }

    /// Counts every split, by size and sum.
    fn exact(rows: &[Row]) -> f64 {
        let size = rows.iter().map(|row| row.new).sum::<f64>() as usize;
        let sum = rows.iter().map(|row| row.new * row.value).sum::<f64>() as usize;
        let mut ways = vec![vec![0.0; sum + 1]; size + 1];
        ways[0][0] = 1.0;
        for row in rows {
            for _ in 0..(row.old + row.new) as usize {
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
        let cases: [&[(i64, u32, u32)]; 5] = [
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
        let p = higher_sum(&rows(&[
            (0, 500_000_000, 500_000_000 - gap),
            (1, 500_000_000, 500_000_000 + gap),
        ]));
        assert!((p / normal_tail(4.0) - 1.0).abs() < 0.01, "{p}");
    }

    #[test]
    fn samples_that_do_not_overlap_are_significant() {
        assert!(
            higher_sum(&rows(&[
                (1, 9000, 0),
                (2, 1000, 0),
                (900, 0, 5000),
                (5000, 0, 5000)
            ])) < 1e-100
        );
    }
}
