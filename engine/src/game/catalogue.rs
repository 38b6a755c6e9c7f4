//! A built-in game's rules together with its strategies, be they built in, added in Rust, or programs.

use std::sync::Arc;

use super::about::{About, Listing, Opponent};
use super::any_game::AnyGame;
use super::matchup::{Attribute, Matchup, Play, Split};
use super::moves::ExactMove;
use super::params::Param;
use super::player::{Entry, ExactMeasure, Player};
use super::program::ProgramReferee;
use super::properties::{Properties, SlowWork};
use super::rival;
use super::rules::{ForOne, ForTwo, Rules};
use super::setup::{PlayerChoice, Request, Setup};
use super::terms::{Direction, Kind, Noun, Variable};
use crate::stats::Distribution;
use crate::support::input::InputError;

pub struct Catalogue<R, S = Box<dyn Player<R>>> {
    about: Arc<About>,
    entries: Vec<Entry<R, S>>,
    /// Is given the player's strategy, and that of any opponent. An external program is `None`.
    seat: fn(Option<S>, Option<S>) -> Players<R>,
}

type NewReferee<R> = dyn Fn(&R) -> Box<dyn ProgramReferee> + Send + Sync;

enum Players<R> {
    Native(Box<dyn Player<R>>),
    WithPrograms(Box<NewReferee<R>>),
}

impl<R: ForOne> Catalogue<R> {
    pub fn for_one() -> Self {
        Self {
            about: Arc::new(R::about()),
            entries: R::strategies(),
            seat: |player, _| match player {
                Some(player) => Players::Native(player),
                None => Players::WithPrograms(Box::new(|rules| Box::new(rules.referee()))),
            },
        }
    }
}

impl<R: ForTwo> Catalogue<R, R::Strategy> {
    pub fn for_two() -> Self {
        let mut about = R::about();
        let help = "Who sits opposite. \"each\" plays every strategy against every other.";
        let key = rival::KEY;
        let param = Param::strategy(key, R::DEFAULT_OPPONENT, help);
        about.params.insert(0, param);
        let noun = Noun::new("opponent", "opponents");
        about.opponent = Some(Opponent { key, noun });
        about.terms.kind = Kind::TwoPlayer;
        about.terms.outcome.better = Direction::Higher;
        about.terms.conditions.insert(0, key.into());
        Self {
            about: Arc::new(about),
            entries: R::strategies(),
            seat: |player, opponent| match [player, opponent] {
                [Some(player), Some(opponent)] => Players::Native(R::pairing([player, opponent])),
                seats => Players::WithPrograms(Box::new(move |rules| rules.referee(seats.clone()))),
            },
        }
    }
}

impl<R, S> Clone for Catalogue<R, S> {
    fn clone(&self) -> Self {
        Self {
            about: Arc::clone(&self.about),
            entries: self.entries.clone(),
            seat: self.seat,
        }
    }
}

impl<R, S> Catalogue<R, S> {
    /// Adds a user's strategy, in place of any other of that name.
    pub fn add(&mut self, mut added: Entry<R, S>) {
        added.listing.is_built_in = false;
        self.entries
            .retain(|entry| !entry.listing.is_namesake_of(&added.listing));
        self.entries.push(added);
    }

    /// `None` for an external program.
    fn strategy(&self, choice: &PlayerChoice, rules: &R) -> Result<Option<S>, InputError> {
        let PlayerChoice::Native { name, settings } = choice else {
            return Ok(None);
        };
        let mut entries = self.entries.iter();
        let entry = entries.find(|entry| entry.listing.name == *name);
        (entry.expect("a choice is made from the listings").build)(rules, settings).map(Some)
    }
}

/// `None` if this build does not understand the stored values.
pub fn rules_of<R: Rules>(about: &About, stored: &Setup) -> Option<R> {
    R::new(stored.n, &stored.game_settings(about)?).ok()
}

