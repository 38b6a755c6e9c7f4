//! The three stages of a search: look around, home in, and let the best race each other.

use std::collections::HashSet;

use super::judging;
use super::model::{Model, Prospect, Ranked};
use super::population::{Entry, Population};
use super::proposals;
use super::scales::Scales;
use crate::run::RunError;
use crate::support::rng::{Stream, StreamKey};

/// The shares of the games that are spent by the end of the first two stages.
const SHARE_TO_LOOK_AROUND: f64 = 0.1;
const SHARE_TO_HOME_IN: f64 = 0.6;
const SETTINGS_PER_HYPERPARAMETER: usize = 24;
const ROUNDS: u64 = 14;
const MOST_PER_ROUND: u64 = 12;
/// A small budget tries fewer settings, so that each gets about this many games.
const GAMES_PER_SETTING: u64 = 40;
/// The model chooses among the settings so far, and so many new ones.
const VARIATIONS: usize = 500;
const NEWCOMERS: usize = 100;
/// The variations are of this many settings.
const PARENTS: usize = 8;
/// How many play in each round of the race.
const FINALISTS: [usize; 4] = [12, 8, 5, 3];

/// A new setting first gets this many games, and then this many times as many, while it may be good.
const FIRST_GAMES: u64 = 4;
/// It may be good if it is within so many standard errors of the leader and the limits, and then
/// some slack on the common scale.
const DOUBT: f64 = 2.5;
const SLACK: f64 = 0.1;

/// Spends at most `budget` games. Gives all candidates from the best down, the winner first.
pub fn run(population: &mut Population, budget: u64) -> Result<Vec<Ranked>, RunError> {
    let tuning = population.tuning;
    let mut rng = StreamKey::named(&format!("search {} {}", tuning.n, tuning.seed)).trial(0);
    let share = |share: f64| (share * budget as f64) as u64;

    look_around(population, share(SHARE_TO_LOOK_AROUND), &mut rng)?;
    let mut model = Model::new(&population.candidates, tuning);
    for rounds_left in (1..=ROUNDS).rev() {
        let games = share(SHARE_TO_HOME_IN).saturating_sub(population.spent) / rounds_left;
        home_in(population, &model, games, &mut rng)?;
        model.learn(&population.candidates, tuning);
    }
    if population.is_paired() {
        return race_in_pairs(population, model, budget);
    }
    for (round, finalists) in FINALISTS.into_iter().enumerate() {
        let games = budget.saturating_sub(population.spent) / (FINALISTS.len() - round) as u64;
        race(population, &model, finalists, games)?;
        model.learn(&population.candidates, tuning);
    }
    Ok(judging::final_ranking(population, &model))
}

fn look_around(population: &mut Population, games: u64, rng: &mut Stream) -> Result<(), RunError> {
    let hyperparameters = &population.tuning.hyperparameters;
    let count =
        (SETTINGS_PER_HYPERPARAMETER * hyperparameters.len()).min((games / FIRST_GAMES) as usize);
    let mut places = proposals::spread_out(hyperparameters, count, rng);
    // Planning has made sure that the game accepts this one.
    places[0] = hyperparameters
        .iter()
        .map(|hyperparameter| hyperparameter.snapped(1.0))
        .collect();
    let entrants = Vec::from_iter(places.iter().filter_map(|place| population.enter(place)));
    let each = games / entrants.len() as u64;
    audition(population, entrants, each)
}

fn home_in(
    population: &mut Population,
    model: &Model,
    games: u64,
    rng: &mut Stream,
) -> Result<(), RunError> {
    let count = (games / GAMES_PER_SETTING).clamp(1, MOST_PER_ROUND);
    let each = games / count;
    if each < FIRST_GAMES {
        return Ok(());
    }
    let ranking = ranking(model, |prospect| prospect.room >= 0.0);
    let places = places_to_choose_from(population, &ranking, rng);
    let chosen = model.choose(&places, cost_to_beat(&ranking), count as usize, each);
    let entrants = chosen
        .iter()
        .filter_map(|&index| population.enter(&places[index]));
    let entrants = entrants.collect();
    audition(population, entrants, each)
}

