//! One cell's game, apart from the guesser.

use crate::built_in::guess::hider::Hider;

#[derive(Clone)]
pub struct Noisy {
    pub n: u64,
    pub noise: f64,
    pub hider: Hider,
    pub max_attempts: u64,
}
