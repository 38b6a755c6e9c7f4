//! Normal and exponential draws by Marsaglia and Tsang's ziggurat method.
//!
//! A falling density is covered by a stack of rectangles of equal area. A point drawn in one of
//! them nearly always lies left of the next one's edge, and so under the curve.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use std::sync::LazyLock;

use super::fixed::{Fixed, high_product};
use crate::support::rng::Stream;

/// The low bits of a word choose the layer. They are too small to matter for the point in it.
const LAYERS: usize = 1024;

/// Where the tails must start for the top layer to end at the peak.
const NORMAL_TAIL: f64 = 4.038_849_846_109_505;
const EXPONENTIAL_TAIL: f64 = 9.256_164_544_265_545;

fn bell(x: f64) -> f64 {
    libm::exp(-0.5 * x * x)
}

fn decay(x: f64) -> f64 {
    libm::exp(-x)
}

/// Layer i is `edges[i]` wide and lies between `heights[i]` and `heights[i + 1]`.
/// The overhang of layer 0 stands for the tail.
struct Layers {
    edges: [Fixed; LAYERS + 1],
    heights: [f64; LAYERS + 1],
}

impl Layers {
    fn new(density: fn(f64) -> f64, inverse: fn(f64) -> f64, tail: f64, tail_area: f64) -> Self {
        let mut edges = [0.0; LAYERS + 1];
        let mut heights = [0.0; LAYERS + 1];
        edges[1] = tail;
        heights[1] = density(tail);
        let area = tail * heights[1] + tail_area;
        edges[0] = area / heights[1];
        for layer in 2..LAYERS {
            heights[layer] = heights[layer - 1] + area / edges[layer - 1];
            edges[layer] = inverse(heights[layer]);
        }
        heights[LAYERS] = 1.0;
        Self {
            edges: edges.map(Fixed::from_float),
            heights,
        }
    }

    fn height_in(&self, layer: usize, rng: &mut Stream) -> f64 {
        self.heights[layer] + rng.unit() * (self.heights[layer + 1] - self.heights[layer])
    }
}

/// The tables for both distributions.
pub struct Ziggurat {
    normal: Layers,
    exponential: Layers,
}

impl Ziggurat {
    /// The tables, built on first use.
    pub fn shared() -> &'static Self {
        static TABLES: LazyLock<Ziggurat> = LazyLock::new(Ziggurat::new);
        &TABLES
    }

    fn new() -> Self {
        let bell_tail_area = FRAC_PI_2.sqrt() * libm::erfc(NORMAL_TAIL * FRAC_1_SQRT_2);
        let decay_tail_area = decay(EXPONENTIAL_TAIL);
        let inverse_bell = |height| (-2.0 * libm::log(height)).sqrt();
        let inverse_decay = |height| -libm::log(height);
        Self {
            normal: Layers::new(bell, inverse_bell, NORMAL_TAIL, bell_tail_area),
            exponential: Layers::new(decay, inverse_decay, EXPONENTIAL_TAIL, decay_tail_area),
        }
    }

    /// A standard normal draw.
    #[inline]
    pub fn normal(&self, rng: &mut Stream) -> Fixed {
        let word = rng.bits();
        let layer = word as usize % LAYERS;
        let x = Fixed(high_product(word as i64, 2 * self.normal.edges[layer].0));
        if x.0.abs() < self.normal.edges[layer + 1].0 {
            x
        } else {
            self.normal_overhang(layer, x, rng)
        }
    }

    #[cold]
    fn normal_overhang(&self, layer: usize, x: Fixed, rng: &mut Stream) -> Fixed {
        if layer == 0 {
            Fixed::from_float(self.normal_beyond(NORMAL_TAIL, rng).copysign(x.float()))
        } else if self.normal.height_in(layer, rng) < bell(x.float()) {
            x
        } else {
            self.normal(rng)
        }
    }

    /// A standard normal draw, given that it exceeds `bound`. Slow for a bound well below 1.
    #[inline]
    pub fn normal_beyond(&self, bound: f64, rng: &mut Stream) -> f64 {
        loop {
            let excess = self.exponential(rng).float() / bound;
            if 2.0 * self.exponential(rng).float() > excess * excess {
                return bound + excess;
            }
        }
    }

    /// An exponential draw with mean 1.
    #[inline]
    pub fn exponential(&self, rng: &mut Stream) -> Fixed {
        let word = rng.bits();
        let layer = word as usize % LAYERS;
        let edge = self.exponential.edges[layer].0 as u64;
        let x = Fixed(((u128::from(word) * u128::from(edge)) >> 64) as i64);
        if x < self.exponential.edges[layer + 1] {
            x
        } else {
            self.exponential_overhang(layer, x, rng)
        }
    }

    #[cold]
    fn exponential_overhang(&self, layer: usize, x: Fixed, rng: &mut Stream) -> Fixed {
        if layer == 0 {
            Fixed::from_float(EXPONENTIAL_TAIL + self.exponential(rng).float())
        } else if self.exponential.height_in(layer, rng) < decay(x.float()) {
            x
        } else {
            self.exponential(rng)
        }
    }
}
