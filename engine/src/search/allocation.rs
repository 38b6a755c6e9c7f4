//! Which settings play next: those whose games are expected to improve the final choice the most.
//!
//! That is the knowledge gradient (Frazier, Powell and Dayanik, 2009), with each rival of the leader
//! counted by itself. It gives games to a poor setting too, if they would show where the best one lies.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use super::gaussian_process::Belief;
use super::model::Surface;
use super::proposals::Axis;
use crate::stats::distributions::normal_tail;

/// A setting counts as within a limit if it is this many standard deviations below.
pub const SURE: f64 = 2.1;
/// The games are chosen among the most promising places, and among some others.
const MOST_PROMISING: usize = 50;
const OTHERS: usize = 40;
const WORTH_OF_NEARING: f64 = 0.1;

/// What is believed of one place: of the outcome, and then of each limited measure.
pub struct Prospect<'a> {
    pub place: &'a [f64],
    pub beliefs: Vec<Belief>,
    /// Whether more games could tell anything there.
    pub is_open: bool,
}

impl<'a> Prospect<'a> {
    pub fn new(place: &'a [f64], is_open: bool, surfaces: &[Surface]) -> Self {
        let beliefs = surfaces.iter().map(|each| each.process.at(place)).collect();
        Self {
            place,
            beliefs,
            is_open,
        }
    }

    /// By how much it may be over its limits.
    fn excess(&self) -> f64 {
        let bounds = self.beliefs[1..]
            .iter()
            .map(|each| each.mean + SURE * each.variance.sqrt());
        bounds.fold(0.0, |sum, bound| sum + bound.max(0.0))
    }

    /// The better one is the lesser.
    pub fn compare(&self, other: &Self) -> Ordering {
        let by_limits = self.excess().total_cmp(&other.excess());
        by_limits.then(self.beliefs[0].mean.total_cmp(&other.beliefs[0].mean))
    }

    fn at(&self, quantity: usize) -> (&[f64], &Belief) {
        (self.place, &self.beliefs[quantity])
    }
}

/// The mean of the positive part of a normal variable.
fn expected_gain(mean: f64, sd: f64) -> f64 {
    if sd <= 0.0 {
        return mean.max(0.0);
    }
    let z = mean / sd;
    (sd * (z * normal_tail(-z) + libm::exp(-z * z / 2.0) / TAU.sqrt())).max(0.0)
}

/// The chance that a limit will be known to be kept, after games that reveal this part of the belief's variance.
fn chance_to_be_allowed(belief: &Belief, revealed: f64) -> f64 {
    let bound = belief.mean + SURE * (belief.variance - revealed).max(0.0).sqrt();
    if revealed > 0.0 {
        normal_tail(bound / revealed.sqrt())
    } else {
        f64::from(bound <= 0.0)
    }
}

/// What `rival` is expected to gain on `leader`. `revealed` gives the variance that coming games explain: of the
/// gap between the two for the outcome, and of the rival's own mean for a limit.
fn worth(rival: &Prospect, leader: &Prospect, revealed: impl Fn(usize) -> f64) -> f64 {
    let limits = 1..rival.beliefs.len();
    let gain = |quantity: usize| {
        expected_gain(
            leader.beliefs[quantity].mean - rival.beliefs[quantity].mean,
            revealed(quantity).sqrt(),
        )
    };
    let chance: f64 = limits
        .clone()
        .map(|limit| chance_to_be_allowed(&rival.beliefs[limit], revealed(limit)))
        .product();
    if leader.excess() == 0.0 {
        return chance * gain(0);
    }
    // While no setting is known to keep the limits, any that does is a gain, and one that comes nearer a small one.
    let broken = limits.filter(|&limit| leader.beliefs[limit].mean > 0.0);
    chance + WORTH_OF_NEARING * broken.map(gain).sum::<f64>()
}

pub struct Allocation<'a, A> {
    pub surfaces: &'a [Surface<'a>],
    pub axes: &'a [A],
    pub is_paired: bool,
    /// For each setting that is chosen.
    pub games: u64,
}

