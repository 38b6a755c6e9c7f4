//! The course of a search: a survey of the whole range, rounds that settle what is in doubt, and the choice.

use std::collections::HashSet;

use super::allocation::{Allocation, Prospect};
use super::evidence::{Quantity, Setting};
use super::gaussian_process::Kernel;
use super::judging::{self, Finding};
use super::model::{self, Surface};
use super::proposals::{self, Axis, distance};
use super::{Order, Simulator, least_by};
use crate::support::rng::Stream;

const SHARE_FOR_THE_SURVEY: f64 = 0.2;
const SURVEYED_PER_AXIS: u64 = 16;
/// A list of up to so many words is surveyed in full, if the budget allows.
const MOST_SURVEYED: u64 = 256;
/// The last of them is the final.
const ROUNDS: usize = 12;
/// With the survey.
pub const MOST_ROUNDS: u64 = ROUNDS as u64 + 1;
/// A round has so many settings for each axis, and two more.
const CHOSEN_PER_AXIS: u64 = 2;
const MOST_CHOSEN: u64 = 12;
const FEWEST_GAMES: u64 = 4;
/// The allocation chooses among the settings so far, these many variations of the best, and some newcomers.
const VARIATIONS: usize = 240;
const PARENTS: usize = 6;
const NEWCOMERS: usize = 80;

/// A setting first gets so many games, and then four times as many each time, unless it is hopeless.
const FIRST_PORTION: u64 = 8;

struct Search<'s, S> {
    simulator: &'s mut S,
    kernels: Vec<Kernel>,
    settings: Vec<Setting>,
    rng: Stream,
    spent: u64,
    /// Each round has trials of its own.
    next_trial: u64,
    /// Whether the settings of the next round play the same trials. Under a limit on a rare error they do
    /// not, since the same few errors would only be seen again and again.
    shares_trials: bool,
}

/// Spends `budget` games, or fewer if the last rounds have only settled or hopeless settings. It plays only trials below
/// [`MOST_ROUNDS`] times `budget`.
/// The simulator must accept the place at the top of all axes.
pub fn search<S: Simulator>(
    simulator: &mut S,
    budget: u64,
    rng: Stream,
) -> Result<Finding, S::Error> {
    let quantities = simulator.quantities();
    let is_ordered = Vec::from_iter(simulator.axes().iter().map(Axis::is_ordered));
    let kernel = |quantity: &Quantity| Kernel::new(is_ordered.clone(), quantity.limit.is_none());
    let mut search = Search {
        shares_trials: simulator.is_paired() && quantities.len() == 1,
        kernels: quantities.iter().map(kernel).collect(),
        simulator,
        settings: Vec::new(),
        rng,
        spent: 0,
        next_trial: 0,
    };
    search.survey(budget)?;
    let most = (2 + CHOSEN_PER_AXIS * search.simulator.axes().len() as u64).min(MOST_CHOSEN);
    let mut finalists = Vec::new();
    for round in 1..=ROUNDS {
        let games = (budget - search.spent) / (ROUNDS + 1 - round) as u64;
        let count = most.min(games / FEWEST_GAMES);
        if count == 0 {
            continue;
        }
        let places = if round < ROUNDS {
            search.next_places(count as usize, games / count)
        } else {
            finalists = search.finalists(count as usize);
            let place_of = |&each: &usize| search.settings[each].place.clone();
            finalists.iter().map(place_of).collect()
        };
        search.play_round(&places, games)?;
    }
    Ok(search.judge(&finalists))
}

