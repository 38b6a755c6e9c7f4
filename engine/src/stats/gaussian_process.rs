//! A smooth function of several parameters, estimated from noisy values: Gaussian-process regression
//! with a Matérn 5/2 kernel. Each coordinate runs from 0 to 1.

/// A length or a spread is changed by this factor at a time.
const STRIDE: f64 = 1.5;
/// Before any data, a length is thought to be about this, give or take a factor of e^1.5.
const USUAL_LENGTH: f64 = 0.6;
const LENGTH_DOUBT: f64 = 1.5;
const LEAST_LENGTH: f64 = 0.02;
/// It also keeps the matrix of covariances well away from singular.
const LEAST_ROUGHNESS: f64 = 1e-3;
const MOST_SPREAD: f64 = 100.0;

pub struct Observation {
    pub place: Vec<f64>,
    pub value: f64,
    pub variance: f64,
}

/// How alike the function is at two places.
#[derive(Clone)]
pub struct Kernel {
    /// Along any other coordinate, two values are only the same or not.
    is_ordered: Vec<bool>,
    /// For each coordinate, over what distance the function changes.
    lengths: Vec<f64>,
    spread: f64,
    /// The standard deviation of what is peculiar to each place.
    roughness: f64,
}

impl Kernel {
    /// For values that differ by about 1.
    pub fn new(is_ordered: Vec<bool>) -> Self {
        Self {
            lengths: vec![USUAL_LENGTH; is_ordered.len()],
            is_ordered,
            spread: 1.5,
            roughness: 0.02,
        }
    }

    /// Tries each length and spread one stride up and down, and keeps what makes the data likelier.
    pub fn adapt(&mut self, observations: &[Observation]) {
        let mut best = Process::new(self, observations).log_marginal_likelihood();
        for index in 0..self.lengths.len() + 2 {
            for factor in [STRIDE, 1.0 / STRIDE] {
                let changed = self.changed(index, factor);
                let plausibility = Process::new(&changed, observations).log_marginal_likelihood();
                if plausibility > best {
                    best = plausibility;
                    *self = changed;
                    break;
                }
            }
        }
    }

    fn changed(&self, index: usize, factor: f64) -> Self {
        let mut changed = self.clone();
        if let Some(length) = changed.lengths.get_mut(index) {
            *length = (*length * factor).max(LEAST_LENGTH);
        } else if index == self.lengths.len() {
            changed.spread = (self.spread * factor).min(MOST_SPREAD);
        } else {
            changed.roughness = (self.roughness * factor).max(LEAST_ROUGHNESS);
        }
        changed
    }

    fn covariance(&self, here: &[f64], there: &[f64]) -> f64 {
        let mut squares = 0.0;
        for (axis, (a, b)) in here.iter().zip(there).enumerate() {
            let gap = if self.is_ordered[axis] {
                a - b
            } else {
                f64::from(a != b)
            };
            squares += (gap / self.lengths[axis]).powi(2);
        }
        if squares == 0.0 {
            return self.spread.powi(2) + self.roughness.powi(2);
        }
        let distance = (5.0 * squares).sqrt();
        self.spread.powi(2) * (1.0 + distance + distance * distance / 3.0) * libm::exp(-distance)
    }
}

/// The function, given the observations.
pub struct Process<'a> {
    kernel: &'a Kernel,
    observations: &'a [Observation],
    /// What is expected far from them.
    level: f64,
    /// The rows of the Cholesky factor of their covariances, each up to the diagonal.
    factor: Vec<Vec<f64>>,
    /// Each observation's surprise, given those before it, in standard deviations.
    surprises: Vec<f64>,
}

/// What is believed of the function at one place.
#[derive(Clone)]
pub struct Belief {
    pub mean: f64,
    variance: f64,
    /// How it depends on each surprise.
    weights: Vec<f64>,
}

impl Belief {
    pub fn sd(&self) -> f64 {
        self.variance.max(f64::EPSILON).sqrt()
    }
}

impl<'a> Process<'a> {
    pub fn new(kernel: &'a Kernel, observations: &'a [Observation]) -> Self {
        let total: f64 = observations.iter().map(|each| each.value).sum();
        let mut process = Self {
            kernel,
            observations,
            level: total / observations.len().max(1) as f64,
            factor: Vec::new(),
            surprises: Vec::new(),
        };
        for observation in observations {
            let belief = process.at(&observation.place);
            let sd = (belief.sd().powi(2) + observation.variance).sqrt();
            process
                .surprises
                .push((observation.value - belief.mean) / sd);
            let mut row = belief.weights;
            row.push(sd);
            process.factor.push(row);
        }
        process
    }

