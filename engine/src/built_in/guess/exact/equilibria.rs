//! The equilibria that experiments play, each found once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use super::equilibrium::{self, DEFAULT_BUDGET, Equilibrium};
use crate::support::sync::lock;

/// For an n that has passed `equilibrium_within_limit`.
pub fn solved(n: u64) -> Arc<Equilibrium> {
    static KNOWN: Mutex<BTreeMap<u64, Arc<OnceLock<Arc<Equilibrium>>>>> =
        Mutex::new(BTreeMap::new());
    // A place of its own for each size lets threads solve different sizes at the same time.
    let place = Arc::clone(lock(&KNOWN).entry(n).or_default());
    let found = place.get_or_init(|| Arc::new(equilibrium::solve(n as usize, DEFAULT_BUDGET)));
    assert!(
        found.is_solved(),
        "the default budget has not solved the equilibrium at n = {n}"
    );
    Arc::clone(found)
}
