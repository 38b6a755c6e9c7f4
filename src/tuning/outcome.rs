//! What a search has found.

use super::population::{Candidate, values};
use crate::experiment::Tuning;
use crate::game::params::Params;
use crate::game::{Measure, Tally};
use crate::results::{RunnerUp, Search, Setting, Standing};
use crate::run::Failed;
use crate::stats::{BlockedMean, Blocks, Estimate, Histogram, Limit, Sample};

pub struct Outcome {
    /// Those of the budget that were spent. The winner's fresh games come on top.
    pub games: u64,
    /// From fresh games, as are the rivals and the profiles.
    pub winner: Score,
    pub exact_mean: Option<f64>,
    pub rivals: Vec<Rival>,
    /// One for each hyperparameter.
    pub profiles: Vec<Profile>,
    /// From the games of the search, in the order of its ranking.
    pub tried: Vec<Score>,
    /// The settings that were counted as infeasible, in the order in which they were tried.
    pub failures: Vec<Failure>,
}

pub struct Failure {
    pub values: Params,
    pub failed: Failed,
}

/// How much a setting's games vary, by those of its neighbours too.
#[derive(Clone, Copy)]
pub struct Spread {
    pub sd: f64,
    /// Fewer games may lack the rare ones that carry it.
    pub games_to_show_it: f64,
}

/// A setting, and how it did in some games.
#[derive(Clone)]
pub struct Score {
    pub place: Vec<f64>,
    pub values: Params,
    pub games: u64,
    pub unfinished: u64,
    /// Whether those make its means lower bounds.
    pub is_bound: bool,
    /// Whether its `mean` is the true one.
    pub is_exact: bool,
    /// Of the games as capped, as the search compares them.
    pub mean: Estimate,
    /// In the order of the game's measures.
    pub measures: Vec<(String, Estimate)>,
    /// Whether its games are enough to show their spread.
    pub(super) has_enough_games: bool,
    /// Of fresh games that are paired.
    pub(super) blocks: Option<Blocks>,
}

pub struct Rival {
    pub score: Score,
    /// By how much it is worse than the winner.
    pub gap: Estimate,
    /// A smaller one is a tie.
    pub least_visible_gap: f64,
    pub standing: Standing,
}

/// The winner with one hyperparameter turned from end to end.
pub struct Profile {
    /// The winner itself is among them.
    pub scores: Vec<Score>,
    /// `None` if no other value is surely worse.
    pub greatest_loss: Option<Loss>,
    /// Whether no value has failed, or surely broken a limit.
    pub is_free: bool,
}

pub struct Loss {
    pub values: Params,
    /// By how much that setting is worse than the winner.
    pub gap: Estimate,
}

impl Outcome {
    pub fn stored(&self, tuning: &Tuning) -> Search {
        let all =
            |scores: &[Score]| Vec::from_iter(scores.iter().map(|score| score.stored(tuning)));
        let runner_up = |rival: &Rival| RunnerUp {
            setting: rival.score.stored(tuning),
            gap: rival.gap,
            standing: rival.standing,
        };
        let profiles = self.profiles.iter();
        Search {
            rivals: self.rivals.iter().map(runner_up).collect(),
            profiles: profiles.map(|profile| all(&profile.scores)).collect(),
            tried: all(&self.tried),
            ..tuning.stored(self.winner.stored(tuning))
        }
    }

    /// Their names.
    pub fn hyperparameters_on_a_bound<'t>(&self, tuning: &'t Tuning) -> Vec<&'t str> {
        let positions = tuning.hyperparameters.iter().zip(&self.winner.place);
        let on_a_bound = positions.filter(|&(each, &position)| each.is_on_a_bound(position));
        on_a_bound.map(|(each, _)| each.name.as_str()).collect()
    }
}

impl Score {
    pub(super) fn new(own: &Candidate, tally: &Tally, spread: Spread, tuning: &Tuning) -> Self {
        let terms = tuning.terms();
        let mut measures = Vec::new();
        for measure in &terms.measures {
            let name = Some(measure.name.as_str());
            let exact = own.exact_mean(name, tally).map(Estimate::exact);
            let mean = exact.unwrap_or_else(|| mean_of_a_measure(values(tally, name), measure));
            measures.push((measure.name.clone(), mean));
        }
        let exact = own.exact_mean(None, tally).map(Estimate::exact);
        Self {
            place: own.place.clone(),
            values: own.cell.swept.clone(),
            games: tally.games(),
            unfinished: tally.unfinished,
            is_bound: tally.unfinished > 0 && !terms.is_for_two(),
            is_exact: exact.is_some(),
            mean: exact.unwrap_or_else(|| spread.mean(&tally.histogram, &terms.outcome)),
            measures,
            has_enough_games: tally.games() as f64 >= spread.games_to_show_it,
            blocks: None,
        }
    }

