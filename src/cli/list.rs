//! `guesslab list`.

use super::context::{Context, Error};
use super::terminal::print_lines;
use crate::game::params::Param;
use crate::game::{AnyGame, Listing, program};
use crate::per_game::presentation;
use crate::support::text::{grouped, listed};
use crate::support::words::Words;

const EXTERNAL_GAME: [&str; 6] = [
    "  command, params, timeout, depends and deterministic, as for an external strategy",
    "  outcome = \"units\"  (what the number counts)",
    "  better = \"lower\"  (\"lower\" or \"higher\")",
    "  resolution = 1  (the step that outcomes are rounded to; set it to admit fractions)",
    "  within = [-inf, inf]  (the outcomes that are possible)",
    "  Its strategies, their parameters and its measures may have any names.",
];
const EXTERNAL_STRATEGY: &str = "      command, params, timeout, depends, deterministic; \
                                 files = \"entries/*.py\" makes one for each {file}";
const FAIR_COMPARISON: &str = "In any study, paired = true gives all strategies the same games, \
                               and versus = \"LABEL\" is what differences are taken against.";

pub fn run(context: &Context) -> Result<(), Error> {
    let mut lines = Vec::new();
    for game in context.registry.games() {
        describe_game(game.as_ref(), &mut lines);
        lines.push(String::new());
    }
    lines.push(format!(
        "game \"{}\": {}",
        program::EXTERNAL,
        crate::programs::simulation::SUMMARY
    ));
    lines.extend(EXTERNAL_GAME.map(String::from));
    lines.push(String::new());
    lines.push(FAIR_COMPARISON.into());
    lines.push("Defaults are shown. A list or a range in place of a value is a sweep.".into());
    lines.push(
        "`guesslab tune` searches any of them: a [[tune]] table takes `game`, `n`, `strategy`, \
         `budget`, a `limit` on measures, and [tune.search] with lists or { from, to, log }."
            .into(),
    );
    print_lines(lines)
}

fn describe_game(game: &dyn AnyGame, lines: &mut Vec<String>) {
    let about = game.about();
    let outcome = &about.terms.outcome;
    lines.push(format!(
        "game \"{}\": {} It counts {}, and {} is better; n is at most {}.",
        about.name,
        about.summary,
        outcome.unit.many,
        outcome.better.word(),
        grouped(about.max_n)
    ));
    describe_params(&about.params, "  ", lines);
    let extras = presentation(about).extras();
    if !extras.is_empty() {
        let extras = extras.iter().map(|extra| format!("\"{extra}\""));
        lines.push(format!("  extras: {}", listed(extras, "and")));
    }
    for measure in &about.terms.measures {
        lines.push(format!(
            "  measure \"{}\"  ({} is better)",
            measure.name,
            measure.better.word()
        ));
        lines.push(format!("      {}", measure.help));
    }
    lines.push(String::new());
    for listing in game.strategies() {
        describe_strategy(listing, lines);
    }
    if about.is_built_in() {
        describe_strategy(
            &Listing::new(program::EXTERNAL, crate::programs::SUMMARY, []),
            lines,
        );
        lines.push(EXTERNAL_STRATEGY.into());
    }
}

fn describe_strategy(listing: &Listing, lines: &mut Vec<String>) {
    lines.push(format!("  {:<12} {}", listing.name, listing.summary));
    describe_params(&listing.params, "      ", lines);
}

fn describe_params(params: &[Param], indent: &str, lines: &mut Vec<String>) {
    for param in params {
        lines.push(format!(
            "{indent}{} = {}  ({})",
            param.name,
            param.default,
            param.accepted()
        ));
        lines.push(format!("{indent}    {}", param.help));
    }
}
