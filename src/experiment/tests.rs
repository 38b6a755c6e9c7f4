use proptest::prelude::*;

use super::{Budget, PlannedCell};
use crate::run::streams_of;
use crate::testing::{plan, registry, seeded, try_plan};

fn cells(source: &str) -> Vec<PlannedCell> {
    plan(source, &registry()).cells
}

fn study(keys: &str, strategies: &str) -> String {
    format!("[[study]]\nid = 'a'\ngame = 'guess'\n{keys}\nstrategies = [{strategies}]\n")
}

fn labels(strategy: &str) -> Vec<String> {
    let cells = cells(&study("n = 9", strategy));
    cells.into_iter().map(|cell| cell.label).collect()
}

#[test]
fn other_spellings_give_the_same_cell() {
    let identity = |source: &str| {
        let [cell] = &cells(source)[..] else {
            panic!("{source}")
        };
        (cell.label.clone(), streams_of(cell), cell.budget)
    };
    let clean = identity(&study("n = 1000", "'mcmc'"));
    let pasted = study("n\u{a0}=\u{a0}“1\u{202f}000”", "„mcmc“");
    let variants = [
        study("N = 1_000", "'MCMC'"),
        study(
            "n = 1e3\nseed = 0\ntrials = '10^4'",
            "{ Name = 'mcmc', beta = 10.0, n-iter = 5e2, sigma = 'N / 4.0' }",
        ),
        study(
            "n = 1000.0\nsecret = 'Uniform'\nmax-attempts = 10_000",
            "{ name = 'mcmc', edge = 'CLAMP', beta = '10' }",
        ),
        format!("```toml\n{pasted}```\n"),
        study(
            "n = '1000'\nseeds = [0]\nmeasures = 'Work'",
            "{ name = 'mcmc', start = 'uniform' }",
        ),
        "[study]\nid = 'a'\nGAME = 'Guess'\nn = 5\n\
         [[study.strategies]]\nname = 'mcmc'\nn = '2^10 - 24'"
            .into(),
    ];
    for variant in &variants {
        assert_eq!(identity(variant), clean, "{variant}");
    }
}

#[test]
fn labels_hold_the_swept_values_only() {
    assert_eq!(
        labels("{ name = 'mcmc', sigma = ['N/4', 2.50], n_iter = 7, beta = [1.0] }"),
        ["mcmc(beta=1, sigma=n/4)", "mcmc(beta=1, sigma=2.5)"]
    );
    let range =
        labels("{ name = 'mcmc', label = 'x', beta = { from = 0.01, to = 0.03, step = 0.002 } }");
    assert_eq!(
        (range.len(), range[2].as_str(), range[10].as_str()),
        (11, "x(beta=0.014)", "x(beta=0.03)")
    );
    assert_eq!(
        labels("{ name = 'mcmc', beta = { from = 0.1, to = 10, factor = 10 } }"),
        ["mcmc(beta=0.1)", "mcmc(beta=1)", "mcmc(beta=10)"]
    );
}

#[test]
fn the_nearest_level_wins() {
    let strategies = "'bisect', { name = 'random', n = 8, trials = 7 }";
    let study = study("n = [3, 4]\ntrials = 6", strategies);
    let cells = cells(&format!("seeds = [1, 2]\ntrials = 5\n{study}"));
    let found: Vec<_> = cells.iter().map(|cell| (cell.n(), cell.seed)).collect();
    assert_eq!(found, [(3, 1), (3, 2), (4, 1), (4, 2), (8, 1), (8, 2)]);
    let budgets: Vec<_> = cells.iter().map(|cell| cell.budget).collect();
    assert_eq!(budgets, [6, 6, 6, 6, 7, 7].map(Budget::Trials));
}

fn assert_refused(source: &str, line: usize, expected: &str) {
    let Err(message) = try_plan(source, &registry()) else {
        panic!("accepted:\n{source}")
    };
    for part in [&format!("x.toml:{line}:"), expected, "help: "] {
        assert!(message.contains(part), "no {part:?} in {message}");
    }
}

/// Its keys are on line 9, and its second strategy on line 12.
fn as_second_study(keys: &str, strategy: &str) -> String {
    study("n = 5", "'bisect'")
        + &format!("[[study]]\nid = 'b'\ngame = 'guess'\n{keys}\n")
        + &format!("strategies = [\n'random',\n{strategy},\n]")
}

#[test]
fn faults_in_a_study_are_named_with_their_line_and_the_way_out() {
    let faults = [
        ("n = 0", "at least 1, not 0"),
        ("n = []", "empty list"),
        ("n = 2.5", "whole number, not 2.5"),
        ("n = [3, 3]", "twice"),
        ("n = '2^63'", "limit"),
        ("n = { from = 9, to = 3 }", "swap"),
        ("n = { from = 1, to = 9, step = 0 }", "above 0, not 0"),
        ("n = { from = 1, to = 9, factor = 1 }", "above 1, not 1"),
        ("n = { from = 1, to = '2^62' }", "limit of 1,000,000 cells"),
        (
            "n = { from = 1, to = 9, factor = 1.0000000001 }",
            "limit of 1,000,000 cells",
        ),
        ("trials = 0\nn = 5", "at least 1"),
        ("seed = -1\nn = 5", "at least 0"),
        ("precision = 0\nn = 5", "above 0"),
        ("secret = 6\nn = 5", "outside 1..=5"),
        ("secret = 'adversery'\nn = 5", "did you mean `adversary`"),
        ("secret = { weights = [0, 0] }\nn = 2", "all zero"),
        (
            "secret = { weights = [1, 2] }\nn = 3",
            "2 weights for n = 3",
        ),
        ("n = 1e6\nsecret = 'equilibrium'", "limit of 1,024"),
        ("n = [100, 1,000]", "1_000 for thousands"),
        ("trails = 5", "did you mean `trials`"),
        ("measures = ['wrok']\nn = 5", "did you mean `work`"),
        ("measures = [1]\nn = 5", "work"),
        ("paired = 'maybe'\nn = 5", "true or false"),
    ];
    for (keys, expected) in faults {
        assert_refused(&as_second_study(keys, "'bisect'"), 9, expected);
    }
}

