//! A game for two that is known only here, and gets all that such a game does.

use std::sync::Arc;

use serde_json::Value;

use super::common::{assert_contains, output};
use super::{play, registry, rendered};
use crate::game::params::{Param, Settings};
use crate::game::program::{Event, Move, OpenGame, Protocol, Step};
use crate::game::{
    About, Catalogue, Draws, Ending, Entry, ForTwo, Listing, Measure, Native, Noun, Player,
    ProgramReferee, Properties, Record, Referee, Rules, Side, Simulation, StrategyError, Terms,
};
use crate::support::input::InputError;

/// Each side names a number of dice with n sides, and scores its highest one, less one for each further die.
#[derive(Clone)]
struct Dice(u64);

impl Rules for Dice {
    fn about() -> About {
        let lead = Measure::new("lead", Noun::new("pip ahead", "pips ahead"), "");
        let terms = Terms::new(lead, Noun::new("side", "sides"));
        About::new("dice", "", terms, 100)
    }

    fn new(n: u64, _: &Settings) -> Result<Self, InputError> {
        Ok(Self(n))
    }

    fn properties(&self) -> Properties {
        Properties::default()
    }
}

impl ForTwo for Dice {
    type Strategy = u64;

    const DEFAULT_OPPONENT: &str = "roll";

    fn strategies() -> Vec<Entry<Self, u64>> {
        let listing = Listing::new("roll", "", [Param::count("dice", 1, 1..=9, "")]);
        vec![Entry::building(listing, |_, settings| {
            Ok(settings.stored().count("dice"))
        })]
    }

    fn pairing(seats: [u64; 2]) -> Box<dyn Player<Self>> {
        Box::new(Pairing(seats))
    }

    fn referee(&self, seats: [Option<u64>; 2]) -> Box<dyn ProgramReferee> {
        Box::new(WithPrograms(self.clone(), seats))
    }
}

struct Pairing([u64; 2]);

impl Player<Dice> for Pairing {
    fn simulation(&self, rules: &Dice) -> Box<dyn Simulation> {
        Native::boxed(rules.clone(), self.0)
    }
}

impl Dice {
    fn ending(&self, seats: [u64; 2], mut draws: Draws) -> Ending {
        let [own, others] = seats.map(|dice| {
            let highest = (0..dice).map(|_| draws.game().between(1, self.0)).max();
            highest.unwrap_or(0) as i64 - dice as i64
        });
        Ending {
            outcome: own - others,
            finished: true,
        }
    }
}

impl Referee<[u64; 2]> for Dice {
    type Equipment = ();

    fn equipment(&self) {}

    fn play(
        &self,
        (): &mut (),
        seats: &mut [u64; 2],
        draws: Draws,
        _: Option<&mut Record>,
    ) -> Result<Ending, StrategyError> {
        Ok(self.ending(*seats, draws))
    }
}

#[derive(Clone)]
struct WithPrograms(Dice, [Option<u64>; 2]);

impl ProgramReferee for WithPrograms {
    fn deal(&self, draws: &mut Draws, _: &mut Record) -> Box<dyn OpenGame> {
        Box::new(Open(self.clone(), draws.clone()))
    }
}

struct Open(WithPrograms, Draws);

impl OpenGame for Open {
    fn next(&mut self, _: Protocol) -> Step {
        match &self.0 {
            WithPrograms(rules, [Some(own), Some(others)]) => {
                Step::End(rules.ending([*own, *others], self.1.clone()).real())
            }
            _ => Step::Ask(Event {
                name: "dice",
                keys: &[],
                values: Vec::new(),
            }),
        }
    }

    fn addressee(&self) -> Side {
        Side::BOTH[usize::from(self.0.1[0].is_some())]
    }

    fn accept(&mut self, reply: &Value, _: &mut Record) -> Result<u64, StrategyError> {
        let dice = Move::read(reply)?.number;
        let seat = self.addressee().index();
        self.0.1[seat] = Some(dice);
        Ok(dice)
    }
}

#[test]
fn one_line_in_the_registry_gives_it_a_round_robin_and_claims() {
    let mut registry = registry();
    registry.add(Arc::new(Catalogue::<Dice, _>::for_two()));
    // With 20 sides, the highest of 1, 2 and 3 dice averages 10.5, 13.825 and 15.4875.
    let source = "[[study]]\ngame = 'dice'\nn = 20\nopponent = 'each'\nstrategies = { name = 'roll', dice = [1, 2, 3] }
        [[claim]]\nid = 'a'\nsays = ''\nstrategy = 'roll(dice=2, opponent=roll(dice=1))'\nvalue = 2.325\ntolerance = 0.5
        [[claim]]\nid = 'b'\nsays = ''\nstrategy = 'roll(dice=2, opponent=roll(dice=1))'\nstatistic = 'wins'\nat_least = 0.5";
    let results = play(source, &registry);
    let page = rendered(&results, &registry, "report.html");
    let winner = "“roll(dice=3)” is best in the round robin of 3";
    assert_contains(&page, &[winner, "pips ahead", "2 confirmed"]);
    assert_contains(&page, &["Wins, draws and losses"]);
    // A build without the game still knows its kind.
    assert_contains(&output(&results, "report.html"), &[winner]);
}
