//! Numbers on the command line.

use super::input::{Node, parse_count, two_readings};
use super::parallel::{MAX_THREADS, all_cores};
use super::text::grouped;

/// Reads a count as experiment files do: `1000`, `1_000`, `1e3` or `2^10`.
pub fn count_within(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match parse_count(text).map(u64::try_from) {
        Some(Ok(count)) if (least..=most).contains(&count) => Ok(count),
        _ => Err(two_readings(text).unwrap_or_else(|| {
            let most = grouped(most);
            format!("give a whole number from {least} to the limit of {most}, such as 100 or 2^10")
        })),
    }
}

/// Reads a number as experiment files do: `0.25`, `1/4` or `25%`.
pub fn number_within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let node = Node::from_json("", &text.into());
        node.number(least..=most).map_err(|error| error.help)
    }
}

/// Of a command that `Args` has described.
pub fn parsed<Args: clap::FromArgMatches>(matches: &clap::ArgMatches) -> Args {
    Args::from_arg_matches(matches).expect("they were parsed by the same definition")
}

#[derive(Clone, Copy, clap::Args)]
pub struct Threads {
    /// How many threads to play on [default: all cores]
    #[arg(long, value_name = "K", value_parser = count_within(1, MAX_THREADS as u64))]
    pub threads: Option<u64>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(all_cores, |count| count as usize)
    }
}
