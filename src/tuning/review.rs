//! After the search: fresh games for the winner, for its closest rivals, and for its neighbours along
//! each hyperparameter.

use super::model::{Prospect, Ranked};
use super::outcome::{Outcome, Profile, Rival, Score, Standing};
use super::population::Population;
use super::proposals;
use super::search::entries;
use crate::experiment::{Hyperparameter, Tuning};
use crate::run::RunError;
use crate::stats::significance::widening_for;
use crate::stats::{Estimate, PairedSum};

/// Shares of the budget.
const SHARE_FOR_RIVALS: f64 = 0.08;
const SHARE_FOR_PROFILES: f64 = 0.07;
/// The winner's games come on top: one for every so many of the budget.
const BUDGET_PER_FRESH_GAME: u64 = 10;
const FEWEST_FRESH_GAMES: u64 = 200;

const MOST_RIVALS: usize = 6;
/// They are the most varied among this many that the model cannot tell from the winner.
const CLOSE_SETTINGS: usize = 80;
/// On the outcome's scale, where 1 is mostly the standard deviation of a game.
const NO_DIFFERENCE: f64 = 0.015;
const POINTS_PER_PROFILE: u64 = 8;
/// With fewer games each, a rival or a point of a profile says nothing.
const FEWEST_GAMES: u64 = 8;
/// A point of a profile gets no more games once it is this many standard errors behind.
const FAR_BEHIND: f64 = 8.0;
/// Fewer may just happen to agree.
const ENOUGH_PAIRS: u64 = 30;

fn share_of(tuning: &Tuning, share: f64) -> u64 {
    (share * tuning.budget as f64) as u64
}

fn fresh_games(tuning: &Tuning) -> u64 {
    (tuning.budget / BUDGET_PER_FRESH_GAME).max(FEWEST_FRESH_GAMES)
}

fn most_rivals(tuning: &Tuning) -> usize {
    MOST_RIVALS.min((share_of(tuning, SHARE_FOR_RIVALS) / FEWEST_GAMES) as usize)
}

fn games_of_a_paired_rival(tuning: &Tuning) -> u64 {
    share_of(tuning, SHARE_FOR_RIVALS) / most_rivals(tuning).max(1) as u64
}

pub fn games_for_the_search(tuning: &Tuning) -> u64 {
    tuning.budget - share_of(tuning, SHARE_FOR_RIVALS) - share_of(tuning, SHARE_FOR_PROFILES)
}

/// At most.
pub fn all_games(tuning: &Tuning) -> u64 {
    tuning.budget + fresh_games(tuning)
}

pub fn run(population: &mut Population, ranking: &[Ranked]) -> Result<Outcome, RunError> {
    let tuning = population.tuning;
    let index = ranking[0].candidate;
    let games = fresh_games(tuning);
    // A paired rival is held against the very games that it plays too.
    let mut in_common = None;
    if population.is_paired() {
        population.play_fresh(&entries(&[index], games_of_a_paired_rival(tuning)))?;
        in_common = Some(fresh_score(population, index));
    }
    let played = population.candidates[index].fresh.games();
    population.play_fresh(&entries(&[index], games - played))?;
    let winner = fresh_score(population, index);

    let mut tried = Vec::new();
    for ranked in ranking {
        let candidate = &population.candidates[ranked.candidate];
        tried.push(Score::new(candidate, &candidate.searched, tuning));
    }
    Ok(Outcome {
        rivals: rivals(
            population,
            ranking,
            &tried,
            in_common.as_ref().unwrap_or(&winner),
        )?,
        profiles: profiles(population, index, &winner)?,
        exact_mean: population
            .session
            .exact_mean(&population.candidates[index].cell)?,
        games: population.spent - winner.games,
        winner,
        tried,
    })
}

fn fresh_score(population: &Population, index: usize) -> Score {
    let candidate = &population.candidates[index];
    let fresh = &candidate.fresh;
    Score {
        blocks: population.is_paired().then(|| fresh.blocks.clone()),
        ..Score::new(candidate, fresh, population.tuning)
    }
}

/// By how much `score` is worse.
fn gap(score: &Score, winner: &Score, tuning: &Tuning) -> Estimate {
    let direction = tuning.terms().outcome.better;
    let [own_sign, winners_sign] = [score, winner].map(|each| direction.sign_at(each.mean.value));
    let offset = (
        1.0,
        Estimate::exact((winners_sign - own_sign) * direction.origin()),
    );
    if let (Some(own), Some(winners)) = (score.blocked(), winner.blocked())
        && !score.is_exact
        && score.games >= ENOUGH_PAIRS
    {
        let pairs = PairedSum::of(&[(own_sign, &own), (-winners_sign, &winners)]);
        return Estimate::sum([(1.0, pairs.student()), offset]);
    }
    // A few lucky games have both a good mean and a small spread, so the winner's is the least.
    let usual_sd = winner.mean.se.unwrap_or(0.0) * (winner.games as f64).sqrt();
    let usual_se = usual_sd / (score.games as f64).sqrt();
    let mut mean = score.mean;
    if !score.is_exact && mean.se.is_some_and(|se| se < usual_se) {
        mean = Estimate::student(mean.value, usual_se, (winner.games - 1) as f64);
    }
    Estimate::sum([(own_sign, mean), (-winners_sign, winner.mean), offset])
}

