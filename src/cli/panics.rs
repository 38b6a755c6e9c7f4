//! Keeps a panic in a user's strategy from being printed many times.

use std::collections::HashSet;
use std::panic;
use std::sync::{Mutex, Once};

use crate::support::sync::lock;

/// Every thread meets the same panic, and meets it again while it looks for the trial.
pub fn print_each_once() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let print = panic::take_hook();
        let printed = Mutex::new(HashSet::new());
        panic::set_hook(Box::new(move |panic| {
            if lock(&printed).insert(panic.to_string()) {
                print(panic);
            }
        }));
    });
}
