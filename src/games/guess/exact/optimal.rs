//! Optimal play on an interval, in closed form.

pub const MAX_RECURRENCE_N: u64 = 50_000;

/// The fewest attempts that always suffice: ⌈log₂(width + 1)⌉.
#[inline]
pub fn worst(width: u64) -> u64 {
    (u64::BITS - width.leading_zeros()).into()
}

/// The lowest possible mean for a uniform secret.
pub fn mean(width: u64) -> f64 {
    let k = worst(width);
    ((u128::from(width) + 1) * u128::from(k) + 1 - (1 << k)) as f64 / width as f64
}

#[inline]
pub fn middle(low: u64, high: u64) -> u64 {
    low + (high - low) / 2
}

/// The lowest and highest guess that keep the worst case optimal.
#[inline]
pub fn first_guesses(low: u64, high: u64) -> (u64, u64) {
    // Neither side may hold more than one attempt fewer can search.
    let side = (1 << (worst(high - low + 1) - 1)) - 1;
    (high - side, low + side)
}

/// V for each width from 0 to `widest`, by V(a,b) = 1 + min over x of max(V(a,x−1), V(x+1,b)).
pub fn recurrence(widest: usize) -> Vec<u8> {
    let mut values = vec![0u8];
    for _ in 0..widest {
        let best = values
            .iter()
            .zip(values.iter().rev())
            .map(|(below, above)| *below.max(above))
            .min();
        values.push(1 + best.unwrap_or(0));
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closed_forms_match_the_recurrences() {
        let values = recurrence(600);
        let mut totals = vec![0];
        for width in 1..=600 {
            let sides = |x: usize| (x - 1, width - x);
            let keeps_optimum =
                |&x: &usize| 1 + values[sides(x).0].max(values[sides(x).1]) == values[width];
            let optimal: Vec<u64> = (1..=width)
                .filter(keeps_optimum)
                .map(|x| x as u64)
                .collect();
            let (lowest, highest) = first_guesses(1, width as u64);
            assert_eq!(worst(width as u64), u64::from(values[width]));
            assert_eq!((lowest..=highest).collect::<Vec<_>>(), optimal);
            totals.push(
                width
                    + (1..=width)
                        .map(|x| totals[sides(x).0] + totals[sides(x).1])
                        .min()
                        .unwrap(),
            );
            assert_eq!(mean(width as u64), totals[width] as f64 / width as f64);
        }
    }

    #[test]
    fn the_widest_interval_does_not_overflow() {
        let n = i64::MAX as u64;
        assert_eq!(
            (worst(n), mean(n), first_guesses(1, n)),
            (63, 62.0, (1 << 62, 1 << 62))
        );
    }
}
