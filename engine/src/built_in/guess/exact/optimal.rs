//! Optimal play on an interval, in closed form.

/// The largest width for [`recurrence`], whose time is quadratic.
pub const MAX_RECURRENCE_N: u64 = 50_000;

/// The fewest attempts that always suffice: ⌈log₂(width + 1)⌉.
#[inline]
pub fn worst(width: u64) -> u64 {
    (u64::BITS - width.leading_zeros()).into()
}

/// The lowest possible mean for a uniform secret: ((width + 1)·k − 2^k + 1) / width, where k is
/// the worst case.
pub fn mean(width: u64) -> f64 {
    let k = worst(width);
    let total_attempts = (u128::from(width) + 1) * u128::from(k) + 1 - (1 << k);
    total_attempts as f64 / width as f64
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

/// The worst case V for each width from 0 to `widest`, by the recurrence
/// V(a,b) = 1 + min over x of max(V(a,x−1), V(x+1,b)).
pub fn recurrence(widest: usize) -> Vec<u8> {
    let mut values = vec![0u8];
    for _ in 0..widest {
        // As the guess moves up, the side below it grows and the side above it shrinks.
        let sides = values.iter().zip(values.iter().rev());
        let best = sides.map(|(below, above)| *below.max(above)).min();
        values.push(1 + best.unwrap_or(0));
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDEST: usize = 600;

    #[test]
    fn the_worst_case_and_its_guesses_match_the_recurrence() {
        let values = recurrence(WIDEST);
        for width in 1..=WIDEST {
            assert_eq!(worst(width as u64), u64::from(values[width]));

            let after = |guess: usize| values[guess - 1].max(values[width - guess]);
            let optimal = (1..=width).filter(|&guess| 1 + after(guess) == values[width]);
            let (lowest, highest) = first_guesses(1, width as u64);
            assert!(optimal.eq(lowest as usize..=highest as usize), "{width}");
        }
    }

    #[test]
    fn the_mean_matches_its_recurrence() {
        // By width, the least sum of the attempts for all secrets.
        let mut totals = vec![0];
        for width in 1..=WIDEST {
            let sides = (1..=width).map(|guess| totals[guess - 1] + totals[width - guess]);
            let total = width + sides.min().unwrap();
            assert_eq!(mean(width as u64), total as f64 / width as f64);
            totals.push(total);
        }
    }

    #[test]
    fn the_widest_interval_does_not_overflow() {
        let n = i64::MAX as u64;
        assert_eq!(worst(n), 63);
        assert_eq!(mean(n), 62.0);
        assert_eq!(first_guesses(1, n), (1 << 62, 1 << 62));
    }
}
