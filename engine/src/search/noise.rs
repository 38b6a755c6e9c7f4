//! How much the games of each setting vary.
//!
//! A few games often lack the rare ones that carry the spread, and then look both good and precise. So
//! a setting borrows games from its nearest neighbours, until they are enough to show the spread. How
//! many that takes follows from the kurtosis of the games in its region: about 3 for normal outcomes, and
//! about 1/p for an event with the chance p.

use super::evidence::{Quantity, Sample, Setting};
use super::proposals::{Axis, distance};
use crate::stats::Moments;

/// With so many games for each unit of kurtosis, a sample holds that many rare events.
const EVENTS_FOR_A_SPREAD: f64 = 8.0;
/// A setting goes by this share of all games, from the nearest on.
const NEARER_SHARE: f64 = 0.33;
const NORMAL_KURTOSIS: f64 = 3.0;
/// A setting is plainly worse if it is behind by this share of its own standard deviation. A rare loss alone cannot do that.
const PLAINLY_BEHIND: f64 = 0.6;
/// The reference is the best by its mean plus so many standard errors.
const CAUTION: f64 = 2.0;

/// What one setting has scored in one quantity.
#[derive(Clone, Copy)]
pub struct Score<'a> {
    pub setting: &'a Setting,
    /// The quantity's.
    pub index: usize,
    /// Of its own games.
    pub moments: Moments,
    /// Their mean, turned so that lower is better.
    pub cost: f64,
    /// Of one game, as far as it and its neighbours show. It is 0 if the mean is exact.
    pub sd: f64,
    /// Fewer games may lack the rare ones that matter.
    pub games_for_a_spread: f64,
    /// Whether it neither borrows games nor lends any, since it is exact or plainly worse.
    pub stands_alone: bool,
}

/// All `settings` are scored, and `index` is the quantity's.
pub fn scores<'a>(
    settings: &[&'a Setting],
    index: usize,
    quantity: Quantity,
    axes: &[impl Axis],
) -> Vec<Score<'a>> {
    let moments_of = |setting: &'a Setting| &setting.samples[index].moments;
    let samples = settings.iter().copied().map(moments_of);
    let cost = |own: &Moments| quantity.better.cost(own.mean);
    let cautious = |own: &Moments| cost(own) + CAUTION * own.sd / own.count.sqrt();
    let best = samples.clone().map(cautious).fold(f64::INFINITY, f64::min);
    let reference = quantity.limit.unwrap_or(best);
    let is_behind = |own: &Moments| cost(own) - reference > PLAINLY_BEHIND * own.sd;
    let usual_sd = Pool::up_to(f64::INFINITY, samples.filter(|own| !is_behind(own))).sd();
    // Poor settings often vary far more than good ones, and would drown their neighbours.
    let stands_alone = |setting: &Setting| {
        let Sample { moments, is_exact } = setting.samples[index];
        is_exact || (is_behind(&moments) && moments.sd > usual_sd)
    };
    let lenders = Vec::from_iter(settings.iter().copied().filter(|each| !stands_alone(each)));
    let all_games: f64 = lenders.iter().map(|each| moments_of(each).count).sum();

    let with_borrowed_games = |setting: &'a Setting| {
        let away = |other: &Setting| distance(axes, &setting.place, &other.place);
        let mut nearest = Vec::from_iter(lenders.iter().map(|each| (away(each), moments_of(each))));
        nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
        let up_to = |games: f64| Pool::up_to(games, nearest.iter().map(|(_, sample)| *sample));
        // Wild games at the far end of a range say little about this one, unless nothing nearer varies at all.
        let nearer = Some(NEARER_SHARE * all_games).filter(|&games| up_to(games).sd() > 0.0);
        let region = nearer.unwrap_or(all_games).max(moments_of(setting).count);
        let games = games_to_show(up_to(region).kurtosis());
        let pool = up_to(games.min(region));
        let sd = quantity.limit.map_or(pool.sd(), |limit| pool.sd_at(limit));
        (sd, games)
    };
    let score = |setting: &'a Setting| {
        let Sample { moments, is_exact } = setting.samples[index];
        let (sd, games_for_a_spread) = if stands_alone(setting) {
            let sd = moments.sample_sd().filter(|_| !is_exact);
            (sd.unwrap_or(0.0), games_to_show(moments.kurtosis))
        } else {
            with_borrowed_games(setting)
        };
        Score {
            setting,
            index,
            moments,
            cost: cost(&moments),
            sd,
            games_for_a_spread,
            stands_alone: stands_alone(setting),
        }
    };
    settings.iter().copied().map(score).collect()
}

fn games_to_show(kurtosis: f64) -> f64 {
    EVENTS_FOR_A_SPREAD * kurtosis.max(NORMAL_KURTOSIS)
}

/// Samples, each about its own mean, and how many of its games count.
struct Pool(Vec<(Moments, f64)>);

impl Pool {
    fn up_to<'a>(mut wanted: f64, samples: impl Iterator<Item = &'a Moments>) -> Self {
        let mut taken = Vec::new();
        for &sample in samples.filter(|sample| sample.count > 1.0) {
            if wanted > 0.0 {
                taken.push((sample, sample.count.min(wanted)));
                wanted -= sample.count;
            }
        }
        Self(taken)
    }

    fn average(&self, of: impl Fn(&Moments) -> f64) -> f64 {
        let games: f64 = self.0.iter().map(|(_, games)| games).sum();
        let part = |(sample, own): &(Moments, f64)| of(sample) * (own / games);
        self.0.iter().map(part).sum()
    }

    /// In this unit, no power of a deviation overflows.
    fn unit(&self) -> f64 {
        let sds = self.0.iter().map(|(sample, _)| sample.sd);
        sds.fold(f64::MIN_POSITIVE, f64::max)
    }

    fn sd(&self) -> f64 {
        let unit = self.unit();
        let variance = self.average(|own| (own.sd / unit).powi(2) * own.count / (own.count - 1.0));
        unit * variance.abs().sqrt()
    }

    /// 0 without any spread.
    fn kurtosis(&self) -> f64 {
        let unit = self.unit();
        let second = self.average(|own| (own.sd / unit).powi(2));
        let fourth = self.average(|own| own.kurtosis * (own.sd / unit).powi(4));
        if second > 0.0 {
            fourth / second / second
        } else {
            0.0
        }
    }

    /// What it would be if the events that make up the mean were frequent enough to reach the `limit`.
    /// A score test goes by that too, since games with few errors would otherwise look precise.
    fn sd_at(&self, limit: f64) -> f64 {
        let (mean, sd) = (self.average(|own| own.mean), self.sd());
        if mean == 0.0 && sd == 0.0 && (0.0..1.0).contains(&limit) {
            (limit * (1.0 - limit)).sqrt()
        } else if 0.0 < mean && mean < limit && mean < sd {
            sd * (limit / mean).sqrt()
        } else {
            sd
        }
    }
}
