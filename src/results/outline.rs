//! All of an experiment but its cells.

use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::figure::FigureRequest;
use super::text_file::TextFile;
use crate::content::Language;
use crate::game::{BY_MOVE, Terms};
use crate::support::json::LargeCount;
use crate::support::words::words;

words! {
    /// A kind of standard figure or table.
    pub enum Topic {
        Leaderboard = "leaderboard",
        Accuracy = "accuracy",
        Means = "means",
        Wins = "wins",
        Ranking = "ranking",
        Sweeps = "sweeps",
        Split = "split",
        Distribution = "distribution",
        Frontier = "frontier",
        Measures = "measures",
        Time = "time",
        Results = "results",
        WorstGames = "worst-games",
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outline {
    pub title: String,
    pub description: String,
    /// The experiment file's text.
    pub source: String,
    pub overrides: Overrides,
    pub check: CheckSettings,
    pub report: ReportSettings,
    pub studies: Vec<Study>,
    pub claims: Vec<Claim>,
    pub figures: Vec<FigureRequest>,
    /// The names of the Python functions that played, without which `source` cannot be run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<String>,
}

/// What the command line replaced.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Overrides {
    pub seed: Option<LargeCount>,
    pub trials: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Study {
    pub id: String,
    pub game: String,
    pub title: String,
    pub description: String,
    pub extras: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<String>,
    /// Whether all its strategies meet the same games.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub paired: bool,
    /// The label that differences are taken against, as the file spells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub versus: Option<String>,
    /// Whether some of its strategies come from `files`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tournament: bool,
    /// Whether each of its strategies plays every other.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub round_robin: bool,
    /// The label of the strategy that all its cells play against, if it names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    /// All that its part of the report is to have. Without it, the report chooses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show: Option<Vec<Topic>>,
    /// The share of wrong answers that its rankings put up with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_errors: Option<f64>,
    /// Format 1 lacks those of a built-in game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    /// Whether `terms` are those of a built-in game.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub built_in: bool,
}

impl Study {
    pub fn has_a_built_in_game(&self) -> bool {
        self.built_in || self.terms.is_none()
    }

    pub fn is_by_move(&self) -> bool {
        self.extras.iter().any(|extra| extra == BY_MOVE)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct CheckSettings {
    /// The chance of any false alarm in a whole run.
    pub alpha: f64,
    /// A worsening that is tolerated, as a share of the mean.
    pub margin: f64,
    /// A worsening that must be caught, as a share of the mean.
    pub detect: Option<f64>,
    /// Whether a cell ends as soon as its verdict is sure.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stop_early: bool,
}

impl Default for CheckSettings {
    fn default() -> Self {
        Self {
            alpha: 0.01,
            margin: 0.0,
            detect: None,
            stop_early: false,
        }
    }
}

impl CheckSettings {
    pub(super) fn is_sound(&self) -> bool {
        self.alpha > 0.0 && self.alpha < 1.0 && self.margin >= 0.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct ReportSettings {
    pub interactive: bool,
    /// Its code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub article: Option<TextFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub template: Option<TextFile>,
}

impl ReportSettings {
    pub fn files(&self) -> impl Iterator<Item = &TextFile> {
        self.article.iter().chain(&self.template)
    }

    /// English also in place of one that only a later version has.
    pub fn language(&self) -> &'static Language {
        let chosen = self.language.as_deref().and_then(Language::with_code);
        chosen.unwrap_or_else(Language::english)
    }
}

impl Default for ReportSettings {
    fn default() -> Self {
        Self {
            interactive: true,
            language: None,
            article: None,
            template: None,
        }
    }
}
