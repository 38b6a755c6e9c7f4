//! What all games so far say about any setting, tried or not. Like settings play alike, so each
//! profits from the games of its neighbours (stochastic kriging: Ankenman, Nelson and Staum, 2010).

use super::evidence::{Quantity, Sample, Setting};
use super::gaussian_process::{Kernel, Process};
use super::noise::Noise;
use super::proposals::{Axis, distance};
use super::reading::{LUCK, Reading};

/// A setting lies beyond a cliff if the model grants less than this share of its gap.
const CLIFF: f64 = 0.5;
/// A limit on a share below this is one on a rare error.
const RARE: f64 = 0.25;
const STEPS_OF_A_RATE: usize = 8;

/// One quantity over all places.
pub struct Surface<'a> {
    pub process: Process<'a>,
    pub noise: Noise,
    /// Whether its scale is the logarithm of a rare error's rate.
    pub is_of_a_rate: bool,
    /// For each setting.
    pub readings: Vec<Reading<'a>>,
}

/// Whether each game counts 0 or 1, and few may count 1. Such a rate mostly changes by factors from setting to setting.
fn is_a_rare_error(settings: &[&Setting], index: usize, limit: f64) -> bool {
    let is_a_share = |setting: &&Setting| {
        let Sample { moments, is_exact } = setting.samples[index];
        !is_exact && (moments.sd.powi(2) - moments.mean * (1.0 - moments.mean)).abs() < 1e-9
    };
    0.0 < limit && limit < RARE && settings.iter().all(is_a_share)
}

impl<'a> Surface<'a> {
    /// All `settings` are scored, and `index` is the quantity's. The `kernel` goes on from the last fit.
    pub fn fit(
        settings: &[&'a Setting],
        index: usize,
        quantity: Quantity,
        axes: &[impl Axis],
        is_paired: bool,
        kernel: &mut Kernel,
    ) -> Self {
        let noise = Noise::new(settings, index, quantity, axes);
        let observe = |readings: &[Reading<'a>]| {
            // Where no setting keeps a limit, the nearest ones matter as much as ever.
            let nearest = readings
                .iter()
                .map(|each| each.far)
                .fold(f64::INFINITY, f64::min);
            let each = settings.iter().zip(readings);
            Vec::from_iter(each.flat_map(|(setting, reading)| {
                reading.observations(setting, index, nearest, is_paired)
            }))
        };
        let limit_on_a_rate = quantity
            .limit
            .filter(|&limit| is_a_rare_error(settings, index, limit));
        let readings = match limit_on_a_rate {
            None => {
                let (origin, unit) = origin_and_unit(settings, index, quantity, &noise);
                let read = |(setting, &sd): (&&'a Setting, _)| {
                    Reading::of_a_gap(setting, index, quantity, sd, origin, unit)
                };
                let readings = Vec::from_iter(settings.iter().zip(&noise.sds).map(read));
                kernel.adapt(&observe(&readings));
                readings
            }
            Some(limit) => {
                let start = |setting: &&'a Setting| {
                    let log_rate = libm::log(setting.samples[index].moments.mean / limit).max(0.0);
                    Reading::of_a_rate(setting, index, limit, log_rate, 0.0)
                };
                let mut readings = Vec::from_iter(settings.iter().map(start));
                for step in 0..STEPS_OF_A_RATE {
                    if step == STEPS_OF_A_RATE / 2 {
                        kernel.adapt(&observe(&readings));
                    }
                    let process = Process::new(kernel.clone(), &observe(&readings));
                    let improved = |setting: &&'a Setting| {
                        let belief = process.at(&setting.place);
                        Reading::of_a_rate(setting, index, limit, belief.mean, belief.variance)
                    };
                    readings = settings.iter().map(improved).collect();
                }
                readings
            }
        };
        Self {
            process: Process::new(kernel.clone(), &observe(&readings)),
            noise,
            is_of_a_rate: limit_on_a_rate.is_some(),
            readings,
        }
    }

    /// Whether a setting is far worse by its own games than any smooth function would have it.
    pub fn is_beyond_a_cliff(&self, setting: usize) -> bool {
        let Reading {
            place, value, se, ..
        } = self.readings[setting];
        let least = value - LUCK * se;
        !self.is_of_a_rate && least > 0.0 && self.process.at(place).mean < CLIFF * least
    }

    /// Of one game of the nearest setting, with its sign.
    pub fn sd_at(&self, place: &[f64], axes: &[impl Axis]) -> f64 {
        let by_distance = self
            .readings
            .iter()
            .map(|each| (distance(axes, place, each.place), each.sd));
        by_distance
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0.0, |(_, sd)| sd)
    }
}

/// The cost that is at 0, and the gap up to which the scale is about linear.
fn origin_and_unit(
    settings: &[&Setting],
    index: usize,
    quantity: Quantity,
    noise: &Noise,
) -> (f64, f64) {
    let cost = |setting: usize| {
        quantity
            .better
            .cost(settings[setting].samples[index].moments.mean)
    };
    let se = |setting: usize| noise.sds[setting] / settings[setting].games().sqrt();
    let all = 0..settings.len();
    let doubt = |setting: usize| match quantity.limit {
        Some(limit) => (cost(setting) - limit).abs() + LUCK * se(setting),
        None => cost(setting) + LUCK * se(setting),
    };
    let nearest = all.clone().min_by(|&a, &b| doubt(a).total_cmp(&doubt(b)));
    let nearest = nearest.expect("there is a setting");
    let origin = quantity.limit.unwrap_or(cost(nearest));
    // What may be luck must lie where the scale is linear.
    let in_doubt = all
        .clone()
        .filter(|&own| !noise.is_plainly_worse[own] && cost(own) - origin < LUCK * se(own));
    let widest_luck = LUCK * in_doubt.map(se).fold(0.0, f64::max);
    let mut gaps = Vec::from_iter(all.map(|setting| (cost(setting) - origin).abs()));
    gaps.retain(|&gap| gap > 0.0);
    gaps.sort_by(f64::total_cmp);
    // Where games hardly vary, the nearer quarter of the settings gives the unit.
    let usual_gap = gaps.get(gaps.len() / 4).copied().unwrap_or(1.0);
    let floor = gaps.last().map_or(0.0, |widest| widest * 1e-100);
    let unit = match quantity.limit {
        Some(limit) if limit != 0.0 => (limit.abs() / 2.0).max(noise.sds[nearest] / 4.0),
        _ => usual_gap.max(noise.sds[nearest]).max(widest_luck),
    };
    (origin, unit.max(floor).max(f64::MIN_POSITIVE))
}
