//! The built-in games. Each is one folder, and a line in [`all`].

pub mod culprit;
pub mod duel;
pub mod guess;
pub mod mastermind;
pub mod memory;
pub mod noisy;

use std::sync::Arc;

use crate::game::{AnyGame, Catalogue};

pub fn all() -> Vec<Arc<dyn AnyGame>> {
    vec![
        Arc::new(Catalogue::<guess::Guess>::for_one()),
        Arc::new(Catalogue::<memory::Memory>::for_one()),
        Arc::new(Catalogue::<noisy::Noisy>::for_one()),
        Arc::new(Catalogue::<culprit::Culprit>::for_one()),
        Arc::new(Catalogue::<mastermind::Mastermind>::for_one()),
        Arc::new(Catalogue::<duel::Duel, _>::for_two()),
    ]
}
