//! `guesslab list`.

use super::terminal::print_lines;
use super::{Context, Error};
use crate::game::params::Param;
use crate::support::text::{grouped, listed};

pub fn run(context: &Context) -> Result<(), Error> {
    let describe = |indent: &str, param: &Param| {
        [
            format!(
                "{indent}{} = {}  ({})",
                param.name,
                param.default,
                param.values()
            ),
            format!("{indent}    {}", param.help),
        ]
    };
    let mut lines = Vec::new();
    for game in context.registry.games() {
        let about = game.about();
        lines.push(format!(
            "game \"{}\": {} It counts {}; n is at most {}.",
            about.name,
            about.summary,
            about.outcome,
            grouped(about.max_n)
        ));
        lines.extend(game.params().iter().flat_map(|param| describe("  ", param)));
        if !about.extras.is_empty() {
            lines.push(format!(
                "  extras: {}",
                listed(
                    about.extras.iter().map(|extra| format!("\"{extra}\"")),
                    "and"
                )
            ));
        }
        lines.push(String::new());
        for listing in game.strategies() {
            lines.push(format!("  {:<12} {}", listing.name, listing.summary));
            lines.extend(
                listing
                    .params
                    .iter()
                    .flat_map(|param| describe("      ", param)),
            );
        }
        lines.push(String::new());
    }
    lines.push("Defaults are shown. A list or a range in place of a value is a sweep.".into());
    print_lines(lines)
}
