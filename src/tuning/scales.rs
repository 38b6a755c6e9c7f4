//! Puts the results of all settings on one scale.
//!
//! A poor setting may need a thousand times the attempts of a good one. So a mean is measured from
//! the leader's or from its limit, in proportion nearby and logarithmically further off. Lower is
//! then always better, and a limit is at 0.

use super::population::Candidate;
use crate::experiment::Tuning;
use crate::game::{Direction, Tally};
use crate::stats::Moments;

/// With fewer games, a setting is taken to vary at least as much as the leader does.
const ENOUGH_FOR_A_SPREAD: f64 = 30.0;
/// A leader is chosen by its mean plus this many standard errors.
const CAUTION: f64 = 2.0;

/// A mean on the common scale.
#[derive(Clone, Copy)]
pub struct Reading {
    pub value: f64,
    pub se: f64,
}

/// The scale of the outcome, or of one limited measure.
pub struct Scale {
    measure: Option<String>,
    is_of_errors: bool,
    direction: Direction,
    /// The cost that is at 0.
    origin: f64,
    unit: f64,
    /// Of one of the leader's games.
    usual_sd: f64,
}

/// The outcome's scale comes first, and then one for each limit.
pub struct Scales(pub Vec<Scale>);

fn moments(tally: &Tally, measure: Option<&str>) -> Moments {
    match measure {
        Some(name) => tally.measures[name].moments(),
        None => tally.histogram.moments(),
    }
}

fn sd(moments: &Moments) -> f64 {
    moments.sample_sd().unwrap_or(0.0)
}

impl Scales {
    /// There must be a candidate, and each must have games.
    pub fn new(candidates: &[Candidate], tuning: &Tuning) -> Self {
        let direction = tuning.terms().outcome.better;
        let leader = &leader(candidates, tuning).searched;
        let outcomes = moments(leader, None);
        let mut gaps = Vec::new();
        for candidate in candidates {
            gaps.push((moments(&candidate.searched, None).mean - outcomes.mean).abs());
        }
        gaps.retain(|&gap| gap > 0.0);
        gaps.sort_by(f64::total_cmp);
        // Where games hardly vary, the nearer quarter of the rivals sets the unit.
        let usual_gap = gaps.get(gaps.len() / 4).copied().unwrap_or(1.0);
        let mut scales = vec![Scale {
            measure: None,
            is_of_errors: false,
            direction,
            origin: direction.cost(outcomes.mean),
            unit: sd(&outcomes).max(usual_gap),
            usual_sd: sd(&outcomes),
        }];
        for limit in &tuning.limits {
            let is_of_errors = tuning.is_on_errors(limit);
            let usual_sd = if is_of_errors {
                // That of a setting right at the limit. A sample may well have no error at all.
                (limit.most * (1.0 - limit.most)).max(0.0).sqrt()
            } else {
                sd(&moments(leader, Some(&limit.measure)))
            };
            let unit = (limit.most.abs() / 2.0).max(usual_sd / 4.0);
            scales.push(Scale {
                measure: Some(limit.measure.clone()),
                is_of_errors,
                direction: Direction::Lower,
                origin: limit.most,
                unit: if unit > 0.0 { unit } else { 1.0 },
                usual_sd,
            });
        }
        Self(scales)
    }
}

impl Scale {
    pub fn read(&self, candidate: &Candidate) -> Reading {
        let moments = moments(&candidate.searched, self.measure.as_deref());
        let mut sd = sd(&moments);
        let may_have_missed_some = self.is_of_errors || moments.count < ENOUGH_FOR_A_SPREAD;
        if may_have_missed_some && !candidate.is_known_exactly() {
            sd = sd.max(self.usual_sd);
        }
        let mut mean = moments.mean;
        if let Some(exact) = candidate.exact_errors.filter(|_| self.is_of_errors) {
            (mean, sd) = (exact, 0.0);
        }
        let gap = self.direction.cost(mean) - self.origin;
        Reading {
            value: libm::asinh(gap / self.unit),
            se: sd / moments.count.sqrt() / libm::hypot(gap, self.unit),
        }
    }

    /// How far it is over this limit. With errors, the benefit of the doubt would go to whoever was
    /// lucky, so there it gets so many standard errors on top.
    pub fn excess(&self, candidate: &Candidate, doubt: f64) -> f64 {
        let Reading { value, se } = self.read(candidate);
        let doubt = if self.is_of_errors { doubt * se } else { 0.0 };
        (value + doubt).max(0.0)
    }

    /// Of the reading of a setting like the leader, after so many games.
    pub fn usual_variance(&self, games: u64) -> f64 {
        (self.usual_sd / self.unit).powi(2) / games.max(1) as f64
    }
}

/// The best of those within the limits, or else the nearest to them.
fn leader<'a>(candidates: &'a [Candidate], tuning: &Tuning) -> &'a Candidate {
    let mut sds = Vec::from_iter(
        candidates
            .iter()
            .map(|each| sd(&moments(&each.searched, None))),
    );
    sds.sort_by(f64::total_cmp);
    let usual_sd = sds[sds.len() / 4];
    let rank = |candidate: &Candidate| {
        let mut excess = 0.0;
        for limit in &tuning.limits {
            let mean = moments(&candidate.searched, Some(&limit.measure)).mean;
            excess += (mean - limit.most).max(0.0) / limit.most.abs().max(1.0);
        }
        let outcomes = moments(&candidate.searched, None);
        let se = sd(&outcomes).max(usual_sd) / outcomes.count.sqrt();
        (
            excess,
            tuning.terms().outcome.better.cost(outcomes.mean) + CAUTION * se,
        )
    };
    let ranked = candidates.iter().map(|each| (rank(each), each));
    let best = ranked.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.expect("there is a candidate").1
}
