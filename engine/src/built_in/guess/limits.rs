//! How large n may be.

use crate::support::input::InputError;
use crate::support::text::grouped;

pub const MAX_N: u64 = i64::MAX as u64;
/// The default budget solves every n up to here, so a plan can be checked without solving any.
const MAX_EQUILIBRIUM_N: u64 = 1024;

/// Refuses a size past the limit of `what`.
pub fn within_limit(n: u64, limit: u64, what: &str) -> Result<(), InputError> {
    if n <= limit {
        return Ok(());
    }
    let problem = format!("n = {n} is past the limit of {} for {what}", grouped(limit));
    let help = "choose a smaller n; in an experiment, a strategy can have an `n` of its own";
    Err(InputError::in_key("n", problem, help))
}

pub fn equilibrium_within_limit(n: u64) -> Result<(), InputError> {
    if cfg!(target_family = "wasm") {
        let problem = "a page cannot solve the equilibrium";
        let help = "copy the setting as TOML, and run it with guesslab";
        return Err(InputError::in_key("secret", problem, help));
    }
    within_limit(n, MAX_EQUILIBRIUM_N, "the equilibrium in an experiment")
}
