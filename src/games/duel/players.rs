//! The strategies in the catalogue, how two of them are played, and what is known of them.

use std::sync::Arc;

use super::contestant::Contestant;
use super::exact::MAX_EXACT_PAIRS;
use super::model::Model;
use super::outcomes;
use super::quick::{self, QuickDuel};
use super::referee::DuelReferee;
use super::rules::{Duel, Starts};
use super::strategy::Strategy;
use super::tactic::Tactic;
use crate::game::params::Params;
use crate::game::{Attribute, Entry, Listing, Player, Side, Simulation};
use crate::games::memory::retention::Retention;
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::words::Words;

pub fn built_in() -> Vec<Entry<Duel>> {
    let blind = Listing::new("blind", "Turns two cards at random.", []);
    vec![
        entry(
            Tactic::Greedy,
            "Always turns a second unknown card, as in solitaire.",
        ),
        entry(
            Tactic::Optimal,
            "Holds back or passes where that gives the greatest expected lead.",
        ),
        entry(
            Tactic::ToWin,
            "Plays for the best chance to win, with a draw counting half.",
        ),
        Entry::new(blind, |_, _| Ok(Contestant::Model(Model::BLIND))),
    ]
}

fn entry(tactic: Tactic, summary: &'static str) -> Entry<Duel> {
    let listing = Listing::new(tactic.word(), summary, Retention::params());
    Entry::new(listing, move |rules: &Duel, settings| {
        if tactic == Tactic::ToWin && rules.pairs > MAX_EXACT_PAIRS {
            return Err(InputError::in_key(
                "n",
                format!(
                    "n = {} is past the limit of {MAX_EXACT_PAIRS} pairs for `to-win`",
                    rules.pairs
                ),
                "it works out every position with every lead; choose a smaller `n`, or `optimal`",
            ));
        }
        let retention = Retention::read(settings);
        Ok(Contestant::Model(Model { tactic, retention }))
    })
}

pub fn entry_of_a_user<S: Strategy>(
    listing: Listing,
    build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
) -> Entry<Duel> {
    let build = Arc::new(build);
    Entry::new(listing, move |rules: &Duel, settings| {
        let (build, pairs, params) = (Arc::clone(&build), rules.pairs, settings.stored());
        Ok(Contestant::Added(Arc::new(move || {
            Box::new(build(pairs, &params))
        })))
    })
}

/// `None` unless both sides are built in.
fn models(player: &Contestant, rules: &Duel) -> Option<[Model; 2]> {
    Some([player.model()?, rules.opponent.model()?])
}

impl Player<Duel> for Contestant {
    fn simulation(&self, rules: &Duel) -> Box<dyn Simulation> {
        if let Some(models) = models(self, rules)
            && rules.pairs <= quick::MAX_PAIRS
        {
            return Box::new(QuickDuel::new(rules, models));
        }
        let referee = DuelReferee::new(rules, self.in_rust(rules.pairs));
        match (self.program(), rules.opponent.program()) {
            (Some(player), opponent) => player.beside(Side::Player, opponent, referee),
            (None, Some(opponent)) => opponent.beside(Side::Opponent, None, referee),
            (None, None) => Box::new(referee),
        }
    }

    fn sit_opposite(&self, rules: &mut Duel) {
        rules.opponent = self.clone();
    }

    fn exact_distribution(&self, rules: &Duel) -> Option<Distribution> {
        let models = models(self, rules)?;
        // Between such players, at most one card of each face and one partner are known at a time.
        let forgets_nothing = |model: &Model| model.retention.keeps(rules.pairs + 1);
        if rules.pairs > MAX_EXACT_PAIRS || !models.iter().all(forgets_nothing) {
            return None;
        }
        let tactics = models.map(|model| model.tactic);
        Some(outcomes::of_full_memories(
            rules.pairs,
            tactics,
            rules.starts,
        ))
    }

    fn exact_mean(&self, rules: &Duel) -> Option<f64> {
        let [player, opponent] = models(self, rules)?;
        if player == opponent && rules.starts == Starts::Coin {
            return Some(0.0);
        }
        Some(outcomes::mean_of(&self.exact_distribution(rules)?))
    }

    fn attributes(&self, rules: &Duel) -> Vec<Attribute> {
        // Only a coin makes the two seats alike.
        let Some(models) = models(self, rules).filter(|_| rules.starts == Starts::Coin) else {
            return Vec::new();
        };
        vec![
            Attribute {
                name: "memory",
                values: models.map(|model| model.retention.stored().appended_to("")),
            },
            Attribute {
                name: "tactics",
                values: models.map(|model| model.tactic.word().into()),
            },
        ]
    }
}
