//! After the search: fresh games for the winner, for its neighbours along each hyperparameter, and for
//! its closest rivals.

use super::outcome::{Failure, Loss, Outcome, Profile, Rival, Score, Spread};
use super::population::Population;
use crate::experiment::Tuning;
use crate::results::Standing;
use crate::run::RunError;
use crate::search::{Finding, Simulator, across, distance};
use crate::stats::significance::widening_for;
use crate::stats::{Estimate, PairedSum};
use crate::support::lists::first_where;

/// Shares of the budget. The rivals also get what the profiles leave.
const SHARE_FOR_RIVALS: f64 = 0.08;
const SHARE_FOR_PROFILES: f64 = 0.07;
/// The winner's games come on top: one for every so many of the budget.
const BUDGET_PER_FRESH_GAME: u64 = 10;
const FEWEST_FRESH_GAMES: u64 = 200;

const MOST_RIVALS: usize = 6;
const POINTS_PER_PROFILE: u64 = 8;
/// With fewer games each, a rival or a point of a profile says nothing.
const FEWEST_GAMES: u64 = 8;
/// A point of a profile gets no more games once it is this many standard errors behind, whatever it has missed.
const FAR_BEHIND: f64 = 8.0;

fn share_of(tuning: &Tuning, share: f64) -> u64 {
    (share * tuning.budget as f64) as u64
}

fn fresh_games(tuning: &Tuning) -> u64 {
    (tuning.budget / BUDGET_PER_FRESH_GAME).max(FEWEST_FRESH_GAMES)
}

pub fn games_for_the_search(tuning: &Tuning) -> u64 {
    tuning.budget - share_of(tuning, SHARE_FOR_RIVALS) - share_of(tuning, SHARE_FOR_PROFILES)
}

/// At most.
pub fn all_games(tuning: &Tuning) -> u64 {
    tuning.budget + fresh_games(tuning)
}

pub fn run(population: &mut Population, mut finding: Finding) -> Result<Outcome, RunError> {
    // A winner may still fail in its fresh games.
    loop {
        let has_failed = |index: usize| population.candidates[index].failure.is_some();
        finding.ranking.retain(|ranked| !has_failed(ranked.setting));
        let Some(first) = finding.ranking.first() else {
            let mut candidates = population.candidates.iter();
            let first = candidates.find_map(|each| each.failure.clone());
            return Err(RunError::Strategies(Vec::from_iter(first)));
        };
        let review = Review {
            tuning: population.tuning,
            winner: first.setting,
            population,
            finding: &finding,
        };
        if let Some(outcome) = review.run()? {
            return Ok(outcome);
        }
    }
}

struct Review<'r, 'a, 's> {
    tuning: &'a Tuning,
    population: &'r mut Population<'a, 's>,
    finding: &'r Finding,
    winner: usize,
}

