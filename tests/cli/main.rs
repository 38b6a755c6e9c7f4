//! The built program, used as a user would.

mod article;
mod chain;
mod external;
mod gate;
mod inputs;
#[cfg(unix)]
mod long_runs;
#[cfg(unix)]
mod machine;
mod manual;
mod measures;
mod outputs;
mod own_files;
mod own_game;
#[cfg(unix)]
mod players;
mod released;
#[cfg(unix)]
mod resume;
mod run;
mod sandbox;
#[cfg(unix)]
mod scripts;
mod shards;
#[cfg(unix)]
mod simulation;
#[cfg(unix)]
mod slurm;
mod solve;
#[cfg(unix)]
mod stale;
#[cfg(unix)]
mod terminal;
mod text;
#[cfg(unix)]
mod tournament;
mod trials;
mod tune;
