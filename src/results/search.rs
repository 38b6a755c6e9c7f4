//! What a search for the best setting has found, as far as figures and tables show it.

use serde::{Deserialize, Serialize};

use crate::game::params::Params;
use crate::game::{Measure, Terms};
use crate::stats::Estimate;
use crate::support::json;

/// One `[[tune]]` table at one n.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    pub id: String,
    pub title: String,
    pub label: String,
    #[serde(with = "json::large_count")]
    pub n: u64,
    pub terms: Terms,
    pub paired: bool,
    pub runs_programs: bool,
    pub limits: Vec<Limit>,
    pub parameters: Vec<SearchedParameter>,
    /// From fresh games, as are the rivals and the profiles.
    pub winner: Setting,
    pub rivals: Vec<RunnerUp>,
    /// For each parameter: the winner with that one turned from end to end.
    pub profiles: Vec<Vec<Setting>>,
    /// From the games of the search, in the order of its ranking.
    pub tried: Vec<Setting>,
}

/// A measure's mean may not exceed `most`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Limit {
    pub measure: String,
    pub most: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchedParameter {
    pub name: String,
    /// `None` for a list of values.
    pub line: Option<NumberLine>,
}

/// How a parameter is drawn, if it is drawn as a number.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NumberLine {
    pub name: String,
    pub is_logarithmic: bool,
    pub is_whole: bool,
}

/// The values of the parameters, and how they did in some games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Setting {
    pub values: Params,
    /// Where each parameter's value lies on its number line.
    pub numbers: Vec<Option<f64>>,
    pub games: u64,
    /// A lower bound, if games were cut off.
    pub mean: Estimate,
    /// By name.
    pub measures: Vec<(String, Estimate)>,
    pub is_exact: bool,
    /// Whether it surely is.
    pub is_over_a_limit: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunnerUp {
    pub setting: Setting,
    /// By how much it is worse than the winner.
    pub gap: Estimate,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Better,
    /// But it may owe that to breaking a limit.
    BetterNearALimit,
    /// The games do not tell it from the winner.
    Tied,
    Worse,
    OverALimit,
}

impl Search {
    pub fn heading(&self) -> &str {
        if self.title.is_empty() {
            &self.id
        } else {
            &self.title
        }
    }

    pub fn limited_measures(&self) -> impl Iterator<Item = (&Measure, &Limit)> {
        let measures = self.terms.measures.iter();
        measures.filter_map(|measure| {
            let mut limits = self.limits.iter();
            Some((measure, limits.find(|limit| limit.measure == measure.name)?))
        })
    }
}

impl Setting {
    pub fn measure(&self, name: &str) -> Option<Estimate> {
        let found = self.measures.iter().find(|(known, _)| known == name);
        found.map(|&(_, mean)| mean)
    }

    /// Of the parameter at that place.
    pub fn number(&self, parameter: usize) -> Option<f64> {
        *self.numbers.get(parameter)?
    }
}
