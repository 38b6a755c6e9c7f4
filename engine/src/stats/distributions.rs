//! The normal, Student and binomial distributions, guarded where `statrs` hangs or drifts.

use std::cell::Cell;

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal, StudentsT};

/// Above this, `statrs` loses accuracy and the normal expansion has none to lose.
const LARGE_DF: f64 = 1e4;
/// Above this, the binomial tails of `statrs` are wrong near the mean.
const MANY_TRIALS: u64 = 100_000;

/// P(Z > z).
pub fn normal_tail(z: f64) -> f64 {
    0.5 * libm::erfc(z / std::f64::consts::SQRT_2)
}

/// The z with P(Z > z) = `tail`.
pub fn normal_critical(tail: f64) -> f64 {
    -Normal::standard().inverse_cdf(tail.clamp(1e-300, 1.0 - 1e-16))
}

/// The quantile at the normal quantile `z` of a gamma distribution with mean 0, variance 1 and this
/// skew (Wilson and Hilferty's approximation, written so that a skew of 0 is no special case).
pub fn skewed_quantile(z: f64, skew: f64) -> f64 {
    let step = z / 6.0 - skew / 36.0;
    let lean = skew * step;
    2.0 * step * (3.0 + 3.0 * lean + lean * lean)
}

/// P(T > t) with `df` degrees of freedom.
pub fn student_tail(t: f64, df: f64) -> f64 {
    if t.is_nan() {
        return 1.0;
    }
    if t.is_infinite() {
        return normal_tail(t);
    }
    let Ok(student) = StudentsT::new(0.0, 1.0, df) else {
        return 1.0;
    };
    if df > LARGE_DF {
        normal_tail(t * (1.0 - 0.25 / df) / (1.0 + t * t / (2.0 * df)).sqrt())
    } else {
        student.sf(t)
    }
}

/// The t with P(T > t) = `tail`; infinite with less than one degree of freedom.
pub fn student_critical(tail: f64, df: f64) -> f64 {
    // Thousands of cells in a row ask for the same value, and finding it is a search.
    thread_local!(static LAST: Cell<Option<([f64; 2], f64)>> = const { Cell::new(None) });
    let known = LAST.get().filter(|&(asked, _)| asked == [tail, df]);
    let t = known.map_or_else(|| find_student_critical(tail, df), |(_, t)| t);
    LAST.set(Some(([tail, df], t)));
    t
}

fn find_student_critical(tail: f64, df: f64) -> f64 {
    let z = normal_critical(tail);
    match StudentsT::new(0.0, 1.0, df) {
        Ok(_) if df > LARGE_DF => {
            z + (z * z + 1.0) * z / (4.0 * df)
                + ((5.0 * z * z + 16.0) * z * z + 3.0) * z / (96.0 * df * df)
        }
        Ok(student) if df >= 1.0 => -student.inverse_cdf(tail.clamp(1e-12, 0.5)),
        _ => f64::INFINITY,
    }
}

/// P(X ≥ `count`) for X binomial.
pub fn binomial_at_least(count: u64, trials: u64, p: f64) -> f64 {
    if count == 0 || p >= 1.0 {
        return f64::from(count <= trials);
    }
    if count > trials || p <= 0.0 {
        return 0.0;
    }
    match Binomial::new(p, trials) {
        Ok(binomial) if trials <= MANY_TRIALS => binomial.sf(count - 1),
        _ => {
            // The signed root of the deviance stays accurate far into both tails.
            let n = trials as f64;
            let share = (count as f64 - 0.5) / n;
            normal_tail((share - p).signum() * (2.0 * n * divergence(share, p)).sqrt())
        }
    }
}

/// The Kullback–Leibler divergence of a coin with chance `seen` from one with chance `expected`.
pub fn divergence(seen: f64, expected: f64) -> f64 {
    let term = |share: f64, gap: f64, base: f64| {
        if share > 0.0 {
            share * libm::log1p(gap / base)
        } else {
            0.0
        }
    };
    let gap = seen - expected;
    (term(seen, gap, expected) + term(1.0 - seen, -gap, 1.0 - expected)).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_match_published_tables_at_any_size() {
        for (df, t) in [
            (1.0, 12.706205),
            (10.0, 2.228139),
            (1e4, 1.960201),
            (1e7, 1.959964),
            (1e9, 1.959964),
        ] {
            assert!((student_critical(0.025, df) - t).abs() < 1e-5, "df = {df}");
            assert!((student_tail(t, df) - 0.025).abs() < 1e-6, "df = {df}");
        }
        assert_eq!(student_critical(0.025, 0.0), f64::INFINITY);
    }

    #[test]
    fn binomial_tails_hold_at_a_billion_trials() {
        assert!((binomial_at_least(9, 10, 0.5) - 11.0 / 1024.0).abs() < 1e-12);
        let two_sd = (2.0 * 0.5 * 1e9f64.sqrt()) as u64;
        let tail = binomial_at_least(500_000_000 + two_sd, 1_000_000_000, 0.5);
        assert!((tail - 0.02275).abs() < 1e-4);
    }
}
