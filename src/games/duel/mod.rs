//! Memory for two: every card that is turned helps both.

mod contestant;
mod exact;
mod model;
mod outcomes;
mod players;
mod quick;
mod referee;
mod rules;
mod solve_command;
mod solver;
mod strategy;
mod table;
mod tactic;
#[cfg(test)]
mod tests;

pub(crate) use players::entry_of_a_user;
pub(crate) use rules::Duel;
pub use strategy::{Move, Strategy, View};

use self::contestant::Contestant;
use self::model::Model;
use self::referee::DuelReferee;
use self::rules::{STARTS, Starts};
pub use super::memory::Card;
use crate::content::Noun;
#[cfg(test)]
use crate::game::SampleStudy;
use crate::game::params::{Param, Settings};
use crate::game::{
    Better, Entry, Measure, NoExtra, Opponent, Player, ProgramPlayer, Rules, Simulation, Solver,
    Terms, rival,
};
use crate::stats::Resolution;
use crate::support::input::InputError;

impl Rules for Duel {
    const NAME: &str = "duel";
    const SUMMARY: &str = "Memory for two: collect more of n pairs than the opponent.";
    const MAX_N: u64 = exact::MAX_PAIRS;
    #[cfg(test)]
    const SAMPLE_STUDIES: &[SampleStudy] = &[
        SampleStudy {
            sizes: &[1, 2, 7],
            keys: "opponent = ['greedy', 'optimal', 'to-win']\nstarts = ['coin', 'player']",
            refused_by: &[],
        },
        SampleStudy {
            sizes: &[6, 33],
            keys: "opponent = ['to-win', { name = 'optimal', recall = 0.9 }]\nstarts = 'opponent'\npaired = true",
            refused_by: &[],
        },
    ];

    type Extra = NoExtra;
    type Referee = DuelReferee;

    fn terms() -> Terms {
        let help = "The player's pairs less the opponent's.";
        let unit = Noun::new("pair ahead", "pairs ahead");
        Terms {
            outcome: Measure {
                better: Better::Higher,
                least: None,
                is_lead: true,
                ..Measure::cost("lead", unit, 0, help)
            },
            size: Noun::new("pair", "pairs"),
            is_logarithmic: false,
            measures: Vec::new(),
            conditions: [rival::KEY, STARTS].map(String::from).into(),
            resolution: Resolution::default(),
        }
    }

    fn params() -> Vec<Param> {
        let about_opponent =
            "Who sits opposite. \"each\" plays every strategy against every other.";
        vec![
            Param::strategy(rival::KEY, "optimal", about_opponent),
            Param::word::<Starts>(STARTS, "Who has the first turn."),
        ]
    }

    fn opponent() -> Option<Opponent> {
        Some(Opponent {
            key: rival::KEY,
            noun: Noun::new("opponent", "opponents"),
        })
    }

    fn built_in_strategies() -> Vec<Entry<Self>> {
        players::built_in()
    }

    /// The opponent is a stand-in, until the study's own is asked to [`Player::sit_opposite`].
    fn new(n: u64, settings: &Settings) -> Result<Self, InputError> {
        Ok(Self {
            pairs: n as usize,
            starts: settings.word(STARTS),
            opponent: Contestant::Model(Model::BLIND),
        })
    }

    /// For a player that is a program.
    fn referee(&self) -> DuelReferee {
        DuelReferee::new(self, None)
    }

    fn played_by(&self, program: &ProgramPlayer) -> Box<dyn Simulation> {
        Contestant::Program(program.clone()).simulation(self)
    }

    fn take_as_opponent(&mut self, program: &ProgramPlayer) {
        self.opponent = Contestant::Program(program.clone());
    }

    fn solver() -> Option<&'static dyn Solver> {
        Some(&solver::DuelSolver)
    }
}
