//! Which settings play next: those whose games are expected to improve the final choice the most.
//!
//! That is the knowledge gradient (Frazier, Powell and Dayanik, 2009), with each rival of the leader
//! counted by itself. It gives games to a poor setting too, if they would show where the best one lies.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use super::gaussian_process::Belief;
use super::least_by;
use super::model::Surface;
use super::proposals::Axis;
use crate::stats::distributions::normal_tail;

/// A setting counts as within a limit if it is this many standard deviations below.
const SURE: f64 = 2.1;
/// The games are chosen among the most promising places, and among some others.
const MOST_PROMISING: usize = 50;
const OTHERS: usize = 40;
const WORTH_OF_NEARING: f64 = 0.1;

/// What is believed of one place: of the outcome, and then of each limited measure.
pub struct Prospect<'a> {
    pub place: &'a [f64],
    pub beliefs: Vec<Belief<'a>>,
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
        let bounds = self.beliefs[1..].iter().map(sure_bound);
        bounds.fold(0.0, |sum, bound| sum + bound.max(0.0))
    }

    /// The better one is the lesser.
    pub fn compare(&self, other: &Self) -> Ordering {
        let by_limits = self.excess().total_cmp(&other.excess());
        by_limits.then(self.beliefs[0].mean.total_cmp(&other.beliefs[0].mean))
    }
}

/// What a mean is surely below.
pub fn sure_bound(belief: &Belief) -> f64 {
    belief.mean + SURE * belief.variance.sqrt()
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
        let gap = leader.beliefs[quantity].mean - rival.beliefs[quantity].mean;
        expected_gain(gap, revealed(quantity).sqrt())
    };
    let chance_under = |limit: usize| chance_to_be_allowed(&rival.beliefs[limit], revealed(limit));
    let chance: f64 = limits.clone().map(chance_under).product();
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
    pub fn choose(&self, mut prospects: Vec<Prospect>, count: usize) -> Vec<Vec<f64>> {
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
                // The leader always plays, so that it is never chosen on the games of others alone.
                if option == 0 {
                    return f64::INFINITY;
                }
                let of_rival = |rival: usize| {
                    let revealed = |quantity: usize| plans[quantity].revealed_with(option, rival);
                    worth(&options[rival], &options[0], revealed)
                };
                (1..options.len()).map(of_rival).sum()
            };
            let next = least_by(0..open.len(), |&each| -total_worth(open[each]));
            let next = open.remove(next.expect("some are open"));
            plans.iter_mut().for_each(|plan| plan.add(next));
            chosen.push(options[next].place.to_vec());
        }
        chosen
    }

    /// The most promising first.
    fn shortlist<'p>(&self, leader: &Prospect, rivals: Vec<Prospect<'p>>) -> Vec<Prospect<'p>> {
        let promise = |rival: &Prospect| {
            let (own, leaders) = (&rival.beliefs[0], &leader.beliefs[0]);
            let shared = self.surfaces[0].process.covariance(own, leaders);
            worth(rival, leader, |quantity| match quantity {
                0 => (own.variance + leaders.variance - 2.0 * shared).max(0.0),
                limit => rival.beliefs[limit].variance,
            })
        };
        let open = rivals.into_iter().filter(|rival| rival.is_open);
        let mut scored = Vec::from_iter(open.map(|rival| (promise(&rival), rival)));
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let others = scored.split_off(MOST_PROMISING.min(scored.len()));
        let stride = others.len().div_ceil(OTHERS).max(1);
        let kept = scored.into_iter().chain(others.into_iter().step_by(stride));
        kept.map(|(_, rival)| rival).collect()
    }

    fn plan(&self, quantity: usize, options: &[Prospect]) -> Plan {
        let surface = &self.surfaces[quantity];
        let (process, games) = (&surface.process, self.games as f64);
        let se = |option: &Prospect| surface.sd_at(option.place, self.axes) / games.sqrt();
        let ses = Vec::from_iter(options.iter().map(se));
        let beliefs = Vec::from_iter(options.iter().map(|option| &option.beliefs[quantity]));
        let mut plan = Plan::default();
        for (own, belief) in beliefs.iter().enumerate() {
            let mut row =
                Vec::from_iter(beliefs.iter().map(|each| process.covariance(belief, each)));
            let leaders = if quantity == 0 { row[0] } else { 0.0 };
            let with_truth = row.iter().map(|each| each - leaders);
            plan.with_truth.push(with_truth.collect());
            for other in (0..options.len()).filter(|&other| self.is_paired || other == own) {
                let (here, there) = (options[own].place, options[other].place);
                row[other] +=
                    ses[own] * ses[other] * process.kernel.correlation_of_luck(here, there);
            }
            plan.floors.push(1e-9 * row[own].abs() + f64::MIN_POSITIVE);
            plan.with_each_other.push(row);
            plan.revealed.push(0.0);
        }
        plan
    }
}

/// For one quantity, what the means that each option would score can add to those chosen so far.
#[derive(Default)]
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
        let covariances = self.with_each_other[chosen].iter();
        let shares = Vec::from_iter(covariances.map(|each| each / variance));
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
