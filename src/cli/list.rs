//! `guesslab list`.

use super::context::{Context, Result};
use super::terminal::print_lines;
use crate::game::params::Param;
use crate::game::{AnyGame, Direction, Listing, program};
use crate::per_game::presentation;
use crate::programs;
use crate::support::text::{grouped, listed, shortest};

const EXTERNAL_GAME: [&str; 10] = [
    "  command, params, timeout, depends and deterministic, as for an external strategy",
    "  outcome = \"units\"  (what the number counts)",
    "  better  (\"lower\" or \"higher\"; without it or a target, any change fails the gate)",
    "  target  (in place of better: the nearer the mean is to this number, the better)",
    "  within = [-inf, inf]  (the outcomes that are possible)",
    "  resolution  (the finest step of the outcome's histogram; no mean depends on it)",
    "  allow_missing = false  (whether None, NaN or a left-out measure is counted as missing)",
    "  measures = []  (names, or tables with name, unit, within, and better or target)",
    "  batch  (vectorised code plays so many trials in one call, and is told that `size`)",
    "  n and strategies are optional. Strategies and their parameters may have any names.",
];
const EXTERNAL_STRATEGY: &str = "      command, params, timeout, depends, deterministic; \
                                 files = \"entries/*.py\" makes one for each {file}";
const FAIR_COMPARISON: &str = "In any study, paired = true gives all strategies the same games, \
                               and versus = \"LABEL\" is what differences are taken against.";
const STATISTICS: &str = "A claim or a figure takes a `statistic`, such as \"mean\", \"sd\", \"rms\" or any percentile \
                          like \"p99\"; or `above` or `below` a number, for the share of games beyond it.";
const SWEEPS: &str = "Defaults are shown. A list or a range in place of a value is a sweep.";
const TUNING: &str = "`guesslab tune` searches any of them: a [[tune]] table takes `game`, `n`, `strategy`, \
                      `budget`, a `limit` on measures, and [tune.search] with lists or { from, to, log }.";

pub fn run(context: &Context) -> Result<()> {
    let mut lines = Vec::new();
    for game in context.registry.games() {
        describe_game(game.as_ref(), &mut lines);
        lines.push(String::new());
    }
    let (name, summary) = (program::EXTERNAL, programs::simulation::SUMMARY);
    lines.push(format!("game \"{name}\": {summary}"));
    lines.extend(EXTERNAL_GAME.map(String::from));
    lines.extend(["", FAIR_COMPARISON, STATISTICS, SWEEPS, TUNING].map(String::from));
    print_lines(lines)
}

fn describe_game(game: &dyn AnyGame, lines: &mut Vec<String>) {
    let about = game.about();
    let outcome = &about.terms.outcome;
    lines.push(format!(
        "game \"{}\": {} It counts {}, and {}; n is at most {}.",
        about.name,
        about.summary,
        outcome.unit.many,
        in_words(outcome.better),
        grouped(about.max_n)
    ));
    describe_params(&about.params, "  ", lines);
    let extras = presentation(about).extras();
    if !extras.is_empty() {
        let extras = extras.iter().map(|extra| format!("\"{extra}\""));
        lines.push(format!("  extras: {}", listed(extras, "and")));
    }
    for measure in &about.terms.measures {
        let direction = in_words(measure.better);
        lines.push(format!("  measure \"{}\"  ({direction})", measure.name));
        lines.push(format!("      {}", measure.help));
    }
    lines.push(String::new());
    for listing in game.strategies() {
        describe_strategy(listing, lines);
    }
    if about.is_built_in() {
        let external = Listing::new(program::EXTERNAL, programs::SUMMARY, []);
        describe_strategy(&external, lines);
        lines.push(EXTERNAL_STRATEGY.into());
    }
}

fn in_words(direction: Direction) -> String {
    match direction {
        Direction::Target(target) => format!("nearer to {} is better", shortest(target)),
        Direction::Unstated => "no direction is stated".into(),
        _ => format!("{} is better", direction.word()),
    }
}

fn describe_strategy(listing: &Listing, lines: &mut Vec<String>) {
    lines.push(format!("  {:<12} {}", listing.name, listing.summary));
    describe_params(&listing.params, "      ", lines);
}

fn describe_params(params: &[Param], indent: &str, lines: &mut Vec<String>) {
    for param in params {
        let (name, default, accepted) = (param.name, &param.default, param.accepted());
        lines.push(format!("{indent}{name} = {default}  ({accepted})"));
        lines.push(format!("{indent}    {}", param.help));
    }
}
