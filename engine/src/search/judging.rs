//! Which setting wins. The model decides among those whose own games bear it out, and an exact mean stands as it is.

use std::cmp::Ordering;

use super::allocation::{Prospect, SURE};
use super::evidence::Setting;
use super::model::Surface;

/// The model may move a setting's own mean by this many standard errors.
const MOST_CORRECTION: f64 = 2.5;
/// A winner has enough games to show its spread, or at least this share of those of the most played setting.
const LEAST_SHARE_OF_GAMES: f64 = 0.15;

#[derive(Default)]
pub struct Finding {
    /// The settings that have not failed, the winner first.
    pub ranking: Vec<Ranked>,
}

pub struct Ranked {
    pub setting: usize,
    /// Of the outcome of one game, as far as it and its neighbours show.
    pub sd: f64,
    /// Fewer games may lack the rare ones that matter.
    pub games_for_a_spread: f64,
    /// Whether the model cannot tell its mean from the winner's.
    pub is_close: bool,
}

struct SortKey {
    has_few_games: bool,
    /// By how much it may be over its limits.
    excess: f64,
    has_missed_the_final: bool,
    cost: f64,
    variance: f64,
}

impl SortKey {
    /// The better one is the lesser.
    fn compare(&self, other: &Self) -> Ordering {
        (self.has_few_games.cmp(&other.has_few_games))
            .then(self.excess.total_cmp(&other.excess))
            .then(self.has_missed_the_final.cmp(&other.has_missed_the_final))
            .then(self.cost.total_cmp(&other.cost))
    }
}

/// `numbers` are those of the `scored` settings, to which the `surfaces` were fitted.
pub fn rank(
    numbers: &[usize],
    scored: &[&Setting],
    surfaces: &[Surface],
    finalists: &[usize],
) -> Finding {
    let noise = &surfaces[0].noise;
    let most_games = scored.iter().map(|each| each.games()).fold(0.0, f64::max);
    let mut judged = Vec::new();
    for (own, setting) in scored.iter().enumerate() {
        let prospect = Prospect::new(&setting.place, true, surfaces);
        let mut excess = 0.0;
        for (surface, belief) in surfaces.iter().zip(&prospect.beliefs).skip(1) {
            let reading = &surface.readings[own];
            let bound = if reading.se > 0.0 {
                belief.mean + SURE * belief.variance.sqrt()
            } else {
                0.0
            };
            excess += bound.max(reading.value).max(0.0);
        }
        let (reading, belief) = (&surfaces[0].readings[own], &prospect.beliefs[0]);
        let reach = MOST_CORRECTION * reading.se;
        let enough = noise.games_for_a_spread[own].min(LEAST_SHARE_OF_GAMES * most_games);
        let needs_games = !finalists.is_empty() && !setting.is_settled();
        judged.push((
            own,
            SortKey {
                has_few_games: needs_games && setting.games() < enough,
                excess,
                has_missed_the_final: needs_games && !finalists.contains(&numbers[own]),
                cost: belief
                    .mean
                    .max(reading.value - reach)
                    .min(reading.value + reach),
                variance: belief.variance.min(reading.se.powi(2)),
            },
        ));
    }
    judged.sort_by(|(_, a), (_, b)| a.compare(b));
    let winner = &judged[0].1;
    let ranked = |(own, key): &(usize, SortKey)| Ranked {
        setting: numbers[*own],
        sd: noise.sds[*own],
        games_for_a_spread: noise.games_for_a_spread[*own],
        is_close: key.cost - winner.cost <= 2.0 * (key.variance + winner.variance).sqrt(),
    };
    Finding {
        ranking: judged.iter().map(ranked).collect(),
    }
}
