//! Memory for two: every card that is turned helps both.

pub mod exact;
mod model;
mod outcomes;
mod players;
mod quick;
mod referee;
mod rules;
pub mod solver;
mod strategy;
mod table;
mod tactic;
#[cfg(test)]
mod tests;

pub use self::players::entry_of_a_user;
pub use self::referee::Contestant;
pub use self::rules::Duel;
pub use self::strategy::{Move, Strategy, View};
pub use super::memory::Card;

use self::referee::DuelReferee;
use self::rules::{STARTS, Starts};
use crate::game::params::{Param, Settings};
use crate::game::{
    About, Entry, ForTwo, Measure, Noun, Player, ProgramReferee, Properties, Rules, SampleStudy,
    Terms,
};
use crate::support::input::InputError;

impl Rules for Duel {
    fn about() -> About {
        let summary = "Memory for two: collect more of n pairs than the opponent.";
        let help = "The player's pairs less the opponent's.";
        let lead = Measure::new("lead", Noun::new("pair ahead", "pairs ahead"), help);
        let terms = Terms {
            conditions: vec![STARTS.into()],
            ..Terms::new(lead, Noun::new("pair", "pairs"))
        };
        About {
            params: vec![Param::word::<Starts>(STARTS, "Who has the first turn.")],
            solver: Some(&solver::DuelSolver),
            sample_studies: SAMPLE_STUDIES,
            ..About::new("duel", summary, terms, exact::MAX_PAIRS)
        }
    }

    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        Ok(Self {
            pairs: n as usize,
            starts: settings.word(STARTS),
        })
    }

    fn properties(&self) -> Properties {
        // No side can take more than all the pairs.
        let all = self.pairs as i64;
        Properties {
            within: Some([-all, all]),
            ..Properties::default()
        }
    }
}

impl ForTwo for Duel {
    type Strategy = Contestant;

    const DEFAULT_OPPONENT: &str = "optimal";

    fn strategies() -> Vec<Entry<Self, Contestant>> {
        players::built_in()
    }

    fn pairing(seats: [Contestant; 2]) -> Box<dyn Player<Self>> {
        Box::new(seats)
    }

    fn referee(&self, seats: [Option<Contestant>; 2]) -> Box<dyn ProgramReferee> {
        Box::new(DuelReferee::new(self, seats))
    }
}

const SAMPLE_STUDIES: &[SampleStudy] = &[
    SampleStudy::new(
        &[1, 2, 7],
        "opponent = ['greedy', 'optimal', 'to-win']\nstarts = ['coin', 'player']",
    ),
    SampleStudy::new(
        &[6, 33],
        "opponent = ['to-win', { name = 'optimal', recall = 0.9 }]\nstarts = 'opponent'\npaired = true",
    ),
];
