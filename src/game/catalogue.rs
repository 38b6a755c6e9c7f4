//! A game's rules together with its strategies, whether built in, added in Rust, or programs.

use std::sync::Arc;

use serde_json::json;

use super::about::{About, Cap, Listing, Widget};
use super::any_game::AnyGame;
use super::choice::PlayerChoice;
use super::matchup::Matchup;
use super::params::{Params, Settings};
use super::program::Opening;
use super::program_play::ProgramPlayer;
use super::rival;
#[cfg(test)]
use super::rules::SampleStudy;
use super::rules::{Entry, Played, Player, Rules};
use super::setup::{NamedSetup, Request, Setup};
use super::simulation::Simulation;
use super::solver::Solver;
use super::typed_matchup::TypedMatchup;
use crate::content::{Exhibit, Language};
use crate::stats::Resolution;
use crate::support::input::InputError;
use crate::support::words::Words;

#[derive(Clone)]
pub struct Catalogue<R> {
    about: Arc<About>,
    entries: Vec<Entry<R>>,
}

impl<R: Rules> Catalogue<R> {
    pub fn new() -> Self {
        let about = About {
            name: R::NAME,
            summary: R::SUMMARY,
            terms: R::terms(),
            max_n: R::MAX_N,
            params: R::params(),
            opponent: R::opponent(),
            extent: R::extent(),
            extras: R::Extra::all_words(),
            plays_programs: true,
            is_built_in: true,
        };
        Self {
            about: Arc::new(about),
            entries: R::built_in_strategies(),
        }
    }

    /// Adds a user's strategy, in place of any other of that name.
    pub fn add(&mut self, mut added: Entry<R>) {
        added.listing.is_built_in = false;
        self.entries
            .retain(|entry| !entry.listing.is_namesake_of(&added.listing));
        self.entries.push(added);
    }

    /// Adds a user's strategy for a game for one.
    pub fn register(
        &mut self,
        listing: Listing,
        simulation: impl Fn(&R, &Params) -> Box<dyn Simulation> + Send + Sync + 'static,
    ) {
        let simulation: Arc<NewSimulation<R>> = Arc::new(simulation);
        self.add(Entry::new(listing, move |_, settings| {
            Ok(AddedPlayer {
                simulation: Arc::clone(&simulation),
                params: settings.stored(),
            })
        }));
    }

    fn player(
        &self,
        choice: &PlayerChoice,
        rules: &R,
        request: &Request,
    ) -> Result<Box<dyn Player<R>>, InputError> {
        match choice {
            PlayerChoice::Native { name, settings } => {
                let entry = self
                    .entries
                    .iter()
                    .find(|entry| entry.listing.name == *name);
                (entry
                    .expect("a choice is made from the listings")
                    .new_player)(rules, settings)
            }
            PlayerChoice::Program { program, params } => {
                let (n, params, lists) = (request.n, params.clone(), request.lists.clone());
                let told = rules.told();
                let opening = move || Opening {
                    game: R::NAME,
                    strategy: None,
                    n,
                    told: told.clone(),
                    params: json!(lists.params_in_full(&params)),
                    resolution: Resolution::default(),
                };
                Ok(Box::new(ProgramPlayer::new(program, opening)))
            }
            PlayerChoice::Named { .. } => unreachable!("only a game that is a program has these"),
        }
    }

    /// `None` in a game for one.
    fn opponent(&self, request: &Request) -> Result<Option<PlayerChoice>, InputError> {
        if !self.about.is_for_two() {
            return Ok(None);
        }
        let setting = request.game_settings.get(rival::KEY);
        match rival::choice(setting, &self.strategies(), request.lists) {
            None => Err(InputError::in_key(
                rival::KEY,
                "this build does not have that opponent",
                "`guesslab list` shows its strategies",
            )),
            known => Ok(known),
        }
    }

    fn rules_of(&self, stored: &Setup) -> Option<R> {
        if !(1..=R::MAX_N).contains(&stored.n) {
            return None;
        }
        let settings = Settings::from_stored(&self.about.params, &stored.params, &stored.lists)?;
        R::new(stored.n, &settings).ok()
    }

    fn played<'a>(&self, setups: &[NamedSetup<'a>]) -> Vec<Played<'a, R>> {
        let mut cells = Vec::new();
        for &NamedSetup { setup, label, seed } in setups {
            if let Some(rules) = self.rules_of(setup) {
                cells.push(Played {
                    rules,
                    strategy: &setup.strategy,
                    setup,
                    label,
                    seed,
                });
            }
        }
        cells
    }
}

impl<R: Rules> AnyGame for Catalogue<R> {
    fn about(&self) -> &About {
        &self.about
    }

    fn strategies(&self) -> Vec<&Listing> {
        self.entries.iter().map(|entry| &entry.listing).collect()
    }

    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError> {
        let mut rules = R::new(request.n, request.game_settings)?;
        let opponent = self.opponent(request)?;
        if let Some(choice) = &opponent {
            self.player(choice, &rules, request)?
                .sit_opposite(&mut rules);
        }
        let player = self.player(&request.player, &rules, request)?;
        let mut setup = request.stored(R::NAME);
        rules.fill_in(&mut setup.params);
        let mut programs = Vec::new();
        for choice in [&request.player].into_iter().chain(&opponent) {
            if let PlayerChoice::Program { program, .. } = choice {
                programs.push(Arc::clone(program));
            }
        }
        Ok(Arc::new(TypedMatchup {
            rules,
            player,
            setup,
            programs,
        }))
    }

    fn extent_of(&self, setup: &Setup) -> Option<f64> {
        self.rules_of(setup)?.own_extent()
    }

    fn cap(&self, setup: &Setup) -> Option<Cap> {
        self.rules_of(setup)?.cap()
    }

    fn best_means_at(&self, setup: &Setup, errors: &[f64]) -> Option<Vec<f64>> {
        self.rules_of(setup)?.best_means_at(errors)
    }

    fn refine_means(&self, figure: &mut Exhibit, setups: &[NamedSetup], language: &Language) {
        R::refine_means(figure, &self.played(setups), language);
    }

    fn check_extras(&self, extras: &[String], setups: &[NamedSetup]) -> Result<(), InputError> {
        R::check_extras(&known_extras::<R>(extras), &self.played(setups))
    }

    fn exhibits(
        &self,
        extras: &[String],
        setups: &[NamedSetup],
        language: &Language,
    ) -> Vec<Exhibit> {
        R::exhibits(&known_extras::<R>(extras), &self.played(setups), language)
    }

    fn widget(&self, language: &Language) -> Option<Widget> {
        R::widget(language)
    }

    fn solver(&self) -> Option<&dyn Solver> {
        R::solver()
    }

    #[cfg(test)]
    fn sample_studies(&self) -> &[SampleStudy] {
        R::SAMPLE_STUDIES
    }
}

fn known_extras<R: Rules>(words: &[String]) -> Vec<R::Extra> {
    let extras = words.iter().filter_map(|word| R::Extra::from_word(word));
    extras.collect()
}

type NewSimulation<R> = dyn Fn(&R, &Params) -> Box<dyn Simulation> + Send + Sync;

/// A user's strategy in Rust. Nothing is known of it but how to play it.
struct AddedPlayer<R> {
    simulation: Arc<NewSimulation<R>>,
    params: Params,
}

impl<R: Rules> Player<R> for AddedPlayer<R> {
    fn simulation(&self, rules: &R) -> Box<dyn Simulation> {
        (self.simulation)(rules, &self.params)
    }
}