fn places_to_choose_from(
    population: &Population,
    ranking: &[Ranked],
    rng: &mut Stream,
) -> Vec<Vec<f64>> {
    let hyperparameters = &population.tuning.hyperparameters;
    let mut places = proposals::spread_out(hyperparameters, NEWCOMERS, rng);
    for parent in ranking.iter().take(PARENTS).cycle().take(VARIATIONS) {
        let place = &population.candidates[parent.candidate].place;
        places.push(proposals::variation(hyperparameters, place, rng));
    }
    let mut taken = HashSet::new();
    for candidate in &population.candidates {
        if candidate.is_known_exactly() {
            taken.insert(key_of(&candidate.place));
        } else {
            places.push(candidate.place.clone());
        }
    }
    places.retain(|place| taken.insert(key_of(place)));
    places
}

fn key_of(place: &[f64]) -> Vec<u64> {
    place.iter().map(|position| position.to_bits()).collect()
}

/// Gives each entrant up to `most` more games, in growing portions, but none after it has proved poor.
fn audition(
    population: &mut Population,
    mut entrants: Vec<usize>,
    most: u64,
) -> Result<(), RunError> {
    entrants.sort_unstable();
    entrants.dedup();
    let mut played = 0;
    while played < most && !entrants.is_empty() {
        let games = (played * FIRST_GAMES).max(FIRST_GAMES).min(most) - played;
        population.play(&entries(&entrants, games))?;
        played += games;
        let scales = Scales::new(&population.candidates, population.tuning);
        entrants.retain(|&index| {
            let mut readings = scales
                .0
                .iter()
                .map(|scale| scale.read(&population.candidates[index]));
            readings.all(|reading| reading.value - DOUBT * reading.se <= SLACK)
        });
    }
    Ok(())
}

/// Shares `games` among the leader and those most likely to beat it.
fn race(
    population: &mut Population,
    model: &Model,
    finalists: usize,
    games: u64,
) -> Result<(), RunError> {
    let entrants = most_promising(population, model, finalists);
    let each = games / entrants.len().max(1) as u64;
    audition(population, entrants, each)
}

/// All play the same games, so that luck cancels, and the worst drop out after each round.
fn race_in_pairs(
    population: &mut Population,
    mut model: Model,
    budget: u64,
) -> Result<Vec<Ranked>, RunError> {
    let mut entrants = most_promising(population, &model, FINALISTS[0]);
    for (round, finalists) in FINALISTS.into_iter().enumerate() {
        entrants.truncate(finalists);
        let games = budget.saturating_sub(population.spent) / (FINALISTS.len() - round) as u64;
        population.race_in_pairs(&entries(&entrants, games / entrants.len().max(1) as u64))?;
        judging::sort_by_race(population, &mut entrants);
    }
    model.learn(&population.candidates, population.tuning);
    let mut ranking = judging::final_ranking(population, &model);
    judging::promote_race_winner(population, &mut ranking, &entrants);
    Ok(ranking)
}

fn most_promising(population: &Population, model: &Model, count: usize) -> Vec<usize> {
    let mut ranking = ranking(model, Prospect::is_surely_allowed);
    let best = cost_to_beat(&ranking);
    ranking[1..].sort_by(|a, b| {
        b.prospect
            .promise(best)
            .total_cmp(&a.prospect.promise(best))
    });
    let mut entrants = Vec::from_iter(ranking.iter().map(|ranked| ranked.candidate));
    entrants.retain(|&index| !population.candidates[index].is_known_exactly());
    entrants.truncate(count);
    entrants
}

pub fn entries(candidates: &[usize], games: u64) -> Vec<Entry> {
    let entry = |&candidate| Entry { candidate, games };
    candidates.iter().map(entry).collect()
}

/// Those that are allowed by their cost, and then the others by how nearly they are.
fn ranking(model: &Model, is_allowed: fn(&Prospect) -> bool) -> Vec<Ranked> {
    let mut allowed = Vec::new();
    let mut others = Vec::new();
    for (candidate, prospect) in model.prospects().into_iter().enumerate() {
        let list = if is_allowed(&prospect) {
            &mut allowed
        } else {
            &mut others
        };
        list.push(Ranked {
            candidate,
            prospect,
        });
    }
    allowed.sort_by(|a, b| a.prospect.cost.total_cmp(&b.prospect.cost));
    others.sort_by(|a, b| b.prospect.room.total_cmp(&a.prospect.room));
    allowed.extend(others);
    allowed
}

/// `None` while no setting seems to be within the limits.
fn cost_to_beat(ranking: &[Ranked]) -> Option<f64> {
    let first = ranking[0].prospect;
    (first.room >= 0.0).then_some(first.cost)
}
