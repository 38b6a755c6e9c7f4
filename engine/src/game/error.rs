//! Why a strategy could not go on.

use std::any::Any;
use std::fmt;

use super::side::Side;
use crate::support::text::excerpt;

const MOST_QUOTED_LINES: usize = 15;
/// Python's is quoted from this line on, however long it is.
const TRACEBACK: &str = "Traceback (most recent call last)";
pub const PYTHON_FRAME: &str = "  File \"";
const LONGEST_QUOTED_LINE: usize = 200;

/// It is boxed, so that the `Result` of a move stays small.
#[derive(Clone, Debug)]
pub struct StrategyError(pub Box<Details>);

#[derive(Clone, Debug, Default)]
pub struct Details {
    /// Completes "the strategy …".
    pub problem: String,
    pub help: String,
    /// `None` if it did not happen in a game.
    pub trial: Option<u64>,
    /// The last lines sent and received.
    pub exchange: Vec<String>,
    pub stderr: String,
    /// Whose fault it is.
    pub side: Side,
    pub has_timed_out: bool,
    /// Whether its program ended with a failure.
    pub has_crashed: bool,
    /// Whether the machine ran out of files or memory, so that nobody is at fault.
    pub is_a_shortage: bool,
    /// Whether its program has only asked for its games to be started again.
    pub wants_a_restart: bool,
}

impl StrategyError {
    #[cold]
    pub fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(Details {
            problem: problem.into(),
            help: help.into(),
            ..Details::default()
        }))
    }

    /// Unless it names a trial already.
    #[cold]
    pub fn in_trial(mut self, trial: u64) -> Self {
        self.0.trial.get_or_insert(trial);
        self
    }

    #[cold]
    pub fn of(mut self, side: Side) -> Self {
        self.0.side = side;
        self
    }

    /// In one line, and the same in every run. It completes "the strategy …" or "the opponent …".
    pub fn reason(&self) -> String {
        let (problem, stderr) = (&self.0.problem, &self.0.stderr);
        let last_words = python_exception(stderr)
            .or_else(|| stderr.lines().rfind(|line| !line.trim().is_empty()));
        match last_words {
            Some(line) if self.0.has_crashed => {
                format!("{problem}: {}", excerpt(line.trim(), LONGEST_QUOTED_LINE))
            }
            _ => problem.clone(),
        }
    }

    /// From what `catch_unwind` has caught.
    pub fn panicked(payload: &(dyn Any + Send)) -> Self {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let problem = match formatted.or(payload.downcast_ref::<&str>().copied()) {
            Some(message) => format!("panicked: {}", excerpt(message, LONGEST_QUOTED_LINE)),
            None => "panicked".into(),
        };
        Self::new(problem, "Rust's own message about the panic says where")
    }

    pub fn depends_on_its_seed() -> Self {
        Self::not_deterministic("it played differently when only its `seed` was changed")
    }

    pub fn not_deterministic(sign: &str) -> Self {
        Self::new(
            format!("is declared deterministic, but {sign}"),
            "remove `deterministic = true`, or let its moves depend on nothing but the game so far",
        )
    }
}

impl fmt::Display for StrategyError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &*self.0;
        match details.side {
            Side::Player => writeln!(out, "the strategy {}", details.problem)?,
            Side::Opponent => writeln!(out, "the opponent {}", details.problem)?,
        }
        let exchange = details.exchange.iter().map(String::as_str);
        quote(out, "last exchange", exchange.collect())?;
        quote(out, "end of its stderr", details.stderr.lines().collect())?;
        write!(out, "help: {}", details.help)
    }
}

/// The first line of its message, which follows the indented lines of the last frame.
fn python_exception(stderr: &str) -> Option<&str> {
    let (_, last_frame) = stderr.rsplit_once(PYTHON_FRAME)?;
    let mut lines = last_frame.lines().skip(1);
    lines.find(|line| !line.starts_with(' '))
}

fn quote(out: &mut fmt::Formatter<'_>, heading: &str, lines: Vec<&str>) -> fmt::Result {
    if !lines.is_empty() {
        writeln!(out, "{heading}:")?;
    }
    let traceback = lines.iter().rposition(|line| line.starts_with(TRACEBACK));
    let last_few = lines.len().saturating_sub(MOST_QUOTED_LINES);
    for line in &lines[traceback.unwrap_or(last_few).min(last_few)..] {
        writeln!(out, "  {}", excerpt(line, LONGEST_QUOTED_LINE))?;
    }
    Ok(())
}
