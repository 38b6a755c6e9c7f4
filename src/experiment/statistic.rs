//! The keys `statistic`, `above` and `below` of a claim or a figure.

use super::lookup::{Entry, Lookup};
use crate::results::Statistic;
use crate::support::input::{Fields, Node, Result};

pub const KEYS: [&str; 3] = ["statistic", "above", "below"];

/// The mean, if none of the keys is set. `other_words` are those that the caller has already
/// looked for.
pub fn read(fields: &Fields, cells: &Lookup, other_words: &[&str]) -> Result<Statistic> {
    let Some((key, node)) = fields.one_of(&KEYS)? else {
        return Ok(Statistic::Mean);
    };
    let statistic = match key {
        "above" => Statistic::Above(threshold(node)?),
        "below" => Statistic::Below(threshold(node)?),
        _ => named(node, other_words)?,
    };
    let Entry { study, terms, .. } = cells.first();
    if statistic.is_of_a_contest() && !terms.is_for_two() {
        let game = &study.game;
        let problem = format!("only a game for two has `{statistic}`, and `{game}` is none");
        return Err(node.error(problem, "choose another `statistic`"));
    }
    Ok(statistic)
}

fn threshold(node: &Node) -> Result<f64> {
    node.refuse_thousands_point()?;
    node.any_number()
}

fn named(node: &Node, other_words: &[&str]) -> Result<Statistic> {
    let text = node.text().unwrap_or_default();
    if let Some(percentile) = Statistic::percentile(text.trim()) {
        return Ok(percentile);
    }
    let rank = text.trim().trim_start_matches(['p', 'P']);
    if rank.starts_with(|c: char| c.is_ascii_digit()) {
        let help = "write a percentile above 0 and below 100 with a decimal point, as in \"p99\" or \"p2.5\"; \
                    the ends are \"min\" and \"max\"";
        return Err(node.must_be("a known name", help));
    }
    let others = other_words.iter().map(|&word| (word, Statistic::Mean));
    node.pick(&Vec::from_iter(Statistic::NAMED.into_iter().chain(others)))
}