#[test]
fn so_are_those_in_a_strategy() {
    let faults = [
        ("'mcmx'", "did you mean `mcmc`"),
        ("'perfect'", "of the game `memory`"),
        ("{ name = 'mcmc', sigam = 25 }", "did you mean `sigma`"),
        ("{ name = 'bisect', beta = 1 }", "parameter of `mcmc`"),
        ("{ name = 'bisect', secret = 1 }", "stands in the study"),
        ("{ name = 'bisect', first = 6 }", "outside 1..=5"),
        ("{ name = 'mcmc', beta = nan }", "not nan"),
        ("{ name = 'mcmc', beta = 0,5 }", "decimal comma"),
        ("{ name = 'mcmc', beta = '0,5' }", "decimal comma"),
        ("{ name = 'mcmc', sigma = 'n/0' }", "n/0"),
        ("{ name = 'knuth', n = '2^20' }", "limit of 131,072"),
        ("{ name = 'bisect', label = ['a', 'b'] }", "cannot be swept"),
        ("{ name = ['bisect', 'knuth'] }", "cannot be swept"),
        ("{ name = “bisect }", "straight quotes"),
        ("'bisect' ```", "Markdown fence"),
        ("'random'", "`label`"),
    ];
    for (strategy, expected) in faults {
        assert_refused(&as_second_study("n = 5", strategy), 12, expected);
    }
    for (command, expected) in [
        ("'python3 a.py'", "no shell"),
        ("[['a'], ['b']]", "a strategy for each command"),
        ("['a', true]", "in quotes: \"true\""),
        ("['a'], deterministic = 1", "write true or false"),
    ] {
        let strategy = format!("{{ name = 'external', command = {command} }}");
        assert_refused(&as_second_study("n = 5", &strategy), 12, expected);
    }
}

#[test]
fn so_are_those_in_the_rest_of_the_file() {
    let plain = study("n = 5", "'bisect'");
    assert_refused(&plain.repeat(2), 7, "two studies have the id `a`");
    assert_refused("", 1, "no study");
    let with_prose = format!("Here is the file:\n```toml\n{plain}```");
    assert_refused(&with_prose, 1, "looks like prose");
    let against_adversary = study("n = 5\nsecret = 'adversary'", "'tree'");
    assert_refused(&against_adversary, 6, "no distribution");

    let claim = "[[claim]]\nid = 'c'\nsays = ''\nvalue = 1";
    let endings = [
        ("[check]", "alpha = 1e-15", "at least 1e-12"),
        ("[[figure]]", "reference = '2 *'", "not a formula"),
        ("[[figure]]", "measure = 'work'", "its `measures`"),
        (claim, "strategy = 'bisekt'", "did you mean `bisect`"),
        (
            claim,
            "measure = 'work'\nstrategy = 'bisect'",
            "its `measures`",
        ),
    ];
    for (table, keys, expected) in endings {
        let line = 6 + table.lines().count();
        assert_refused(&format!("{plain}{table}\n{keys}"), line, expected);
    }
}

const RICH: &str = "seed = 1
[[study]]
game = 'guess'
n = { from = 2, to = '2^3', factor = 2 }
secret = ['uniform', { zipf = 1 }]
measures = ['work']
strategies = ['bisect', { name = 'mcmc', beta = [1, 2.5], sigma = 'n/4' }]
[[claim]]
id = 'é'
says = 'x'
solve = 'guess'
n = 9
after = '5:lower'
value = '2/3'
[[figure]]
reference = 'log2(n)'
y_range = [0, 9]
[check]
alpha = 0.1
";

const SCRAPS: &[&str] = &[
    "", "0", "-", "e99", ".5", "[", "]", "{}", "[]", "'", "\n", "ß", ",", "^", "inf", "\0",
];

proptest! {
    #![proptest_config(seeded(1500))]
    #[test]
    fn a_damaged_file_is_planned_or_refused_with_a_place(
        at in 0..RICH.chars().count(),
        cut in 0usize..4,
        scrap in prop::sample::select(SCRAPS),
    ) {
        let before: String = RICH.chars().take(at).collect();
        let after: String = RICH.chars().skip(at + cut).collect();
        match try_plan(&(before + scrap + &after), &registry()) {
            Ok(plan) => prop_assert!(!plan.cells.is_empty()),
            Err(message) => {
                prop_assert!(message.contains("--> x.toml:"), "{}", message);
                prop_assert!(message.contains("help: "), "{}", message);
            }
        }
    }

    #[test]
    fn a_decimal_range_is_the_decimals_it_names(
        from in 0u32..2000,
        step in 1u32..300,
        count in 0u32..20,
    ) {
        let decimal = |thousandths: u32| f64::from(thousandths) / 1000.0;
        let mut expected = Vec::new();
        for index in 0..=count {
            expected.push(format!("mcmc(beta={})", decimal(from + index * step)));
        }
        let [from, to, step] = [from, from + count * step, step].map(decimal);
        let range = format!("{{ from = {from:?}, to = {to:?}, step = {step:?} }}");
        prop_assert_eq!(labels(&format!("{{ name = 'mcmc', beta = {range} }}")), expected);
    }
}