impl<R: Rules, S: 'static> AnyGame for Catalogue<R, S> {
    fn about(&self) -> &About {
        &self.about
    }

    fn strategies(&self) -> Vec<&Listing> {
        self.entries.iter().map(|entry| &entry.listing).collect()
    }

    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError> {
        let rules = R::new(request.n, request.game_settings)?;
        let mut opponent = None;
        if self.about.terms.is_for_two() {
            opponent = self.strategy(&rival::choice(request, &self.strategies())?, &rules)?;
        }
        let players = (self.seat)(self.strategy(&request.player, &rules)?, opponent);
        let mut setup = request.stored(self.about.name);
        for (key, value) in rules.properties().filled_in {
            setup.params.set(key, value);
        }
        let is_deterministic = match &players {
            Players::Native(player) => player.is_deterministic(),
            // In a game for two, one program's declaration says nothing of the other seat.
            Players::WithPrograms(_) => {
                request.player.is_declared_deterministic() && !self.about.terms.is_for_two()
            }
        };
        Ok(Arc::new(BuiltInMatchup {
            rules,
            players,
            setup,
            is_deterministic,
        }))
    }

    fn properties_of(&self, stored: &Setup) -> Option<Properties> {
        Some(rules_of::<R>(&self.about, stored)?.properties())
    }
}

struct BuiltInMatchup<R> {
    rules: R,
    players: Players<R>,
    setup: Setup,
    is_deterministic: bool,
}

impl<R> BuiltInMatchup<R> {
    fn native(&self) -> Option<&dyn Player<R>> {
        match &self.players {
            Players::Native(player) => Some(player.as_ref()),
            Players::WithPrograms(_) => None,
        }
    }

    fn what_is_known(&self, variable: Variable) -> Option<ExactMeasure> {
        Some(match variable {
            Variable::Outcome => ExactMeasure::EqualsOutcome,
            Variable::Measure(measure) => self.native()?.exact_measure(&self.rules, measure),
        })
    }
}

impl<R: Rules> Matchup for BuiltInMatchup<R> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn prepare(&self) -> Play {
        match &self.players {
            Players::Native(player) => Play::Native(player.simulation(&self.rules)),
            Players::WithPrograms(referee) => Play::WithPrograms(referee(&self.rules)),
        }
    }

    fn prepare_stand_in(&self) -> Play {
        let rules = self.rules.stand_in();
        match &self.players {
            Players::Native(player) => Play::Native(player.stand_in(&rules)),
            Players::WithPrograms(referee) => Play::WithPrograms(referee(&rules)),
        }
    }

    fn properties(&self) -> Properties {
        self.rules.properties()
    }

    fn has_deterministic_player(&self) -> bool {
        self.is_deterministic
    }

    fn exact_mean(&self, variable: Variable) -> Option<f64> {
        match self.what_is_known(variable)? {
            ExactMeasure::Unknown => None,
            ExactMeasure::AlwaysZero => Some(0.0),
            ExactMeasure::EqualsOutcome => self.native()?.exact_mean(&self.rules),
            ExactMeasure::Mean(mean) => Some(mean),
        }
    }

    fn exact_distribution(&self, variable: Variable) -> Option<Distribution> {
        match self.what_is_known(variable)? {
            ExactMeasure::Unknown | ExactMeasure::Mean(_) => None,
            ExactMeasure::AlwaysZero => Some(Distribution::certain(0)),
            ExactMeasure::EqualsOutcome => self.native()?.exact_distribution(&self.rules),
        }
    }

    fn exact_moves(&self, moves: usize) -> Option<Vec<ExactMove>> {
        self.native()?.exact_moves(&self.rules, moves)
    }

    fn slow_work(&self) -> Option<SlowWork> {
        self.native()?.slow_work(&self.rules)
    }

    fn split(&self) -> Option<Split> {
        self.native()?.split(&self.rules)
    }

    fn attributes(&self) -> Vec<Attribute> {
        let of_both = |players: &dyn Player<R>| players.attributes(&self.rules);
        self.native().map(of_both).unwrap_or_default()
    }
}
