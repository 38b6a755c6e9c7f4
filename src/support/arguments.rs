//! Counts on the command line.

use super::input::parse_count;
use super::text::grouped;

/// Reads a count as experiment files do: `1000`, `1_000`, `1e3` or `2^10`.
pub fn count_within(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match parse_count(text).map(u64::try_from) {
        Some(Ok(count)) if (least..=most).contains(&count) => Ok(count),
        _ => Err(format!(
            "give a whole number from {least} to the limit of {}, such as 100 or 2^10",
            grouped(most)
        )),
    }
}