impl<A: Axis> Allocation<'_, A> {
    /// Up to `count` places, the leader's first. `prospects` come in no order of merit.
    pub fn choose<'p>(&self, mut prospects: Vec<Prospect<'p>>, count: usize) -> Vec<&'p [f64]> {
        let best = (0..prospects.len()).min_by(|&a, &b| prospects[a].compare(&prospects[b]));
        let leader = prospects.remove(best.expect("there is a setting"));
        let mut options = self.shortlist(&leader, prospects);
        options.insert(0, leader);

        let mut plans =
            Vec::from_iter((0..self.surfaces.len()).map(|quantity| self.plan(quantity, &options)));
        let mut open = Vec::from_iter((0..options.len()).filter(|&option| options[option].is_open));
        let mut chosen = Vec::new();
        while chosen.len() < count && !open.is_empty() {
            let total_worth = |option: usize| -> f64 {
                let of_rival = |rival: usize| {
                    worth(&options[rival], &options[0], |quantity| {
                        plans[quantity].revealed_with(option, rival)
                    })
                };
                (1..options.len()).map(of_rival).sum()
            };
            // The leader always plays, so that it is never chosen on the games of others alone.
            let scored = open.iter().map(|&option| {
                if option == 0 {
                    f64::INFINITY
                } else {
                    total_worth(option)
                }
            });
            let (next, _) = scored
                .enumerate()
                .min_by(|a, b| b.1.total_cmp(&a.1))
                .expect("some are open");
            let next = open.remove(next);
            plans.iter_mut().for_each(|plan| plan.add(next));
            chosen.push(options[next].place);
        }
        chosen
    }

    /// The most promising first.
    fn shortlist<'p>(&self, leader: &Prospect, rivals: Vec<Prospect<'p>>) -> Vec<Prospect<'p>> {
        let promise = |rival: &Prospect| {
            let shared = self.surfaces[0]
                .process
                .covariance(rival.at(0), leader.at(0));
            let of_the_gap =
                (rival.beliefs[0].variance + leader.beliefs[0].variance - 2.0 * shared).max(0.0);
            worth(rival, leader, |quantity| {
                if quantity == 0 {
                    of_the_gap
                } else {
                    rival.beliefs[quantity].variance
                }
            })
        };
        let mut scored = Vec::from_iter(
            rivals
                .into_iter()
                .filter(|rival| rival.is_open)
                .map(|rival| (promise(&rival), rival)),
        );
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let others = scored.split_off(MOST_PROMISING.min(scored.len()));
        let stride = others.len().div_ceil(OTHERS).max(1);
        let kept = scored.into_iter().chain(others.into_iter().step_by(stride));
        kept.map(|(_, rival)| rival).collect()
    }

    fn plan(&self, quantity: usize, options: &[Prospect]) -> Plan {
        let surface = &self.surfaces[quantity];
        let se =
            |option: &Prospect| surface.sd_at(option.place, self.axes) / (self.games as f64).sqrt();
        let ses = Vec::from_iter(options.iter().map(se));
        let mut with_truth = Vec::new();
        let mut with_each_other = Vec::new();
        for (index, own) in options.iter().enumerate() {
            let covariance = |other: &Prospect| {
                surface
                    .process
                    .covariance(own.at(quantity), other.at(quantity))
            };
            let mut row = Vec::from_iter(options.iter().map(covariance));
            let leaders = if quantity == 0 { row[0] } else { 0.0 };
            with_truth.push(Vec::from_iter(row.iter().map(|each| each - leaders)));
            for (other, covariance) in row
                .iter_mut()
                .enumerate()
                .filter(|&(other, _)| self.is_paired || other == index)
            {
                *covariance += ses[index]
                    * ses[other]
                    * surface
                        .process
                        .kernel
                        .correlation_of_luck(own.place, options[other].place);
            }
            with_each_other.push(row);
        }
        Plan {
            floors: Vec::from_iter(
                (0..options.len())
                    .map(|own| 1e-9 * with_each_other[own][own].abs() + f64::MIN_POSITIVE),
            ),
            with_truth,
            with_each_other,
            revealed: vec![0.0; options.len()],
        }
    }
}

/// For one quantity, what the means that each option would score can add to those chosen so far.
struct Plan {
    /// Their covariances with what matters of each rival.
    with_truth: Vec<Vec<f64>>,
    with_each_other: Vec<Vec<f64>>,
    /// A smaller variance of a mean would be a rounding error.
    floors: Vec<f64>,
    /// For each rival, the variance that the chosen means explain.
    revealed: Vec<f64>,
}

impl Plan {
    fn variance(&self, option: usize) -> f64 {
        self.with_each_other[option][option].max(0.0) + self.floors[option]
    }

    fn revealed_with(&self, option: usize, rival: usize) -> f64 {
        self.revealed[rival] + self.with_truth[option][rival].powi(2) / self.variance(option)
    }

    fn add(&mut self, chosen: usize) {
        self.revealed =
            Vec::from_iter((0..self.revealed.len()).map(|rival| self.revealed_with(chosen, rival)));
        let variance = self.variance(chosen);
        let shares = Vec::from_iter(
            self.with_each_other[chosen]
                .iter()
                .map(|each| each / variance),
        );
        for matrix in [&mut self.with_truth, &mut self.with_each_other] {
            let known = matrix[chosen].clone();
            for (row, share) in matrix.iter_mut().zip(&shares) {
                for (covariance, known) in row.iter_mut().zip(&known) {
                    *covariance -= share * known;
                }
            }
        }
    }
}
