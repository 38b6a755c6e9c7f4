//! What all games so far say about any setting, tried or not. Like settings play alike, so each
//! profits from the games of its neighbours (stochastic kriging: Ankenman, Nelson and Staum, 2010).

use super::evidence::{Quantity, Sample, Setting};
use super::gaussian_process::{Kernel, Process};
use super::noise::{self, Score};
use super::proposals::{Axis, distance};
use super::reading::{LUCK, Reading};
use super::{Simulator, least_by};

/// A setting lies beyond a cliff if the model grants less than this share of its gap.
const CLIFF: f64 = 0.5;
/// A limit on a share below this is one on a rare error.
const RARE: f64 = 0.25;
const STEPS_OF_A_RATE: usize = 8;

/// One quantity over all places.
pub struct Surface<'a> {
    pub process: Process<'a>,
    /// Whether its scale is the logarithm of a rare error's rate.
    pub is_of_a_rate: bool,
    /// For each setting.
    pub readings: Vec<Reading<'a>>,
}

/// Whether each game counts 0 or 1, and few may count 1. Such a rate mostly changes by factors from setting to setting.
fn is_a_rare_error(scores: &[Score], limit: f64) -> bool {
    let is_a_share = |score: &Score| {
        let Sample { moments, is_exact } = score.setting.samples[score.index];
        !is_exact && (moments.sd.powi(2) - moments.mean * (1.0 - moments.mean)).abs() < 1e-9
    };
    0.0 < limit && limit < RARE && scores.iter().all(is_a_share)
}

/// One for each quantity. Its kernel goes on from the last fit.
pub fn surfaces<'a>(
    scored: &[&'a Setting],
    simulator: &impl Simulator,
    kernels: &mut [Kernel],
) -> Vec<Surface<'a>> {
    let fit = |(index, quantity): (usize, Quantity)| {
        let scores = noise::scores(scored, index, quantity, simulator.axes());
        Surface::fit(scores, quantity, simulator.is_paired(), &mut kernels[index])
    };
    Vec::from_iter(simulator.quantities().into_iter().enumerate().map(fit))
}

impl<'a> Surface<'a> {
    fn fit(
        scores: Vec<Score<'a>>,
        quantity: Quantity,
        is_paired: bool,
        kernel: &mut Kernel,
    ) -> Self {
        let observe = |readings: &[Reading<'a>]| {
            // Where no setting keeps a limit, the nearest ones matter as much as ever.
            let fars = readings.iter().map(|each| each.far);
            let nearest = fars.fold(f64::INFINITY, f64::min);
            let observations = |each: &Reading<'a>| each.observations(nearest, is_paired);
            Vec::from_iter(readings.iter().flat_map(observations))
        };
        let limit_on_a_rate = quantity
            .limit
            .filter(|&limit| is_a_rare_error(&scores, limit));
        let mut readings: Vec<Reading>;
        if let Some(limit) = limit_on_a_rate {
            let start = |score: Score<'a>| {
                let log_rate = libm::log(score.moments.mean / limit).max(0.0);
                Reading::of_a_rate(score, limit, log_rate, 0.0)
            };
            readings = scores.into_iter().map(start).collect();
            for step in 0..STEPS_OF_A_RATE {
                if step == STEPS_OF_A_RATE / 2 {
                    kernel.adapt(&observe(&readings));
                }
                let process = Process::new(kernel.clone(), &observe(&readings));
                for reading in &mut readings {
                    let belief = process.at(&reading.score.setting.place);
                    *reading =
                        Reading::of_a_rate(reading.score, limit, belief.mean, belief.variance);
                }
            }
        } else {
            let (origin, unit) = origin_and_unit(&scores, quantity.limit);
            let read = |score| Reading::of_a_gap(score, quantity.better, origin, unit);
            readings = scores.into_iter().map(read).collect();
            kernel.adapt(&observe(&readings));
        }
        Self {
            process: Process::new(kernel.clone(), &observe(&readings)),
            is_of_a_rate: limit_on_a_rate.is_some(),
            readings,
        }
    }

    /// Whether a setting is far worse by its own games than any smooth function would have it.
    pub fn is_beyond_a_cliff(&self, setting: usize) -> bool {
        let reading = &self.readings[setting];
        let least = reading.value - LUCK * reading.se;
        let place = &reading.score.setting.place;
        !self.is_of_a_rate && least > 0.0 && self.process.at(place).mean < CLIFF * least
    }

    /// Of one game of the nearest setting, with its sign.
    pub fn sd_at(&self, place: &[f64], axes: &[impl Axis]) -> f64 {
        let away = |each: &&Reading| distance(axes, place, &each.score.setting.place);
        least_by(&self.readings, away).map_or(0.0, |nearest| nearest.sd)
    }
}

/// The cost that is at 0, and the gap up to which the scale is about linear.
fn origin_and_unit(scores: &[Score], limit: Option<f64>) -> (f64, f64) {
    let se = |own: &Score| own.sd / own.setting.games().sqrt();
    let gap = |own: &Score| limit.map_or(own.cost, |limit| (own.cost - limit).abs());
    let nearest = least_by(scores, |own| gap(own) + LUCK * se(own)).expect("there is a setting");
    let origin = limit.unwrap_or(nearest.cost);
    // What may be luck must lie where the scale is linear.
    let is_in_doubt = |own: &&Score| !own.stands_alone && own.cost - origin < LUCK * se(own);
    let in_doubt = scores.iter().filter(is_in_doubt);
    let widest_luck = LUCK * in_doubt.map(se).fold(0.0, f64::max);
    let mut gaps = Vec::from_iter(scores.iter().map(|own| (own.cost - origin).abs()));
    gaps.retain(|&gap| gap > 0.0);
    gaps.sort_by(f64::total_cmp);
    // Where games hardly vary, the nearer quarter of the settings gives the unit.
    let usual_gap = gaps.get(gaps.len() / 4).copied().unwrap_or(1.0);
    let floor = gaps.last().map_or(0.0, |widest| widest * 1e-100);
    let unit = match limit {
        Some(limit) if limit != 0.0 => (limit.abs() / 2.0).max(nearest.sd / 4.0),
        _ => usual_gap.max(nearest.sd).max(widest_luck),
    };
    (origin, unit.max(floor).max(f64::MIN_POSITIVE))
}
