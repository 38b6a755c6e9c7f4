//! The games. Each is one folder, and the rest of the program sees it only as a `sim::Game`.

pub mod guess;
pub mod memory;
