//! Which setting wins, and which ones cannot.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::allocation::sure_bound;
use super::evidence::{Quantity, Setting};
use super::model::Surface;
use super::noise::{self, Score};
use super::{Simulator, least_by};

/// The model may move a setting's own mean by this many standard errors.
const MOST_CORRECTION: f64 = 2.5;
/// A winner has enough games to show its spread, or at least this share of those of the most played setting.
const LEAST_SHARE_OF_GAMES: f64 = 0.15;
/// A hopeless setting is behind by more than so many standard errors, on both sides.
const HOPELESS: f64 = 2.5;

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

struct Judged<'a> {
    /// Of the outcome.
    score: Score<'a>,
    has_few_games: bool,
    /// By how much it may be over its limits.
    excess: f64,
    has_missed_the_final: bool,
    cost: f64,
    variance: f64,
}

impl Judged<'_> {
    /// The better one is the lesser.
    fn compare(&self, other: &Self) -> Ordering {
        (self.has_few_games.cmp(&other.has_few_games))
            .then(self.excess.total_cmp(&other.excess))
            .then(self.has_missed_the_final.cmp(&other.has_missed_the_final))
            .then(self.cost.total_cmp(&other.cost))
    }
}

/// The `surfaces` were fitted to the `scored` settings. The model decides among those whose own games
/// bear it out, and an exact mean stands as it is.
pub fn rank(scored: &[&Setting], surfaces: &[Surface], finalists: &[usize]) -> Finding {
    let outcome = &surfaces[0];
    let most_games = scored.iter().map(|each| each.games()).fold(0.0, f64::max);
    let least_share = LEAST_SHARE_OF_GAMES * most_games;
    let mut judged = Vec::new();
    for (own, setting) in scored.iter().enumerate() {
        let mut excess = 0.0;
        for limited in &surfaces[1..] {
            let (reading, belief) = (&limited.readings[own], limited.process.at(&setting.place));
            let bound = if reading.se > 0.0 {
                sure_bound(&belief)
            } else {
                0.0
            };
            excess += bound.max(reading.value).max(0.0);
        }
        let (reading, belief) = (&outcome.readings[own], outcome.process.at(&setting.place));
        let (score, value, se) = (reading.score, reading.value, reading.se);
        let reach = MOST_CORRECTION * se;
        let enough = score.games_for_a_spread.min(least_share);
        let needs_games = !finalists.is_empty() && !setting.is_settled();
        judged.push(Judged {
            score,
            has_few_games: needs_games && setting.games() < enough,
            excess,
            has_missed_the_final: needs_games && !finalists.contains(&setting.number),
            cost: belief.mean.max(value - reach).min(value + reach),
            variance: belief.variance.min(se.powi(2)),
        });
    }
    judged.sort_by(Judged::compare);
    let winner = &judged[0];
    let ranked = |own: &Judged| Ranked {
        setting: own.score.setting.number,
        sd: own.score.sd,
        games_for_a_spread: own.score.games_for_a_spread,
        is_close: own.cost - winner.cost <= 2.0 * (own.variance + winner.variance).sqrt(),
    };
    let ranking = judged.iter().map(ranked).collect();
    Finding { ranking }
}

/// The numbers of the settings that no unseen games could save, since the rules limit how good a game
/// can be. Such settings are often the slowest by far.
pub fn hopeless(scored: &[&Setting], simulator: &impl Simulator) -> HashSet<usize> {
    let quantities = simulator.quantities();
    let mut hopeless = HashSet::new();
    let Some(nearest) = least_by(scored, |each| relative_excess(each, &quantities)) else {
        return hopeless;
    };
    // Only a setting that surely keeps the limits can put others out of the running, so those come first.
    let mut allowed = Vec::from_iter(0..scored.len());
    for (index, &quantity) in quantities.iter().enumerate().rev() {
        let scores = noise::scores(scored, index, quantity, simulator.axes());
        let margin = |score: &Score| HOPELESS * score.sd / score.moments.count.sqrt();
        let at_worst = |&own: &usize| scores[own].cost + margin(&scores[own]);
        let to_beat = match quantity.limit {
            // If no setting keeps the limits, the search goes on among the nearest ones.
            Some(limit) => limit.max(nearest.samples[index].moments.mean),
            None => allowed.iter().map(at_worst).fold(f64::INFINITY, f64::min),
        };
        allowed.retain(|own| at_worst(own) <= to_beat);
        for score in &scores {
            if quantity.least_cost(score.cost - margin(score), score.setting.games()) > to_beat {
                hopeless.insert(score.setting.number);
            }
        }
    }
    hopeless
}

/// How far its means are over their limits, each on a scale from 0 to 1.
fn relative_excess(setting: &Setting, quantities: &[Quantity]) -> f64 {
    let samples = quantities.iter().zip(&setting.samples);
    let excesses = samples.filter_map(|(quantity, sample)| {
        let (limit, mean) = (quantity.limit?, sample.moments.mean);
        Some((mean - limit).max(0.0) / (mean.abs() + limit.abs() + f64::MIN_POSITIVE))
    });
    excesses.sum()
}