impl<S: Simulator> Search<'_, S> {
    fn survey(&mut self, budget: u64) -> Result<(), S::Error> {
        let axes = self.simulator.axes();
        let games = (SHARE_FOR_THE_SURVEY * budget as f64) as u64;
        let usual = (SURVEYED_PER_AXIS * axes.len() as u64).min(games / FEWEST_GAMES);
        let most = MOST_SURVEYED.min(budget / 2 / FEWEST_GAMES);
        let places = proposals::survey(axes, usual, most, &mut self.rng);
        self.play_round(&places, games.max(places.len() as u64 * FEWEST_GAMES))
    }

    /// Up to `count` of them, if each is to get `games`.
    fn next_places(&mut self, count: usize, games: u64) -> Vec<Vec<f64>> {
        let axes = self.simulator.axes();
        let scored = scored(&self.settings);
        let key = |place: &[f64]| Vec::from_iter(place.iter().map(|position| position.to_bits()));
        let mut known: HashSet<_> = self.settings.iter().map(|each| key(&each.place)).collect();
        let mut places = proposals::spread_out(axes, NEWCOMERS, &mut self.rng);
        if scored.is_empty() {
            places.retain(|place| known.insert(key(place)));
            places.truncate(count);
            return places;
        }

        let surfaces = model::surfaces(&scored, self.simulator, &mut self.kernels);
        let mut prospects = Vec::new();
        for each in &scored {
            prospects.push(Prospect::new(&each.place, !each.is_settled(), &surfaces));
        }
        prospects.sort_by(Prospect::compare);
        self.shares_trials =
            self.simulator.is_paired() && !surfaces.iter().any(|each| each.is_of_a_rate);
        for parent in prospects.iter().take(PARENTS).cycle().take(VARIATIONS) {
            places.push(proposals::variation(axes, parent.place, &mut self.rng));
        }
        let landmarks = landmarks(&self.settings, &surfaces);
        let is_ruled_out = |place: &[f64]| {
            let nearest = least_by(&landmarks, |(other, _)| distance(axes, place, other));
            nearest.is_some_and(|&(_, is_bad)| is_bad)
        };
        places.retain(|place| known.insert(key(place)) && !is_ruled_out(place));
        if landmarks.iter().any(|(_, is_bad)| !is_bad) {
            prospects.retain(|prospect| !is_ruled_out(prospect.place));
        }
        for place in &places {
            prospects.push(Prospect::new(place, true, &surfaces));
        }
        let allocation = Allocation {
            surfaces: &surfaces,
            axes,
            is_paired: self.shares_trials,
            games,
        };
        allocation.choose(prospects, count)
    }

    /// Shares `games` among `places`. What the hopeless ones leave is kept for later rounds.
    fn play_round(&mut self, places: &[Vec<f64>], games: u64) -> Result<(), S::Error> {
        // Each with the games that it has had in this round.
        let mut entrants: Vec<(usize, u64)> = Vec::new();
        for place in places {
            let Some(setting) = self.simulator.enter(place) else {
                continue;
            };
            if setting == self.settings.len() {
                self.settings.push(Setting::new(setting, place));
            }
            if !entrants.contains(&(setting, 0)) {
                entrants.push((setting, 0));
            }
        }
        let most = games / entrants.len().max(1) as u64;
        // Settings that are not paired have streams of their own anyway.
        let needs_own_trials = self.simulator.is_paired() && !self.shares_trials;
        let stride = if needs_own_trials { most } else { 0 };
        let mut goal = 0;
        loop {
            let was_the_last = goal == most;
            goal = (4 * goal).max(FIRST_PORTION).min(most);
            // One that was dropped comes back if the leader turns out to have been lucky.
            let hopeless = judging::hopeless(&scored(&self.settings), self.simulator);
            let mut orders = Vec::new();
            let mut firsts = Vec::new();
            for (seat, (setting, played)) in (0..).zip(&mut entrants) {
                let setting = *setting;
                let is_dropped = *played > 0 && hopeless.contains(&setting);
                if *played < goal && !is_dropped && !self.settings[setting].is_settled() {
                    let first = self.next_trial + seat * stride;
                    firsts.push(first);
                    let trials = first + *played..first + goal;
                    orders.push(Order { setting, trials });
                    *played = goal;
                }
            }
            if orders.is_empty() && was_the_last {
                break;
            }
            let answers = self.simulator.play(&orders)?;
            for ((order, first), played) in orders.iter().zip(firsts).zip(answers) {
                self.spent += played.games;
                self.settings[order.setting].record(first, played.samples);
            }
        }
        self.next_trial += most + stride * entrants.len().saturating_sub(1) as u64;
        Ok(())
    }

    /// The best so far, and the one with the most games. New games test the model, which may be wrong.
    fn finalists(&mut self, count: usize) -> Vec<usize> {
        let mut open = Vec::from_iter(self.judge(&[]).ranking.iter().map(|ranked| ranked.setting));
        open.retain(|&each| !self.settings[each].is_settled());
        let games = |place: &usize| self.settings[open[*place]].games();
        if let Some(veteran) = (0..open.len()).max_by(|a, b| games(a).total_cmp(&games(b))) {
            open[..=veteran].rotate_right(1);
        }
        open.truncate(count);
        open
    }

    fn judge(&mut self, finalists: &[usize]) -> Finding {
        let scored = scored(&self.settings);
        if scored.is_empty() {
            return Finding::default();
        }
        let surfaces = model::surfaces(&scored, self.simulator, &mut self.kernels);
        judging::rank(&scored, &surfaces, finalists)
    }
}

fn scored(settings: &[Setting]) -> Vec<&Setting> {
    settings.iter().filter(|each| each.is_scored()).collect()
}

/// The places that have been tried, and whether each fails or lies beyond a cliff. Such a setting most
/// likely stands for a whole region.
fn landmarks<'s>(settings: &'s [Setting], surfaces: &[Surface]) -> Vec<(&'s [f64], bool)> {
    let failed = settings.iter().filter(|each| each.has_failed);
    let mut landmarks = Vec::from_iter(failed.map(|each| (&each.place[..], true)));
    for (own, setting) in scored(settings).into_iter().enumerate() {
        let is_bad = surfaces.iter().any(|each| each.is_beyond_a_cliff(own));
        landmarks.push((&setting.place, is_bad));
    }
    landmarks
}
