//! Exact answers for higher or lower.

pub mod equilibrium;
pub mod hints;
pub mod optimal;
pub mod random;
pub mod rule;
pub mod tree;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use self::equilibrium::Equilibrium;
use crate::params::Refusal;
use crate::sim::{Answer, Question};
use crate::sync::lock;
use crate::text::grouped;

/// Beyond this, finding out whether the default budget is enough can take minutes.
const MAX_PLAYED_N: u64 = 1024;

/// Refuses a size past the limit of `what`.
pub fn within_limit(n: u64, limit: u64, what: &str) -> Result<(), Refusal> {
    if n > limit {
        let problem = format!("n = {n} is past the limit of {} for {what}", grouped(limit));
        return Err(Refusal::new(
            "n",
            problem,
            "choose a smaller n; in an experiment, a strategy can have an `n` of its own",
        ));
    }
    Ok(())
}

/// The equilibrium, found once per size with the default budget, and only if its gap is closed.
pub fn solved(n: u64, blame: &'static str) -> Result<Arc<Equilibrium>, Refusal> {
    static KNOWN: Mutex<BTreeMap<u64, Arc<Equilibrium>>> = Mutex::new(BTreeMap::new());
    within_limit(n, MAX_PLAYED_N, "the equilibrium in an experiment")?;
    let mut known = lock(&KNOWN);
    let found = known.entry(n).or_insert_with(|| Arc::new(equilibrium::solve(n as usize, equilibrium::DEFAULT_BUDGET)));
    if !found.is_solved() {
        let problem = format!(
            "the equilibrium at n = {n} is not solved to 1e-9: its value lies from {} to {}",
            found.lower, found.upper
        );
        return Err(Refusal::new(blame, problem, "choose another n; every n up to 1,000 is solved"));
    }
    Ok(Arc::clone(found))
}

pub fn answer(question: &Question) -> Result<Answer, Refusal> {
    if question.known.is_some() {
        return Err(Refusal::new("known", "`known` means nothing in the game `guess`", "remove it"));
    }
    let (low, high) = hints::interval(question.n, question.after.as_deref().unwrap_or(""))?;
    let width = high - low + 1;
    if ["first", "low", "high"].contains(&question.quantity.as_str()) {
        // Claims compare floats, which above this would take a neighbour for the right number.
        within_limit(high, 1 << 53, "a claim about a particular number")?;
    }
    Ok(match question.quantity.as_str() {
        "worst" => Answer::Value(optimal::worst(width) as f64),
        "mean" => Answer::Value(optimal::mean(width)),
        "low" => Answer::Value(low as f64),
        "high" => Answer::Value(high as f64),
        "equilibrium" => Answer::Value(solved(width, "n")?.lower),
        "recurrence" => {
            within_limit(width, optimal::MAX_RECURRENCE_N, "the recurrence")?;
            Answer::Value(optimal::recurrence(width as usize)[width as usize].into())
        }
        _ => {
            let (lowest, highest) = optimal::first_guesses(low, high);
            Answer::AnyOf(lowest, highest)
        }
    })
}