fn rivals(
    population: &mut Population,
    ranking: &[Ranked],
    tried: &[Score],
    winner: &Score,
) -> Result<Vec<Rival>, RunError> {
    let tuning = population.tuning;
    let chosen = choose_rivals(tuning, ranking, tried, most_rivals(tuning));
    let games = if population.is_paired() {
        games_of_a_paired_rival(tuning)
    } else {
        share_of(tuning, SHARE_FOR_RIVALS) / chosen.len().max(1) as u64
    };
    population.play_fresh(&entries(&chosen, games))?;

    let stretch = widening_for(chosen.len());
    let mut rivals = Vec::new();
    for index in chosen {
        let score = fresh_score(population, index);
        let gap = gap(&score, winner, tuning);
        let standing = if score.is_surely_over_a_limit(tuning) {
            Standing::OverALimit
        } else if gap.value > stretch * (gap.value - gap.low) {
            Standing::Worse
        } else if -gap.value > stretch * (gap.high - gap.value) {
            if score.is_surely_within_limits(tuning) {
                Standing::Better
            } else {
                Standing::BetterNearALimit
            }
        } else {
            Standing::Tied
        };
        rivals.push(Rival {
            score,
            gap,
            least_visible_gap: stretch * gap.half_width(),
            standing,
        });
    }
    rivals.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
    Ok(rivals)
}

/// The indices of their candidates.
fn choose_rivals(tuning: &Tuning, ranking: &[Ranked], tried: &[Score], count: usize) -> Vec<usize> {
    let mut pool = Vec::new();
    for (&ranked, score) in ranking.iter().zip(tried).skip(1) {
        if score.is_within_limits(tuning) {
            pool.push((ranked, &score.place));
        }
    }
    pool.sort_by(|(a, _), (b, _)| a.prospect.cost.total_cmp(&b.prospect.cost));
    let best = ranking[0].prospect;
    let is_close =
        |own: Prospect| own.cost - best.cost < NO_DIFFERENCE + 2.0 * libm::hypot(own.sd, best.sd);
    let close = pool
        .iter()
        .take_while(|(ranked, _)| is_close(ranked.prospect));
    pool.truncate(close.count().clamp(count, CLOSE_SETTINGS));

    // Near copies of the winner, or of each other, would tie and teach nothing.
    let mut taken = vec![&tried[0].place];
    let mut chosen = Vec::new();
    while chosen.len() < count && !pool.is_empty() {
        let novelty = |place: &[f64]| {
            let distances = taken
                .iter()
                .map(|other| distance(&tuning.hyperparameters, place, other));
            distances.fold(f64::INFINITY, f64::min)
        };
        pool.sort_by(|(_, a), (_, b)| novelty(b).total_cmp(&novelty(a)));
        let (ranked, place) = pool.remove(0);
        chosen.push(ranked.candidate);
        taken.push(place);
    }
    chosen
}

fn distance(hyperparameters: &[Hyperparameter], here: &[f64], there: &[f64]) -> f64 {
    let mut sum = 0.0;
    for (hyperparameter, (a, b)) in hyperparameters.iter().zip(here.iter().zip(there)) {
        sum += if hyperparameter.is_ordered() {
            (a - b).abs()
        } else {
            f64::from(a != b)
        };
    }
    sum
}

fn profiles(
    population: &mut Population,
    index: usize,
    winner: &Score,
) -> Result<Vec<Profile>, RunError> {
    let tuning = population.tuning;
    let games = share_of(tuning, SHARE_FOR_PROFILES);
    let affordable = games / FEWEST_GAMES / tuning.hyperparameters.len() as u64;
    if affordable < 2 {
        return Ok(Vec::new());
    }
    let mut lines = Vec::new();
    for (axis, hyperparameter) in tuning.hyperparameters.iter().enumerate() {
        let mut positions = proposals::across(hyperparameter, POINTS_PER_PROFILE.min(affordable));
        positions.push(winner.place[axis]);
        positions.sort_by(f64::total_cmp);
        positions.dedup();
        let mut line = Vec::new();
        for position in positions {
            let mut place = winner.place.clone();
            place[axis] = position;
            line.extend(population.enter(&place));
        }
        lines.push(line);
    }

    let mut open = lines.concat();
    open.retain(|&other| other != index);
    let most = games / open.len().max(1) as u64;
    let mut played = 0;
    while played < most {
        let more = (4 * played).max(FEWEST_GAMES).min(most) - played;
        population.play_fresh(&entries(&open, more))?;
        played += more;
        open.retain(|&other| {
            let gap = gap(&fresh_score(population, other), winner, tuning);
            gap.value <= FAR_BEHIND * gap.se.unwrap_or(0.0)
        });
    }
    let profile = |line: Vec<usize>| {
        Profile(
            line.into_iter()
                .map(|each| fresh_score(population, each))
                .collect(),
        )
    };
    Ok(lines.into_iter().map(profile).collect())
}
