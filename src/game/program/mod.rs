//! Strategies that are other programs: starting them, talking to them, and leaving none behind.

mod clock;
mod family;
mod process;
mod program;
mod session;
mod sources;

pub use clock::awake_time;
pub use process::{Processes, kill_all};
pub use program::{Program, file_digest};
pub use session::Session;

/// The strategy's name in experiment files.
pub const STRATEGY: &str = "external";
pub const SUMMARY: &str = "Your own program, in any language. Needs --allow-commands.";

/// Why a strategy could not go on.
#[derive(Debug)]
pub struct StrategyError(pub Box<StrategyErrorDetails>);

#[derive(Debug, Default)]
pub struct StrategyErrorDetails {
    /// Completes "the strategy …".
    pub problem: String,
    pub help: String,
    /// The last lines sent and received.
    pub exchange: Vec<String>,
    pub stderr: String,
}

impl StrategyError {
    #[cold]
    pub fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(StrategyErrorDetails {
            problem: problem.into(),
            help: help.into(),
            ..Default::default()
        }))
    }

    pub fn panicked() -> Self {
        Self::new("panicked", "the message above says where")
    }

    pub fn not_deterministic(sign: &str) -> Self {
        let help =
            "remove `deterministic = true`, or let its moves depend on nothing but the game so far";
        Self::new(format!("is declared deterministic, but {sign}"), help)
    }
}

impl std::fmt::Display for StrategyError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let StrategyErrorDetails {
            problem,
            help,
            exchange,
            stderr,
        } = &*self.0;
        writeln!(out, "the strategy {problem}")?;
        let stderr: Vec<&str> = stderr.lines().collect();
        let exchange = exchange.iter().map(String::as_str).collect();
        for (heading, lines) in [("last exchange", exchange), ("end of its stderr", stderr)] {
            if !lines.is_empty() {
                writeln!(out, "{heading}:")?;
            }
            for line in &lines[lines.len().saturating_sub(15)..] {
                writeln!(out, "  {}", crate::support::text::excerpt(line, 200))?;
            }
        }
        write!(out, "help: {help}")
    }
}
