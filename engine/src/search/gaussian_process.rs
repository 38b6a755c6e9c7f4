//! A smooth function of several parameters, estimated from noisy means: Gaussian-process regression with a
//! Matérn 5/2 kernel. Means of the same trials share their luck, the more so the nearer their places are
//! (Pearce, Poloczek and Branke, "Bayesian optimization allowing for common random numbers", 2022).

/// The logarithm of a hyperparameter is changed by this much at a time.
const STRIDE: f64 = 0.5;
const MOST_STRIDES: usize = 8;

/// Where the hyperparameters are kept. After these comes a length for each axis.
const SPREAD: usize = 0;
const ROUGHNESS: usize = 1;
const LEEWAY: usize = 2;
const OWN_LUCK: usize = 3;
const JUMPS_OF_LUCK: usize = 4;
const DRIFT_OF_LUCK: usize = 5;
const LENGTHS: usize = 6;

/// Each prior is a usual value, and the standard deviation of its logarithm.
const OUTCOME_PRIORS: [(f64, f64); LENGTHS] = [
    (0.7, 1.5),
    (0.003, 2.0),
    (0.3, 1.0),
    (0.02, 2.5),
    (0.3, 2.5),
    (1.0, 1.5),
];
/// Where no setting has shown a rare error, the data would say that all settings have the same rate, and the same luck.
const LIMIT_PRIORS: [(f64, f64); LENGTHS] = [
    (3.0, 0.7),
    (0.003, 2.0),
    (0.3, 1.0),
    (0.25, 0.01),
    (5.0, 0.01),
    (1.0, 1.5),
];
const LENGTH_PRIOR: (f64, f64) = (0.6, 1.0);

pub struct Observation<'a> {
    pub place: &'a [f64],
    pub value: f64,
    /// The variance of any error that it shares with no other.
    pub variance: f64,
    /// In proportion to this, it may lie off the function. The data decide by how much.
    pub leeway: f64,
    pub luck: Option<Luck>,
}

/// The error of a mean of so many `games`. Means share trials only if they begin with the same one.
#[derive(Clone, Copy)]
pub struct Luck {
    pub first_trial: u64,
    /// Of one game. It is negative if the value falls as the games' outcomes rise.
    pub sd: f64,
    pub games: f64,
}

/// How alike the function, and the luck of a trial, are at two places.
#[derive(Clone)]
pub struct Kernel {
    /// Along any other axis, two values are only the same or not.
    is_ordered: Vec<bool>,
    /// Positive numbers, each with a log-normal prior.
    hyperparameters: Vec<f64>,
    /// For each of those, its median and the standard deviation of its logarithm.
    priors: Vec<(f64, f64)>,
    /// In spreads, at either end of an axis.
    handicap: f64,
}

impl Kernel {
    /// For values that differ by about 1. They are the outcome's if they are to be minimised, and else a limit's.
    pub fn new(is_ordered: Vec<bool>, is_minimised: bool) -> Self {
        let first = if is_minimised {
            OUTCOME_PRIORS
        } else {
            LIMIT_PRIORS
        };
        let priors = [&first[..], &vec![LENGTH_PRIOR; is_ordered.len()]].concat();
        Self {
            is_ordered,
            handicap: f64::from(is_minimised),
            hyperparameters: priors.iter().map(|&(usual, _)| usual).collect(),
            priors,
        }
    }

    /// Moves each hyperparameter in turn, for as long as that makes the observations likelier.
    pub fn adapt(&mut self, observations: &[Observation]) {
        let has_luck = observations.iter().any(|each| each.luck.is_some());
        let mut best = Process::new(self.clone(), observations).log_posterior();
        for index in 0..self.hyperparameters.len() {
            if (OWN_LUCK..LENGTHS).contains(&index) && !has_luck {
                continue;
            }
            for factor in [libm::exp(STRIDE), libm::exp(-STRIDE)] {
                let before = best;
                for _ in 0..MOST_STRIDES {
                    let mut changed = self.clone();
                    changed.hyperparameters[index] *= factor;
                    let process = Process::new(changed, observations);
                    if process.log_posterior() <= best {
                        break;
                    }
                    best = process.log_posterior();
                    *self = process.kernel;
                }
                if best > before {
                    break;
                }
            }
        }
    }

