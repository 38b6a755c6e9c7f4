//! All autocovariances of a long series at once, by the fast Fourier transform.
//!
//! The usual crates choose their vector instructions at run time, and with them the last bits.

use std::f64::consts::PI;

#[derive(Clone, Copy, Default)]
struct Complex {
    real: f64,
    imaginary: f64,
}

impl Complex {
    fn new(real: f64, imaginary: f64) -> Self {
        Self { real, imaginary }
    }

    fn times(self, other: Self) -> Self {
        Self::new(
            self.real * other.real - self.imaginary * other.imaginary,
            self.real * other.imaginary + self.imaginary * other.real,
        )
    }
}

/// For each lag from 0, the sum of products over the series' length. Its mean must be 0.
pub fn autocovariances(centred: &[f64]) -> Vec<f64> {
    // The zeros keep the end from wrapping round to the start.
    let size = (2 * centred.len()).next_power_of_two().max(2);
    let mut values: Vec<Complex> = centred.iter().map(|&x| Complex::new(x, 0.0)).collect();
    values.resize(size, Complex::default());
    let mut roots = Vec::new();
    for step in 0..size / 2 {
        let (sine, cosine) = libm::sincos(2.0 * PI * step as f64 / size as f64);
        roots.push(Complex::new(cosine, -sine));
    }
    transform(&mut values, &roots);
    for value in &mut values {
        *value = Complex::new(value.real.powi(2) + value.imaginary.powi(2), 0.0);
    }
    // A power spectrum is real and even, so the way back is the same transform.
    transform(&mut values, &roots);
    let divisor = size as f64 * centred.len() as f64;
    let lags = values[..centred.len()].iter();
    lags.map(|value| value.real / divisor).collect()
}

/// Cooley and Tukey's, for a power of two.
fn transform(values: &mut [Complex], roots: &[Complex]) {
    let size = values.len();
    for place in 0..size {
        let mirrored = place.reverse_bits() >> (usize::BITS - size.ilog2());
        if place < mirrored {
            values.swap(place, mirrored);
        }
    }
    for half in (0..size.ilog2()).map(|stage| 1 << stage) {
        for block in values.chunks_mut(2 * half) {
            let (firsts, seconds) = block.split_at_mut(half);
            let turns = roots.iter().step_by(roots.len() / half);
            for ((first, second), root) in firsts.iter_mut().zip(seconds).zip(turns) {
                let turned = second.times(*root);
                let Complex { real, imaginary } = *first;
                *first = Complex::new(real + turned.real, imaginary + turned.imaginary);
                *second = Complex::new(real - turned.real, imaginary - turned.imaginary);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn it_gives_the_plain_sums(series in prop::collection::vec(-9.0..9.0f64, 1..70)) {
            for (lag, found) in super::autocovariances(&series).into_iter().enumerate() {
                let sum: f64 = series.iter().zip(&series[lag..]).map(|(a, b)| a * b).sum();
                prop_assert!((found - sum / series.len() as f64).abs() < 1e-11);
            }
        }
    }
}
