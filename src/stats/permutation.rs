//! The permutation test of two samples, by Skovgaard's double saddlepoint approximation.
//!
//! It costs one pass over the distinct values per Newton step, however many trials there are,
//! and stays accurate for rare outcomes and small samples, where a t-test does not.

use super::curves::{divergence, normal_tail};

/// How often one whole-number value occurs in each sample.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub value: u64,
    pub old: f64,
    pub new: f64,
}

/// The chance that a random split of the pooled rows gives the new sample a sum this high.
pub fn higher_sum(rows: &[Row]) -> f64 {
    let Some(lowest) = rows.iter().map(|row| row.value).min() else {
        return 1.0;
    };
    let lattice = rows
        .iter()
        .fold(0, |step, row| gcd(step, row.value - lowest));
    if lattice == 0 {
        return 1.0;
    }
    let steps = |row: &Row| ((row.value - lowest) / lattice) as f64;
    let total: f64 = rows.iter().map(|row| row.old + row.new).sum();
    let drawn: f64 = rows.iter().map(|row| row.new).sum();
    let centre = rows
        .iter()
        .map(|row| (row.old + row.new) * steps(row))
        .sum::<f64>()
        / total;
    let pool: Vec<_> = rows
        .iter()
        .map(|row| (steps(row) - centre, row.old + row.new))
        .collect();
    // Half a lattice step is the continuity correction, and keeps the saddlepoint finite.
    let excess = rows
        .iter()
        .map(|row| row.new * (steps(row) - centre))
        .sum::<f64>()
        - 0.5;
    if excess <= 0.0 {
        return 1.0;
    }

    let share = drawn / total;
    let tilt = Tilt::solve(&pool, drawn, excess, libm::log(share / (1.0 - share)));
    let deviance: f64 = pool
        .iter()
        .map(|&(x, count)| count * divergence(tilt.chance(x), share))
        .sum();
    let root = (2.0 * deviance).sqrt();
    let [aa, ab, bb] = tilt.curvature(&pool);
    let score =
        2.0 * libm::sinh(tilt.slope / 2.0) * ((aa * bb - ab * ab) / (drawn * (1.0 - share))).sqrt();
    let chernoff = libm::exp(-deviance);
    let refined = normal_tail(root + libm::log(score / root) / root);
    if root > 0.5 && refined.is_finite() {
        refined.min(chernoff)
    } else {
        chernoff
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Each pooled trial joins the new sample with log-odds `level + slope · value`.
#[derive(Clone, Copy)]
struct Tilt {
    level: f64,
    slope: f64,
}

impl Tilt {
    /// The tilt under which the new sample has, on average, its observed size and sum.
    fn solve(pool: &[(f64, f64)], size: f64, sum: f64, level: f64) -> Self {
        let softplus = |x: f64| x.max(0.0) + libm::log1p(libm::exp(-x.abs()));
        let loss = |tilt: Self| {
            let cumulant: f64 = pool
                .iter()
                .map(|&(x, count)| count * softplus(tilt.level + tilt.slope * x))
                .sum();
            cumulant - tilt.level * size - tilt.slope * sum
        };
        let mut tilt = Self { level, slope: 0.0 };
        for _ in 0..200 {
            let (by_level, by_slope) = pool.iter().fold((-size, -sum), |(a, b), &(x, count)| {
                let expected = count * tilt.chance(x);
                (a + expected, b + expected * x)
            });
            let [aa, ab, bb] = tilt.curvature(pool);
            let determinant = aa * bb - ab * ab;
            let step = [bb * by_level - ab * by_slope, aa * by_slope - ab * by_level]
                .map(|x| x / determinant);
            let gain = step[0] * by_level + step[1] * by_slope;
            if !(gain > 1e-10 && gain.is_finite()) {
                break;
            }
            // Near the minimum, rounding in a loss of 10^9 would refuse a good step.
            let allowed = loss(tilt) + 1e-13 * size;
            let mut shorter = (0..60).map(|halvings| {
                let length = libm::exp2(-f64::from(halvings));
                Self {
                    level: tilt.level - length * step[0],
                    slope: tilt.slope - length * step[1],
                }
            });
            let Some(next) = shorter.find(|next| loss(*next) <= allowed) else {
                break;
            };
            tilt = next;
        }
        tilt
    }

    fn chance(self, value: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-self.level - self.slope * value))
    }

    fn curvature(self, pool: &[(f64, f64)]) -> [f64; 3] {
        pool.iter().fold([0.0; 3], |[aa, ab, bb], &(x, count)| {
            let chance = self.chance(x);
            let weight = count * chance * (1.0 - chance);
            [aa + weight, ab + weight * x, bb + weight * x * x]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(counts: &[(u64, u32, u32)]) -> Vec<Row> {
        counts
            .iter()
            .map(|&(value, old, new)| Row {
                value,
                old: old.into(),
                new: new.into(),
            })
            .collect()
    }

    /// Counts every split, by size and sum.
    fn exact(rows: &[Row]) -> f64 {
        let size = rows.iter().map(|row| row.new).sum::<f64>() as usize;
        let sum = rows
            .iter()
            .map(|row| row.new * row.value as f64)
            .sum::<f64>() as usize;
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
        let cases: [&[(u64, u32, u32)]; 5] = [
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
