//! What a claim would have to say to be right.

use crate::analysis::Group;
use crate::results::{Growth, Statistic};
use crate::stats::Distribution;
use crate::support::rng::{Stream, StreamKey};
use crate::testing::bets;

/// The runs behind a claim with `sample`.
pub const RUNS: u64 = 20;

pub fn distribution(group: &Group) -> Distribution {
    let setup = &group.cell.setup;
    if setup.game == "bets" {
        return bets::distribution(setup);
    }
    if setup.strategy != "count-up" {
        return group.distribution().unwrap();
    }
    let exponent = setup.params.value("secret")["zipf"].as_f64().unwrap();
    let secrets = 1..=setup.n as i64;
    Distribution::from_weights(secrets.map(|secret| (secret, (secret as f64).powf(-exponent))))
}

pub fn value(group: &Group, statistic: Statistic) -> Option<f64> {
    let capped = distribution(group);
    let uncapped = capped.without_cap();
    Some(match statistic {
        Statistic::Mean => uncapped.mean(),
        Statistic::P5 => uncapped.quantile(0.05) as f64,
        Statistic::Median => uncapped.quantile(0.5) as f64,
        Statistic::P95 => uncapped.quantile(0.95) as f64,
        Statistic::Min => uncapped.lowest() as f64,
        Statistic::Max => uncapped.highest? as f64,
        Statistic::Sd => uncapped.variance().sqrt(),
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

pub fn growth(small: &Group, large: &Group, statistic: Statistic, growth: Growth) -> Option<f64> {
    let first = value(small, statistic)?;
    let second = value(large, statistic)?;
    let stretch = large.n() as f64 / small.n() as f64;
    Some(match growth {
        Growth::Slope => (second - first) / stretch.log2(),
        Growth::Exponent => (second / first).ln() / stretch.ln(),
        Growth::Factor => (second / first).powf(1.0 / (large.n() - small.n()) as f64),
    })
}

/// What an author would report after some runs of their own.
pub fn of_fresh_runs(
    distribution: &Distribution,
    statistic: Statistic,
    rng: &mut Stream,
) -> Option<f64> {
    let mut runs: Vec<i64> = (0..RUNS)
        .map(|_| distribution.quantile(rng.unit()))
        .collect();
    runs.sort_unstable();
    Some(match statistic {
        Statistic::Mean => runs.iter().sum::<i64>() as f64 / RUNS as f64,
        Statistic::Min | Statistic::P5 => runs[0] as f64,
        Statistic::Median => runs[9] as f64,
        Statistic::P95 => runs[18] as f64,
        Statistic::Max => runs[19] as f64,
        _ => return None,
    })
}

/// It holds 99.9% of such reports.
pub fn range_of_fresh_runs(
    distribution: &Distribution,
    statistic: Statistic,
) -> Option<(f64, f64)> {
    let mut rng = StreamKey::named("range").trial(0);
    let mut values = Vec::new();
    for _ in 0..20_000 {
        values.push(of_fresh_runs(distribution, statistic, &mut rng)?);
    }
    values.sort_by(f64::total_cmp);
    Some((values[10], values[values.len() - 11]))
}