impl Review<'_, '_, '_> {
    /// `None` if the winner fails.
    fn run(mut self) -> Result<Option<Outcome>, RunError> {
        let tuning = self.tuning;
        let rivals = self.choose_rivals(&self.tried());
        let least_for_a_rival = share_of(tuning, SHARE_FOR_RIVALS) / rivals.len().max(1) as u64;
        let Some(profiles) = self.profiles(least_for_a_rival)? else {
            return Ok(None);
        };
        let Some(rivals) = self.rivals(rivals)? else {
            return Ok(None);
        };
        let Some(mut winner) = self.winner_after(fresh_games(tuning))? else {
            return Ok(None);
        };
        let own = &self.population.candidates[self.winner];
        if !own.cell.matchup.is_deterministic() {
            let spread = self.spread_of(self.winner);
            winner.mean = spread.mean(&own.fresh.histogram, &tuning.terms().outcome);
            winner.is_exact = false;
        }
        let failures = self.population.candidates.iter().filter_map(|each| {
            let failed = each.failure.clone()?;
            let values = each.cell.swept.clone();
            Some(Failure { values, failed })
        });
        Ok(Some(Outcome {
            games: self.population.spent,
            exact_mean: own.exact.outcome,
            failures: failures.collect(),
            tried: self.tried(),
            winner,
            rivals,
            profiles,
        }))
    }

    /// In the order of the ranking, without any that have failed since.
    fn tried(&self) -> Vec<Score> {
        let mut scores = Vec::new();
        for ranked in &self.finding.ranking {
            let own = &self.population.candidates[ranked.setting];
            if own.failure.is_none() {
                let spread = self.spread_of(ranked.setting);
                scores.push(Score::new(own, &own.searched, spread, self.tuning));
            }
        }
        scores
    }

    /// That of the nearest setting of the search.
    fn spread_of(&self, index: usize) -> Spread {
        let ranking = self.finding.ranking.iter();
        let by_distance = ranking.map(|ranked| (self.distance(index, ranked.setting), ranked));
        let nearest = by_distance.min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, nearest) = nearest.expect("there is a winner");
        Spread {
            sd: nearest.sd,
            games_to_show_it: nearest.games_for_a_spread,
        }
    }

    fn distance(&self, own: usize, other: usize) -> f64 {
        let [here, there] = [own, other].map(|index| &self.population.candidates[index].place);
        distance(&self.tuning.hyperparameters, here, there)
    }

    /// `None` if it has failed.
    fn fresh_score(&self, index: usize) -> Option<Score> {
        let own = &self.population.candidates[index];
        let is_paired = self.population.is_paired();
        own.failure.is_none().then(|| Score {
            blocks: is_paired.then(|| own.fresh.blocks.clone()),
            ..Score::new(own, &own.fresh, self.spread_of(index), self.tuning)
        })
    }

    fn winner_after(&mut self, games: u64) -> Result<Option<Score>, RunError> {
        let matchup = &self.population.candidates[self.winner].cell.matchup;
        let games = if matchup.is_deterministic() { 1 } else { games };
        let spent = self.population.spent;
        self.population.play_fresh_up_to(&[(self.winner, games)])?;
        // These come on top of the budget.
        self.population.spent = spent;
        Ok(self.fresh_score(self.winner))
    }

    /// To hold against settings with so many `games`. If they are paired, it has played the very same ones.
    fn winner_beside(&mut self, games: u64) -> Result<Option<Score>, RunError> {
        let all = fresh_games(self.tuning);
        let is_paired = self.population.is_paired();
        self.winner_after(if is_paired { games.clamp(1, all) } else { all })
    }

    /// A winner that has failed may have had some of them.
    fn games_for_profiles(&self) -> u64 {
        let left = self.tuning.budget.saturating_sub(self.population.spent);
        left.min(share_of(self.tuning, SHARE_FOR_PROFILES))
    }

    /// For each hyperparameter, the candidates along it.
    fn lines_through_the_winner(&mut self) -> Vec<Vec<usize>> {
        let hyperparameters = &self.tuning.hyperparameters;
        let affordable = self.games_for_profiles() / FEWEST_GAMES / hyperparameters.len() as u64;
        if affordable < 2 {
            return Vec::new();
        }
        let centre = self.population.candidates[self.winner].place.clone();
        let mut lines = Vec::new();
        for (axis, hyperparameter) in hyperparameters.iter().enumerate() {
            let mut positions = across(hyperparameter, POINTS_PER_PROFILE.min(affordable));
            positions.push(centre[axis]);
            positions.sort_by(f64::total_cmp);
            positions.dedup();
            let mut place = centre.clone();
            let entered = positions.into_iter().filter_map(|position| {
                place[axis] = position;
                self.population.enter(&place)
            });
            lines.push(entered.collect());
        }
        lines
    }

    /// Each point gets at most so many games. `None` if the winner fails.
    fn profiles(&mut self, most: u64) -> Result<Option<Vec<Profile>>, RunError> {
        let lines = self.lines_through_the_winner();
        let mut open = lines.concat();
        open.retain(|&other| other != self.winner);
        let stretch = widening_for(open.len());
        let most = most.min(self.games_for_profiles() / open.len().max(1) as u64);
        let Some(winner) = self.winner_beside(most)? else {
            return Ok(None);
        };
        let outcome = self.population.quantities()[0];
        let mut played = 0;
        while played < most {
            played = (4 * played).max(FEWEST_GAMES).min(most);
            self.population.play_fresh(&open, played)?;
            open.retain(|&other| {
                self.fresh_score(other).is_some_and(|score| {
                    let cost = outcome.better.cost(score.mean.value)
                        - FAR_BEHIND * score.mean.se.unwrap_or(0.0);
                    outcome.least_cost(cost, played as f64)
                        <= outcome.better.cost(winner.mean.value)
                })
            });
        }
        let profile = |line: &Vec<usize>| {
            let scores = Vec::from_iter(line.iter().filter_map(|&each| self.fresh_score(each)));
            let others = scores.iter().filter(|score| score.place != winner.place);
            let losses = others.map(|score| Loss {
                values: score.values.clone(),
                gap: gap(score, &winner, self.tuning),
            });
            let sure = losses.filter(|loss| is_surely_positive(loss.gap, stretch));
            let greatest_loss = sure.max_by(|a, b| a.gap.low.total_cmp(&b.gap.low));
            let is_over = |score: &Score| score.is_surely_over_a_limit(self.tuning);
            let is_free = scores.len() == line.len() && !scores.iter().any(is_over);
            Profile {
                scores,
                greatest_loss,
                is_free,
            }
        };
        Ok(Some(lines.iter().map(profile).collect()))
    }

    /// `tried` goes with the ranking. Near copies of the winner, or of each other, would tie and teach
    /// nothing, so these are the most varied of the close settings.
    fn choose_rivals(&self, tried: &[Score]) -> Vec<usize> {
        let affordable = share_of(self.tuning, SHARE_FOR_RIVALS) / FEWEST_GAMES;
        let count = MOST_RIVALS.min(affordable as usize);
        let others = self.finding.ranking.iter().zip(tried).skip(1);
        let allowed = others.filter(|(_, score)| score.is_within_limits(self.tuning));
        let (mut pool, distant): (Vec<_>, Vec<_>) = allowed
            .map(|(ranked, _)| ranked)
            .partition(|ranked| ranked.is_close);
        pool.extend(distant.into_iter().take(count.saturating_sub(pool.len())));

        let mut taken = vec![self.winner];
        while taken.len() <= count && !pool.is_empty() {
            let novelty = |own: usize| {
                let distances = taken.iter().map(|&other| self.distance(own, other));
                distances.fold(f64::INFINITY, f64::min)
            };
            pool.sort_by(|a, b| novelty(b.setting).total_cmp(&novelty(a.setting)));
            taken.push(pool.remove(0).setting);
        }
        taken.split_off(1)
    }

    /// They share the rest of the budget. `None` if the winner fails.
    fn rivals(&mut self, chosen: Vec<usize>) -> Result<Option<Vec<Rival>>, RunError> {
        let tuning = self.tuning;
        let played = |index: &usize| self.population.candidates[*index].fresh.games();
        let left = tuning.budget.saturating_sub(self.population.spent);
        // One that has had more than its share already takes nothing from the others.
        let needs = |games: u64| {
            let lacking = chosen.iter().map(|each| games.saturating_sub(played(each)));
            lacking.sum::<u64>()
        };
        let games = first_where(0, fresh_games(tuning) + 1, |games| needs(games) > left) - 1;
        if games < FEWEST_GAMES {
            return Ok(Some(Vec::new()));
        }
        let Some(winner) = self.winner_beside(games)? else {
            return Ok(None);
        };
        self.population.play_fresh(&chosen, games)?;

        let stretch = widening_for(chosen.len());
        let mut rivals = Vec::new();
        for score in chosen.iter().filter_map(|&index| self.fresh_score(index)) {
            let gap = gap(&score, &winner, tuning);
            let standing = if score.is_surely_over_a_limit(tuning) {
                Standing::OverALimit
            } else if is_surely_positive(gap, stretch) {
                Standing::Worse
            } else if -gap.value <= stretch * (gap.high - gap.value) {
                Standing::Tied
            } else if score.is_surely_within_limits(tuning) {
                Standing::Better
            } else {
                Standing::BetterNearALimit
            };
            rivals.push(Rival {
                score,
                gap,
                least_visible_gap: stretch * gap.half_width(),
                standing,
            });
        }
        rivals.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
        Ok(Some(rivals))
    }
}

/// With its interval stretched for the number of comparisons.
fn is_surely_positive(gap: Estimate, stretch: f64) -> bool {
    gap.value > stretch * (gap.value - gap.low)
}

/// By how much `score` is worse.
fn gap(score: &Score, winner: &Score, tuning: &Tuning) -> Estimate {
    let direction = tuning.terms().outcome.better;
    let [own_sign, winners_sign] = [score, winner].map(|each| direction.sign_at(each.mean.value));
    let offset = (winners_sign - own_sign) * direction.origin();
    let offset = (1.0, Estimate::exact(offset));
    if let (Some(own), Some(winners)) = (score.blocked(), winner.blocked())
        && !score.is_exact
        && !winner.is_exact
        && score.has_enough_games
    {
        let pairs = PairedSum::of(&[(own_sign, &own), (-winners_sign, &winners)]);
        return Estimate::sum([(1.0, pairs.student()), offset]);
    }
    // Enough games that all agree would have shown any spread that the others have.
    let of = |each: &Score| match each.mean.se {
        Some(0.0) if each.has_enough_games => Estimate::exact(each.mean.value),
        _ => each.mean,
    };
    Estimate::sum([(own_sign, of(score)), (-winners_sign, of(winner)), offset])
}
