//! Makes a user's game look like any other.

use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use sha2::Digest;

use super::game::{Cell, Game, Outcome, Trial};
use crate::game::{
    About, AnyGame, Batch, Draws, Ending, Listing, Matchup, Measure, Play, Record, Request, Setup,
    Simulation, StrategyError, Tally, Terms, Variable,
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
        let (mut about, digest) = (description.about, description.data.finalize());
        about.digest = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        Self(Arc::new(Described {
            game,
            about,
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
            Ok(Ok(())) => return Ok(Arc::new(OwnCell::new(&self.0, &setup))),
            Ok(Err(problem)) => problem,
            Err(panic) => format!("its `check` {}", StrategyError::panicked(&*panic).0.problem),
        };
        let (label, n) = (setup.params.appended_to(&setup.strategy), setup.n);
        let problem = format!("the game `{name}` refuses `{label}` at n = {n}: {problem}");
        let help = "change those values, or give this strategy an `n` of its own";
        Err(InputError::in_key("name", problem, help))
    }
}

/// As a matchup it lives long, so the game only gets copies of its cell: what the game shares
/// through one is dropped with that copy.
struct OwnCell<G, T> {
    described: Arc<Described<G, T>>,
    cell: Cell,
}

impl<G, T> OwnCell<G, T> {
    fn new(described: &Arc<Described<G, T>>, setup: &Setup) -> Self {
        let (described, cell) = (Arc::clone(described), Cell::new(setup));
        Self { described, cell }
    }
}

impl<G: Game<T>, T: Outcome> Matchup for OwnCell<G, T> {
    fn setup(&self) -> &Setup {
        &self.cell.setup
    }

    fn prepare(&self) -> Play {
        Play::Native(Box::new(Self::new(&self.described, self.setup())))
    }

    fn exact_mean(&self, variable: Variable) -> Option<f64> {
        let Described { game, about, .. } = &*self.described;
        let cell = Cell::new(self.setup());
        match variable {
            Variable::Outcome => game.exact_mean(&cell),
            Variable::Measure(index) => {
                game.exact_mean_of(&about.terms.measures[index].name, &cell)
            }
        }
    }
}

impl<G: Game<T>, T: Outcome> Simulation for OwnCell<G, T> {
    fn play(&self, batch: &Batch) -> Result<Tally, StrategyError> {
        batch.play_each_recorded(|trial, record| self.play_one(batch.streams.trial(trial), record))
    }

    fn play_one(&self, draws: Draws, record: &mut Record) -> Result<Ending<f64>, StrategyError> {
        let terms = &self.described.about.terms;
        let mut trial = Trial {
            draws,
            record,
            terms,
        };
        let outcome = self.described.game.play(&self.cell, &mut trial);
        let outcome = outcome.as_float().ok_or_else(|| {
            let problem = format!("ended a game with {outcome}, past the limit of ±2^53");
            StrategyError::new(problem, "count the outcome in a larger unit")
        })?;
        let widen = "mend `play`, or widen `outcomes_within`";
        if let Some((fault, help)) = fault_of(outcome, &terms.outcome, terms, widen) {
            let problem = format!("ended a game with {}, {fault}", shortest(outcome));
            return Err(StrategyError::new(problem, help));
        }
        let widen = "mend `play`, or widen that measure's `within`";
        for (index, measure) in terms.measures.iter().enumerate() {
            let value = record.measure(index);
            if let Some((fault, help)) = fault_of(value, measure, terms, widen) {
                let (name, value) = (&measure.name, shortest(value));
                let problem = format!("ended a game with `{name}` at {value}, {fault}");
                return Err(StrategyError::new(problem, help));
            }
        }
        Ok(Ending {
            outcome,
            finished: true,
        })
    }
}

/// What is wrong with a value, and the way out. For one outside its limits, that is `widen`.
fn fault_of(
    value: f64,
    declared: &Measure,
    terms: &Terms,
    widen: &'static str,
) -> Option<(&'static str, &'static str)> {
    if value.is_nan() {
        let help = "look for a 0/0; if some games have no such value, call `allow_missing` on the description";
        (!terms.allows_missing).then_some(("which is no number", help))
    } else if !Histogram::can_hold(value) {
        let help = "look for a division by zero, or count in a larger unit";
        Some(("past the limit of ±1e305", help))
    } else {
        (!declared.allows(value)).then_some(("which its game declares impossible", widen))
    }
}