    fn get(&self, index: usize) -> f64 {
        self.hyperparameters[index]
    }

    fn squared_distance(&self, here: &[f64], there: &[f64], length: impl Fn(usize) -> f64) -> f64 {
        let mut squares = 0.0;
        for (axis, (a, b)) in here.iter().zip(there).enumerate() {
            let gap = if self.is_ordered[axis] {
                a - b
            } else {
                f64::from(a != b)
            };
            squares += (gap / length(axis)).powi(2);
        }
        squares
    }

    /// What is expected of a place before any games, apart from a level. Users choose ranges that
    /// reach beyond the best setting, so the ends start with a handicap.
    fn trend(&self, place: &[f64]) -> f64 {
        let axes = place.iter().zip(&self.is_ordered);
        let ordered = axes.filter(|(_, is_ordered)| **is_ordered);
        let squares = ordered.map(|(position, _)| (2.0 * position - 1.0).powi(2));
        self.handicap * self.get(SPREAD) * squares.sum::<f64>()
    }

    fn covariance(&self, here: &[f64], there: &[f64]) -> f64 {
        let squares = self.squared_distance(here, there, |axis| self.get(LENGTHS + axis));
        let distance = (5.0 * squares).sqrt();
        let smooth = (1.0 + distance + distance * distance / 3.0) * libm::exp(-distance);
        // What is peculiar to each place also keeps the matrix of covariances away from singular.
        let rough = if squares == 0.0 {
            self.get(ROUGHNESS).powi(2) + 1e-12
        } else {
            0.0
        };
        self.get(SPREAD).powi(2) * (smooth + rough)
    }

    /// Of one trial's outcomes. Luck may be a setting's own, jump as a parameter moves, or drift with it.
    pub fn correlation_of_luck(&self, here: &[f64], there: &[f64]) -> f64 {
        let distance = self.squared_distance(here, there, |_| 1.0).sqrt();
        if distance == 0.0 {
            return 1.0;
        }
        let drift = distance * self.get(DRIFT_OF_LUCK);
        (1.0 + drift) * libm::exp(-drift - distance * self.get(JUMPS_OF_LUCK) - self.get(OWN_LUCK))
    }

    fn between(&self, own: &Observation, other: &Observation) -> f64 {
        let luck = match (own.luck, other.luck) {
            (Some(a), Some(b)) if a.first_trial == b.first_trial => {
                a.sd * b.sd / a.games.max(b.games)
                    * self.correlation_of_luck(own.place, other.place)
            }
            _ => 0.0,
        };
        self.covariance(own.place, other.place) + luck
    }
}

/// The function, given the observations.
pub struct Process<'a> {
    pub kernel: Kernel,
    places: Vec<&'a [f64]>,
    /// What is expected far from them.
    level: f64,
    /// The rows of the Cholesky factor of their covariances, each up to the diagonal.
    factor: Vec<Vec<f64>>,
    /// Each observation's surprise, given those before it, in standard deviations.
    surprises: Vec<f64>,
}

/// What is believed of the function at one place.
pub struct Belief<'p> {
    place: &'p [f64],
    pub mean: f64,
    pub variance: f64,
    /// How it depends on each surprise.
    weights: Vec<f64>,
}

