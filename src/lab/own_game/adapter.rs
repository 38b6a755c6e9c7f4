//! Makes a user's game look like any other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use sha2::Digest;

use super::game::{Cell, Game, Trial};
use crate::game::StrategyError;
use crate::game::{
    About, AnyGame, Batch, Draws, Ending, Listing, Matchup, Measure, Play, Record, Request, Setup,
    Simulation, Tally, Variable,
};
use crate::stats::Histogram;
use crate::support::input::InputError;

pub struct OwnGame<G>(Arc<Described<G>>);

struct Described<G> {
    game: G,
    about: About,
    strategies: Vec<Listing>,
}

impl<G: Game> OwnGame<G> {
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
        }))
    }
}

impl<G: Game> AnyGame for OwnGame<G> {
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

struct OwnMatchup<G> {
    described: Arc<Described<G>>,
    setup: Setup,
}

impl<G: Game> Matchup for OwnMatchup<G> {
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

struct OwnSimulation<G> {
    described: Arc<Described<G>>,
    cell: Cell,
}

impl<G: Game> Simulation for OwnSimulation<G> {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        batch.play_each_recorded(|trial, record| self.play_one(batch.streams.trial(trial), record))
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending, StrategyError> {
        let terms = &self.described.about.terms;
        let outcome = self.described.game.play(
            &self.cell,
            &mut Trial {
                draws,
                record,
                terms,
            },
        );
        check_outcome(outcome, &terms.outcome)?;
        for (index, measure) in terms.measures.iter().enumerate() {
            check_measure(record.measure(index), measure)?;
        }
        Ok(Ending {
            outcome,
            finished: true,
        })
    }
}

/// Verdicts rely on the declared limits.
fn is_possible(value: i64, declared: &Measure) -> bool {
    (declared.least.unwrap_or(i64::MIN)..=declared.most.unwrap_or(i64::MAX)).contains(&value)
}

fn check_measure(value: i64, declared: &Measure) -> Result<(), StrategyError> {
    if is_possible(value, declared) {
        return Ok(());
    }
    let name = &declared.name;
    Err(StrategyError::new(
        format!("ended a game with `{name}` at {value}, which its game declares impossible"),
        "mend `play`, or widen that measure's `within`",
    ))
}

fn check_outcome(outcome: i64, declared: &Measure) -> Result<(), StrategyError> {
    if !is_possible(outcome, declared) {
        return Err(StrategyError::new(
            format!("ended a game with {outcome}, which its game declares impossible"),
            "mend `play`, or widen `outcomes_within`",
        ));
    }
    if !Histogram::can_hold(outcome) {
        return Err(StrategyError::new(
            format!("ended a game with {outcome}, past the limit of ±2^53"),
            "count the outcome in a larger unit",
        ));
    }
    Ok(())
}
