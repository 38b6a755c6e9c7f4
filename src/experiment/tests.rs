use proptest::prelude::*;

use crate::results::Cell;
use crate::testing::{registry, seeded, try_plan};

fn cells(source: &str) -> Vec<Cell> {
    try_plan(source, &registry())
        .unwrap_or_else(|error| panic!("{error}"))
        .results
        .cells
}

fn study(keys: &str, strategies: &str) -> String {
    format!("[[study]]\nid = 'a'\ngame = 'guess'\n{keys}\nstrategies = [{strategies}]\n")
}

fn labels(strategy: &str) -> Vec<String> {
    cells(&study("n = 9", strategy))
        .into_iter()
        .map(|cell| cell.label)
        .collect()
}

#[test]
fn other_spellings_give_the_same_cell() {
    let identity = |source: &str| {
        cells(source)
            .iter()
            .map(|cell| {
                (
                    cell.label.clone(),
                    cell.setup.streams(cell.seed),
                    cell.trials,
                )
            })
            .collect::<Vec<_>>()
    };
    let clean = identity(&study("n = 1000", "'mcmc'"));
    let variants = [
        study("N = 1_000", "'MCMC'"),
        study("n = 1e3\nseed = 0\ntrials = '10^4'", "{ Name = 'mcmc', beta = 10.0, n-iter = 5e2, sigma = 'N / 4.0' }"),
        study(
            "n = 1000.0\nsecret = 'Uniform'\nmax-attempts = 10_000",
            "{ name = 'mcmc', edge = 'CLAMP', beta = '10' }",
        ),
        format!("```toml\n{}```\n", study("n\u{a0}=\u{a0}“1\u{202f}000”", "„mcmc“")),
        study("n = '1000'\nseeds = [0]", "{ name = 'mcmc', start = 'uniform' }"),
        "[study]\nid = 'a'\nGAME = 'Guess'\nn = 5\n[[study.strategies]]\nname = 'mcmc'\nn = '2^10 - 24'".into(),
    ];
    variants
        .iter()
        .for_each(|variant| assert_eq!(identity(variant), clean, "{variant}"));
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
    let source = format!(
        "seeds = [1, 2]\ntrials = 5\n{}",
        study(
            "n = [3, 4]\ntrials = 6",
            "'bisect', { name = 'random', n = 8, trials = 7 }"
        )
    );
    let found: Vec<_> = cells(&source)
        .iter()
        .map(|cell| (cell.setup.n, cell.seed, cell.trials))
        .collect();
    assert_eq!(
        found,
        [
            (3, 1, 6),
            (3, 2, 6),
            (4, 1, 6),
            (4, 2, 6),
            (8, 1, 7),
            (8, 2, 7)
        ]
    );
}

#[test]
fn faults_are_named_with_their_line_and_the_way_out() {
    // In a second study: its keys are on line 9, and its second strategy on line 12.
    let in_keys = [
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
    ];
    let in_strategy = [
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
        (
            "{ name = 'external', command = 'python3 a.py' }",
            "no shell",
        ),
        (
            "{ name = 'external', command = [['a'], ['b']] }",
            "a strategy for each command",
        ),
        (
            "{ name = 'external', command = ['a', true] }",
            "in quotes: \"true\"",
        ),
        (
            "{ name = 'external', command = ['a'], deterministic = 1 }",
            "write true or false",
        ),
        ("{ name = 'bisect', label = ['a', 'b'] }", "cannot be swept"),
        ("{ name = ['bisect', 'knuth'] }", "cannot be swept"),
        ("{ name = “bisect }", "straight quotes"),
        ("'bisect' ```", "Markdown fence"),
        ("'random'", "`label`"),
    ];
    let second = |keys: &str, strategy: &str| {
        format!(
            "{}[[study]]\nid = 'b'\ngame = 'guess'\n{keys}\nstrategies = [\n'random',\n{strategy},\n]",
            study("n = 5", "'bisect'")
        )
    };
    let cases = (in_keys
        .iter()
        .map(|(keys, expected)| (second(keys, "'bisect'"), 9, *expected)))
    .chain(
        in_strategy
            .iter()
            .map(|(strategy, expected)| (second("n = 5", strategy), 12, *expected)),
    )
    .chain([
        (
            study("n = 5", "'bisect'").repeat(2),
            7,
            "two studies have the id `a`",
        ),
        (String::new(), 1, "no study"),
        (
            format!(
                "Here is the file:\n```toml\n{}```",
                study("n = 5", "'bisect'")
            ),
            1,
            "looks like prose",
        ),
        (
            study("n = 5", "'bisect'") + "[check]\nalpha = 1e-15",
            7,
            "at least 1e-12",
        ),
        (
            study("n = 5\nsecret = 'adversary'", "'tree'"),
            6,
            "no distribution",
        ),
        (
            study("n = 5", "'bisect'")
                + "[[claim]]\nid = 'c'\nsays = ''\nstrategy = 'bisekt'\nvalue = 1",
            9,
            "did you mean `bisect`",
        ),
        (
            study("n = 5", "'bisect'") + "[[figure]]\nreference = '2 *'",
            7,
            "not a formula",
        ),
    ]);
    for (source, line, expected) in cases {
        let message = try_plan(&source, &registry())
            .err()
            .unwrap_or_else(|| panic!("accepted:\n{source}"));
        assert!(
            message.contains(&format!("x.toml:{line}:"))
                && message.contains(expected)
                && message.contains("help: "),
            "{message}"
        );
    }
}

const RICH: &str = "seed = 1\n[[study]]\ngame = 'guess'\nn = { from = 2, to = '2^3', factor = 2 }\nsecret = ['uniform', { zipf = 1 }]\n\
    strategies = ['bisect', { name = 'mcmc', beta = [1, 2.5], sigma = 'n/4' }]\n[[claim]]\nid = 'é'\nsays = 'x'\nsolve = 'guess'\nn = 9\n\
    after = '5:lower'\nvalue = '2/3'\n[[figure]]\nreference = 'log2(n)'\ny_range = [0, 9]\n[check]\nalpha = 0.1\n";

proptest! {
    #![proptest_config(seeded(1500))]
    #[test]
    fn a_damaged_file_is_planned_or_refused_with_a_place(
        at in 0..RICH.chars().count(),
        cut in 0usize..4,
        pasted in prop::sample::select(vec!["", "0", "-", "e99", ".5", "[", "]", "{}", "[]", "'", "\n", "ß", ",", "^", "inf", "\u{0}"]),
    ) {
        let source: String = RICH.chars().take(at).chain(pasted.chars()).chain(RICH.chars().skip(at + cut)).collect();
        match try_plan(&source, &registry()) {
            Ok(plan) => prop_assert!(!plan.results.cells.is_empty()),
            Err(message) => prop_assert!(message.contains("--> x.toml:") && message.contains("help: "), "{}", message),
        }
    }

    #[test]
    fn a_decimal_range_is_the_decimals_it_names(from in 0u32..2000, step in 1u32..300, count in 0u32..20) {
        let decimal = |thousandths: u32| f64::from(thousandths) / 1000.0;
        let range = format!("{{ from = {:?}, to = {:?}, step = {:?} }}", decimal(from), decimal(from + count * step), decimal(step));
        let expected: Vec<_> = (0..=count).map(|i| format!("mcmc(beta={})", decimal(from + i * step))).collect();
        prop_assert_eq!(labels(&format!("{{ name = 'mcmc', beta = {range} }}")), expected);
    }
}
