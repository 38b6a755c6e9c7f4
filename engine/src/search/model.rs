//! What all games so far say about any setting, tried or not. Like settings play alike, so each
//! profits from the games of its neighbours (stochastic kriging: Ankenman, Nelson and Staum, 2010).
//!
//! A poor setting may cost a thousand times what a good one does. So a mean is measured from the
//! best one or from its limit, in proportion nearby and logarithmically further off. Lower is then
//! always better, and a limit is at 0.

use super::evidence::{Quantity, Setting};
use super::gaussian_process::{Kernel, Luck, Observation, Process};
use super::noise::Noise;
use super::proposals::{Axis, distance};

/// So many standard errors of a gap may be luck. They count in full, or rare losses would be played down.
const LUCK: f64 = 3.0;
/// The model may miss a mean by this share of the rest of its gap, and by a fitted multiple of the square of that.
/// Cliffs far from the best settings would otherwise make it doubt that anything is smooth.
const MISFIT: f64 = 0.1;
/// A setting lies beyond a cliff if the model grants less than this share of its gap.
const CLIFF: f64 = 0.5;

/// One quantity over all places.
pub struct Surface<'a> {
    pub process: Process<'a>,
    pub noise: Noise,
    /// For each setting.
    pub readings: Vec<Reading<'a>>,
}

/// A setting's own mean, on the model's scale.
pub struct Reading<'a> {
    place: &'a [f64],
    pub value: f64,
    pub se: f64,
    /// Of one game, with the sign of [`Luck::sd`].
    sd: f64,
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
        let (origin, unit) = origin_and_unit(settings, index, quantity, &noise);
        let mut readings = Vec::new();
        let mut observations = Vec::new();
        for (setting, &sd) in settings.iter().zip(&noise.sds) {
            let (place, sample) = (&setting.place[..], setting.samples[index]);
            let (mean, games) = (sample.moments.mean, sample.moments.count);
            let gap = (quantity.better.cost(mean) - origin) / unit;
            let luck = LUCK * sd.max(sample.moments.sd) / unit / games.sqrt();
            let sure_gap = gap.signum() * (gap.abs() - luck).max(0.0);
            let slope = 1.0 / libm::hypot(sure_gap, 1.0);
            let value = libm::asinh(sure_gap) + slope * (gap - sure_gap);
            let scale = slope * quantity.better.sign_at(mean) / unit;
            let (sd, se) = (sd * scale, (sd * scale).abs() / games.sqrt());
            readings.push(Reading {
                place,
                value,
                se,
                sd,
            });

            let far = libm::asinh(sure_gap).abs();
            let (misfit, leeway) = ((MISFIT * far).powi(2), far * far);
            if is_paired && se > 0.0 {
                observations.extend(setting.visits(index).iter().map(|visit| Observation {
                    place,
                    value: value + scale * (visit.mean - mean),
                    variance: misfit,
                    leeway,
                    luck: Some(Luck {
                        round: visit.round,
                        sd,
                        games: visit.games,
                    }),
                }));
            } else {
                observations.push(Observation {
                    place,
                    value,
                    variance: misfit + se * se,
                    leeway,
                    luck: None,
                });
            }
        }
        kernel.adapt(&observations);
        Self {
            process: Process::new(kernel.clone(), &observations),
            noise,
            readings,
        }
    }

    /// Whether a setting is far worse by its own games than any smooth function would have it.
    pub fn is_beyond_a_cliff(&self, setting: usize) -> bool {
        let Reading {
            place, value, se, ..
        } = self.readings[setting];
        let least = value - LUCK * se;
        least > 0.0 && self.process.at(place).mean < CLIFF * least
    }

    /// Of one game of the nearest setting, with the sign of [`Luck::sd`].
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
    (origin, unit.max(floor))
}
