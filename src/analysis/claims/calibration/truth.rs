//! What a claim would have to say to be right.

use crate::analysis::Group;
use crate::results::{Growth, Statistic};
use crate::stats::Distribution;
use crate::support::rng::{Stream, StreamKey};
use crate::testing::bets;
use crate::testing::families::Law;

/// The runs behind a claim with `sample`.
pub const RUNS: u64 = 20;

/// The distribution of a cell's outcome.
pub enum Truth {
    /// Of the game as capped.
    Whole(Distribution),
    Real(Law),
}

impl Truth {
    pub fn of(group: &Group) -> Self {
        let setup = &group.cell.setup;
        match (setup.game.as_str(), setup.strategy.as_str()) {
            ("families", _) => Self::Real(Law::of(setup)),
            ("bets", _) => Self::Whole(bets::distribution(setup)),
            (_, "count-up") => {
                let exponent = setup.params.value("secret")["zipf"].as_f64().unwrap();
                let weight = |secret: i64| (secret, (secret as f64).powf(-exponent));
                Self::Whole(Distribution::from_weights((1..=setup.n as i64).map(weight)))
            }
            _ => Self::Whole(group.distribution().unwrap()),
        }
    }

    pub fn quantile(&self, share: f64) -> f64 {
        match self {
            Self::Whole(capped) => capped.without_cap().quantile(share) as f64,
            Self::Real(law) => law.quantile(share),
        }
    }

    pub fn value(&self, statistic: Statistic) -> Option<f64> {
        match self {
            Self::Whole(capped) => of_whole_numbers(capped, statistic),
            Self::Real(law) => of_real_numbers(law, statistic),
        }
    }
}

fn of_whole_numbers(capped: &Distribution, statistic: Statistic) -> Option<f64> {
    let uncapped = capped.without_cap();
    Some(match statistic {
        Statistic::Mean => uncapped.mean(),
        Statistic::Percentile(percent) => uncapped.quantile(percent / 100.0) as f64,
        Statistic::Min => uncapped.lowest() as f64,
        Statistic::Max => uncapped.highest? as f64,
        Statistic::Sd => uncapped.variance().sqrt(),
        Statistic::Rms => (uncapped.variance() + uncapped.mean().powi(2)).sqrt(),
        Statistic::Above(whole) => uncapped.within(whole as i64 + 1, i64::MAX),
        Statistic::Below(whole) => uncapped.up_to(whole as i64 - 1),
        Statistic::Unfinished => capped
            .highest
            .map_or(0.0, |cap| uncapped.within(cap + 1, i64::MAX)),
        Statistic::Wins => 1.0 - uncapped.up_to(0),
        Statistic::Draws => uncapped.within(0, 0),
        Statistic::Losses => uncapped.up_to(-1),
        Statistic::Score => 1.0 - uncapped.up_to(0) + uncapped.within(0, 0) / 2.0,
        Statistic::GamesToTell => {
            (1.644_853_6_f64.powi(2) * uncapped.variance() / uncapped.mean().powi(2)).ceil()
        }
    })
}

fn of_real_numbers(law: &Law, statistic: Statistic) -> Option<f64> {
    // By bisection, binary digit by binary digit.
    let share_below = |value: f64| {
        let mut share = 0.0;
        for step in (1..=40).map(|digit| 0.5f64.powi(digit)) {
            if law.quantile(share + step) < value {
                share += step;
            }
        }
        share
    };
    Some(match statistic {
        Statistic::Mean => law.mean(),
        Statistic::Percentile(percent) => law.quantile(percent / 100.0),
        Statistic::Sd => law.sd(),
        Statistic::Rms => law.sd().hypot(law.mean()),
        Statistic::Above(value) => 1.0 - share_below(value),
        Statistic::Below(value) => share_below(value),
        _ => return None,
    })
}

pub fn growth(small: &Group, large: &Group, statistic: Statistic, growth: Growth) -> Option<f64> {
    let first = Truth::of(small).value(statistic)?;
    let second = Truth::of(large).value(statistic)?;
    let stretch = large.n() as f64 / small.n() as f64;
    Some(match growth {
        Growth::Slope => (second - first) / stretch.log2(),
        Growth::Exponent => (second / first).ln() / stretch.ln(),
        Growth::Factor => (second / first).powf(1.0 / (large.n() - small.n()) as f64),
    })
}

/// What an author would report after some runs of their own.
pub fn of_fresh_runs(truth: &Truth, statistic: Statistic, rng: &mut Stream) -> Option<f64> {
    let mut runs = Vec::from_iter((0..RUNS).map(|_| truth.quantile(rng.unit())));
    runs.sort_by(f64::total_cmp);
    Some(match statistic {
        Statistic::Mean => runs.iter().sum::<f64>() / RUNS as f64,
        Statistic::Min => runs[0],
        Statistic::Percentile(percent) => runs[(percent * RUNS as f64 / 100.0).ceil() as usize - 1],
        Statistic::Max => runs[runs.len() - 1],
        _ => return None,
    })
}

/// It holds 99.9% of such reports.
pub fn range_of_fresh_runs(truth: &Truth, statistic: Statistic) -> Option<(f64, f64)> {
    let mut rng = StreamKey::named("range").trial(0);
    let mut values = Vec::new();
    for _ in 0..20_000 {
        values.push(of_fresh_runs(truth, statistic, &mut rng)?);
    }
    values.sort_by(f64::total_cmp);
    Some((values[10], values[values.len() - 11]))
}
