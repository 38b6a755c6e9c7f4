//! What a report can hold, as plain data.

pub mod exhibit;
