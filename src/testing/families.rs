//! A game whose outcome is drawn from a textbook distribution. The program knows no exact value for it.

use super::common::assert_close;
use crate::game::{Registry, Setup};
use crate::stats::distributions::{normal_critical, normal_tail};
use crate::{Better, Cell, Description, Game, Lab, Param, Trial};

pub const NAMES: [&str; 8] = [
    "normal",
    "uniform",
    "exponential",
    "lognormal-1",
    "lognormal-2",
    "pareto-2.5",
    "pareto-1.5",
    "rare-losses",
];
/// So many of the games of `rare-losses` cost up to this much more than the usual 1 or less.
const RARE: [f64; 2] = [0.02, 200.0];

/// That of `shift` + `scale` · X, where X comes from the family and has the mean 1.
#[derive(Clone)]
pub struct Law {
    family: String,
    shift: f64,
    scale: f64,
}

impl Law {
    pub fn of(setup: &Setup) -> Self {
        Self::new(&setup.params, setup.n)
    }

    fn new(params: &crate::Params, n: u64) -> Self {
        Self {
            family: params.value("family").as_str().unwrap().into(),
            shift: n as f64 * params.number("shift"),
            scale: n as f64 * params.number("scale"),
        }
    }

    pub fn standard(family: &str) -> Self {
        Self {
            family: family.into(),
            shift: 0.0,
            scale: 1.0,
        }
    }

    /// The kind, and its parameter.
    fn shape(&self) -> (&str, f64) {
        let (kind, parameter) = self.family.split_once('-').unwrap_or((&self.family, ""));
        (kind, parameter.parse().unwrap_or(0.0))
    }

    pub fn quantile(&self, share: f64) -> f64 {
        let z = || normal_critical(1.0 - share);
        let [chance, loss] = RARE;
        let x = match self.shape() {
            ("normal", _) => 1.0 + z() / 4.0,
            ("uniform", _) => 2.0 * share,
            ("exponential", _) => -(1.0 - share).ln(),
            ("lognormal", sigma) => (sigma * z() - sigma * sigma / 2.0).exp(),
            ("pareto", alpha) => (1.0 - share).powf(-1.0 / alpha) * (alpha - 1.0) / alpha,
            _ => {
                (share + loss * (share - 1.0 + chance).max(0.0) / chance)
                    / (0.5 + chance * loss / 2.0)
            }
        };
        self.shift + self.scale * x
    }

    pub fn mean(&self) -> f64 {
        self.shift + self.scale
    }

    /// It may be infinite.
    pub fn sd(&self) -> f64 {
        let [chance, loss] = RARE;
        let variance = match self.shape() {
            ("normal", _) => 1.0 / 16.0,
            ("uniform", _) => 1.0 / 3.0,
            ("exponential", _) => 1.0,
            ("lognormal", sigma) => (sigma * sigma).exp_m1(),
            ("pareto", alpha) => 1.0 / (alpha * (alpha - 2.0).max(0.0)),
            _ => {
                let mean_square =
                    1.0 / 3.0 + loss * chance * (1.0 - chance / 3.0) + loss * loss * chance / 3.0;
                mean_square / (0.5 + chance * loss / 2.0).powi(2) - 1.0
            }
        };
        self.scale * variance.sqrt()
    }
}

pub struct Families;

impl Game<f64> for Families {
    fn describe(&self) -> Description {
        let params = [
            Param::choice("family", &NAMES, ""),
            Param::number("shift", 0.0, -1e300..=1e300, ""),
            Param::number("scale", 1.0, 0.0..=1e300, ""),
            Param::number(
                "apart",
                0.0,
                0.0..=1.0,
                "How much of its luck is its own in a paired study, as a share of the variance of a normal score.",
            ),
        ];
        let description =
            Description::new("families", "").outcome("point", "points", Better::Lower);
        description.strategy("draw", "", params)
    }

    fn play(&self, cell: &Cell, trial: &mut Trial) -> f64 {
        let mut share = trial.rng().unit();
        let apart = cell.params().number("apart");
        if apart > 0.0 {
            let [common, own] = [share, trial.player_rng().unit()]
                .map(|share| normal_critical(share.max(f64::EPSILON)));
            share = normal_tail((1.0 - apart).sqrt() * common + apart.sqrt() * own);
        }
        let law = cell.shared(|| Law::new(cell.params(), cell.n()));
        law.quantile(share.clamp(f64::EPSILON, 1.0 - f64::EPSILON))
    }
}

pub fn registry() -> Registry {
    Lab::new().game(Families).registry()
}

/// By the midpoint rule, which the heaviest tails would defeat.
#[test]
fn the_moments_are_those_of_the_quantiles() {
    for family in [
        "normal",
        "uniform",
        "exponential",
        "lognormal-1",
        "pareto-9",
        "rare-losses",
    ] {
        let law = Law::standard(family);
        let values = (0..100_000).map(|step| (law.quantile((f64::from(step) + 0.5) / 1e5), 1.0));
        let found = crate::stats::Moments::of(Vec::from_iter(values).into_iter());
        assert_close(found.mean, 1.0, 1e-3);
        assert_close(found.sd / law.sd(), 1.0, 0.01);
    }
}
