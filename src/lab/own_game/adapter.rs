//! Makes a user's game look like any other.

use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use sha2::Digest;

use super::game::{Cell, Game, Outcome, Trial};
use crate::game::StrategyError;
use crate::game::{
    About, AnyGame, Batch, Draws, Ending, Listing, Matchup, Measure, Play, Record, Request, Setup,
    Simulation, Tally, Variable,
};
use crate::stats::Histogram;
use crate::support::input::InputError;
use crate::support::text::shortest;

pub struct OwnGame<G, T>(Arc<Described<G, T>>);

struct Described<G, T> {
    game: G,
    about: About,
    strategies: Vec<Listing>,
    outcome: PhantomData<fn() -> T>,
}

impl<G: Game<T>, T: Outcome> OwnGame<G, T> {
    pub fn new(game: G) -> Self {
        let description = game.describe();
        let digest = description
            .data
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Self(Arc::new(Described {
            game,
            about: About {
                digest,
                ..description.about
            },
            strategies: description.strategies,
            outcome: PhantomData,
        }))
    }
}

impl<G: Game<T>, T: Outcome> AnyGame for OwnGame<G, T> {
    fn about(&self) -> &About {
        &self.0.about
    }

    fn strategies(&self) -> Vec<&Listing> {
        self.0.strategies.iter().collect()
    }

    fn matchup(&self, request: &Request) -> Result<Arc<dyn Matchup>, InputError> {
        let name = self.0.about.name;
        let setup = request.stored(name);
        let checked = catch_unwind(AssertUnwindSafe(|| self.0.game.check(&Cell::new(&setup))));
        let problem = match checked {
            Ok(Ok(())) => {
                return Ok(Arc::new(OwnMatchup {
                    described: Arc::clone(&self.0),
                    setup,
                }));
            }
            Ok(Err(problem)) => problem,
            Err(payload) => format!(
                "its `check` {}",
                StrategyError::panicked(&*payload).0.problem
            ),
        };
        let cell = format!(
            "`{}` at n = {}",
            setup.params.appended_to(&setup.strategy),
            setup.n
        );
        let help = "change those values, or give this strategy an `n` of its own";
        Err(InputError::in_key(
            "name",
            format!("the game `{name}` refuses {cell}: {problem}"),
            help,
        ))
    }
}

struct OwnMatchup<G, T> {
    described: Arc<Described<G, T>>,
    setup: Setup,
}

impl<G: Game<T>, T: Outcome> Matchup for OwnMatchup<G, T> {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn prepare(&self) -> Play {
        Play::Native(Box::new(OwnSimulation {
            described: Arc::clone(&self.described),
            cell: Cell::new(&self.setup),
        }))
    }

    fn exact_mean(&self, variable: Variable) -> Option<f64> {
        let Described { game, about, .. } = &*self.described;
        let cell = Cell::new(&self.setup);
        match variable {
            Variable::Outcome => game.exact_mean(&cell),
            Variable::Measure(index) => {
                game.exact_mean_of(&about.terms.measures[index].name, &cell)
            }
        }
    }
}

struct OwnSimulation<G, T> {
    described: Arc<Described<G, T>>,
    cell: Cell,
}

impl<G: Game<T>, T: Outcome> Simulation for OwnSimulation<G, T> {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        batch.play_each_recorded(|trial, record| self.play_one(batch.streams.trial(trial), record))
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        let terms = &self.described.about.terms;
        let outcome = self.described.game.play(
            &self.cell,
            &mut Trial {
                draws,
                record,
                terms,
            },
        );
        let outcome = outcome.as_float().ok_or_else(|| {
            let problem = format!("ended a game with {outcome}, past the limit of ±2^53");
            StrategyError::new(problem, "count the outcome in a larger unit")
        })?;
        if let Some((fault, help)) = fault_of(outcome, &terms.outcome, terms.allows_missing) {
            let help = help.unwrap_or("mend `play`, or widen `outcomes_within`");
            return Err(StrategyError::new(
                format!("ended a game with {}, {fault}", shortest(outcome)),
                help,
            ));
        }
        for (index, measure) in terms.measures.iter().enumerate() {
            let value = record.measure(index);
            if let Some((fault, help)) = fault_of(value, measure, terms.allows_missing) {
                let problem = format!(
                    "ended a game with `{}` at {}, {fault}",
                    measure.name,
                    shortest(value)
                );
                return Err(StrategyError::new(
                    problem,
                    help.unwrap_or("mend `play`, or widen that measure's `within`"),
                ));
            }
        }
        Ok(Ending {
            outcome,
            finished: true,
        })
    }
}

/// What is wrong with a value, and the way out unless that is to widen its limits.
fn fault_of(
    value: f64,
    declared: &Measure,
    allows_missing: bool,
) -> Option<(&'static str, Option<&'static str>)> {
    if value.is_nan() {
        let help = "look for a 0/0; if some games have no such value, call `allow_missing` on the description";
        (!allows_missing).then_some(("which is no number", Some(help)))
    } else if !Histogram::can_hold(value) {
        Some((
            "past the limit of ±1e305",
            Some("look for a division by zero, or count in a larger unit"),
        ))
    } else {
        (!declared.allows(value)).then_some(("which its game declares impossible", None))
    }
}