impl<'a> Process<'a> {
    pub fn new(kernel: Kernel, observations: &[Observation<'a>]) -> Self {
        let mut factor: Vec<Vec<f64>> = Vec::new();
        for own in observations {
            let covariances = observations.iter().map(|other| kernel.between(own, other));
            let mut row = solve(&factor, covariances);
            let variance =
                kernel.between(own, own) + own.variance + (kernel.get(LEEWAY) * own.leeway).powi(2);
            row.push((variance - dot(&row, &row)).max(variance * 1e-14).sqrt());
            factor.push(row);
        }
        // The level is estimated by generalised least squares.
        let ones = solve(&factor, std::iter::repeat(1.0));
        let off_the_trend = |each: &Observation| each.value - kernel.trend(each.place);
        let values = solve(&factor, observations.iter().map(off_the_trend));
        let level = dot(&ones, &values) / dot(&ones, &ones);
        let surprise = |(value, one): (f64, f64)| value - level * one;
        Self {
            kernel,
            places: observations.iter().map(|each| each.place).collect(),
            level,
            factor,
            surprises: values.into_iter().zip(ones).map(surprise).collect(),
        }
    }

    pub fn at<'p>(&self, place: &'p [f64]) -> Belief<'p> {
        let covariance = |other: &&[f64]| self.kernel.covariance(place, other);
        let weights = solve(&self.factor, self.places.iter().map(covariance));
        let before = self.kernel.covariance(place, place);
        Belief {
            place,
            mean: self.level + self.kernel.trend(place) + dot(&weights, &self.surprises),
            variance: (before - dot(&weights, &weights)).max(before * 1e-14),
            weights,
        }
    }

    /// Of the function's values at two places.
    pub fn covariance(&self, own: &Belief, other: &Belief) -> f64 {
        self.kernel.covariance(own.place, other.place) - dot(&own.weights, &other.weights)
    }

    /// Of the kernel's hyperparameters, up to a constant.
    fn log_posterior(&self) -> f64 {
        let mut misfit = dot(&self.surprises, &self.surprises) / 2.0;
        for row in &self.factor {
            misfit += libm::log(row[row.len() - 1]);
        }
        for (value, (usual, doubt)) in self.kernel.hyperparameters.iter().zip(&self.kernel.priors) {
            misfit += (libm::log(value / usual) / doubt).powi(2) / 2.0;
        }
        if misfit.is_nan() {
            f64::NEG_INFINITY
        } else {
            -misfit
        }
    }
}

/// By forward substitution. It takes one of `values` for each row.
fn solve(factor: &[Vec<f64>], values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut solved = Vec::with_capacity(factor.len() + 1);
    for (row, value) in factor.iter().zip(values) {
        solved.push((value - dot(&solved, row)) / row[solved.len()]);
    }
    solved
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

    fn observation(place: &[f64], value: f64, variance: f64) -> Observation<'_> {
        Observation {
            place,
            value,
            variance,
            leeway: 0.0,
            luck: None,
        }
    }

    #[test]
    fn two_observations_give_the_textbook_formula() {
        let kernel = Kernel::new(vec![true], false);
        let observations = [observation(&[0.2], 1.0, 0.3), observation(&[0.7], 3.0, 0.1)];
        let k = |a: f64, b: f64| kernel.covariance(&[a], &[b]);
        let [a, b, d] = [k(0.2, 0.2) + 0.3, k(0.2, 0.7), k(0.7, 0.7) + 0.1];
        let [u, v] = [k(0.4, 0.2), k(0.4, 0.7)];
        let determinant = a * d - b * b;
        let [first, second] = [(d * u - b * v) / determinant, (a * v - b * u) / determinant];
        let level = ((d - b) + 3.0 * (a - b)) / (a + d - 2.0 * b);
        let belief = Process::new(kernel.clone(), &observations).at(&[0.4]);
        let mean = level + first * (1.0 - level) + second * (3.0 - level);
        assert!((belief.mean - mean).abs() < 1e-12);
        assert!((belief.variance - (k(0.4, 0.4) - first * u - second * v)).abs() < 1e-12);
    }

    #[test]
    fn it_learns_which_coordinate_matters() {
        let mut rng = StreamKey::named("wave").trial(0);
        let places = Vec::from_iter((0..60).map(|_| [rng.unit(), rng.unit()]));
        let wave = |place: &[f64]| libm::sin(9.0 * place[0]);
        let observations = Vec::from_iter(places.iter().map(|at| observation(at, wave(at), 1e-4)));
        let mut kernel = Kernel::new(vec![true, true], false);
        for _ in 0..3 {
            kernel.adapt(&observations);
        }
        assert!(kernel.get(LENGTHS + 1) > 10.0 * kernel.get(LENGTHS));
        let belief = Process::new(kernel, &observations).at(&[0.5, 0.5]);
        assert!((belief.mean - libm::sin(4.5)).abs() < 0.03);
    }
}
