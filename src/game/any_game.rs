//! A game as the rest of the program sees it.

use std::sync::Arc;

use super::about::{About, Cap, Listing, Widget};
use super::choice::PlayerChoice;
use super::matchup::Matchup;
use super::params::Settings;
use super::program::Program;
#[cfg(test)]
use super::rules::SampleStudy;
use super::setup::{NamedSetup, Request, Setup};
use super::solver::Solver;
use crate::content::{Exhibit, Language};
use crate::support::input::InputError;

/// The methods that take a [`Setup`] are also given stored ones that this build cannot play.
pub trait AnyGame: Send + Sync {
    fn about(&self) -> &About;

    /// Without external programs.
    fn strategies(&self) -> Vec<&Listing>;

    /// If the game is one.
    fn program(&self) -> Option<&Arc<Program>> {
        None
    }

    /// Refuses what cannot be played. Planning asks this for every cell, so it must be quick.
    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError>;

    /// The matchup that this build would plan for a stored setup, if it has that strategy and
    /// understands all its values.
    fn matchup_of(&self, stored: &Setup) -> Option<Arc<dyn Matchup>> {
        let about = self.about();
        let strategies = self.strategies();
        let listing = strategies
            .iter()
            .find(|listing| listing.name == stored.strategy)?;
        let is_known = |key: &String| {
            about
                .params
                .iter()
                .chain(&listing.params)
                .any(|param| param.name == key)
        };
        if !stored.params.0.keys().all(is_known) || !(1..=about.max_n).contains(&stored.n) {
            return None;
        }
        let own_settings = Settings::from_stored(&listing.params, &stored.params, &stored.lists)?;
        let request = Request {
            n: stored.n,
            game_settings: &Settings::from_stored(&about.params, &stored.params, &stored.lists)?,
            player: PlayerChoice::Native {
                name: listing.name,
                settings: own_settings,
            },
            lists: &stored.lists,
        };
        self.matchup(&request).ok()
    }

    /// Where the game has an [`Extent`](super::Extent).
    fn extent_of(&self, _setup: &Setup) -> Option<f64> {
        None
    }

    fn cap(&self, _setup: &Setup) -> Option<Cap> {
        None
    }

    /// For each of these shares of errors, a mean that no strategy beats without erring more often.
    fn best_means_at(&self, _setup: &Setup, _errors: &[f64]) -> Option<Vec<f64>> {
        None
    }

    /// Adds to the figure of these setups' mean outcomes what the game knows, such as a bound.
    fn refine_means(&self, _figure: &mut Exhibit, _setups: &[NamedSetup], _language: &Language) {}

    /// Refuses extras that these setups cannot give.
    fn check_extras(&self, _extras: &[String], _setups: &[NamedSetup]) -> Result<(), InputError> {
        Ok(())
    }

    /// The figures and tables named in `extras`, and any that the setups call for.
    fn exhibits(
        &self,
        _extras: &[String],
        _setups: &[NamedSetup],
        _language: &Language,
    ) -> Vec<Exhibit> {
        Vec::new()
    }

    fn widget(&self, _language: &Language) -> Option<Widget> {
        None
    }

    fn solver(&self) -> Option<&dyn Solver> {
        None
    }

    #[cfg(test)]
    fn sample_studies(&self) -> &[SampleStudy] {
        &[]
    }
}
