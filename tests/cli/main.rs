//! The built program, used as a user would.

mod external;
mod gate;
mod inputs;
#[cfg(unix)]
mod long_runs;
mod run;
mod sandbox;
mod shards;
mod solve;
mod text;
