//! The trait, and what its methods are given.

use std::any::Any;
use std::sync::OnceLock;

use super::description::Description;
use crate::game::params::Params;
use crate::game::{Draws, Record, Setup, Terms};
use crate::support::rng::Stream;

/// What a [`Game`] can end in: `i64` or `f64`.
pub trait Outcome: sealed::Number {}

impl Outcome for i64 {}
impl Outcome for f64 {}

mod sealed {
    pub trait Number: Copy + std::fmt::Display + 'static {
        /// `None` if a float would round it.
        fn as_float(self) -> Option<f64>;
    }

    impl Number for i64 {
        fn as_float(self) -> Option<f64> {
            (self.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).then_some(self as f64)
        }
    }

    impl Number for f64 {
        fn as_float(self) -> Option<f64> {
            Some(self)
        }
    }
}

/// Any simulation that ends in a number: a whole one, or a real one with `impl Game<f64>`. Add it with [`Lab::game`](crate::Lab::game), and it
/// gets sweeps, claims, the gate, saved work, shards and the report.
///
/// ```
/// use guesslab::{Better, Cell, Description, Experiment, Game, Lab, Trial};
///
/// struct Dice;
///
/// impl Game for Dice {
///     fn describe(&self) -> Description {
///         Description::new("dice", "Roll a die with n sides.")
///             .outcome("point", "points", Better::Higher)
///             .size("side", "sides")
///             .strategy("once", "Keeps the first roll.", [])
///             .strategy("again", "Rolls again after a low roll.", [])
///     }
///
///     fn play(&self, cell: &Cell, trial: &mut Trial) -> i64 {
///         let mut roll = trial.rng().between(1, cell.n());
///         if cell.strategy() == "again" && roll <= cell.n() / 2 {
///             roll = trial.rng().between(1, cell.n());
///         }
///         roll as i64
///     }
/// }
///
/// let study = "study = { game = 'dice', n = 6, strategies = 'again' }";
/// let results = Lab::new().game(Dice).run(&Experiment::text(study))?;
/// assert!((results.summaries()[0].mean - 4.25).abs() < 0.06);
/// # Ok::<(), guesslab::Error>(())
/// ```
pub trait Game<T: Outcome = i64>: Send + Sync + 'static {
    /// Its words, parameters, strategies and measures. It is called once.
    fn describe(&self) -> Description;

    /// Plays one game, and gives its outcome, which must lie within ±2^53 if it is whole, and
    /// within ±1e305 if it is real.
    ///
    /// It is called from many threads. To be reproducible it must keep nothing from game to game,
    /// and take all its random numbers from `trial`. It must also end: stop an endless game at a
    /// limit of your choice.
    fn play(&self, cell: &Cell, trial: &mut Trial) -> T;

    /// The exact mean outcome, where you know it. It is shown beside the simulated one, decides
    /// claims and rankings, and the gate fails if the simulation misses it.
    fn exact_mean(&self, _cell: &Cell) -> Option<f64> {
        None
    }

    /// The exact mean of the measure of this name, where you know it.
    fn exact_mean_of(&self, _measure: &str, _cell: &Cell) -> Option<f64> {
        None
    }

    /// Refuses a cell whose values do not go together, before any game is played.
    ///
    /// # Errors
    /// What is wrong, for a message that shows the strategy's line in the experiment file.
    fn check(&self, _cell: &Cell) -> Result<(), String> {
        Ok(())
    }
}

/// One strategy at one n with one value for each parameter.
#[derive(Debug)]
pub struct Cell {
    pub(super) setup: Setup,
    shared: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Cell {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            shared: OnceLock::new(),
        }
    }

    /// The size of the game, from 1 to [`Description::max_n`].
    pub fn n(&self) -> u64 {
        self.setup.n
    }

    /// The name of one of the game's strategies, as [`Description::strategy`] has it.
    pub fn strategy(&self) -> &str {
        &self.setup.strategy
    }

    /// The values of the game's parameters, and of this strategy's.
    pub fn params(&self) -> &Params {
        &self.setup.params
    }

    /// A value that is costly to build and the same for all games of this cell, such as a table of
    /// best moves. The first game builds it, and the others get it ready-made.
    ///
    /// # Panics
    /// A cell keeps one value, so all calls for it must ask for the same type.
    #[track_caller]
    pub fn shared<T: Send + Sync + 'static>(&self, build: impl FnOnce() -> T) -> &T {
        let value = self.shared.get_or_init(|| Box::new(build()));
        value
            .downcast_ref()
            .expect("a cell keeps one shared value; put several into one struct")
    }
}

/// One game in progress: its random numbers, its measures and its moves.
pub struct Trial<'a, 'r> {
    pub(super) draws: Draws,
    pub(super) record: &'a mut Record<'r>,
    pub(super) terms: &'a Terms,
}

impl Trial<'_, '_> {
    /// For the chance that the rules call for, such as dice and cards.
    #[inline]
    pub fn rng(&mut self) -> &mut Stream {
        self.draws.game()
    }

    /// For a strategy's own random choices. In a `paired` study they then leave the game's draws
    /// the same for all strategies.
    #[inline]
    pub fn player_rng(&mut self) -> &mut Stream {
        self.draws.player()
    }

    /// Adds `amount` to a measure. Each begins a game at 0.
    ///
    /// # Panics
    /// If the game has no [`Description::measure`] of that name.
    #[track_caller]
    pub fn add(&mut self, measure: &str, amount: i64) {
        self.add_real(measure, amount as f64);
    }

    /// Adds a real `amount` to a measure. NaN makes it [missing](Description::allow_missing).
    ///
    /// # Panics
    /// If the game has no [`Description::measure`] of that name.
    #[track_caller]
    pub fn add_real(&mut self, measure: &str, amount: f64) {
        let Some(index) = self.terms.find_measure(measure) else {
            let known = self.terms.measure_names();
            panic!("there is no measure `{measure}`; the game has {known:?}");
        };
        self.record.add(index, amount);
    }

    /// Describes a move for `replay`. In a run, `line` is not called.
    #[inline]
    pub fn tell(&mut self, line: impl FnOnce() -> String) {
        self.record.tell_in_words(line);
    }
}
