//! Pearson's correlation from several independent groups of pairs, which may depend on each other
//! within a group.

use super::estimate::Estimate;

/// The count, and the sums of x, y, x², y² and xy.
#[derive(Clone, Copy, Default)]
pub struct PairSums([f64; 6]);

impl PairSums {
    pub fn include(&mut self, x: f64, y: f64) {
        *self = self.plus(&Self([1.0, x, y, x * x, y * y, x * y]));
    }

    fn plus(self, other: &Self) -> Self {
        Self(std::array::from_fn(|place| self.0[place] + other.0[place]))
    }
}

fn of_all<'a>(groups: impl Iterator<Item = &'a PairSums>) -> Option<f64> {
    let [count, x, y, xx, yy, xy] = groups.fold(PairSums::default(), PairSums::plus).0;
    let spreads = (count * xx - x * x).sqrt() * (count * yy - y * y).sqrt();
    (spreads > 0.0).then(|| ((count * xy - x * y) / spreads).clamp(-1.0, 1.0))
}

/// With the jackknife's interval, from leaving out one group at a time. `None` if x or y never varies.
pub fn correlation(groups: &[PairSums]) -> Option<Estimate> {
    let value = of_all(groups.iter())?;
    let count = groups.len() as f64;
    let mut squares = 0.0;
    for left_out in 0..groups.len() {
        let others = groups[..left_out].iter().chain(&groups[left_out + 1..]);
        squares += (of_all(others)? - value).powi(2);
    }
    let se = (squares * (count - 1.0) / count).sqrt();
    Some(Estimate::student(value, se, count - 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::StreamKey;

    #[test]
    fn the_interval_covers_although_pairs_repeat_within_a_group() {
        let mut misses = 0;
        for seed in 0..400 {
            let mut rng = StreamKey::named("pairs").trial(seed);
            let mut groups = [PairSums::default(); 39];
            for group in &mut groups {
                for _ in 0..8 {
                    let [shared, first, second] = [(); 3].map(|()| rng.unit());
                    for _ in 0..5 {
                        group.include(shared + first, shared + second);
                    }
                }
            }
            let found = correlation(&groups).unwrap();
            misses += u32::from(!(found.low..found.high).contains(&0.5));
        }
        // 20 are expected, with a standard deviation of 4.4.
        assert!((6..=35).contains(&misses), "{misses}");
    }
}
