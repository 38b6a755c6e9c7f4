//! The strategies in the catalogue, how two of them are played, and what is known of them.

use std::sync::Arc;

use super::exact::MAX_EXACT_PAIRS;
use super::model::Model;
use super::outcomes::{mean_of, of_full_memories};
use super::quick::{self, QuickDuel};
use super::referee::{Contestant, DuelReferee};
use super::rules::{Duel, Starts};
use super::strategy::Strategy;
use super::tactic::Tactic;
use crate::built_in::memory::retention::Retention;
use crate::game::params::Params;
use crate::game::{Attribute, Entry, Listing, Player, Simulation};
use crate::stats::Distribution;
use crate::support::input::InputError;
use crate::support::words::Words;

pub fn built_in() -> Vec<Entry<Duel, Contestant>> {
    let greedy = "Always turns a second unknown card, as in solitaire.";
    let optimal = "Holds back or passes where that gives the greatest expected lead.";
    let to_win = "Plays for the best chance to win, with a draw counting half.";
    let blind = Listing::new("blind", "Turns two cards at random.", []);
    vec![
        entry(Tactic::Greedy, greedy),
        entry(Tactic::Optimal, optimal),
        entry(Tactic::ToWin, to_win),
        Entry::building(blind, |_, _| Ok(Contestant::Model(Model::BLIND))),
    ]
}

fn entry(tactic: Tactic, summary: &'static str) -> Entry<Duel, Contestant> {
    let listing = Listing::new(tactic.word(), summary, Retention::params());
    Entry::building(listing, move |&Duel { pairs, .. }, settings| {
        if tactic == Tactic::ToWin && pairs > MAX_EXACT_PAIRS {
            let problem =
                format!("n = {pairs} is past the limit of {MAX_EXACT_PAIRS} pairs for `to-win`");
            let help =
                "it works out every position with every lead; choose a smaller `n`, or `optimal`";
            return Err(InputError::in_key("n", problem, help));
        }
        let retention = Retention::read(settings);
        Ok(Contestant::Model(Model { tactic, retention }))
    })
}

pub fn entry_of_a_user<S: Strategy>(
    listing: Listing,
    build: impl Fn(usize, &Params) -> S + Send + Sync + 'static,
) -> Entry<Duel, Contestant> {
    let build = Arc::new(build);
    Entry::building(listing, move |rules: &Duel, settings| {
        let (build, pairs, params) = (Arc::clone(&build), rules.pairs, settings.stored());
        Ok(Contestant::Added(Arc::new(move || {
            Box::new(build(pairs, &params))
        })))
    })
}

/// `None` unless both sides are built in.
fn models(seats: &[Contestant; 2]) -> Option<[Model; 2]> {
    match *seats {
        [Contestant::Model(player), Contestant::Model(opponent)] => Some([player, opponent]),
        _ => None,
    }
}

/// The player and the opponent.
impl Player<Duel> for [Contestant; 2] {
    fn simulation(&self, rules: &Duel) -> Box<dyn Simulation> {
        match models(self).filter(|_| rules.pairs <= quick::MAX_PAIRS) {
            Some(models) => Box::new(QuickDuel::new(rules, models)),
            None => Box::new(DuelReferee::new(rules, self.clone().map(Some))),
        }
    }

    fn exact_distribution(&self, rules: &Duel) -> Option<Distribution> {
        let models = models(self)?;
        // Between such players, at most one card of each face and one partner are known at a time.
        let forgets_nothing = |model: &Model| model.retention.keeps(rules.pairs + 1);
        if rules.pairs > MAX_EXACT_PAIRS || !models.iter().all(forgets_nothing) {
            return None;
        }
        let tactics = models.map(|model| model.tactic);
        Some(of_full_memories(rules.pairs, tactics, rules.starts))
    }

    fn exact_mean(&self, rules: &Duel) -> Option<f64> {
        let [player, opponent] = models(self)?;
        if player == opponent && rules.starts == Starts::Coin {
            return Some(0.0);
        }
        Some(mean_of(&self.exact_distribution(rules)?))
    }

    fn attributes(&self, rules: &Duel) -> Vec<Attribute> {
        // Only a coin makes the two seats alike.
        let Some(models) = models(self).filter(|_| rules.starts == Starts::Coin) else {
            return Vec::new();
        };
        let memories = models.map(|model| model.retention.stored().appended_to(""));
        let tactics = models.map(|model| model.tactic.word().into());
        let attribute = |name, values| Attribute { name, values };
        vec![attribute("memory", memories), attribute("tactics", tactics)]
    }
}