    pub fn at(&self, place: &[f64]) -> Belief {
        let mut weights = Vec::with_capacity(self.factor.len() + 1);
        for (row, observation) in self.factor.iter().zip(self.observations) {
            let covariance = self.kernel.covariance(place, &observation.place);
            weights.push((covariance - dot(&weights, row)) / row[weights.len()]);
        }
        Belief {
            mean: self.level + dot(&weights, &self.surprises),
            variance: self.kernel.covariance(place, place) - dot(&weights, &weights),
            weights,
        }
    }

    /// Narrows `beliefs`, one for each of `places`, as a further observation at `chosen` would.
    pub fn anticipate(
        &self,
        places: &[Vec<f64>],
        beliefs: &mut [Belief],
        chosen: usize,
        noise: f64,
    ) {
        let there = beliefs[chosen].clone();
        let sd = (there.sd().powi(2) + noise).sqrt();
        for (place, belief) in places.iter().zip(beliefs) {
            let covariance = self.kernel.covariance(place, &places[chosen]);
            let weight = (covariance - dot(&belief.weights, &there.weights)) / sd;
            belief.weights.push(weight);
            belief.variance -= weight * weight;
        }
    }

    /// Up to a constant.
    fn log_marginal_likelihood(&self) -> f64 {
        let mut misfit = dot(&self.surprises, &self.surprises) / 2.0;
        for row in &self.factor {
            misfit += libm::log(row[row.len() - 1]);
        }
        for length in &self.kernel.lengths {
            misfit += (libm::log(length / USUAL_LENGTH) / LENGTH_DOUBT).powi(2) / 2.0;
        }
        -misfit
    }
}

/// Over the length of `short`. Four sums side by side are quicker, and still in a fixed order.
fn dot(short: &[f64], long: &[f64]) -> f64 {
    let (fours, rest) = short.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for (a, b) in fours.iter().zip(long.as_chunks::<4>().0) {
        for lane in 0..4 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    for (a, b) in rest.iter().zip(&long[4 * fours.len()..]) {
        sums[0] += a * b;
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::StreamKey;

    fn observation(place: &[f64], value: f64, variance: f64) -> Observation {
        Observation {
            place: place.into(),
            value,
            variance,
        }
    }

    #[test]
    fn two_observations_give_the_textbook_formula() {
        let kernel = Kernel::new(vec![true]);
        let observations = [observation(&[0.2], 1.0, 0.3), observation(&[0.7], 3.0, 0.1)];
        let k = |a: f64, b: f64| kernel.covariance(&[a], &[b]);
        let [a, b, d] = [k(0.2, 0.2) + 0.3, k(0.2, 0.7), k(0.7, 0.7) + 0.1];
        let [u, v] = [k(0.4, 0.2), k(0.4, 0.7)];
        let determinant = a * d - b * b;
        let [first, second] = [(d * u - b * v) / determinant, (a * v - b * u) / determinant];
        let belief = Process::new(&kernel, &observations).at(&[0.4]);
        assert!((belief.mean - (2.0 - first + second)).abs() < 1e-12);
        assert!((belief.variance - (k(0.4, 0.4) - first * u - second * v)).abs() < 1e-12);
    }

    #[test]
    fn anticipating_narrows_as_observing_does() {
        let kernel = Kernel::new(vec![true, false]);
        let places = [vec![0.1, 0.25], vec![0.5, 0.75], vec![0.6, 0.25]];
        let mut observations = vec![observation(&[0.3, 0.25], 1.0, 0.2)];
        let before = Process::new(&kernel, &observations);
        let mut beliefs: Vec<Belief> = places.iter().map(|place| before.at(place)).collect();
        before.anticipate(&places, &mut beliefs, 1, 0.05);
        before.anticipate(&places, &mut beliefs, 2, 0.01);
        observations.extend([
            observation(&places[1], 0.0, 0.05),
            observation(&places[2], 0.0, 0.01),
        ]);
        let after = Process::new(&kernel, &observations);
        for (place, belief) in places.iter().zip(beliefs) {
            assert!((after.at(place).variance - belief.variance).abs() < 1e-12);
        }
    }

    #[test]
    fn it_learns_which_coordinate_matters() {
        let mut rng = StreamKey::named("wave").trial(0);
        let mut observations = Vec::new();
        for _ in 0..60 {
            let place = [rng.unit(), rng.unit()];
            observations.push(observation(&place, libm::sin(9.0 * place[0]), 1e-4));
        }
        let mut kernel = Kernel::new(vec![true, true]);
        for _ in 0..8 {
            kernel.adapt(&observations);
        }
        assert!(kernel.lengths[1] > 10.0 * kernel.lengths[0]);
        let belief = Process::new(&kernel, &observations).at(&[0.5, 0.5]);
        assert!((belief.mean - libm::sin(4.5)).abs() < 0.03);
    }
}
