//! Which setting wins. The model only breaks near-ties: a winner's own games must bear it out.

use super::model::{Model, Prospect, Ranked};
use super::population::{Candidate, Population};
use super::scales::Scales;

/// A winner lies this many standard errors within its limits,
const SURE_OF_A_LIMIT: f64 = 2.0;
/// and has at least one game for every so many of the most played setting.
const LEAST_SHARE_OF_GAMES: u64 = 50;
/// The model may move a setting's own mean by this many standard errors.
const MOST_CORRECTION: f64 = 2.5;

/// Its fields are compared in their order, and lower is better.
#[derive(PartialEq, PartialOrd)]
struct SortKey {
    is_doubtful: bool,
    /// Over its limits.
    excess: f64,
    cost: f64,
}

/// All candidates, the winner first.
pub fn final_ranking(population: &Population, model: &Model) -> Vec<Ranked> {
    let scales = Scales::new(&population.candidates, population.tuning);
    let games = population
        .candidates
        .iter()
        .map(|each| each.searched.games());
    let enough_games = games.max().unwrap_or(0) / LEAST_SHARE_OF_GAMES;
    let mut judged = Vec::new();
    for (candidate, prospect) in model.prospects().into_iter().enumerate() {
        let own = &population.candidates[candidate];
        let sort_key = sort_key(own, prospect, &scales, enough_games);
        judged.push((
            sort_key,
            Ranked {
                candidate,
                prospect,
            },
        ));
    }
    judged.sort_by(|(a, _), (b, _)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    judged.into_iter().map(|(_, ranked)| ranked).collect()
}

/// Those within their limits first, by the mean of the games that all of them have played.
pub fn sort_by_race(population: &Population, entrants: &mut [usize]) {
    let scales = Scales::new(&population.candidates, population.tuning);
    let better = population.tuning.terms().outcome.better;
    let key = |index: usize| {
        let candidate = &population.candidates[index];
        let mean = candidate.raced.histogram.moments().mean;
        (is_near_a_limit(candidate, &scales), better.cost(mean))
    };
    entrants.sort_by(|&a, &b| {
        key(a)
            .partial_cmp(&key(b))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
}

/// Puts the first of a paired race on top, unless a limit or an exact mean speaks against it.
pub fn promote_race_winner(population: &Population, ranking: &mut [Ranked], finalists: &[usize]) {
    let scales = Scales::new(&population.candidates, population.tuning);
    let Some(&first) = finalists.first() else {
        return;
    };
    let winner = &population.candidates[first];
    if winner.raced.games() == 0
        || is_near_a_limit(winner, &scales)
        || population.candidates[ranking[0].candidate].is_known_exactly()
    {
        return;
    }
    if let Some(place) = ranking.iter().position(|ranked| ranked.candidate == first) {
        ranking[..=place].rotate_right(1);
    }
}

fn is_near_a_limit(candidate: &Candidate, scales: &Scales) -> bool {
    let mut readings = scales.0[1..].iter().map(|scale| scale.read(candidate));
    readings.any(|reading| reading.value + SURE_OF_A_LIMIT * reading.se > 0.0)
}

fn sort_key(
    candidate: &Candidate,
    prospect: Prospect,
    scales: &Scales,
    enough_games: u64,
) -> SortKey {
    let has_few_games = candidate.searched.games() < enough_games && !candidate.is_known_exactly();
    let is_doubtful = has_few_games || is_near_a_limit(candidate, scales);
    let mut excess = 0.0;
    for scale in &scales.0[1..] {
        excess += scale.excess(candidate, SURE_OF_A_LIMIT);
    }
    let outcome = scales.0[0].read(candidate);
    let reach = MOST_CORRECTION * outcome.se;
    SortKey {
        is_doubtful,
        excess,
        cost: prospect
            .cost
            .clamp(outcome.value - reach, outcome.value + reach),
    }
}
