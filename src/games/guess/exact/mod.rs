//! Exact answers for higher or lower.

pub mod equilibrium;
pub mod hints;
pub mod optimal;
pub mod random;
pub mod rule;
pub mod tree;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use self::equilibrium::Equilibrium;
use crate::game::{Answer, Question};
use crate::support::input::InputError;
use crate::support::sync::lock;
use crate::support::text::grouped;

/// The default budget solves every n up to here, so a plan can be checked without solving any.
const MAX_PLAYED_N: u64 = 1024;

/// Refuses a size past the limit of `what`.
pub fn within_limit(n: u64, limit: u64, what: &str) -> Result<(), InputError> {
    if n > limit {
        let problem = format!("n = {n} is past the limit of {} for {what}", grouped(limit));
        return Err(InputError::in_key(
            "n",
            problem,
            "choose a smaller n; in an experiment, a strategy can have an `n` of its own",
        ));
    }
    Ok(())
}

pub fn equilibrium_within_limit(n: u64) -> Result<(), InputError> {
    within_limit(n, MAX_PLAYED_N, "the equilibrium in an experiment")
}

/// The equilibrium for an n that has passed [`equilibrium_within_limit`]. It is found once.
pub fn solved(n: u64) -> Arc<Equilibrium> {
    static KNOWN: Mutex<BTreeMap<u64, Arc<OnceLock<Arc<Equilibrium>>>>> =
        Mutex::new(BTreeMap::new());
    // A place of its own for each size lets threads solve different sizes at the same time.
    let place = Arc::clone(lock(&KNOWN).entry(n).or_default());
    let found =
        place.get_or_init(|| Arc::new(equilibrium::solve(n as usize, equilibrium::DEFAULT_BUDGET)));
    assert!(
        found.is_solved(),
        "the default budget has not solved the equilibrium at n = {n}"
    );
    Arc::clone(found)
}

/// The interval that the question is about, if it can be answered.
pub fn check(question: &Question) -> Result<(u64, u64), InputError> {
    if question.known.is_some() {
        return Err(InputError::in_key(
            "known",
            "`known` means nothing in the game `guess`",
            "remove it",
        ));
    }
    let (low, high) = hints::interval(question.n, question.after.as_deref().unwrap_or(""))?;
    match question.quantity.as_str() {
        // Claims compare floats, which above this would take a neighbour for the right number.
        "first" | "low" | "high" => {
            within_limit(high, 1 << 53, "a claim about a particular number")?
        }
        "equilibrium" => equilibrium_within_limit(high - low + 1)?,
        "recurrence" => within_limit(high - low + 1, optimal::MAX_RECURRENCE_N, "the recurrence")?,
        _ => {}
    }
    Ok((low, high))
}

pub fn answer(question: &Question) -> Result<Answer, InputError> {
    let (low, high) = check(question)?;
    let width = high - low + 1;
    Ok(match question.quantity.as_str() {
        "worst" => Answer::Value(optimal::worst(width) as f64),
        "mean" => Answer::Value(optimal::mean(width)),
        "low" => Answer::Value(low as f64),
        "high" => Answer::Value(high as f64),
        "equilibrium" => Answer::Value(solved(width).lower),
        "recurrence" => Answer::Value(optimal::recurrence(width as usize)[width as usize].into()),
        _ => {
            let (lowest, highest) = optimal::first_guesses(low, high);
            Answer::AnyOf(lowest, highest)
        }
    })
}