    fn stored(&self, tuning: &Tuning) -> Setting {
        let of_measure = |measure: &Measure| {
            let mut mean = self.measure(&measure.name);
            if !measure.is_error {
                mean = self.bounded(mean);
            }
            (measure.name.clone(), mean)
        };
        Setting {
            values: self.values.clone(),
            numbers: tuning.numbers_at(&self.place),
            games: self.games,
            mean: self.bounded(self.mean),
            measures: tuning.terms().measures.iter().map(of_measure).collect(),
            is_exact: self.is_exact,
            is_over_a_limit: self.is_surely_over_a_limit(tuning),
        }
    }

    pub(super) fn blocked(&self) -> Option<BlockedMean<'_>> {
        Some(BlockedMean {
            mean: self.mean.value,
            count: self.games,
            seeds: vec![(self.blocks.as_ref()?, self.games)],
        })
    }

    /// Of the games without their cap.
    pub fn bounded(&self, mean: Estimate) -> Estimate {
        if self.is_bound {
            mean.as_lower_bound()
        } else {
            mean
        }
    }

    pub fn measure(&self, name: &str) -> Estimate {
        let found = self.measures.iter().find(|(known, _)| known == name);
        found.expect("a tuning records all measures").1
    }

    /// `None` if it only seems to, since some of its games were cut off.
    pub fn keeps_limits(&self, tuning: &Tuning) -> Option<bool> {
        let only_on_errors = tuning.limits.iter().all(|limit| tuning.is_on_errors(limit));
        let is_within = self.is_within_limits(tuning);
        let is_open = is_within && self.unfinished > 0 && !only_on_errors;
        (!is_open).then_some(is_within)
    }

    pub fn is_surely_over_a_limit(&self, tuning: &Tuning) -> bool {
        let mut limits = tuning.limits.iter();
        limits.any(|limit| self.measure(&limit.measure).low > limit.most)
    }

    pub fn is_surely_within_limits(&self, tuning: &Tuning) -> bool {
        let mut limits = tuning.limits.iter();
        limits.all(|limit| self.measure(&limit.measure).high <= limit.most)
    }

    /// By its means, whatever their intervals.
    pub fn is_within_limits(&self, tuning: &Tuning) -> bool {
        let mut limits = tuning.limits.iter();
        limits.all(|limit| self.measure(&limit.measure).value <= limit.most)
    }
}

impl Spread {
    /// A few games that vary less than their neighbours do have most likely been lucky.
    pub(super) fn mean(self, histogram: &Histogram, outcome: &Measure) -> Estimate {
        let moments = histogram.moments();
        if moments.count < self.games_to_show_it && moments.sample_sd().unwrap_or(0.0) < self.sd {
            let se = self.sd / moments.count.sqrt();
            Estimate::student(moments.mean, se, self.games_to_show_it)
        } else {
            mean(histogram, outcome)
        }
    }
}

fn mean_of_a_measure(histogram: &Histogram, measure: &Measure) -> Estimate {
    let [noes, yeses] = [0, 1].map(|value| histogram.count_within(value, value));
    let is_a_share = histogram.is_whole() && noes + yeses == histogram.total();
    if measure.is_error || is_a_share {
        Estimate::share(yeses, histogram.total())
    } else {
        mean(histogram, measure)
    }
}

/// Games that happen to agree must not pass for an exact value.
fn mean(histogram: &Histogram, measure: &Measure) -> Estimate {
    if !histogram.is_constant() {
        return histogram.moments().mean_estimate();
    }
    let sample = Sample {
        lower: measure.least.map_or(Limit::NO_LOWER, Limit::at),
        upper: measure.most.map_or(Limit::NO_UPPER, Limit::at),
        ..Sample::unbounded(histogram)
    };
    Estimate {
        se: Some(0.0),
        ..sample.mean()
    }
}
