//! What goes on inside the chain while it makes one guess.
//!
//! A `situation` is the chain's settings and the answers so far. Its `law` is where the chain ends:
//! `exact` for small n and `simulated` for large. `mixing` watches a few chains, as a statistician
//! would who knows no law.

mod exact;
mod law;
mod mixing;
mod simulated;
mod situation;
#[cfg(test)]
mod tests;
mod whole;

pub use self::situation::Situation;
pub use self::whole::Diagnosis;
